/* Counting, walking and drawing a tree, from summaries that are kept for the nodes asked about. */
#include "engine/life/id_map.h"
#include "engine/life/space.h"
#include "engine/life/tree/node.h"

/* A census, packed into a cache line. */
struct summary {
    life_count population;
    uint64_t digest;
    struct life_box bounds;
    uint32_t blocks, node;
};

size_t summaries_memory(const struct tree *tree)
{
    return tree->summary_capacity * sizeof(struct summary);
}

void summaries_drop(struct tree *tree)
{
    free(tree->summaries);
    tree->summaries = NULL;
    tree->summary_count = tree->summary_capacity = 0;
}

static void add_moved(struct block_counts *census, struct block_counts part, int64_t x, int64_t y,
                      uint64_t weight)
{
    const struct life_box *box = &part.bounds;
    part.bounds = (struct life_box){box->left + x, box->top + y, box->right + x, box->bottom + y};
    part.digest = digest_multiply(part.digest, weight);
    census_add(census, &part);
}

static struct block_counts count_node(struct tree *tree, uint32_t id)
{
    const struct node *node = node_at(tree, id);
    if (node->level == BLOCK_SHIFT) {
        uint64_t block[BLOCK_MAX_WORDS];
        node_to_block(tree, id, block);
        struct block_summary all = block_summarise(block, tree->kernel->coding.planes);
        return (struct block_counts){
            all.population, all.digest, {all.left, all.top, all.right, all.bottom}, 1};
    }
    int bit = node->level - 1 - BLOCK_SHIFT;
    uint64_t weights[4] = {1, digest_bit_weight(bit, false), digest_bit_weight(bit, true)};
    weights[3] = digest_multiply(weights[1], weights[2]);
    int64_t half = INT64_C(1) << (node->level - 1);
    struct block_counts census = {0};
    for (int i = 0; i < 4; i++)
        if (node->children.ids[i])
            add_moved(&census, node_census(tree, node->children.ids[i]), i % 2 * half, i / 2 * half,
                      weights[i]);
    return census;
}

struct block_counts node_census(struct tree *tree, uint32_t id)
{
    if (!id)
        return (struct block_counts){0};
    struct node *node = node_at(tree, id);
    if (node->summary < tree->summary_count && tree->summaries[node->summary].node == id) {
        const struct summary *known = &tree->summaries[node->summary];
        return (struct block_counts){known->population, known->digest, known->bounds,
                                     known->blocks};
    }
    struct block_counts census = count_node(tree, id);
    tree->summaries = xgrow(tree->summaries, &tree->summary_capacity, tree->summary_count + 1,
                            sizeof *tree->summaries);
    node->summary = (uint32_t)tree->summary_count;
    tree->summaries[tree->summary_count++] = (struct summary){
        census.population, census.digest, census.bounds, (uint32_t)census.blocks, id};
    return census;
}

struct block_counts tree_census(struct tree *tree)
{
    /* Those of past generations pile up, so start afresh once they could be the majority. */
    enum { MIN_LIMIT = 1024 };
    if (tree->summary_count > tree->summary_limit)
        tree->summary_count = 0;
    bool is_fresh = !tree->summary_count;

    struct block_counts census = {0};
    for (int i = 0; i < 4; i++) {
        uint32_t child = node_at(tree, tree->root.id)->children.ids[i];
        int64_t x = quadrant_edge(i, 1, tree->root.level),
                y = quadrant_edge(i, 2, tree->root.level);
        if (child)
            add_moved(&census, node_census(tree, child), x, y,
                      digest_place_weight(x >> BLOCK_SHIFT, y >> BLOCK_SHIFT));
    }
    if (is_fresh)
        tree->summary_limit = 2 * tree->summary_count + MIN_LIMIT;
    return census;
}

struct walk {
    struct tree *tree;
    size_t to_skip, *cursor;
    block_visitor *visit;
    void *context;
};

static bool walk_blocks(struct walk *walk, uint32_t id, int level, int64_t x, int64_t y)
{
    if (!id)
        return true;
    if (walk->to_skip && level < walk->tree->root.level) {
        size_t blocks = node_census(walk->tree, id).blocks;
        if (blocks <= walk->to_skip) {
            walk->to_skip -= blocks;
            return true;
        }
    }
    if (level == BLOCK_SHIFT) {
        uint64_t block[BLOCK_MAX_WORDS];
        node_to_block(walk->tree, id, block);
        ++*walk->cursor;
        return walk->visit(walk->context, x >> BLOCK_SHIFT, y >> BLOCK_SHIFT, block);
    }
    int64_t half = INT64_C(1) << (level - 1);
    for (int i = 0; i < 4; i++)
        if (!walk_blocks(walk, node_at(walk->tree, id)->children.ids[i], level - 1,
                         x + i % 2 * half, y + i / 2 * half))
            return false;
    return true;
}

bool tree_each_block(struct tree *tree, size_t *cursor, block_visitor *visit, void *context)
{
    int64_t corner = quadrant_edge(0, 1, tree->root.level);
    return walk_blocks(&(struct walk){tree, *cursor, cursor, visit, context}, tree->root.id,
                       tree->root.level, corner, corner);
}

struct drawing {
    struct tree *tree;
    const struct picture *picture;
    struct id_map drawn; /* where a node already shows, as an offset in the pixels plus one */
};

/* A node of some pixels that shows twice is copied from its first place. */
static bool copy_patch(struct drawing *drawing, uint32_t id, int side, int64_t x, int64_t y)
{
    const struct picture *picture = drawing->picture;
    uint8_t *target = picture_pixel(picture, x, y);
    uint64_t *first = id_map_at(&drawing->drawn, id);
    if (!*first) {
        *first = (uint64_t)(target - picture->pixels) + 1;
        return false;
    }
    size_t stride = (size_t)picture->viewport.width;
    for (size_t row = 0; row < (size_t)side; row++)
        memcpy(target + row * stride, picture->pixels + *first - 1 + row * stride, (size_t)side);
    return true;
}

static void draw(struct drawing *drawing, uint32_t id, int level, int64_t x, int64_t y)
{
    enum { MIN_PATCH_SHIFT = 2, MAX_PATCH_SHIFT = 6 }; /* the viewport cuts no patch */
    struct tree *tree = drawing->tree;
    const struct picture *picture = drawing->picture;
    int zoom = picture->viewport.zoom;
    int64_t reach = INT64_MAX >> (63 - level), half = reach / 2 + 1;
    if (!id || !box_overlaps(&picture->cells, &(struct life_box){x, y, x + reach, y + reach}))
        return;
    if (level < tree->root.level) {
        if (level <= zoom) {
            *picture_pixel(picture, x, y) = picture_density(node_census(tree, id).population, zoom);
            return;
        }
        if (level - zoom >= MIN_PATCH_SHIFT && level - zoom <= MAX_PATCH_SHIFT &&
            copy_patch(drawing, id, 1 << (level - zoom), x, y))
            return;
    }
    if (level == BLOCK_SHIFT) {
        uint64_t block[BLOCK_MAX_WORDS];
        node_to_block(tree, id, block);
        picture_draw_block(picture, x >> BLOCK_SHIFT, y >> BLOCK_SHIFT, block,
                           tree->kernel->coding);
        return;
    }
    for (int i = 0; i < 4; i++)
        draw(drawing, node_at(tree, id)->children.ids[i], level - 1, x + i % 2 * half,
             y + i / 2 * half);
}

void tree_draw(struct tree *tree, const struct picture *picture)
{
    struct drawing drawing = {tree, picture};
    int64_t corner = quadrant_edge(0, 1, tree->root.level);
    draw(&drawing, tree->root.id, tree->root.level, corner, corner);
    id_map_free(&drawing.drawn);
}
