/* Changes to players and tokens that every node must act on. They are broadcast, and also stored
 * with their cause for a while, because a broadcast can be lost. */
#pragma once

#include "server/store/db.h"

/* Stored by number. */
enum identity_change_kind {
    IDENTITY_UPDATED,   /* what is remembered of them is out of date */
    IDENTITY_RECONNECT, /* and their sockets close */
    IDENTITY_REVOKED,   /* and what they are waiting for is refused */
    IDENTITY_BANNED,    /* likewise */
};

/* Appends {id, kind, player, token} to `changes`. An empty `token` stands for all the player's, and
 * an empty `player` for everyone. */
bool db_note_identity_change(struct db *db, enum identity_change_kind kind, const char *player,
                             const char *token, int64_t running_ms, json_t *changes,
                             struct error *err);
/* Deletes those that every node with a lease has seen, and appends the rest likewise. */
bool db_list_identity_changes(struct db *db, int64_t running_ms, json_t *changes,
                              struct error *err);
