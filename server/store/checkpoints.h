/* Large binary states of a room, written in chunks so that other commits pass between them.
 *
 * A checkpoint starts as a draft that belongs to no room, and counts only once it is attached.
 * Drafts left by a crash are deleted after an hour. */
#pragma once

#include "engine/base/buffer.h"
#include "server/runtime/secret.h"
#include "server/store/store.h"

enum { KEPT_CHECKPOINTS = 64 };

/* A row of the table, whose columns the migration explains. */
struct checkpoint {
    int64_t id, seq, generation;
    char population[40];
    int64_t period, since, reached;
    bool is_exact;
    int64_t size, created_ms;
};

/* Oldest first. */
struct checkpoints {
    struct checkpoint items[KEPT_CHECKPOINTS + 1];
    size_t count;
};

/* Writes `bytes`, which it takes, as a draft, then calls `done` on the loop with the draft's id or
 * an error. */
void checkpoint_write_draft(struct store *store, struct buffer bytes,
                            const struct checkpoint *about,
                            void (*done)(void *context, int64_t id, const struct error *err),
                            void *context);
/* Deletes, in the background, a draft that will not be attached. */
void checkpoint_discard_draft(struct store *store, int64_t id);

/* Makes a draft the room's state after event `seq`. The caller must then leave no more than
 * KEPT_CHECKPOINTS. */
bool db_attach_checkpoint(struct db *db, int64_t id, int64_t room, int64_t seq, struct error *err);
bool db_expire_checkpoint_drafts(struct db *db, int64_t now_ms, struct error *err);
bool db_delete_checkpoint(struct db *db, int64_t id, struct error *err);
/* Notes how far a world has run since its newest checkpoint, if that has a period. */
bool db_extend_checkpoint(struct db *db, int64_t room, int64_t reached, struct error *err);
/* Deletes those that are later than either bound. */
bool db_delete_checkpoints_after(struct db *db, int64_t room, int64_t seq, int64_t generation,
                                 struct error *err);

bool db_list_checkpoints(struct db *db, int64_t room, struct checkpoints *all, struct error *err);
bool db_read_checkpoint(struct db *db, int64_t id, struct buffer *bytes, struct error *err);

/* An event of a world, without the cells that it may carry. */
struct timeline_entry {
    int64_t seq, at_ms, generation;
    char type[16], actor[ID_SIZE];
    int64_t kept_seq; /* these two if it takes earlier events back */
    char player[ID_SIZE];
};

/* Zero-initialise it, and free `items`. */
struct timeline {
    struct timeline_entry *items;
    size_t count, capacity;
};

/* Appends, in order, the events that bear a generation, after `after_seq` and up to `last_seq`. */
bool db_read_timeline(struct db *db, int64_t room, int64_t after_seq, int64_t last_seq,
                      struct timeline *timeline, struct error *err);
