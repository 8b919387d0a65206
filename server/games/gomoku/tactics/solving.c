/* Taking a problem, answering it and giving it up. Only its first result counts: after a wrong
 * answer the player may try on. */
#include "engine/base/text.h"
#include "engine/gomoku/glicko.h"
#include "engine/gomoku/tactics/judge.h"
#include "server/games/gomoku/match.h"
#include "server/games/gomoku/study/fair_play.h"
#include "server/games/gomoku/study/findings.h"
#include "server/games/gomoku/tactics/workbook.h"

#include <math.h>

enum {
    PROOF_NODES = 200000, /* five times what any listed problem has needed */
    PATIENCE_MS = 30000,
    PROBLEM_DEVIATION = 150, /* a problem's rating is an estimate */
};

static const char *const verdict_names[] = {"continues", "solves", "unclear",
                                            "foul",      "loses",  "escapes"};

static struct glicko rating_of(const struct room *room)
{
    const json_t *stored = workbook_part(room, "rating");
    struct glicko first = GLICKO_NEWCOMER;
    return (struct glicko){field_number(stored, "rating", first.rating),
                           field_number(stored, "deviation", first.deviation),
                           field_number(stored, "volatility", first.volatility)};
}

json_t *solving_describe_rating(const struct room *room)
{
    const json_t *stored = workbook_part(room, "rating");
    struct glicko rating = rating_of(room);
    return json_pack("{s:i, s:i, s:b, s:I, s:I}", "rating", (int)lround(rating.rating), "deviation",
                     (int)lround(rating.deviation), "provisional",
                     rating.deviation > GLICKO_SETTLED_DEVIATION, "solved",
                     (json_int_t)field_integer(stored, "solved", 0), "failed",
                     (json_int_t)field_integer(stored, "failed", 0));
}

static const char *id_of_current(const struct room *room)
{
    return field_text(json_object_get(workbook_part(room, "current"), "problem"), "id", NULL);
}

/* The newest that is unsolved, going on from the current one and then round again. */
static json_t *pick_own(const struct room *room)
{
    const json_t *problems = workbook_part(room, "problems");
    size_t count = json_array_size(problems), start = 0;
    for (size_t i = 0; i < count; i++)
        if (text_equal(field_text(json_array_get(problems, i), "id", ""), id_of_current(room)))
            start = i;
    for (size_t step = 1; step <= count; step++) {
        json_t *problem = json_array_get(problems, (start + count - step) % count);
        if (!workbook_is_held(problem) && !field_boolean(problem, "solved", false))
            return json_deep_copy(problem);
    }
    return NULL;
}

static json_t *pick(const struct room *room, const json_t *args)
{
    const char *id = field_text(args, "problem", NULL);
    json_t *own = workbook_find_problem(room, id);
    if (id)
        return own && !workbook_is_held(own) ? json_deep_copy(own) : trainer_find(id);
    if (text_equal(field_text(args, "source", NULL), "games"))
        return pick_own(room);
    return trainer_pick((int)rating_of(room).rating, field_text(args, "rule", NULL),
                        workbook_part(room, "tried"), id_of_current(room));
}

bool solving_decide_next(const struct room *room, const struct command *cmd, struct decision *out,
                         struct error *err)
{
    json_t *problem = pick(room, cmd->args);
    if (!problem)
        return error_set(err, ERR_CONFLICT, "no_such_problem",
                         "there is no such problem, or none of your own is left unsolved");
    bool is_rated = field_is_given(problem, "rating") &&
                    !json_object_get(workbook_part(room, "tried"), field_text(problem, "id", ""));
    events_add(&out->events, "posed", NULL,
               json_pack("{s:{s:o, s:[], s:n, s:b, s:b}}", "current", "problem", problem, "line",
                         "outcome", "is_rated", is_rated, "is_over", false));
    return true;
}

/* The work on an answer, or with no point on the solution. */
struct marking {
    struct task task;
    struct room *room;
    struct problem problem; /* for an answer, with the moves that were right so far */
    int point;
    bool is_done;
    struct judgement judgement;
};

static void mark(struct task *task)
{
    struct marking *marking = (struct marking *)task;
    const struct problem *problem = &marking->problem;
    struct deadline deadline = task_deadline(task, PATIENCE_MS);
    struct judge judge = {prover_create(&deadline.budget), &deadline.budget, PROOF_NODES};
    struct gomoku_board board = problem_board(problem);
    if (marking->point == GOMOKU_PASS)
        marking->judgement.line = judge_solution(&judge, problem);
    else
        marking->judgement =
            judge_answer(&judge, &board, problem_solver(problem), problem->goal, marking->point);
    marking->is_done = !budget_is_spent(judge.budget);
    prover_destroy(judge.prover);
}

static void marked(struct task *task)
{
    struct marking *marking = (struct marking *)task;
    struct error err;
    error_format(&err, ERR_UNAVAILABLE, "busy", "the answer could not be judged; try again");
    room_prepared(marking->room, marking->is_done ? NULL : &err);
}

static void admitted(void *context, int open_from, const struct error *err)
{
    (void)open_from;
    struct marking *marking = context;
    if (err)
        room_prepared(marking->room, err);
    else
        room_submit_job(marking->room, marking->room->hall->search, &marking->task);
}

static bool read_marking(const struct room *room, const json_t *args, bool is_answer,
                         struct marking *marking, struct error *err)
{
    const json_t *current = workbook_part(room, "current");
    const char *id = id_of_current(room);
    if (!id || field_boolean(current, "is_over", false) ||
        !text_equal(field_text(args, "problem", id), id))
        return error_set(err, ERR_CONFLICT, "problem_closed",
                         "that problem is not being solved; take one with next");
    json_t *position = json_deep_copy(json_object_get(current, "problem"));
    if (is_answer)
        json_array_extend(json_object_get(position, "moves"), json_object_get(current, "line"));
    problem_from_json(position, &marking->problem);
    json_decref(position);
    struct gomoku_board board = problem_board(&marking->problem);
    return !is_answer ||
           (gomoku_point_from_name(field_text(args, "point", NULL), board.size, &marking->point) &&
            marking->point != GOMOKU_PASS && gomoku_is_vacant(&board, marking->point)) ||
           error_field(err, "point", "point must be a vacant point of the board");
}

static void prepare(struct room *room, struct command *cmd, bool is_answer)
{
    struct marking *marking = cmd->prepared = xmalloc(sizeof *marking);
    struct error err;
    *marking = (struct marking){{mark, marked}, room, .point = GOMOKU_PASS};
    if (!read_marking(room, cmd->args, is_answer, marking, &err) ||
        !hall_admit_job(room->hall, cmd, room->hall->search, &err)) {
        room_prepared(room, &err);
        return;
    }
    struct gomoku_board board = problem_board(&marking->problem);
    if (is_answer)
        board.stones[marking->point] = (uint8_t)problem_solver(&marking->problem);
    struct gomoku_stones stones = gomoku_stones_of(&board);
    task_serve(&marking->task, cmd, TASK_INTERACTIVE);
    fair_play_check(cmd, &stones, stones.count, admitted, marking);
}

void solving_prepare_answer(struct room *room, struct command *cmd)
{
    prepare(room, cmd, true);
}

void solving_prepare_giving_up(struct room *room, struct command *cmd)
{
    prepare(room, cmd, false);
}

void solving_release(struct room *room, struct command *cmd, bool committed)
{
    (void)room, (void)committed;
    free(cmd->prepared);
}

/* Gives `current` its outcome unless it has one. Returns the new rating, or NULL. */
static json_t *settle(const struct room *room, json_t *current, bool is_solved)
{
    if (field_is_given(current, "outcome"))
        return NULL;
    json_object_set_new(current, "outcome", json_string(is_solved ? "solved" : "failed"));
    if (!field_boolean(current, "is_rated", false))
        return NULL;
    const json_t *stored = workbook_part(room, "rating");
    struct glicko before = rating_of(room);
    struct glicko problem = {field_number(json_object_get(current, "problem"), "rating", 0),
                             PROBLEM_DEVIATION, before.volatility};
    struct glicko after = glicko_update(before, &(struct glicko_game){problem, is_solved}, 1);
    json_object_set_new(current, "rating_change",
                        json_integer(lround(after.rating) - lround(before.rating)));
    return json_pack("{s:f, s:f, s:f, s:I, s:I}", "rating", after.rating, "deviation",
                     after.deviation, "volatility", after.volatility, "solved",
                     (json_int_t)field_integer(stored, "solved", 0) + is_solved, "failed",
                     (json_int_t)field_integer(stored, "failed", 0) + !is_solved);
}

/* Takes `current` and `rating`, which may be NULL. */
static void add_progress(json_t *current, json_t *rating, struct decision *out)
{
    events_add(&out->events, "answered", NULL,
               json_pack("{s:o, s:o*}", "current", current, "rating", rating));
}

bool solving_decide_answer(const struct room *room, const struct command *cmd, struct decision *out,
                           struct error *err)
{
    (void)err;
    const struct marking *marking = cmd->prepared;
    const struct answer_line *line = &marking->judgement.line;
    enum answer_verdict verdict = marking->judgement.verdict;
    json_t *current = json_deep_copy(workbook_part(room, "current"));
    json_t *played = json_object_get(current, "line");
    json_object_set_new(current, "last",
                        json_pack("{s:o, s:s, s:o}", "point", study_point_to_json(marking->point),
                                  "verdict", verdict_names[verdict], "line",
                                  gomoku_points_to_json(line->moves, line->count)));
    if (verdict == ANSWER_CONTINUES || verdict == ANSWER_SOLVES)
        json_array_append_new(played, study_point_to_json(marking->point));
    if (verdict == ANSWER_CONTINUES)
        json_array_append_new(played, study_point_to_json(line->moves[0]));
    json_object_set_new(current, "is_over", json_boolean(verdict == ANSWER_SOLVES));
    bool is_result = verdict != ANSWER_CONTINUES && verdict != ANSWER_UNCLEAR;
    add_progress(current, is_result ? settle(room, current, verdict == ANSWER_SOLVES) : NULL, out);
    return true;
}

bool solving_decide_giving_up(const struct room *room, const struct command *cmd,
                              struct decision *out, struct error *err)
{
    (void)err;
    const struct answer_line *line = &((const struct marking *)cmd->prepared)->judgement.line;
    json_t *current = json_deep_copy(workbook_part(room, "current"));
    json_object_del(current, "last");
    json_object_update_new(current, json_pack("{s:b, s:o}", "is_over", true, "solution",
                                              gomoku_points_to_json(line->moves, line->count)));
    add_progress(current, settle(room, current, false), out);
    return true;
}
