#include "engine/gomoku/tactics/windows.h"

#include "engine/base/alloc.h"
#include "engine/base/random.h"
#include "engine/gomoku/rules.h"

#include <string.h>

/* The windows along one line through a point: `count` of them, a `step` apart. */
struct window_row {
    int first, step, count;
};

/* How far one can go from `at` by steps of `delta`, up to four. */
static int reach(int at, int delta, int size)
{
    return MIN_OF(4, delta > 0 ? size - 1 - at : delta < 0 ? at : 4);
}

static struct window_row row_through(int point, int direction, int size)
{
    struct axis axis = axis_through(point, direction);
    int behind = MIN_OF(reach(axis.x, -axis.dx, size), reach(axis.y, -axis.dy, size));
    int ahead = MIN_OF(reach(axis.x, axis.dx, size), reach(axis.y, axis.dy, size));
    return (struct window_row){point_on(axis, -behind), gomoku_point(axis.dx, axis.dy),
                               behind + ahead - 3};
}

static void count_window(uint8_t *counts, int first, int step, int change)
{
    for (int i = 0; i < 5; i++)
        counts[first + i * step] += change;
}

/* Windows of fewer than two stones are not counted. */
static void change_stone(struct window_board *windows, int point, enum gomoku_color color, int sign)
{
    enum gomoku_color other = gomoku_opponent(color);
    windows->key ^= random_mix((uint64_t)point * GOMOKU_EDGE + color);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        struct window_row row = row_through(point, direction, windows->board.size);
        for (int i = 0, first = row.first; i < row.count; i++, first += row.step) {
            uint8_t *own = &windows->stones[color][direction][first];
            int without = sign > 0 ? (*own)++ : --*own;
            int others = windows->stones[other][direction][first];
            if (!others && without >= 1)
                count_window(windows->open[color][without + 1], first, row.step, sign);
            if (!others && without >= 2)
                count_window(windows->open[color][without], first, row.step, -sign);
            if (!without && others >= 2)
                count_window(windows->open[other][others], first, row.step, -sign);
        }
    }
}

void windows_place(struct window_board *windows, int point, enum gomoku_color color)
{
    windows->board.stones[point] = (uint8_t)color;
    change_stone(windows, point, color, 1);
}

void windows_remove(struct window_board *windows, int point)
{
    change_stone(windows, point, windows->board.stones[point], -1);
    windows->board.stones[point] = GOMOKU_EMPTY;
}

void windows_set(struct window_board *windows, const struct gomoku_board *board)
{
    *windows = (struct window_board){{board->rule, board->size},
                                     random_mix((uint64_t)board->size << 32 | board->rule)};
    for (int point = 0; point < GOMOKU_POINTS; point++)
        if (board->stones[point])
            windows_place(windows, point, board->stones[point]);
}

void windows_list(const struct window_board *windows, enum gomoku_color color, int stones,
                  struct point_list *list)
{
    const uint8_t *counts = windows->open[color][stones];
    list->count = 0;
    for (int first = 0; first < windows->board.size * GOMOKU_MAX_SIZE; first += 8) {
        uint64_t eight;
        memcpy(&eight, counts + first, sizeof eight);
        for (int point = first; eight && point < first + 8; point++)
            if (counts[point] && !windows->board.stones[point])
                list->points[list->count++] = (int16_t)point;
    }
}

int windows_fives(const struct window_board *windows, enum gomoku_color color, int fives[2])
{
    struct point_list list;
    int count = 0;
    windows_list(windows, color, 4, &list);
    for (int i = 0; i < list.count && count < 2; i++)
        if (gomoku_wins(&windows->board, list.points[i], color, NULL))
            fives[count++] = list.points[i];
    return count;
}

int windows_fives_after(struct window_board *windows, int point, enum gomoku_color color,
                        int fives[2])
{
    struct gomoku_board *board = &windows->board;
    int count = 0;
    board->stones[point] = (uint8_t)color;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        struct window_row row = row_through(point, direction, board->size);
        for (int i = 0, first = row.first; i < row.count && count < 2; i++, first += row.step) {
            if (windows->stones[color][direction][first] != 3 ||
                windows->stones[gomoku_opponent(color)][direction][first])
                continue;
            int gap = first;
            while (board->stones[gap])
                gap += row.step;
            if (!(count && fives[0] == gap) && gomoku_wins(board, gap, color, NULL))
                fives[count++] = gap;
        }
    }
    board->stones[point] = GOMOKU_EMPTY;
    return count;
}
