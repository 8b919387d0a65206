#include "server/room/hall.h"

#include "engine/base/text.h"
#include "server/room/lifecycle.h"
#include "server/room/nodes/cluster.h"

bool hall_start(struct hall *hall, struct error *err)
{
    hall->identities.store = hall->store;
    hall->started_ms = hall_now_ms(hall);
    list_init(&hall->queries);
    list_init(&hall->outbox.waits);
    if (!heartbeat_start(hall, err))
        return false;
    sweep_start(hall);
    return true;
}

void hall_stop(struct hall *hall)
{
    struct error why;
    hall->stopping = true;
    hall_check_serving(hall, &why);
    timer_stop(hall->loop, &hall->sweep_timer);
    sweep_start(hall);
    heartbeat_stop(hall);
    if (hall->cluster)
        cluster_stop(hall->cluster);
    rooms_close_all(hall, &why);
    rooms_resume_adrift(hall);
    outbox_stop(hall);
    feeds_stop(hall);
    pool_stop(hall->simulation);
    pool_stop(hall->search);
}

struct departure {
    struct store_op op;
    struct hall *hall;
    int64_t now_ms;
};

static bool write_departure(struct store_op *op, struct db *db, struct error *err)
{
    const struct departure *departure = (struct departure *)op;
    return db_release_node(db, departure->hall->node, departure->now_ms, err);
}

/* If it failed, the lease runs out by itself. */
static void departure_written(struct store_op *op, const struct error *err)
{
    (void)err;
    struct hall *hall = ((struct departure *)op)->hall;
    free(op);
    cluster_say_goodbye(hall->cluster);
}

bool hall_has_stopped(struct hall *hall)
{
    /* An idle store has posted all its answers, so an empty turn after that means none is left. */
    if (!store_is_idle(hall->store) || loop_turn(hall->loop) || hall->open_rooms)
        return false;
    if (hall->cluster && !hall->has_departed) {
        hall->has_departed = true;
        struct departure departure = {
            {write_departure, departure_written, ORDER_OF_HEARTBEATS}, hall, hall_now_ms(hall)};
        store_write(hall->store, xmemdup(&departure, sizeof departure));
        return false;
    }
    return !hall->cluster || cluster_is_idle(hall->cluster);
}

void hall_free(struct hall *hall)
{
    timer_stop(hall->loop, &hall->pulse.timer);
    cluster_free(hall->cluster);
    identities_free(&hall->identities);
    rates_free(&hall->rates);
    table_clear(&hall->rooms, NULL);
    table_clear(&hall->adrift, free);
    table_clear(&hall->feeds.readers, free);
    table_clear(&hall->damaged, NULL);
    table_clear(&hall->outbox.under_way, free);
}

bool hall_is_serving(const struct hall *hall)
{
    return !hall->stopping &&
           (!hall->cluster || (heartbeat_has_lease(hall) && !hall->pulse.is_failing &&
                               cluster_is_connected(hall->cluster)));
}

bool hall_check_serving(const struct hall *hall, struct error *err)
{
    if (hall->stopping)
        return error_set(err, ERR_UNAVAILABLE, "stopping",
                         "the server is stopping; try again shortly");
    return hall_is_serving(hall) ||
           error_set(err, ERR_UNAVAILABLE, "cut_off",
                     "this node cannot reach the database or the other nodes; try again shortly");
}

const struct game *hall_find_game(const struct hall *hall, const char *kind)
{
    const struct game *const *game = hall->games;
    while (*game && !text_equal((*game)->kind, kind))
        game++;
    return *game;
}

bool hall_admit(struct hall *hall, struct command *cmd)
{
    struct error err;
    heartbeat_check_time(hall);
    cmd->hall = hall;
    cmd->received_at_ms = cmd->admitted_ms = hall_now_ms(hall);
    if (!hall->stopping || hall_check_serving(hall, &err))
        return true;
    command_fail(cmd, &err);
    return false;
}

bool hall_lets_in(const struct hall *hall, const struct standing *standing, struct error *err)
{
    if (standing->is_banned)
        return error_set(err, ERR_FORBIDDEN, "banned", "an admin has banned this player");
    return !hall->is_private || standing->is_admitted ||
           error_set(err, standing->token_id[0] ? ERR_FORBIDDEN : ERR_UNAUTHENTICATED,
                     "not_admitted", "this server is private; ask its admin for an invitation");
}

bool hall_spend(struct hall *hall, const struct command *cmd, const char *what, int64_t per_minute,
                int64_t cost, struct error *err)
{
    return cmd->from_server || !hall->limits.rates_apply ||
           rates_spend(&hall->rates, what, command_caller(cmd), per_minute, cost, hall_now_ms(hall),
                       err);
}

bool hall_admit_job(struct hall *hall, const struct command *cmd, struct pool *pool,
                    struct error *err)
{
    if (hall->limits.rates_apply && !cmd->from_server &&
        pool_waiting_for_caller(pool, command_caller(cmd)) >=
            (size_t)hall->limits.max_caller_jobs) {
        error_format(err, ERR_RATE_LIMITED, "rate_limited",
                     "too many of your computations are waiting; let some finish");
        err->retry_after_s = 1;
        return false;
    }
    return hall_spend(hall, cmd, "computations", hall->limits.jobs_per_minute, 1, err) &&
           pool_has_room(pool, err);
}

void task_serve(struct task *task, const struct command *cmd, enum task_class kind)
{
    task->kind = kind;
    TEXT_COPY(task->caller, command_caller(cmd));
    task->is_abandoned = cmd->has_hung_up;
    task->context = cmd->context;
    task->ticket = cmd->ticket;
}
