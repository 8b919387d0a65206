/* The HashLife engine: a quadtree in which equal squares are one node, and a node remembers its
 * future. It knows only the unbounded plane. */
#pragma once

#include "engine/life/kernel/kernel.h"
#include "engine/life/picture.h"
#include "engine/life/run.h"

enum { TREE_MAX_EXPONENT = 61 };

struct tree;

/* `kernel` must outlive the result. */
struct tree *tree_create(const struct kernel *kernel);
/* The cells alone, recoded for `kernel`. */
struct tree *tree_copy(const struct tree *tree, const struct kernel *kernel);
/* Accepts NULL. */
void tree_destroy(struct tree *tree);
size_t tree_memory(const struct tree *tree);

/* False, with `block` untouched, if it is empty. */
bool tree_read_block(const struct tree *tree, int64_t x, int64_t y, uint64_t *block);
void tree_write_block(struct tree *tree, int64_t x, int64_t y, const uint64_t *block);
/* As tiles_each_block. */
bool tree_each_block(struct tree *tree, size_t *cursor, block_visitor *visit, void *context);

/* Gathers blocks at distinct places, faster than writing them one by one. Zero-initialise it. */
struct tree_builder {
    struct tree *tree; /* starts empty */
    struct placed_node *blocks;
    size_t count, capacity;
};

void tree_builder_add(struct tree_builder *builder, int64_t x, int64_t y, const uint64_t *block);
/* Gives the tree its cells, and frees the rest. */
void tree_builder_finish(struct tree_builder *builder);

/* Kills the cells inside `box`, or else outside it. */
void tree_erase(struct tree *tree, const struct life_box *box, bool inside);
/* These are false, with the cells unchanged, if they would pass `memory_cap`. A cell must not be
 * moved past LIFE_MAX_COORDINATE. `pattern` has the same number of states as `tree`. */
bool tree_move(struct tree *tree, int64_t dx, int64_t dy, size_t memory_cap);
bool tree_overlay(struct tree *tree, const struct tree *pattern, size_t memory_cap);

/* These two look only at nodes that they have not seen before. */
struct block_counts tree_census(struct tree *tree);
void tree_draw(struct tree *tree, const struct picture *picture);

/* Runs 2^exponent generations, or none. After a pause, the same call takes up the work where it
 * stopped. Under an alternating rule, only exponent 0 may start from an odd generation. */
enum outcome tree_step(struct tree *tree, int exponent, struct run *run);
