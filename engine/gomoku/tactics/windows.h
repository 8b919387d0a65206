/* A board that knows where a stone would make a three, a four or a five.
 *
 * A window is five points in a line. It is open to a colour while it holds no stone of the other.
 */
#pragma once

#include "engine/gomoku/lines.h"

struct point_list {
    int count;
    int16_t points[GOMOKU_POINTS];
};

/* Colours index these arrays as they are, so the first row of each is unused. */
struct window_board {
    struct gomoku_board board;
    uint64_t key;                                           /* of the rule, size and stones */
    uint8_t stones[GOMOKU_EDGE][DIRECTIONS][GOMOKU_POINTS]; /* by a window's first point */
    uint8_t open[GOMOKU_EDGE][6][GOMOKU_POINTS]; /* windows through a point, by their stones */
};

void windows_set(struct window_board *windows, const struct gomoku_board *board);
void windows_place(struct window_board *windows, int point, enum gomoku_color color);
void windows_remove(struct window_board *windows, int point);

/* The vacant points of the open windows that hold `stones` of `color`. */
void windows_list(const struct window_board *windows, enum gomoku_color color, int stones,
                  struct point_list *list);

/* Sets up to two of the points where `color` would win at once, and returns how many. */
int windows_fives(const struct window_board *windows, enum gomoku_color color, int fives[2]);
/* Likewise for those that a stone on the vacant `point` would add. */
int windows_fives_after(struct window_board *windows, int point, enum gomoku_color color,
                        int fives[2]);
