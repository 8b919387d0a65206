#include "server/store/codes.h"

bool db_create_code(struct db *db, struct code *code, int64_t now_ms, struct error *err)
{
    char digest[DIGEST_SIZE];
    secret_generate(code->secret, sizeof code->secret);
    secret_generate(code->id, sizeof code->id);
    secret_digest(code->secret, digest);
    return db_run(db, err, "DELETE FROM codes WHERE expires_ms <= ?", "i", now_ms) &&
           db_run(db, err,
                  "INSERT INTO codes (digest, id, name, makes_admin, uses_left, expires_ms)"
                  " VALUES (?, ?, ?, ?, ?, ?)",
                  "tttiii", digest, code->id, code->name, (int64_t)code->makes_admin, code->uses,
                  code->expires_ms);
}

bool db_redeem_code(struct db *db, const char *secret, const char *player, int64_t now_ms,
                    struct error *err)
{
    char digest[DIGEST_SIZE], id[ID_SIZE] = "";
    secret_digest(secret, digest);
    int64_t gives_nothing = 0;
    if (!db_lock(db, player, err) ||
        !db_query(db, db_read_integer, &gives_nothing, err,
                  "SELECT 1 FROM codes, players WHERE digest = ? AND players.id = ?"
                  " AND is_admitted = 1 AND is_admin >= makes_admin",
                  "tt", digest, player))
        return false;
    return gives_nothing ||
           (db_query(db, db_read_id, id, err,
                     "UPDATE codes SET uses_left = uses_left - 1"
                     " WHERE digest = ? AND uses_left > 0 AND expires_ms > ? RETURNING id",
                     "ti", digest, now_ms) &&
            (id[0] ||
             error_set(err, ERR_FORBIDDEN, "bad_code", "the code is wrong, used up or expired")) &&
            db_run(db, err,
                   "UPDATE players SET is_admitted = 1, is_admin = is_admin | makes_admin,"
                   " admitted_by = CASE WHEN makes_admin = 0 THEN codes.id END"
                   " FROM codes WHERE digest = ? AND players.id = ?",
                   "tt", digest, player));
}

bool db_move_admission(struct db *db, const char *guest, const char *account, struct error *err)
{
    return db_lock(db, account, err) &&
           db_run(db, err,
                  "UPDATE codes SET uses_left = uses_left + 1"
                  " WHERE id = (SELECT admitted_by FROM players WHERE id = ? AND is_gone = 0)"
                  " AND EXISTS (SELECT 1 FROM players WHERE id = ? AND is_admitted = 1)",
                  "tt", guest, account) &&
           db_run(db, err,
                  "UPDATE players SET is_admitted = players.is_admitted | guest.is_admitted,"
                  " is_admin = players.is_admin | guest.is_admin"
                  " FROM players AS guest WHERE guest.id = ? AND players.id = ?",
                  "tt", guest, account);
}

bool db_delete_code(struct db *db, const char *id, struct error *err)
{
    return db_run(db, err, "DELETE FROM codes WHERE id = ?", "t", id) &&
           (db_changed_rows(db) ||
            error_set(err, ERR_NOT_FOUND, "not_found", "there is no such invitation"));
}

bool db_list_codes(struct db *db, int64_t now_ms, json_t *codes, struct error *err)
{
    return db_query(db, db_collect_object, codes, err,
                    "SELECT id, name, uses_left, expires_ms FROM codes"
                    " WHERE uses_left > 0 AND expires_ms > ? ORDER BY expires_ms",
                    "i", now_ms);
}
