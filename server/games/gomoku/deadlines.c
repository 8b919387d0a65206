/* What time does to a match: a flag falls, a player is missed, an invitation expires. */
#include "server/games/gomoku/decisions.h"
#include "server/games/gomoku/timing.h"

enum {
    MINUTE_MS = 60000,
    SOCKET_PATIENCE_MS = 5000,   /* enough to reload the page */
    REQUEST_PATIENCE_MS = 70000, /* more than the longest poll */
    COUNTDOWN_MS = MINUTE_MS,
    COUNTDOWN_WITHOUT_CLOCK_MS = 60 * MINUTE_MS,
    OPEN_SEAT_COUNTDOWN_MS = 10 * MINUTE_MS,
    INVITATION_MS = 24 * 60 * MINUTE_MS,
    /* With this much time for the next ten moves, nobody is expected to stay at the board. */
    SLOW_GAME_MS = 3 * 60 * MINUTE_MS,
};

static const enum gomoku_color both_colors[] = {GOMOKU_BLACK, GOMOKU_WHITE};

static bool is_slow(const struct match *match)
{
    const struct gomoku_time_control *control = &match->control;
    return match->has_clock &&
           control->main_ms + 10 * (control->increment_ms + control->byoyomi_ms) >= SLOW_GAME_MS;
}

/* No less than the time control allows for an ordinary move. */
static int64_t countdown_ms(const struct match *match)
{
    const struct gomoku_time_control *control = &match->control;
    if (!match_has_begun(match))
        return OPEN_SEAT_COUNTDOWN_MS;
    if (!match->has_clock)
        return COUNTDOWN_WITHOUT_CLOCK_MS;
    int64_t move_ms = MAX_OF(control->main_ms / 20 + control->increment_ms, control->byoyomi_ms);
    return MAX_OF(move_ms, (int64_t)COUNTDOWN_MS);
}

static int socket_index(const struct match *match, enum gomoku_color color)
{
    return (color == GOMOKU_WHITE) != match->is_swapped;
}

/* When a player who does nothing more counts as gone. */
static int64_t missed_ms(const struct room *room, enum gomoku_color color)
{
    const struct match *match = room->state;
    const char *player = match_seat(match, color)->id;
    if (room_is_subscribed(room, player))
        return INT64_MAX;
    int64_t seen_ms = room_last_seen_ms(room, player);
    if (seen_ms && seen_ms == match->sockets[socket_index(match, color)].closed_ms)
        return seen_ms + SOCKET_PATIENCE_MS;
    seen_ms = MAX_OF(seen_ms, MAX_OF(match_side(match, color)->heard_ms, room_resumed_ms(room)));
    return seen_ms + REQUEST_PATIENCE_MS;
}

static bool has_returned(const struct room *room, enum gomoku_color color)
{
    const struct match *match = room->state;
    return room_last_seen_ms(room, match_seat(match, color)->id) >=
           match_side(match, color)->left_ms;
}

bool match_is_present(const struct room *room, enum gomoku_color color)
{
    return match_side(room->state, color)->left_ms
               ? has_returned(room, color)
               : hall_now_ms(room->hall) < missed_ms(room, color);
}

/* When the log should next say that the player has left or returned. */
static int64_t attendance_change_ms(const struct room *room, enum gomoku_color color)
{
    const struct match *match = room->state;
    if (match_side(match, color)->left_ms)
        return has_returned(room, color) ? 0 : INT64_MAX;
    bool is_awaited =
        match->status == MATCH_WAITING
            ? room->common.visibility == VISIBILITY_PUBLIC && match_seat(match, color)->id[0] &&
                  !match_awaits_invited(match) && !match->is_correspondence
            : match->status == MATCH_PLAYING && match_has_begun(match) && !is_slow(match);
    return is_awaited && match->opponent == OPPONENT_HUMAN ? missed_ms(room, color) : INT64_MAX;
}

/* Leaves out the time that the server was down, and a restart gives a full minute again. */
static int64_t countdown_end_ms(const struct match *match, const struct room *room,
                                enum gomoku_color color)
{
    int64_t end_ms =
        match_side(match, color)->left_running_ms + countdown_ms(match) - room_running_ms(room, 0);
    return MAX_OF(end_ms, room_resumed_ms(room) + COUNTDOWN_MS);
}

json_t *match_away_to_json(const struct match *match, const struct room *room)
{
    json_t *away = json_object();
    for (size_t i = 0; i < COUNT_OF(both_colors); i++)
        if (match->sides[i].left_ms && !(is_slow(match) && match_has_begun(match)))
            json_object_set_new(away, gomoku_color_name(both_colors[i]),
                                json_integer(countdown_end_ms(match, room, both_colors[i])));
    return away;
}

/* From `offered_ms`. */
static int64_t patience_ms(const struct match *match)
{
    const struct gomoku_time_control *control = &match->control;
    int64_t first_move_ms = control->main_ms + control->increment_ms + control->byoyomi_ms;
    if (!match_has_turn_limit(match) || match_has_begun(match))
        return MAX_OF((int64_t)INVITATION_MS, 2 * first_move_ms);
    return match->no_show_ms ? match->no_show_ms : first_move_ms;
}

static int64_t expiry_ms(const struct room *room)
{
    const struct match *match = room->state;
    if (match->opponent != OPPONENT_HUMAN || match->status == MATCH_OVER ||
        (match_has_begun(match) && !match_has_turn_limit(match)))
        return INT64_MAX;
    int64_t wait_ms = patience_ms(match);
    int64_t end_ms = MAX_OF(match->offered_ms + wait_ms,
                            room_resumed_ms(room) + MIN_OF(wait_ms, (int64_t)COUNTDOWN_MS));
    enum gomoku_color host = match->seats[0].id[0] ? GOMOKU_BLACK : GOMOKU_WHITE;
    if (match->status == MATCH_WAITING && match_side(match, host)->left_ms &&
        !has_returned(room, host))
        return MIN_OF(end_ms, countdown_end_ms(match, room, host));
    return end_ms;
}

int64_t match_turn_ends_ms(const struct room *room)
{
    int64_t flag_ms = match_flag_ms(room->state, room), expires_ms = expiry_ms(room);
    return MIN_OF(flag_ms, expires_ms);
}

int64_t match_plan_deadline(struct room *room)
{
    struct match *match = room->state;
    int64_t due_ms = match_is_unwanted(room) ? 0 : match_turn_ends_ms(room);
    for (size_t i = 0; i < COUNT_OF(both_colors); i++) {
        struct socket_watch *socket = &match->sockets[socket_index(match, both_colors[i])];
        bool is_open = room_is_subscribed(room, match->seats[i].id);
        if (socket->is_open && !is_open)
            socket->closed_ms = room_last_seen_ms(room, match->seats[i].id);
        socket->is_open = is_open;
        int64_t change_ms = attendance_change_ms(room, both_colors[i]);
        due_ms = MIN_OF(due_ms, change_ms);
    }
    return due_ms;
}

static void add_attendance(const struct room *room, int64_t now_ms, struct decision *out)
{
    struct match after = *(const struct match *)room->state;
    for (size_t i = 0; i < COUNT_OF(both_colors); i++) {
        if (now_ms < attendance_change_ms(room, both_colors[i]))
            continue;
        struct side *side = &after.sides[i];
        side->left_ms = side->left_ms ? 0 : now_ms;
        side->left_running_ms = room_running_ms(room, now_ms);
        events_add(&out->events, side->left_ms ? "left" : "returned",
                   json_pack("{s:s, s:o}", "color", gomoku_color_name(both_colors[i]), "away",
                             match_away_to_json(&after, room)),
                   json_pack("{s:I}", "running_ms", (json_int_t)side->left_running_ms));
    }
}

bool match_decide_deadline(const struct room *room, const struct command *cmd, struct decision *out,
                           struct error *err)
{
    (void)err;
    const struct match *match = room->state;
    if (match_is_unwanted(room))
        match_add_deletion(out);
    else if (cmd->received_at_ms < match_turn_ends_ms(room))
        add_attendance(room, cmd->received_at_ms, out);
    else if (match_has_begun(match) || match->no_show_ms)
        match_add_ending(room, match, cmd, gomoku_opponent(match_turn(match)),
                         match_has_begun(match) ? "time" : "no_show", NULL, out);
    else
        match_add_ending(room, match, cmd, GOMOKU_EMPTY, "expired", NULL, out);
    return true;
}

bool match_decide_claim_win(const struct room *room, const struct command *cmd,
                            struct decision *out, struct error *err)
{
    const struct match *match = room->state;
    enum gomoku_color sender = match_playing_sender(room, cmd, err),
                      other = gomoku_opponent(sender);
    if (!sender)
        return false;
    if (is_slow(match))
        return error_set(err, ERR_CONFLICT, "too_early",
                         "on a clock as slow as this, only the flag ends a match") ||
               error_cause(err, "slow_clock");
    if (!match_has_begun(match) || !match_side(match, other)->left_ms || has_returned(room, other))
        return error_set(err, ERR_CONFLICT, "opponent_present", "your opponent has not left");
    int64_t wait_ms = countdown_end_ms(match, room, other) - cmd->received_at_ms;
    if (wait_ms > 0)
        return error_set(err, ERR_CONFLICT, "too_early",
                         "your opponent has %d more seconds to return",
                         (int)((wait_ms + 999) / 1000));
    match_add_ending(room, match, cmd, sender, "left", NULL, out);
    return true;
}
