/* The AI as a seated player, and as a source of hints. It thinks on a copy of the match. */
#include "engine/gomoku/adviser.h"
#include "engine/gomoku/ai/search.h"
#include "server/games/gomoku/decisions.h"
#include "server/games/gomoku/study/fair_play.h"
#include "server/games/gomoku/timing.h"

#include <sodium.h>

enum {
    HINT_LEVEL = GOMOKU_MAX_LEVEL,
    HINT_MS = 700,
    CROWDED_WAIT_MS = 2000, /* how long anyone should wait for a move while searches queue */
    LEAST_THINK_MS = 20,
};

struct ai_turn {
    struct task task;
    struct budget budget;
    struct pool *pool;
    int64_t asked_us, started_us;
    int64_t think_ms; /* once it runs */
    int64_t spare_ms; /* of the clock, which also runs while it waits */

    struct gomoku_situation situation;
    int64_t position_seq;
    enum gomoku_color weighs_draw_as; /* GOMOKU_EMPTY if it is to act */
    bool claims;

    struct room *room;    /* held */
    struct command *hint; /* the query to answer, unless it is the AI's own turn */
    const char *command;
    json_t *args;
};

/* While other searches wait, each gets an equal share of the time that is left to serve them all.
 */
static bool is_spent(const struct budget *budget)
{
    const struct ai_turn *turn = CONTAINER_OF(budget, const struct ai_turn, budget);
    int64_t waited_ms = (turn->started_us - turn->asked_us) / 1000;
    int64_t waiting = (int64_t)pool_waiting_in_class(turn->pool, TASK_INTERACTIVE),
            threads = MAX_OF(pool_threads(turn->pool), 1);
    int64_t share_ms =
        waiting ? (CROWDED_WAIT_MS - waited_ms) * threads / (threads + waiting) : INT64_MAX;
    int64_t limit_ms = MIN_OF(MIN_OF(turn->think_ms, MAX_OF(share_ms, LEAST_THINK_MS)),
                              turn->spare_ms - waited_ms);
    return task_is_cancelled(&turn->task) || (monotonic_us() - turn->started_us) / 1000 >= limit_ms;
}

static void think(struct task *task)
{
    struct ai_turn *turn = (struct ai_turn *)task;
    turn->started_us = monotonic_us();
    turn->situation.budget = &turn->budget;
    if (turn->claims) {
        turn->command = "claim";
        turn->args = json_object();
    } else if (turn->weighs_draw_as) {
        turn->command =
            gomoku_advise_draw(&turn->situation, turn->weighs_draw_as) ? "accept" : "decline";
        turn->args = json_pack("{s:s}", "proposal", proposal_names[PROPOSAL_DRAW]);
    } else {
        struct gomoku_action action = gomoku_advise(&turn->situation);
        turn->command = action_command_names[action.kind];
        turn->args = match_action_to_json(&action);
    }
    json_object_set_new(turn->args, "seq", json_integer(turn->position_seq));
}

static struct ai_turn *create_turn(const struct room *room, enum gomoku_color color, int level)
{
    const struct match *match = room->state;
    struct ai_turn *turn = xmalloc(sizeof *turn);
    *turn = (struct ai_turn){
        .task.run = think,
        .budget.is_spent = is_spent,
        .pool = room->hall->search,
        .asked_us = monotonic_us(),
        .think_ms = gomoku_level_think_ms(level),
        .spare_ms = INT64_MAX,
        .situation = {match->board, match->move_count, match->opening, level},
        .position_seq = match->position_seq,
        .claims = color == GOMOKU_WHITE && match->fouls == FOULS_CLAIM && match_open_foul(match),
    };
    randombytes_buf(&turn->situation.seed, sizeof turn->situation.seed);
    if (match_timed_color(match) == color) {
        struct gomoku_clock clock = match_read_clock(match, room, color, hall_now_ms(room->hall));
        turn->spare_ms = gomoku_clock_share_ms(&clock, &match->control);
    }
    return turn;
}

static void play(struct task *task)
{
    struct ai_turn *turn = (struct ai_turn *)task;
    struct room *room = turn->room;
    struct match *match = room->state;
    if (match->ai_turn == turn)
        match->ai_turn = NULL;
    if (task_is_cancelled(task))
        json_decref(turn->args);
    else
        room_send(room, turn->command, turn->args);
    free(turn);
    room_release(room);
}

void match_direct_ai(struct room *room)
{
    struct match *match = room->state;
    enum gomoku_color color = match_ai_color(match);
    if (color == GOMOKU_EMPTY)
        return;
    enum gomoku_color weighs_draw_as =
        match_side(match, gomoku_opponent(color))->proposes[PROPOSAL_DRAW] ? color : GOMOKU_EMPTY;
    bool is_due = room->phase == ROOM_LIVE && (weighs_draw_as || match_turn(match) == color);
    struct ai_turn *turn = match->ai_turn;
    if (turn && is_due && turn->position_seq == match->position_seq &&
        turn->weighs_draw_as == weighs_draw_as)
        return;
    if (turn)
        task_cancel(&turn->task);
    match->ai_turn = NULL;
    if (!is_due)
        return;
    turn = match->ai_turn = create_turn(room, color, match->level);
    turn->task.done = play;
    turn->weighs_draw_as = weighs_draw_as;
    turn->room = room;
    room_hold(room);
    room_submit_job(room, turn->pool, &turn->task);
}

static void give_hint(struct task *task)
{
    struct ai_turn *turn = (struct ai_turn *)task;
    if (task_is_cancelled(task))
        command_refuse(turn->hint, ERR_UNAVAILABLE, "stopping", "the server is stopping");
    else
        command_answer(turn->hint,
                       json_pack("{s:s, s:O}", "command", turn->command, "args", turn->args));
    json_decref(turn->args);
    room_release(turn->room);
    free(turn);
}

static bool check_hint(const struct room *room, const struct command *cmd, struct error *err)
{
    const struct match *match = room->state;
    enum gomoku_color sender = match_playing_sender(room, cmd, err);
    if (!sender)
        return false;
    if (match->opponent != OPPONENT_AI)
        return error_set(err, ERR_CONFLICT, "between_people", "hints are for games against the AI");
    if (sender != match_turn(match))
        return error_set(err, ERR_CONFLICT, "not_your_turn", "wait for the AI's move");
    return hall_admit_job(room->hall, cmd, room->hall->search, err);
}

static void search_for_hint(void *context, int open_from, const struct error *err)
{
    (void)open_from;
    struct ai_turn *turn = context;
    if (!err) {
        room_submit_job(turn->room, turn->pool, &turn->task);
        return;
    }
    command_fail(turn->hint, err);
    room_release(turn->room);
    free(turn);
}

void match_answer_hint(struct room *room, struct command *cmd)
{
    struct error err;
    if (!access_needs_player(&cmd->actor, &err) || !check_hint(room, cmd, &err)) {
        command_fail(cmd, &err);
        return;
    }
    struct ai_turn *turn = create_turn(room, match_turn(room->state), HINT_LEVEL);
    turn->task.done = give_hint;
    turn->think_ms = HINT_MS;
    turn->hint = cmd;
    task_serve(&turn->task, cmd, TASK_INTERACTIVE);
    turn->room = room;
    room_hold(room);
    /* A game against the AI can be steered into the position of one against a person. */
    struct gomoku_stones stones = gomoku_stones_of(&((struct match *)room->state)->board);
    fair_play_check(cmd, &stones, stones.count, search_for_hint, turn);
}
