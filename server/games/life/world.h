/* The state of a shared world, and what the files of its adapter share. Loop thread only.
 *
 * The cells belong to the simulation pool while a job runs. A command locks the world at one
 * generation and is logged with it. The next job then makes the command's change, or, if that was
 * worked out beforehand on a copy, the copy takes the place of the cells. */
#pragma once

#include "engine/life/files.h"
#include "server/games/life/census/survey.h"
#include "server/games/life/history/retention.h"
#include "server/games/life/running/computation.h"

enum { WORLD_NAME_CHARACTERS = 60, DEFAULT_SPEED = 20 };

/* A command's lock on the world, from `prepare` until `release`. */
struct world_lock {
    struct command *cmd;
    void (*begin)(struct room *room, struct world_lock *lock); /* NULL once it has been called */
    struct computation *computation; /* its cells and draft, if any, are committed too */
    bool rewrites;                   /* the checkpoints after what its replay left unchanged go */
    struct thinning thinning;
    int64_t oldest_seq; /* of the checkpoints that thinning left */
};

/* The pace of a running world. */
struct pacer {
    int64_t origin_ms, steps;     /* so many steps have fallen due since then */
    int64_t owed;                 /* generations that are due and not yet run */
    int64_t started_ms, ended_ms; /* of the last job that advanced */
    int64_t rested_ms;            /* when it may go on unwatched; 0 if that job was watched */
};

struct world {
    /* What the events say. */
    char name[WORLD_NAME_CHARACTERS * 4 + 1];
    bool running, warp, is_tended;
    int64_t speed, stride; /* steps a second, and generations a step */
    char pause_reason[32], jump_failure[32];
    bool is_jumping;
    int64_t jump_from, jump_target;
    /* Of the last change other than time. After a rewrite of the past the generation is -1,
     * since only the history tells it. */
    int64_t changed_generation, changed_ms;
    struct retention retention;
    json_t *notes; /* of the file that it was made from */

    struct evolution evolution;  /* no cells until loaded */
    struct evolution successor;  /* replaces it before the next job */
    struct events changes;       /* committed, and waiting for a job */
    struct cell_summary summary; /* what the last job left behind */
    struct fate fate;            /* as announced */
    struct survey survey;
    json_t *thumbnail, *rule_description;
    size_t accounted; /* its share of all memory; the job's while one runs */
    bool is_loading, is_settled;
    const char *trouble; /* why a running world cannot go on */

    struct world_lock *lock;
    struct link live_reads;
    struct slice_job *job;
    struct timer timer;
    struct pacer pacer;
    struct computation *jump, *inquiry;
    const char *jump_end; /* once `jump` is done: "" or the code of its failure */
    int64_t jump_notice_ms;

    int64_t checkpoint_due_ms;
    int64_t oldest_seq; /* of the checkpoints, once they have been read */
    uint64_t epoch;     /* a checkpoint begun in an earlier one may be off the timeline */
    bool is_unsaved, is_saving;
    bool is_cycle_saved; /* the newest checkpoint has the fate, so only the generation is news */

    uint64_t version; /* of what frames show */
    struct link viewport_groups;
    struct table tiles;
    int64_t draw_rested_ms;
};

/* In world.c. */
json_t *summary_to_json(const struct cell_summary *summary);
json_t *fate_to_json(struct fate fate, life_count population);

static inline struct fate world_fate(const struct world *world)
{
    return world->fate.period ? world->fate : world->survey.fate;
}

/* Someone with no role in a world that has an owner. */
bool world_is_visitor(const struct room *room, const char *player);

static inline int64_t world_history_bytes(const struct room *room)
{
    return room->hall->limits.world_history_mb << 20;
}

/* In running/driver.c. Starts the next job, or its timer. Call after anything has changed. */
void world_drive(struct room *room);
void world_add_live_read(struct room *room, struct live_read *live_read);
void world_stop(struct room *room);

/* In commands/locks.c. Calls `begin` once the world stands still; that ends with room_prepared().
 */
void lock_world(struct room *room, struct command *cmd,
                void (*begin)(struct room *room, struct world_lock *lock));
/* A `prepare` with no work, and the `release` of every command. */
void lock_only(struct room *room, struct command *cmd);
void lock_release(struct room *room, struct command *cmd, bool committed);
/* The computation that prepares the command; or NULL, with the command refused. */
struct computation *lock_computation(struct room *room, struct world_lock *lock, int64_t budget_ms);
/* Stamps the event with its generation. Takes the references to `data` and `secret`. */
void lock_add_event(const struct room *room, struct decision *out, const char *type, json_t *data,
                    json_t *secret);

/* In history/checkpoints.c. */
void world_load_cells(struct room *room);
struct checkpoint checkpoint_about(const struct cell_summary *summary, struct fate fate,
                                   int64_t now_ms);
/* On the store's thread. Attaches a draft, thins the room's checkpoints, and tells the oldest. */
bool checkpoint_keep(struct db *db, int64_t draft, int64_t room, int64_t seq,
                     const struct thinning *thinning, int64_t *oldest_seq, struct error *err);
/* Takes `bytes`: the cells of `world->summary` after event `seq`. None if only time has passed. */
void world_store_checkpoint(struct room *room, struct buffer bytes, int64_t seq, uint64_t epoch);

/* In history/fate.c. Finds out when the cycle in `world->summary` began, then announces it. */
void fate_inquire(struct room *room);
void fate_forget(struct room *room);

/* In commands/jump.c. Starts or cancels the jump's computation. True when it waits to land. */
bool jump_follow_plan(struct room *room);

/* In commands/first_world.c. */
void world_create_first(struct hall *hall);
/* When a tended world next needs sowing, or INT64_MAX. */
int64_t world_sowing_ms(const struct room *room);
