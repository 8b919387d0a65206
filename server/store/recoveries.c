#include "server/store/recoveries.h"

bool db_save_recovery(struct db *db, const char *player, bool is_link, const char *secret,
                      int64_t expires_ms, struct error *err)
{
    char digest[DIGEST_SIZE];
    secret_digest(secret, digest);
    return db_hold_player(db, player, err) &&
           db_run(db, err,
                  "INSERT INTO recoveries (player, is_link, digest, expires_ms)"
                  " VALUES (?1, ?2, ?3, ?4)"
                  " ON CONFLICT (player, is_link) DO UPDATE SET digest = ?3, expires_ms = ?4",
                  "titi", player, (int64_t)is_link, digest, expires_ms);
}

bool db_find_recovery(struct db *db, const char *secret, int64_t now_ms, char player[ID_SIZE],
                      struct error *err)
{
    char digest[DIGEST_SIZE];
    secret_digest(secret, digest);
    player[0] = '\0';
    return db_query(db, db_read_id, player, err,
                    "SELECT player FROM recoveries WHERE digest = ? AND expires_ms > ?", "ti",
                    digest, now_ms);
}

bool db_delete_recovery_link(struct db *db, const char *player, struct error *err)
{
    return db_run(db, err, "DELETE FROM recoveries WHERE player = ? AND is_link = 1", "t", player);
}

bool db_has_recovery_code(struct db *db, const char *player, bool *has, struct error *err)
{
    int64_t found = 0;
    bool ok = db_query(db, db_read_integer, &found, err,
                       "SELECT 1 FROM recoveries WHERE player = ? AND is_link = 0", "t", player);
    *has = found;
    return ok;
}
