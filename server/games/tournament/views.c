/* What a tournament shows. */
#include "engine/tournament/ranking.h"
#include "server/games/pictures/preview.h"
#include "server/games/tournament/tournament.h"

enum { LEADERS_IN_SUMMARY = 3 };

static const char *id_of(const struct tournament *tournament, int entrant)
{
    return entrant == NO_ENTRANT ? NULL : tournament->entrants[entrant].player.id;
}

static json_t *pairing_to_json(const struct tournament *tournament, const struct meeting *meeting,
                               const struct meeting_table *table)
{
    bool says_why = meeting->score != SCORE_OPEN && table->reason != SCORED_BY_PLAY;
    return json_pack("{s:s, s:s, s:s, s:s?, s:s*}", "black", id_of(tournament, meeting->black),
                     "white", id_of(tournament, meeting->white), "match", table->match, "result",
                     game_score_names[meeting->score], "reason",
                     says_why ? score_reason_names[table->reason] : NULL);
}

json_t *tournament_round_to_json(const struct tournament *tournament,
                                 const struct meeting *meetings, const struct meeting_table *tables,
                                 size_t count)
{
    json_t *pairings = json_array(), *byes = json_array();
    for (size_t i = 0; i < count; i++)
        if (meetings[i].is_bye)
            json_array_append_new(byes, json_pack("{s:s, s:s?}", "player",
                                                  id_of(tournament, meetings[i].black), "absent",
                                                  id_of(tournament, meetings[i].white)));
        else
            json_array_append_new(pairings, pairing_to_json(tournament, &meetings[i], &tables[i]));
    return json_pack("{s:o, s:s?, s:o}", "pairings", pairings, "bye",
                     field_text(json_array_get(byes, 0), "player", NULL), "byes", byes);
}

static json_t *rounds_to_json(const struct tournament *tournament)
{
    const struct tournament_record *record = &tournament->record;
    json_t *rounds = json_array();
    for (size_t start = 0, end = 0; start < record->meeting_count; start = end) {
        while (end < record->meeting_count &&
               tournament->tables[end].round == tournament->tables[start].round)
            end++;
        json_array_append_new(rounds,
                              tournament_round_to_json(tournament, record->meetings + start,
                                                       tournament->tables + start, end - start));
    }
    return rounds;
}

/* 2, not 2.0. */
static json_t *points_to_json(double points)
{
    return points == (double)(int)points ? json_integer((int)points) : json_real(points);
}

static json_t *standings_to_json(const struct tournament *tournament, int most)
{
    const struct tournament_record *record = &tournament->record;
    struct ranked_entrant rows[TOURNAMENT_MAX_ENTRANTS];
    tournament_rank(record, rows);
    json_t *standings = json_array();
    for (const struct ranked_entrant *row = rows; row < rows + MIN_OF(record->entrant_count, most);
         row++) {
        const struct entrant *entrant = &tournament->entrants[row->entrant];
        bool has_withdrawn = record->entrants[row->entrant].has_withdrawn;
        json_array_append_new(
            standings,
            json_pack("{s:i, s:o, s:o, s:o, s:o, s:i, s:s?}", "rank", row->rank, "player",
                      player_to_json(&entrant->player), "points", points_to_json(row->points),
                      "buchholz", points_to_json(row->buchholz), "sonneborn_berger",
                      points_to_json(row->sonneborn_berger), "wins", row->wins, "withdrawn",
                      has_withdrawn ? withdrawal_names[entrant->withdrawal] : NULL));
    }
    return standings;
}

static void add_progress(const struct tournament *tournament, json_t *json)
{
    int64_t next_round_ms = tournament_next_round_ms(tournament);
    json_object_set_new(json, "round_count", json_integer(tournament_count_rounds(tournament)));
    json_object_set_new(json, "next_round_ms",
                        next_round_ms == BY_HAND ? json_null() : json_integer(next_round_ms));
}

static void add_outline(const struct tournament *tournament, json_t *json)
{
    json_object_update_new(json, tournament_settings_to_json(&tournament->settings));
    json_object_update_new(json, json_pack("{s:s, s:O, s:s}", "system",
                                           tournament_system_names[tournament->record.system],
                                           "terms", tournament->terms, "status",
                                           tournament_status_names[tournament->status]));
    add_progress(tournament, json);
}

void tournament_summarise(const struct room *room, json_t *summary)
{
    const struct tournament *tournament = room->state;
    add_outline(tournament, summary);
    json_object_update_new(summary,
                           json_pack("{s:i, s:i, s:o}", "round", tournament->record.round_count,
                                     "player_count", tournament->record.entrant_count, "leaders",
                                     standings_to_json(tournament, LEADERS_IN_SUMMARY)));
}

void tournament_view(const struct room *room, const struct player *viewer, json_t *view)
{
    (void)viewer;
    const struct tournament *tournament = room->state;
    add_outline(tournament, view);
    json_object_update_new(view, json_pack("{s:b, s:o, s:o}", "no_pairing",
                                           tournament->ran_out_of_pairings, "rounds",
                                           rounds_to_json(tournament), "standings",
                                           standings_to_json(tournament, TOURNAMENT_MAX_ENTRANTS)));
}

void tournament_answer_standings(struct room *room, struct command *cmd)
{
    json_t *answer = json_pack("{s:I, s:o}", "seq", (json_int_t)room->seq, "standings",
                               standings_to_json(room->state, TOURNAMENT_MAX_ENTRANTS));
    add_progress(room->state, answer);
    command_answer(cmd, answer);
}

void tournament_answer_preview(struct room *room, struct command *cmd)
{
    const struct tournament *tournament = room->state;
    const char *system = tournament->record.system == SYSTEM_SWISS
                             ? preview_phrase(cmd, "Swiss tournament", "瑞士制比赛")
                             : preview_phrase(cmd, "Round robin", "循环赛");
    const char *const statuses[] = {preview_phrase(cmd, "Taking entries", "报名中"),
                                    preview_phrase(cmd, "Under way", "进行中"),
                                    preview_phrase(cmd, "Finished", "已结束")};
    preview_answer(room, cmd, "tournaments", json_string(tournament->settings.name),
                   json_sprintf(preview_phrase(cmd, "%s · Players: %d · %s", "%s · %d 人 · %s"),
                                system, tournament->record.entrant_count,
                                statuses[tournament->status]));
}
