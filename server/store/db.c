#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "server/runtime/json_speed.h"
#include "server/runtime/secret.h"
#include "server/store/engine.h"

#include <assert.h>
#include <errno.h>
#include <stdarg.h>

bool db_fail(struct error *err, const char *cause)
{
    return error_set(err, ERR_UNAVAILABLE, "storage_failed", "storage failed: %.*s",
                     (int)strcspn(cause, "\n"), cause);
}

bool db_fail_as_duplicate(struct error *err)
{
    return error_set(err, ERR_CONFLICT, "already_exists", "that already exists");
}

bool db_fail_as_unknown(struct error *err, const char *cause)
{
    return error_set(
        err, ERR_UNAVAILABLE, "outcome_unknown",
        "this may or may not have been stored; repeat it with the same idempotency key "
        "to settle it (%.*s)",
        (int)strcspn(cause, "\n"), cause);
}

void db_close(struct db *db)
{
    if (db)
        db->engine->close(db);
}

bool db_is_shared(const struct db *db)
{
    return db->engine->is_shared;
}

bool db_query_values(struct db *db, db_row_reader *read, void *context, struct error *err,
                     const char *sql, const struct db_value *values, int count)
{
    return db->engine->query(db, read, context, err, sql, values, count);
}

static struct db_value text_value(const char *text)
{
    return text ? (struct db_value){DB_TEXT, .bytes = text, strlen(text)} : (struct db_value){0};
}

bool db_query(struct db *db, db_row_reader *read, void *context, struct error *err, const char *sql,
              const char *types, ...)
{
    struct db_value values[DB_MAX_COLUMNS];
    int count = 0;
    va_list arguments;
    va_start(arguments, types);
    for (; types[count]; count++) {
        assert(count < DB_MAX_COLUMNS);
        struct db_value *value = &values[count];
        if (types[count] == 'i') {
            *value = (struct db_value){DB_INTEGER, va_arg(arguments, int64_t)};
        } else if (types[count] == 't') {
            *value = text_value(va_arg(arguments, const char *));
        } else if (types[count] == 'j') {
            const json_t *json = va_arg(arguments, const json_t *);
            struct buffer text = {0};
            if (json) {
                buffer_reserve(&text, 255);
                json_append(&text, json, 0);
            }
            *value = text_value(text.data);
        } else {
            assert(types[count] == 'b');
            *value = (struct db_value){DB_BYTES, .bytes = va_arg(arguments, const char *)};
            value->size = va_arg(arguments, size_t);
        }
    }
    va_end(arguments);
    bool ok = db_query_values(db, read, context, err, sql, values, count);
    for (int i = 0; i < count; i++)
        if (types[i] == 'j')
            free((char *)values[i].bytes);
    return ok;
}

bool db_script(struct db *db, const char *sql, struct error *err)
{
    return db->engine->script(db, sql, err);
}

int64_t db_changed_rows(struct db *db)
{
    return db->engine->changed_rows(db);
}

bool db_begin(struct db *db, bool writes, struct error *err)
{
    return db->engine->begin(db, writes, err);
}

bool db_commit(struct db *db, struct error *err)
{
    return db->engine->commit(db, err);
}

void db_roll_back(struct db *db)
{
    struct error ignored;
    if (db_in_transaction(db))
        db_script(db, "ROLLBACK", &ignored);
}

bool db_in_transaction(struct db *db)
{
    return db->engine->in_transaction(db);
}

bool db_lock(struct db *db, const char *name, struct error *err)
{
    return !db_is_shared(db) ||
           db_run(db, err, "SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", "t", name);
}

bool db_read_clock(struct db *db, int64_t *now_ms, struct error *err)
{
    return !db_is_shared(db) ||
           db_query(db, db_read_integer, now_ms, err,
                    "SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint", "");
}

bool db_purge(struct db *db)
{
    return !db->engine->purge || db->engine->purge(db);
}

int64_t db_integer(const struct db_row *row, int column)
{
    const struct db_value *value = &row->values[column];
    return value->type == DB_TEXT ? strtoll(value->bytes, NULL, 10) : value->integer;
}

const char *db_text(const struct db_row *row, int column)
{
    return row->values[column].type == DB_TEXT ? row->values[column].bytes : NULL;
}

bool db_json(const struct db_row *row, int column, json_t **json, struct error *err)
{
    const struct db_value *value = &row->values[column];
    *json = NULL;
    if (value->type == DB_NULL)
        return true;
    /* jansson reports some failed allocations as errors of syntax. */
    errno = 0;
    *json = json_loadb(value->bytes, value->size, JSON_DECODE_ANY, NULL);
    return *json ||
           (errno == ENOMEM ? db_fail(err, "out of memory")
                            : error_set(err, ERR_INTERNAL, "damaged", "stored %s is not valid JSON",
                                        row->names[column]));
}

bool db_read_integer(const struct db_row *row, void *context, struct error *err)
{
    (void)err;
    *(int64_t *)context = db_integer(row, 0);
    return true;
}

bool db_read_id(const struct db_row *row, void *context, struct error *err)
{
    (void)err;
    text_copy(context, ID_SIZE, db_text(row, 0));
    return true;
}

bool db_collect_text(const struct db_row *row, void *context, struct error *err)
{
    (void)err;
    json_array_append_new(context, json_string(db_text(row, 0)));
    return true;
}

bool db_collect_object(const struct db_row *row, void *context, struct error *err)
{
    (void)err;
    json_t *object = json_object();
    for (int i = 0; i < row->count; i++) {
        const struct db_value *value = &row->values[i];
        json_object_set_new(object, row->names[i],
                            value->type == DB_NULL      ? json_null()
                            : value->type == DB_INTEGER ? json_integer(value->integer)
                                                        : json_stringn(value->bytes, value->size));
    }
    json_array_append_new(context, object);
    return true;
}
