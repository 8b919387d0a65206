#include "engine/crossword/grid/strip.h"

#include <stddef.h>

_Static_assert(STRIP_MAX_CELLS >= STRIP_MAX_LENGTH * STRIP_MAX_WIDTH, "either grid must fit");

const char *const strip_topology_names[] = {"mobius", "flat", NULL};

/* Flat grids are mostly other people's puzzles, whose customs differ, so they are judged mildly. */
const struct strip_rules strip_rules[] = {
    [STRIP_MOBIUS] = {STRIP_MIN_LENGTH, STRIP_MAX_LENGTH, STRIP_MIN_WIDTH, STRIP_MAX_WIDTH,
                      .has_seam = true, .is_strict = true},
    [STRIP_FLAT] = {STRIP_MIN_SIDE, STRIP_MAX_SIDE, STRIP_MIN_SIDE, STRIP_MAX_SIDE,
                    .has_trimmings = true},
};

bool strip_is_sound(struct strip strip)
{
    const struct strip_rules *rules = strip_rules_of(strip);
    return strip.length >= rules->min_length && strip.length <= rules->max_length &&
           strip.width >= rules->min_width && strip.width <= rules->max_width;
}
