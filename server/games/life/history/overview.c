/* What is kept of a world's past, and who has edited it. */
#include "engine/base/text.h"
#include "server/games/life/commands/commands.h"
#include "server/store/players.h"

enum { MOST_CONTRIBUTORS = 100 };

struct history_reading {
    struct store_op op;
    struct command *cmd;
    int64_t number, seq;
    json_t *body;
};

/* Player id to {id, edits, seq, generation}, the last two of their first edit, earliest first. */
static json_t *count_edits(const struct timeline *timeline)
{
    json_t *all = json_object();
    for (size_t i = 0; i < timeline->count; i++) {
        const struct timeline_entry *entry = &timeline->items[i];
        if (!entry->actor[0] || !timeline_is_edit(entry->type))
            continue;
        json_t *edits = json_object_get(json_object_get(all, entry->actor), "edits");
        if (edits)
            json_integer_set(edits, json_integer_value(edits) + 1);
        else
            json_object_set_new(all, entry->actor,
                                json_pack("{s:s, s:i, s:I, s:o}", "id", entry->actor, "edits", 1,
                                          "seq", (json_int_t)entry->seq, "generation",
                                          json_decimal(entry->generation)));
    }
    return all;
}

static bool list_contributors(struct db *db, const struct timeline *timeline, json_t *rows,
                              struct error *err)
{
    json_t *all = count_edits(timeline), *row;
    size_t left = json_object_size(all);
    bool ok = true;
    const char *id;
    json_object_foreach (all, id, row) {
        struct player player = {0};
        if (left-- > MOST_CONTRIBUTORS || !(ok = ok && db_read_player(db, id, &player, err)))
            continue;
        json_object_set_new(row, "name", json_string(player.name));
        json_array_insert(rows, 0, row);
    }
    json_decref(all);
    return ok;
}

static bool read_history(struct store_op *op, struct db *db, struct error *err)
{
    struct history_reading *reading = (struct history_reading *)op;
    struct checkpoints all;
    if (!db_list_checkpoints(db, reading->number, &all, err))
        return false;
    for (size_t i = 0; i < all.count; i++) {
        const struct checkpoint *each = &all.items[i];
        json_array_append_new(json_object_get(reading->body, "kept"),
                              json_pack("{s:o, s:I, s:s, s:I}", "generation",
                                        json_decimal(each->generation), "seq",
                                        (json_int_t)each->seq, "population", each->population,
                                        "at_ms", (json_int_t)each->created_ms));
    }
    struct timeline timeline = {0};
    bool ok =
        !all.count ||
        (timeline_read(db, reading->number, all.items[0].seq, reading->seq, &timeline, err) &&
         list_contributors(db, &timeline, json_object_get(reading->body, "contributors"), err));
    free(timeline.items);
    return ok;
}

static void history_read(struct store_op *op, const struct error *err)
{
    struct history_reading *reading = (struct history_reading *)op;
    if (err) {
        command_fail(reading->cmd, err);
        json_decref(reading->body);
    } else {
        command_answer(reading->cmd, reading->body);
    }
    free(reading);
}

void answer_history(struct room *room, struct command *cmd)
{
    const struct retention *retention = &((const struct world *)room->state)->retention;
    struct error err;
    if (!hall_spend(room->hall, cmd, "histories", room->hall->limits.jobs_per_minute, 1, &err)) {
        command_fail(cmd, &err);
        return;
    }
    bool is_closed = retention_is_closed(retention, cmd->received_at_ms, world_history_bytes(room));
    struct history_reading *reading = xmalloc(sizeof *reading);
    *reading = (struct history_reading){
        {read_history, history_read},
        cmd,
        room->number,
        room->seq,
        json_pack("{s:[], s:[], s:{s:I, s:I, s:b}}", "kept", "contributors", "awaiting_owner",
                  "visitors", (json_int_t)json_object_size(retention->visitors), "bytes",
                  (json_int_t)retention->visitor_bytes, "closed", is_closed)};
    store_read(room->hall->store, &reading->op);
}
