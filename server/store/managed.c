#include "server/store/managed.h"

bool db_settle_managed_player(struct db *db, const char *manager, const char *external_id,
                              struct player *player, bool *is_new, int64_t now_ms,
                              struct error *err)
{
    char id[ID_SIZE] = "";
    if (!db_hold_player(db, manager, err) ||
        !db_run(db, err,
                "INSERT INTO players (id, name, created_ms, manager, external_id) VALUES (?, ?, ?, "
                "?, ?)"
                " ON CONFLICT DO NOTHING",
                "ttitt", player->id, player->name, now_ms, manager, external_id))
        return false;
    *is_new = db_changed_rows(db);
    return db_query(db, db_read_id, id, err,
                    "SELECT id FROM players WHERE manager = ? AND external_id = ?", "tt", manager,
                    external_id) &&
           db_read_player(db, id, player, err);
}

bool db_list_managed_players(struct db *db, const char *manager, const char *after, int64_t limit,
                             json_t *players, struct error *err)
{
    return db_query(
        db, db_collect_object, players, err,
        "SELECT id, name, external_id FROM players WHERE manager = ? AND external_id > ?"
        " ORDER BY external_id LIMIT ?",
        "tti", manager, after, limit);
}

bool db_read_manager(struct db *db, const char *player, char manager[ID_SIZE], struct error *err)
{
    manager[0] = '\0';
    return db_query(db, db_read_id, manager, err, "SELECT manager FROM players WHERE id = ?", "t",
                    player);
}

bool db_release_managed_players(struct db *db, const char *manager, struct error *err)
{
    return db_run(db, err,
                  "UPDATE players SET manager = NULL, external_id = NULL WHERE manager = ?", "t",
                  manager);
}

bool db_trim_sessions(struct db *db, const char *player, int64_t kept, json_t *ids,
                      struct error *err)
{
    return db_query(db, db_collect_text, ids, err,
                    "DELETE FROM tokens WHERE player = ?1 AND name IS NULL AND digest NOT IN"
                    " (SELECT digest FROM tokens WHERE player = ?1 AND name IS NULL"
                    "  ORDER BY created_ms DESC LIMIT ?2) RETURNING id",
                    "ti", player, kept);
}

bool db_create_sign_in_link(struct db *db, const char *player, int64_t now_ms, int64_t expires_ms,
                            char secret[SECRET_SIZE], struct error *err)
{
    char digest[DIGEST_SIZE];
    secret_generate(secret, SECRET_SIZE);
    secret_digest(secret, digest);
    return db_run(db, err, "DELETE FROM sign_in_links WHERE expires_ms <= ?", "i", now_ms) &&
           db_run(db, err,
                  "INSERT INTO sign_in_links (digest, player, expires_ms) VALUES (?, ?, ?)", "tti",
                  digest, player, expires_ms);
}

static bool find_link(struct db *db, const char *sql, const char *secret, int64_t now_ms,
                      char player[ID_SIZE], struct error *err)
{
    char digest[DIGEST_SIZE];
    secret_digest(secret, digest);
    player[0] = '\0';
    return db_query(db, db_read_id, player, err, sql, "ti", digest, now_ms);
}

bool db_read_sign_in_link(struct db *db, const char *secret, int64_t now_ms, char player[ID_SIZE],
                          struct error *err)
{
    return find_link(db, "SELECT player FROM sign_in_links WHERE digest = ? AND expires_ms > ?",
                     secret, now_ms, player, err);
}

bool db_take_sign_in_link(struct db *db, const char *secret, int64_t now_ms, char player[ID_SIZE],
                          struct error *err)
{
    return find_link(
        db, "DELETE FROM sign_in_links WHERE digest = ? AND expires_ms > ? RETURNING player",
        secret, now_ms, player, err);
}
