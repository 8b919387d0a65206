/* A tournament as a room. */
#include "server/games/tournament/tournament.h"

#include "generated/api_fields.h"
#include "server/games/games.h"
#include "server/games/pictures/preview.h"

static void open_tournament(struct room *room)
{
    room->state = xcalloc(1, sizeof(struct tournament));
}

static void close_tournament(struct room *room)
{
    struct tournament *tournament = room->state;
    json_decref(tournament->terms);
    free(tournament->record.meetings);
    free(tournament->tables);
    free(tournament);
}

static const char *status(const struct room *room)
{
    return tournament_status_names[((const struct tournament *)room->state)->status];
}

static struct plan plan(struct room *room)
{
    const struct tournament *tournament = room->state;
    if (tournament->open_games)
        return (struct plan){"audit", tournament_audit_ms(tournament)};
    int64_t due_ms = tournament_next_round_ms(tournament);
    if (due_ms == BY_HAND ||
        (tournament->status == TOURNAMENT_WAITING && tournament->record.entrant_count < 2))
        return (struct plan){0};
    return (struct plan){"round_due", due_ms};
}

static void release(struct room *room, struct command *cmd, bool committed)
{
    (void)room, (void)committed;
    free(cmd->prepared);
}

static const struct field match_ended_fields[] = {
    {"match", FIELD_LINE, 1, ID_SIZE - 1, true},
    {"players", FIELD_OBJECT},
    {"result", FIELD_OBJECT, .required = true},
    {"turn", FIELD_TEXT},
    {"swapped", FIELD_BOOLEAN},
    {0},
};

const struct command_spec tournament_commands[] = {
    {"join", ACCESS_INVITED, api_join_tournament, tournament_decide_join, tournament_prepare_entry,
     release},
    {"withdraw", ACCESS_WATCHER, api_withdraw_from_tournament, tournament_decide_withdrawal,
     tournament_prepare_entry, release},
    {"start", ACCESS_OWNER, NULL, tournament_decide_round, tournament_prepare_round, release},
    {"next_round", ACCESS_OWNER, api_start_next_round, tournament_decide_round,
     tournament_prepare_round, release},
    {"correct", ACCESS_OWNER, api_correct_result, tournament_decide_correction},
    {"configure", ACCESS_OWNER, api_configure_tournament, tournament_decide_configuration},
    {"finish", ACCESS_OWNER, NULL, tournament_decide_finish},
    {"watch", ACCESS_WATCHER, api_watch_tournament_match, tournament_decide_watch},
    {"share", ACCESS_OWNER, api_share_room, tournament_decide_share},
    {"delete", ACCESS_WATCHER, NULL, tournament_decide_delete},
    {"round_due", ACCESS_SERVER, NULL, tournament_decide_round, tournament_prepare_round, release},
    {"match_ended", ACCESS_SERVER, match_ended_fields, tournament_decide_match_ended},
    {"audit", ACCESS_SERVER, NULL, tournament_decide_audit, tournament_prepare_audit, release},
    {0},
};

const struct query_spec tournament_queries[] = {
    {"standings", NULL, tournament_answer_standings},
    {"boards", api_get_tournament_boards, tournament_answer_boards},
    {"export", api_export_tournament, tournament_answer_export},
    {"preview", preview_fields, tournament_answer_preview, .is_internal = true},
    {0},
};

const struct game tournament_game = {
    .kind = "tournament",
    .collection = "tournaments",
    .create = {"create", ACCESS_WATCHER, api_create_tournament, tournament_decide_creation},
    .commands = tournament_commands,
    .queries = tournament_queries,
    .open = open_tournament,
    .close = close_tournament,
    .apply = tournament_apply,
    .view = tournament_view,
    .summarise = tournament_summarise,
    .status = status,
    .plan = plan,
    .replace_player = tournament_replace_player,
    .decide_departure = tournament_decide_departure,
    .save = tournament_save,
    .load = tournament_load,
    .snapshot_every = 1024,
    .ignores_quota = true,
    .stop = tournament_hurry_wall,
};
