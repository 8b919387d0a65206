/* A match's terms, and who sits where. */
#include "engine/base/text.h"
#include "engine/gomoku/ai/search.h"
#include "generated/api_fields.h"
#include "server/games/gomoku/decisions.h"

#include <sodium.h>

enum { DEFAULT_LEVEL = 3, DEFAULT_MAIN_S = 1200, DEFAULT_BYOYOMI_S = 60 };

const char *const opponent_names[] = {"human", "ai", "self", NULL};
const char *const foul_handling_names[] = {"block", "lose", "claim", NULL};
static const char *const colors[] = {"black", "white", "random", NULL};

static json_t *clock_from_args(const json_t *args, int opponent, struct error *err)
{
    const json_t *clock = json_object_get(args, "clock");
    if (clock ? json_is_null(clock) : opponent == OPPONENT_AI)
        return json_null();
    json_int_t main_s = field_integer(clock, "main_s", DEFAULT_MAIN_S);
    json_int_t increment_s = field_integer(clock, "increment_s", 0);
    json_int_t byoyomi_s = field_integer(clock, "byoyomi_s", increment_s ? 0 : DEFAULT_BYOYOMI_S);
    json_int_t periods = field_integer(clock, "periods", byoyomi_s ? 1 : 0);
    if (!main_s && !(byoyomi_s && periods)) {
        (void)(error_field(err, "clock",
                           "a clock needs main time or byo-yomi; give null for no clock") ||
               error_cause(err, "no_time"));
        return NULL;
    }
    return json_pack("{s:I, s:I, s:I, s:I}", "main_s", main_s, "byoyomi_s", byoyomi_s, "periods",
                     periods, "increment_s", increment_s);
}

static bool read_procedure(const json_t *args, int size, enum gomoku_procedure *procedure,
                           struct error *err)
{
    *procedure = (enum gomoku_procedure)field_choice(
        args, "opening", gomoku_procedure_names, size % 2 ? GOMOKU_OPEN_CENTER : GOMOKU_OPEN_FREE);
    return size % 2 || !gomoku_procedure_needs_center(*procedure) ||
           error_field(err, "opening", "a board of size %d has no centre; open with free or swap2",
                       size) ||
           error_cause(err, "no_center");
}

json_t *match_terms_from_args(const json_t *args, struct error *err)
{
    struct gomoku_board board;
    enum gomoku_procedure procedure;
    if (!gomoku_board_from_json(args, &board, err) ||
        !read_procedure(args, board.size, &procedure, err))
        return NULL;
    int opponent = field_choice(args, "opponent", opponent_names, OPPONENT_HUMAN);
    json_t *clock = clock_from_args(args, opponent, err);
    if (!clock)
        return NULL;
    json_t *level = opponent == OPPONENT_AI
                        ? json_integer(field_integer(args, "level", DEFAULT_LEVEL))
                        : json_null();
    return json_pack("{s:s, s:i, s:s, s:o, s:s, s:s, s:o}", "rule", gomoku_rule_names[board.rule],
                     "size", board.size, "opponent", opponent_names[opponent], "level", level,
                     "fouls", field_text(args, "fouls", "block"), "opening",
                     gomoku_procedure_names[procedure], "clock", clock);
}

void match_create_rematch(const struct room *room, struct decision *out, char id[ID_SIZE])
{
    const struct match *match = room->state;
    const struct player seats[2] = {match->seats[!match->is_swapped],
                                    match->seats[match->is_swapped]};
    /* Those who were let in to watch follow the players. */
    json_t *members = json_deep_copy(room->common.members), *args = json_deep_copy(match->terms);
    json_object_del(members, seats[0].id);
    json_object_del(members, seats[1].id);
    json_object_update_new(
        args, json_pack("{s:o, s:o, s:s}", "players", match_players_to_json(seats), "members",
                        members, "visibility", visibility_names[room->common.visibility]));
    decision_create(out, room->game, "seating", &room->common.owner, args, id);
}

static void grant_watchers(json_t *members, struct decision *out)
{
    const char *id;
    json_t *member;
    json_object_foreach (members, id, member) {
        struct player watcher = player_from_json(member);
        TEXT_COPY(watcher.id, id);
        common_decide_grant(&watcher, ROLE_VIEWER, out);
    }
}

/* Fills in the seats of a match that has only its terms. */
typedef bool seat_filler(const struct room *room, const struct command *cmd, struct match *match,
                         struct error *err);

static bool seat_creator(const struct room *room, const struct command *cmd, struct match *match,
                         struct error *err)
{
    (void)room, (void)err;
    int color = field_choice(cmd->args, "color", colors, 0);
    uint32_t seat = color < 2 ? (uint32_t)color : randombytes_uniform(2);
    match->seats[seat] = cmd->actor;
    if (match->opponent == OPPONENT_SELF)
        match->seats[!seat] = cmd->actor;
    return true;
}

static bool seat_without_asking(const struct room *room, const struct command *cmd,
                                struct match *match, struct error *err)
{
    (void)room, (void)err;
    match_players_from_json(json_object_get(cmd->args, "players"), match->seats);
    return true;
}

static void add_arrangement(const struct room *room, const struct command *cmd, struct match *match,
                            struct decision *out)
{
    match_settle_status(match);
    for (int i = 0; i < 2; i++)
        if (match->seats[i].id[0] && !text_equal(match->seats[i].id, cmd->actor.id))
            common_decide_grant(&match->seats[i], ROLE_EDITOR, out);
    grant_watchers(json_object_get(cmd->args, "members"), out);
    json_t *data = json_deep_copy(match->terms);
    match_describe_seats(match, data);
    /* Named in the secret, the invited are known to the room without its being in their lists. */
    json_t *secret =
        json_pack("{s:o*, s:s*}", "invited", json_deep_copy(json_object_get(data, "invited")),
                  "report_to", field_text(cmd->args, "report_to", NULL));
    if (!json_object_size(secret)) {
        json_decref(secret);
        secret = NULL;
    }
    events_add(&out->events, "arranged", data, secret);
    match_tell_challenges(match, &cmd->actor, out);
    match_tell_turn(room, match, out);
}

static bool arrange(const struct room *room, const struct command *cmd, seat_filler *fill_seats,
                    struct decision *out, struct error *err)
{
    struct match match = {0};
    json_t *terms = match_terms_from_args(cmd->args, err);
    bool ok = terms && match_take_terms(&match, terms) && fill_seats(room, cmd, &match, err);
    if (ok)
        add_arrangement(room, cmd, &match, out);
    json_decref(match.terms);
    json_decref(terms);
    return ok;
}

bool match_decide_creation(const struct room *room, const struct command *cmd, struct decision *out,
                           struct error *err)
{
    return arrange(room, cmd, cmd->prepared ? match_seat_named_pair : seat_creator, out, err);
}

static bool decide_seating(const struct room *room, const struct command *cmd, struct decision *out,
                           struct error *err)
{
    return arrange(room, cmd, seat_without_asking, out, err);
}

const struct command_spec match_creations[] = {
    {"seating", ACCESS_SERVER, api_match_seating, decide_seating},
    {0},
};

static bool check_open_seat(const struct room *room, const struct command *cmd, struct error *err)
{
    const struct match *match = room->state;
    if (room->common.visibility != VISIBILITY_PUBLIC &&
        !secret_matches(field_text(cmd->args, "invite", NULL), room->common.invite))
        return error_set(err, ERR_FORBIDDEN, "bad_invite", "joining needs the match's invite");
    if (match_awaits_invited(match))
        return error_set(err, ERR_CONFLICT, "seat_taken", "the seat is kept for another player");
    return (match->opponent == OPPONENT_HUMAN &&
            !(match->seats[0].id[0] && match->seats[1].id[0])) ||
           error_set(err, ERR_CONFLICT, "seat_taken", "both seats are taken");
}

bool match_decide_join(const struct room *room, const struct command *cmd, struct decision *out,
                       struct error *err)
{
    const struct match *match = room->state;
    if (match_color_of(match, &cmd->actor) != GOMOKU_EMPTY)
        return true;
    enum gomoku_color kept = match_invited_color(match, cmd->actor.id);
    if (!kept && !check_open_seat(room, cmd, err))
        return false;
    if (match->status == MATCH_OVER)
        return error_set(err, ERR_CONFLICT, "match_over",
                         "the invitation has expired or been withdrawn");
    struct match after = *match;
    bool is_white = kept ? kept == GOMOKU_WHITE : match->seats[0].id[0] != '\0';
    after.seats[is_white] = cmd->actor;
    after.invited[is_white] = (struct player){0};
    match_settle_status(&after);
    json_t *data = json_object();
    match_describe_seats(&after, data);
    match_describe(&after, data);
    common_decide_grant(&cmd->actor, ROLE_EDITOR, out);
    events_add(&out->events, after.status == MATCH_PLAYING ? "joined" : "seated", data, NULL);
    match_tell_turn(room, &after, out);
    return true;
}
