/* A block: 64 by 64 cells at a multiple of 64, the unit in which both engines trade cells.
 *
 * It is `planes` runs of 64 rows, and bit 0 of a row is its leftmost cell. coding.h says what the
 * planes mean. */
#pragma once

#include "engine/life/coding.h"
#include "engine/life/world.h"

enum {
    BLOCK_SHIFT = 6,
    BLOCK_SIDE = 1 << BLOCK_SHIFT,
    BLOCK_MAX_PLANES = CODING_MAX_PLANES,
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
static inline void block_paint(uint64_t *block, struct coding coding, int y, uint64_t cells,
                               int state)
{
    unsigned bits = state_to_planes(coding, state);
    for (int plane = 0; plane < coding.planes; plane++) {
        uint64_t *row = &block[plane * BLOCK_SIDE + y];
        *row = bits >> plane & 1 ? *row | cells : *row & ~cells;
    }
}

/* Bit i of the low byte becomes byte i. */
static inline uint64_t bits_to_bytes(uint64_t bits)
{
    const uint64_t ones = 0x0101010101010101;
    return ((((bits & 255) * ones) & 0x8040201008040201) + 0x7f * ones) >> 7 & ones;
}

/* The lowest bit of byte i becomes bit i. */
static inline uint64_t bytes_to_bits(uint64_t bytes)
{
    return (bytes & 0x0101010101010101) * 0x0102040810204080 >> 56;
}

static inline uint64_t bits_reversed(uint64_t bits)
{
    bits = (bits >> 1 & 0x5555555555555555) | (bits & 0x5555555555555555) << 1;
    bits = (bits >> 2 & 0x3333333333333333) | (bits & 0x3333333333333333) << 2;
    return __builtin_bswap64((bits >> 4 & 0x0f0f0f0f0f0f0f0f) | (bits & 0x0f0f0f0f0f0f0f0f) << 4);
}

/* Folds a full product into 64 well-mixed bits. */
static inline uint64_t multiply_and_fold(uint64_t a, uint64_t b)
{
    life_count product = (life_count)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

int block_get(const uint64_t *block, struct coding coding, int x, int y);
bool block_is_empty(const uint64_t *block, int planes);
struct block_lines block_occupied(const uint64_t *block, int planes);
struct block_summary block_summarise(const uint64_t *block, int planes);

/* The lines of the block at (x, y) that cross `box`, which lies within LIFE_MAX_COORDINATE. */
struct block_lines block_lines_in(int64_t x, int64_t y, const struct life_box *box);
/* Kills the cells where the `lines` cross, or else all the others. */
void block_erase(uint64_t *block, int planes, struct block_lines lines, bool inside);
/* `block` itself if the codings are equal, and otherwise `spare`, filled as by `state_recoded`. */
const uint64_t *block_recode(const uint64_t *block, struct coding from, struct coding to,
                             uint64_t *spare);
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
