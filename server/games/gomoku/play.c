/* Moves, and the ways in which one player ends a match. */
#include "engine/base/text.h"
#include "server/games/gomoku/decisions.h"
#include "server/games/gomoku/people/people.h"
#include "server/games/gomoku/timing.h"

#define REFUSE(err, ...) error_set(err, ERR_CONFLICT, __VA_ARGS__)

enum gomoku_color match_sender(const struct match *match, const struct command *cmd,
                               struct error *err)
{
    enum gomoku_color color =
        cmd->from_server ? match_ai_color(match) : match_color_of(match, &cmd->actor);
    if (color == GOMOKU_EMPTY)
        error_format(err, ERR_FORBIDDEN, "not_a_player", "only the two players can do that");
    return color;
}

static bool check_playing(const struct room *room, const struct command *cmd, struct error *err)
{
    const struct match *match = room->state;
    if (match->status == MATCH_OVER)
        return REFUSE(err, "match_over", "the match has ended");
    if (cmd->received_at_ms >= match_flag_ms(match, room))
        return REFUSE(err, "match_over", "%s has run out of time",
                      gomoku_color_name(match_turn(match)));
    if (match->status == MATCH_WAITING)
        return REFUSE(err, "not_your_turn", "wait for an opponent to join");
    return field_integer(cmd->args, "seq", INT64_MAX) >= match->position_seq ||
           REFUSE(err, "stale", "the position has changed since that seq");
}

enum gomoku_color match_playing_sender(const struct room *room, const struct command *cmd,
                                       struct error *err)
{
    enum gomoku_color color = match_sender(room->state, cmd, err);
    return color && check_playing(room, cmd, err) ? color : GOMOKU_EMPTY;
}

void match_add_position(const struct room *room, const struct match *after, const char *type,
                        json_t *data, struct decision *out)
{
    match_describe(after, data);
    match_describe_fouls(after, data);
    match_record_times(after, room, events_add(&out->events, type, data, NULL));
    match_tell_turn(room, after, out);
    if (after->is_swapped != ((const struct match *)room->state)->is_swapped)
        people_record(after, NULL, 0, out);
}

void match_add_ending(const struct room *room, const struct match *match, const struct command *cmd,
                      enum gomoku_color winner, const char *reason, json_t *details,
                      struct decision *out)
{
    struct match after = *match;
    match_charge_turn(&after, room, cmd->received_at_ms, INT64_MAX);
    match_end(&after);
    json_t *result =
        json_pack("{s:s?, s:s}", "winner", gomoku_color_name(winner), "reason", reason);
    json_object_update_new(result, details);
    json_t *data = json_pack("{s:o, s:{}}", "result", result, "away");
    match_describe(&after, data);
    match_record_times(&after, room, events_add(&out->events, "ended", data, NULL));
    people_record(match, result, cmd->received_at_ms, out);
    match_tell_ending(room, match, result, out);
}

struct match_outcome {
    const char *reason; /* NULL while the match goes on */
    enum gomoku_color winner;
    json_t *details;
};

static struct match_outcome ending_by_foul(int point, enum gomoku_foul foul)
{
    char name[GOMOKU_NAME_SIZE];
    return (struct match_outcome){"foul", GOMOKU_WHITE,
                                  json_pack("{s:s, s:s}", "point", gomoku_point_name(point, name),
                                            "foul", gomoku_foul_name(foul))};
}

/* What the last move of `match` has brought about. */
static struct match_outcome judge_move(const struct match *match, enum gomoku_foul foul)
{
    int point = match->moves[match->move_count - 1];
    if (point == GOMOKU_PASS) {
        int before = match->move_count - 2;
        bool is_second = before >= match->given_moves && match->moves[before] == GOMOKU_PASS;
        return (struct match_outcome){is_second ? "passes" : NULL};
    }
    enum gomoku_color color = gomoku_opponent(match_next_stone(match));
    struct gomoku_line line;
    if (gomoku_wins(&match->board, point, color, &line))
        return (struct match_outcome){
            "five", color,
            json_pack("{s:o}", "line", gomoku_points_to_json(line.points, line.count))};
    int points = match->board.size * match->board.size;
    bool is_full = match->move_count >= points && gomoku_count_stones(&match->board) == points;
    /* On a full board white would get no turn in which to claim. */
    if (foul && (match->fouls == FOULS_LOSE || is_full))
        return ending_by_foul(point, foul);
    return (struct match_outcome){is_full ? "full_board" : NULL};
}

static bool judge_foul(const struct match *match, const struct gomoku_action *action,
                       enum gomoku_foul *foul, struct error *err)
{
    bool is_black_stone = action->kind == GOMOKU_MOVE && action->point != GOMOKU_PASS &&
                          match_next_stone(match) == GOMOKU_BLACK;
    *foul = is_black_stone ? gomoku_foul_at(&match->board, action->point) : GOMOKU_NO_FOUL;
    char name[GOMOKU_NAME_SIZE];
    return !*foul || match->fouls != FOULS_BLOCK ||
           REFUSE(err, "forbidden_move", "%s is forbidden to black: %s",
                  gomoku_point_name(action->point, name), gomoku_foul_name(*foul));
}

static void act_on_the_clock(const struct room *room, struct match *match,
                             const struct command *cmd, const struct gomoku_action *action)
{
    enum gomoku_color timed = match_timed_color(match);
    bool was_swapped = match->is_swapped;
    match_charge_turn(match, room, cmd->received_at_ms,
                      field_integer(cmd->args, "thought_ms", INT64_MAX));
    match_act(match, action);
    if (timed == GOMOKU_EMPTY)
        return;
    enum gomoku_color own = match->is_swapped == was_swapped ? timed : gomoku_opponent(timed);
    gomoku_clock_press(&match_edit_side(match, own)->clock, &match->control,
                       match_turn(match) != own);
}

bool match_decide_action(const struct room *room, const struct command *cmd, struct decision *out,
                         struct error *err)
{
    const struct match *match = room->state;
    enum gomoku_action_kind kind =
        (enum gomoku_action_kind)text_index(action_command_names, cmd->name);
    struct gomoku_action action;
    enum gomoku_foul foul;
    enum gomoku_color sender = match_playing_sender(room, cmd, err);
    if (!sender || !match_action_from_json(kind, cmd->args, match->board.size, &action, err))
        return false;
    if (sender != match_turn(match))
        return REFUSE(err, "not_your_turn", "it is %s's turn",
                      gomoku_color_name(match_turn(match)));
    if (!gomoku_opening_check(&match->opening, &match->board, match->move_count, &action, err) ||
        !judge_foul(match, &action, &foul, err))
        return false;

    struct match after = *match;
    act_on_the_clock(room, &after, cmd, &action);
    struct match_outcome ending =
        kind == GOMOKU_MOVE ? judge_move(&after, foul) : (struct match_outcome){0};
    if (ending.reason)
        match_end(&after);
    json_t *data = match_action_to_json(&action);
    json_object_set_new(
        data, "color",
        json_string(gomoku_color_name(kind == GOMOKU_MOVE ? match_next_stone(match) : sender)));
    if (kind == GOMOKU_CHOOSE)
        json_object_update_new(data, json_pack("{s:o, s:o}", "players",
                                               match_players_to_json(after.seats), "away",
                                               match_away_to_json(&after, room)));
    match_add_position(room, &after, action_event_names[kind], data, out);
    if (ending.reason)
        match_add_ending(room, &after, cmd, ending.winner, ending.reason, ending.details, out);
    return true;
}

bool match_decide_resign(const struct room *room, const struct command *cmd, struct decision *out,
                         struct error *err)
{
    enum gomoku_color sender = match_playing_sender(room, cmd, err);
    if (sender)
        match_add_ending(room, room->state, cmd, gomoku_opponent(sender), "resign", NULL, out);
    return sender != GOMOKU_EMPTY;
}

void match_decide_departure(const struct room *room, const struct command *cmd, const char *player,
                            struct decision *out)
{
    const struct match *match = room->state;
    struct player leaver = {0};
    TEXT_COPY(leaver.id, player);
    enum gomoku_color color = match_color_of(match, &leaver);
    if (!(color || match_invited_color(match, player)) || match->status == MATCH_OVER)
        return;
    if (match_has_begun(match))
        match_add_ending(room, match, cmd, gomoku_opponent(color), "resign", NULL, out);
    else if (match->report_to[0])
        match_add_ending(room, match, cmd, gomoku_opponent(color), "no_show", NULL, out);
    else
        match_add_ending(room, match, cmd, GOMOKU_EMPTY, "aborted", NULL, out);
}

bool match_decide_claim(const struct room *room, const struct command *cmd, struct decision *out,
                        struct error *err)
{
    const struct match *match = room->state;
    enum gomoku_color sender = match_playing_sender(room, cmd, err);
    if (!sender)
        return false;
    if (sender != GOMOKU_WHITE || match_turn(match) != GOMOKU_WHITE)
        return REFUSE(err, "not_your_turn", "white claims a foul before replying to it");
    enum gomoku_foul foul = match_open_foul(match);
    if (!foul)
        return REFUSE(err, "no_foul", "black's last move is no foul");
    struct match_outcome ending = ending_by_foul(match->moves[match->move_count - 1], foul);
    match_add_ending(room, match, cmd, ending.winner, ending.reason, ending.details, out);
    return true;
}

bool match_decide_abort(const struct room *room, const struct command *cmd, struct decision *out,
                        struct error *err)
{
    const struct match *match = room->state;
    if (access_role(&room->common, &cmd->actor) != ROLE_OWNER && !match_sender(match, cmd, err))
        return false;
    if (match->status == MATCH_OVER)
        return REFUSE(err, "match_over", "the match has ended");
    if (match_has_begun(match))
        return REFUSE(err, "match_begun", "both players have moved; resign or offer a draw");
    if (match->report_to[0] && match_color_of(match, &cmd->actor))
        return REFUSE(err, "tournament_match", "a tournament's match is played or resigned");
    match_add_ending(room, match, cmd, GOMOKU_EMPTY, "aborted", NULL, out);
    return true;
}

bool match_decide_calling_off(const struct room *room, const struct command *cmd,
                              struct decision *out, struct error *err)
{
    (void)err;
    const struct match *match = room->state;
    /* Or an organiser who plays could keep their wins, and call off each game that they lose. */
    bool must_be_rated = match->is_rated && match_has_begun(match);
    if (match->status != MATCH_OVER && !must_be_rated)
        match_add_ending(room, match, cmd, GOMOKU_EMPTY, "aborted", NULL, out);
    return true;
}

bool match_decide_restart(const struct room *room, const struct command *cmd, struct decision *out,
                          struct error *err)
{
    struct match after = *(const struct match *)room->state;
    if (!match_playing_sender(room, cmd, err))
        return false;
    if (after.opponent == OPPONENT_HUMAN)
        return REFUSE(err, "between_people", "a match between two people cannot be restarted");
    match_reset(&after);
    match_charge_turn(&after, room, cmd->received_at_ms, INT64_MAX);
    match_add_position(room, &after, "restarted",
                       json_pack("{s:o}", "players", match_players_to_json(after.seats)), out);
    return true;
}
