/* How much of its past a world keeps, given `limit`: the bytes of --world-history-mb.
 *
 * The log is kept as far back as half the limit reaches, and checkpoints fill the rest. The edits
 * of visitors (players with no role) are counted apart, and refused past an allowance, until the
 * owner keeps or removes them. Removed edits are still in the log, so they and chat are counted
 * apart for a month, and have allowances too. So no burst from a visitor can push anything out of
 * the history, or make the log outgrow it.
 */
#pragma once

#include "server/store/checkpoints.h"
#include "server/store/events.h"

enum { LOG_SEGMENTS = 72, FAVOURED_VISITORS = 24 };

/* An account of the log's size, which follows from its events. */
struct retention {
    struct log_segment {
        int64_t last_seq, bytes;
        int64_t removed;      /* besides `bytes` */
    } segments[LOG_SEGMENTS]; /* oldest first */
    size_t segment_count;
    int64_t bytes;       /* in all segments */
    int64_t horizon_seq; /* the events up to this one have been let go */
    /* In order of arrival: player id to {seq, generation} of the first edit, and {bytes, at_ms}. */
    json_t *visitors;
    int64_t visitor_bytes;
    /* Visitors' edits that the owner has taken back, and when that last happened. */
    int64_t removed_bytes, removed_ms;
    /* Chat and the like, which joins the segments a month after `chat_since_ms`. */
    int64_t chat_bytes, chat_since_ms;
};

void retention_init(struct retention *retention);
void retention_free(struct retention *retention);
json_t *retention_save(const struct retention *retention);
/* Accepts NULL, for a world of which nothing has been let go. */
void retention_load(struct retention *retention, const json_t *saved);

/* Counts one of the world's own events. */
void retention_note(struct retention *retention, const struct event *event, bool is_visitors,
                    int64_t limit);
/* Counts the events up to `seq` that every room has, such as chat. */
void retention_note_others(struct retention *retention, int64_t seq, int64_t now_ms, int64_t limit);
/* False with a 409 if the month's chat has used up its allowance. */
bool retention_admit_chat(const struct retention *retention, int64_t limit, struct error *err);
/* Counts the chat so far like any other part of the log, for a world that has nobody to guard. */
void retention_release_chat(struct retention *retention, int64_t limit);
/* Gives a visitor's edits to `new_id`, or with NULL to someone who is no visitor. */
void retention_replace_visitor(struct retention *retention, const char *old_id, const char *new_id);
/* Whether removed edits have used up their allowance, so that visitors cannot edit. */
bool retention_is_closed(const struct retention *retention, int64_t now_ms, int64_t limit);
/* False with a 409 if an edit of `bytes` would pass the visitor's allowance, or that of them all.
 */
bool retention_admit(const struct retention *retention, const char *visitor, int64_t bytes,
                     int64_t now_ms, int64_t limit, struct error *err);

/* What thinning needs to know, in a form that the store's thread can keep. */
struct thinning {
    int64_t max_bytes, horizon_seq;
    int64_t guarded_seq; /* the last checkpoint before this event stays, whatever its size */
    int64_t favoured_seqs[FAVOURED_VISITORS]; /* those before these go last; 0 for none */
};

/* `unnoted_seq` is an edit that is being committed, or INT64_MAX. */
struct thinning retention_thinning(const struct retention *retention, int64_t unnoted_seq,
                                   int64_t limit);
/* The index of the next checkpoint to delete, or -1. The newest always stays. */
int thinning_choose(const struct thinning *thinning, const struct checkpoints *all);
