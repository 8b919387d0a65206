#include "server/room/hall.h"

#include "engine/base/text.h"
#include "server/room/lifecycle.h"
#include "server/store/settings.h"

struct start {
    struct store_op op;
    struct hall *hall;
};

static bool read_downtime(struct store_op *op, struct db *db, struct error *err)
{
    struct hall *hall = ((struct start *)op)->hall;
    int64_t alive_ms = hall->started_ms;
    if (!db_read_setting(db, "alive_ms", &alive_ms, err) ||
        !db_read_setting(db, "downtime_ms", &hall->downtime_ms, err))
        return false;
    hall->downtime_ms += hall->started_ms - alive_ms;
    return true;
}

bool hall_start(struct hall *hall, struct error *err)
{
    hall->identities.store = hall->store;
    hall->started_ms = hall_now_ms(hall);
    struct start reading = {.op.run = read_downtime, .hall = hall};
    if (!store_read_now(hall->store, &reading.op, err))
        return false;
    sweep_start(hall);
    for (const struct game *const *game = hall->games; *game; game++)
        if ((*game)->start)
            (*game)->start(hall);
    return true;
}

void hall_stop(struct hall *hall)
{
    hall->stopping = true;
    timer_stop(hall->loop, &hall->sweep_timer);
    sweep_start(hall);
    rooms_close_all(hall);
    pool_stop(hall->simulation);
    pool_stop(hall->search);
}

bool hall_has_stopped(struct hall *hall)
{
    /* An idle store has posted all its answers, so an empty turn after that means none is left. */
    return store_is_idle(hall->store) && !loop_turn(hall->loop) && hall->open_rooms == 0;
}

void hall_free(struct hall *hall)
{
    identities_free(&hall->identities);
    rates_free(&hall->rates);
    table_clear(&hall->rooms, NULL);
    table_clear(&hall->damaged, NULL);
}

bool hall_admit(struct hall *hall, struct command *cmd)
{
    cmd->hall = hall;
    cmd->received_at_ms = hall_now_ms(hall);
    if (!hall->stopping)
        return true;
    command_refuse(cmd, ERR_UNAVAILABLE, "stopping", "the server is stopping; try again shortly");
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

void hall_serve(struct hall *hall, const struct service_spec *service, struct command *cmd)
{
    struct error err;
    if (!hall_admit(hall, cmd))
        return;
    bool allowed = !service->needs_player ||
                   (text_equal(service->method, "GET") ? access_needs_player(&cmd->actor, &err)
                                                       : access_may_write(cmd, &err));
    if (!allowed || !fields_check(cmd->args, service->fields, NULL, &err))
        command_fail(cmd, &err);
    else
        service->answer(hall, cmd);
}
