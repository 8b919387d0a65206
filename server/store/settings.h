/* Facts about the server as a whole, by name. */
#pragma once

#include "server/runtime/secret.h"
#include "server/store/db.h"

/* Leaves `*value` alone if the setting is absent. */
bool db_read_setting(struct db *db, const char *name, int64_t *value, struct error *err);
/* Gives the setting the value `text` unless it has one, and then reads it into `text`. */
bool db_settle_setting(struct db *db, const char *name, char text[ID_SIZE], struct error *err);
bool db_write_setting(struct db *db, const char *name, int64_t value, struct error *err);
