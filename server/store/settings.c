#include "server/store/settings.h"

bool db_read_setting(struct db *db, const char *name, int64_t *value, struct error *err)
{
    return db_query(db, db_read_integer, value, err, "SELECT value FROM settings WHERE name = ?",
                    "t", name);
}

bool db_write_setting(struct db *db, const char *name, int64_t value, struct error *err)
{
    return db_run(db, err,
                  "INSERT INTO settings (name, value) VALUES (?, CAST(? AS TEXT))"
                  " ON CONFLICT (name) DO UPDATE SET value = excluded.value",
                  "ti", name, value);
}

bool db_settle_setting(struct db *db, const char *name, char text[ID_SIZE], struct error *err)
{
    return db_run(db, err,
                  "INSERT INTO settings (name, value) VALUES (?, ?) ON CONFLICT DO NOTHING", "tt",
                  name, text) &&
           db_query(db, db_read_id, text, err, "SELECT value FROM settings WHERE name = ?", "t",
                    name);
}
