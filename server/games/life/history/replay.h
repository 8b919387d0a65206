/* The way to a moment of a world's past: a checkpoint, then the changes since. Those are read a
 * page at a time, so that a replay needs little more memory than the cells. */
#pragma once

#include "engine/base/buffer.h"
#include "server/games/life/history/timeline.h"
#include "server/store/events.h"

enum replay_kind {
    REPLAY_AS_IT_WAS,
    REPLAY_WITHOUT_PLAYER,    /* leaves out every edit by `player` */
    REPLAY_WITHOUT_ONE_EDIT,  /* leaves out their latest, or the one at `edit_seq` if that is set */
    REPLAY_AFTER_LAST_CHANGE, /* goes on to the last change, if that is later than `end` */
};

struct replay_order {
    struct moment end; /* a generation of INT64_MAX means the last that was stored */
    enum replay_kind kind;
    char player[ID_SIZE];
    int64_t edit_seq;
    int64_t edited_since_ms; /* an earlier edit cannot be the one that is left out */
};

struct replay {
    struct replay_order order;
    int64_t room_number, head_seq;

    /* Found by replay_begin(). */
    struct checkpoint start;
    int64_t oldest_seq;         /* of the room's checkpoints */
    int64_t target;             /* the generation at the end */
    int64_t unchanged_seq;      /* up to which the replayed timeline is the room's */
    int64_t changed_generation; /* for REPLAY_AFTER_LAST_CHANGE; -1 if it is no longer kept */
    bool has_earlier_edit;      /* for REPLAY_WITHOUT_ONE_EDIT: which could be left out next */
    struct timeline changes;

    /* The changes that have been read, and how many of them are done. */
    size_t changes_read;
    struct events page;
    size_t page_done;
};

/* On the store's thread. Plans the way, and reads the checkpoint into `cells` and the first page.
 */
bool replay_begin(struct replay *replay, struct db *db, struct buffer *cells, struct error *err);
/* On the store's thread. */
bool replay_read_page(struct replay *replay, struct db *db, struct error *err);
/* Accepts NULL. */
void replay_destroy(struct replay *replay);

static inline bool replay_needs_page(const struct replay *replay)
{
    return replay->page_done == replay->page.count && replay->changes_read < replay->changes.count;
}
