/* The Möbius strip: right of (L-1, y) is (0, W-1-y), and there is nothing above or below. */
#pragma once

#include <stdbool.h>

enum {
    STRIP_MIN_LENGTH = 6,
    STRIP_MAX_LENGTH = 40,
    STRIP_MIN_WIDTH = 3,
    STRIP_MAX_WIDTH = 15,
    STRIP_MAX_CELLS = STRIP_MAX_LENGTH * STRIP_MAX_WIDTH,
    STRIP_NOWHERE = -1,
};

/* Cells are numbered row by row: y * length + x. */
struct strip {
    int length, width;
};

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

static inline int strip_right(struct strip strip, int cell)
{
    return strip_x(strip, cell) < strip.length - 1
               ? cell + 1
               : strip_cell(strip, 0, strip.width - 1 - strip_y(strip, cell));
}

static inline int strip_left(struct strip strip, int cell)
{
    return strip_x(strip, cell) > 0
               ? cell - 1
               : strip_cell(strip, strip.length - 1, strip.width - 1 - strip_y(strip, cell));
}

static inline int strip_up(struct strip strip, int cell)
{
    return cell >= strip.length ? cell - strip.length : STRIP_NOWHERE;
}

static inline int strip_down(struct strip strip, int cell)
{
    return cell + strip.length < strip_cells(strip) ? cell + strip.length : STRIP_NOWHERE;
}
