/* Secrets that admit a player to a private server, and may make them an admin. */
#pragma once

#include "server/runtime/secret.h"
#include "server/store/db.h"

struct code {
    char secret[SECRET_SIZE], id[ID_SIZE]; /* made by db_create_code() */
    const char *name;
    bool makes_admin;
    int64_t uses, expires_ms;
};

/* Only the secret's digest is stored. */
bool db_create_code(struct db *db, struct code *code, int64_t now_ms, struct error *err);
/* Spends one use on `player`, unless they have all that it gives, or fails with "bad_code". */
bool db_redeem_code(struct db *db, const char *secret, const char *player, int64_t now_ms,
                    struct error *err);
/* Gives an account what codes gave a guest. If it was admitted already, the guest's invitation gets
 * its use back. */
bool db_move_admission(struct db *db, const char *guest, const char *account, struct error *err);
bool db_delete_code(struct db *db, const char *id, struct error *err);
/* Appends {id, name, uses_left, expires_ms} for those that still work. */
bool db_list_codes(struct db *db, int64_t now_ms, json_t *codes, struct error *err);
