#include "server/store/players.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "server/runtime/fields.h"
#include "server/store/engine.h"

#include <stdio.h>
#include <utf8proc.h>

json_t *player_to_json(const struct player *player)
{
    return player->id[0] ? json_pack("{s:s, s:s, s:o*}", "id", player->id, "name", player->name,
                                     "bot", player->is_bot ? json_true() : NULL)
                         : json_null();
}

struct player player_from_json(const json_t *json)
{
    struct player player = {.is_bot = json_is_true(json_object_get(json, "bot"))};
    TEXT_COPY(player.id, field_text(json, "id", ""));
    TEXT_COPY(player.name, field_text(json, "name", ""));
    return player;
}

void player_replace_in(json_t *json, const char *old_id, const struct player *player)
{
    const char *key;
    json_t *member;
    if (text_equal(json_string_value(json), old_id))
        json_string_set(json, player->id);
    if (text_equal(field_text(json, "id", NULL), old_id) && field_text(json, "name", NULL))
        json_object_set_new(json, "name", json_string(player->name));
    for (size_t i = 0; i < json_array_size(json); i++)
        player_replace_in(json_array_get(json, i), old_id, player);
    json_object_foreach (json, key, member)
        player_replace_in(member, old_id, player);
}

char *name_fold(const char *name)
{
    char *folded = (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)name);
    if (!folded)
        folded = xstrdup(name);
    size_t start = strspn(folded, " "), end = strlen(folded);
    while (end > start && folded[end - 1] == ' ')
        end--;
    memmove(folded, folded + start, end - start);
    folded[end - start] = '\0';
    return folded;
}

bool db_insert_player(struct db *db, const struct player *player, int64_t now_ms,
                      int64_t running_ms, struct error *err)
{
    return db_run(db, err,
                  "INSERT INTO players (id, name, created_ms, visited_ms) VALUES (?, ?, ?, ?)",
                  "ttii", player->id, player->name, now_ms, running_ms);
}

bool db_hold_player(struct db *db, const char *id, struct error *err)
{
    int64_t is_gone = 0;
    return db_query(db, db_read_integer, &is_gone, err,
                    db_is_shared(db) ? "SELECT is_gone FROM players WHERE id = ? FOR KEY SHARE"
                                     : "SELECT is_gone FROM players WHERE id = ?",
                    "t", id) &&
           (!is_gone || error_set(err, ERR_UNAUTHENTICATED, "bad_token",
                                  "the player has been deleted, or has signed in to an account"));
}

bool db_rename_player(struct db *db, const struct player *player, struct error *err)
{
    char *key = name_fold(player->name);
    bool ok =
        db_run(db, err,
               "UPDATE players SET name = ?, name_key = CASE WHEN login IS NOT NULL THEN ? END"
               " WHERE id = ? AND is_gone = 0",
               "ttt", player->name, key, player->id);
    free(key);
    return ok;
}

bool db_distinguish_name(struct db *db, struct player *player, bool has_account, struct error *err)
{
    enum { MARK_SIZE = sizeof " #abcd" };
    char *key = name_fold(player->name);
    int64_t is_taken = 0;
    bool ok =
        db_query(db, db_read_integer, &is_taken, err,
                 "SELECT 1 FROM players WHERE (login_key = ? OR name_key = ?) AND id <> ? LIMIT 1",
                 "ttt", key, has_account ? NULL : key, player->id);
    free(key);
    if (is_taken) {
        char name[NAME_SIZE - MARK_SIZE + 1];
        TEXT_COPY(name, player->name);
        snprintf(player->name, sizeof player->name, "%s #%.4s", name, player->id);
    }
    return ok;
}

bool db_note_player_visit(struct db *db, const char *id, int64_t running_ms, struct error *err)
{
    return db_run(db, err, "UPDATE players SET visited_ms = ? WHERE id = ?", "it", running_ms, id);
}

bool db_erase_player(struct db *db, const char *id, struct error *err)
{
    /* The lock waits for those who hold the player, and makes later ones see the change. */
    return (!db_is_shared(db) ||
            db_run(db, err, "SELECT 1 FROM players WHERE id = ? FOR UPDATE", "t", id)) &&
           db_hold_player(db, id, err) &&
           db_run(db, err, "DELETE FROM tokens WHERE player = ?", "t", id) &&
           db_run(db, err, "DELETE FROM receipts WHERE player = ?", "t", id) &&
           db_run(db, err, "DELETE FROM recoveries WHERE player = ?", "t", id) &&
           db_run(db, err,
                  "UPDATE players SET is_gone = 1, name = ?, name_key = NULL, login = NULL,"
                  " login_key = NULL, password_hash = NULL, manager = NULL, external_id = NULL,"
                  " is_admin = 0, is_banned = 0 WHERE id = ?",
                  "tt", DELETED_NAME, id);
}

bool db_mark_bot(struct db *db, const char *id, struct error *err)
{
    return db_run(db, err, "UPDATE players SET is_bot = 1 WHERE id = ?", "t", id);
}

bool db_may_be_rated(struct db *db, const char *id, bool *may, struct error *err)
{
    int64_t found = 0;
    bool ok = db_query(
        db, db_read_integer, &found, err,
        "SELECT 1 FROM players WHERE id = ? AND coalesce(login, manager) IS NOT NULL", "t", id);
    *may = found;
    return ok;
}

bool db_ban_player(struct db *db, const char *id, bool is_banned, struct error *err)
{
    return db_run(db, err,
                  "UPDATE players SET is_banned = ? WHERE id = ? AND is_admin = 0 AND is_gone = 0",
                  "it", (int64_t)is_banned, id) &&
           (db_changed_rows(db) || error_set(err, ERR_NOT_FOUND, "not_found",
                                             "there is no such player, or they are an admin"));
}

bool db_list_banned(struct db *db, json_t *players, struct error *err)
{
    return db_query(db, db_collect_object, players, err,
                    "SELECT id, name FROM players WHERE is_banned = 1", "");
}

bool db_count_admins(struct db *db, int64_t *count, struct error *err)
{
    return db_query(db, db_read_integer, count, err,
                    "SELECT count(*) FROM players WHERE is_admin = 1", "");
}

bool db_save_account(struct db *db, const struct account *account, struct error *err)
{
    char *key = name_fold(account->login);
    int64_t is_anothers_name = 0;
    bool ok = db_hold_player(db, account->player.id, err) &&
              db_query(db, db_read_integer, &is_anothers_name, err,
                       "SELECT 1 FROM players WHERE name_key = ?1 AND id <> ?2 AND NOT EXISTS"
                       " (SELECT 1 FROM players WHERE id = ?2 AND login_key = ?1) LIMIT 1",
                       "tt", key, account->player.id) &&
              (!is_anothers_name || db_fail_as_duplicate(err)) &&
              db_run(db, err,
                     "UPDATE players SET login = ?, login_key = ?, password_hash = ? WHERE id = ?",
                     "tttt", account->login, key, account->password_hash, account->player.id) &&
              db_rename_player(db, &account->player, err);
    free(key);
    return ok;
}

bool db_insert_token(struct db *db, const struct token_row *token, int64_t now_ms,
                     struct error *err)
{
    return db_hold_player(db, token->player, err) &&
           db_run(db, err,
                  "INSERT INTO tokens (digest, id, player, name, is_read_only, created_ms)"
                  " VALUES (?, ?, ?, ?, ?, ?)",
                  "ttttii", token->digest, token->id, token->player, token->name,
                  (int64_t)token->is_read_only, now_ms);
}

bool db_delete_token(struct db *db, const char *player, const char *id, struct error *err)
{
    return db_run(db, err, "DELETE FROM tokens WHERE player = ? AND id = ?", "tt", player, id) &&
           (db_changed_rows(db) ||
            error_set(err, ERR_NOT_FOUND, "not_found", "you have no such token"));
}

bool db_delete_other_sessions(struct db *db, const char *player, const char *kept_id, json_t *ids,
                              struct error *err)
{
    return db_query(db, db_collect_text, ids, err,
                    "DELETE FROM tokens WHERE player = ? AND id <> ? AND name IS NULL RETURNING id",
                    "tt", player, kept_id);
}

static bool collect_token(const struct db_row *row, void *tokens, struct error *err)
{
    (void)err;
    json_array_append_new(tokens, json_pack("{s:s, s:s, s:b, s:I}", "id", db_text(row, 0), "name",
                                            db_text(row, 1), "read_only", (int)db_integer(row, 2),
                                            "created_ms", (json_int_t)db_integer(row, 3)));
    return true;
}

bool db_list_api_tokens(struct db *db, const char *player, json_t *tokens, struct error *err)
{
    return db_query(db, collect_token, tokens, err,
                    "SELECT id, name, is_read_only, created_ms FROM tokens"
                    " WHERE player = ? AND name IS NOT NULL ORDER BY created_ms",
                    "t", player);
}

/* From a row that starts with `id` and `name`, and ends with `is_bot`. */
static bool read_player(const struct db_row *row, void *context, struct error *err)
{
    (void)err;
    struct player *player = context;
    TEXT_COPY(player->id, db_text(row, 0));
    TEXT_COPY(player->name, db_text(row, 1));
    player->is_bot = db_integer(row, row->count - 1);
    return true;
}

static bool collect_player(const struct db_row *row, void *players, struct error *err)
{
    struct player player;
    return read_player(row, &player, err) &&
           json_array_append_new(players, player_to_json(&player)) == 0;
}

bool db_find_players(struct db *db, const char *prefix, int64_t limit, json_t *players,
                     struct error *err)
{
    char *key = name_fold(prefix);
    bool ok = db_query(db, collect_player, players, err,
                       "SELECT id, name, is_bot FROM players WHERE name_key >= ?1"
                       " AND name_key < ?1 || '\U0010FFFF' AND is_banned = 0"
                       " ORDER BY name_key, id LIMIT ?2",
                       "ti", key, limit);
    free(key);
    return ok;
}

bool db_read_player(struct db *db, const char *id, struct player *player, struct error *err)
{
    struct account account;
    bool ok = db_read_account(db, id, NULL, &account, err);
    *player = account.player;
    return ok && (!player->id[0] || db_distinguish_name(db, player, account.login[0], err));
}

static bool read_identity(const struct db_row *row, void *context, struct error *err)
{
    struct identity *identity = context;
    identity->standing = (struct standing){.is_api_token = db_integer(row, 3),
                                           .is_read_only = db_integer(row, 4),
                                           .has_account = db_integer(row, 5),
                                           .is_admin = db_integer(row, 6),
                                           .is_admitted = db_integer(row, 7),
                                           .is_banned = db_integer(row, 8),
                                           .is_managed = !db_is_null(row, 10)};
    TEXT_COPY(identity->standing.manager, db_text(row, 10));
    identity->visited_ms = db_integer(row, 9);
    TEXT_COPY(identity->standing.token_id, db_text(row, 2));
    return read_player(row, &identity->player, err);
}

bool db_read_token_holder(struct db *db, const char *digest, struct identity *identity,
                          struct error *err)
{
    *identity = (struct identity){0};
    return db_query(
               db, read_identity, identity, err,
               "SELECT players.id, players.name, tokens.id, tokens.name IS NOT NULL, is_read_only,"
               " players.login IS NOT NULL, players.is_admin, coalesce(manager.is_admin, "
               "players.is_admitted),"
               " players.is_banned | coalesce(manager.is_banned, 0), players.visited_ms, "
               "manager.id, players.is_bot"
               " FROM tokens JOIN players ON players.id = player"
               " LEFT JOIN players AS manager ON manager.id = players.manager WHERE digest = ?",
               "t", digest) &&
           (!identity->player.id[0] ||
            db_distinguish_name(db, &identity->player, identity->standing.has_account, err));
}

static bool read_account(const struct db_row *row, void *context, struct error *err)
{
    struct account *account = context;
    TEXT_COPY(account->login, db_text(row, 2));
    TEXT_COPY(account->password_hash, db_text(row, 3));
    return read_player(row, &account->player, err);
}

bool db_read_account(struct db *db, const char *id, const char *login_key, struct account *account,
                     struct error *err)
{
    *account = (struct account){0};
    return db_query(db, read_account, account, err,
                    "SELECT id, name, login, password_hash, is_bot FROM players"
                    " WHERE (id = ? OR login_key = ?) AND is_gone = 0",
                    "tt", id, login_key);
}
