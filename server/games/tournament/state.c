/* How a tournament's log, or its snapshot, becomes its state. */
#include "engine/base/text.h"
#include "server/games/tournament/tournament.h"

const char *const tournament_status_names[] = {"waiting", "playing", "over", NULL};
const char *const score_reason_names[] = {"played", "forfeit", "organiser", NULL};
const char *const withdrawal_names[] = {"choice", "no_show", "removed", "deleted", NULL};

int tournament_find_entrant(const struct tournament *tournament, const char *player)
{
    int found = NO_ENTRANT;
    for (int i = tournament->record.entrant_count - 1; i >= 0; i--)
        if (text_equal(tournament->entrants[i].player.id, player) &&
            (found == NO_ENTRANT || tournament->record.entrants[found].has_withdrawn ||
             !tournament->record.entrants[i].has_withdrawn))
            found = i;
    return found;
}

ptrdiff_t tournament_find_match(const struct tournament *tournament, const char *match)
{
    ptrdiff_t at = match[0] ? (ptrdiff_t)tournament->record.meeting_count - 1 : -1;
    while (at >= 0 && !text_equal(tournament->tables[at].match, match))
        at--;
    return at;
}

static void find_persons(struct tournament *tournament)
{
    for (int i = 0; i < tournament->record.entrant_count; i++) {
        int first = 0;
        while (
            !text_equal(tournament->entrants[first].player.id, tournament->entrants[i].player.id))
            first++;
        tournament->record.entrants[i].person = first;
    }
}

static bool is_entrant(const struct tournament *tournament, int64_t entrant)
{
    return entrant >= 0 && entrant < tournament->record.entrant_count;
}

/* Before the start it leaves no trace. */
static void withdraw(struct tournament *tournament, int entrant, enum withdrawal why)
{
    struct tournament_record *record = &tournament->record;
    record->entrants[entrant].has_withdrawn = true;
    tournament->entrants[entrant].withdrawal = why;
    if (tournament->status != TOURNAMENT_WAITING)
        return;
    for (record->entrant_count--; entrant < record->entrant_count; entrant++) {
        record->entrants[entrant] = record->entrants[entrant + 1];
        tournament->entrants[entrant] = tournament->entrants[entrant + 1];
    }
    find_persons(tournament);
}

/* Someone who had entered both as a guest and by their account goes on with the earlier entry. */
void tournament_replace_player(struct room *room, const char *old_id, const struct player *player)
{
    struct tournament *tournament = room->state;
    for (int i = 0; i < tournament->record.entrant_count; i++)
        if (text_equal(tournament->entrants[i].player.id, old_id))
            tournament->entrants[i].player = *player;
    int kept = tournament_find_entrant(tournament, player->id);
    for (int i = tournament->record.entrant_count - 1; i > kept; i--)
        if (text_equal(tournament->entrants[i].player.id, player->id) &&
            !tournament->record.entrants[i].has_withdrawn)
            withdraw(tournament, i, WITHDREW_BY_CHOICE);
    find_persons(tournament);
}

static bool take_entrant(struct tournament *tournament, int64_t number, const json_t *player,
                         int64_t rating)
{
    struct tournament_record *record = &tournament->record;
    if (number == record->entrant_count && number < TOURNAMENT_MAX_ENTRANTS)
        record->entrants[record->entrant_count++].rating = (int)rating;
    if (!is_entrant(tournament, number))
        return false;
    record->entrants[number].has_withdrawn = false;
    tournament->entrants[number].player = player_from_json(player);
    return true;
}

static bool take_meeting(struct tournament *tournament, struct meeting meeting,
                         struct meeting_table table)
{
    struct tournament_record *record = &tournament->record;
    if (!is_entrant(tournament, meeting.black) ||
        !(is_entrant(tournament, meeting.white) || (meeting.is_bye && meeting.white == NO_ENTRANT)))
        return false;
    size_t at = record->meeting_count++;
    record->meetings =
        xgrow(record->meetings, &tournament->meeting_capacity, at + 1, sizeof meeting);
    tournament->tables =
        xgrow(tournament->tables, &tournament->table_capacity, at + 1, sizeof table);
    record->meetings[at] = meeting;
    tournament->tables[at] = table;
    tournament->open_games += meeting.score == SCORE_OPEN;
    return true;
}

/* The secret has two entrants for each of the event's pairings, and then for each bye. */
static bool take_meetings(struct tournament *tournament, const struct event *event)
{
    const json_t *numbers = json_object_get(event->secret, "entrants");
    for (size_t i = 0; i < json_array_size(numbers) / 2; i++) {
        const json_t *pairing = json_array_get(json_object_get(event->data, "pairings"), i);
        struct meeting meeting = {(int)json_integer_value(json_array_get(numbers, 2 * i)),
                                  (int)json_integer_value(json_array_get(numbers, 2 * i + 1)),
                                  !pairing, pairing ? SCORE_OPEN : SCORE_BLACK};
        struct meeting_table table = {.round = tournament->record.round_count};
        TEXT_COPY(table.match, field_text(pairing, "match", ""));
        if (!take_meeting(tournament, meeting, table))
            return false;
    }
    return true;
}

static bool take_founding(struct tournament *tournament, const json_t *json)
{
    if (tournament->terms)
        return false;
    tournament->terms = json_deep_copy(json_object_get(json, "terms"));
    tournament->record.system =
        (enum tournament_system)field_choice(json, "system", tournament_system_names, 0);
    tournament_settings_update(&tournament->settings, json);
    return tournament->terms != NULL;
}

static bool apply_founding(struct tournament *tournament, const struct event *event)
{
    return take_founding(tournament, event->data);
}

static bool apply_configuration(struct tournament *tournament, const struct event *event)
{
    tournament_settings_update(&tournament->settings, event->data);
    return true;
}

static bool apply_entry(struct tournament *tournament, const struct event *event)
{
    int64_t number = field_integer(event->secret, "entrant", NO_ENTRANT);
    bool is_new = number == tournament->record.entrant_count;
    if (!take_entrant(tournament, number, json_object_get(event->data, "player"),
                      field_integer(event->secret, "rating", 0)))
        return false;
    if (is_new)
        tournament->record.entrants[number].person = (int)number;
    return true;
}

static bool apply_withdrawal(struct tournament *tournament, const struct event *event)
{
    int64_t number = field_integer(event->secret, "entrant", NO_ENTRANT);
    if (!is_entrant(tournament, number))
        return false;
    withdraw(tournament, (int)number,
             (enum withdrawal)field_choice(event->data, "reason", withdrawal_names, 0));
    return true;
}

static bool apply_round(struct tournament *tournament, const struct event *event)
{
    if (tournament->status == TOURNAMENT_OVER || tournament->open_games)
        return false;
    if (!tournament->record.round_count++)
        tournament->record.starter_count = tournament->record.entrant_count;
    tournament->status = TOURNAMENT_PLAYING;
    tournament->round_changed_ms = event->at_ms;
    return take_meetings(tournament, event);
}

static bool apply_score(struct tournament *tournament, const struct event *event)
{
    ptrdiff_t at = tournament_find_match(tournament, field_text(event->data, "match", ""));
    int score = field_choice(event->data, "result", game_score_names, -1);
    if (at < 0 || score < 0)
        return false;
    struct meeting *meeting = &tournament->record.meetings[at];
    enum score_reason reason =
        (enum score_reason)field_choice(event->data, "reason", score_reason_names, 0);
    if (meeting->score == SCORE_OPEN && !--tournament->open_games)
        tournament->round_changed_ms = event->at_ms;
    meeting->score = (enum game_score)score;
    meeting->is_forfeit = reason == SCORED_BY_FORFEIT || score == SCORE_NONE;
    tournament->tables[at].reason = reason;
    return true;
}

static bool apply_reseating(struct tournament *tournament, const struct event *event)
{
    ptrdiff_t at = tournament_find_match(tournament, field_text(event->data, "match", ""));
    if (at < 0)
        return false;
    TEXT_COPY(tournament->tables[at].match, field_text(event->data, "next", ""));
    tournament->tables[at].reseatings++;
    return true;
}

static bool apply_ending(struct tournament *tournament, const struct event *event)
{
    tournament->status = TOURNAMENT_OVER;
    tournament->ran_out_of_pairings = field_boolean(event->data, "no_pairing", false);
    return !tournament->open_games && take_meetings(tournament, event);
}

bool tournament_apply(struct room *room, const struct event *event)
{
    static const struct {
        const char *type;
        bool (*apply)(struct tournament *tournament, const struct event *event);
    } appliers[] = {
        {"founded", apply_founding},   {"configured", apply_configuration},
        {"entered", apply_entry},      {"withdrew", apply_withdrawal},
        {"paired", apply_round},       {"scored", apply_score},
        {"reseated", apply_reseating}, {"ended", apply_ending},
    };
    for (size_t i = 0; i < COUNT_OF(appliers); i++)
        if (text_equal(appliers[i].type, event->type))
            return appliers[i].apply(room->state, event);
    return false;
}

/* Round, black, white, match, score, whether it is a forfeit, reason, reseatings. */
#define SAVED_MEETING "[i, i, i, s, i, b, i, i]"

json_t *tournament_save(const struct room *room)
{
    const struct tournament *tournament = room->state;
    const struct tournament_record *record = &tournament->record;
    json_t *entrants = json_array(), *meetings = json_array();
    for (int i = 0; i < record->entrant_count; i++) {
        const struct entrant *entrant = &tournament->entrants[i];
        json_array_append_new(entrants, json_pack("{s:o, s:i, s:s?}", "player",
                                                  player_to_json(&entrant->player), "rating",
                                                  record->entrants[i].rating, "withdrawn",
                                                  record->entrants[i].has_withdrawn
                                                      ? withdrawal_names[entrant->withdrawal]
                                                      : NULL));
    }
    for (size_t i = 0; i < record->meeting_count; i++) {
        const struct meeting *meeting = &record->meetings[i];
        const struct meeting_table *table = &tournament->tables[i];
        json_array_append_new(meetings,
                              json_pack(SAVED_MEETING, table->round, meeting->black, meeting->white,
                                        table->match, meeting->score, meeting->is_forfeit,
                                        table->reason, table->reseatings));
    }
    json_t *snapshot = json_pack(
        "{s:s, s:o, s:s, s:b, s:i, s:i, s:I, s:o, s:o}", "system",
        tournament_system_names[record->system], "terms", json_deep_copy(tournament->terms),
        "status", tournament_status_names[tournament->status], "no_pairing",
        tournament->ran_out_of_pairings, "starters", record->starter_count, "round",
        record->round_count, "round_changed_ms", (json_int_t)tournament->round_changed_ms,
        "entrants", entrants, "meetings", meetings);
    json_object_update_new(snapshot, tournament_settings_to_json(&tournament->settings));
    return snapshot;
}

static bool load_meeting(struct tournament *tournament, json_t *saved)
{
    struct meeting meeting;
    struct meeting_table table;
    const char *match;
    int score, is_forfeit, reason;
    if (json_unpack(saved, SAVED_MEETING, &table.round, &meeting.black, &meeting.white, &match,
                    &score, &is_forfeit, &reason, &table.reseatings) ||
        score < 0 || score > SCORE_OPEN || reason < 0 || reason > SCORED_BY_ORGANISER ||
        table.round < 1 || table.round > tournament->record.round_count)
        return false;
    TEXT_COPY(table.match, match);
    table.reason = (enum score_reason)reason;
    meeting.is_bye = !match[0];
    meeting.score = (enum game_score)score;
    meeting.is_forfeit = is_forfeit;
    return take_meeting(tournament, meeting, table);
}

bool tournament_load(struct room *room, const json_t *snapshot)
{
    struct tournament *tournament = room->state;
    struct tournament_record *record = &tournament->record;
    const json_t *entrants = json_object_get(snapshot, "entrants"),
                 *meetings = json_object_get(snapshot, "meetings");
    tournament->status =
        (enum tournament_status)field_choice(snapshot, "status", tournament_status_names, 0);
    tournament->ran_out_of_pairings = field_boolean(snapshot, "no_pairing", false);
    tournament->round_changed_ms = field_integer(snapshot, "round_changed_ms", 0);
    record->starter_count = (int)field_integer(snapshot, "starters", 0);
    record->round_count = (int)field_integer(snapshot, "round", 0);
    for (size_t i = 0; i < json_array_size(entrants); i++) {
        const json_t *saved = json_array_get(entrants, i);
        if (!take_entrant(tournament, (int64_t)i, json_object_get(saved, "player"),
                          field_integer(saved, "rating", 0)))
            return false;
        record->entrants[i].has_withdrawn = field_is_given(saved, "withdrawn");
        tournament->entrants[i].withdrawal =
            (enum withdrawal)field_choice(saved, "withdrawn", withdrawal_names, 0);
    }
    find_persons(tournament);
    for (size_t i = 0; i < json_array_size(meetings); i++)
        if (!load_meeting(tournament, json_array_get(meetings, i)))
            return false;
    return record->starter_count <= record->entrant_count && take_founding(tournament, snapshot);
}
