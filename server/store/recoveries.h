/* Secrets that let their holder set an account's password: its own code, and an admin's link. Only
 * digests are stored. */
#pragma once

#include "server/store/players.h"

/* Replaces the account's code, or its link. */
bool db_save_recovery(struct db *db, const char *player, bool is_link, const char *secret,
                      int64_t expires_ms, struct error *err);
/* Leaves `player` empty if the secret is unknown or has expired. */
bool db_find_recovery(struct db *db, const char *secret, int64_t now_ms, char player[ID_SIZE],
                      struct error *err);
bool db_delete_recovery_link(struct db *db, const char *player, struct error *err);
bool db_has_recovery_code(struct db *db, const char *player, bool *has, struct error *err);
