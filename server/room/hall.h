/* Everything that one server hosts, and the only way in. Loop thread only. */
#pragma once

#include "server/players/identities.h"
#include "server/players/rates.h"
#include "server/room/game.h"
#include "server/runtime/limits.h"
#include "server/runtime/pool.h"

/* Fill in the first group, zero the rest, and call hall_start(). */
struct hall {
    struct loop *loop;
    struct store *store;
    struct pool *simulation, *search;
    const struct game *const *games; /* NULL-terminated */
    struct limits limits;
    bool is_private;     /* serves only admitted players */
    int64_t expiry_days; /* of a guest's room that nobody visits; 0 for never */

    struct identities identities;
    struct rates rates;
    struct table rooms;   /* id to struct room, for those in memory */
    struct table damaged; /* ids that the sweep has stopped waking */
    size_t open_rooms;    /* also counts those being created or closed */
    int64_t started_ms, downtime_ms;
    struct timer sweep_timer;
    bool stopping;
};

/* Wakes the rooms that have work to do, and keeps doing so. */
bool hall_start(struct hall *hall, struct error *err);
/* Refuses new work and closes the rooms. Turn the loop until hall_has_stopped(), then free it. */
void hall_stop(struct hall *hall);
bool hall_has_stopped(struct hall *hall);
void hall_free(struct hall *hall);

/* Each of these takes `cmd`, and one reply follows: from inside the call if it needs no waiting.
 * Authorisation, limits and validation all happen behind them. */

/* Runs the command `cmd->name` in a room. Its events are on disk before the reply. A key that
 * succeeded before is not run again. */
void hall_submit(struct hall *hall, struct command *cmd);
/* Makes a room of `cmd->game`, likewise: by `cmd->spec` if that is set, or else its `create`. */
void hall_create(struct hall *hall, struct command *cmd);
/* Answers the query `cmd->name` of a room; an empty name gives the view. */
void hall_query(struct hall *hall, struct command *cmd);
/* Answers with a page of the rooms of `cmd->game`. */
void hall_list(struct hall *hall, struct command *cmd);
void hall_serve(struct hall *hall, const struct service_spec *service, struct command *cmd);

/* Stamps `cmd` with its time of arrival. False, with `cmd` failed, when the server is stopping. */
bool hall_admit(struct hall *hall, struct command *cmd);

/* Refuses a banned player, and on a private server anyone who has not been admitted. */
bool hall_lets_in(const struct hall *hall, const struct standing *standing, struct error *err);

/* Charges the sender of `cmd`: the player, or else the address. */
bool hall_spend(struct hall *hall, const struct command *cmd, const char *what, int64_t per_minute,
                int64_t cost, struct error *err);
/* Charges for one computation, and checks that `pool` can take it. */
bool hall_admit_job(struct hall *hall, const struct command *cmd, struct pool *pool,
                    struct error *err);
/* Makes `task` the work of the sender of `cmd`: it takes their turn, and is cancelled if they hang
 * up. Call before submitting it. */
void task_serve(struct task *task, const struct command *cmd, enum task_class kind);

static inline int64_t hall_now_ms(const struct hall *hall)
{
    return loop_now_ms(hall->loop);
}

/* Turns a time of this run into a reading of a clock that stands still while the server is down.
 * After a crash that clock can step back by a few seconds. */
static inline int64_t hall_running_ms(const struct hall *hall, int64_t time_ms)
{
    return time_ms - hall->downtime_ms;
}

extern const struct field list_fields[];
