/* The engine that several nodes share. */
#include "engine/base/alloc.h"
#include "engine/base/buffer.h"
#include "engine/base/text.h"
#include "generated/libpq.h"
#include "server/store/engine.h"

#include <assert.h>
#include <endian.h>
#include <poll.h>
#include <stdio.h>

/* The types' numbers are fixed by the protocol. */
enum { OID_BOOLEAN = 16, OID_BYTES = 17, OID_INT8 = 20, OID_INT4 = 23, OID_TEXT = 25 };
enum { FORMAT_BINARY = 1 };
/* A server that is cut off says nothing, and only this ends the wait for it. */
enum { SILENCE_MS = 20000 };

/* A frozen node must not keep its locks, nor a waiting one queue behind them for ever. A commit is
 * on disk before it is reported, whatever the server's default. */
static const char session_settings[] =
    "SET idle_in_transaction_session_timeout = '2s'; SET lock_timeout = '10s';"
    " SET client_min_messages = error; SET jit = off;"
    " SELECT set_config('synchronous_commit', 'on', false)"
    " WHERE current_setting('synchronous_commit') = 'off'";

struct postgres_db {
    struct db db;
    char *url;
    PGconn *connection;    /* NULL while it is lost */
    const char **prepared; /* a statement's name is its place here */
    size_t prepared_count, prepared_capacity;
    int64_t changed_rows;
};

static void disconnect(struct postgres_db *db)
{
    PQfinish(db->connection);
    db->connection = NULL;
    db->prepared_count = 0;
}

static bool lose(struct postgres_db *db, const char *cause, struct error *err)
{
    db_fail(err, cause ? cause : PQerrorMessage(db->connection));
    disconnect(db);
    return false;
}

/* Sends what is unsent, and waits until a result can be had without blocking. */
static bool await_result(struct postgres_db *db, struct error *err)
{
    for (int unsent; (unsent = PQflush(db->connection)) || PQisBusy(db->connection);) {
        struct pollfd socket = {PQsocket(db->connection), POLLIN | (unsent ? POLLOUT : 0)};
        if (unsent > -1 && poll(&socket, 1, SILENCE_MS) == 0)
            return lose(db, "the database does not answer", err);
        if (unsent < 0 || !PQconsumeInput(db->connection))
            return lose(db, NULL, err);
    }
    return true;
}

static struct db_value value_at(const PGresult *result, int row, int column)
{
    if (PQgetisnull(result, row, column))
        return (struct db_value){0};
    const char *bytes = PQgetvalue(result, row, column);
    size_t size = (size_t)PQgetlength(result, row, column);
    uint64_t wide;
    uint32_t narrow;
    switch (PQftype(result, column)) {
    case OID_BOOLEAN:
        return (struct db_value){DB_INTEGER, bytes[0]};
    case OID_INT4:
        memcpy(&narrow, bytes, sizeof narrow);
        return (struct db_value){DB_INTEGER, (int32_t)be32toh(narrow)};
    case OID_INT8:
        memcpy(&wide, bytes, sizeof wide);
        return (struct db_value){DB_INTEGER, (int64_t)be64toh(wide)};
    case OID_BYTES:
        return (struct db_value){DB_BYTES, 0, bytes, size};
    default:
        assert(PQftype(result, column) == OID_TEXT); /* a sum needs a CAST to BIGINT */
        return (struct db_value){DB_TEXT, 0, bytes, size};
    }
}

static bool read_rows(const PGresult *result, db_row_reader *read, void *context, struct error *err)
{
    const char *names[DB_MAX_COLUMNS];
    struct db_value values[DB_MAX_COLUMNS];
    int count = PQnfields(result);
    assert(count <= DB_MAX_COLUMNS);
    for (int row = 0; row < PQntuples(result); row++) {
        for (int i = 0; i < count; i++) {
            names[i] = PQfname(result, i);
            values[i] = value_at(result, row, i);
        }
        if (!read(&(struct db_row){count, names, values}, context, err))
            return false;
    }
    return true;
}

static bool take_result(struct postgres_db *db, PGresult *result, db_row_reader *read,
                        void *context, struct error *err)
{
    if (PQresultStatus(result) == PGRES_FATAL_ERROR) {
        const char *cause = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
        const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
        if (text_equal(state, "23505"))
            return db_fail_as_duplicate(err);
        if (text_equal(state, "40P01"))
            return error_set(err, ERR_UNAVAILABLE, "deadlock", "two writes met; try again");
        return db_fail(err, cause ? cause : PQresultErrorMessage(result));
    }
    db->changed_rows = strtoll(PQcmdTuples(result), NULL, 10);
    return !read || read_rows(result, read, context, err);
}

/* Reads every result of a request, of which `was_sent` is libpq's word. */
static bool finish(struct postgres_db *db, bool was_sent, db_row_reader *read, void *context,
                   struct error *err)
{
    if (!was_sent)
        return lose(db, db->connection ? NULL : "the connection was lost", err);
    /* Row by row, so that memory does not grow with the answer. */
    if (read)
        PQsetSingleRowMode(db->connection);
    bool ok = true;
    while (await_result(db, err)) {
        PGresult *result = PQgetResult(db->connection);
        if (!result)
            return PQstatus(db->connection) == CONNECTION_OK ? ok : lose(db, NULL, err);
        ok = ok && take_result(db, result, read, context, err);
        PQclear(result);
    }
    return false;
}

static bool script(struct db *base, const char *sql, struct error *err)
{
    struct postgres_db *db = (struct postgres_db *)base;
    return finish(db, PQsendQuery(db->connection, sql), NULL, NULL, err);
}

/* `?` and `?N` become `$N`. No statement has a question mark of another kind. */
static void number_parameters(const char *sql, struct buffer *out)
{
    for (int count = 0; *sql; sql++) {
        buffer_append_byte(out, *sql == '?' ? '$' : *sql);
        if (*sql == '?' && (sql[1] < '0' || sql[1] > '9'))
            buffer_printf(out, "%d", ++count);
    }
}

static bool prepare(struct postgres_db *db, const char *sql, const Oid *types, int count,
                    char name[24], struct error *err)
{
    size_t index = 0;
    while (index < db->prepared_count && db->prepared[index] != sql)
        index++;
    snprintf(name, 24, "s%zu", index);
    if (index < db->prepared_count)
        return true;
    struct buffer text = {0};
    number_parameters(sql, &text);
    bool ok =
        finish(db, PQsendPrepare(db->connection, name, text.data, count, types), NULL, NULL, err);
    buffer_free(&text);
    if (ok) {
        db->prepared = xgrow(db->prepared, &db->prepared_capacity, index + 1, sizeof *db->prepared);
        db->prepared[db->prepared_count++] = sql;
    }
    return ok;
}

static bool query(struct db *base, db_row_reader *read, void *context, struct error *err,
                  const char *sql, const struct db_value *values, int count)
{
    struct postgres_db *db = (struct postgres_db *)base;
    Oid types[DB_MAX_COLUMNS];
    uint64_t integers[DB_MAX_COLUMNS];
    const char *bytes[DB_MAX_COLUMNS];
    int sizes[DB_MAX_COLUMNS], formats[DB_MAX_COLUMNS];
    for (int i = 0; i < count; i++) {
        const struct db_value *value = &values[i];
        bool is_integer = value->type == DB_INTEGER;
        /* A NULL is text, unless its `integer` says that it stands for a number. */
        types[i] = is_integer || value->integer ? OID_INT8
                   : value->type == DB_BYTES    ? OID_BYTES
                                                : OID_TEXT;
        integers[i] = htobe64((uint64_t)value->integer);
        bytes[i] = is_integer ? (const char *)&integers[i] : value->bytes;
        sizes[i] = is_integer ? (int)sizeof integers[i] : (int)value->size;
        formats[i] = FORMAT_BINARY;
    }
    char name[24];
    return prepare(db, sql, types, count, name, err) &&
           finish(db,
                  PQsendQueryPrepared(db->connection, name, count, bytes, sizes, formats,
                                      FORMAT_BINARY),
                  read, context, err);
}

static int64_t changed_rows(struct db *db)
{
    return ((struct postgres_db *)db)->changed_rows;
}

static bool connect_anew(struct postgres_db *db, struct error *err)
{
    /* What the URL says overrides what comes before it. */
    static const char *const keys[] = {"connect_timeout", "fallback_application_name", "dbname",
                                       "client_encoding", NULL};
    db->connection =
        PQconnectdbParams(keys, (const char *[]){"5", "gridhall", db->url, "UTF8", NULL}, true);
    if (PQstatus(db->connection) != CONNECTION_OK || PQsetnonblocking(db->connection, true))
        return lose(db, NULL, err);
    return script(&db->db, session_settings, err);
}

static bool begin(struct db *base, bool writes, struct error *err)
{
    struct postgres_db *db = (struct postgres_db *)base;
    const char *sql = writes ? "BEGIN ISOLATION LEVEL READ COMMITTED"
                             : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
    /* A connection that died while it was idle is found out only here. */
    return (db->connection && script(base, sql, err)) ||
           (!db->connection && connect_anew(db, err) && script(base, sql, err));
}

static bool in_transaction(struct db *base)
{
    PGTransactionStatusType status = PQtransactionStatus(((struct postgres_db *)base)->connection);
    return status == PQTRANS_INTRANS || status == PQTRANS_INERROR;
}

static bool commit(struct db *base, struct error *err)
{
    struct postgres_db *db = (struct postgres_db *)base;
    /* The server would take COMMIT for ROLLBACK, and report no error. */
    if (PQtransactionStatus(db->connection) != PQTRANS_INTRANS) {
        db_roll_back(base);
        return db_fail(err, "the transaction was lost");
    }
    return script(base, "COMMIT", err) ||
           (!db->connection && db_fail_as_unknown(err, "the database was lost during the commit"));
}

static void close_db(struct db *base)
{
    struct postgres_db *db = (struct postgres_db *)base;
    disconnect(db);
    free(db->prepared);
    free(db->url);
    free(db);
}

struct db *db_connect(const char *url, struct error *err)
{
    static const struct db_engine engine = {true,   query,          script, changed_rows, begin,
                                            commit, in_transaction, NULL,   close_db};
    /* libpq's own complaint would repeat the URL, password and all. */
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    if (!options) {
        error_format(err, ERR_INVALID, "bad_usage",
                     "--database takes a URL such as postgres://user:password@host/name");
        return NULL;
    }
    PQconninfoFree(options);
    struct postgres_db *db = xcalloc(1, sizeof *db);
    db->db.engine = &engine;
    db->url = xstrdup(url);
    if (connect_anew(db, err))
        return &db->db;
    close_db(&db->db);
    return NULL;
}
