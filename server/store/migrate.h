/* Brings a database to the newest format. */
#pragma once

#include "engine/base/embedded.h"
#include "server/store/db.h"

/* The files of migrations/ and of migrations/postgres/, in order. The number that starts a file's
 * name is the format that it gives. */
extern const struct embedded_file migration_files[], shared_migration_files[];

int64_t migrate_newest_format(void);

/* Reads the format, which is 0 for an empty database. Refuses what is not gridhall's data, or is
 * newer than this program. */
bool migrate_read_format(struct db *db, int64_t *format, struct error *err);

/* Runs what is missing in one transaction, so a failure leaves the old format whole, and nodes that
 * start together migrate once. Unless `directory` is NULL, existing data is copied there first. */
bool migrate(struct db *db, const char *directory, const struct embedded_file *migrations,
             struct error *err);
