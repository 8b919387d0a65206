/* Receipts for requests outside rooms. On a store thread.
 *
 * An answer may hold a token or a code, of which the store otherwise has only digests. So it is
 * kept encrypted, under the idempotency key and the sender's token, neither of which is stored. */
#pragma once

#include "server/room/command.h"

/* If the request has been answered before, sets `*body` to that answer, which the caller releases.
 * With `locks`, a twin waits for this transaction. */
bool repeat_find(struct db *db, const struct command *cmd, bool locks, json_t **body,
                 struct error *err);
bool repeat_keep(struct db *db, const struct command *cmd, const json_t *body, struct error *err);
