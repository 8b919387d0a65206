#include "server/store/transfer.h"

#include "engine/base/alloc.h"
#include "engine/base/buffer.h"
#include "engine/base/text.h"
#include "server/runtime/fields.h"
#include "server/store/engine.h"
#include "server/store/feed.h"
#include "server/store/nodes.h"

struct transfer {
    struct db *source, *target;
    struct db *sqlite;  /* one of the two: its catalogue says what there is to copy */
    json_t *statements; /* which must outlive the connections */
    const char *insertion;
    const json_t *columns;
};

static const char *keep(struct transfer *transfer, struct buffer *sql)
{
    json_t *kept = json_string(sql->data);
    json_array_append_new(transfer->statements, kept);
    buffer_free(sql);
    return json_string_value(kept);
}

static bool insert_row(const struct db_row *row, void *context, struct error *err)
{
    struct transfer *transfer = context;
    struct db_value values[DB_MAX_COLUMNS];
    for (int i = 0; i < row->count; i++) {
        values[i] = row->values[i];
        if (db_is_null(row, i))
            values[i].integer = text_equal(
                field_text(json_array_get(transfer->columns, (size_t)i), "type", ""), "INTEGER");
    }
    return db_query_values(transfer->target, NULL, NULL, err, transfer->insertion, values,
                           row->count);
}

static bool copy_table(struct transfer *transfer, const char *table, struct error *err)
{
    json_t *columns = json_array();
    bool ok = db_query(transfer->sqlite, db_collect_object, columns, err,
                       "SELECT name, type FROM pragma_table_info(?)", "t", table);
    struct buffer names = {0}, places = {0}, sql = {0};
    for (size_t i = 0; i < json_array_size(columns); i++) {
        buffer_printf(&names, "%s\"%s\"", i ? ", " : "",
                      field_text(json_array_get(columns, i), "name", ""));
        buffer_append_text(&places, i ? ", ?" : "?");
    }
    if (ok) {
        buffer_printf(&sql, "INSERT INTO \"%s\" (%s) VALUES (%s)", table, names.data, places.data);
        transfer->insertion = keep(transfer, &sql);
        transfer->columns = columns;
        buffer_printf(&sql, "DELETE FROM \"%s\"", table);
        ok = db_script(transfer->target, keep(transfer, &sql), err);
        buffer_printf(&sql, "SELECT %s FROM \"%s\"", names.data, table);
        const char *selection = keep(transfer, &sql);
        ok = ok && db_query(transfer->source, insert_row, transfer, err, selection, "");
    }
    buffer_free(&names);
    buffer_free(&places);
    json_decref(columns);
    return ok;
}

static bool check_empty(struct db *db, struct error *err)
{
    int64_t rows = 0;
    return db_lock(db, "site", err) &&
           db_query(db, db_read_integer, &rows, err,
                    "SELECT (SELECT count(*) FROM players) + (SELECT count(*) FROM rooms) +"
                    " (SELECT count(*) FROM nodes)",
                    "") &&
           (!rows || error_set(err, ERR_CONFLICT, "not_empty",
                               "the database is not empty; restore into a new one"));
}

static bool copy_tables(struct transfer *transfer, struct error *err)
{
    struct db *shared = transfer->source == transfer->sqlite ? transfer->target : transfer->source;
    json_t *tables = json_array();
    bool ok = db_script(shared,
                        "SET LOCAL idle_in_transaction_session_timeout = 0;"
                        " SET CONSTRAINTS ALL DEFERRED",
                        err) &&
              check_empty(transfer->target, err) &&
              db_query(transfer->sqlite, db_collect_text, tables, err,
                       "SELECT name FROM sqlite_master"
                       " WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
                       "");
    for (size_t i = 0; ok && i < json_array_size(tables); i++)
        ok = copy_table(transfer, json_string_value(json_array_get(tables, i)), err);
    json_decref(tables);
    /* SQLite's counters follow the rows by themselves. */
    return ok && db_release_all_nodes(transfer->target, err) &&
           (shared == transfer->target || db_place_feed_items(transfer->target, err)) &&
           (shared != transfer->target || db_script(shared, "CALL follow_identities()", err));
}

bool transfer_site(struct db *source, struct db *target, struct error *err)
{
    struct transfer transfer = {source, target, db_is_shared(source) ? target : source,
                                json_array()};
    bool ok = db_begin(source, false, err) && db_begin(target, true, err) &&
              copy_tables(&transfer, err) && db_commit(target, err);
    db_close(source);
    db_close(target);
    json_decref(transfer.statements);
    return ok;
}
