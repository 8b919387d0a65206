/* One connection to SQLite or PostgreSQL, used by one thread at a time. Only server/store writes
 * SQL, and writes it once, in the dialect that the two share. */
#pragma once

#include "engine/base/error.h"

#include <jansson.h>
#include <stdint.h>

struct db;

struct db *db_open(const char *path, bool writable, struct error *err);
/* A connection that is lost is made again by the next transaction. */
struct db *db_connect(const char *url, struct error *err);
/* Accepts NULL. */
void db_close(struct db *db);

/* True if other processes write to it too. */
bool db_is_shared(const struct db *db);

enum db_type { DB_NULL, DB_INTEGER, DB_TEXT, DB_BYTES };

struct db_value {
    enum db_type type;
    int64_t integer;
    const char *bytes; /* text ends in an uncounted NUL */
    size_t size;
};

/* Valid until the reader returns. */
struct db_row {
    int count;
    const char *const *names;
    const struct db_value *values;
};

/* Called for each row, and may not use the connection. False stops the query, which then fails with
 * `err`. */
typedef bool db_row_reader(const struct db_row *row, void *context, struct error *err);

/* Runs one statement. `sql` must outlive the connection: its address keys the statement cache.
 * Parameters are `?` or `?N`. `types` has a letter for each: `i` an int64_t, `t` text, `j` a json_t
 * (NULL binds NULL for both), `b` a pointer followed by a size_t. `read` may be NULL.
 *
 * A duplicate key fails with "already_exists". After any failure the transaction must be undone. */
bool db_query(struct db *db, db_row_reader *read, void *context, struct error *err, const char *sql,
              const char *types, ...);
#define db_run(db, err, ...) db_query(db, NULL, NULL, err, __VA_ARGS__)
/* The same, for parameters that are already values. */
bool db_query_values(struct db *db, db_row_reader *read, void *context, struct error *err,
                     const char *sql, const struct db_value *values, int count);
/* Runs any number of statements that take no parameters. */
bool db_script(struct db *db, const char *sql, struct error *err);
/* Of the last INSERT, UPDATE or DELETE. */
int64_t db_changed_rows(struct db *db);

/* Row readers: the first column into an int64_t, into a char[ID_SIZE], and appended as text to a
 * JSON array; and the whole row appended to a JSON array as an object keyed by column name. */
db_row_reader db_read_integer, db_read_id, db_collect_text, db_collect_object;

int64_t db_integer(const struct db_row *row, int column);
/* NULL for NULL. */
const char *db_text(const struct db_row *row, int column);
/* Sets `*json` to a new reference, or NULL for NULL. Text that is not JSON is a 500, and memory
 * that runs out a 503. */
bool db_json(const struct db_row *row, int column, json_t **json, struct error *err);

static inline bool db_is_null(const struct db_row *row, int column)
{
    return row->values[column].type == DB_NULL;
}

/* A transaction that only reads sees one state of the database throughout. */
bool db_begin(struct db *db, bool writes, struct error *err);
/* Ends the transaction either way. "outcome_unknown" if it may have been written all the same. */
bool db_commit(struct db *db, struct error *err);
void db_roll_back(struct db *db);
bool db_in_transaction(struct db *db);

/* Waits until no other transaction holds `name`, and holds it to the end of this one. Take it
 * before a read on which a write depends. */
bool db_lock(struct db *db, const char *name, struct error *err);
/* Replaces `*now_ms` with a shared database's time, on which all its clients agree. */
bool db_read_clock(struct db *db, int64_t *now_ms, struct error *err);
/* Outside a transaction: wipes what deleted rows have left in the files that gridhall keeps. False
 * if a reader, such as a backup, is in the way. */
bool db_purge(struct db *db);
