/* Long work on cells of its own: a step, a jump, a load, a look into the past. It runs on the
 * simulation pool in slices, taking turns with the live worlds, and changes none of them. */
#pragma once

#include "server/games/life/cells/changes.h"
#include "server/games/life/history/replay.h"
#include "server/room/room.h"

/* A reading of a world's live cells, which rides on its next job. */
struct live_read {
    /* On a worker. Skipped if the room closes. */
    void (*run)(struct live_read *read, struct evolution *live);
    /* On the loop, always. */
    void (*done)(struct live_read *read);
    struct link link;
};

enum saving { SAVE_NEVER, SAVE_IF_COSTLY, SAVE_ALWAYS };

/* How far a computation has come. Only computation.c writes it. */
struct slicing {
    struct store_op op;
    struct live_read live_read;
    size_t accounted;  /* its share of all worlds' memory */
    int64_t worked_us; /* of processor time */
    int64_t reached;   /* the generation so far */
    bool has_departed, has_probed, has_arrived, has_failed, is_cancelled;
    struct error error;
};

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
    struct command *cmd; /* optional: it takes the sender's turn, and stops if they hang up */
    void *context;       /* for the callbacks */
    int64_t target;      /* a generation; it never goes back */
    int64_t budget_ms;   /* 0 for none, which also lifts the memory cap: it has been done before */
    bool probes;         /* looks for a period at the end */
    bool is_bulk;        /* yields to live worlds from the start, as all do after a moment */
    enum saving saving;

    /* Results. The callbacks may keep theirs in `output` and `result`. */
    struct evolution evolution;
    struct cell_summary summary;
    struct buffer checkpoint; /* to start from, and later to save */
    int64_t draft;            /* the saved checkpoint; discarded at the end unless set to 0 */
    struct buffer output;
    json_t *result;

    struct hall *hall;
    struct room *room; /* held; may be NULL */
    size_t memory_cap;
    struct task task;
    struct replay *replay; /* if it starts from the past */
    struct slicing slicing;
};

struct computation *computation_create(struct hall *hall, struct room *room,
                                       void (*done)(struct computation *computation,
                                                    const struct error *err));
/* Not between the start and `done`. Accepts NULL. */
void computation_destroy(struct computation *computation);

/* With the cells that `depart` makes, or else those in `checkpoint`. */
void computation_start(struct computation *computation);
/* With a copy of the room's cells, unless there is a `depart`. */
void computation_start_from_present(struct computation *computation);
/* With the cells that a replay of the room's timeline gives. Sets `target`. */
void computation_start_replay(struct computation *computation, const struct replay_order *order);
/* A replay up to `end`, leaving out the edits of `without` unless that is NULL. */
void computation_start_from_past(struct computation *computation, struct moment end,
                                 const char *without);

/* `done` follows soon, with an error. */
void computation_cancel(struct computation *computation);

/* Frees cells on a worker, since large ones would hold up the loop, and zeroes `evolution`. */
void computation_discard_cells(struct hall *hall, struct evolution *evolution);
