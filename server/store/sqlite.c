/* The engine of a single process. */
#include "engine/base/alloc.h"
#include "server/store/engine.h"
#include "server/store/wal_writes.h"

#include <assert.h>
#include <sqlite3.h>

enum { BUSY_TIMEOUT_MS = 3000, PURGE_TIMEOUT_MS = 100 };

struct sqlite_statement {
    const char *sql;
    sqlite3_stmt *handle;
};

struct sqlite_db {
    struct db db;
    sqlite3 *connection;
    struct sqlite_statement *cache;
    size_t cache_count, cache_capacity;
};

static sqlite3 *connection_of(struct db *db)
{
    return ((struct sqlite_db *)db)->connection;
}

static bool fail(struct db *db, struct error *err)
{
    int code = sqlite3_extended_errcode(connection_of(db));
    return code == SQLITE_CONSTRAINT_UNIQUE || code == SQLITE_CONSTRAINT_PRIMARYKEY
               ? db_fail_as_duplicate(err)
               : db_fail(err, sqlite3_errmsg(connection_of(db)));
}

static bool script(struct db *db, const char *sql, struct error *err)
{
    return sqlite3_exec(connection_of(db), sql, NULL, NULL, NULL) == SQLITE_OK || fail(db, err);
}

static sqlite3_stmt *prepare(struct sqlite_db *db, const char *sql)
{
    for (size_t i = 0; i < db->cache_count; i++)
        if (db->cache[i].sql == sql)
            return db->cache[i].handle;
    sqlite3_stmt *statement;
    if (sqlite3_prepare_v3(db->connection, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL) !=
        SQLITE_OK)
        return NULL;
    db->cache = xgrow(db->cache, &db->cache_capacity, db->cache_count + 1, sizeof *db->cache);
    db->cache[db->cache_count++] = (struct sqlite_statement){sql, statement};
    return statement;
}

static int bind(sqlite3_stmt *statement, int index, const struct db_value *value)
{
    switch (value->type) {
    case DB_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    case DB_TEXT:
        return sqlite3_bind_text64(statement, index, value->bytes, value->size, SQLITE_STATIC,
                                   SQLITE_UTF8);
    case DB_BYTES:
        return sqlite3_bind_blob64(statement, index, value->size ? value->bytes : "", value->size,
                                   SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, index);
    }
}

static bool read_row(sqlite3_stmt *statement, db_row_reader *read, void *context, struct error *err)
{
    const char *names[DB_MAX_COLUMNS];
    struct db_value values[DB_MAX_COLUMNS];
    int count = sqlite3_column_count(statement);
    assert(count <= DB_MAX_COLUMNS);
    for (int i = 0; i < count; i++) {
        int type = sqlite3_column_type(statement, i);
        names[i] = sqlite3_column_name(statement, i);
        values[i] = (struct db_value){0};
        if (type == SQLITE_INTEGER) {
            values[i] = (struct db_value){DB_INTEGER, sqlite3_column_int64(statement, i)};
        } else if (type != SQLITE_NULL) {
            values[i].type = type == SQLITE_BLOB ? DB_BYTES : DB_TEXT;
            values[i].bytes = (const char *)sqlite3_column_text(statement, i);
            values[i].size = (size_t)sqlite3_column_bytes(statement, i);
            if (!values[i].bytes)
                return db_fail(err, "out of memory");
        }
    }
    return read(&(struct db_row){count, names, values}, context, err);
}

static bool query(struct db *db, db_row_reader *read, void *context, struct error *err,
                  const char *sql, const struct db_value *values, int count)
{
    sqlite3_stmt *statement = prepare((struct sqlite_db *)db, sql);
    if (!statement)
        return fail(db, err);
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = bind(statement, i + 1, &values[i]) == SQLITE_OK || fail(db, err);
    for (int status; ok && (status = sqlite3_step(statement)) != SQLITE_DONE;)
        ok =
            status == SQLITE_ROW ? !read || read_row(statement, read, context, err) : fail(db, err);
    sqlite3_reset(statement);
    return ok;
}

static int64_t changed_rows(struct db *db)
{
    return sqlite3_changes(connection_of(db));
}

static bool begin(struct db *db, bool writes, struct error *err)
{
    return db_run(db, err, writes ? "BEGIN IMMEDIATE" : "BEGIN", "");
}

static bool in_transaction(struct db *db)
{
    return !sqlite3_get_autocommit(connection_of(db));
}

/* A commit whose sync failed lies whole at the end of the log, where the next start would find it.
 * The next transaction is written to the same place, so one that changes nothing else unmakes it.
 */
static bool overwrite_log_tail(struct db *db)
{
    struct error ignored;
    bool ok = script(db,
                     "BEGIN IMMEDIATE; INSERT INTO settings VALUES ('voided_commits', 1)"
                     " ON CONFLICT (name) DO UPDATE SET value = value + 1; COMMIT",
                     &ignored);
    db_roll_back(db);
    return ok;
}

static bool commit(struct db *db, struct error *err)
{
    wal_writes_begin();
    bool has_committed = db_run(db, err, "COMMIT", "");
    wal_writes_end(has_committed);
    if (has_committed)
        return true;
    /* The frame that marks a commit is written last, so after a failed write there is none. */
    int code = sqlite3_extended_errcode(connection_of(db));
    bool is_unwritten = code == SQLITE_FULL || code == SQLITE_IOERR_WRITE || code == SQLITE_BUSY;
    db_roll_back(db);
    if (!is_unwritten && !overwrite_log_tail(db))
        return db_fail_as_unknown(err, sqlite3_errstr(code));
    /* Lets the log be reused from its start, which may be all the room that the next write needs.
     */
    sqlite3_wal_checkpoint_v2(connection_of(db), NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
    return false;
}

/* With secure_delete the newest pages are clean, and the log has the older ones. */
static bool purge(struct db *db)
{
    sqlite3 *connection = connection_of(db);
    sqlite3_busy_timeout(connection, PURGE_TIMEOUT_MS);
    int status =
        sqlite3_wal_checkpoint_v2(connection, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_busy_timeout(connection, BUSY_TIMEOUT_MS);
    return status == SQLITE_OK;
}

static void close_db(struct db *base)
{
    struct sqlite_db *db = (struct sqlite_db *)base;
    for (size_t i = 0; i < db->cache_count; i++)
        sqlite3_finalize(db->cache[i].handle);
    sqlite3_close(db->connection);
    free(db->cache);
    free(db);
}

struct db *db_open(const char *path, bool writable, struct error *err)
{
    static const struct db_engine engine = {false,  query,          script, changed_rows, begin,
                                            commit, in_transaction, purge,  close_db};
    /* Counting memory takes a lock for every allocation. Only the first call has any effect. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    struct sqlite_db *db = xcalloc(1, sizeof *db);
    db->db.engine = &engine;
    int mode = writable ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    if (sqlite3_open_v2(path, &db->connection, mode | SQLITE_OPEN_NOMUTEX, wal_writes_layer()) !=
        SQLITE_OK) {
        error_format(err, ERR_UNAVAILABLE, "storage_failed", "cannot open %s: %s", path,
                     sqlite3_errmsg(db->connection));
        close_db(&db->db);
        return NULL;
    }
    sqlite3_busy_timeout(db->connection, BUSY_TIMEOUT_MS);
    return &db->db;
}
