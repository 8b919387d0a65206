/* The running sums and counts of LIFE_RANGE, as part of vector_code.h. Sums wrap around, which
 * their differences do not notice. */
#pragma once

#include "engine/life/range/stencil.h"

enum { SUM_LANES = LANES < 4 ? 4 : 8, SUMS_PER_WORD = 64 / SUM_LANES };

typedef uint32_t sum_vector __attribute__((vector_size(4 * SUM_LANES), aligned(4), may_alias));

#define SUMS_AT(sums) (*(sum_vector *)(sums))

/* The top bit of each lane. */
INLINE uint64_t signs_of(sum_vector sums)
{
#if LANES >= 4
    return (unsigned)_mm256_movemask_ps((__m256)sums);
#else
    sums >>= 31;
    return sums[0] | sums[1] << 1 | sums[2] << 2 | sums[3] << 3;
#endif
}

#define ONES_IN(b) (((b)&1) + ((b) >> 1 & 1) + ((b) >> 2 & 1) + ((b) >> 3 & 1))
#define ONES_BELOW(b, n) (ONES_IN((b) & ((1 << (n)) - 1)) + ONES_IN(((b) & ((1 << (n)) - 1)) >> 4))
#define ROW_1(b)                                                                                   \
    {                                                                                              \
        0, ONES_BELOW(b, 1), ONES_BELOW(b, 2), ONES_BELOW(b, 3), ONES_BELOW(b, 4),                 \
            ONES_BELOW(b, 5), ONES_BELOW(b, 6), ONES_BELOW(b, 7)                                   \
    }
#define ROWS_4(b) ROW_1(b), ROW_1((b) + 1), ROW_1((b) + 2), ROW_1((b) + 3)
#define ROWS_16(b) ROWS_4(b), ROWS_4((b) + 4), ROWS_4((b) + 8), ROWS_4((b) + 12)
#define ROWS_64(b) ROWS_16(b), ROWS_16((b) + 16), ROWS_16((b) + 32), ROWS_16((b) + 48)

/* For each byte of cells, how many lie before each of its eight. */
static const _Alignas(32) uint32_t cells_before[256][8] = {ROWS_64(0), ROWS_64(64), ROWS_64(128),
                                                           ROWS_64(192)};

static TARGET void sum_row(const uint8_t *cells, size_t bytes, const uint32_t *above,
                           uint32_t *sums)
{
    sum_vector before = {0};
    for (size_t i = 0; i < bytes; i++, above += 8, sums += 8) {
        const uint32_t *within = cells_before[cells[i]];
        for (int lane = 0; lane < 8; lane += SUM_LANES)
            SUMS_AT(sums + lane) = before + SUMS_AT(within + lane) + SUMS_AT(above + lane);
        /* The whole byte has as many as lie before its last cell, and that one. */
        before += within[7] + (cells[i] >> 7);
    }
}

INLINE uint64_t counts_in(const sum_vector *counts, const struct count_set *set)
{
    uint64_t members = 0;
    for (int at = 0; at < set->size; at++) {
        uint32_t low = (uint32_t)set->intervals[at].low, high = (uint32_t)set->intervals[at].high;
        uint64_t outside = 0;
#pragma GCC unroll 16
        for (int i = 0; i < SUMS_PER_WORD; i++)
            outside |= signs_of((counts[i] - low) | (high - counts[i])) << i * SUM_LANES;
        members |= ~outside;
    }
    return members;
}

static TARGET uint64_t count_row(const uint32_t *sums, const struct sum_read *reads, size_t count,
                                 const struct count_set sets[2], uint64_t alive)
{
    sum_vector counts[SUMS_PER_WORD] = {0};
    for (const struct sum_read *read = reads; read < reads + count; read++) {
        const uint32_t *at = sums + read->offset;
        if (read->weight == 1)
#pragma GCC unroll 16
            for (int i = 0; i < SUMS_PER_WORD; i++)
                counts[i] += SUMS_AT(at + i * SUM_LANES);
        else if (read->weight == -1)
#pragma GCC unroll 16
            for (int i = 0; i < SUMS_PER_WORD; i++)
                counts[i] -= SUMS_AT(at + i * SUM_LANES);
        else
#pragma GCC unroll 16
            for (int i = 0; i < SUMS_PER_WORD; i++)
                counts[i] += SUMS_AT(at + i * SUM_LANES) * (uint32_t)read->weight;
    }
    return (~alive ? ~alive & counts_in(counts, &sets[0]) : 0) |
           (alive ? alive & counts_in(counts, &sets[1]) : 0);
}
