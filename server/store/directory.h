/* The data directory, and database files. */
#pragma once

#include "server/store/db.h"

#include <limits.h>

void directory_database_path(const char *directory, char path[PATH_MAX]);

/* Creates `directory` if need be and takes its lock, which lasts until the returned descriptor is
 * closed or the process dies. -1 if that fails, as when another server holds it. */
int directory_lock(const char *directory, struct error *err);

/* Creates the database's file if need be, and lets only its owner read it and its log. */
bool directory_make_private(const char *directory, struct error *err);

/* A private file that gets its name only once it is whole and on disk. */
struct new_file {
    const char *path;
    char partial[PATH_MAX]; /* write here */
    int descriptor;
};

/* Refuses a `path` that exists. Takes the place of what an interrupted attempt has left. */
bool new_file_begin(struct new_file *file, const char *path, struct error *err);
/* Names the file if `is_whole`, and else deletes it. True if it has been named. */
bool new_file_end(struct new_file *file, bool is_whole, struct error *err);

/* Writes a consistent copy of an SQLite database as such a file. */
bool directory_copy_database(struct db *db, const char *path, struct error *err);
