/* Who sits where. */
#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/games/gomoku/decisions.h"
#include "server/games/gomoku/people/people.h"
#include "server/games/gomoku/study/fair_play.h"
#include "server/store/blocks.h"

#include <sodium.h>

static const char *const colors[] = {"black", "white", "random", NULL};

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
    /* What a tournament's players go on to play is no business of its organiser's. */
    const struct player *owner = match->report_to[0] ? &seats[0] : &room->common.owner;
    decision_create(out, room->game, "seating", owner, args, id);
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

bool match_check_ratable(const struct standing *standing, struct error *err)
{
    return standing->has_account || standing->is_managed ||
           error_set(err, ERR_FORBIDDEN, "needs_account", "a rated match needs an account") ||
           error_cause(err, "rated");
}

/* Fills in the seats of a match that has only its terms. */
typedef bool seat_filler(const struct room *room, const struct command *cmd, struct match *match,
                         struct error *err);

static bool seat_creator(const struct room *room, const struct command *cmd, struct match *match,
                         struct error *err)
{
    (void)room;
    if (match->is_rated && !match_check_ratable(&cmd->standing, err))
        return false;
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
    if (match->given_moves)
        match_describe_fouls(match, data);
    /* Named in the secret, the invited are known to the room without its being in their lists. */
    json_t *secret =
        json_pack("{s:o*, s:s*, s:o*}", "invited", json_deep_copy(json_object_get(data, "invited")),
                  "report_to", field_text(cmd->args, "report_to", NULL), "no_show_s",
                  json_deep_copy(json_object_get(cmd->args, "no_show_s")));
    if (!json_object_size(secret)) {
        json_decref(secret);
        secret = NULL;
    }
    events_add(&out->events, "arranged", data, secret);
    match_tell_challenges(match, &cmd->actor, out);
    match_tell_turn(room, match, out);
    people_record(match, NULL, 0, out);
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

static void position_judged(void *room, int open_from, const struct error *err)
{
    (void)open_from;
    room_prepared(room, err);
}

/* The AI's reply to the position of a running match would be advice. */
static void judge_position(struct room *room, const struct command *cmd)
{
    struct match match = {0};
    struct error err;
    json_t *terms = match_terms_from_args(cmd->args, &err);
    if (terms && match_take_terms(&match, terms)) {
        struct gomoku_stones stones = gomoku_stones_of(&match.board);
        fair_play_check(cmd, &stones, stones.count, position_judged, room);
    } else {
        room_prepared(room, &err);
    }
    json_decref(match.terms);
    json_decref(terms);
}

void match_prepare_creation(struct room *room, struct command *cmd)
{
    if (field_is_given(cmd->args, "players"))
        match_look_up_pair(room, cmd);
    else if (json_array_size(json_object_get(cmd->args, "position")) &&
             field_choice(cmd->args, "opponent", opponent_names, 0) == OPPONENT_AI)
        judge_position(room, cmd);
    else
        room_prepared(room, NULL);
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

struct seat_request {
    struct store_op op;
    struct room *room;
    char host[ID_SIZE];
    const char *joiner;
    bool is_blocked;
};

static bool read_block(struct store_op *op, struct db *db, struct error *err)
{
    struct seat_request *request = (struct seat_request *)op;
    return db_is_blocked(db, request->host, request->joiner, &request->is_blocked, err);
}

static void block_read(struct store_op *op, const struct error *err)
{
    room_prepared(((struct seat_request *)op)->room, err);
}

void match_prepare_join(struct room *room, struct command *cmd)
{
    struct seat_request *request = cmd->prepared = xmalloc(sizeof *request);
    *request = (struct seat_request){{read_block, block_read}, room, .joiner = cmd->actor.id};
    TEXT_COPY(request->host, room->common.owner.id);
    store_read(room->hall->store, &request->op);
}

static bool check_open_seat(const struct room *room, const struct command *cmd, struct error *err)
{
    const struct match *match = room->state;
    if (room->common.visibility != VISIBILITY_PUBLIC &&
        !secret_matches(field_text(cmd->args, "invite", NULL), room->common.invite))
        return error_set(err, ERR_FORBIDDEN, "bad_invite", "joining needs the match's invite");
    if (((const struct seat_request *)cmd->prepared)->is_blocked)
        return match_refuse_blocked(err);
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
    if (match->is_rated && !match_check_ratable(&cmd->standing, err))
        return false;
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
    people_record(&after, NULL, 0, out);
    return true;
}
