/* Players, their accounts, and the digests of their tokens. */
#pragma once

#include "server/runtime/secret.h"
#include "server/store/db.h"

enum { NAME_MAX_CHARACTERS = 40, NAME_SIZE = NAME_MAX_CHARACTERS * 4 + 1, SEAL_SIZE = 16 };

/* What is left of a deleted player's name, wherever it stood. */
#define DELETED_NAME "[deleted]"

struct player {
    char id[ID_SIZE]; /* empty for nobody */
    char name[NAME_SIZE];
    bool is_bot;
};

json_t *player_to_json(const struct player *player);
/* Reads what player_to_json() wrote; anything else gives nobody. */
struct player player_from_json(const json_t *json);
/* Makes every string in `json` that is `old_id` the id of `player`, and every {id, name} of theirs
 * bear its name. */
void player_replace_in(json_t *json, const char *old_id, const struct player *player);

/* The form in which names that read alike are equal. The caller frees it. */
char *name_fold(const char *name);

/* What a token allows beyond playing. All zero for nobody. */
struct standing {
    char token_id[ID_SIZE];
    char manager[ID_SIZE]; /* known only on the node that took the token */
    bool is_api_token, is_read_only;
    bool has_account, is_managed, is_admin, is_admitted, is_banned;
    unsigned char seal[SEAL_SIZE]; /* a hash of the token that is not stored anywhere */
};

struct identity {
    struct player player;
    struct standing standing;
    int64_t visited_ms; /* a guest's, on the running clock */
};

struct token_row {
    const char *digest, *id, *player;
    const char *name; /* NULL for a session */
    bool is_read_only;
};

enum { PASSWORD_HASH_SIZE = 128 };

struct account {
    struct player player;
    char login[NAME_SIZE]; /* empty for a guest */
    char password_hash[PASSWORD_HASH_SIZE];
};

bool db_insert_player(struct db *db, const struct player *player, int64_t now_ms,
                      int64_t running_ms, struct error *err);
/* Keeps the player from being deleted or merged until the transaction ends, or fails with a 401 if
 * they have been. */
bool db_hold_player(struct db *db, const char *id, struct error *err);
bool db_rename_player(struct db *db, const struct player *player, struct error *err);
/* Adds a part of the id to a name that is another's login or, for a guest, any account's name. */
bool db_distinguish_name(struct db *db, struct player *player, bool has_account, struct error *err);
bool db_note_player_visit(struct db *db, const char *id, int64_t running_ms, struct error *err);
/* Deletes their tokens, receipts and recoveries, and all but their id. */
bool db_erase_player(struct db *db, const char *id, struct error *err);
bool db_mark_bot(struct db *db, const char *id, struct error *err);
/* Whether they have an account or are managed. */
bool db_may_be_rated(struct db *db, const char *id, bool *may, struct error *err);
/* Appends the accounts whose names start with `prefix`, as name_fold() sees it, unless banned. */
bool db_find_players(struct db *db, const char *prefix, int64_t limit, json_t *players,
                     struct error *err);
bool db_ban_player(struct db *db, const char *id, bool is_banned, struct error *err);
/* Appends {id, name} to `players`. */
bool db_list_banned(struct db *db, json_t *players, struct error *err);
bool db_count_admins(struct db *db, int64_t *count, struct error *err);

/* "already_exists" if the login is another account's login or name. */
bool db_save_account(struct db *db, const struct account *account, struct error *err);

bool db_insert_token(struct db *db, const struct token_row *token, int64_t now_ms,
                     struct error *err);
bool db_delete_token(struct db *db, const char *player, const char *id, struct error *err);
/* Appends their ids to `ids`. */
bool db_delete_other_sessions(struct db *db, const char *player, const char *kept_id, json_t *ids,
                              struct error *err);
/* Appends {id, name, read_only, created_ms} to `tokens`. */
bool db_list_api_tokens(struct db *db, const char *player, json_t *tokens, struct error *err);

/* These leave `player->id` empty if there is no match. The first two give the name that others see.
 */
bool db_read_player(struct db *db, const char *id, struct player *player, struct error *err);
bool db_read_token_holder(struct db *db, const char *digest, struct identity *identity,
                          struct error *err);
/* Give `id` or `login_key`, and NULL for the other. */
bool db_read_account(struct db *db, const char *id, const char *login_key, struct account *account,
                     struct error *err);
