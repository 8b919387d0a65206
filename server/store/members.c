#include "server/store/members.h"

#include "server/runtime/fields.h"
#include "server/store/players.h"
#include "server/store/rooms.h"

enum { EXPIRED_AT_ONCE = 8 };

bool db_note_participant(struct db *db, int64_t room, const char *player, enum stake stake,
                         struct error *err)
{
    return db_hold_player(db, player, err) &&
           db_run(db, err,
                  "INSERT INTO members (player, room, has_role, stake) VALUES (?1, ?2, 0, ?3)"
                  " ON CONFLICT (player, room) DO UPDATE SET is_listed = 1,"
                  " stake = CASE WHEN members.stake < ?3 THEN ?3 ELSE members.stake END",
                  "tii", player, room, (int64_t)stake);
}

bool db_set_role(struct db *db, int64_t room, const char *player, bool has_role, bool edits,
                 struct error *err)
{
    return (!has_role || db_hold_player(db, player, err)) &&
           db_run(db, err,
                  "INSERT INTO members (player, room, has_role, stake) VALUES (?1, ?2, ?3, ?4)"
                  " ON CONFLICT (player, room) DO UPDATE SET has_role = ?3, is_listed = 1,"
                  " stake = CASE WHEN ?4 > 0 THEN ?4 WHEN members.stake = 1 THEN 1 ELSE 0 END",
                  "tiii", player, room, (int64_t)has_role,
                  (int64_t)(edits ? STAKE_EDITOR : STAKE_NONE));
}

bool db_note_mention(struct db *db, int64_t room, const char *player, struct error *err)
{
    return db_run(db, err,
                  "INSERT INTO members (player, room, has_role, is_listed)"
                  " SELECT id, ?, 0, 0 FROM players WHERE id = ? AND is_gone = 0"
                  " ON CONFLICT DO NOTHING",
                  "it", room, player);
}

bool db_unlist(struct db *db, int64_t room, const char *player, struct error *err)
{
    return db_run(db, err, "UPDATE members SET is_listed = 0 WHERE player = ? AND room = ?", "ti",
                  player, room);
}

static bool collect_name(const struct db_row *row, void *names, struct error *err)
{
    (void)err;
    json_object_set_new(names, db_text(row, 0), json_string(db_text(row, 1)));
    return true;
}

bool db_list_recent_actors(struct db *db, const char *room, json_t *names, struct error *err)
{
    return db_query(db, collect_name, names, err,
                    "SELECT id, name FROM players WHERE is_gone = 0 AND id IN"
                    " (SELECT actor FROM rooms JOIN events ON room = number"
                    "  AND events.seq > rooms.seq - 1000 WHERE id = ?)",
                    "t", room);
}

/* Of the room in `rooms`, other than the player ?1. One who can no longer see it has no claim. */
#define OTHER_STAKEHOLDERS                                                                         \
    " FROM members AS other WHERE other.room = number AND other.player <> ?1 AND other.stake > 0"  \
    " AND (other.has_role = 1 OR visibility <> 'private')"

bool db_list_memberships(struct db *db, const char *player, json_t *rows, struct error *err)
{
    return db_query(
        db, db_collect_object, rows, err,
        "SELECT rooms.id AS room, heir.id, heir.name"
        " FROM members JOIN rooms ON number = members.room"
        " LEFT JOIN players AS heir ON heir.id = (SELECT other.player" OTHER_STAKEHOLDERS
        "  ORDER BY other.stake DESC, other.player LIMIT 1)"
        " WHERE members.player = ?1 ORDER BY number DESC",
        "t", player);
}

bool db_delete_rooms_of(struct db *db, const char *owner, json_t *ids, struct error *err)
{
    return db_query(db, db_collect_text, ids, err,
                    "DELETE FROM rooms WHERE owner = ?1"
                    " AND NOT EXISTS (SELECT 1" OTHER_STAKEHOLDERS ") RETURNING id",
                    "t", owner);
}

bool db_delete_memberships(struct db *db, const char *player, int64_t running_ms, struct error *err)
{
    return db_run(db, err,
                  "UPDATE rooms SET visited_ms = ? WHERE visited_ms IS NULL AND owner <> ''"
                  " AND number IN (SELECT room FROM members WHERE player = ?)",
                  "it", running_ms, player) &&
           db_run(db, err, "DELETE FROM members WHERE player = ?", "t", player);
}

bool db_move_memberships(struct db *db, const char *guest, const char *account, struct error *err)
{
    /* An alias that names its owner, as a daily puzzle's does, follows unless the account has one.
     */
    return db_run(
               db, err,
               "UPDATE rooms SET owner = ?2, alias = CASE WHEN EXISTS (SELECT 1 FROM rooms AS twin"
               "  WHERE twin.alias = replace(rooms.alias, ?1, ?2)) THEN alias"
               "  ELSE replace(alias, ?1, ?2) END WHERE owner = ?1",
               "tt", guest, account) &&
           db_run(
               db, err,
               "INSERT INTO members (player, room, has_role, stake, is_listed)"
               " SELECT ?2, room, has_role, stake, is_listed FROM members WHERE player = ?1"
               " ON CONFLICT (player, room) DO UPDATE"
               " SET has_role = members.has_role | excluded.has_role,"
               " is_listed = members.is_listed | excluded.is_listed, stake = CASE"
               "  WHEN members.stake < excluded.stake THEN excluded.stake ELSE members.stake END",
               "tt", guest, account) &&
           db_run(db, err, "DELETE FROM members WHERE player = ?", "t", guest);
}

bool db_note_visit(struct db *db, int64_t room, int64_t running_ms, struct error *err)
{
    return db_run(db, err,
                  "UPDATE rooms SET visited_ms = ? WHERE number = ? AND visited_ms IS NOT NULL",
                  "ii", running_ms, room);
}

bool db_expire_rooms(struct db *db, int64_t before_ms, json_t *ids, struct error *err)
{
    /* An account's or a managed player's last visit counts as the end of time, and makes the room's
     * NULL. */
    json_t *rooms = json_array();
    bool ok = db_query(db, db_collect_object, rooms, err,
                       "SELECT id, (SELECT max(CASE WHEN coalesce(login, manager) IS NULL"
                       "  THEN players.visited_ms"
                       "  ELSE ?2 END) FROM members JOIN players ON players.id = player"
                       "  WHERE room = number AND stake + is_listed > 0) AS seen_ms"
                       " FROM rooms WHERE visited_ms < ?1 LIMIT 200",
                       "ii", before_ms, INT64_MAX);
    for (size_t i = 0; ok && i < json_array_size(rooms); i++) {
        const json_t *room = json_array_get(rooms, i);
        const char *id = field_text(room, "id", "");
        int64_t seen_ms = field_integer(room, "seen_ms", INT64_MIN);
        if (seen_ms >= before_ms)
            ok = db_run(db, err, "UPDATE rooms SET visited_ms = nullif(?, ?) WHERE id = ?", "iit",
                        seen_ms, INT64_MAX, id);
        else if (json_array_size(ids) < EXPIRED_AT_ONCE)
            ok = db_delete_room_by_id(db, id, ids, err);
    }
    json_decref(rooms);
    return ok;
}

bool db_charge_storage(struct db *db, const char *owner, int64_t bytes, int64_t quota_bytes,
                       struct error *err)
{
    int64_t stored = 0;
    if (!db_query(db, db_read_integer, &stored, err,
                  "UPDATE players SET stored_bytes = stored_bytes + ? WHERE id = ?"
                  " RETURNING stored_bytes",
                  "it", bytes, owner))
        return false;
    /* The running total knows nothing of what has been deleted or trimmed. A room's rows, summary
     * and snapshot count as 4 KB. Unlisting a match is all that its owner can do to be rid of it.
     */
    if (stored > quota_bytes &&
        !db_query(db, db_read_integer, &stored, err,
                  "UPDATE players SET stored_bytes = (SELECT coalesce(sum(4096 + log_bytes +"
                  "  (SELECT coalesce(sum(size), 0) FROM checkpoints WHERE room = number)), 0)"
                  "  FROM members JOIN rooms ON number = members.room"
                  "  WHERE player = ?1 AND owner = ?1 AND (is_listed = 1 OR kind <> 'match'))"
                  " WHERE id = ?1 RETURNING stored_bytes",
                  "t", owner))
        return false;
    return stored <= quota_bytes ||
           error_set(err, ERR_TOO_LARGE, "quota_exceeded",
                     "one player's rooms may take %d MB, and the owner's are full; delete some",
                     (int)(quota_bytes >> 20));
}
