/* A block: 64 by 64 cells at a multiple of 64, the unit in which both engines trade cells.
 *
 * It is `planes` runs of 64 rows, and bit 0 of a row is its leftmost cell. Plane 0 marks state 1.
 * The others hold, in binary, the age of a dying cell, which is its state less one. */
#pragma once

#include "engine/life/world.h"

enum {
    BLOCK_SHIFT = 6,
    BLOCK_SIDE = 1 << BLOCK_SHIFT,
    BLOCK_MAX_PLANES = 9,
    BLOCK_MAX_WORDS = BLOCK_MAX_PLANES * BLOCK_SIDE,
};

/* Some rows and columns of a block, a bit for each. */
struct block_lines {
    uint64_t rows, columns;
};

struct block_summary {
    uint64_t digest;
    uint16_t population;
    uint8_t left, top, right, bottom; /* unless it is empty */
};

/* What a whole world holds. */
struct block_counts {
    life_count population;
    uint64_t digest;
    struct life_box bounds; /* unless it is empty */
    size_t blocks;          /* that are not empty; saturates at UINT32_MAX */
};

/* Returns false to stop the walk. `x` and `y` are in blocks. */
typedef bool block_visitor(void *context, int64_t x, int64_t y, const uint64_t *block);

static inline int planes_for_states(int states)
{
    return states == 2 ? 1 : 33 - __builtin_clz((unsigned)states - 2);
}

/* A state as one bit for each plane, and back. */
static inline unsigned state_to_planes(int state)
{
    return state < 2 ? (unsigned)state : (unsigned)(state - 1) << 1;
}

static inline int state_from_planes(unsigned bits)
{
    return bits < 2 ? (int)bits : (int)(bits >> 1) + 1;
}

/* Bits `first` to `last`, as far as they lie in a word. */
static inline uint64_t bits_between(int64_t first, int64_t last)
{
    if (first > last || first > 63 || last < 0)
        return 0;
    return (UINT64_MAX << (first < 0 ? 0 : first)) & (UINT64_MAX >> (last > 63 ? 0 : 63 - last));
}

/* The cells of row `y` that are in any state but 0. */
static inline uint64_t block_row(const uint64_t *block, int planes, int y)
{
    uint64_t row = block[y];
    for (int plane = 1; plane < planes; plane++)
        row |= block[plane * BLOCK_SIDE + y];
    return row;
}

/* Gives `state` to the `cells` of row `y`. */
static inline void block_paint(uint64_t *block, int planes, int y, uint64_t cells, int state)
{
    unsigned bits = state_to_planes(state);
    for (int plane = 0; plane < planes; plane++) {
        uint64_t *row = &block[plane * BLOCK_SIDE + y];
        *row = bits >> plane & 1 ? *row | cells : *row & ~cells;
    }
}

/* Folds a full product into 64 well-mixed bits. */
static inline uint64_t multiply_and_fold(uint64_t a, uint64_t b)
{
    life_count product = (life_count)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

int block_get(const uint64_t *block, int planes, int x, int y);
bool block_is_empty(const uint64_t *block, int planes);
struct block_lines block_occupied(const uint64_t *block, int planes);
struct block_summary block_summarise(const uint64_t *block, int planes);

/* The lines of the block at (x, y) that cross `box`, which lies within LIFE_MAX_COORDINATE. */
struct block_lines block_lines_in(int64_t x, int64_t y, const struct life_box *box);
/* Kills the cells where the `lines` cross, or else all the others. */
void block_erase(uint64_t *block, int planes, struct block_lines lines, bool inside);
/* Copies a block for a rule with `states`, without the cells in states that it lacks. */
void block_recode(const uint64_t *block, int planes, int states, uint64_t *recoded);
/* Copies the cells of `block` over those of `target`, moved by less than 64 either way. */
void block_overlay(uint64_t *target, const uint64_t *block, int planes, int dx, int dy);

/* A world's digest is the sum, modulo a prime, of each block's digest times a weight for its place.
 * The weight has a factor for each set bit of x and y, so a quadtree can work it out by levels. */
uint64_t digest_add(uint64_t a, uint64_t b);
uint64_t digest_multiply(uint64_t a, uint64_t b);
uint64_t digest_bit_weight(int bit, bool of_y);
uint64_t digest_place_weight(int64_t x, int64_t y);

/* Adds a part that lies elsewhere than all before it. */
void census_add(struct block_counts *census, const struct block_counts *part);
