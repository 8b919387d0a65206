/* Everything that one server hosts, and the only way in. Loop thread only. */
#pragma once

#include "server/players/identities.h"
#include "server/players/rates.h"
#include "server/room/feeds.h"
#include "server/room/game.h"
#include "server/room/heartbeat.h"
#include "server/room/outbox.h"
#include "server/runtime/limits.h"
#include "server/runtime/pool.h"

enum { LONGEST_POLL_S = 60, COSTLY_ROOMS = 100 };

/* Fill in the first group, zero the rest, and call hall_start(). */
struct hall {
    struct loop *loop;
    struct store *store;
    struct pool *simulation, *search;
    const struct game *const *games; /* NULL-terminated */
    struct limits limits;
    bool is_private;     /* serves only admitted players */
    int64_t expiry_days; /* of a guest's room that nobody visits; 0 for never */
    /* Optional. Closes the sockets that a token, or with NULL any token, of `player` opened; with
     * no `player`, all sockets. */
    void (*disconnect)(void *context, const char *player, const char *token_id);
    void *context;
    /* Optional. Called when this node has added to a feed, and at each sweep. */
    void (*on_feed)(void *feed_context);
    void *feed_context;

    char site_id[ID_SIZE];     /* the same on every node, and for good */
    char site_secret[ID_SIZE]; /* likewise, but it never leaves the server */
    char node[ID_SIZE];        /* empty for a single process */
    struct cluster *cluster;   /* NULL likewise */
    struct pulse pulse;
    struct outbox outbox;
    struct feeds feeds;
    struct identities identities;
    struct rates rates;
    struct table rooms;   /* id to struct room, for those in memory */
    struct table adrift;  /* id to those who wait for a room that is nowhere just now */
    struct table damaged; /* ids that the sweep has stopped waking */
    struct link queries;  /* that have not been answered */
    size_t open_rooms;    /* also counts those being created or closed */
    size_t held_bytes;    /* of the large requests that have not been answered */
    int urgent_listings;  /* being written */
    int64_t started_ms;
    struct timer sweep_timer, adrift_timer;
    bool is_expiring, has_opened, stopping, has_departed;
};

/* Wakes the rooms that have work to do, and keeps doing so. */
bool hall_start(struct hall *hall, struct error *err);
/* Refuses new work and closes the rooms. Turn the loop until hall_has_stopped(), then free it. */
void hall_stop(struct hall *hall);
bool hall_has_stopped(struct hall *hall);
void hall_free(struct hall *hall);
/* False while it is stopping, or is a node that is cut off from the database or the others. */
bool hall_is_serving(const struct hall *hall);
bool hall_check_serving(const struct hall *hall, struct error *err);
/* NULL for an unknown kind. */
const struct game *hall_find_game(const struct hall *hall, const char *kind);
/* The id that a player's own room of a personal game has, or will have. */
void hall_personal_room(const struct hall *hall, const struct game *game, const char *player,
                        char id[ID_SIZE]);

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

/* Rooms know nothing of each other's memory, since they may be on different nodes. One reads
 * another by a query, and changes it by decision_send(). */

/* Sends an internal query on behalf of the sender of `asker`, taking `args`. */
void hall_ask(const struct command *asker, const struct game *game, const char *room,
              const char *query, json_t *args, reply_callback *reply, void *context);

/* `answers` is lent. Unless `is_whole`, some node has not answered within two seconds. */
typedef void gather_callback(void *context, const json_t *answers, bool is_whole);

/* Puts one of the games' `questions` to every node, taking `args`. Calls `done` once, perhaps from
 * inside this call. */
void hall_gather(struct hall *hall, const char *question, json_t *args, gather_callback *done,
                 void *context);
/* Likewise, for a question whose answers nobody needs. */
void hall_tell(struct hall *hall, const char *question, json_t *args);
/* Has every node act on what has been written to the store directly: changes from
 * db_note_identity_change(), and the ids of deleted rooms. Either may be NULL. */
void hall_announce(struct hall *hall, json_t *identity_changes, json_t *deleted_rooms,
                   gather_callback *done, void *context);
/* For answering a question: visits the live rooms of `game`, or with NULL of any, on this node. */
void hall_each_room(struct hall *hall, const struct game *game,
                    void (*visit)(struct room *room, void *context), void *context);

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

/* Turns a time into a reading of a clock that stands still while the whole site is down. */
static inline int64_t hall_running_ms(const struct hall *hall, int64_t time_ms)
{
    return time_ms - hall->pulse.site_downtime_ms;
}
