/* What db.c needs of a database engine. Each function has the contract of its namesake in db.h. */
#pragma once

#include "server/store/db.h"

enum { DB_MAX_COLUMNS = 24 };

struct db_engine {
    bool is_shared;
    bool (*query)(struct db *db, db_row_reader *read, void *context, struct error *err,
                  const char *sql, const struct db_value *values, int count);
    bool (*script)(struct db *db, const char *sql, struct error *err);
    int64_t (*changed_rows)(struct db *db);
    bool (*begin)(struct db *db, bool writes, struct error *err);
    bool (*commit)(struct db *db, struct error *err);
    bool (*in_transaction)(struct db *db);
    bool (*purge)(struct db *db);
    void (*close)(struct db *db);
};

/* The first member of an engine's connection. */
struct db {
    const struct db_engine *engine;
};

bool db_fail(struct error *err, const char *cause);
bool db_fail_as_duplicate(struct error *err);
bool db_fail_as_unknown(struct error *err, const char *cause);
