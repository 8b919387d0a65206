/* What the records show: a player's calendar, streaks and times, and a day's fastest solves. */
#include "engine/base/text.h"
#include "server/games/crossword/daily/days.h"
#include "server/games/crossword/daily/originals.h"
#include "server/games/crossword/daily/services.h"
#include "server/room/room.h"
#include "server/store/dailies.h"

enum { FASTEST_SHOWN = 100, WEEK_DAYS = 7 };

/* Name n is of bit n of enum daily_aid. */
static const char *const aid_names[] = {"check", "reveal", "company", "second_copy", "unknown"};

struct archive_request {
    struct store_op op;
    struct command *cmd;
    json_t *body;
};

static void request_done(struct store_op *op, const struct error *err)
{
    struct archive_request *request = (struct archive_request *)op;
    command_reply(request->cmd, &(struct reply){err, 200, .body = err ? NULL : request->body});
    json_decref(request->body);
    free(request);
}

static struct store_op *start_request(struct command *cmd,
                                      bool (*run)(struct store_op *op, struct db *db,
                                                  struct error *err))
{
    struct archive_request request = {{run, request_done}, cmd, json_object()};
    return xmemdup(&request, sizeof request);
}

static bool is_on_time(const json_t *row)
{
    int64_t solved_ms = field_integer(row, "solved_ms", 0);
    return solved_ms && solved_ms < day_end_ms(field_integer(row, "day", 0));
}

static bool extends_streak(const json_t *row)
{
    return is_on_time(row) && !(field_integer(row, "aids", 0) & DAILY_AID_REVEAL);
}

/* A streak lives for as long as the day after it can still be solved on time. */
static json_t *streaks_to_json(const json_t *rows, int64_t now_ms)
{
    json_int_t run = 0, last_day = 0, current = 0, longest = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        int64_t day = field_integer(row, "day", 0);
        if (!extends_streak(row))
            continue;
        run = day == last_day + 1 ? run + 1 : 1;
        last_day = day;
        longest = MAX_OF(longest, run);
        if (now_ms < day_end_ms(day + 1))
            current = MAX_OF(current, run);
    }
    return json_pack("{s:I, s:I}", "current", current, "longest", longest);
}

/* By the day of the week, since that sets the difficulty. */
static json_t *times_to_json(const json_t *rows, int weekday)
{
    json_int_t count = 0, total_ms = 0, best_ms = INT64_MAX;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (!field_integer(row, "solved_ms", 0) || field_integer(row, "aids", 0) ||
            day_of_week(field_integer(row, "day", 0)) != weekday)
            continue;
        int64_t elapsed_ms = field_integer(row, "elapsed_ms", 0);
        count++;
        total_ms += elapsed_ms;
        best_ms = MIN_OF(best_ms, elapsed_ms);
    }
    return count ? json_pack("{s:I, s:I, s:I}", "solves", count, "best_ms", best_ms, "mean_ms",
                             total_ms / count)
                 : json_pack("{s:i}", "solves", 0);
}

/* One for each column of the strip: they tell where a letter was revealed, and not which. */
static json_t *tiles_to_json(const json_t *row)
{
    int64_t revealed_columns = field_integer(row, "revealed_columns", 0);
    const char *plain = field_integer(row, "aids", 0) & DAILY_AID_UNKNOWN ? "⬜" : "🟩";
    struct buffer tiles = {0};
    for (int x = 0; x < DAILY_LENGTH; x++)
        buffer_printf(&tiles, "%s", revealed_columns >> x & 1 ? "🟨" : plain);
    json_t *json = json_string(tiles.data);
    buffer_free(&tiles);
    return json;
}

static json_t *record_to_json(const json_t *row)
{
    json_t *aids = json_array();
    for (size_t bit = 0; bit < COUNT_OF(aid_names); bit++)
        if (field_integer(row, "aids", 0) >> bit & 1)
            json_array_append_new(aids, json_string(aid_names[bit]));
    json_t *record =
        json_pack("{s:o, s:o}", "date", day_to_json(field_integer(row, "day", 0)), "aids", aids);
    int64_t solved_ms = field_integer(row, "solved_ms", 0);
    if (solved_ms)
        json_object_set_new(record, "solve",
                            json_pack("{s:I, s:I, s:b, s:b, s:o}", "elapsed_ms",
                                      (json_int_t)field_integer(row, "elapsed_ms", 0), "took_ms",
                                      (json_int_t)(solved_ms - field_integer(row, "opened_ms", 0)),
                                      "on_time", is_on_time(row), "in_streak", extends_streak(row),
                                      "tiles", tiles_to_json(row)));
    return record;
}

static json_t *archive_to_json(const json_t *rows, int64_t now_ms)
{
    int64_t today = day_at(now_ms);
    json_t *days = json_array(), *weekdays = json_array();
    json_int_t solves = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        solves += field_integer(row, "solved_ms", 0) != 0;
        if (field_integer(row, "day", 0) >= today - ARCHIVE_DAYS)
            json_array_append_new(days, record_to_json(row));
    }
    for (int weekday = 0; weekday < WEEK_DAYS; weekday++)
        json_array_append_new(weekdays, times_to_json(rows, weekday));
    return json_pack("{s:o, s:o, s:o, s:I, s:o, s:o}", "first_date",
                     day_to_json(today - ARCHIVE_DAYS), "last_date", day_to_json(today + 1), "days",
                     days, "solves", solves, "streak", streaks_to_json(rows, now_ms), "weekdays",
                     weekdays);
}

static bool read_archive(struct store_op *op, struct db *db, struct error *err)
{
    const struct archive_request *request = (struct archive_request *)op;
    const struct command *cmd = request->cmd;
    json_t *rows = json_array();
    bool is_listed = false;
    bool ok =
        db_list_dailies(db, cmd->actor.id, field_text(cmd->args, "language", "en"), rows, err) &&
        db_read_lists_dailies(db, cmd->actor.id, &is_listed, err);
    json_object_update_new(request->body, archive_to_json(rows, cmd->received_at_ms));
    json_object_set_new(request->body, "listed", json_boolean(is_listed));
    json_decref(rows);
    return ok;
}

void daily_answer_archive(struct hall *hall, struct command *cmd)
{
    store_read(hall->store, start_request(cmd, read_archive));
}

static bool read_fastest(struct store_op *op, struct db *db, struct error *err)
{
    const struct archive_request *request = (struct archive_request *)op;
    const struct command *cmd = request->cmd;
    int64_t day;
    if (!day_from_command(cmd, &day, err))
        return false;
    json_t *rows = json_array(), *items = json_array();
    bool ok = db_list_fastest_dailies(db, field_text(cmd->args, "language", "en"), day,
                                      day_end_ms(day), FASTEST_SHOWN, rows, err);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        struct player player = player_from_json(row);
        player.is_bot = field_integer(row, "is_bot", 0);
        json_array_append_new(items,
                              json_pack("{s:o, s:I}", "player", player_to_json(&player), "took_ms",
                                        (json_int_t)field_integer(row, "took_ms", 0)));
    }
    json_decref(rows);
    json_object_update_new(request->body,
                           json_pack("{s:o, s:o}", "date", day_to_json(day), "items", items));
    return ok;
}

void daily_answer_fastest(struct hall *hall, struct command *cmd)
{
    store_read(hall->store, start_request(cmd, read_fastest));
}

static bool write_listing(struct store_op *op, struct db *db, struct error *err)
{
    const struct archive_request *request = (struct archive_request *)op;
    bool is_listed = field_boolean(request->cmd->args, "listed", false);
    json_object_set_new(request->body, "listed", json_boolean(is_listed));
    return db_set_lists_dailies(db, request->cmd->actor.id, is_listed, err);
}

/* A guest costs nothing to make, so no ban would keep one off the list. */
void daily_answer_listing(struct hall *hall, struct command *cmd)
{
    if (field_boolean(cmd->args, "listed", false) && !cmd->standing.has_account &&
        !cmd->standing.is_managed)
        command_refuse(cmd, ERR_FORBIDDEN, "needs_account",
                       "this needs an account; POST /account makes one");
    else
        store_write(hall->store, start_request(cmd, write_listing));
}
