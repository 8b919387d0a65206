/* A small patch of the plane that runs one soup after another, in rules that only count the eight
 * neighbours. It is several times faster at that than a world, whose tiles are larger than a soup.
 *
 * Cells lie in strips 24 wide, and a lane is four rows of a strip. A window is six lanes with four
 * cells around them, 32 by 32 in all: four vectors, which run four generations in registers. Only
 * lanes beside a change are run, so whatever repeats every four generations costs nothing.
 *
 * A fence stands around the soup, and can be moved out twice. When a change reaches it, the caller
 * takes away the ship that has come there, or moves the fence. */
#pragma once

#include "engine/life/census/plain_rule.h"

enum {
    FIELD_STRIDE = 12, /* generations in one run */

    FIELD_HALO = 4,
    FIELD_STRIP_WIDTH = 24,
    FIELD_STRIPS = 25,
    FIELD_LANE_ROWS = 4,
    FIELD_PAGES = 3,
    FIELD_PAGE_LANES = 48,
    FIELD_PAGE_MARGIN = 8,
    FIELD_LANES = FIELD_PAGES * FIELD_PAGE_LANES,
    FIELD_WINDOW_LANES = 6,
};

/* The same row of eight lanes. */
typedef uint32_t window_rows __attribute__((vector_size(32)));

/* A window's next cells, which wait until every other has read the old ones. */
struct field_change {
    uint32_t rows[FIELD_LANE_ROWS][8];
    uint32_t *target;
} __attribute__((aligned(32)));

/* Marks on some lanes of every strip, few enough for a word each. A word also has bits for a
 * margin of lanes above and below, into which the marks spread during a run. */
struct field_page {
    uint64_t awake[FIELD_STRIPS], used[FIELD_STRIPS];
    uint64_t awake_anywhere; /* perhaps with more */
    uint32_t awake_strips, used_strips;
};

struct soup_field {
    struct field_change changes[FIELD_PAGES * FIELD_STRIPS * (64 / FIELD_WINDOW_LANES)];
    /* Bits 4 to 27 of a row are its cells, from the left. */
    uint32_t rows[FIELD_STRIPS][FIELD_LANE_ROWS][FIELD_LANES + 8];
    struct field_page pages[FIELD_PAGES];
    const struct field_fence *fence;
    uint32_t lives[9][2]; /* all ones if a dead, or live, cell lives with so many neighbours */
    unsigned (*run)(struct soup_field *field);
};

/* NULL unless the rule only counts. Free it with free(). */
struct soup_field *field_create(const struct plain_rule *rule, bool may_use_avx2);

/* Replaces the cells with 16 rows of 16 about the origin, the lowest bit leftmost. */
void field_load_soup(struct soup_field *field, const uint16_t rows[16]);
/* All the cells, or at least those less than `depth` inside the fence if that is not 0. */
void field_read(const struct soup_field *field, int depth, struct cell_list *cells);
/* False, having added only some, if the field has no room for them. */
bool field_add(struct soup_field *field, const struct cell_list *cells);
/* Takes away those of `cells` that it has. None may be left within 8 cells of the fence. */
void field_release(struct soup_field *field, const struct cell_list *cells);

/* The cells that are at least `depth` inside the fence. */
struct life_box field_within_fence(const struct soup_field *field, int depth);
/* If so, it must not be run. */
bool field_has_reached_fence(const struct soup_field *field);
bool field_can_move_fence(const struct soup_field *field);
void field_move_fence(struct soup_field *field);

/* Runs FIELD_STRIDE generations. Returns how many cells differ from four generations before. */
unsigned field_run(struct soup_field *field);

/* The lane of bit 0 in a page's words. */
static inline int field_page_base(int page)
{
    return page * FIELD_PAGE_LANES - FIELD_PAGE_MARGIN;
}

unsigned field_run_conway_avx2(struct soup_field *field);
unsigned field_run_counting_avx2(struct soup_field *field);
unsigned field_run_conway_portable(struct soup_field *field);
unsigned field_run_counting_portable(struct soup_field *field);
