/* What makes retries safe: a record of each keyed command that succeeded in the last 24 hours. */
#pragma once

#include "server/runtime/secret.h"
#include "server/store/db.h"

struct receipt_key {
    const char *player, *scope, *key;
};

struct receipt {
    int status;               /* 0 if there is no receipt */
    char digest[DIGEST_SIZE]; /* of the command's name and arguments */
    char room[ID_SIZE];
    json_t *result; /* may be NULL; after a read it is the caller's to release */
};

bool db_read_receipt(struct db *db, struct receipt_key key, int64_t now_ms, struct receipt *receipt,
                     struct error *err);
/* Fails with `already_exists` if the key has a receipt that is still in force. */
bool db_write_receipt(struct db *db, struct receipt_key key, int64_t now_ms,
                      const struct receipt *receipt, struct error *err);
/* Deletes a bounded number of expired receipts, and sets `*is_behind` if there may be more. */
bool db_expire_receipts(struct db *db, int64_t now_ms, bool *is_behind, struct error *err);
