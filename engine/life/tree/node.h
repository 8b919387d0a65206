/* The nodes of a tree, for the files that build or walk one.
 *
 * A node of level n is a square of side 2^n, and at every level id 0 is the empty square. A quarter
 * of a block, of level LEAF_SHIFT, is laid out as a block is but with 32 rows of 32 bits. For the
 * vector kernels that is the leaf. A table costs far more for each cell, so its quarters are nodes
 * too, over small leaves with a byte for each cell. */
#pragma once

#include "engine/base/alloc.h"
#include "engine/life/tree/pool.h"
#include "engine/life/tree/tree.h"

#include <string.h>

enum {
    TREE_MIN_LEVEL = BLOCK_SHIFT + 1,
    TREE_MAX_LEVEL = 63,
    LEAF_MAX_WORDS = BLOCK_MAX_PLANES * LEAF_SIDE,
    MIN_FREE_IDS = 16, /* more than one stage of a step adds */
};

/* North-west, north-east, south-west, south-east: bit 0 is east and bit 1 south. */
struct quad {
    uint32_t ids[4];
};

struct node {
    struct quad children;
    uint32_t future;      /* its middle after 2^(level - 2) generations */
    uint32_t near_future; /* its middle after a shorter step */
    uint32_t summary;     /* an index, which counts only if that summary names this node */
    uint8_t level;
    bool knows_future;
    uint8_t near_step; /* which step `near_future` is for, or 0 */
    bool was_recalled; /* a future has been used again since the last collection */
};

struct reference {
    uint32_t id;
    int level;
};

struct reference_list {
    struct reference *items;
    size_t count, capacity;
};

enum upkeep { UPKEEP_NONE, UPKEEP_MARKING, UPKEEP_FORGETTING, UPKEEP_INDEXING };

struct tree {
    const struct kernel *kernel;
    struct node_pool nodes, leaves;
    int leaf_level;
    struct reference root; /* centred on the origin */

    struct summary *summaries;
    size_t summary_count, summary_capacity;
    size_t summary_limit; /* past which all are dropped */

    struct reference_list pins; /* what the step that was cut short had in hand */
    enum upkeep upkeep;
    struct reference_list unmarked;
    uint32_t sparing_cursor; /* counts down through the ids twice */
    uint32_t forgetting_cursor;
    int collections; /* since there was last room: the second one spares nothing */
};

static inline struct node *node_at(const struct tree *tree, uint32_t id)
{
    return (struct node *)tree->nodes.items + id;
}

static inline const uint32_t *leaf_at(const struct tree *tree, uint32_t id)
{
    return (const uint32_t *)(tree->leaves.items + id * tree->leaves.item_size);
}

static inline void reference_list_add(struct reference_list *list, uint32_t id, int level)
{
    if (list->count == list->capacity)
        list->items = xgrow(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    list->items[list->count++] = (struct reference){id, level};
}

static inline uint64_t hash_quad(struct quad quad)
{
    uint64_t halves[2];
    memcpy(halves, &quad, sizeof halves);
    return multiply_and_fold(halves[0] ^ 0x9e3779b97f4a7c15, halves[1] ^ 0xd6e8feb86659fd93);
}

/* As node_join, given the hash and room for one more node. */
static inline uint32_t node_find_or_add(struct tree *tree, int level, struct quad children,
                                        uint64_t hash)
{
    if (!(children.ids[0] | children.ids[1] | children.ids[2] | children.ids[3]))
        return 0;
    struct node_pool *pool = &tree->nodes;
    uint32_t tag = pool_tag(pool, hash), mask = pool->mask, slot = hash & mask;
    for (uint32_t entry; (entry = pool->slots[slot]); slot = (slot + 1) & mask) {
        uint32_t id = entry ^ tag;
        if (id <= mask && node_at(tree, id)->level == level &&
            memcmp(&node_at(tree, id)->children, &children, sizeof children) == 0)
            return id;
    }
    uint32_t id = pool_add(pool, slot, hash);
    *node_at(tree, id) = (struct node){children, .level = (uint8_t)level};
    return id;
}

/* The four grandchildren that meet in the middle of `children`. */
static inline struct quad quad_middle(const struct tree *tree, struct quad children)
{
    struct quad middle;
    for (int i = 0; i < 4; i++)
        middle.ids[i] = node_at(tree, children.ids[i])->children.ids[3 - i];
    return middle;
}

/* A node's grandchildren, in reading order. */
struct grid {
    uint32_t ids[4][4];
};

static inline struct grid grid_of(const struct tree *tree, uint32_t id)
{
    struct grid grid;
    for (int i = 0; i < 4; i++) {
        const uint32_t *inner = node_at(tree, node_at(tree, id)->children.ids[i])->children.ids;
        memcpy(&grid.ids[i & 2][2 * (i & 1)], inner, 2 * sizeof *inner);
        memcpy(&grid.ids[(i & 2) + 1][2 * (i & 1)], inner + 2, 2 * sizeof *inner);
    }
    return grid;
}

static inline struct quad grid_quad(const struct grid *grid, int x, int y)
{
    return (struct quad){
        {grid->ids[y][x], grid->ids[y][x + 1], grid->ids[y + 1][x], grid->ids[y + 1][x + 1]}};
}

/* The left edge (`bit` 1) or top edge (`bit` 2) of a quadrant of a root of `level`. */
static inline int64_t quadrant_edge(int quadrant, int bit, int level)
{
    return quadrant & bit ? 0 : -(INT64_C(1) << (level - 1));
}

/* nodes.c. Adding an item may move all the others, and needs `tree_finish_upkeep` beforehand. */
uint32_t node_join(struct tree *tree, int level, struct quad children);
uint32_t leaf_intern(struct tree *tree, const uint32_t *leaf);
uint32_t quarter_intern(struct tree *tree, const uint32_t *quarter);
/* Perhaps copied to `spare`, which has LEAF_MAX_WORDS. */
const uint32_t *quarter_at(const struct tree *tree, uint32_t id, uint32_t *spare);
uint32_t node_from_block(struct tree *tree, const uint64_t *block);
void node_to_block(const struct tree *tree, uint32_t id, uint64_t *block);
/* The same cells, centred in a square of twice the side. */
struct reference node_pad(struct tree *tree, struct reference square);
/* Whether all its cells lie in its middle. */
bool node_is_padded(const struct tree *tree, uint32_t id);
/* Makes a square, centred on the origin, the root. False if a cell is out of range. */
bool tree_set_root(struct tree *tree, struct reference square);

/* view.c */
size_t summaries_memory(const struct tree *tree);
void summaries_drop(struct tree *tree);
/* Of a node of a block's level or more, from its top left corner. */
struct block_counts node_census(struct tree *tree, uint32_t id);

/* upkeep.c */
/* Whether one more stage of a step could run out of ids. */
static inline bool tree_is_full(const struct tree *tree)
{
    return tree->nodes.capacity - tree->nodes.count < MIN_FREE_IDS ||
           tree->leaves.capacity - tree->leaves.count < MIN_FREE_IDS;
}

/* Grows or collects until the tree is not full, keeping the root and the pins. */
enum outcome tree_make_room(struct tree *tree, struct run *run);
void tree_finish_upkeep(struct tree *tree);
