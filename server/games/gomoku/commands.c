/* What may be sent to a match. */
#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/games/gomoku/decisions.h"

static const struct command_spec *common_spec(const struct command *cmd)
{
    const struct command_spec *spec = common_commands;
    while (!text_equal(spec->name, cmd->name))
        spec++;
    return spec;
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

/* A tournament's wall and exports show its matches to whoever may see the tournament. */
static bool decide_share(const struct room *room, const struct command *cmd, struct decision *out,
                         struct error *err)
{
    const char *present = visibility_names[room->common.visibility];
    if (((const struct match *)room->state)->report_to[0] && !cmd->from_server &&
        !text_equal(field_text(cmd->args, "visibility", present), present))
        return error_set(err, ERR_CONFLICT, "tournament_match",
                         "a tournament's match has the tournament's visibility; change that") ||
               error_cause(err, "visibility");
    return common_spec(cmd)->decide(room, cmd, out, err);
}

static const struct field admission_fields[] = {{"player", FIELD_OBJECT, .required = true}, {0}};

/* For someone who may watch the tournament that the match is played in. */
static bool decide_admission(const struct room *room, const struct command *cmd,
                             struct decision *out, struct error *err)
{
    (void)err;
    struct player watcher = player_from_json(json_object_get(cmd->args, "player"));
    if (access_role(&room->common, &watcher) == ROLE_NONE)
        common_decide_grant(&watcher, ROLE_VIEWER, out);
    return true;
}

const struct command_spec match_commands[] = {
    {"move", ACCESS_WATCHER, api_play_move, match_decide_action},
    {"choose", ACCESS_WATCHER, api_choose_in_opening, match_decide_action},
    {"declare", ACCESS_WATCHER, api_declare_fifth_moves, match_decide_action},
    {"offer", ACCESS_WATCHER, api_offer_fifth_moves, match_decide_action},
    {"join", ACCESS_INVITED, api_join_match, match_decide_join, match_prepare_join,
     match_release_prepared},
    {"decline_challenge", ACCESS_INVITED, NULL, match_decide_declining},
    {"resign", ACCESS_WATCHER, api_resign_match, match_decide_resign},
    {"claim", ACCESS_WATCHER, api_claim_foul, match_decide_claim},
    {"claim_win", ACCESS_WATCHER, NULL, match_decide_claim_win},
    {"abort", ACCESS_WATCHER, NULL, match_decide_abort},
    {"restart", ACCESS_WATCHER, api_restart_match, match_decide_restart},
    {"draw", ACCESS_WATCHER, api_propose_draw, match_decide_proposal},
    {"takeback", ACCESS_WATCHER, api_propose_takeback, match_decide_proposal},
    {"rematch", ACCESS_WATCHER, NULL, match_decide_proposal},
    {"accept", ACCESS_WATCHER, api_accept_proposal, match_decide_accept},
    {"decline", ACCESS_WATCHER, api_decline_proposal, match_decide_decline},
    {"delete", ACCESS_WATCHER, NULL, match_decide_delete},
    {"grant", ACCESS_OWNER, api_grant_room_role, decide_grant, prepare_grant, release_grant},
    {"share", ACCESS_OWNER, api_share_room, decide_share},
    {"admit", ACCESS_SERVER, admission_fields, decide_admission},
    {"call_off", ACCESS_SERVER, NULL, match_decide_calling_off},
    {"deadline", ACCESS_SERVER, NULL, match_decide_deadline},
    {0},
};
