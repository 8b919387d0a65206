#include "server/store/webhooks.h"

#include "server/store/players.h"

#define WEBHOOK_COLUMNS "id, owner, url, types, secret, created_ms, cursor, attempts, due_ms"

bool db_create_webhook(struct db *db, const struct new_webhook *webhook, int64_t now_ms,
                       struct error *err)
{
    return db_hold_player(db, webhook->owner, err) &&
           db_run(db, err,
                  "INSERT INTO webhooks (" WEBHOOK_COLUMNS ")"
                  " VALUES (?, ?, ?, ?, ?, ?, (SELECT coalesce(max(id), 0) FROM feed), 0, 0)",
                  "tttjti", webhook->id, webhook->owner, webhook->url, webhook->types,
                  webhook->secret, now_ms);
}

bool db_delete_webhook(struct db *db, const char *owner, const char *id, struct error *err)
{
    return db_run(db, err, "DELETE FROM webhooks WHERE owner = ? AND id = coalesce(?, id)", "tt",
                  owner, id) &&
           (!id || db_changed_rows(db) ||
            error_set(err, ERR_NOT_FOUND, "not_found", "you have no such webhook"));
}

bool db_list_webhooks(struct db *db, const char *owner, json_t *webhooks, struct error *err)
{
    return db_query(db, db_collect_object, webhooks, err,
                    "SELECT " WEBHOOK_COLUMNS
                    " FROM webhooks WHERE owner = ? ORDER BY created_ms, id",
                    "t", owner);
}

bool db_claim_webhooks(struct db *db, int64_t now_ms, int64_t until_ms, int64_t limit,
                       json_t *webhooks, struct error *err)
{
    return db_lock(db, "webhooks", err) &&
           db_query(
               db, db_collect_object, webhooks, err,
               "UPDATE webhooks SET due_ms = ?2 WHERE id IN (SELECT id FROM webhooks WHERE due_ms "
               "<= ?1"
               "  AND EXISTS (SELECT 1 FROM feed WHERE reader = owner AND feed.id > cursor)"
               "  AND NOT EXISTS (SELECT 1 FROM players WHERE players.id = owner AND is_banned = 1)"
               "  ORDER BY due_ms LIMIT ?3) RETURNING " WEBHOOK_COLUMNS,
               "iii", now_ms, until_ms, limit);
}

bool db_advance_webhook(struct db *db, const char *id, int64_t cursor, int64_t attempts,
                        int64_t due_ms, struct error *err)
{
    return db_run(db, err,
                  "UPDATE webhooks SET cursor = ?2, attempts = ?3, due_ms = ?4 WHERE id = ?1 AND "
                  "cursor <= ?2",
                  "tiii", id, cursor, attempts, due_ms);
}

bool db_log_delivery(struct db *db, const char *webhook, const json_t *delivery, struct error *err)
{
    return db_run(db, err,
                  "INSERT INTO webhook_deliveries (webhook, delivery) SELECT id, ? FROM webhooks "
                  "WHERE id = ?",
                  "jt", delivery, webhook) &&
           db_run(db, err,
                  "DELETE FROM webhook_deliveries WHERE webhook = ?1 AND id <= (SELECT id"
                  " FROM webhook_deliveries WHERE webhook = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)",
                  "ti", webhook, (int64_t)KEPT_DELIVERIES);
}

static bool collect_delivery(const struct db_row *row, void *deliveries, struct error *err)
{
    json_t *delivery;
    return db_json(row, 0, &delivery, err) && json_array_append_new(deliveries, delivery) == 0;
}

bool db_list_deliveries(struct db *db, const char *webhook, json_t *deliveries, struct error *err)
{
    return db_query(db, collect_delivery, deliveries, err,
                    "SELECT delivery FROM webhook_deliveries WHERE webhook = ? ORDER BY id DESC",
                    "t", webhook);
}
