/* The kernels, written once for vectors of LANES rows. Each path's file includes this after
 * defining LANES, TARGET (the function attribute), TOP_BITS (of each row, as a number), and any of
 * LOGIC, FROM_WEST, FROM_EAST and EMPTY_ROWS for which its CPU has a better way. */
#pragma once

#include "engine/life/kernel/kernel.h"

#include <string.h>

typedef uint64_t vector __attribute__((vector_size(8 * LANES), may_alias));
typedef uint32_t half_vector __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

#define INLINE static inline __attribute__((always_inline)) TARGET
#define AT(rows) (*(vector *)(rows))

#ifndef LOGIC
#define LOGIC(function, a, b, c) function(a, b, c)
#endif
#ifndef EMPTY_ROWS
#define EMPTY_ROWS(rows) TOP_BITS((rows) == 0)
#endif
#ifndef FROM_WEST
#define FROM_WEST(self, west) (((self) + (self)) | (west) >> 63)
#define FROM_EAST(self, east) ((self) >> 1 | (east) << 63)
#endif

/* The rows one above, and one below, those of `self`. */
#if LANES == 8
#define ROWS_ABOVE(before, self) __builtin_shufflevector(before, self, 7, 8, 9, 10, 11, 12, 13, 14)
#define ROWS_BELOW(self, after) __builtin_shufflevector(self, after, 1, 2, 3, 4, 5, 6, 7, 8)
#elif LANES == 4
#define STRADDLE(a, b) __builtin_shufflevector(a, b, 2, 3, 4, 5)
#define ROWS_ABOVE(before, self) __builtin_shufflevector(STRADDLE(before, self), self, 1, 4, 3, 6)
#define ROWS_BELOW(self, after) __builtin_shufflevector(self, STRADDLE(self, after), 1, 4, 3, 6)
#else
#define ROWS_ABOVE(before, self) __builtin_shufflevector(before, self, 1, 2)
#define ROWS_BELOW(self, after) __builtin_shufflevector(self, after, 1, 2)
#endif

#define PARITY(a, b, c) ((a) ^ (b) ^ (c))
#define MAJORITY(a, b, c) (((a) & (b)) | (((a) ^ (b)) & (c)))
#define CHOICE(by, no, yes) ((no) ^ ((by) & ((no) ^ (yes))))
/* Of a + b + 2c. */
#define SUM_IS_ONE(a, b, c) (((a) ^ (b)) & ~(c))
#define PLUS_PRODUCT(a, b, c) ((a) ^ ((b) & (c)))
#define AND_EITHER(a, b, c) ((a) & ((b) | (c)))

/* Where a sweep reads and writes. With no `around`, the block's rim is left to go wrong. */
struct kernel_sweep {
    const uint64_t *const *around;
    size_t offset;
    const uint64_t *cells;
    uint64_t *next;
    ptrdiff_t first, end; /* rows, in multiples of LANES */
    const uint64_t *west,
        *east; /* the cells in `around`, held here so that no store can alias them */
    const uint64_t
        *upcoming; /* a block that a later sweep will write, and that is fetched meanwhile */
};

/* LANES rows, with each cell's neighbours in its own row, their sum, and the sum of all three. */
struct band {
    vector west, self, east, ones_beside, twos_beside, ones, twos;
};

INLINE struct band with_sums(struct band band)
{
    band.ones_beside = band.west ^ band.east;
    band.twos_beside = band.west & band.east;
    band.ones = LOGIC(PARITY, band.west, band.east, band.self);
    band.twos = LOGIC(MAJORITY, band.west, band.east, band.self);
    return band;
}

INLINE vector choose(vector by, vector no, vector yes)
{
    return LOGIC(CHOICE, by, no, yes);
}

INLINE vector splat(uint64_t word)
{
    return (vector){0} + word;
}

/* `row` may lie one band outside the block. */
INLINE struct band load_band(const struct kernel_sweep *sweep, ptrdiff_t row, bool inside)
{
    struct band band;
    if (sweep->around && inside) {
        band.self = AT(sweep->cells + row);
        band.west = FROM_WEST(band.self, AT(sweep->west + row));
        band.east = FROM_EAST(band.self, AT(sweep->east + row));
    } else if (sweep->around) {
        const uint64_t *const *blocks = sweep->around + CENTRE + 3 * (row >> 6);
        size_t at = sweep->offset + (size_t)(row & 63);
        band.self = AT(blocks[0] + at);
        band.west = FROM_WEST(band.self, AT(blocks[-1] + at));
        band.east = FROM_EAST(band.self, AT(blocks[1] + at));
    } else {
        band.self = AT(sweep->cells + (row & 63));
        band.west = band.self << 1;
        band.east = band.self >> 1;
    }
    return with_sums(band);
}

/* A counting rule's terms, each pointing at its value for the band in hand. Choosing a value by its
 * address takes the place of a gate, and costs only a load. */
struct polynomial {
    vector values[4]; /* by enum kernel_term */
    const vector *terms[9];
};

INLINE void polynomial_init(struct polynomial *polynomial, const struct transition *transition)
{
    polynomial->values[TERM_NEVER] = splat(0);
    polynomial->values[TERM_ALWAYS] = splat(UINT64_MAX);
    for (int count = 0; count < 9; count++)
        polynomial->terms[count] = &polynomial->values[transition->terms[count]];
}

INLINE vector four_terms(const vector *const *terms, vector odd, vector pairs)
{
    return LOGIC(PLUS_PRODUCT, LOGIC(PLUS_PRODUCT, *terms[0], odd, *terms[1]), pairs,
                 LOGIC(PLUS_PRODUCT, *terms[2], odd, *terms[3]));
}

/* With no `polynomial`, the rule is Conway's. */
INLINE vector decide(struct polynomial *polynomial, struct band above, struct band band,
                     struct band below)
{
    vector ones_beside = band.ones_beside, twos_beside = band.twos_beside;
    /* The eight neighbours add up to odd + 2 * (carry + twos) + 4 * fours. */
    vector odd = LOGIC(PARITY, above.ones, below.ones, ones_beside);
    vector carry = LOGIC(MAJORITY, above.ones, below.ones, ones_beside);
    vector twos = LOGIC(PARITY, above.twos, below.twos, twos_beside);
    vector fours = LOGIC(MAJORITY, above.twos, below.twos, twos_beside);
    if (!polynomial)
        return LOGIC(AND_EITHER, LOGIC(SUM_IS_ONE, carry, twos, fours), odd, band.self);

    polynomial->values[TERM_IF_ALIVE] = band.self;
    polynomial->values[TERM_IF_DEAD] = ~band.self;
    vector both = carry & twos, pairs = carry ^ twos;
    vector below_eight = LOGIC(PLUS_PRODUCT, four_terms(polynomial->terms, odd, pairs),
                               fours ^ both, four_terms(polynomial->terms + 4, odd, pairs));
    return LOGIC(PLUS_PRODUCT, below_eight, fours & both, *polynomial->terms[8]);
}

/* The sums of the rows one above those of `band`, and one below. */
INLINE struct band sums_above(struct band before, struct band band)
{
    return (struct band){.ones = ROWS_ABOVE(before.ones, band.ones),
                         .twos = ROWS_ABOVE(before.twos, band.twos)};
}

INLINE struct band sums_below(struct band band, struct band after)
{
    return (struct band){.ones = ROWS_BELOW(band.ones, after.ones),
                         .twos = ROWS_BELOW(band.twos, after.twos)};
}

/* Returns the cells that changed in the planes of ages, and keeps dying cells out of `alive`. */
INLINE vector age_band(const struct transition *transition, const struct kernel_sweep *sweep,
                       int row, vector *alive)
{
    vector dying = {0}, oldest = ~dying, changed = {0};
    for (int plane = 1; plane < transition->planes; plane++) {
        vector digit = AT(sweep->cells + plane * BLOCK_SIDE + row);
        dying |= digit;
        oldest &= digit | splat((uint64_t)(transition->oldest_age >> (plane - 1) & 1) - 1);
    }
    *alive &= ~dying;
    vector carry = dying | (AT(sweep->cells + row) & ~*alive);
    for (int plane = 1; plane < transition->planes; plane++) {
        int at = plane * BLOCK_SIDE + row;
        vector digit = AT(sweep->cells + at), aged = (digit ^ carry) & ~oldest;
        carry &= digit;
        if (sweep->around)
            changed |= aged ^ AT(sweep->next + at);
        AT(sweep->next + at) = aged;
    }
    return changed;
}

INLINE void note_changes(struct row_changes *changes, ptrdiff_t row, vector changed)
{
    changes->any |= (uint64_t)(EMPTY_ROWS(changed) ^ ((1u << LANES) - 1)) << row;
    changes->left |= (uint64_t)TOP_BITS(changed << 63) << row;
    changes->right |= (uint64_t)TOP_BITS(changed) << row;
}

INLINE void store_band(const struct transition *transition, const struct kernel_sweep *sweep,
                       bool ages, ptrdiff_t row, vector alive, struct row_changes *changes)
{
    vector changed = ages ? age_band(transition, sweep, row, &alive) : (vector){0};
    if (sweep->around)
        note_changes(changes, row, changed | (alive ^ AT(sweep->next + row)));
    AT(sweep->next + row) = alive;
}

INLINE struct row_changes sweep_counting(const struct transition *transition,
                                         struct polynomial *polynomial, bool ages,
                                         const struct kernel_sweep *sweep)
{
    struct row_changes changes = {0};
    struct band band = load_band(sweep, sweep->first, true);
    struct band above = sums_above(load_band(sweep, sweep->first - LANES, false), band);
    ptrdiff_t row = sweep->first;
    for (; row < sweep->end - LANES; row += LANES) {
        if (sweep->around)
            __builtin_prefetch(sweep->upcoming + row);
        struct band after = load_band(sweep, row + LANES, true);
        vector alive = decide(polynomial, above, band, sums_below(band, after));
        store_band(transition, sweep, ages, row, alive, &changes);
        above = sums_above(band, after);
        band = after;
    }
    struct band after = load_band(sweep, sweep->end, false);
    vector alive = decide(polynomial, above, band, sums_below(band, after));
    store_band(transition, sweep, ages, row, alive, &changes);
    return changes;
}

/* Each gate runs on several bands at once, to spread the cost of reading it. */
enum { DIAGRAM_BANDS = 4, DIAGRAM_ROWS = DIAGRAM_BANDS * LANES };

INLINE void gather_inputs(const struct kernel_sweep *sweep, int row, vector inputs[][DIAGRAM_BANDS])
{
    struct band before = load_band(sweep, row - LANES, false), band = load_band(sweep, row, true);
    for (int i = 0; i < DIAGRAM_BANDS; i++) {
        struct band after = load_band(sweep, row + (i + 1) * LANES, false);
        inputs[0][i] = ROWS_ABOVE(before.self, band.self);
        inputs[1][i] = ROWS_ABOVE(before.east, band.east);
        inputs[2][i] = band.east;
        inputs[3][i] = ROWS_BELOW(band.east, after.east);
        inputs[4][i] = ROWS_BELOW(band.self, after.self);
        inputs[5][i] = ROWS_BELOW(band.west, after.west);
        inputs[6][i] = band.west;
        inputs[7][i] = ROWS_ABOVE(before.west, band.west);
        inputs[KERNEL_SELF][i] = band.self;
        before = band;
        band = after;
    }
}

static TARGET void sweep_diagram(const struct transition *transition,
                                 const struct kernel_sweep *sweep, struct row_changes *changes)
{
    vector inputs[KERNEL_SELF + 1][DIAGRAM_BANDS];
    vector values[KERNEL_FIRST_GATE + KERNEL_MAX_GATES][DIAGRAM_BANDS];
    memset(values[0], 0, sizeof values[0]);
    memset(values[1], 0xff, sizeof values[1]);
    *changes = (struct row_changes){0};
    for (int row = sweep->first; row < sweep->end;) {
        int start = row < BLOCK_SIDE - DIAGRAM_ROWS ? row : BLOCK_SIDE - DIAGRAM_ROWS;
        gather_inputs(sweep, start, inputs);
        for (int g = 0; g < transition->gate_count; g++) {
            struct gate gate = transition->gates[g];
#pragma GCC unroll 4
            for (int i = 0; i < DIAGRAM_BANDS; i++)
                values[KERNEL_FIRST_GATE + g][i] = choose(
                    inputs[gate.input][i], values[gate.if_dead][i], values[gate.if_alive][i]);
        }
        for (; row < sweep->end && row < start + DIAGRAM_ROWS; row += LANES)
            store_band(transition, sweep, transition->has_ages, row,
                       values[transition->output][(row - start) / LANES], changes);
    }
}

/* Decides who lives, and ages the dying. */
INLINE struct row_changes sweep_living(const struct transition *transition,
                                       struct kernel_sweep sweep)
{
    if (transition->form == KERNEL_CONWAY)
        return sweep_counting(transition, NULL, false, &sweep);
    if (transition->form == KERNEL_COUNTING) {
        struct polynomial polynomial;
        polynomial_init(&polynomial, transition);
        return transition->has_ages ? sweep_counting(transition, &polynomial, true, &sweep)
                                    : sweep_counting(transition, &polynomial, false, &sweep);
    }
    /* A copy, so that only this branch keeps the sweep in memory. */
    struct kernel_sweep copy = sweep;
    struct row_changes changes;
    sweep_diagram(transition, &copy, &changes);
    return changes;
}

#include "engine/life/kernel/marks_code.h"
#include "engine/life/kernel/stripe_code.h"

#define SUM_BITS 16
#include "engine/life/kernel/range_code.h"
#define SUM_BITS 32
#include "engine/life/kernel/range_code.h"

static const struct range_kernel range_kernels[] = {{2, sum_row16, count_row16},
                                                    {4, sum_row32, count_row32}};

INLINE struct row_changes sweep_rows(const struct transition *transition, struct kernel_sweep sweep)
{
    if (!transition->has_marks)
        return sweep_living(transition, sweep);
    struct kernel_sweep copy = sweep;
    struct row_changes changes;
    sweep_marks(transition, &copy, &changes);
    return changes;
}

INLINE struct kernel_sweep sweep_for(const struct block_task *task, const struct block_task *later,
                                     size_t offset)
{
    if (!task->around)
        __builtin_unreachable();
    return (struct kernel_sweep){task->around,
                                 offset,
                                 task->around[CENTRE] + offset,
                                 task->next,
                                 __builtin_ctzll(task->rows) & -LANES,
                                 BLOCK_SIDE - (__builtin_clzll(task->rows) & -LANES),
                                 task->around[WEST] + offset,
                                 task->around[EAST] + offset,
                                 later->next};
}

/* The commonest rules have loops of their own, which look at the rule only once. */
static TARGET void step_blocks(const struct transition *transition, size_t offset,
                               struct block_task *tasks, size_t count)
{
    struct block_task *end = tasks + count;
    if (transition->planes == 1 && transition->form == KERNEL_CONWAY) {
        for (struct block_task *task = tasks; task < end; task++) {
            struct kernel_sweep sweep = sweep_for(task, task + (task + 1 < end), offset);
            task->changes = sweep_counting(transition, NULL, false, &sweep);
        }
    } else if (transition->planes == 1 && transition->form == KERNEL_COUNTING) {
        struct polynomial polynomial;
        polynomial_init(&polynomial, transition);
        for (struct block_task *task = tasks; task < end; task++) {
            struct kernel_sweep sweep = sweep_for(task, task + (task + 1 < end), offset);
            task->changes = sweep_counting(transition, &polynomial, false, &sweep);
        }
    } else {
        for (struct block_task *task = tasks; task < end; task++)
            task->changes =
                sweep_rows(transition, sweep_for(task, task + (task + 1 < end), offset));
    }
}

static TARGET void step_leaves(const struct transition *first, const struct transition *second,
                               const uint32_t *const leaves[4], int generations, uint32_t *middle)
{
    enum { MARGIN = LEAF_SIDE / 2 };
    uint64_t blocks[2][BLOCK_MAX_WORDS] __attribute__((aligned(64)));
    int planes = first->planes;
    for (int plane = 0; plane < planes; plane++)
        for (int half = 0; half < 2; half++)
            for (int row = 0; row < LEAF_SIDE; row += LANES) {
                int from = plane * LEAF_SIDE + row;
                int to = plane * BLOCK_SIDE + half * LEAF_SIDE + row;
                half_vector west = *(const half_vector *)(leaves[2 * half] + from);
                half_vector east = *(const half_vector *)(leaves[2 * half + 1] + from);
                AT(blocks[0] + to) = AT(blocks[1] + to) =
                    __builtin_convertvector(west, vector) | __builtin_convertvector(east, vector)
                                                                << LEAF_SIDE;
            }
    for (int done = 0; done < generations; done++) {
        /* Only the rows that can still reach the middle. */
        int skipped = (MARGIN - (generations - 1 - done)) & -LANES;
        sweep_rows(done & 1 ? second : first,
                   (struct kernel_sweep){NULL, 0, blocks[done & 1], blocks[~done & 1], skipped,
                                         BLOCK_SIDE - skipped});
    }
    for (int plane = 0; plane < planes; plane++)
        for (int row = 0; row < LEAF_SIDE; row += LANES)
            *(half_vector *)(middle + plane * LEAF_SIDE + row) = __builtin_convertvector(
                AT(blocks[generations & 1] + plane * BLOCK_SIDE + MARGIN + row) >> MARGIN,
                half_vector);
}
