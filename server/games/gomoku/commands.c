/* What may be sent to a match. */
#include "engine/base/text.h"
#include "server/games/gomoku/decisions.h"

static const struct command_spec *common_spec(const struct command *cmd)
{
    const struct command_spec *spec = common_commands;
    while (!text_equal(spec->name, cmd->name))
        spec++;
    return spec;
}

/* A match between two people is both of theirs, so each can only take it out of their own lists. */
static bool decide_delete(const struct room *room, const struct command *cmd, struct decision *out,
                          struct error *err)
{
    const struct match *match = room->state;
    bool is_joint = match->seats[0].id[0] && match->seats[1].id[0] &&
                    !text_equal(match->seats[0].id, match->seats[1].id);
    if (!is_joint || !match_color_of(match, &cmd->actor))
        return access_check(&room->common, cmd, ACCESS_OWNER, err) &&
               common_spec(cmd)->decide(room, cmd, out, err);
    if (match->status == MATCH_PLAYING && match_has_begun(match))
        return error_set(err, ERR_CONFLICT, "match_running",
                         "finish or resign the match before deleting it");
    match_decide_departure(room, cmd, cmd->actor.id, out);
    common_decide_unlisting(out);
    return true;
}

static void prepare_grant(struct room *room, struct command *cmd)
{
    common_spec(cmd)->prepare(room, cmd);
}

static void release_grant(struct room *room, struct command *cmd, bool committed)
{
    common_spec(cmd)->release(room, cmd, committed);
}

/* The owner must not be able to lock the opponent out and wait for their flag. */
static bool decide_grant(const struct room *room, const struct command *cmd, struct decision *out,
                         struct error *err)
{
    struct player grantee = {0};
    TEXT_COPY(grantee.id, field_text(cmd->args, "player", ""));
    if (match_color_of(room->state, &grantee) != GOMOKU_EMPTY)
        return error_field(err, "player", "the role of a seated player cannot change");
    return common_spec(cmd)->decide(room, cmd, out, err);
}

// clang-format off
#define SEQ_FIELD {"seq", FIELD_INTEGER, 0, INT64_MAX}
#define ACTION_FIELDS SEQ_FIELD, {"thought_ms", FIELD_INTEGER, 0, INT64_MAX}
// clang-format on

static const struct field join_fields[] = {{"invite", FIELD_LINE, 0, 100}, {0}};
static const struct field seq_fields[] = {SEQ_FIELD, {0}};
static const struct field move_fields[] = {{"point", FIELD_LINE, 1, 8, true}, ACTION_FIELDS, {0}};
static const struct field choose_fields[] = {
    {"choice", FIELD_CHOICE, .required = true, .choices = gomoku_choice_names}, ACTION_FIELDS, {0}};
static const struct field declare_fields[] = {
    {"count", FIELD_INTEGER, 1, GOMOKU_MAX_DECLARED, true}, ACTION_FIELDS, {0}};
static const struct field offer_fields[] = {
    {"points", FIELD_ARRAY, 1, GOMOKU_MAX_OFFERS, true}, ACTION_FIELDS, {0}};
static const struct field answer_fields[] = {
    {"proposal", FIELD_CHOICE, .required = true, .choices = proposal_names}, SEQ_FIELD, {0}};

const struct command_spec match_commands[] = {
    {"move", ACCESS_WATCHER, move_fields, match_decide_action},
    {"choose", ACCESS_WATCHER, choose_fields, match_decide_action},
    {"declare", ACCESS_WATCHER, declare_fields, match_decide_action},
    {"offer", ACCESS_WATCHER, offer_fields, match_decide_action},
    {"join", ACCESS_INVITED, join_fields, match_decide_join},
    {"resign", ACCESS_WATCHER, seq_fields, match_decide_resign},
    {"claim", ACCESS_WATCHER, seq_fields, match_decide_claim},
    {"claim_win", ACCESS_WATCHER, NULL, match_decide_claim_win},
    {"abort", ACCESS_WATCHER, NULL, match_decide_abort},
    {"restart", ACCESS_WATCHER, seq_fields, match_decide_restart},
    {"draw", ACCESS_WATCHER, seq_fields, match_decide_proposal},
    {"takeback", ACCESS_WATCHER, seq_fields, match_decide_proposal},
    {"rematch", ACCESS_WATCHER, NULL, match_decide_proposal},
    {"accept", ACCESS_WATCHER, answer_fields, match_decide_accept},
    {"decline", ACCESS_WATCHER, answer_fields, match_decide_decline},
    {"delete", ACCESS_WATCHER, NULL, decide_delete},
    {"grant", ACCESS_OWNER, common_grant_fields, decide_grant, prepare_grant, release_grant},
    {"deadline", ACCESS_SERVER, NULL, match_decide_deadline},
    {0},
};
