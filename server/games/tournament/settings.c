/* Making a tournament, and what its organiser can change afterwards. */
#include "engine/base/text.h"
#include "server/games/gomoku/decisions.h"
#include "server/games/tournament/tournament.h"

#include <stdio.h>

enum { USUAL_NO_SHOW_S = 600, DAY_S = 24 * 60 * 60, SLOW_GAME_S = 3 * 60 * 60 };

static json_t *integer_unless(int64_t value, int64_t none)
{
    return value == none ? json_null() : json_integer(value);
}

json_t *tournament_settings_to_json(const struct tournament_settings *settings)
{
    return json_pack("{s:s, s:o, s:b, s:I, s:o, s:o}", "name", settings->name, "round_limit",
                     integer_unless(settings->round_limit, 0), "late_entry",
                     settings->allows_late_entry, "no_show_s", (json_int_t)settings->no_show_s,
                     "starts_at_ms", integer_unless(settings->starts_at_ms, BY_HAND), "pause_s",
                     integer_unless(settings->pause_s, BY_HAND));
}

static int64_t updated(const json_t *json, const char *name, int64_t present, int64_t when_null)
{
    return json_object_get(json, name) ? field_integer(json, name, when_null) : present;
}

void tournament_settings_update(struct tournament_settings *settings, const json_t *json)
{
    if (field_is_given(json, "name"))
        TEXT_COPY(settings->name, field_text(json, "name", ""));
    settings->round_limit = (int)updated(json, "round_limit", settings->round_limit, 0);
    settings->allows_late_entry = field_boolean(json, "late_entry", settings->allows_late_entry);
    settings->no_show_s = field_integer(json, "no_show_s", settings->no_show_s);
    settings->starts_at_ms = updated(json, "starts_at_ms", settings->starts_at_ms, BY_HAND);
    settings->pause_s = updated(json, "pause_s", settings->pause_s, BY_HAND);
}

/* A request says `rounds`, which in a view is the list of them. */
static bool take_request(struct tournament_settings *settings, enum tournament_system system,
                         const struct command *cmd, struct error *err)
{
    int64_t starts_at_ms = settings->starts_at_ms;
    tournament_settings_update(settings, cmd->args);
    settings->round_limit = (int)updated(cmd->args, "rounds", settings->round_limit, 0);
    if (!settings->name[strspn(settings->name, " ")])
        return error_field(err, "name", "a tournament needs a name");
    if (system == SYSTEM_SWISS && settings->round_limit > SWISS_MAX_ROUNDS)
        return error_field(err, "rounds", "a Swiss has at most %d rounds", SWISS_MAX_ROUNDS);
    /* As a time in seconds would be, which would start it with the second entry. */
    return settings->starts_at_ms == starts_at_ms || settings->starts_at_ms == BY_HAND ||
           settings->starts_at_ms > cmd->received_at_ms - 60000 ||
           error_field(err, "starts_at_ms", "starts_at_ms, in Unix milliseconds, has passed") ||
           error_cause(err, "start_passed");
}

/* Nobody waits at the board for a slow game to begin. */
static int64_t usual_no_show_s(const json_t *clock)
{
    int64_t period_s =
        field_integer(clock, "byoyomi_s", 0) + field_integer(clock, "increment_s", 0);
    bool is_slow = field_integer(clock, "main_s", 0) + 10 * period_s >= SLOW_GAME_S;
    return is_slow ? MAX_OF(period_s, (int64_t)DAY_S) : USUAL_NO_SHOW_S;
}

static json_t *read_terms(const json_t *args, struct error *err)
{
    json_t *terms = match_terms_from_args(json_object_get(args, "terms"), err);
    if (!terms && err->field[0]) {
        char field[sizeof err->field];
        snprintf(field, sizeof field, "terms.%s", err->field);
        error_name_field(err, field);
    }
    return terms;
}

bool tournament_decide_creation(const struct room *room, const struct command *cmd,
                                struct decision *out, struct error *err)
{
    (void)room;
    enum tournament_system system =
        (enum tournament_system)field_choice(cmd->args, "system", tournament_system_names, 0);
    json_t *terms = read_terms(cmd->args, err);
    struct tournament_settings settings = {
        .allows_late_entry = true,
        .no_show_s = usual_no_show_s(json_object_get(terms, "clock")),
        .starts_at_ms = BY_HAND,
        .pause_s = BY_HAND,
    };
    if (!terms || !take_request(&settings, system, cmd, err)) {
        json_decref(terms);
        return false;
    }
    json_t *data =
        json_pack("{s:s, s:o}", "system", tournament_system_names[system], "terms", terms);
    json_object_update_new(data, tournament_settings_to_json(&settings));
    events_add(&out->events, "founded", data, NULL);
    return true;
}

static void add_configuration(const struct room *room, const struct tournament_settings *settings,
                              struct decision *out)
{
    const struct tournament *tournament = room->state;
    json_t *before = tournament_settings_to_json(&tournament->settings),
           *after = tournament_settings_to_json(settings);
    if (!json_equal(before, after))
        events_add(&out->events, "configured", json_incref(after), NULL);
    json_decref(before);
    json_decref(after);
    if (!tournament->open_games)
        tournament_end_if_done(room, &tournament->record, settings->round_limit, out);
}

bool tournament_decide_configuration(const struct room *room, const struct command *cmd,
                                     struct decision *out, struct error *err)
{
    const struct tournament *tournament = room->state;
    const struct tournament_record *record = &tournament->record;
    struct tournament_settings settings = tournament->settings;
    if (!take_request(&settings, record->system, cmd, err))
        return false;
    if (settings.round_limit != tournament->settings.round_limit) {
        if (tournament->status == TOURNAMENT_OVER)
            return error_set(err, ERR_CONFLICT, "tournament_over", "the tournament has ended");
        if (settings.round_limit < record->round_count &&
            (settings.round_limit || record->system == SYSTEM_SWISS))
            return error_field(err, "rounds", "%d rounds have already begun", record->round_count);
    }
    add_configuration(room, &settings, out);
    return true;
}

bool tournament_decide_finish(const struct room *room, const struct command *cmd,
                              struct decision *out, struct error *err)
{
    (void)cmd;
    const struct tournament *tournament = room->state;
    struct tournament_settings settings = tournament->settings;
    if (tournament->status == TOURNAMENT_WAITING)
        return error_set(err, ERR_CONFLICT, "not_started",
                         "the tournament has not started; it can be deleted instead");
    settings.round_limit = tournament->record.round_count;
    if (tournament->status == TOURNAMENT_PLAYING)
        add_configuration(room, &settings, out);
    return true;
}
