#include "server/store/blocks.h"

#include "server/store/players.h"

bool db_set_block(struct db *db, const char *player, const char *blocked, bool is_blocked,
                  int64_t most, struct error *err)
{
    int64_t count = 0;
    if (!is_blocked)
        return db_run(db, err, "DELETE FROM blocks WHERE player = ? AND blocked = ?", "tt", player,
                      blocked);
    return db_hold_player(db, player, err) &&
           db_run(db, err,
                  "INSERT INTO blocks (player, blocked) SELECT ?, id FROM players"
                  " WHERE id = ? AND is_gone = 0 ON CONFLICT DO NOTHING",
                  "tt", player, blocked) &&
           db_query(db, db_read_integer, &count, err,
                    "SELECT count(*) FROM blocks WHERE player = ?", "t", player) &&
           (count <= most || error_set(err, ERR_CONFLICT, "too_many_blocks",
                                       "you may block %d players; unblock one first", (int)most));
}

bool db_is_blocked(struct db *db, const char *player, const char *other, bool *is_blocked,
                   struct error *err)
{
    int64_t found = 0;
    bool ok = db_query(db, db_read_integer, &found, err,
                       "SELECT 1 FROM blocks WHERE player = ?1"
                       " AND blocked IN (?2, (SELECT manager FROM players WHERE id = ?2))",
                       "tt", player, other);
    *is_blocked = found;
    return ok;
}

bool db_list_blocked(struct db *db, const char *player, json_t *players, struct error *err)
{
    return db_query(db, db_collect_object, players, err,
                    "SELECT id, name FROM blocks JOIN players ON id = blocked"
                    " WHERE player = ? AND is_gone = 0 ORDER BY name, id",
                    "t", player);
}

bool db_move_blocks(struct db *db, const char *player, const char *successor, struct error *err)
{
    return (!successor ||
            db_run(db, err,
                   "INSERT INTO blocks (player, blocked)"
                   " SELECT replace(player, ?1, ?2), replace(blocked, ?1, ?2) FROM blocks"
                   " WHERE (player = ?1 OR blocked = ?1) AND player <> ?2 AND blocked <> ?2"
                   " ON CONFLICT DO NOTHING",
                   "tt", player, successor)) &&
           db_run(db, err, "DELETE FROM blocks WHERE player = ?1 OR blocked = ?1", "t", player);
}
