/* Long work on cells of its own: a step, a jump, a load, a look into the past. It runs on the
 * simulation pool in slices, taking turns with the live worlds, and changes none of them. */
#pragma once

#include "server/games/life/history/timeline.h"
#include "server/room/room.h"
#include "server/store/checkpoints.h"

/* A reading of a world's live cells, which rides on its next job. */
struct live_read {
    void (*run)(struct live_read *live_read, struct evolution *live); /* on a worker */
    void (*done)(
        struct live_read *live_read); /* always, though `run` is skipped if the room closes */
    struct link link;
};

enum saving { SAVE_NEVER, SAVE_IF_COSTLY, SAVE_ALWAYS };

/* Make it with computation_create(), fill in the first group, and start it in one of the three
 * ways. */
struct computation {
    /* On a worker, both optional. `depart` makes the cells, given the live ones if it starts from
     * the present, and ends the computation if it makes none. `arrive` has the cells at `target`.
     */
    bool (*depart)(struct computation *computation, struct evolution *live, struct error *err);
    bool (*arrive)(struct computation *computation, struct error *err);
    /* On the loop: `progress`, optional, between slices; `done` once, never from the start. */
    void (*progress)(struct computation *computation);
    void (*done)(struct computation *computation, const struct error *err);
    struct command *cmd; /* for the callbacks */
    int64_t target;      /* a generation; it never goes back */
    int64_t budget_ms;   /* 0 for none, which also lifts the memory cap: it has been done before */
    bool probes;         /* looks for a period at the end */
    enum saving saving;

    /* Results. The callbacks may keep theirs in `output`, `result` and `cycle`. */
    struct evolution evolution;
    struct cell_summary summary;
    int64_t reached;     /* the generation so far */
    int64_t draft;       /* the saved checkpoint; discarded at the end unless set to 0 */
    struct moment found; /* where in the past it went, or for a removal the last place unchanged */
    struct buffer output;
    json_t *result;
    struct fate cycle;
    struct fate fate; /* of the checkpoint that it started from, unless a change has followed */

    struct hall *hall;
    struct room *room; /* held; may be NULL */
    size_t memory_cap;

    /* The computation's own. */
    struct task task;
    struct store_op op;
    struct live_read live_read;
    int64_t room_number, head_seq;
    char without[ID_SIZE];
    struct buffer checkpoint;
    struct events events;
    size_t next_event, accounted;
    int64_t worked_us;
    bool has_departed, has_arrived, has_failed, is_cancelled;
    struct error error;
};

struct computation *computation_create(struct hall *hall, struct room *room,
                                       void (*done)(struct computation *computation,
                                                    const struct error *err));
/* Not between the start and `done`. Accepts NULL. */
void computation_destroy(struct computation *computation);

/* With the cells that `depart` makes. */
void computation_start(struct computation *computation);
/* With a copy of the room's cells, unless there is a `depart`. */
void computation_start_from_present(struct computation *computation);
/* Replays the room's timeline up to `end`, leaving out the edits of `without` unless that is NULL.
 * A generation of INT64_MAX means the last that was stored. Sets `target`. */
void computation_start_from_past(struct computation *computation, struct moment end,
                                 const char *without);

/* `done` follows soon, with an error. */
void computation_cancel(struct computation *computation);

struct checkpoint checkpoint_about(const struct cell_summary *summary, struct fate fate,
                                   int64_t now_ms);
