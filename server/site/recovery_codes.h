/* The codes that let their holder set an account's password: one that its owner keeps, and one in
 * a link from an admin. On a store thread.
 *
 * A code has 120 random bits and names its account. So no count of wrong tries is kept by account,
 * which a stranger could use up. */
#pragma once

#include "server/room/command.h"

enum { RECOVERY_CODE_SIZE = sizeof "0000-0000-0000-0000-0000-0000" };

/* Ends both of the account's codes, and adds the owner's new one to `body` as `recovery_code`. */
bool recovery_renew_code(struct db *db, const char *player, json_t *body, struct error *err);
/* Replaces the code that an admin made earlier. The owner's stays. */
bool recovery_renew_link(struct db *db, const char *player, int64_t expires_ms,
                         char code[RECOVERY_CODE_SIZE], struct error *err);
/* Finds the account of the command's `code`, however that was typed, or fails with "bad_code". */
bool recovery_read_account(struct db *db, const struct command *cmd, struct account *account,
                           struct error *err);
