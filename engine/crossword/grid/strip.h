/* Which cells are neighbours. On a Möbius strip, right of (L-1, y) is (0, W-1-y); on a flat grid it
 * is nothing. Neither has anything above or below. */
#pragma once

#include <stdbool.h>

enum {
    /* Of a Möbius strip. */
    STRIP_MIN_LENGTH = 6,
    STRIP_MAX_LENGTH = 40,
    STRIP_MIN_WIDTH = 3,
    STRIP_MAX_WIDTH = 15,
    /* Of a flat grid. */
    STRIP_MIN_SIDE = 2,
    STRIP_MAX_SIDE = 25,
    /* Of either. */
    STRIP_MAX_ROWS = STRIP_MAX_SIDE,
    STRIP_MAX_CELLS = STRIP_MAX_SIDE * STRIP_MAX_SIDE,
    STRIP_NOWHERE = -1,
};

enum strip_topology { STRIP_MOBIUS, STRIP_FLAT };

/* Cells are numbered row by row: y * length + x. */
struct strip {
    int length, width;
    enum strip_topology topology;
};

/* All that sets one topology apart from another. */
struct strip_rules {
    int min_length, max_length, min_width, max_width;
    bool has_seam;
    bool has_trimmings; /* bars, circles, rebus cells, digits and signs, and a file's own paths */
    bool is_strict;     /* a short, repeated or uncrossed word is an error, not a warning */
};

/* Both by topology. The names are NULL-terminated. */
extern const struct strip_rules strip_rules[];
extern const char *const strip_topology_names[];

static inline const struct strip_rules *strip_rules_of(struct strip strip)
{
    return &strip_rules[strip.topology];
}

/* True if its size is one that its topology allows. */
bool strip_is_sound(struct strip strip);

static inline int strip_cells(struct strip strip)
{
    return strip.length * strip.width;
}

static inline int strip_cell(struct strip strip, int x, int y)
{
    return y * strip.length + x;
}

static inline int strip_x(struct strip strip, int cell)
{
    return cell % strip.length;
}

static inline int strip_y(struct strip strip, int cell)
{
    return cell / strip.length;
}

/* The cell in column `x` that the row of `cell` meets over the seam. */
static inline int strip_over_seam(struct strip strip, int cell, int x)
{
    return strip_rules_of(strip)->has_seam
               ? strip_cell(strip, x, strip.width - 1 - strip_y(strip, cell))
               : STRIP_NOWHERE;
}

static inline int strip_right(struct strip strip, int cell)
{
    return strip_x(strip, cell) < strip.length - 1 ? cell + 1 : strip_over_seam(strip, cell, 0);
}

static inline int strip_left(struct strip strip, int cell)
{
    return strip_x(strip, cell) > 0 ? cell - 1 : strip_over_seam(strip, cell, strip.length - 1);
}

static inline int strip_up(struct strip strip, int cell)
{
    return cell >= strip.length ? cell - strip.length : STRIP_NOWHERE;
}

static inline int strip_down(struct strip strip, int cell)
{
    return cell + strip.length < strip_cells(strip) ? cell + strip.length : STRIP_NOWHERE;
}
