#include "engine/gomoku/study/proof.h"

#include "engine/base/alloc.h"
#include "engine/gomoku/lines.h"

/* In this file `board` already holds the judged stone, which is the origin of every axis. */

static struct gomoku_shape *add_shape(struct gomoku_proof *proof, enum gomoku_shape_kind kind,
                                      const struct gomoku_board *board, struct axis axis,
                                      struct stone_run span)
{
    struct gomoku_shape *shape = &proof->shapes[proof->count++];
    *shape = (struct gomoku_shape){kind, kind == SHAPE_FIVE || kind == SHAPE_OVERLINE};
    for (int offset = span.first; offset <= span.last; offset++)
        if (color_on(board, axis, offset) == GOMOKU_BLACK)
            shape->stones.points[shape->stones.count++] = point_on(axis, offset);
    return shape;
}

static void add_extension(struct gomoku_shape *shape, int point, enum gomoku_outcome outcome)
{
    shape->extensions[shape->extension_count++] = (struct gomoku_extension){point, outcome};
    shape->counts |= outcome == OUTCOME_FIVE || outcome == OUTCOME_STRAIGHT_FOUR;
}

/* The run that a stone at `offset` would make, or an empty one if the point is not vacant. */
static struct stone_run extended(const struct gomoku_board *board, struct axis axis, int offset)
{
    return color_on(board, axis, offset) == GOMOKU_EMPTY
               ? run_through(board, axis, offset, GOMOKU_BLACK)
               : (struct stone_run){0, -1};
}

static bool add_fours(struct gomoku_proof *proof, const struct gomoku_board *board,
                      struct axis axis, struct stone_run run)
{
    const int ends[] = {run.first - 1, run.last + 1};
    struct gomoku_shape *shape = NULL;
    for (int i = 0; i < 2; i++) {
        struct stone_run longer = extended(board, axis, ends[i]);
        if (length_of(longer) < 5)
            continue;
        bool is_solid = length_of(run) == 4; /* then both ends belong to the same four stones */
        if (!shape || !is_solid)
            shape = add_shape(proof, SHAPE_FOUR, board, axis, is_solid ? run : longer);
        add_extension(shape, point_on(axis, ends[i]),
                      length_of(longer) == 5 ? OUTCOME_FIVE : OUTCOME_OVERLINE);
    }
    return shape;
}

static enum gomoku_outcome judge_extension(const struct gomoku_board *board, struct axis axis,
                                           int offset, struct stone_run four)
{
    if (color_on(board, axis, four.first - 1) != GOMOKU_EMPTY ||
        color_on(board, axis, four.last + 1) != GOMOKU_EMPTY)
        return OUTCOME_BLOCKED;
    if (color_on(board, axis, four.first - 2) == GOMOKU_BLACK ||
        color_on(board, axis, four.last + 2) == GOMOKU_BLACK)
        return OUTCOME_OVERLINE_END;
    int point = point_on(axis, offset);
    if (gomoku_wins(board, point, GOMOKU_BLACK, NULL))
        return OUTCOME_FIVE_ACROSS;
    return gomoku_foul_at(board, point) ? OUTCOME_FORBIDDEN : OUTCOME_STRAIGHT_FOUR;
}

/* Three stones within four points look like a three if the points on both sides are vacant. */
static void add_three(struct gomoku_proof *proof, const struct gomoku_board *board,
                      struct axis axis, struct stone_run run)
{
    const int ends[] = {run.first - 1, run.last + 1};
    struct stone_run fours[2], span = run;
    bool is_open[2];
    for (int i = 0; i < 2; i++) {
        fours[i] = extended(board, axis, ends[i]);
        struct stone_run three = {fours[i].first + (fours[i].first == ends[i]),
                                  fours[i].last - (fours[i].last == ends[i])};
        is_open[i] = length_of(fours[i]) == 4 &&
                     color_on(board, axis, three.first - 1) == GOMOKU_EMPTY &&
                     color_on(board, axis, three.last + 1) == GOMOKU_EMPTY;
        if (is_open[i])
            span =
                (struct stone_run){MIN_OF(span.first, three.first), MAX_OF(span.last, three.last)};
    }
    if (!is_open[0] && !is_open[1])
        return;
    struct gomoku_shape *shape = add_shape(proof, SHAPE_THREE, board, axis, span);
    for (int i = 0; i < 2; i++)
        if (is_open[i])
            add_extension(shape, point_on(axis, ends[i]),
                          judge_extension(board, axis, ends[i], fours[i]));
}

void gomoku_prove(const struct gomoku_board *board, int point, struct gomoku_proof *proof)
{
    struct gomoku_board after = *board;
    after.stones[point] = GOMOKU_BLACK;
    proof->foul = gomoku_foul_at(board, point);
    proof->count = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        struct axis axis = axis_through(point, direction);
        struct stone_run run = run_through(&after, axis, 0, GOMOKU_BLACK);
        if (length_of(run) >= 5)
            add_shape(proof, length_of(run) == 5 ? SHAPE_FIVE : SHAPE_OVERLINE, &after, axis, run);
        else if (!add_fours(proof, &after, axis, run))
            add_three(proof, &after, axis, run);
    }
    int seen[SHAPE_THREE + 1] = {0};
    for (int i = 0; i < proof->count; i++)
        seen[proof->shapes[i].kind]++;
    proof->looks_forbidden =
        !proof->foul && (seen[SHAPE_OVERLINE] || seen[SHAPE_FOUR] >= 2 || seen[SHAPE_THREE] >= 2);
}
