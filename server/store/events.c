#include "server/store/events.h"

#include "engine/base/alloc.h"
#include "engine/base/buffer.h"
#include "engine/base/text.h"
#include "server/runtime/fields.h"
#include "server/runtime/json_speed.h"

enum { ROW_OVERHEAD = 64 };
/* A read that stops early still receives the rest of its rows from a shared database. */
enum { ROWS_AT_ONCE = 64 };

struct event *events_add(struct events *events, const char *type, json_t *data, json_t *secret)
{
    events->items =
        xgrow(events->items, &events->capacity, events->count + 1, sizeof(struct event));
    struct event *event = &events->items[events->count++];
    *event = (struct event){.data = data, .secret = secret};
    TEXT_COPY(event->type, type);
    return event;
}

void events_free(struct events *events)
{
    for (size_t i = 0; i < events->count; i++) {
        json_decref(events->items[i].data);
        json_decref(events->items[i].secret);
        free(events->items[i].data_text);
        free(events->items[i].secret_text);
    }
    free(events->items);
    *events = (struct events){0};
}

static int64_t stored_size(const struct event *event)
{
    return ROW_OVERHEAD + (int64_t)((event->data_text ? strlen(event->data_text) : 0) +
                                    (event->secret_text ? strlen(event->secret_text) : 0));
}

static char *serialise(const json_t *json)
{
    struct buffer text = {0};
    if (json) {
        buffer_reserve(&text, 255);
        json_append(&text, json, 0);
    }
    return text.data;
}

void events_serialise(struct events *events)
{
    events->bytes = 0;
    for (struct event *event = events->items; event < events->items + events->count; event++) {
        event->data_text = event->data_text ? event->data_text : serialise(event->data);
        event->secret_text = event->secret_text ? event->secret_text : serialise(event->secret);
        events->bytes += stored_size(event);
    }
}

/* The envelope's names win over the same names in the data. */
static void append_data(const struct event *event, bool has_room, struct buffer *text)
{
    static const char *const envelope[] = {"seq", "type", "at_ms", "actor", "op", "room"};
    json_t *rest = NULL;
    for (size_t i = 0; i < COUNT_OF(envelope) - (has_room ? 0 : 2); i++) {
        if (json_object_get(event->data, envelope[i])) {
            rest = rest ? rest : json_copy(event->data);
            json_object_del(rest, envelope[i]);
        }
    }
    char *made = rest || !event->data_text ? serialise(rest ? rest : event->data) : NULL;
    const char *object = made ? made : event->data_text;
    bool has_members = object && object[0] == '{' && object[1] != '}';
    buffer_append_text(text, has_members ? "," : "}");
    if (has_members)
        buffer_append_text(text, object + 1);
    free(made);
    json_decref(rest);
}

/* Ids and types are made of letters and digits, and need no escaping. */
static void append_word(struct buffer *text, const char *before, const char *word,
                        const char *after)
{
    buffer_append_text(text, before);
    buffer_append_text(text, word);
    buffer_append_text(text, after);
}

struct message *event_to_message(const struct event *event, const char *room)
{
    struct buffer text = {0};
    buffer_reserve(&text, 511);
    if (room)
        append_word(&text, "{\"op\":\"event\",\"room\":\"", room, "\",");
    buffer_append_text(&text, room ? "\"seq\":" : "{\"seq\":");
    buffer_append_integer(&text, event->seq);
    append_word(&text, ",\"type\":\"", event->data ? event->type : "hidden",
                event->data ? "\",\"at_ms\":" : "\"}");
    if (event->data) {
        buffer_append_integer(&text, event->at_ms);
        if (event->actor[0])
            append_word(&text, ",\"actor\":\"", event->actor, "\"");
        else
            buffer_append_text(&text, ",\"actor\":null");
        append_data(event, room, &text);
    }
    struct message *message = message_from_bytes(text.data, text.size, false);
    message->seq = event->seq;
    buffer_free(&text);
    return message;
}

bool db_append_event(struct db *db, int64_t room, const struct event *event, struct error *err)
{
    return db_run(db, err,
                  "INSERT INTO events (room, seq, type, at_ms, actor, data, secret, size)"
                  " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                  "iitittti", room, event->seq, event->type, event->at_ms, event->actor,
                  event->data_text, event->secret_text, stored_size(event));
}

struct event_reading {
    struct events *events;
    int64_t max_bytes;
    bool is_full;
};

static bool read_event(const struct db_row *row, void *context, struct error *err)
{
    struct event_reading *reading = context;
    struct event *event = events_add(reading->events, db_text(row, 0), NULL, NULL);
    event->seq = db_integer(row, 1);
    event->at_ms = db_integer(row, 2);
    TEXT_COPY(event->actor, db_text(row, 3));
    if (!db_json(row, 4, &event->data, err) || !db_json(row, 5, &event->secret, err))
        return false;
    reading->events->bytes += ROW_OVERHEAD + (int64_t)(row->values[4].size + row->values[5].size);
    reading->is_full = reading->events->bytes >= reading->max_bytes;
    return !reading->is_full;
}

#define EVENTS_SQL(secret, order)                                                                  \
    "SELECT type, seq, at_ms, actor, data, " secret " AS secret FROM events"                       \
    " WHERE room = ? AND seq > ? AND seq <= ? ORDER BY seq " order " LIMIT ?"

static bool read_range(struct db *db, const char *sql, bool is_backwards, int64_t room,
                       int64_t after_seq, int64_t last_seq, struct event_reading reading,
                       struct error *err)
{
    for (struct events *events = reading.events;;) {
        size_t before = events->count;
        if (!db_query(db, read_event, &reading, err, sql, "iiii", room, after_seq, last_seq,
                      (int64_t)ROWS_AT_ONCE))
            return reading.is_full;
        if (events->count - before < ROWS_AT_ONCE)
            return true;
        if (is_backwards)
            last_seq = events->items[events->count - 1].seq - 1;
        else
            after_seq = events->items[events->count - 1].seq;
    }
}

bool db_read_events(struct db *db, int64_t room, int64_t after_seq, int64_t last_seq,
                    int64_t max_bytes, struct events *events, struct error *err)
{
    return read_range(db, EVENTS_SQL("secret", ""), false, room, after_seq, last_seq,
                      (struct event_reading){events, max_bytes}, err);
}

bool db_read_public_events(struct db *db, int64_t room, int64_t after_seq, int64_t last_seq,
                           int64_t max_bytes, struct events *events, struct error *err)
{
    return read_range(db, EVENTS_SQL("NULL", ""), false, room, after_seq, last_seq,
                      (struct event_reading){events, max_bytes}, err);
}

bool db_read_latest_events(struct db *db, int64_t room, int64_t after_seq, int64_t last_seq,
                           int64_t max_bytes, struct events *events, struct error *err)
{
    return read_range(db, EVENTS_SQL("NULL", "DESC"), true, room, after_seq, last_seq,
                      (struct event_reading){events, max_bytes}, err);
}

struct trimming {
    int64_t wanted_bytes, seq, bytes;
};

static bool count_trimmed(const struct db_row *row, void *context, struct error *err)
{
    (void)err;
    struct trimming *trimming = context;
    if (trimming->bytes < trimming->wanted_bytes) {
        trimming->seq = db_integer(row, 0);
        trimming->bytes += db_integer(row, 1);
    }
    return true;
}

bool db_trim_events(struct db *db, int64_t room, int64_t last_seq, int64_t wanted_bytes,
                    int64_t *trimmed_seq, int64_t *freed_bytes, struct error *err)
{
    struct trimming trimming = {wanted_bytes};
    if (!db_query(
            db, count_trimmed, &trimming, err,
            "SELECT seq, size FROM events WHERE room = ? AND seq <= ? ORDER BY seq LIMIT 10000",
            "ii", room, last_seq))
        return false;
    *trimmed_seq = trimming.seq;
    *freed_bytes = trimming.bytes;
    return !trimming.seq ||
           (db_run(db, err, "DELETE FROM events WHERE room = ? AND seq <= ?", "ii", room,
                   trimming.seq) &&
            db_run(db, err,
                   "UPDATE rooms SET trimmed_seq = ?, log_bytes = log_bytes - ? WHERE number = ?",
                   "iii", trimming.seq, trimming.bytes, room));
}

static bool rewrite_event(struct db *db, int64_t room, int64_t seq, const char *old_id,
                          const struct player *player, struct error *err)
{
    struct events one = {0};
    bool ok = db_read_events(db, room, seq - 1, seq, INT64_MAX, &one, err);
    if (ok && one.count) {
        player_replace_in(one.items->data, old_id, player);
        player_replace_in(one.items->secret, old_id, player);
        ok = db_run(db, err, "UPDATE events SET data = ?, secret = ? WHERE room = ? AND seq = ?",
                    "jjii", one.items->data, one.items->secret, room, seq);
    }
    events_free(&one);
    return ok;
}

bool db_replace_player_in_events(struct db *db, int64_t room, int64_t last_seq, const char *old_id,
                                 const struct player *player, struct error *err)
{
    json_t *rows = json_array();
    bool ok = db_query(db, db_collect_object, rows, err,
                       "SELECT seq FROM events WHERE room = ?1 AND seq <= ?3"
                       " AND (data LIKE '%' || ?2 || '%' OR secret LIKE '%' || ?2 || '%')",
                       "iti", room, old_id, last_seq);
    for (size_t i = 0; ok && i < json_array_size(rows); i++)
        ok = rewrite_event(db, room, field_integer(json_array_get(rows, i), "seq", 0), old_id,
                           player, err);
    json_decref(rows);
    return ok && (text_equal(old_id, player->id) ||
                  db_run(db, err, "UPDATE events SET actor = ? WHERE room = ? AND actor = ?", "tit",
                         player->id, room, old_id));
}

bool db_blank_events(struct db *db, int64_t room, const char *actor, const char *type,
                     struct error *err)
{
    return db_run(db, err,
                  "UPDATE events SET type = 'hidden', data = NULL, secret = NULL"
                  " WHERE room = ? AND actor = ? AND type = ?",
                  "itt", room, actor, type);
}
