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

struct room {
    struct hall *hall;
    const struct game *game;
    void *state; /* the game's */
    char id[ID_SIZE];
    int64_t number; /* its name in the store */
    int64_t seq;
    enum room_phase phase;
    struct common common;

    /* The room mechanism's own. */
    struct audience audience;
    struct link waiters, queue;
    size_t queued;
    struct turn *turn; /* the command that is running */
    bool advancing;
    /* A set bit says that no key with that hash has been used here, which saves a search for its
     * receipt. Only a room that has been in memory since its creation has any. */
    uint64_t unused_keys[64];
    unsigned holds;
    int64_t used_ms, retry_at_ms;
    struct plan plan;
    struct timer plan_timer, listing_timer;
    struct {
        int64_t seq, wake_ms, snapshot_seq, visited_ms;
        const char *status;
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

/* Ends `prepare`; an `err` refuses the command. */
void room_prepared(struct room *room, const struct error *err);
/* Call when the game's `is_ready` has turned true. */
void room_wake(struct room *room);
/* Calls the game's `plan` again, after a change that no event made. */
void room_replan(struct room *room);
/* Stores the summary again soon, after a change that no event made. */
void room_refresh_listing(struct room *room);
/* Sends a command as the server, taking `args`. If it fails, `plan` is called a second later. */
void room_send(struct room *room, const char *name, json_t *args);
/* Fails whatever waits for the room with `why`. A command that is being committed still ends. */
void room_close(struct room *room, const struct error *why);
/* Takes a room whose stored data makes no sense out of service. */
void room_mark_damaged(struct room *room, const char *cause);

json_t *room_view(const struct room *room, const struct player *viewer,
                  const struct standing *standing);
