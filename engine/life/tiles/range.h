/* What range.c, which steps the tiles of a LIFE_RANGE rule, shares with range_window.c, which reads
 * the cells around them. */
#pragma once

#include "engine/life/range/stencil.h"
#include "engine/life/tiles/tile.h"

/* The rule for one parity of generation, on cells as they are held. */
struct range_phase {
    struct count_set sets[2];
    uint64_t complement; /* of the outcome */
    int32_t fewest;      /* live cells within range with which a cell could be alive next */
};

struct range_patch {
    struct life_box box;
    size_t end; /* of its tiles, in the awake list */
};

struct range_stepper {
    struct stencil stencils[2]; /* the second is for odd triangles, and otherwise empty */
    struct sum_read *reads[2];
    unsigned kinds;
    const struct range_kernel *kernel;
    struct range_phase phases[2];

    struct range_patch *patches;
    size_t patch_count, patch_capacity;
    uint64_t *cells;  /* plane 0 around a patch */
    uint32_t *crowds; /* how many of those lie above and to the left of each word */
    char *sums;
    size_t cell_capacity, crowd_capacity, sum_capacity;
};

/* The cells around a patch, a bit each. There is a word to spare at each end of a row. */
struct range_window {
    int64_t left, top; /* `left` is a multiple of 64 */
    size_t words, height;
    uint64_t *cells;
};

/* Where the first kind's sum for a top left cell lies, and how many bytes on the next row's does.
 */
struct range_sums {
    const char *corner;
    ptrdiff_t stride;
    int64_t left, top;
};

/* These use the stepper's memory, so each result lasts until the next call of its kind. */
struct range_window window_gather(struct tiles *tiles, struct life_box patch);
/* `patch` lies within the window's, with its sides on those of tiles. Sets the stepper's `reads`.
 */
struct range_sums window_sum(struct tiles *tiles, struct range_window window,
                             struct life_box patch);

/* Readies a window for `window_crowded_rows`. */
void window_count_crowds(struct tiles *tiles, const struct range_window *window);
/* Those of a tile's `rows` that may have `fewest` live cells within range of one of their own. */
uint64_t window_crowded_rows(const struct tiles *tiles, const struct range_window *window,
                             const struct tile *tile, uint64_t rows, int32_t fewest);
