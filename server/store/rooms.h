/* Room rows, their snapshots, and the lists made from them. */
#pragma once

#include "server/runtime/secret.h"
#include "server/store/nodes.h"

#define WAKE_NEVER INT64_MAX

/* The state of a room that a writer expects. A write under a fence that no longer holds fails with
 * "room_moved", so two nodes that each believe a room to be theirs cannot both write to it. */
struct fence {
    int64_t number, epoch, seq;
};

struct room_row {
    struct fence fence; /* its `number` is 0 if there is no such room */
    char kind[16];
    char node[ID_SIZE]; /* that has claimed it, or empty */
    int64_t wake_ms;
    int64_t visited_ms; /* INT64_MAX if the room never expires */
    struct downtime downtime;
    int64_t trimmed_seq, log_bytes;
};

bool db_read_room(struct db *db, const char *id, struct room_row *row, struct error *err);
/* Sets `*state`, which the caller releases, or leaves both alone if there is none that parses. */
bool db_read_snapshot(struct db *db, int64_t room, int64_t *seq, json_t **state, struct error *err);
/* Leaves `id` empty if no room has `alias`. */
bool db_find_alias(struct db *db, const char *alias, char id[ID_SIZE], struct error *err);

struct new_room {
    const char *id, *kind, *owner;
    const char *alias, *node; /* may be empty */
    int64_t now_ms, running_ms;
};

bool db_insert_room(struct db *db, const struct new_room *room, struct room_row *row,
                    struct error *err);

/* Gives the room to `node` under a new epoch, unless another node has it. */
bool db_claim_room(struct db *db, const char *id, const char *node, struct error *err);
bool db_release_room(struct db *db, struct fence fence, struct error *err);

/* Holds the room to the end of the transaction. It may have moved past the fence's `seq`. */
bool db_hold_room(struct db *db, struct fence fence, struct error *err);
/* Holds the room, and moves its head to `seq`. */
bool db_advance_room(struct db *db, struct fence fence, int64_t seq, int64_t added_bytes,
                     int64_t now_ms, struct error *err);
/* Has the room loaded again after a crash, since its listing is out of date. */
bool db_mark_unlisted_change(struct db *db, int64_t room, struct error *err);
bool db_set_visibility(struct db *db, int64_t room, const char *visibility, struct error *err);
bool db_set_owner(struct db *db, int64_t room, const char *owner, struct error *err);
bool db_delete_room(struct db *db, int64_t room, struct error *err);
/* Appends `id` to `ids` if there was such a room. */
bool db_delete_room_by_id(struct db *db, const char *id, json_t *ids, struct error *err);

/* Does nothing if the room has moved past the fence. */
bool db_update_listing(struct db *db, struct fence fence, const char *status, const json_t *summary,
                       int64_t wake_ms, struct error *err);
bool db_save_snapshot(struct db *db, int64_t room, int64_t seq, const json_t *state,
                      struct error *err);

struct room_filter {
    const char *kind;
    const char *status; /* NULL for any */
    const char *member; /* NULL to leave out a player's own rooms */
    bool with_public;
    bool by_update; /* only for a member's own; `number` is then a key of that order */
    int64_t before; /* only rooms with a lower number */
    int64_t limit;
};

/* Appends {number, node, id, seq, visibility, created_ms, updated_ms, summary} to `rows`, newest
 * first; `summary` is JSON text. */
bool db_list_rooms(struct db *db, const struct room_filter *filter, json_t *rows,
                   struct error *err);

/* Appends the same and `status`, if there is a room with this id. */
bool db_read_listing(struct db *db, const char *id, json_t *rows, struct error *err);

/* Appends {id, node} of the rooms that must be in memory by `until_ms`, and that no node but `node`
 * has claimed. */
bool db_list_waking_rooms(struct db *db, int64_t until_ms, const char *node, json_t *rows,
                          struct error *err);
