/* From a finished game to problems. The match sends it to each player's workbook, which searches
 * one game at a time. A game leaves the queue by the event that adds its problems, so a crash
 * repeats the search and never the result.
 *
 * A game against the AI could be a copy of a running match, played to learn whether that has a win.
 * So each problem is held until fair play would let the engine search it. */
#include "engine/base/text.h"
#include "engine/gomoku/tactics/lessons.h"
#include "server/games/games.h"
#include "server/games/gomoku/study/fair_play.h"
#include "server/games/gomoku/study/findings.h"
#include "server/games/gomoku/tactics/homework.h"
#include "server/games/gomoku/tactics/workbook.h"

enum {
    OPENING_MOVES = 5, /* may be chosen for balance, or by the other player */
    SHORTEST_GAME = 9, /* the first five can come no sooner */
    MOST_SEARCHES_WAITING = 256,
    COME_BACK_MS = 5 * 60 * 1000,
    SHORTEST_HOLD_MS = 5000,
    LONGEST_HOLD_MS = 6 * 60 * 60 * 1000,
};

void homework_set(const struct room *room, const struct match *match, struct decision *out)
{
    int first = MAX_OF(OPENING_MOVES, match->given_moves);
    if (match->opponent == OPPONENT_SELF || match->move_count < MAX_OF(SHORTEST_GAME, first + 1))
        return;
    for (enum gomoku_color color = GOMOKU_BLACK; color <= GOMOKU_WHITE; color++) {
        const struct player *player = match_seat(match, color);
        if (player->id[0] && !player->is_bot)
            decision_send_personal(
                out, room, &workbook_game, player, "add_game",
                json_pack("{s:{s:s, s:s, s:i, s:s, s:i, s:o}}", "game", "match", room->id, "color",
                          gomoku_color_name(color), "first", first, "rule",
                          gomoku_rule_names[match->board.rule], "size", match->board.size, "moves",
                          gomoku_points_to_json(match->moves, match->move_count)));
    }
}

bool searching_decide_game(const struct room *room, const struct command *cmd, struct decision *out,
                           struct error *err)
{
    (void)room, (void)err;
    events_add(&out->events, "game_added", NULL,
               json_deep_copy(json_object_get(cmd->args, "game")));
    return true;
}

struct game_search {
    struct task task;
    struct room *room;
    int64_t serial;
    struct problem game;
    int first;
    enum gomoku_color color;

    bool is_done;
    int count;
    struct problem lessons[LESSONS_IN_A_GAME];
};

static json_t *first_game(const struct room *room)
{
    return json_array_get(workbook_part(room, "games"), 0);
}

static void search_game(struct task *task)
{
    struct game_search *search = (struct game_search *)task;
    struct deadline never = task_deadline(task, INT32_MAX);
    search->count =
        lessons_find(&search->game, search->first, search->color, &never.budget, search->lessons);
}

static void game_searched(struct task *task)
{
    struct game_search *search = (struct game_search *)task;
    struct room *room = search->room;
    struct workbook *workbook = room->state;
    if (task_is_cancelled(task)) {
        if (workbook->search == search)
            workbook->search = NULL;
        free(search);
    } else {
        search->is_done = true;
        room_replan(room);
    }
    room_release(room);
}

static void start_search(struct room *room, const json_t *game)
{
    struct game_search *search = xcalloc(1, sizeof *search);
    search->task = (struct task){search_game, game_searched, TASK_IDLE};
    search->room = room;
    search->serial = field_integer(game, "serial", 0);
    search->first = (int)field_integer(game, "first", 0);
    search->color = gomoku_color_from_name(field_text(game, "color", NULL));
    problem_from_json(game, &search->game);
    ((struct workbook *)room->state)->search = search;
    room_hold(room);
    room_submit_job(room, room->hall->search, &search->task);
}

void searching_stop(struct room *room)
{
    struct workbook *workbook = room->state;
    if (workbook->search && workbook->search->is_done)
        free(workbook->search);
    else if (workbook->search)
        task_cancel(&workbook->search->task);
    workbook->search = NULL;
}

bool searching_decide_findings(const struct room *room, const struct command *cmd,
                               struct decision *out, struct error *err)
{
    (void)err;
    const struct game_search *search = ((const struct workbook *)room->state)->search;
    if (!search || !search->is_done)
        return true;
    json_t *problems = json_array();
    for (int i = search->count; i--;) {
        const struct problem *lesson = &search->lessons[i];
        json_t *problem = problem_to_json(lesson);
        json_object_update_new(
            problem,
            json_pack("{s:s, s:o, s:b, s:I, s:i}", "match",
                      field_text(first_game(room), "match", ""), "played",
                      study_point_to_json(search->game.moves[lesson->move_count]), "solved", false,
                      "found_ms", (json_int_t)cmd->received_at_ms, "held_until_ms", 0));
        json_array_append_new(problems, problem);
    }
    events_add(&out->events, "game_searched", NULL, json_pack("{s:o}", "problems", problems));
    return true;
}

/* The held problem that is due first, or NULL. */
static json_t *first_held(const struct room *room)
{
    json_t *problem, *first = NULL;
    size_t index;
    json_array_foreach (workbook_part(room, "problems"), index, problem)
        if (field_integer(problem, "held_until_ms", INT64_MAX) <
            field_integer(first, "held_until_ms", INT64_MAX))
            first = problem;
    return first;
}

struct clearance {
    struct room *room;
    bool is_clear;
};

static void cleared(void *context, int open_from, const struct error *err)
{
    (void)open_from;
    struct clearance *clearance = context;
    clearance->is_clear = !err;
    room_prepared(clearance->room, NULL);
}

void searching_prepare_clearance(struct room *room, struct command *cmd)
{
    struct problem problem;
    problem_from_json(first_held(room), &problem);
    struct gomoku_board board = problem_board(&problem);
    struct gomoku_stones stones = gomoku_stones_of(&board);
    cmd->prepared = xmemdup(&(struct clearance){room}, sizeof(struct clearance));
    fair_play_check(&(struct command){.hall = room->hall, .actor = room->common.owner}, &stones,
                    stones.count, cleared, cmd->prepared);
}

bool searching_decide_clearance(const struct room *room, const struct command *cmd,
                                struct decision *out, struct error *err)
{
    (void)err;
    const json_t *problem = first_held(room);
    if (!problem)
        return true;
    int64_t now_ms = cmd->received_at_ms, age_ms = now_ms - field_integer(problem, "found_ms", 0);
    int64_t until_ms = now_ms + MIN_OF(MAX_OF(age_ms / 2, SHORTEST_HOLD_MS), LONGEST_HOLD_MS);
    bool is_clear = ((const struct clearance *)cmd->prepared)->is_clear;
    events_add(&out->events, "problem_checked", NULL,
               json_pack("{s:s, s:o*}", "id", field_text(problem, "id", ""), "held_until_ms",
                         is_clear ? NULL : json_integer(until_ms)));
    return true;
}

struct plan searching_plan(struct room *room)
{
    struct workbook *workbook = room->state;
    const json_t *game = first_game(room), *held = first_held(room);
    if (workbook->search && workbook->search->serial != field_integer(game, "serial", 0))
        searching_stop(room);
    if (game && !workbook->search) {
        /* A search keeps its room in memory, so a long queue would crowd out other rooms. */
        int64_t back_ms = hall_now_ms(room->hall) + COME_BACK_MS;
        if (pool_waiting_in_class(room->hall->search, TASK_IDLE) < MOST_SEARCHES_WAITING)
            start_search(room, game);
        else if (field_integer(held, "held_until_ms", back_ms) >= back_ms)
            return (struct plan){"record_findings", back_ms};
    }
    if (workbook->search && workbook->search->is_done)
        return (struct plan){"record_findings", 0, true};
    return (struct plan){held ? "clear_problem" : NULL, field_integer(held, "held_until_ms", 0),
                         workbook->search != NULL};
}
