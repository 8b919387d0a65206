#include "server/bot/table.h"

#include "engine/base/text.h"
#include "server/bot/client.h"
#include "server/bot/seat.h"
#include "server/games/gomoku/match.h"
#include "server/runtime/deadline.h"
#include "server/runtime/log.h"

#include <inttypes.h>

enum {
    POLL_S = 30, /* which also keeps the bot from counting as gone */
    COUNTDOWN_POLL_S = 3,
    REST_AFTER_MS = 5 * 60 * 1000,
    FIRST_MOVE_MS = 30 * 1000, /* a match that nobody begins keeps others out no longer than this */
    START_MS = 20000,
    REFUSED_PAUSE_MS = 1000,
    CREATION_MS = 10000, /* a tournament's match or a rematch may be told of before it exists */
    CREATION_PAUSE_MS = 200,
};

struct sitting {
    struct bot_table *table;
    struct bot_client *client;
    struct bot_seat seat;
    int64_t active_us; /* when it last acted */
};

/* Takes `args`. False if the server refuses. */
static bool send_command(struct sitting *sitting, const char *command, json_t *args)
{
    struct error err;
    const char *match = sitting->table->match;
    json_t *answer = bot_request(sitting->client, args, &err, "matches/%s/%s", match, command);
    if (!answer && err.kind != ERR_CONFLICT && err.kind != ERR_UNAVAILABLE)
        log_error("match %s: %s is refused: %s", match, command, err.detail);
    json_decref(answer);
    return answer != NULL;
}

const char *bot_color_in(const struct bot *bot, const json_t *view)
{
    const json_t *players = json_object_get(view, "players");
    bool is_black =
        text_equal(field_text(json_object_get(players, "black"), "id", ""), bot->player);
    bool is_white =
        text_equal(field_text(json_object_get(players, "white"), "id", ""), bot->player);
    return is_black == is_white ? NULL : is_black ? "black" : "white";
}

static bool is_by_correspondence(const json_t *view)
{
    return field_integer(json_object_get(view, "clock"), "days_per_move", 0) > 0;
}

/* Returns the command to send and writes its arguments, or NULL if the view makes no sense. */
static const char *choose_command(struct sitting *sitting, const json_t *view, json_t *args)
{
    struct bot_turn turn;
    struct gomoku_action action;
    int64_t start_us = monotonic_us();
    if (!bot_turn_read(&turn, view, sitting->table->bot->options.move_ms)) {
        log_error("match %s: this release cannot read it", sitting->table->match);
        return NULL;
    }
    if (turn.may_claim)
        return "claim";
    if (!bot_seat_act(&sitting->seat, &turn, &action))
        return "resign";
    json_object_update_new(args, match_action_to_json(&action));
    json_object_set_new(args, "thought_ms", json_integer((monotonic_us() - start_us) / 1000));
    return action_command_names[action.kind];
}

/* The view's `seq` goes with the command, so one that is repeated or overtaken changes nothing. */
static bool take_turn(struct sitting *sitting, const json_t *view)
{
    struct bot_table *table = sitting->table;
    bool is_slow = is_by_correspondence(view);
    json_t *args = json_pack("{s:I}", "seq", (json_int_t)field_integer(view, "seq", 0));
    atomic_store(&table->is_resting, is_slow);
    if (is_slow)
        pthread_mutex_lock(&table->bot->slow_turn);
    const char *command =
        atomic_load(table->bot->stopping) ? NULL : choose_command(sitting, view, args);
    if (is_slow) {
        bot_seat_rest(&sitting->seat);
        pthread_mutex_unlock(&table->bot->slow_turn);
    }
    sitting->active_us = monotonic_us();
    if (!command)
        json_decref(args);
    else if (!send_command(sitting, command, args))
        bot_pause(table->bot, REFUSED_PAUSE_MS / 4);
    return command != NULL;
}

/* An engine may take seconds to load, which is best done before the clocks run. */
static void rest_or_wake(struct sitting *sitting, const json_t *view)
{
    bool has_begun = field_boolean(view, "begun", false);
    int64_t idle_ms = (monotonic_us() - sitting->active_us) / 1000;
    bool rests =
        is_by_correspondence(view) || idle_ms >= (has_begun ? REST_AFTER_MS : FIRST_MOVE_MS);
    atomic_store(&sitting->table->is_resting, rests);
    struct bot_turn turn;
    struct error err;
    if (rests)
        bot_seat_rest(&sitting->seat);
    else if (!has_begun && bot_turn_read(&turn, view, 0))
        bot_seat_wake(&sitting->seat, &turn.board, monotonic_us() + START_MS * INT64_C(1000), &err);
}

static void await_opponent(struct sitting *sitting, const json_t *view, const char *opponent)
{
    bool is_away = field_is_given(json_object_get(view, "away"), opponent);
    if (is_away && send_command(sitting, "claim_win", json_object()))
        return;
    rest_or_wake(sitting, view);
    struct error err;
    json_t *events = bot_request(
        sitting->client, NULL, &err, "matches/%s/events?after=%" PRId64 "&wait=%d",
        sitting->table->match, field_integer(view, "seq", 0), is_away ? COUNTDOWN_POLL_S : POLL_S);
    if (!events)
        bot_pause(sitting->table->bot, REFUSED_PAUSE_MS);
    json_decref(events);
}

static void log_result(const struct sitting *sitting, const json_t *result, const char *color)
{
    const char *winner = field_text(result, "winner", NULL);
    log_info("match %s: %s (%s)", sitting->table->match,
             !winner                     ? "no winner"
             : text_equal(winner, color) ? "won"
                                         : "lost",
             field_text(result, "reason", ""));
}

/* Does what the view calls for, or waits for it to change. False once nothing more can be done. */
static bool attend(struct sitting *sitting, const json_t *view)
{
    const char *color = bot_color_in(sitting->table->bot, view);
    if (!color)
        return false;
    if (text_equal(field_text(view, "status", ""), "over")) {
        log_result(sitting, json_object_get(view, "result"), color);
        return false;
    }
    const char *opponent = text_equal(color, "black") ? "white" : "black", *proposal;
    const json_t *proposer;
    json_object_foreach (json_object_get(view, "proposals"), proposal, proposer) {
        if (text_equal(json_string_value(proposer), opponent))
            send_command(sitting, "decline", json_pack("{s:s}", "proposal", proposal));
    }
    if (text_equal(field_text(view, "turn", ""), color))
        return take_turn(sitting, view);
    await_opponent(sitting, view, opponent);
    return true;
}

static void *follow_match(void *context)
{
    struct bot_table *table = context;
    struct sitting sitting = {
        table, bot_client_create(table->bot), {table->bot, table->match}, monotonic_us()};
    int64_t exists_by_us = monotonic_us() + CREATION_MS * INT64_C(1000);
    for (bool goes_on = true; goes_on;) {
        struct error err;
        json_t *view = bot_request(sitting.client, NULL, &err, "matches/%s", table->match);
        if (!view && err.kind == ERR_NOT_FOUND && monotonic_us() < exists_by_us)
            bot_pause(table->bot, CREATION_PAUSE_MS);
        else
            goes_on = view && attend(&sitting, view);
        json_decref(view);
    }
    atomic_store(&table->is_resting, true);
    bot_seat_rest(&sitting.seat);
    bot_client_destroy(sitting.client);
    atomic_store(&table->is_done, true);
    return NULL;
}

struct bot_table *bot_table_open(struct bot *bot, const char *match)
{
    struct bot_table *table = xcalloc(1, sizeof *table);
    table->bot = bot;
    TEXT_COPY(table->match, match);
    if (pthread_create(&table->thread, NULL, follow_match, table) == 0)
        return table;
    free(table);
    return NULL;
}

void bot_table_close(struct bot_table *table)
{
    pthread_join(table->thread, NULL);
    free(table);
}
