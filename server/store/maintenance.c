#include "server/store/maintenance.h"

#include "engine/base/text.h"
#include "server/store/directory.h"
#include "server/store/migrate.h"
#include "server/store/transfer.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static struct db *check_has_data(struct db *db, const char *name, struct error *err)
{
    int64_t format = 0;
    if (db && migrate_read_format(db, &format, err) &&
        (format || error_set(err, ERR_INVALID, "no_data", "it holds no data")))
        return db;
    struct error cause = *err;
    error_format(err, cause.kind, cause.code, "cannot use %s: %s", name, cause.detail);
    db_close(db);
    return NULL;
}

static struct db *open_file(const char *path, bool writable, struct error *err)
{
    if (access(path, R_OK) == 0)
        return check_has_data(db_open(path, writable, err), path, err);
    error_format(err, ERR_NOT_FOUND, "no_data", "cannot read %s: %s", path, strerror(errno));
    return NULL;
}

static struct db *open_place(struct store_place place, bool writable, struct error *err)
{
    if (place.url)
        return check_has_data(db_connect(place.url, err), "the database", err);
    char path[PATH_MAX];
    directory_database_path(place.directory, path);
    return open_file(path, writable, err);
}

/* Brings a file that nothing else uses to the newest format. It is synced once, at the end. */
static struct db *open_scratch(const char *path, struct error *err)
{
    struct db *db = db_open(path, true, err);
    if (db && db_script(db, "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF", err) &&
        migrate(db, NULL, migration_files, err))
        return db;
    db_close(db);
    return NULL;
}

/* Closes `source`. */
static bool back_up_shared(struct db *source, const char *path, struct error *err)
{
    struct new_file file;
    int64_t format = 0;
    if (!migrate_read_format(source, &format, err) ||
        (format != migrate_newest_format() &&
         !error_set(err, ERR_INVALID, "older_data",
                    "back up with the version of gridhall that the nodes run")) ||
        !new_file_begin(&file, path, err)) {
        db_close(source);
        return false;
    }
    struct db *target = open_scratch(file.partial, err);
    if (!target)
        db_close(source);
    return new_file_end(&file, target && transfer_site(source, target, err), err);
}

bool store_back_up(struct store_place place, const char *file, struct error *err)
{
    struct db *db = open_place(place, false, err);
    if (db && db_is_shared(db))
        return back_up_shared(db, file, err);
    bool ok = db && directory_copy_database(db, file, err);
    db_close(db);
    return ok;
}

static bool check_integrity(struct db *db, const char *file, struct error *err)
{
    json_t *findings = json_array();
    bool ok = db_query(db, db_collect_text, findings, err, "PRAGMA integrity_check(1)", "") &&
              text_equal(json_string_value(json_array_get(findings, 0)), "ok");
    json_decref(findings);
    return ok || error_set(err, ERR_INVALID, "damaged", "%s is damaged; use another backup", file);
}

static bool check_empty(const char *directory, struct error *err)
{
    static const char *const harmless[] = {".", "..", "lock", "lost+found", "gridhall.db.partial",
                                           NULL};
    DIR *listing = opendir(directory);
    const struct dirent *entry = NULL;
    while (listing && (entry = readdir(listing)) && text_index(harmless, entry->d_name) >= 0)
        continue;
    bool is_empty = !entry;
    if (listing)
        closedir(listing);
    return is_empty || error_set(err, ERR_CONFLICT, "not_empty",
                                 "%s is not empty; restore into a new directory", directory);
}

static bool restore_directory(struct db *backup, const char *directory, struct error *err)
{
    char path[PATH_MAX];
    directory_database_path(directory, path);
    int lock = check_empty(directory, err) ? directory_lock(directory, err) : -1;
    bool ok =
        lock >= 0 && check_empty(directory, err) && directory_copy_database(backup, path, err);
    if (lock >= 0)
        close(lock);
    return ok;
}

/* The backup may have an older format, and is never changed, so a copy of it is migrated. */
static bool restore_shared(struct db *backup, const char *url, struct error *err)
{
    char path[PATH_MAX];
    const char *folder = getenv("TMPDIR");
    snprintf(path, sizeof path, "%s/gridhall-restore-XXXXXX", folder ? folder : "/var/tmp");
    int scratch = mkstemp(path);
    if (scratch < 0)
        return error_set(err, ERR_UNAVAILABLE, "storage_failed", "cannot create %s: %s", path,
                         strerror(errno));
    close(scratch);
    struct db *source =
        db_run(backup, err, "VACUUM INTO ?", "t", path) ? open_scratch(path, err) : NULL;
    unlink(path);
    struct db *target = source ? db_connect(url, err) : NULL;
    if (target && migrate(target, NULL, shared_migration_files, err))
        return transfer_site(source, target, err);
    db_close(source);
    db_close(target);
    return false;
}

bool store_restore(struct store_place place, const char *file, struct error *err)
{
    struct db *backup = open_file(file, false, err);
    bool ok = backup && check_integrity(backup, file, err) &&
              (place.url ? restore_shared(backup, place.url, err)
                         : restore_directory(backup, place.directory, err));
    db_close(backup);
    return ok;
}

bool store_create_code(struct store_place place, struct code *code, int64_t now_ms,
                       struct error *err)
{
    struct db *db = open_place(place, true, err);
    bool ok = db && db_create_code(db, code, now_ms, err);
    db_close(db);
    return ok;
}
