/* The inside of a world, for the engine's own files. */
#pragma once

#include "engine/life/tiles/tiles.h"
#include "engine/life/tree/tree.h"

/* A move from one engine to the other, which a budget may pause. The cells stay where they were
 * until it is finished. */
struct handover {
    struct tiles *tiles;
    struct tree_builder builder;
    size_t cursor;
};

/* What has been learnt about running this pattern. See advance.c. */
struct strategy {
    int64_t patience;      /* work on tiles between trials of HashLife */
    int64_t tile_work;     /* since the last trial */
    int64_t credit;        /* work that HashLife may spend beyond what tiles would have */
    int64_t tree_work;     /* since HashLife took over */
    int64_t step_work;     /* in the HashLife step under way */
    int64_t leaving_work;  /* what moving to tiles would cost */
    double tile_rate;      /* what a generation would cost on tiles */
    double rate_per_block; /* the same for each occupied block, when last on tiles */
    int exponent;          /* of the longest HashLife step to try next */
    bool repeats_step;     /* once more before a longer one */
    int64_t capped_until;  /* the generation before which a second memory_cap is final */
};

/* Brent's search for a cycle in a finite space, from censuses taken now and then. */
struct cycle_search {
    struct block_counts census;
    int64_t generation, span; /* of that census, and until the next one replaces it */
    int64_t period;           /* a multiple of the true one, or 0 */
};

struct life_world {
    struct life_rule rule;
    struct kernel kernel;
    enum life_engine engine;
    int64_t generation;
    size_t memory_cap;

    /* Exactly one holds the cells. A tree may hold those of a bounded space, but not run them. */
    struct tiles *tiles;
    struct tree *tree;
    struct handover handover;

    struct block_counts census;
    bool has_census;
    struct strategy strategy;
    struct cycle_search cycle;
};

/* world.c */
const struct block_counts *world_census(struct life_world *world);
/* Call before any change to the cells other than running them. */
void world_begin_edit(struct life_world *world);
/* Takes one of the two, and frees what the world held. */
void world_hold(struct life_world *world, struct tiles *tiles, struct tree *tree);
/* The block at (x, y), perhaps copied to `spare`, or NULL if it is known to be empty. */
const uint64_t *world_block(struct life_world *world, int64_t x, int64_t y, uint64_t *spare);
bool world_each_block(struct life_world *world, size_t *cursor, block_visitor *visit,
                      void *context);
/* Sets "memory_cap", and is false. */
bool world_fail_for_memory(const struct life_world *world, struct error *err);

/* handover.c */
bool world_fits_tiles(struct life_world *world, size_t memory);
bool handover_is_under_way(const struct life_world *world);
/* Starts or continues the move to the other engine. `run` may be NULL. False if it paused. */
bool handover_continue(struct life_world *world, struct run *run);
void handover_abandon(struct life_world *world);
/* The cells in a tree of their own, recoded for `kernel`. */
struct tree *world_copy_as_tree(struct life_world *world, const struct kernel *kernel);
/* Gives `target`, which is empty and may be under another rule, the cells that it allows. */
void world_copy_cells(struct life_world *target, struct life_world *source);

/* edit.c */
/* As life_world_stamp, moving the pattern by (dx, dy), which keeps it in range. */
bool world_overlay(struct life_world *world, struct life_world *pattern, int64_t dx, int64_t dy,
                   struct error *err);
