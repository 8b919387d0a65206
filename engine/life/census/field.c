#include "engine/life/census/field.h"

#include "engine/life/block.h"

#include <string.h>

enum {
    /* Where the origin is, so that a soup starts in the middle of one window. */
    ORIGIN_COLUMN = FIELD_STRIPS / 2 * FIELD_STRIP_WIDTH + FIELD_STRIP_WIDTH / 2,
    ORIGIN_ROW = FIELD_LANES / 2 * FIELD_LANE_ROWS,
};

/* How many strips and lanes lie beyond it at each side. */
struct field_fence {
    int strips, lanes;
};

/* In one run a change spreads by three lanes and wakes one more, and a window reads yet another. */
static const struct field_fence fences[] = {{9, 52}, {7, 40}, {2, 6}};

struct soup_field *field_create(const struct plain_rule *rule, bool may_use_avx2)
{
    unsigned self = plain_rule_bit(0, 0);
    uint32_t lives[9][2];
    for (unsigned pass = 0; pass < 2; pass++) {
        for (unsigned index = 0; index < 512; index++) {
            uint32_t *outcome = &lives[__builtin_popcount(index & ~self)][!!(index & self)];
            if (pass && !*outcome == rule->lives[index])
                return NULL;
            *outcome = -(uint32_t)rule->lives[index];
        }
    }
    struct soup_field *field = aligned_alloc(_Alignof(struct soup_field), sizeof *field);
    if (!field)
        return NULL;
    memset(field, 0, sizeof *field);
    memcpy(field->lives, lives, sizeof lives);
    field->run = rule->is_conway ? field_run_conway_portable : field_run_counting_portable;
#ifdef __x86_64__
    if (may_use_avx2 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        field->run = rule->is_conway ? field_run_conway_avx2 : field_run_counting_avx2;
#else
    (void)may_use_avx2;
#endif
    return field;
}

static void clear(struct soup_field *field)
{
    for (int i = 0; i < FIELD_PAGES; i++) {
        struct field_page *page = &field->pages[i];
        if (!page->used_strips && !page->awake_strips)
            continue;
        for (uint32_t strips = page->used_strips; strips; strips &= strips - 1) {
            int strip = __builtin_ctz(strips);
            for (uint64_t lanes = page->used[strip]; lanes;) {
                int bit = __builtin_ctzll(lanes), lane = field_page_base(i) + bit;
                for (int row = 0; row < FIELD_LANE_ROWS; row++)
                    memset(&field->rows[strip][row][lane], 0, 8 * sizeof(uint32_t));
                lanes &= ~(UINT64_C(0xff) << bit);
            }
        }
        *page = (struct field_page){0};
    }
}

static void wake_lanes(struct field_page *page, int strip, uint64_t lanes)
{
    page->awake[strip] |= lanes;
    page->awake_anywhere |= lanes;
    page->awake_strips |= (uint32_t)(lanes != 0) << strip;
}

static void keep_awake(struct field_page *page, uint32_t strips, uint64_t lanes)
{
    page->awake_anywhere &= lanes;
    for (uint32_t left = page->awake_strips; left; left &= left - 1) {
        int strip = __builtin_ctz(left);
        page->awake[strip] &= strips >> strip & 1 ? lanes : 0;
        page->awake_strips &= ~((uint32_t)!page->awake[strip] << strip);
    }
}

/* Hands the marks in the pages' margins to the pages whose lanes those are. */
static void turn_pages(struct soup_field *field)
{
    uint64_t own = bits_between(FIELD_PAGE_MARGIN, FIELD_PAGE_MARGIN + FIELD_PAGE_LANES - 1);
    for (int i = 0; i < FIELD_PAGES; i++) {
        struct field_page *page = &field->pages[i];
        if (!(page->awake_anywhere & ~own))
            continue;
        for (uint32_t strips = page->awake_strips; strips; strips &= strips - 1) {
            int strip = __builtin_ctz(strips);
            if (i > 0)
                wake_lanes(page - 1, strip, page->awake[strip] << FIELD_PAGE_LANES & own);
            if (i < FIELD_PAGES - 1)
                wake_lanes(page + 1, strip, page->awake[strip] >> FIELD_PAGE_LANES & own);
        }
        keep_awake(page, UINT32_MAX, own);
    }
}

unsigned field_run(struct soup_field *field)
{
    turn_pages(field);
    return field->run(field);
}

/* Notes a change to some cells of one row of one strip. `bits` are as the row holds them. */
static void note_change(struct soup_field *field, int strip, int lane, uint32_t bits)
{
    struct field_page *page = &field->pages[lane / FIELD_PAGE_LANES];
    int bit = FIELD_PAGE_MARGIN + lane % FIELD_PAGE_LANES;
    page->used[strip] |= UINT64_C(1) << bit;
    page->used_strips |= 1u << strip;
    for (int near = strip - !!(bits & 0xf0); near <= strip + !!(bits >> 24); near++)
        wake_lanes(page, near, UINT64_C(7) << (bit - 1));
}

/* False if there is no room for it. */
static bool set_cell(struct soup_field *field, struct live_cell cell, bool alive)
{
    int64_t column = cell.x + ORIGIN_COLUMN, row = cell.y + ORIGIN_ROW;
    int64_t strip = column / FIELD_STRIP_WIDTH, lane = row / FIELD_LANE_ROWS;
    if (strip < 1 || strip > FIELD_STRIPS - 2 || lane < 1 || lane > FIELD_LANES - 2)
        return false;
    uint32_t *bits = &field->rows[strip][row % FIELD_LANE_ROWS][lane];
    uint32_t bit = 1u << (FIELD_HALO + column % FIELD_STRIP_WIDTH);
    if (!(*bits & bit) == alive)
        note_change(field, (int)strip, (int)lane, bit);
    *bits = alive ? *bits | bit : *bits & ~bit;
    return true;
}

bool field_add(struct soup_field *field, const struct cell_list *cells)
{
    for (size_t i = 0; i < cells->count; i++)
        if (!set_cell(field, cells->items[i], true))
            return false;
    return true;
}

/* All but so many at each end. */
static uint32_t inner_strips(int outer)
{
    return UINT32_MAX >> (32 - FIELD_STRIPS + 2 * outer) << outer;
}

static uint64_t inner_lanes(int page, int outer)
{
    return bits_between(outer - field_page_base(page),
                        FIELD_LANES - 1 - outer - field_page_base(page));
}

void field_release(struct soup_field *field, const struct cell_list *cells)
{
    for (size_t i = 0; i < cells->count; i++)
        set_cell(field, cells->items[i], false);
    for (int i = 0; i < FIELD_PAGES; i++)
        keep_awake(&field->pages[i], inner_strips(field->fence->strips),
                   inner_lanes(i, field->fence->lanes));
}

void field_load_soup(struct soup_field *field, const uint16_t rows[16])
{
    clear(field);
    field->fence = fences;
    for (int y = 0; y < 16; y++) {
        int strip = ORIGIN_COLUMN / FIELD_STRIP_WIDTH, row = ORIGIN_ROW - 8 + y;
        uint32_t bits = (uint32_t)rows[y] << (FIELD_HALO + ORIGIN_COLUMN % FIELD_STRIP_WIDTH - 8);
        field->rows[strip][row % FIELD_LANE_ROWS][row / FIELD_LANE_ROWS] = bits;
        note_change(field, strip, row / FIELD_LANE_ROWS, bits);
    }
}

static void read_lane(const struct soup_field *field, int lane, uint32_t strips,
                      struct cell_list *cells)
{
    for (int row = 0; row < FIELD_LANE_ROWS; row++) {
        for (uint32_t left = strips; left; left &= left - 1) {
            int strip = __builtin_ctz(left);
            int x = strip * FIELD_STRIP_WIDTH - FIELD_HALO - ORIGIN_COLUMN;
            for (uint32_t bits = field->rows[strip][row][lane]; bits; bits &= bits - 1)
                cells_add(cells, x + __builtin_ctz(bits),
                          lane * FIELD_LANE_ROWS + row - ORIGIN_ROW);
        }
    }
}

void field_read(const struct soup_field *field, int depth, struct cell_list *cells)
{
    uint32_t deep_strips =
        depth ? inner_strips(field->fence->strips + (depth - 1) / FIELD_STRIP_WIDTH + 1) : 0;
    int shallow_lanes = field->fence->lanes + (depth - 1) / FIELD_LANE_ROWS + 1;
    uint32_t strips_at[FIELD_LANES] = {0};
    uint64_t occupied[(FIELD_LANES + 63) / 64] = {0};
    for (int i = 0; i < FIELD_PAGES; i++) {
        const struct field_page *page = &field->pages[i];
        for (uint32_t strips = page->used_strips; strips; strips &= strips - 1) {
            int strip = __builtin_ctz(strips);
            const uint32_t(*rows)[FIELD_LANES + 8] = field->rows[strip];
            uint64_t skipped = deep_strips >> strip & 1 ? inner_lanes(i, shallow_lanes) : 0;
            for (uint64_t lanes = page->used[strip] & ~skipped; lanes; lanes &= lanes - 1) {
                unsigned lane = (unsigned)(field_page_base(i) + __builtin_ctzll(lanes));
                bool has_cells = rows[0][lane] | rows[1][lane] | rows[2][lane] | rows[3][lane];
                strips_at[lane] |= (uint32_t)has_cells << strip;
                occupied[lane / 64] |= (uint64_t)has_cells << lane % 64;
            }
        }
    }
    cells->count = 0;
    for (size_t word = 0; word < COUNT_OF(occupied); word++) {
        for (uint64_t lanes = occupied[word]; lanes; lanes &= lanes - 1) {
            int lane = 64 * (int)word + __builtin_ctzll(lanes);
            read_lane(field, lane, strips_at[lane], cells);
        }
    }
}

struct life_box field_within_fence(const struct soup_field *field, int depth)
{
    int columns = field->fence->strips * FIELD_STRIP_WIDTH + depth;
    int rows = field->fence->lanes * FIELD_LANE_ROWS + depth;
    return (struct life_box){columns - ORIGIN_COLUMN, rows - ORIGIN_ROW,
                             ORIGIN_COLUMN - 1 - columns, ORIGIN_ROW - 1 - rows};
}

bool field_has_reached_fence(const struct soup_field *field)
{
    for (int i = 0; i < FIELD_PAGES; i++) {
        const struct field_page *page = &field->pages[i];
        if (page->awake_strips && (page->awake_strips & ~inner_strips(field->fence->strips) ||
                                   page->awake_anywhere & ~inner_lanes(i, field->fence->lanes)))
            return true;
    }
    return false;
}

bool field_can_move_fence(const struct soup_field *field)
{
    return field->fence < &fences[COUNT_OF(fences) - 1];
}

void field_move_fence(struct soup_field *field)
{
    field->fence++;
}
