/* A room in memory, and what a game may do with it. Loop thread only. */
#pragma once

#include "server/room/audience.h"
#include "server/room/common.h"
#include "server/room/hall.h"

enum room_phase {
    ROOM_CREATING,
    ROOM_LOADING, /* `apply` is replaying the log */
    ROOM_LIVE,
    ROOM_CLOSED, /* out of the hall, and freed once nothing holds it */
};

struct noted_actor {
    char id[ID_SIZE];
    int stake;
};

struct room {
    struct hall *hall;
    const struct game *game;
    void *state; /* the game's */
    char id[ID_SIZE];
    int64_t number; /* its name in the store */
    int64_t seq;
    enum room_phase phase;
    struct common common;
    int64_t log_bytes, trimmed_seq;

    /* The room mechanism's own. */
    int64_t epoch;
    struct downtime downtime; /* beyond the hall's */
    struct audience audience;
    struct link waiters, queue;
    size_t queued;
    struct turn *turn; /* the command that is running */
    bool advancing, is_trimming;
    int urgent_listings; /* being written */
    /* A set bit says that no key with that hash has been used here, which saves a search for its
     * receipt. Only a room that has been in memory since its creation has any. */
    uint64_t unused_keys[64];
    unsigned holds;
    int64_t used_ms, retry_at_ms;
    struct plan plan;
    struct timer plan_timer, listing_timer;
    struct {
        int64_t seq, wake_ms, visited_ms;
        const char *status;
        int64_t snapshot_seq, bytes_since_snapshot;
        int64_t safe_seq; /* of the latest snapshot that is known to be on disk */
        bool owes_snapshot;
        bool names_departed;          /* the snapshot or the summary may name a deleted player */
        bool is_marked;               /* to be woken after a crash */
        struct noted_actor actors[4]; /* the latest whose membership was written */
    } stored;
    bool was_visited;
    int64_t cpu_us;   /* of its jobs since the last sweep */
    double cpu_share; /* of one core, lately */
};

/* A held room stays allocated, though it may close. Hold it for as long as a job refers to it. */
void room_hold(struct room *room);
void room_release(struct room *room);

/* Runs a job of a held room, and counts its time in the room's cost. Unless task_serve() has named
 * a caller it takes the owner's turn, so that many rooms buy nobody more turns. */
void room_submit_job(struct room *room, struct pool *pool, struct task *task);

/* Submits a write of a held room outside any command. It runs in order with the room's commands,
 * and only if the room is still this node's. `op` must stay where it is until its `done`. */
void room_write(const struct room *room, struct store_op *op);

/* Turns a time into a reading of a clock that stands still while the room can take no command.
 * After a crash that clock can step back by a few seconds. */
static inline int64_t room_running_ms(const struct room *room, int64_t time_ms)
{
    return time_ms - room->hall->pulse.downtime.total_ms - room->downtime.total_ms;
}

/* How long after an interruption a clock still stands, so that players can reconnect. */
enum { RECONNECT_MS = 15000 };

/* When the room last came back from an interruption that its players had to return from. */
static inline int64_t room_resumed_ms(const struct room *room)
{
    return MAX_OF(room->hall->pulse.downtime.resumed_ms, room->downtime.resumed_ms);
}

/* Ends `prepare`; an `err` refuses the command. */
void room_prepared(struct room *room, const struct error *err);
/* Call when the game's `is_ready` has turned true. */
void room_wake(struct room *room);
/* Calls the game's `plan` again, after a change that no event made. */
void room_replan(struct room *room);
/* Stores the summary again soon, after a change that no event made. */
void room_refresh_listing(struct room *room);
/* The same with the snapshot, for something that `save` keeps only to spare a load its work. */
void room_refresh_snapshot(struct room *room);
/* Sends a command as the server, taking `args`. If it fails, `plan` is called a second later. */
void room_send(struct room *room, const char *name, json_t *args);
/* Fails whatever waits for the room with `why`. A command that is being committed still ends. */
void room_close(struct room *room, const struct error *why);
/* Takes a room whose stored data makes no sense out of service. */
void room_mark_damaged(struct room *room, const char *cause);

json_t *room_view(const struct room *room, const struct player *viewer,
                  const struct standing *standing);
