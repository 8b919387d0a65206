/* The cells around a patch of tiles, across any glued edges, and their running sums. */
#include "engine/life/space.h"
#include "engine/life/tiles/range.h"

#include <endian.h>
#include <string.h>

static void copy_block_part(const struct range_window *window, const struct space_part *part,
                            const uint64_t *block, int64_t x, int64_t y)
{
    struct block_lines lines = block_lines_in(x, y, &part->cells);
    int64_t left = x * BLOCK_SIDE, top = y * BLOCK_SIDE;
    int64_t to_x = part->x - window->left +
                   (part->mirrors_x ? part->cells.right - (left + 63) : left - part->cells.left);
    int64_t to_y = part->y - window->top +
                   (part->mirrors_y ? part->cells.bottom - top : top - part->cells.top);
    for (uint64_t rows = lines.rows; rows; rows &= rows - 1) {
        int row = __builtin_ctzll(rows);
        uint64_t bits = block[row] & lines.columns;
        uint64_t *word = window->cells +
                         (to_y + (part->mirrors_y ? -row : row)) * (int64_t)window->words +
                         (to_x >> BLOCK_SHIFT);
        bits = part->mirrors_x ? bits_reversed(bits) : bits;
        word[0] |= htole64(bits << (to_x & 63));
        word[1] |= htole64(bits >> 1 >> (63 - (to_x & 63)));
    }
}

struct range_window window_gather(struct tiles *tiles, struct life_box patch)
{
    struct range_stepper *stepper = tiles->stepper;
    struct life_box seen = box_grown(patch, tiles->rule->range);
    struct range_window window = {(seen.left & -BLOCK_SIDE) - BLOCK_SIDE, seen.top};
    window.words = (size_t)((seen.right - window.left) >> BLOCK_SHIFT) + 2;
    window.height = (size_t)(seen.bottom - seen.top + 1);
    size_t words = window.words * window.height;
    stepper->cells = xgrow(stepper->cells, &stepper->cell_capacity, words, sizeof *stepper->cells);
    window.cells = memset(stepper->cells, 0, words * sizeof *stepper->cells);

    struct space_part parts[SPACE_MAX_PARTS];
    int count = space_cut(tiles->rule, seen, parts);
    for (const struct space_part *part = parts; part < parts + count; part++)
        for (int64_t y = part->cells.top >> BLOCK_SHIFT; y <= part->cells.bottom >> BLOCK_SHIFT;
             y++)
            for (int64_t x = part->cells.left >> BLOCK_SHIFT; x <= part->cells.right >> BLOCK_SHIFT;
                 x++) {
                const uint64_t *block = tiles_block(tiles, x, y);
                if (block)
                    copy_block_part(&window, part, block, x, y);
            }
    return window;
}

struct range_sums window_sum(struct tiles *tiles, struct range_window window, struct life_box patch)
{
    struct range_stepper *stepper = tiles->stepper;
    window.cells += (size_t)(patch.top - tiles->rule->range - window.top) * window.words;
    window.height = (size_t)(patch.bottom - patch.top + 1 + 2 * tiles->rule->range);
    enum { CACHE_LINE = 64 };
    ptrdiff_t range = tiles->rule->range, margin = (range + 2 + 7) & -8,
              size = stepper->kernel->sum_size;
    ptrdiff_t stride = patch.right - patch.left + 1 + 2 * margin, offsets[SUM_KINDS] = {0};
    /* Above the window's rows is one of zeros, and a diagonal sum reads one place before that. */
    ptrdiff_t each = stride * ((ptrdiff_t)window.height + 1);
    size_t needed = (size_t)(each * __builtin_popcount(stepper->kinds) * size + CACHE_LINE);
    if (needed > stepper->sum_capacity) {
        free(stepper->sums);
        stepper->sum_capacity = needed + needed / 8;
        stepper->sums = xcalloc(stepper->sum_capacity, 1);
    }
    char *first = stepper->sums + CACHE_LINE - (uintptr_t)stepper->sums % CACHE_LINE;
    const uint8_t *cells = (const uint8_t *)window.cells + (patch.left - margin - window.left) / 8;
    for (ptrdiff_t kind = 0, offset = 0; kind < SUM_KINDS; kind++) {
        if (!(stepper->kinds >> kind & 1))
            continue;
        offsets[kind] = offset;
        char *zeros = memset(first + offset * size, 0, (size_t)(stride * size));
        offset += each;
        for (ptrdiff_t y = 0; y < (ptrdiff_t)window.height; y++) {
            ptrdiff_t above = kind == SUM_ALONG_ROW ? 0 : y * stride - sum_slope((int)kind);
            stepper->kernel->sum_row(cells + (size_t)y * window.words * 8, (size_t)stride / 8,
                                     zeros + above * size, zeros + (y + 1) * stride * size);
        }
    }
    for (int odd = 0; odd < 2; odd++)
        for (size_t i = 0; i < stepper->stencils[odd].count; i++) {
            const struct stencil_term *term = &stepper->stencils[odd].terms[i];
            stepper->reads[odd][i] =
                (struct sum_read){offsets[term->kind] + term->dy * stride + term->dx, term->weight};
        }
    return (struct range_sums){first + ((range + 1) * stride + margin) * size, stride * size,
                               patch.left, patch.top};
}

void window_count_crowds(struct tiles *tiles, const struct range_window *window)
{
    struct range_stepper *stepper = tiles->stepper;
    size_t words = window->words;
    stepper->crowds = xgrow(stepper->crowds, &stepper->crowd_capacity, words * (window->height + 1),
                            sizeof *stepper->crowds);
    memset(stepper->crowds, 0, words * sizeof *stepper->crowds);
    for (size_t at = 0; at < words * window->height;)
        for (uint32_t x = 0, before = 0; x < words; x++, at++) {
            stepper->crowds[at + words] = stepper->crowds[at] + before;
            before += window->cells[at] ? (uint32_t)__builtin_popcountll(window->cells[at]) : 0;
        }
}

uint64_t window_crowded_rows(const struct tiles *tiles, const struct range_window *window,
                             const struct tile *tile, uint64_t rows, int32_t fewest)
{
    int64_t range = tiles->rule->range, left = tile->x * BLOCK_SIDE - window->left,
            words = (int64_t)window->words;
    int64_t first = (left - range) >> BLOCK_SHIFT, end = ((left + 63 + range) >> BLOCK_SHIFT) + 1;
    for (uint64_t rest = rows; rest; rest &= rest - 1) {
        const uint32_t *above =
            tiles->stepper->crowds +
            (tile->y * BLOCK_SIDE + __builtin_ctzll(rest) - range - window->top) * words;
        const uint32_t *below = above + (2 * range + 1) * words;
        if (below[end] - below[first] - above[end] + above[first] < (uint32_t)fewest)
            rows ^= rest & -rest;
    }
    return rows;
}
