/* Changes to a whole tree. Each visits a node once, however many places share it. */
#include "engine/life/id_map.h"
#include "engine/life/space.h"
#include "engine/life/tree/node.h"

struct rewrite {
    struct tree *tree;
    const struct tree *source;
    struct id_map done; /* each answer plus one */
    size_t memory_cap;
    bool is_too_large;

    struct life_box box; /* erasing */
    bool inside;
    uint64_t left, top; /* moving */
};

static struct rewrite begin(struct tree *tree, const struct tree *source, size_t memory_cap)
{
    tree_finish_upkeep(tree);
    return (struct rewrite){tree, source, .memory_cap = memory_cap};
}

static bool recall(struct rewrite *rewrite, uint64_t key, uint32_t *answer)
{
    uint64_t known = rewrite->is_too_large ? 1 : *id_map_at(&rewrite->done, key);
    *answer = (uint32_t)(known - 1);
    return known != 0;
}

static uint32_t remember(struct rewrite *rewrite, uint64_t key, uint32_t answer)
{
    enum { CHECK_INTERVAL = 256, BYTES_PER_ANSWER = 32 };
    *id_map_at(&rewrite->done, key) = (uint64_t)answer + 1;
    size_t count = rewrite->done.count;
    if (count % CHECK_INTERVAL == 0 &&
        MAX_OF(tree_memory(rewrite->tree), count * BYTES_PER_ANSWER) > rewrite->memory_cap)
        rewrite->is_too_large = true;
    return answer;
}

static uint32_t copy(struct rewrite *rewrite, uint32_t id, int level)
{
    uint32_t answer = 0;
    if (!id || recall(rewrite, id, &answer))
        return answer;
    if (level == BLOCK_SHIFT) {
        uint64_t block[BLOCK_MAX_WORDS], recoded[BLOCK_MAX_WORDS];
        node_to_block(rewrite->source, id, block);
        const uint64_t *cells = block_recode(block, rewrite->source->kernel->coding,
                                             rewrite->tree->kernel->coding, recoded);
        return remember(rewrite, id, node_from_block(rewrite->tree, cells));
    }
    struct quad children = node_at(rewrite->source, id)->children;
    for (int i = 0; i < 4; i++)
        children.ids[i] = copy(rewrite, children.ids[i], level - 1);
    return remember(rewrite, id, node_join(rewrite->tree, level, children));
}

struct tree *tree_copy(const struct tree *tree, const struct kernel *kernel)
{
    struct rewrite rewrite = begin(tree_create(kernel), tree, SIZE_MAX);
    rewrite.tree->root =
        (struct reference){copy(&rewrite, tree->root.id, tree->root.level), tree->root.level};
    id_map_free(&rewrite.done);
    return rewrite.tree;
}

static uint32_t erase(struct rewrite *rewrite, uint32_t id, int level, int64_t x, int64_t y)
{
    const struct life_box *box = &rewrite->box;
    int64_t reach = INT64_MAX >> (63 - level), half = reach / 2 + 1;
    struct life_box square = {x, y, x + reach, y + reach};
    if (!id || box_encloses(box, &square) || !box_overlaps(box, &square))
        return box_overlaps(box, &square) == rewrite->inside ? 0 : id;

    /* Squares of one level that the same sides of the box cross are cut in the same way. */
    uint64_t key = (uint64_t)id << 4 | (box->left > x) | (box->top > y) << 1 |
                   (box->right < square.right) << 2 | (box->bottom < square.bottom) << 3;
    uint32_t answer;
    if (recall(rewrite, key, &answer))
        return answer;
    struct tree *tree = rewrite->tree;
    if (level == BLOCK_SHIFT) {
        uint64_t block[BLOCK_MAX_WORDS];
        node_to_block(tree, id, block);
        block_erase(block, tree->kernel->coding.planes,
                    block_lines_in(x >> BLOCK_SHIFT, y >> BLOCK_SHIFT, box), rewrite->inside);
        return remember(rewrite, key, node_from_block(tree, block));
    }
    struct quad children = node_at(tree, id)->children;
    for (int i = 0; i < 4; i++)
        children.ids[i] =
            erase(rewrite, children.ids[i], level - 1, x + i % 2 * half, y + i / 2 * half);
    return remember(rewrite, key, node_join(tree, level, children));
}

void tree_erase(struct tree *tree, const struct life_box *box, bool inside)
{
    struct rewrite rewrite = begin(tree, tree, SIZE_MAX);
    rewrite.box = *box;
    rewrite.inside = inside;
    int64_t corner = quadrant_edge(0, 1, tree->root.level);
    tree->root.id = erase(&rewrite, tree->root.id, tree->root.level, corner, corner);
    id_map_free(&rewrite.done);
}

/* The square of half the side whose corner is at `left` and `top`, modulo that side. */
static uint32_t window(struct rewrite *rewrite, uint32_t id, int level)
{
    uint32_t answer = 0;
    if (!id || recall(rewrite, id, &answer))
        return answer;
    struct tree *tree = rewrite->tree;
    if (level == BLOCK_SHIFT) {
        uint64_t block[BLOCK_MAX_WORDS];
        uint32_t leaf[LEAF_MAX_WORDS];
        node_to_block(tree, id, block);
        const uint64_t *rows = block + rewrite->top % LEAF_SIDE;
        for (int i = 0; i < tree->kernel->coding.planes * LEAF_SIDE; i++)
            leaf[i] = (uint32_t)(rows[i / LEAF_SIDE * BLOCK_SIDE + i % LEAF_SIDE] >>
                                 rewrite->left % LEAF_SIDE);
        return remember(rewrite, id, quarter_intern(tree, leaf));
    }
    struct grid grid = grid_of(tree, id);
    int x = rewrite->left >> (level - 2) & 1, y = rewrite->top >> (level - 2) & 1;
    struct quad children;
    for (int i = 0; i < 4; i++) {
        uint32_t around = node_join(tree, level - 1, grid_quad(&grid, x + i % 2, y + i / 2));
        children.ids[i] = window(rewrite, around, level - 1);
    }
    return remember(rewrite, id, node_join(tree, level - 1, children));
}

static bool finish(struct rewrite *rewrite, struct reference root)
{
    id_map_free(&rewrite->done);
    return !rewrite->is_too_large && tree_set_root(rewrite->tree, root);
}

bool tree_move(struct tree *tree, int64_t dx, int64_t dy, size_t memory_cap)
{
    if (!dx && !dy)
        return true;
    struct rewrite rewrite = begin(tree, tree, memory_cap);
    struct reference square = node_pad(tree, tree->root);
    uint64_t distance = (uint64_t)(llabs(dx) | llabs(dy));
    while (square.level <= TREE_MAX_LEVEL && distance >> (square.level - 2))
        square = node_pad(tree, square);
    uint64_t half = UINT64_C(1) << (square.level - 1);
    rewrite.left = half - (uint64_t)dx;
    rewrite.top = half - (uint64_t)dy;
    square.id = window(&rewrite, node_pad(tree, square).id, square.level + 1);
    return finish(&rewrite, square);
}

static uint32_t overlay(struct rewrite *rewrite, uint32_t under, uint32_t over, int level)
{
    uint64_t key = (uint64_t)under << 32 | over;
    uint32_t answer = under | over;
    if (!under || !over || recall(rewrite, key, &answer))
        return answer;
    struct tree *tree = rewrite->tree;
    if (level == BLOCK_SHIFT) {
        uint64_t target[BLOCK_MAX_WORDS], block[BLOCK_MAX_WORDS];
        node_to_block(tree, under, target);
        node_to_block(tree, over, block);
        block_overlay(target, block, tree->kernel->coding.planes, 0, 0);
        return remember(rewrite, key, node_from_block(tree, target));
    }
    struct quad children = node_at(tree, under)->children;
    for (int i = 0; i < 4; i++)
        children.ids[i] =
            overlay(rewrite, children.ids[i], node_at(tree, over)->children.ids[i], level - 1);
    return remember(rewrite, key, node_join(tree, level, children));
}

bool tree_overlay(struct tree *tree, const struct tree *pattern, size_t memory_cap)
{
    struct rewrite rewrite = begin(tree, pattern, memory_cap);
    struct reference under = tree->root, over = pattern->root;
    over.id = copy(&rewrite, over.id, over.level);
    id_map_free(&rewrite.done);
    while (under.level < over.level)
        under = node_pad(tree, under);
    while (over.level < under.level)
        over = node_pad(tree, over);
    under.id = overlay(&rewrite, under.id, over.id, under.level);
    return finish(&rewrite, under);
}
