#include "server/games/crossword/solve/copies.h"

#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/games/crossword/generate/jobs.h"
#include "server/games/crossword/solve/sheet.h"
#include "server/games/games.h"

#include <stdio.h>
#include <time.h>

enum { DAY_S = 24 * 60 * 60, DATE_SIZE = sizeof "2000-01-01" };
enum { DAILY_LENGTH = 17, DAILY_WIDTH = 7 };

const struct field composition_fields[] = {
    {"invite", FIELD_ANY}, {"daily", FIELD_LINE, 1, DATE_SIZE}, {0}};

void composition_answer(struct room *room, struct command *cmd)
{
    struct error err;
    json_t *daily = json_object_get(cmd->args, "daily");
    if (!daily && !sheet_may_copy(room, cmd, &err)) {
        command_fail(cmd, &err);
        return;
    }
    json_t *composition = sheet_composition(room->state);
    if (daily)
        json_object_set(composition, "daily", daily);
    command_answer(cmd, composition);
}

/* A new room's wait for the room that has its puzzle. */
struct copying {
    struct room *room;
    const struct command *cmd;
    json_t *composition;
    struct link link; /* among those who await a day's original */
};

static void composition_arrived(void *context, uint64_t ticket, const struct reply *reply)
{
    (void)ticket;
    struct copying *copying = context;
    copying->composition = json_deep_copy(reply->body);
    room_prepared(copying->room, reply->error);
}

static struct copying *start_copying(struct room *room, struct command *cmd)
{
    return cmd->prepared = xmemdup(&(struct copying){room, cmd}, sizeof(struct copying));
}

static bool decide_copy(const struct room *room, const struct command *cmd, struct decision *out,
                        struct error *err)
{
    (void)room, (void)err;
    const struct copying *copying = cmd->prepared;
    events_add(&out->events, "composed", NULL, json_incref(copying->composition));
    return true;
}

static void release_copy(struct room *room, struct command *cmd, bool committed)
{
    (void)room, (void)committed;
    struct copying *copying = cmd->prepared;
    json_decref(copying->composition);
    free(copying);
}

static void prepare_copy(struct room *room, struct command *cmd)
{
    hall_ask(cmd, &crossword_game, field_text(cmd->args, "source", ""), "composition",
             json_pack("{s:O*}", "invite", json_object_get(cmd->args, "invite")),
             composition_arrived, start_copying(room, cmd));
}

void copy_answer(struct hall *hall, struct command *cmd)
{
    static const struct command_spec spec = {"copy",      ACCESS_WATCHER, api_copy_crossword,
                                             decide_copy, prepare_copy,   release_copy};
    cmd->game = &crossword_game;
    cmd->spec = &spec;
    hall_create(hall, cmd);
}

/* Each day's puzzle is generated once, from the site's secret series, into a private room with no
 * members. Nobody can open that original; each player gets a copy. */

/* A class opens the day's puzzle together, so only the first of them has it made. The list is
 * empty whenever no request is in flight; across nodes, the original's alias decides. */
static struct link awaiting_original = {&awaiting_original, &awaiting_original};

static bool want_same_original(const struct copying *one, const struct copying *other)
{
    const json_t *first = one->cmd->args, *second = other->cmd->args;
    return json_equal(json_object_get(first, "date"), json_object_get(second, "date")) &&
           text_equal(field_text(first, "language", "en"), field_text(second, "language", "en"));
}

static void original_made(void *first, uint64_t ticket, const struct reply *reply)
{
    (void)ticket;
    struct link served;
    list_init(&served);
    LIST_EACH (at, &awaiting_original) {
        if (want_same_original(first, CONTAINER_OF(at, struct copying, link))) {
            list_remove(at);
            list_append(&served, at);
        }
    }
    for (struct link *link; (link = list_take(&served));) {
        struct copying *copying = CONTAINER_OF(link, struct copying, link);
        if (reply->error)
            room_prepared(copying->room, reply->error);
        else
            hall_ask(copying->cmd, &crossword_game, field_text(reply->body, "id", ""),
                     "composition",
                     json_pack("{s:O}", "daily", json_object_get(copying->cmd->args, "date")),
                     composition_arrived, copying);
    }
}

/* True if nobody else awaits the same one. */
static bool await_original(struct copying *copying)
{
    bool is_first = true;
    LIST_EACH (at, &awaiting_original)
        is_first &= !want_same_original(copying, CONTAINER_OF(at, struct copying, link));
    list_append(&awaiting_original, &copying->link);
    return is_first;
}

static void prepare_daily(struct room *room, struct command *cmd)
{
    struct copying *copying = start_copying(room, cmd);
    if (!await_original(copying))
        return;
    const char *language = field_text(cmd->args, "language", "en");
    struct command *original =
        command_create(&crossword_game, NULL, NULL,
                       json_pack("{s:i, s:i, s:s, s:s, s:i, s:s, s:s}", "length", DAILY_LENGTH,
                                 "width", DAILY_WIDTH, "day", field_text(cmd->args, "date", ""),
                                 "seed", room->hall->site_secret, "seconds", JOB_MAX_SECONDS,
                                 "language", language, "visibility", "private"));
    snprintf(original->alias, sizeof original->alias, "daily-%s-%s",
             field_text(cmd->args, "date", ""), language);
    original->from_server = original->wants_view = true;
    original->reply = original_made;
    original->context = copying;
    hall_create(room->hall, original);
}

static void format_date(int64_t time_ms, int days_later, char date[DATE_SIZE])
{
    time_t seconds = (time_t)(time_ms / 1000) + (time_t)days_later * DAY_S;
    struct tm parts;
    strftime(date, DATE_SIZE, "%Y-%m-%d", gmtime_r(&seconds, &parts));
}

void daily_answer(struct hall *hall, struct command *cmd)
{
    static const struct command_spec spec = {"daily",     ACCESS_WATCHER, api_get_daily_crossword,
                                             decide_copy, prepare_daily,  release_copy};
    /* In every time zone, today is one of these. */
    char dates[3][DATE_SIZE];
    for (int day = 0; day < 3; day++)
        format_date(cmd->received_at_ms, day - 1, dates[day]);
    const char *const current[] = {dates[0], dates[1], dates[2], NULL};
    int day = text_index(current, field_text(cmd->args, "date", dates[1]));
    if (day < 0) {
        struct error err;
        error_format(&err, ERR_INVALID, "invalid_field", "date must be %s, %s or %s", dates[0],
                     dates[1], dates[2]);
        error_name_field(&err, "date");
        command_fail(cmd, &err);
        return;
    }
    json_object_set_new(cmd->args, "date", json_string(dates[day]));
    snprintf(cmd->alias, sizeof cmd->alias, "daily-%s-%s-%s", dates[day],
             field_text(cmd->args, "language", "en"), cmd->actor.id);
    cmd->key[0] = '\0'; /* the alias already makes a repeat harmless */
    cmd->game = &crossword_game;
    cmd->spec = &spec;
    hall_create(hall, cmd);
}
