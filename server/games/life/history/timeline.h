/* Which of a world's events still count. For any thread.
 *
 * The log is never rewritten. A rollback, a removal or an undo is an event that takes earlier ones
 * off the timeline, and deletes the checkpoints that contained them. */
#pragma once

#include "server/store/checkpoints.h"

/* A place on the timeline: `generation`, after those of its events that are not later than `seq`.
 */
struct moment {
    int64_t generation, seq;
};

/* Drawn, stamped, erased or repainted: what anyone may do, and the owner may remove. */
bool timeline_is_edit(const char *type);
/* An edit, a clearing or a new rule. */
bool timeline_is_change(const char *type);

/* On the store's thread. Replaces `timeline` with the events after `after_seq` and up to
 * `last_seq` that no later one of them has taken back. */
bool timeline_read(struct db *db, int64_t room, int64_t after_seq, int64_t last_seq,
                   struct timeline *timeline, struct error *err);

static inline bool timeline_is_after(const struct timeline_entry *entry, struct moment moment)
{
    return entry->seq > moment.seq || entry->generation > moment.generation;
}
