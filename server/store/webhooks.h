/* Where feeds are posted, how far each has come, and what came of the latest attempts. */
#pragma once

#include "server/store/db.h"

enum { KEPT_DELIVERIES = 100 };

struct new_webhook {
    const char *id, *owner, *url, *secret;
    const json_t *types; /* NULL for all */
};

/* It follows its owner's feed from now on. Take db_lock() on the owner first, to count theirs. */
bool db_create_webhook(struct db *db, const struct new_webhook *webhook, int64_t now_ms,
                       struct error *err);
/* Fails with a 404 unless the owner has it. With a NULL `id`, deletes any that they have. */
bool db_delete_webhook(struct db *db, const char *owner, const char *id, struct error *err);

/* The next two append {id, owner, url, types, secret, created_ms, cursor, attempts, due_ms}, in
 * which `types` is JSON text or null. */
bool db_list_webhooks(struct db *db, const char *owner, json_t *webhooks, struct error *err);
/* Takes up to `limit` that are due and whose feed has gone past their cursor, longest waiting
 * first, and makes them due at `until_ms`, so that no other node takes them. A banned owner's wait.
 */
bool db_claim_webhooks(struct db *db, int64_t now_ms, int64_t until_ms, int64_t limit,
                       json_t *webhooks, struct error *err);
/* Ends or extends a claim. Does nothing if the cursor has passed `cursor` meanwhile. */
bool db_advance_webhook(struct db *db, const char *id, int64_t cursor, int64_t attempts,
                        int64_t due_ms, struct error *err);

/* Keeps any JSON object, unless the webhook has been deleted. */
bool db_log_delivery(struct db *db, const char *webhook, const json_t *delivery, struct error *err);
/* Appends them, newest first. */
bool db_list_deliveries(struct db *db, const char *webhook, json_t *deliveries, struct error *err);
