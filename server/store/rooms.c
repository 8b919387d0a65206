#include "server/store/rooms.h"

#include "engine/base/text.h"

#define ROOM_COLUMNS                                                                               \
    "number, epoch, seq, kind, node, wake_ms, visited_ms, downtime_ms, resumed_ms, trimmed_seq,"   \
    " log_bytes"

static bool read_room(const struct db_row *row, void *context, struct error *err)
{
    (void)err;
    struct room_row *room = context;
    *room = (struct room_row){.fence = {db_integer(row, 0), db_integer(row, 1), db_integer(row, 2)},
                              .wake_ms = db_is_null(row, 5) ? WAKE_NEVER : db_integer(row, 5),
                              .visited_ms = db_is_null(row, 6) ? INT64_MAX : db_integer(row, 6),
                              .downtime = {db_integer(row, 7), db_integer(row, 8)},
                              .trimmed_seq = db_integer(row, 9),
                              .log_bytes = db_integer(row, 10)};
    TEXT_COPY(room->kind, db_text(row, 3));
    TEXT_COPY(room->node, db_text(row, 4));
    return true;
}

bool db_read_room(struct db *db, const char *id, struct room_row *row, struct error *err)
{
    *row = (struct room_row){0};
    return db_query(db, read_room, row, err, "SELECT " ROOM_COLUMNS " FROM rooms WHERE id = ?", "t",
                    id);
}

struct snapshot_target {
    int64_t *seq;
    json_t **state;
};

/* A damaged snapshot is passed over for the log. */
static bool read_snapshot(const struct db_row *row, void *context, struct error *err)
{
    const struct snapshot_target *target = context;
    if (!db_json(row, 1, target->state, err))
        return err->kind == ERR_INTERNAL;
    *target->seq = db_integer(row, 0);
    return true;
}

bool db_read_snapshot(struct db *db, int64_t room, int64_t *seq, json_t **state, struct error *err)
{
    return db_query(db, read_snapshot, &(struct snapshot_target){seq, state}, err,
                    "SELECT seq, state FROM snapshots WHERE room = ?", "i", room);
}

bool db_find_alias(struct db *db, const char *alias, char id[ID_SIZE], struct error *err)
{
    id[0] = '\0';
    return db_query(db, db_read_id, id, err, "SELECT id FROM rooms WHERE alias = ?", "t", alias);
}

/* While a node has a room, the node's downtime counts for it: so a claim takes off what the node
 * has had so far, and a release adds what it has had by then. */

bool db_insert_room(struct db *db, const struct new_room *room, struct room_row *row,
                    struct error *err)
{
    return db_query(db, read_room, row, err,
                    "INSERT INTO rooms (id, kind, owner, alias, node, created_ms, updated_ms, seq,"
                    " visibility, wake_ms, visited_ms, downtime_ms)"
                    " VALUES (?1, ?2, ?3, nullif(?4, ''), nullif(?5, ''), ?6, ?6, 0, 'private', 0,"
                    " CASE WHEN ?3 <> '' THEN ?7 END,"
                    " -coalesce((SELECT downtime_ms FROM nodes WHERE id = ?5), 0))"
                    " RETURNING " ROOM_COLUMNS,
                    "tttttii", room->id, room->kind, room->owner, room->alias, room->node,
                    room->now_ms, room->running_ms);
}

bool db_claim_room(struct db *db, const char *id, const char *node, struct error *err)
{
    return db_run(db, err,
                  "UPDATE rooms SET node = ?2, epoch = epoch + 1, downtime_ms = downtime_ms -"
                  " CASE WHEN node IS NULL THEN (SELECT downtime_ms FROM nodes WHERE id = ?2)"
                  " ELSE 0 END WHERE id = ?1 AND (node IS NULL OR node = ?2)",
                  "tt", id, node);
}

bool db_release_room(struct db *db, struct fence fence, struct error *err)
{
    return db_run(db, err,
                  "UPDATE rooms SET node = NULL, epoch = epoch + 1,"
                  " downtime_ms = rooms.downtime_ms + nodes.downtime_ms FROM nodes"
                  " WHERE nodes.id = node AND number = ? AND epoch = ?",
                  "ii", fence.number, fence.epoch);
}

static bool check_fence(struct db *db, struct error *err)
{
    return db_changed_rows(db) || error_set(err, ERR_UNAVAILABLE, "room_moved",
                                            "the room is changing hands; try again shortly");
}

bool db_hold_room(struct db *db, struct fence fence, struct error *err)
{
    return db_run(db, err, "UPDATE rooms SET epoch = epoch WHERE number = ? AND epoch = ?", "ii",
                  fence.number, fence.epoch) &&
           check_fence(db, err);
}

bool db_advance_room(struct db *db, struct fence fence, int64_t seq, int64_t added_bytes,
                     int64_t now_ms, struct error *err)
{
    return db_run(db, err,
                  "UPDATE rooms SET seq = ?, updated_ms = ?, log_bytes = log_bytes + ?"
                  " WHERE number = ? AND epoch = ? AND seq = ?",
                  "iiiiii", seq, now_ms, added_bytes, fence.number, fence.epoch, fence.seq) &&
           check_fence(db, err);
}

bool db_mark_unlisted_change(struct db *db, int64_t room, struct error *err)
{
    return db_run(db, err, "UPDATE rooms SET wake_ms = 0 WHERE number = ?", "i", room);
}

bool db_set_visibility(struct db *db, int64_t room, const char *visibility, struct error *err)
{
    return db_run(db, err, "UPDATE rooms SET visibility = ? WHERE number = ?", "ti", visibility,
                  room);
}

bool db_set_owner(struct db *db, int64_t room, const char *owner, struct error *err)
{
    return db_run(db, err, "UPDATE rooms SET owner = ? WHERE number = ?", "ti", owner, room);
}

bool db_delete_room(struct db *db, int64_t room, struct error *err)
{
    return db_run(db, err, "DELETE FROM rooms WHERE number = ?", "i", room);
}

bool db_delete_room_by_id(struct db *db, const char *id, json_t *ids, struct error *err)
{
    return db_query(db, db_collect_text, ids, err, "DELETE FROM rooms WHERE id = ? RETURNING id",
                    "t", id);
}

bool db_update_listing(struct db *db, struct fence fence, const char *status, const json_t *summary,
                       int64_t wake_ms, struct error *err)
{
    return db_run(db, err,
                  "UPDATE rooms SET status = ?, summary = ?, wake_ms = nullif(?, ?)"
                  " WHERE number = ? AND epoch = ? AND seq = ?",
                  "tjiiiii", status, summary, wake_ms, (int64_t)WAKE_NEVER, fence.number,
                  fence.epoch, fence.seq);
}

bool db_save_snapshot(struct db *db, int64_t room, int64_t seq, const json_t *state,
                      struct error *err)
{
    return db_run(db, err,
                  "INSERT INTO snapshots (room, seq, state) VALUES (?, ?, ?)"
                  " ON CONFLICT (room) DO UPDATE SET seq = excluded.seq, state = excluded.state",
                  "iij", room, seq, state);
}

/* Each half stops at the limit on its own index, so the cost is that of a page, not of the table.
 * To SQLite, CROSS JOIN says which table to walk. */
#define LIST_SQL(status_test)                                                                      \
    "SELECT number, node, id, seq, visibility, created_ms, updated_ms, summary FROM rooms"         \
    " WHERE number IN ("                                                                           \
    "  SELECT * FROM (SELECT number FROM rooms WHERE visibility = 'public' AND kind = ?1"          \
    "   AND " status_test " AND number < ?5 ORDER BY number DESC LIMIT ?4 * ?6) AS everyones"      \
    "  UNION ALL"                                                                                  \
    "  SELECT * FROM (SELECT room FROM members CROSS JOIN rooms WHERE number = room"               \
    "   AND player = ?3 AND room < ?5 AND is_listed = 1 AND kind = ?1 AND " status_test            \
    "   AND (has_role = 1 OR visibility <> 'private') ORDER BY room DESC LIMIT ?6) AS own)"        \
    " ORDER BY number DESC LIMIT ?6"

bool db_list_rooms(struct db *db, const struct room_filter *filter, json_t *rows, struct error *err)
{
    if (filter->by_update)
        return db_query(
            db, db_collect_object, rows, err,
            "SELECT own.place AS number, node, id, seq, visibility, created_ms, updated_ms, summary"
            " FROM (SELECT room, updated_ms * 65536 + room % 65536 AS place"
            "  FROM members CROSS JOIN rooms WHERE number = room AND player = ?3"
            "  AND is_listed = 1 AND kind = ?1 AND status = coalesce(?2, status)"
            "  AND (has_role = 1 OR visibility <> 'private')"
            "  AND updated_ms * 65536 + room % 65536 < ?4 ORDER BY 2 DESC LIMIT ?5) AS own"
            " JOIN rooms ON rooms.number = own.room ORDER BY 1 DESC",
            "tttii", filter->kind, filter->status, filter->member, filter->before, filter->limit);
    return db_query(db, db_collect_object, rows, err,
                    filter->status ? LIST_SQL("status = ?2") : LIST_SQL("?2 IS NULL"), "tttiii",
                    filter->kind, filter->status, filter->member, (int64_t)filter->with_public,
                    filter->before, filter->limit);
}

bool db_read_listing(struct db *db, const char *id, json_t *rows, struct error *err)
{
    return db_query(
        db, db_collect_object, rows, err,
        "SELECT number, node, id, seq, visibility, created_ms, updated_ms, summary, status"
        " FROM rooms WHERE id = ?",
        "t", id);
}

bool db_list_waking_rooms(struct db *db, int64_t until_ms, const char *node, json_t *rows,
                          struct error *err)
{
    return db_query(db, db_collect_object, rows, err,
                    "SELECT id, node FROM rooms WHERE wake_ms <= ? AND (node IS NULL OR node = ?)"
                    " ORDER BY wake_ms",
                    "it", until_ms, node);
}
