/* HashLife's recursion. When it must pause or needs room it unwinds, pinning what each level had in
 * hand. All that it finished is remembered, so the next descent is soon back at the same place. */
#include "engine/life/tree/node.h"

#define CUT_SHORT UINT32_MAX

enum { NODE_COST = 130, LEAF_COST = 60 };

struct step {
    struct tree *tree;
    struct run *run;
    int full_level; /* nodes up to this level go their whole way */
    uint8_t name;   /* for `near_step` */
    const struct transition *first, *second;
    bool may_pause; /* once something new is known, so that every call makes progress */
};

static uint32_t compute(struct step *step, uint32_t id, int level);

static inline uint32_t future_of(struct step *step, uint32_t id, int level)
{
    struct node *node = node_at(step->tree, id);
    if (level <= step->full_level ? !node->knows_future : node->near_step != step->name && id)
        return compute(step, id, level);
    node->was_recalled = true;
    return level <= step->full_level ? node->future : node->near_future;
}

static uint32_t middle_of_leaves(struct step *step, struct quad leaves, int generations)
{
    struct tree *tree = step->tree;
    const uint32_t *cells[4];
    for (int i = 0; i < 4; i++)
        cells[i] = leaf_at(tree, leaves.ids[i]);
    uint32_t middle[LEAF_MAX_WORDS];
    tree->kernel->path->step_leaves(step->first, step->second, cells, generations, middle);
    step->run->work += LEAF_COST + generations * tree->kernel->leaf_cost;
    return leaf_intern(tree, middle);
}

/* Asks for all the slots before reading any, so that their cache misses overlap. */
static inline void join_all(struct tree *tree, int level, const struct quad *quads, int count,
                            uint32_t *ids)
{
    uint64_t hashes[5];
    for (int i = 0; i < count; i++) {
        hashes[i] = hash_quad(quads[i]);
        __builtin_prefetch(&tree->nodes.slots[hashes[i] & tree->nodes.mask]);
    }
    /* A node is most often in its first slot. An id from any other entry is fetched in vain. */
    for (int i = 0; i < count; i++)
        __builtin_prefetch(
            node_at(tree, tree->nodes.slots[hashes[i] & tree->nodes.mask] & tree->nodes.mask));
    for (int i = 0; i < count; i++)
        ids[i] = node_find_or_add(tree, level, quads[i], hashes[i]);
}

static uint32_t cut_short(struct tree *tree, const uint32_t *ids, int count, int level)
{
    for (int i = 0; i < count; i++)
        reference_list_add(&tree->pins, ids[i], level);
    return CUT_SHORT;
}

static inline bool futures_of(struct step *step, const uint32_t *ids, int count, int level,
                              uint32_t *futures)
{
    for (int i = 0; i < count; i++)
        if ((futures[i] = future_of(step, ids[i], level)) == CUT_SHORT)
            return false;
    return !tree_is_full(step->tree);
}

/* The middles of a node's nine overlapping quarters, as they are now. */
static void present_middles(struct step *step, const struct grid *grid, int level, uint32_t out[9])
{
    for (int i = 0; i < 9; i++) {
        struct quad quarter = grid_quad(grid, i % 3, i / 3);
        if (level - 2 > step->tree->leaf_level)
            out[i] = node_join(step->tree, level - 2, quad_middle(step->tree, quarter));
        else if (quarter.ids[0] | quarter.ids[1] | quarter.ids[2] | quarter.ids[3])
            out[i] = middle_of_leaves(step, quarter, 0);
        else
            out[i] = 0;
    }
}

static uint32_t compute_branch(struct step *step, uint32_t id, int level)
{
    struct tree *tree = step->tree;
    struct grid grid = grid_of(tree, id);
    /* Nine overlapping quarters in reading order, and then four made of their middles. */
    uint32_t held[9 + 4] = {0}, middles[9];
    if (level <= step->full_level) {
        const struct quad between[5] = {grid_quad(&grid, 1, 0), grid_quad(&grid, 0, 1),
                                        grid_quad(&grid, 1, 1), grid_quad(&grid, 2, 1),
                                        grid_quad(&grid, 1, 2)};
        uint32_t joined[5];
        join_all(tree, level - 1, between, 5, joined);
        const uint32_t *corners = node_at(tree, id)->children.ids;
        const uint32_t quarters[9] = {corners[0], joined[0],  corners[1], joined[1], joined[2],
                                      joined[3],  corners[2], joined[4],  corners[3]};
        memcpy(held, quarters, sizeof quarters);
        if (!futures_of(step, held, 9, level - 1, middles))
            return cut_short(tree, held, 9, level - 1);
    } else {
        present_middles(step, &grid, level, middles);
    }

    struct quad inner[4], result;
    for (int i = 0; i < 4; i++) {
        const uint32_t *corner = middles + i % 2 + i / 2 * 3;
        inner[i] = (struct quad){{corner[0], corner[1], corner[3], corner[4]}};
    }
    join_all(tree, level - 1, inner, 4, held + 9);
    if (!futures_of(step, held + 9, 4, level - 1, result.ids))
        return cut_short(tree, held, 9 + 4, level - 1);
    step->run->work += NODE_COST;
    return node_find_or_add(tree, level - 1, result, hash_quad(result));
}

static uint32_t compute(struct step *step, uint32_t id, int level)
{
    struct tree *tree = step->tree;
    if (tree_is_full(tree) || (step->may_pause && run_must_pause(step->run)))
        return CUT_SHORT;
    uint32_t future = level > tree->leaf_level + 1
                          ? compute_branch(step, id, level)
                          : middle_of_leaves(step, node_at(tree, id)->children,
                                             1 << (MIN_OF(step->full_level, level) - 2));
    if (future == CUT_SHORT)
        return CUT_SHORT;
    struct node *node = node_at(tree, id);
    if (level <= step->full_level) {
        node->future = future;
        node->knows_future = true;
    } else {
        node->near_future = future;
        node->near_step = step->name;
    }
    step->may_pause = true;
    return future;
}

/* The root, with enough space around it that nothing can leave its middle. */
static struct reference padded_root(struct tree *tree, int full_level)
{
    struct reference square = tree->root;
    while (square.level < full_level || !node_is_padded(tree, square.id))
        square = node_pad(tree, square);
    return node_pad(tree, square);
}

enum outcome tree_step(struct tree *tree, int exponent, struct run *run)
{
    const struct kernel *kernel = tree->kernel;
    int odd = kernel->alternates && run->generation & 1;
    struct step step = {tree,
                        run,
                        exponent + 2,
                        (uint8_t)(1 + 2 * exponent + odd),
                        &kernel->phases[odd],
                        &kernel->phases[!odd]};
    for (;;) {
        enum outcome outcome = tree_make_room(tree, run);
        if (outcome == OUTCOME_MEMORY_CAP)
            tree->pins.count = 0;
        if (outcome != OUTCOME_DONE)
            return outcome;
        struct reference square = padded_root(tree, step.full_level);
        tree->pins.count = 0;
        uint32_t future = future_of(&step, square.id, square.level);
        run->work += NODE_COST;
        if (future != CUT_SHORT) {
            if (!tree_set_root(tree, (struct reference){future, square.level - 1}))
                return OUTCOME_OUT_OF_RANGE;
            run->generation += INT64_C(1) << exponent;
            return OUTCOME_DONE;
        }
        cut_short(tree, &square.id, 1, square.level);
        if (!tree_is_full(tree))
            return OUTCOME_PAUSED;
    }
}
