#include "server/store/identity_changes.h"

#include "server/runtime/secret.h"
#include "server/store/nodes.h"

enum { KEPT_MS = 8 * LEASE_MS };

bool db_note_identity_change(struct db *db, enum identity_change_kind kind, const char *player,
                             const char *token, int64_t running_ms, json_t *changes,
                             struct error *err)
{
    char id[ID_SIZE];
    secret_generate(id, sizeof id);
    return db_query(db, db_collect_object, changes, err,
                    "INSERT INTO identity_changes (id, kind, player, token, at_ms)"
                    " VALUES (?, ?, ?, ?, ?) RETURNING id, kind, player, token",
                    "titti", id, (int64_t)kind, player, token, running_ms);
}

bool db_list_identity_changes(struct db *db, int64_t running_ms, json_t *changes, struct error *err)
{
    return db_run(db, err, "DELETE FROM identity_changes WHERE at_ms < ?", "i",
                  running_ms - KEPT_MS) &&
           db_query(db, db_collect_object, changes, err,
                    "SELECT id, kind, player, token FROM identity_changes", "");
}
