/* What ties players to rooms: whose lists a room is in, whom its loss would wrong, and whom it must
 * tell when it has to forget them. */
#pragma once

#include "server/store/db.h"

enum stake {
    STAKE_NONE,      /* has only passed by */
    STAKE_TOOK_PART, /* has contributed to a game that is shared with those who do */
    STAKE_EDITOR,    /* or owner */
};

/* The next two refuse a player who is gone, as one may be by the time their command is written. */

/* Lists the room for the player, and raises their stake to at least `stake`. */
bool db_note_participant(struct db *db, int64_t room, const char *player, enum stake stake,
                         struct error *err);
bool db_set_role(struct db *db, int64_t room, const char *player, bool has_role, bool edits,
                 struct error *err);
/* For someone whose name the room holds, and who need not know of it. */
bool db_note_mention(struct db *db, int64_t room, const char *player, struct error *err);
bool db_unlist(struct db *db, int64_t room, const char *player, struct error *err);

/* Adds to `names`, by id, those behind the last thousand events of the room with the id `room`. */
bool db_list_recent_actors(struct db *db, const char *room, json_t *names, struct error *err);
/* Appends {room, id, name} for each room that names the player. `id` and `name` are of whoever else
 * has the best claim to it, or null. */
bool db_list_memberships(struct db *db, const char *player, json_t *rows, struct error *err);

/* Deletes the rooms of `owner` in which nobody else has a stake, and appends their ids. */
bool db_delete_rooms_of(struct db *db, const char *owner, json_t *ids, struct error *err);
/* Takes the player out of every room. Those that they alone kept from expiring start to. */
bool db_delete_memberships(struct db *db, const char *player, int64_t running_ms,
                           struct error *err);
/* Gives a guest's rooms and places to an account. */
bool db_move_memberships(struct db *db, const char *guest, const char *account, struct error *err);

/* Puts off a room's expiry. */
bool db_note_visit(struct db *db, int64_t room, int64_t running_ms, struct error *err);
/* Deletes rooms that nobody has visited since `before_ms`, unless one of their members has an
 * account or has visited the site since, and appends their ids. Looks at only a few, so that other
 * writes never wait long. */
bool db_expire_rooms(struct db *db, int64_t before_ms, json_t *ids, struct error *err);

/* Charges the owner of a room for `bytes` more, or fails with "quota_exceeded". */
bool db_charge_storage(struct db *db, const char *owner, int64_t bytes, int64_t quota_bytes,
                       struct error *err);
