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

/* Only the server can seat a guest without asking. */
const struct command_spec match_creations[] = {
    {"rematch", ACCESS_SERVER, api_rematch_creation, match_decide_creation},
    {0},
};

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
    const struct player *owner = &room->common.owner;
    bool holds_black = text_equal(match->seats[0].id, owner->id);
    json_t *args = json_deep_copy(match->terms);
    json_object_update_new(
        args, json_pack("{s:s, s:s}", "color", holds_black != match->is_swapped ? "white" : "black",
                        "visibility", visibility_names[room->common.visibility]));
    json_t *members = json_deep_copy(room->common.members);
    json_object_del(members, match->seats[holds_black].id);
    json_object_set_new(args, "guest", player_to_json(&match->seats[holds_black]));
    /* Those who were let in to watch follow the players. */
    json_object_set_new(args, "members", members);
    decision_create(out, room->game, "rematch", owner, args, id);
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

bool match_decide_creation(const struct room *room, const struct command *cmd, struct decision *out,
                           struct error *err)
{
    (void)room;
    json_t *terms = match_terms_from_args(cmd->args, err);
    if (!terms)
        return false;
    int opponent = field_choice(terms, "opponent", opponent_names, OPPONENT_HUMAN);
    int color = field_choice(cmd->args, "color", colors, 0);
    uint32_t seat = color < 2 ? (uint32_t)color : randombytes_uniform(2);
    struct player seats[2] = {0};
    seats[seat] = cmd->actor;
    if (opponent == OPPONENT_SELF) {
        seats[!seat] = cmd->actor;
    } else if (field_is_given(cmd->args, "guest")) {
        seats[!seat] = player_from_json(json_object_get(cmd->args, "guest"));
        common_decide_grant(&seats[!seat], ROLE_EDITOR, out);
    }
    grant_watchers(json_object_get(cmd->args, "members"), out);
    json_object_set_new(terms, "players", match_players_to_json(seats));
    events_add(&out->events, "arranged", terms, NULL);
    return true;
}

bool match_decide_join(const struct room *room, const struct command *cmd, struct decision *out,
                       struct error *err)
{
    const struct match *match = room->state;
    if (match_color_of(match, &cmd->actor) != GOMOKU_EMPTY)
        return true;
    if (room->common.visibility != VISIBILITY_PUBLIC &&
        !secret_matches(field_text(cmd->args, "invite", NULL), room->common.invite))
        return error_set(err, ERR_FORBIDDEN, "bad_invite", "joining needs the match's invite");
    if (match->opponent != OPPONENT_HUMAN || (match->seats[0].id[0] && match->seats[1].id[0]))
        return error_set(err, ERR_CONFLICT, "seat_taken", "both seats are taken");
    if (match->status == MATCH_OVER)
        return error_set(err, ERR_CONFLICT, "match_over",
                         "the invitation has expired or been withdrawn");
    struct match after = *match;
    after.seats[after.seats[0].id[0] ? 1 : 0] = cmd->actor;
    after.status = MATCH_PLAYING;
    json_t *data = json_pack("{s:o}", "players", match_players_to_json(after.seats));
    match_describe(&after, data);
    common_decide_grant(&cmd->actor, ROLE_EDITOR, out);
    events_add(&out->events, "joined", data, NULL);
    return true;
}
