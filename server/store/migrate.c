#include "server/store/migrate.h"

#include "server/runtime/log.h"
#include "server/store/directory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { APPLICATION_ID = 0x67726964 }; /* "grid" */

static int64_t format_of(const struct embedded_file *migration)
{
    return strtoll(migration->name, NULL, 10);
}

static int64_t newest_of(const struct embedded_file *migrations)
{
    while (migrations[1].name)
        migrations++;
    return format_of(migrations);
}

int64_t migrate_newest_format(void)
{
    return newest_of(migration_files);
}

static bool read_any_format(struct db *db, int64_t *format, struct error *err)
{
    int64_t application = 0, tables = 0;
    *format = 0;
    if (db_is_shared(db))
        return db_query(db, db_read_integer, &tables, err,
                        "SELECT count(*) FROM pg_tables"
                        " WHERE schemaname = current_schema() AND tablename = 'gridhall_format'",
                        "") &&
               (!tables || db_query(db, db_read_integer, format, err,
                                    "SELECT format FROM gridhall_format", ""));
    return db_query(db, db_read_integer, format, err, "PRAGMA user_version", "") &&
           db_query(db, db_read_integer, &application, err, "PRAGMA application_id", "") &&
           db_query(db, db_read_integer, &tables, err, "SELECT count(*) FROM sqlite_master", "") &&
           ((*format >= 0 && (application == APPLICATION_ID || (!tables && !*format))) ||
            error_set(err, ERR_INVALID, "foreign_data", "the database is not gridhall's"));
}

static bool read_format(struct db *db, int64_t newest, int64_t *format, struct error *err)
{
    return read_any_format(db, format, err) &&
           (*format <= newest ||
            error_set(err, ERR_INVALID, "newer_data",
                      "the data has format %" PRId64 ", from a newer version of gridhall; this "
                      "one reads up to format %" PRId64 ", so upgrade it",
                      *format, newest));
}

bool migrate_read_format(struct db *db, int64_t *format, struct error *err)
{
    return read_format(db, migrate_newest_format(), format, err);
}

static bool back_up(struct db *db, const char *directory, int64_t format, struct error *err)
{
    char path[PATH_MAX];
    int copy = 1;
    do
        snprintf(path, sizeof path, "%s/backup-format-%" PRId64 "-%d.db", directory, format,
                 copy++);
    while (access(path, F_OK) == 0);
    log_info("upgrading the data; the old format is kept in %s", path);
    return directory_copy_database(db, path, err);
}

static bool run_missing(struct db *db, const struct embedded_file *migrations, struct error *err)
{
    int64_t format = 0, newest = newest_of(migrations);
    /* Another node's migration may take long, and is worth waiting for. */
    if ((db_is_shared(db) && !db_script(db, "SET LOCAL lock_timeout = 0", err)) ||
        !db_lock(db, "migration", err) || !read_format(db, newest, &format, err))
        return false;
    if (format == newest)
        return true;
    for (; migrations->name; migrations++) {
        if (format_of(migrations) > format && !db_script(db, migrations->start, err)) {
            struct error cause = *err;
            return error_set(err, cause.kind, cause.code, "migration %s changed nothing: %s",
                             migrations->name, cause.detail);
        }
    }
    char finish[128];
    if (db_is_shared(db))
        snprintf(finish, sizeof finish, "UPDATE gridhall_format SET format = %" PRId64, newest);
    else
        snprintf(finish, sizeof finish,
                 "PRAGMA application_id = %d; PRAGMA user_version = %" PRId64, APPLICATION_ID,
                 newest);
    return db_script(db, finish, err);
}

bool migrate(struct db *db, const char *directory, const struct embedded_file *migrations,
             struct error *err)
{
    int64_t format = 0, newest = newest_of(migrations);
    if (!read_format(db, newest, &format, err))
        return false;
    if (format == newest)
        return true;
    bool ok = (!format || !directory || back_up(db, directory, format, err)) &&
              db_begin(db, true, err) && run_missing(db, migrations, err) && db_commit(db, err);
    db_roll_back(db);
    return ok;
}
