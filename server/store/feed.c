#include "server/store/feed.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "server/runtime/fields.h"

void notices_add(struct notices *notices, const char *player, const char *type, json_t *data)
{
    notices->items =
        xgrow(notices->items, &notices->capacity, notices->count + 1, sizeof(struct notice));
    struct notice *notice = &notices->items[notices->count++];
    *notice = (struct notice){.type = type, .data = data};
    TEXT_COPY(notice->player, player);
}

void notices_free(struct notices *notices)
{
    for (size_t i = 0; i < notices->count; i++)
        json_decref(notices->items[i].data);
    free(notices->items);
    *notices = (struct notices){0};
}

#define POST_SQL(table) "INSERT INTO " table " (reader, at_ms, item) VALUES (?, ?, ?)"

static bool post(struct db *db, const char *reader, int64_t now_ms, const json_t *item,
                 struct error *err)
{
    return db_run(db, err, db_is_shared(db) ? POST_SQL("feed_queue") : POST_SQL("feed"), "tij",
                  reader, now_ms, item);
}

bool db_post_notices(struct db *db, const struct notices *notices, const char *room,
                     const char *kind, int64_t now_ms, struct error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < notices->count; i++) {
        const struct notice *notice = &notices->items[i];
        char manager[ID_SIZE] = "";
        json_t *item = json_pack("{s:s, s:s*, s:s*, s:s}", "type", notice->type, "room", room,
                                 "kind", kind, "player", notice->player);
        json_object_update_missing(item, notice->data);
        ok = db_query(db, db_read_id, manager, err, "SELECT manager FROM players WHERE id = ?", "t",
                      notice->player) &&
             post(db, notice->player, now_ms, item, err) &&
             (!manager[0] || post(db, manager, now_ms, item, err));
        json_decref(item);
    }
    return ok;
}

bool db_place_feed_items(struct db *db, struct error *err)
{
    if (db_is_shared(db))
        return db_lock(db, "feed", err) &&
               db_run(db, err,
                      "WITH queued AS (DELETE FROM feed_queue RETURNING *)"
                      " INSERT INTO feed (reader, at_ms, item) SELECT reader, at_ms, item FROM "
                      "queued ORDER BY id",
                      "");
    /* Those that came with a backup of a shared database. */
    return db_run(db, err,
                  "INSERT INTO feed (reader, at_ms, item) SELECT reader, at_ms, item FROM "
                  "feed_queue ORDER BY id",
                  "") &&
           (!db_changed_rows(db) || db_run(db, err, "DELETE FROM feed_queue", ""));
}

bool db_count_unplaced_items(struct db *db, const char *reader, int64_t *count, struct error *err)
{
    return db_query(db, db_read_integer, count, err,
                    "SELECT count(*) FROM feed_queue WHERE reader = ?", "t", reader);
}

/* Names are looked up here, so that none is stored to outlive its player. */
static bool collect_item(const struct db_row *row, void *items, struct error *err)
{
    json_t *stored;
    if (!db_json(row, 2, &stored, err))
        return false;
    json_t *item = json_pack("{s:o, s:I}", "id", json_decimal(db_integer(row, 0)), "at_ms",
                             (json_int_t)db_integer(row, 1));
    json_object_update_missing_new(item, stored);
    if (field_text(item, "from", NULL))
        json_object_set_new(item, "from",
                            json_pack("{s:O, s:s, s:o*}", "id", json_object_get(item, "from"),
                                      "name", db_text(row, 3) ? db_text(row, 3) : "", "bot",
                                      db_integer(row, 4) ? json_true() : NULL));
    json_array_append_new(items, item);
    return true;
}

bool db_read_feed(struct db *db, const char *reader, int64_t after, int64_t limit, json_t *items,
                  struct error *err)
{
    return db_query(db, collect_item, items, err,
                    "SELECT feed.id, at_ms, item, name, coalesce(is_bot, 0)"
                    " FROM feed LEFT JOIN players ON players.id = (item ->> 'from')"
                    " WHERE reader = ? AND feed.id > ? ORDER BY feed.id LIMIT ?",
                    "tii", reader, after, limit);
}

bool db_find_feed_cursor(struct db *db, const char *reader, int64_t count, int64_t *after,
                         struct error *err)
{
    *after = 0;
    return db_query(db, db_read_integer, after, err,
                    "SELECT id FROM feed WHERE reader = ? ORDER BY id DESC LIMIT 1 OFFSET ?", "ti",
                    reader, count);
}

bool db_read_feed_bounds(struct db *db, int64_t *first, int64_t *last, struct error *err)
{
    return db_query(db, db_read_integer, first, err, "SELECT min(id) FROM feed", "") &&
           db_query(db, db_read_integer, last, err, "SELECT max(id) FROM feed", "");
}

bool db_list_feed_readers(struct db *db, int64_t after, json_t *readers, struct error *err)
{
    return db_query(db, db_collect_text, readers, err,
                    "SELECT reader FROM feed WHERE id > ? ORDER BY id", "i", after);
}

bool db_expire_feed(struct db *db, int64_t now_ms, bool *is_behind, struct error *err)
{
    enum { AT_ONCE = 5000 };
    int64_t oldest_ms = now_ms - INT64_C(24) * 60 * 60 * 1000 * FEED_RETENTION_DAYS;
    int64_t first = 0, last = 0, first_ms = INT64_MAX;
    if (!db_read_feed_bounds(db, &first, &last, err) ||
        !db_query(db, db_read_integer, &first_ms, err, "SELECT at_ms FROM feed WHERE id = ?", "i",
                  first))
        return false;
    if (first_ms >= oldest_ms)
        return true;
    bool ok = db_run(db, err, "DELETE FROM feed WHERE id < ? AND at_ms < ?", "ii",
                     MIN_OF(first + AT_ONCE, last), oldest_ms);
    /* Ids can have gaps. */
    *is_behind |= ok && db_changed_rows(db) > AT_ONCE / 2;
    return ok;
}

bool db_move_feed(struct db *db, const char *reader, const char *successor, struct error *err)
{
    /* The rows of a feed that is emptied stay, holding nothing, so that no cursor is given twice.
     */
    return successor
               ? db_run(
                     db, err,
                     "UPDATE feed SET reader = ?2, item = replace(item, ?1, ?2) WHERE reader = ?1",
                     "tt", reader, successor)
               : db_run(db, err, "UPDATE feed SET reader = '', item = '{}' WHERE reader = ?", "t",
                        reader);
}
