/* Making nodes, and trading them for blocks. */
#include "engine/life/tree/node.h"

#include <assert.h>
#include <endian.h>

static uint64_t hash_node(const void *node, size_t size)
{
    (void)size;
    return hash_quad(((const struct node *)node)->children);
}

static inline uint64_t hash_leaf(const void *leaf, size_t size)
{
    uint64_t sum = 0, key = 0;
    for (size_t at = 0; at < size; at += 2 * sizeof(uint64_t)) {
        uint64_t words[2];
        memcpy(words, (const char *)leaf + at, sizeof words);
        key += 0x9e3779b97f4a7c15;
        sum += multiply_and_fold(words[0] ^ key, words[1] ^ key ^ 0xd6e8feb86659fd93);
    }
    return multiply_and_fold(sum, 0x94d049bb133111eb);
}

struct tree *tree_create(const struct kernel *kernel)
{
    struct tree *tree = xmalloc(sizeof *tree);
    bool has_bytes = kernel->coding.kind == CODING_BINARY;
    *tree = (struct tree){kernel, .leaf_level = has_bytes ? TABLE_LEAF_SHIFT : LEAF_SHIFT,
                          .root.level = TREE_MIN_LEVEL};
    pool_init(&tree->nodes, sizeof(struct node), hash_node);
    pool_init(&tree->leaves,
              has_bytes ? TABLE_LEAF_SIDE * TABLE_LEAF_SIDE
                        : (size_t)kernel->coding.planes * LEAF_SIDE * sizeof(uint32_t),
              hash_leaf);
    node_at(tree, 0)->knows_future = true;
    return tree;
}

void tree_destroy(struct tree *tree)
{
    if (!tree)
        return;
    pool_free(&tree->nodes);
    pool_free(&tree->leaves);
    free(tree->summaries);
    free(tree->pins.items);
    free(tree->unmarked.items);
    free(tree);
}

size_t tree_memory(const struct tree *tree)
{
    return sizeof *tree + pool_memory(&tree->nodes, tree->nodes.capacity) +
           pool_memory(&tree->leaves, tree->leaves.capacity) + summaries_memory(tree);
}

static void reserve_one(struct node_pool *pool)
{
    if (pool->count < pool->capacity)
        return;
    pool_grow(pool, pool->capacity + pool->capacity / 2);
    pool_index(pool, UINT32_MAX);
}

uint32_t node_join(struct tree *tree, int level, struct quad children)
{
    reserve_one(&tree->nodes);
    return node_find_or_add(tree, level, children, hash_quad(children));
}

uint32_t leaf_intern(struct tree *tree, const uint32_t *leaf)
{
    struct node_pool *pool = &tree->leaves;
    size_t size = pool->item_size;
    if (memcmp(leaf, leaf_at(tree, 0), size) == 0)
        return 0;
    reserve_one(pool);
    uint64_t hash = hash_leaf(leaf, size);
    uint32_t tag = pool_tag(pool, hash), slot = hash & pool->mask;
    for (uint32_t entry; (entry = pool->slots[slot]); slot = (slot + 1) & pool->mask) {
        uint32_t id = entry ^ tag;
        if (id <= pool->mask && memcmp(leaf_at(tree, id), leaf, size) == 0)
            return id;
    }
    uint32_t id = pool_add(pool, slot, hash);
    memcpy(pool->items + id * size, leaf, size);
    return id;
}

/* The square at (x, y) of a quarter. `any` has its rows' cells in every state but 0. */
static uint32_t intern_bytes(struct tree *tree, const uint32_t *quarter, const uint32_t *any,
                             int level, int x, int y)
{
    uint32_t columns = 0;
    for (int row = y; row < y + (1 << level); row++)
        columns |= any[row];
    if (!(columns & bits_between(x, x + (1 << level) - 1)))
        return 0;
    if (level > TABLE_LEAF_SHIFT) {
        struct quad children;
        for (int i = 0, half = 1 << (level - 1); i < 4; i++)
            children.ids[i] =
                intern_bytes(tree, quarter, any, level - 1, x + i % 2 * half, y + i / 2 * half);
        return node_join(tree, level, children);
    }
    uint32_t leaf[TABLE_LEAF_SIDE * TABLE_LEAF_SIDE / sizeof(uint32_t)];
    for (int row = 0; row < TABLE_LEAF_SIDE; row++) {
        uint64_t states = 0;
        for (int plane = 0; plane < tree->kernel->coding.planes; plane++)
            states |= bits_to_bytes(quarter[plane * LEAF_SIDE + y + row] >> x) << plane;
        states = htole64(states);
        memcpy((char *)leaf + row * TABLE_LEAF_SIDE, &states, TABLE_LEAF_SIDE);
    }
    return leaf_intern(tree, leaf);
}

uint32_t quarter_intern(struct tree *tree, const uint32_t *quarter)
{
    if (tree->leaf_level == LEAF_SHIFT)
        return leaf_intern(tree, quarter);
    uint32_t any[LEAF_SIDE] = {0};
    for (int plane = 0; plane < tree->kernel->coding.planes; plane++)
        for (int y = 0; y < LEAF_SIDE; y++)
            any[y] |= quarter[plane * LEAF_SIDE + y];
    return intern_bytes(tree, quarter, any, LEAF_SHIFT, 0, 0);
}

static void paint_bytes(const struct tree *tree, uint32_t id, int level, int x, int y,
                        uint32_t *quarter)
{
    for (int i = 0, half = 1 << (level - 1); id && level > TABLE_LEAF_SHIFT && i < 4; i++)
        paint_bytes(tree, node_at(tree, id)->children.ids[i], level - 1, x + i % 2 * half,
                    y + i / 2 * half, quarter);
    for (int row = 0; id && level == TABLE_LEAF_SHIFT && row < TABLE_LEAF_SIDE; row++) {
        uint64_t states = 0;
        memcpy(&states, (const char *)leaf_at(tree, id) + row * TABLE_LEAF_SIDE, TABLE_LEAF_SIDE);
        for (int plane = 0; plane < tree->kernel->coding.planes; plane++)
            quarter[plane * LEAF_SIDE + y + row] |=
                (uint32_t)bytes_to_bits(le64toh(states) >> plane) << x;
    }
}

const uint32_t *quarter_at(const struct tree *tree, uint32_t id, uint32_t *spare)
{
    if (tree->leaf_level == LEAF_SHIFT)
        return leaf_at(tree, id);
    memset(spare, 0, (size_t)tree->kernel->coding.planes * LEAF_SIDE * sizeof *spare);
    paint_bytes(tree, id, LEAF_SHIFT, 0, 0, spare);
    return spare;
}

uint32_t node_from_block(struct tree *tree, const uint64_t *block)
{
    int planes = tree->kernel->coding.planes;
    assert(planes > 0);
    struct quad children;
    for (int i = 0; i < 4; i++) {
        uint32_t leaf[LEAF_MAX_WORDS];
        const uint64_t *rows = block + i / 2 * LEAF_SIDE;
        for (int plane = 0; plane < planes; plane++)
            for (int y = 0; y < LEAF_SIDE; y++)
                leaf[plane * LEAF_SIDE + y] =
                    (uint32_t)(rows[plane * BLOCK_SIDE + y] >> i % 2 * LEAF_SIDE);
        children.ids[i] = quarter_intern(tree, leaf);
    }
    return node_join(tree, BLOCK_SHIFT, children);
}

void node_to_block(const struct tree *tree, uint32_t id, uint64_t *block)
{
    const uint32_t *children = node_at(tree, id)->children.ids;
    for (int half = 0; half < 2; half++, block += LEAF_SIDE) {
        uint32_t spares[2][LEAF_MAX_WORDS];
        const uint32_t *west = quarter_at(tree, children[2 * half], spares[0]);
        const uint32_t *east = quarter_at(tree, children[2 * half + 1], spares[1]);
        for (int plane = 0; plane < tree->kernel->coding.planes; plane++)
            for (int y = 0, at = plane * LEAF_SIDE; y < LEAF_SIDE; y++)
                block[plane * BLOCK_SIDE + y] = west[at + y] | (uint64_t)east[at + y] << LEAF_SIDE;
    }
}

struct reference node_pad(struct tree *tree, struct reference square)
{
    struct quad children = node_at(tree, square.id)->children;
    for (int i = 0; i < 4; i++) {
        struct quad corner = {0};
        corner.ids[3 - i] = children.ids[i];
        children.ids[i] = node_join(tree, square.level, corner);
    }
    return (struct reference){node_join(tree, square.level + 1, children), square.level + 1};
}

bool node_is_padded(const struct tree *tree, uint32_t id)
{
    for (int i = 0; i < 4; i++) {
        const struct node *child = node_at(tree, node_at(tree, id)->children.ids[i]);
        for (int j = 0; j < 4; j++)
            if (j != 3 - i && child->children.ids[j])
                return false;
    }
    return true;
}

bool tree_set_root(struct tree *tree, struct reference square)
{
    while (square.level < TREE_MIN_LEVEL)
        square = node_pad(tree, square);
    while (square.level > TREE_MIN_LEVEL && node_is_padded(tree, square.id)) {
        square.level--;
        square.id =
            node_join(tree, square.level, quad_middle(tree, node_at(tree, square.id)->children));
    }
    if (square.level > TREE_MAX_LEVEL)
        return false;
    struct reference before = tree->root;
    tree->root = square;
    if (square.level == TREE_MAX_LEVEL) {
        struct life_box bounds = tree_census(tree).bounds;
        if (MIN_OF(bounds.left, bounds.top) < -LIFE_MAX_COORDINATE) {
            tree->root = before;
            return false;
        }
    }
    return true;
}

/* The level of the smallest root that holds the block at (x, y). */
static int level_holding(int64_t x, int64_t y)
{
    uint64_t reach = (uint64_t)((x < 0 ? ~x : x) | (y < 0 ? ~y : y));
    return TREE_MIN_LEVEL + (reach ? 64 - __builtin_clzll(reach) : 0);
}

/* Which child of a node of `level` holds the block at (x, y). */
static int quadrant_of(int64_t x, int64_t y, int level, int root_level)
{
    int bit = level - 1 - BLOCK_SHIFT, quadrant = (int)((x >> bit & 1) | (y >> bit & 1) << 1);
    return level == root_level ? 3 - quadrant : quadrant;
}

bool tree_read_block(const struct tree *tree, int64_t x, int64_t y, uint64_t *block)
{
    uint32_t id = level_holding(x, y) <= tree->root.level ? tree->root.id : 0;
    for (int level = tree->root.level; id && level > BLOCK_SHIFT; level--)
        id = node_at(tree, id)->children.ids[quadrant_of(x, y, level, tree->root.level)];
    if (id)
        node_to_block(tree, id, block);
    return id != 0;
}

struct placed_node {
    int64_t x, y;
    uint32_t id;
};

static uint32_t replace_block(struct tree *tree, uint32_t id, int level, struct placed_node block)
{
    if (level == BLOCK_SHIFT)
        return block.id;
    struct quad children = node_at(tree, id)->children;
    uint32_t *child = &children.ids[quadrant_of(block.x, block.y, level, tree->root.level)];
    *child = replace_block(tree, *child, level - 1, block);
    return node_join(tree, level, children);
}

void tree_write_block(struct tree *tree, int64_t x, int64_t y, const uint64_t *block)
{
    tree_finish_upkeep(tree);
    while (tree->root.level < level_holding(x, y))
        tree->root = node_pad(tree, tree->root);
    struct placed_node placed = {x, y, node_from_block(tree, block)};
    tree->root.id = replace_block(tree, tree->root.id, tree->root.level, placed);
}

void tree_builder_add(struct tree_builder *builder, int64_t x, int64_t y, const uint64_t *block)
{
    struct tree *tree = builder->tree;
    builder->blocks =
        xgrow(builder->blocks, &builder->capacity, builder->count + 1, sizeof *builder->blocks);
    builder->blocks[builder->count++] = (struct placed_node){x, y, node_from_block(tree, block)};
    tree->root.level = MAX_OF(tree->root.level, level_holding(x, y));
}

/* Moves to the front the blocks whose quadrant lacks `bit`, and returns where the rest start. */
static struct placed_node *partition(struct placed_node *start, const struct placed_node *end,
                                     int bit, int level, int root_level)
{
    for (struct placed_node *at = start; at < end; at++) {
        struct placed_node block = *at;
        *at = *start;
        *start = block;
        start += !(quadrant_of(block.x, block.y, level, root_level) & bit);
    }
    return start;
}

static uint32_t join_blocks(struct tree *tree, struct placed_node *start, struct placed_node *end,
                            int level)
{
    if (start == end || level == BLOCK_SHIFT)
        return start == end ? 0 : start->id;
    struct placed_node *cuts[5] = {start, [4] = end};
    cuts[2] = partition(start, end, 2, level, tree->root.level);
    cuts[1] = partition(start, cuts[2], 1, level, tree->root.level);
    cuts[3] = partition(cuts[2], end, 1, level, tree->root.level);
    struct quad children;
    for (int i = 0; i < 4; i++)
        children.ids[i] = join_blocks(tree, cuts[i], cuts[i + 1], level - 1);
    return node_join(tree, level, children);
}

void tree_builder_finish(struct tree_builder *builder)
{
    struct tree *tree = builder->tree;
    if (builder->count)
        tree->root.id =
            join_blocks(tree, builder->blocks, builder->blocks + builder->count, tree->root.level);
    free(builder->blocks);
    *builder = (struct tree_builder){tree};
}
