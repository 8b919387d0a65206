/* What the files of the tile engine share. */
#pragma once

#include "engine/base/alloc.h"
#include "engine/life/tiles/tiles.h"

enum { MIN_TILES_PER_THREAD = 96 };

struct tile {
    /* Each neighbour's `cells`, or `no_cells`. */
    const uint64_t *around[DIRECTION_COUNT];
    int64_t x, y;          /* in blocks */
    uint64_t awake[2];     /* the rows to compute from each buffer */
    bool is_summarised[2]; /* by buffer */
    bool is_edited;        /* since the last step */
    bool is_on_seam;       /* has a cell on an edge of the space that `around` does not cover */
    struct block_summary summaries[2];
    uint64_t place_weight; /* 0 until needed */
    void *allocation;
    _Alignas(64) uint64_t cells[]; /* two buffers, each a block */
};

struct tile_list {
    struct tile **items;
    size_t count, capacity;
};

struct change {
    struct tile *tile;
    struct block_lines lines;
};

struct change_list {
    struct change *items;
    size_t count, capacity;
};

/* Asks another shard to wake some rows of one of its tiles. */
struct wake_request {
    struct tile *tile;
    int64_t y; /* the tile's, so that no other thread need read it */
    uint64_t rows;
};

/* Asks for a tile that does not exist yet, with some of its rows awake. */
struct tile_request {
    struct tile *beside;
    int direction;
    uint64_t rows;
};

/* The rows of tiles that one thread computes. During a step it writes to no other tile. */
struct shard {
    int64_t top, bottom;
    char gap_after_what_all_read[64];
    struct tile_list awake[2]; /* by buffer */
    size_t done;               /* of the current buffer's list */
    /* These two may add tiles, which one thread does afterwards. */
    struct change_list outbox; /* of tiles on a seam */
    struct tile_request *requests;
    size_t request_count, request_capacity;
    struct wake_request *wake_requests;
    size_t wake_count, wake_capacity;
    char gap_before_next_shard[64];
};

struct tiles {
    const struct life_rule *rule;
    const struct kernel *kernel;
    struct life_box space;
    bool wraps; /* a torus of whole tiles, glued through `around` alone */
    int buffer; /* the one that holds the current generation */

    struct tile **slots;
    size_t slot_count, count;
    size_t count_after_sweep, sweep_cursor;
    bool has_far_tile; /* some tile has been near LIFE_MAX_COORDINATE */

    struct change_list edits; /* with the lines occupied beforehand */
    struct shard *shards;
    int shard_count;
    int steps_since_sharding;
    int steps_until_bitmap;        /* is considered */
    struct range_stepper *stepper; /* once a LIFE_RANGE rule has run */
};

extern const uint64_t no_cells[2 * BLOCK_MAX_WORDS];

static inline size_t buffer_offset(const struct tiles *tiles, int buffer)
{
    return (size_t)(buffer * tiles->kernel->coding.planes) * BLOCK_SIDE;
}

static inline uint64_t *tile_block(const struct tiles *tiles, struct tile *tile)
{
    return tile->cells + buffer_offset(tiles, tiles->buffer);
}

/* NULL if there is none. */
static inline struct tile *tile_beside(const struct tile *tile, int direction)
{
    const uint64_t *cells = tile->around[direction];
    return cells == no_cells ? NULL : CONTAINER_OF(cells, struct tile, cells);
}

static inline bool shard_has_row(const struct shard *shard, int64_t y)
{
    return y >= shard->top && y <= shard->bottom;
}

static inline void change_list_add(struct change_list *list, struct change change)
{
    if (list->count == list->capacity)
        list->items = xgrow(list->items, &list->capacity, list->count + 1, sizeof change);
    list->items[list->count++] = change;
}

static inline void tile_list_reserve(struct tile_list *list, size_t more)
{
    if (list->count + more > list->capacity)
        list->items = xgrow(list->items, &list->capacity, list->count + more, sizeof *list->items);
}

/* table.c */
struct tile *tile_find(const struct tiles *tiles, int64_t x, int64_t y);
struct tile *tile_find_or_add(struct tiles *tiles, int64_t x, int64_t y);
/* NULL outside the space. */
struct tile *tile_add_beside(struct tiles *tiles, const struct tile *tile, int direction);
/* Frees the tiles that are empty and asleep in the next slots, and returns how many slots it saw.
 * `sweep_cursor` is 0 again after the last. No edits may be waiting. */
size_t tiles_sweep_some(struct tiles *tiles);

/* shards.c */
void shards_free(struct tiles *tiles);
/* Deals the awake tiles evenly among `count` shards. */
void shards_deal(struct tiles *tiles, int count);
size_t shards_count_awake(const struct tiles *tiles, int buffer);
void tile_wake(struct tiles *tiles, struct tile *tile, int buffer, uint64_t rows);

/* bitmap.c */
/* Between generations, with no edits waiting. Runs some if that is faster than on tiles. */
bool bitmap_advance(struct tiles *tiles, struct run *run);

/* range.c */
/* Computes some or all of the awake tiles of the only shard, and stops if `run` must pause or is at
 * its cap.
 */
void range_step(struct tiles *tiles, struct run *run);
/* Wakes all within range of a change, adding tiles as needed. */
void range_wake(struct tiles *tiles, struct change change, int buffer);
/* These accept NULL. */
void range_stepper_destroy(struct range_stepper *stepper);
size_t range_stepper_memory(const struct range_stepper *stepper);

/* seams.c */
/* Steps at least the `rows` of a tile on a seam, and returns where its other buffer changed. */
struct block_lines seam_step(const struct tiles *tiles, const struct transition *transition,
                             struct tile *tile, uint64_t rows);
/* Wakes the tiles glued to a change. */
void seam_wake(struct tiles *tiles, struct change change, int buffer);
