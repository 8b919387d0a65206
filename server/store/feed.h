/* One feed for each player, across rooms, in the order of one cursor. */
#pragma once

#include "server/runtime/secret.h"
#include "server/store/db.h"

enum { FEED_RETENTION_DAYS = 14 };

struct notice {
    char player[ID_SIZE];
    const char *type; /* static */
    json_t *data;     /* may be NULL. A player's id in its `from` is read as {id, name} */
};

/* Zero-initialise it. Owns its notices' data. */
struct notices {
    struct notice *items;
    size_t count, capacity;
};

/* Takes `data`. */
void notices_add(struct notices *notices, const char *player, const char *type, json_t *data);
void notices_free(struct notices *notices);

/* Adds each to the feeds of its player and of their manager. `room` and `kind` may be NULL. In a
 * shared database they can be read only after db_place_feed_items(). */
bool db_post_notices(struct db *db, const struct notices *notices, const char *room,
                     const char *kind, int64_t now_ms, struct error *err);
bool db_place_feed_items(struct db *db, struct error *err);
bool db_count_unplaced_items(struct db *db, const char *reader, int64_t *count, struct error *err);

/* Appends up to `limit` items after the cursor, oldest first, as
 * {id, type, room?, kind?, player, at_ms, ...}, in which `id` is the item's cursor as a string. */
bool db_read_feed(struct db *db, const char *reader, int64_t after, int64_t limit, json_t *items,
                  struct error *err);
/* The cursor after which the reader has `count` items, or fewer if there are no more. */
bool db_find_feed_cursor(struct db *db, const char *reader, int64_t count, int64_t *after,
                         struct error *err);
/* The lowest and highest cursors in anyone's feed, or 0. */
bool db_read_feed_bounds(struct db *db, int64_t *first, int64_t *last, struct error *err);
/* Appends the ids of those who have an item after the cursor. */
bool db_list_feed_readers(struct db *db, int64_t after, json_t *readers, struct error *err);

/* Deletes a bounded number of the items that are past the retention, and sets `*is_behind` if there
 * may be more. */
bool db_expire_feed(struct db *db, int64_t now_ms, bool *is_behind, struct error *err);
/* Gives a guest's feed to an account or, with NULL, empties it. */
bool db_move_feed(struct db *db, const char *reader, const char *successor, struct error *err);
