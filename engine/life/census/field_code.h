/* The field's generations, compiled once for each instruction set. The including file defines
 * TARGET, the names RUN_CONWAY and RUN_COUNTING, the rotations LANES_ABOVE and LANES_BELOW, and
 * lanes_with_any() for rows below 2^31. Vector r of a window has row r of each of its eight lanes.
 */
#include <string.h>

#define INLINE static inline __attribute__((always_inline)) TARGET

/* The live cells among the two beside each cell, and among those and itself, in binary. */
struct row_sums {
    window_rows side_ones, side_twos, ones, twos;
};

INLINE void sum_row(const window_rows *row, struct row_sums *sums)
{
    window_rows left = *row + *row, right = *row >> 1;
    sums->side_ones = left ^ right;
    sums->side_twos = left & right;
    sums->ones = sums->side_ones ^ *row;
    sums->twos = sums->side_twos | (sums->side_ones & *row);
}

#define CHOOSE(by, if_clear, if_set) ((if_clear) ^ ((by) & ((if_clear) ^ (if_set))))

INLINE void step_row(const struct soup_field *field, bool is_conway, const struct row_sums *above,
                     const struct row_sums *own, const struct row_sums *below, window_rows *row)
{
    window_rows outer = above->ones ^ below->ones, ones = outer ^ own->side_ones;
    window_rows carry = (above->ones & below->ones) | (outer & own->side_ones);
    window_rows outer_twos = above->twos ^ below->twos, inner_twos = own->side_twos ^ carry;
    window_rows twos = outer_twos ^ inner_twos;
    if (is_conway) {
        /* Two or three neighbours: exactly one of the four twos is set. */
        *row = (ones | *row) & twos & ((above->twos | below->twos) ^ (own->side_twos | carry));
        return;
    }
    window_rows outer_four = above->twos & below->twos, inner_four = own->side_twos & carry;
    window_rows fours = (outer_four ^ inner_four) | (outer_twos & inner_twos);
#define WITH(count) CHOOSE(*row, field->lives[count][0], field->lives[count][1])
#define WITH_PAIR(count) CHOOSE(ones, WITH(count), WITH((count) + 1))
    window_rows low = WITH_PAIR(0), two = WITH_PAIR(2), four = WITH_PAIR(4), six = WITH_PAIR(6);
    low = CHOOSE(twos, low, two);
    four = CHOOSE(twos, four, six);
    low = CHOOSE(fours, low, four);
    *row = CHOOSE(outer_four & inner_four, low, WITH(8));
}

INLINE void step_window(const struct soup_field *field, bool is_conway,
                        window_rows rows[FIELD_LANE_ROWS])
{
    struct row_sums sums[FIELD_LANE_ROWS];
    sum_row(&rows[3], &sums[3]);
    sum_row(&rows[0], &sums[0]);
    /* What comes round from the other end only spoils the halo. */
    struct row_sums above = {.ones = LANES_ABOVE(sums[3].ones), .twos = LANES_ABOVE(sums[3].twos)};
    struct row_sums below = {.ones = LANES_BELOW(sums[0].ones), .twos = LANES_BELOW(sums[0].twos)};
    sum_row(&rows[1], &sums[1]);
    step_row(field, is_conway, &above, &sums[0], &sums[1], &rows[0]);
    sum_row(&rows[2], &sums[2]);
    step_row(field, is_conway, &sums[2], &sums[3], &below, &rows[3]);
    step_row(field, is_conway, &sums[0], &sums[1], &sums[2], &rows[1]);
    step_row(field, is_conway, &sums[1], &sums[2], &sums[3], &rows[2]);
}

enum { CELL_BITS = 0x0ffffff0, LEFT_BITS = 0xf0, RIGHT_BITS = 0x0f000000 };

/* Of one pass over the field. */
struct field_pass {
    struct field_change *change;
    unsigned changed_cells;
};

/* Runs lanes `lane` to `lane` + 5 of a strip. Gives the lanes that changed anywhere, at the left
 * and at the right, as bits 1 to 6. */
INLINE void run_window(struct soup_field *field, bool is_conway, bool counts, int strip, int lane,
                       struct field_pass *pass, unsigned changed[3])
{
    window_rows rows[FIELD_LANE_ROWS], old, left, right, difference = {0};
#pragma GCC unroll 4
    for (int row = 0; row < FIELD_LANE_ROWS; row++) {
        memcpy(&old, &field->rows[strip][row][lane - 1], sizeof old);
        memcpy(&left, &field->rows[strip - 1][row][lane - 1], sizeof left);
        memcpy(&right, &field->rows[strip + 1][row][lane - 1], sizeof right);
        rows[row] = old | left >> FIELD_STRIP_WIDTH | right << FIELD_STRIP_WIDTH;
    }
#pragma GCC unroll 4
    for (int generation = 0; generation < FIELD_HALO; generation++)
        step_window(field, is_conway, rows);
#pragma GCC unroll 4
    for (int row = 0; row < FIELD_LANE_ROWS; row++) {
        rows[row] &= CELL_BITS;
        memcpy(pass->change->rows[row], &rows[row], sizeof rows[row]);
        memcpy(&old, &field->rows[strip][row][lane - 1], sizeof old);
        difference |= old ^= rows[row];
        for (int i = 0; counts && i < FIELD_WINDOW_LANES / 2; i++) {
            uint64_t pair;
            memcpy(&pair, (uint32_t *)&old + 1 + 2 * i, sizeof pair);
            pass->changed_cells += (unsigned)__builtin_popcountll(pair);
        }
    }
    left = difference & LEFT_BITS;
    right = difference & RIGHT_BITS;
    changed[0] = lanes_with_any(&difference) & 0x7e;
    changed[1] = lanes_with_any(&left) & 0x7e;
    changed[2] = lanes_with_any(&right) & 0x7e;
    pass->change->target = &field->rows[strip][0][lane];
    pass->change += changed[0] != 0;
}

/* Wakes just the lanes of a strip that have a change in or beside them. Returns its bit if any. */
INLINE uint32_t wake_beside(struct field_page *page, int strip, uint64_t changed)
{
    page->awake[strip] = changed | changed << 1 | changed >> 1;
    return (uint32_t)(changed != 0) << strip;
}

/* Goes through the strips from the left, and gives each its next marks once it is past it. */
INLINE void run_page(struct soup_field *field, bool is_conway, bool counts, int page_index,
                     struct field_pass *pass)
{
    struct field_page *page = &field->pages[page_index];
    uint32_t ran = page->awake_strips, woken = 0;
    uint64_t behind = 0, ahead = 0, everywhere = 0;
    int strip = __builtin_ctz(ran);
    for (int last = 31 - __builtin_clz(ran); strip <= last; strip++) {
        uint64_t anywhere = 0, at_right = 0;
        for (uint64_t waiting = page->awake[strip]; waiting;) {
            int bit = __builtin_ctzll(waiting);
            unsigned changed[3];
            waiting &= UINT64_MAX << FIELD_WINDOW_LANES << bit;
            run_window(field, is_conway, counts, strip, field_page_base(page_index) + bit, pass,
                       changed);
            anywhere |= (uint64_t)changed[0] << (bit - 1);
            behind |= (uint64_t)changed[1] << (bit - 1);
            at_right |= (uint64_t)changed[2] << (bit - 1);
        }
        page->used[strip] |= anywhere;
        everywhere |= anywhere;
        woken |= wake_beside(page, strip - 1, behind);
        behind = ahead | anywhere;
        ahead = at_right;
    }
    page->awake_strips =
        woken | wake_beside(page, strip - 1, behind) | wake_beside(page, strip, ahead);
    page->awake_anywhere = everywhere | everywhere << 1 | everywhere >> 1;
    page->used_strips |= ran;
}

INLINE unsigned run_pass(struct soup_field *field, bool is_conway, bool counts)
{
    struct field_pass pass = {field->changes};
    for (int page = 0; page < FIELD_PAGES; page++)
        if (field->pages[page].awake_strips)
            run_page(field, is_conway, counts, page, &pass);
    for (const struct field_change *change = field->changes; change < pass.change; change++)
#pragma GCC unroll 4
        for (int row = 0; row < FIELD_LANE_ROWS; row++)
            memcpy(change->target + row * COUNT_OF(field->rows[0][0]), &change->rows[row][1],
                   FIELD_WINDOW_LANES * sizeof(uint32_t));
    return pass.changed_cells;
}

INLINE unsigned run_stride(struct soup_field *field, bool is_conway)
{
    for (int pass = 1; pass < FIELD_STRIDE / FIELD_HALO; pass++)
        run_pass(field, is_conway, false);
    return run_pass(field, is_conway, true);
}

TARGET unsigned RUN_CONWAY(struct soup_field *field)
{
    return run_stride(field, true);
}

TARGET unsigned RUN_COUNTING(struct soup_field *field)
{
    return run_stride(field, false);
}
