#include "server/store/receipts.h"

#include "engine/base/text.h"

static const int64_t lifetime_ms = INT64_C(24) * 60 * 60 * 1000;

static bool read_receipt(const struct db_row *row, void *context, struct error *err)
{
    struct receipt *receipt = context;
    receipt->status = (int)db_integer(row, 0);
    TEXT_COPY(receipt->digest, db_text(row, 1));
    TEXT_COPY(receipt->room, db_text(row, 2));
    return db_json(row, 3, &receipt->result, err);
}

bool db_read_receipt(struct db *db, struct receipt_key key, int64_t now_ms, struct receipt *receipt,
                     struct error *err)
{
    *receipt = (struct receipt){0};
    return db_query(db, read_receipt, receipt, err,
                    "SELECT status, digest, room, result FROM receipts"
                    " WHERE player = ? AND scope = ? AND key = ? AND created_ms > ?",
                    "ttti", key.player, key.scope, key.key, now_ms - lifetime_ms);
}

bool db_write_receipt(struct db *db, struct receipt_key key, int64_t now_ms,
                      const struct receipt *receipt, struct error *err)
{
    return db_run(db, err,
                  "INSERT INTO receipts (player, scope, key, digest, room, status, result,"
                  " created_ms) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)"
                  " ON CONFLICT (player, scope, key) DO UPDATE SET digest = ?4, room = ?5,"
                  " status = ?6, result = ?7, created_ms = ?8 WHERE receipts.created_ms <= ?9",
                  "tttttijii", key.player, key.scope, key.key, receipt->digest, receipt->room,
                  (int64_t)receipt->status, receipt->result, now_ms, now_ms - lifetime_ms) &&
           (db_changed_rows(db) ||
            error_set(err, ERR_CONFLICT, "already_exists", "that key has just been used"));
}

bool db_expire_receipts(struct db *db, int64_t now_ms, bool *is_behind, struct error *err)
{
    enum { AT_ONCE = 5000 };
    bool ok = db_run(db, err,
                     "DELETE FROM receipts WHERE (player, scope, key) IN (SELECT player, scope, key"
                     " FROM receipts WHERE created_ms <= ? LIMIT ?)",
                     "ii", now_ms - lifetime_ms, (int64_t)AT_ONCE);
    *is_behind |= ok && db_changed_rows(db) == AT_ONCE;
    return ok;
}
