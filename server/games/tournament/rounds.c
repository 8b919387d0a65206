/* Pairing and seating a round, and the end that follows the last one. */
#include "engine/base/text.h"
#include "engine/tournament/pairing.h"
#include "server/games/games.h"
#include "server/games/gomoku/match.h"
#include "server/games/tournament/tournament.h"

struct pairing_job {
    struct task task;
    struct room *room;
    /* Its meetings are the room's, which runs no other command meanwhile. */
    struct tournament_record record;
    int round_limit;
    bool has_run;
    struct paired_round round;
};

int64_t tournament_next_round_ms(const struct tournament *tournament)
{
    if (tournament->status == TOURNAMENT_WAITING)
        return tournament->settings.starts_at_ms;
    return tournament->status == TOURNAMENT_OVER || tournament->open_games ||
                   tournament->settings.pause_s == BY_HAND
               ? BY_HAND
               : tournament->round_changed_ms + tournament->settings.pause_s * 1000;
}

int tournament_count_rounds(const struct tournament *tournament)
{
    struct tournament_record record = tournament->record;
    int limit = tournament->settings.round_limit;
    if (tournament->status == TOURNAMENT_OVER)
        return record.round_count;
    if (record.system == SYSTEM_SWISS)
        return limit ? limit : swiss_usual_rounds(record.entrant_count);
    if (!record.round_count)
        record.starter_count = record.entrant_count;
    int count = record.round_count + round_robin_rounds_left(&record);
    return limit ? MIN_OF(limit, count) : count;
}

/* False with no `code` in `err` if the command has nothing to do. */
static bool check_round(const struct tournament *tournament, const struct command *cmd,
                        struct error *err)
{
    const struct tournament_record *record = &tournament->record;
    int64_t due_ms = tournament_next_round_ms(tournament);
    int64_t wanted = field_integer(cmd->args, "round", record->round_count + 1);
    *err = (struct error){0};
    if (cmd->from_server)
        return due_ms != BY_HAND && cmd->received_at_ms >= due_ms && record->entrant_count >= 2;
    if (wanted <= record->round_count)
        return false;
    if (tournament->status == TOURNAMENT_OVER)
        return error_set(err, ERR_CONFLICT, "tournament_over", "the tournament has ended");
    if (text_equal(cmd->name, "start") && record->round_count)
        return error_set(err, ERR_CONFLICT, "already_started", "the tournament has started");
    if (!text_equal(cmd->name, "start") && !record->round_count)
        return error_set(err, ERR_CONFLICT, "not_started", "send start for the first round");
    if (tournament->open_games)
        return error_set(err, ERR_CONFLICT, "round_running",
                         "round %d has %d games without a result; wait, or correct them",
                         record->round_count, tournament->open_games);
    if (wanted > record->round_count + 1)
        return error_field(err, "round", "the next round is %d", record->round_count + 1);
    return record->entrant_count >= 2 ||
           error_set(err, ERR_CONFLICT, "too_few_players", "a tournament needs two players");
}

static void pair(struct task *task)
{
    struct pairing_job *job = (struct pairing_job *)task;
    if (job->record.system == SYSTEM_SWISS)
        swiss_pair(&job->record, job->record.round_count + 1 < job->round_limit, &job->round);
    else
        round_robin_pair(&job->record, &job->round);
    job->has_run = true;
}

static void paired(struct task *task)
{
    struct pairing_job *job = (struct pairing_job *)task;
    struct error err;
    error_format(&err, ERR_UNAVAILABLE, "stopping", "the server is stopping");
    room_prepared(job->room, job->has_run ? NULL : &err);
}

void tournament_prepare_round(struct room *room, struct command *cmd)
{
    const struct tournament *tournament = room->state;
    struct error err;
    if (!check_round(tournament, cmd, &err)) {
        room_prepared(room, err.code ? &err : NULL);
        return;
    }
    struct pairing_job *job = cmd->prepared = xmalloc(sizeof *job);
    *job = (struct pairing_job){{pair, paired, TASK_INTERACTIVE}, room, tournament->record};
    if (job->record.system == SYSTEM_SWISS)
        job->round_limit = tournament_count_rounds(tournament);
    if (!job->record.round_count)
        job->record.starter_count = job->record.entrant_count;
    room_submit_job(room, room->hall->search, &job->task);
}

void tournament_seat(const struct room *room, const struct meeting *meeting, char match[ID_SIZE],
                     struct decision *out)
{
    const struct tournament *tournament = room->state;
    const struct player seats[] = {tournament->entrants[meeting->black].player,
                                   tournament->entrants[meeting->white].player};
    json_t *args = json_deep_copy(tournament->terms);
    json_object_update_new(
        args, json_pack("{s:o, s:s, s:s, s:I}", "players", match_players_to_json(seats),
                        "visibility", visibility_names[room->common.visibility], "report_to",
                        room->id, "no_show_s", (json_int_t)tournament->settings.no_show_s));
    decision_create(out, &gomoku_game, "seating", &room->common.owner, args, match);
}

static json_t *number_entrants(const struct meeting *meetings, size_t count)
{
    json_t *numbers = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(numbers, json_integer(meetings[i].black));
        json_array_append_new(numbers, json_integer(meetings[i].white));
    }
    return json_pack("{s:o}", "entrants", numbers);
}

static void add_ending(const struct room *room, const struct tournament_record *record,
                       const struct meeting *byes, size_t bye_count, bool has_no_pairing,
                       struct decision *out)
{
    const struct tournament *tournament = room->state;
    json_t *round = tournament_round_to_json(tournament, byes, NULL, bye_count);
    events_add(&out->events, "ended",
               json_pack("{s:b, s:O}", "no_pairing", has_no_pairing, "byes",
                         json_object_get(round, "byes")),
               number_entrants(byes, bye_count));
    json_decref(round);
    const char *organiser = room->common.owner.id;
    decision_notify(out, organiser, "tournament_ended", NULL);
    for (int i = 0; i < record->entrant_count; i++) {
        const char *player = tournament->entrants[i].player.id;
        if (!record->entrants[i].has_withdrawn && !text_equal(player, organiser))
            decision_notify(out, player, "tournament_ended", NULL);
    }
}

void tournament_end_if_done(const struct room *room, const struct tournament_record *after,
                            int round_limit, struct decision *out)
{
    if (((const struct tournament *)room->state)->status != TOURNAMENT_PLAYING)
        return;
    if (after->system == SYSTEM_ROUND_ROBIN && !round_robin_rounds_left(after)) {
        size_t count;
        struct meeting *byes = round_robin_owed_byes(after, &count);
        add_ending(room, after, byes, count, false, out);
        free(byes);
    } else if (round_limit && after->round_count >= round_limit) {
        add_ending(room, after, NULL, 0, false, out);
    }
}

void tournament_tell_round(const struct tournament *tournament, const struct meeting *meeting,
                           const struct meeting_table *table, struct decision *out)
{
    for (int is_white = 0; is_white < (meeting->is_bye ? 1 : 2); is_white++)
        decision_notify(out,
                        tournament->entrants[is_white ? meeting->white : meeting->black].player.id,
                        "round_started",
                        json_pack("{s:s, s:i, s:s?}", "name", tournament->settings.name, "round",
                                  table->round, "match", meeting->is_bye ? NULL : table->match));
}

static void add_round(const struct room *room, const struct pairing_job *job, struct decision *out)
{
    const struct tournament *tournament = room->state;
    const struct meeting *meetings = job->round.meetings;
    size_t count = (size_t)job->round.count;
    int number = tournament->record.round_count + 1;
    struct meeting_table tables[TOURNAMENT_MAX_ENTRANTS];
    for (size_t i = 0; i < count; i++) {
        tables[i] = (struct meeting_table){.round = number};
        if (!meetings[i].is_bye)
            tournament_seat(room, &meetings[i], tables[i].match, out);
        tournament_tell_round(tournament, &meetings[i], &tables[i], out);
    }
    json_t *data = tournament_round_to_json(tournament, meetings, tables, count);
    json_object_set_new(data, "round", json_integer(number));
    events_add(&out->events, "paired", data, number_entrants(meetings, count));
}

bool tournament_decide_round(const struct room *room, const struct command *cmd,
                             struct decision *out, struct error *err)
{
    (void)err;
    const struct tournament *tournament = room->state;
    const struct pairing_job *job = cmd->prepared;
    if (!job)
        return true;
    if (!job->round.count) {
        /* A round robin gets here only when two entrants have turned out to be one. */
        if (tournament->record.system == SYSTEM_SWISS)
            add_ending(room, &tournament->record, NULL, 0, true, out);
        else
            tournament_end_if_done(room, &tournament->record, 0, out);
        return true;
    }
    if (job->round_limit && !tournament->settings.round_limit) {
        struct tournament_settings settings = tournament->settings;
        settings.round_limit = job->round_limit;
        events_add(&out->events, "configured", tournament_settings_to_json(&settings), NULL);
    }
    add_round(room, job, out);
    return true;
}
