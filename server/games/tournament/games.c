/* A tournament's matches as lists have them: stored, or from memory for those that still change. */
#include "engine/base/text.h"
#include "server/games/gomoku/study/job.h"
#include "server/games/tournament/tournament.h"

enum { GAMES_PER_COMPUTATION = 256 };

struct games_reading {
    struct store_op op;
    struct hall *hall;
    struct meeting_table *tables;
    size_t count;
    json_t *rows;
    json_t *running; /* by id, the rows of those that are not over */
    games_callback *done;
    void *context;
};

static bool read_rows(struct store_op *op, struct db *db, struct error *err)
{
    struct games_reading *reading = (struct games_reading *)op;
    for (size_t i = 0; i < reading->count; i++) {
        size_t before = json_array_size(reading->rows);
        if (!db_read_listing(db, reading->tables[i].match, reading->rows, err))
            return false;
        json_t *row = json_array_get(reading->rows, before);
        if (!row)
            continue;
        json_object_set_new(row, "round", json_integer(reading->tables[i].round));
        if (!text_equal(field_text(row, "status", NULL), "over"))
            json_object_set(reading->running, reading->tables[i].match, row);
    }
    return true;
}

static void finish(struct games_reading *reading, const struct error *err)
{
    json_decref(reading->running);
    reading->done(reading->context, reading->rows, err);
    free(reading->tables);
    free(reading);
}

/* If a node has not answered, the stored summaries of its rooms will do. */
static void summaries_gathered(void *context, const json_t *summaries, bool is_whole)
{
    (void)is_whole;
    struct games_reading *reading = context;
    for (size_t i = 0; i < json_array_size(summaries); i++) {
        const json_t *summary = json_array_get(summaries, i);
        json_object_set_new(json_object_get(reading->running, field_text(summary, "id", "")),
                            "live", json_deep_copy(summary));
    }
    finish(reading, NULL);
}

static void rows_read(struct store_op *op, const struct error *err)
{
    struct games_reading *reading = (struct games_reading *)op;
    if (err || !json_object_size(reading->running)) {
        finish(reading, err);
        return;
    }
    const char *id;
    json_t *ids = json_array(), *row;
    json_object_foreach (reading->running, id, row)
        json_array_append_new(ids, json_string(id));
    hall_gather(reading->hall, "summaries", ids, summaries_gathered, reading);
}

void tournament_read_games(const struct room *room, int round, games_callback *done, void *context)
{
    const struct tournament *tournament = room->state;
    struct games_reading *reading = xmalloc(sizeof *reading);
    *reading = (struct games_reading){{read_rows, rows_read},   room->hall,   .rows = json_array(),
                                      .running = json_object(), .done = done, .context = context};
    size_t capacity = 0;
    for (size_t i = 0; i < tournament->record.meeting_count; i++) {
        const struct meeting_table *table = &tournament->tables[i];
        if (!table->match[0] || (round && table->round != round))
            continue;
        reading->tables = xgrow(reading->tables, &capacity, reading->count + 1, sizeof *table);
        reading->tables[reading->count++] = *table;
    }
    store_read(room->hall->store, &reading->op);
}

json_t *tournament_game_from_row(const json_t *row)
{
    json_t *game = json_incref(json_object_get(row, "live"));
    if (!game)
        game = json_loads(field_text(row, "summary", ""), 0, NULL);
    static const char *const copied[] = {"id", "created_ms"};
    for (size_t i = 0; i < COUNT_OF(copied); i++)
        json_object_set(game, copied[i], json_object_get(row, copied[i]));
    return game;
}

bool tournament_admit_reading(const struct room *room, const struct command *cmd, struct error *err)
{
    const struct tournament_record *record = &((const struct tournament *)room->state)->record;
    if (field_integer(cmd->args, "round", 0) > record->round_count)
        return error_field(err, "round", "%d rounds have begun", record->round_count);
    size_t games = field_is_given(cmd->args, "round") ? 0 : record->meeting_count;
    return job_admit(cmd, (int)(games / GAMES_PER_COMPUTATION), err);
}
