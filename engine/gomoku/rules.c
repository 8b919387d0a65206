#include "engine/gomoku/rules.h"

#include "engine/gomoku/lines.h"

#include <stddef.h>

bool gomoku_wins(const struct gomoku_board *board, int point, enum gomoku_color color,
                 struct gomoku_line *line)
{
    bool overlines_win =
        board->rule == GOMOKU_FREESTYLE || (board->rule == GOMOKU_RENJU && color == GOMOKU_WHITE);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        struct axis axis = axis_through(point, direction);
        struct stone_run run = run_through(board, axis, 0, color);
        if (length_of(run) < 5 || (length_of(run) > 5 && !overlines_win))
            continue;
        for (int i = 0; line && i < length_of(run); i++)
            line->points[i] = point_on(axis, run.first + i);
        if (line)
            line->count = length_of(run);
        return true;
    }
    return false;
}

/* True if a black stone at `offset` makes exactly five with the one at the axis's origin. */
static bool completes_five(const struct gomoku_board *board, struct axis axis, int offset)
{
    if (color_on(board, axis, offset) != GOMOKU_EMPTY)
        return false;
    struct stone_run run = run_through(board, axis, offset, GOMOKU_BLACK);
    return length_of(run) == 5 && run.first <= 0 && run.last >= 0;
}

static bool is_straight_four(const struct gomoku_board *board, struct axis axis)
{
    struct stone_run run = run_through(board, axis, 0, GOMOKU_BLACK);
    return length_of(run) == 4 && completes_five(board, axis, run.first - 1) &&
           completes_five(board, axis, run.last + 1);
}

static int count_fours(const struct gomoku_board *board, struct axis axis)
{
    struct stone_run run = run_through(board, axis, 0, GOMOKU_BLACK);
    int ends =
        completes_five(board, axis, run.first - 1) + completes_five(board, axis, run.last + 1);
    /* The two ends of a straight four belong to the same four stones. */
    return length_of(run) == 4 && ends ? 1 : ends;
}

static enum gomoku_foul judge(struct gomoku_board *board, int point);

/* With `proves` false, leaves out the costly test of whether the four may be played. */
static bool is_three(struct gomoku_board *board, struct axis axis, bool proves)
{
    struct stone_run run = run_through(board, axis, 0, GOMOKU_BLACK);
    const int ends[] = {run.first - 1, run.last + 1};
    for (int i = 0; i < 2; i++) {
        if (color_on(board, axis, ends[i]) != GOMOKU_EMPTY)
            continue;
        int point = point_on(axis, ends[i]);
        board->stones[point] = GOMOKU_BLACK;
        bool straight = is_straight_four(board, axis);
        board->stones[point] = GOMOKU_EMPTY;
        if (straight && (!proves || (!gomoku_wins(board, point, GOMOKU_BLACK, NULL) &&
                                     judge(board, point) == GOMOKU_NO_FOUL)))
            return true;
    }
    return false;
}

static int count_threes(struct gomoku_board *board, int point, bool proves)
{
    int threes = 0;
    for (int direction = 0; direction < DIRECTIONS && threes < 2; direction++)
        threes += is_three(board, axis_through(point, direction), proves);
    return threes;
}

/* Leaves `board` as it found it. */
static enum gomoku_foul judge(struct gomoku_board *board, int point)
{
    if (gomoku_wins(board, point, GOMOKU_BLACK, NULL))
        return GOMOKU_NO_FOUL;
    board->stones[point] = GOMOKU_BLACK;
    bool overline = false;
    int fours = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        struct axis axis = axis_through(point, direction);
        overline |= length_of(run_through(board, axis, 0, GOMOKU_BLACK)) > 5;
        fours += count_fours(board, axis);
    }
    enum gomoku_foul foul = GOMOKU_NO_FOUL;
    if (overline)
        foul = GOMOKU_OVERLINE;
    else if (fours >= 2)
        foul = GOMOKU_DOUBLE_FOUR;
    else if (count_threes(board, point, false) >= 2 && count_threes(board, point, true) >= 2)
        foul = GOMOKU_DOUBLE_THREE;
    board->stones[point] = GOMOKU_EMPTY;
    return foul;
}

/* The black stones within four steps on one side, up to the first white one or second gap. */
static int count_nearby(const struct gomoku_board *board, struct axis axis, int step)
{
    int stones = 0, gaps = 0;
    for (int distance = 1; distance <= 4 && gaps < 2; distance++) {
        enum gomoku_color color = color_on(board, axis, distance * step);
        if (color != GOMOKU_BLACK && color != GOMOKU_EMPTY)
            break;
        stones += color == GOMOKU_BLACK;
        gaps += color == GOMOKU_EMPTY;
    }
    return stones;
}

bool gomoku_is_quiet(const struct gomoku_board *board, int point)
{
    /* Every foul needs two more stones on each of two lines, or four more on one. */
    int pairs = 0;
    for (int direction = 0; direction < DIRECTIONS && pairs < 2; direction++) {
        struct axis axis = axis_through(point, direction);
        pairs += (count_nearby(board, axis, -1) + count_nearby(board, axis, 1)) / 2;
    }
    return pairs < 2;
}

enum gomoku_foul gomoku_foul_at(const struct gomoku_board *board, int point)
{
    if (board->rule != GOMOKU_RENJU || gomoku_is_quiet(board, point))
        return GOMOKU_NO_FOUL;
    struct gomoku_board scratch = *board;
    return judge(&scratch, point);
}

const char *gomoku_foul_name(enum gomoku_foul foul)
{
    static const char *const names[] = {NULL, "overline", "double-four", "double-three"};
    return names[foul];
}
