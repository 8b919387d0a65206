/* Reading the four lines through a point. Shared by the referee and its proofs. */
#pragma once

#include "engine/gomoku/board.h"

enum { DIRECTIONS = 4 };

/* A line of the board, measured in steps from one point of it. */
struct axis {
    int x, y, dx, dy;
};

struct stone_run {
    int first, last;
};

static inline struct axis axis_through(int point, int direction)
{
    static const int steps[DIRECTIONS][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    return (struct axis){gomoku_x(point), gomoku_y(point), steps[direction][0],
                         steps[direction][1]};
}

static inline int point_on(struct axis axis, int offset)
{
    return gomoku_point(axis.x + offset * axis.dx, axis.y + offset * axis.dy);
}

static inline enum gomoku_color color_on(const struct gomoku_board *board, struct axis axis,
                                         int offset)
{
    return gomoku_at(board, axis.x + offset * axis.dx, axis.y + offset * axis.dy);
}

/* The unbroken stones that one of `color` at `offset` would be part of. */
static inline struct stone_run run_through(const struct gomoku_board *board, struct axis axis,
                                           int offset, enum gomoku_color color)
{
    struct stone_run run = {offset, offset};
    while (color_on(board, axis, run.first - 1) == color)
        run.first--;
    while (color_on(board, axis, run.last + 1) == color)
        run.last++;
    return run;
}

static inline int length_of(struct stone_run run)
{
    return run.last - run.first + 1;
}
