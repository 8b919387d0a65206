/* The commands that run a world. */
#include "server/games/life/commands/commands.h"

static void begin_step(struct room *room, struct world_lock *lock)
{
    int64_t generation = ((struct world *)room->state)->summary.generation;
    int64_t generations = field_integer(lock->cmd->args, "generations", 1);
    if (generations > LAST_GENERATION - generation) {
        struct error err;
        error_format(&err, ERR_INVALID, "out_of_range", "a generation must be less than 2^63 - 1");
        room_prepared(room, &err);
        return;
    }
    struct computation *computation = lock_computation(room, lock, room->hall->limits.step_ms);
    if (!computation)
        return;
    computation->target = generation + generations;
    computation->saving = SAVE_IF_COSTLY;
    computation->probes = true;
    computation_start_from_present(computation);
}

void prepare_step(struct room *room, struct command *cmd)
{
    lock_world(room, cmd, begin_step);
}

bool decide_step(const struct room *room, const struct command *cmd, struct decision *out,
                 struct error *err)
{
    (void)cmd, (void)err;
    lock_add_event(room, out, "stepped", json_object(), NULL);
    return true;
}

/* The pace that `args` ask for; NULL if that is the present one, unless `always`. */
static json_t *new_pace(const struct world *world, const json_t *args, bool always)
{
    int64_t speed = field_integer(args, "speed", world->speed);
    int64_t stride = field_integer(args, "stride", world->stride);
    bool warp = field_boolean(args, "warp", world->warp);
    if (!always && speed == world->speed && stride == world->stride && warp == world->warp)
        return NULL;
    return json_pack("{s:I, s:I, s:b}", "speed", (json_int_t)speed, "stride", (json_int_t)stride,
                     "warp", warp);
}

bool decide_pace(const struct room *room, const struct command *cmd, struct decision *out,
                 struct error *err)
{
    (void)err;
    json_t *pace = new_pace(room->state, cmd->args, false);
    if (pace)
        lock_add_event(room, out, "paced", pace, NULL);
    return true;
}

bool decide_run(const struct room *room, const struct command *cmd, struct decision *out,
                struct error *err)
{
    const struct world *world = room->state;
    if (world->running)
        return decide_pace(room, cmd, out, err);
    json_t *data = new_pace(world, cmd->args, true);
    json_object_set_new(data, "running", json_true());
    lock_add_event(room, out, "started", data, NULL);
    return true;
}

bool decide_pause(const struct room *room, const struct command *cmd, struct decision *out,
                  struct error *err)
{
    const struct world *world = room->state;
    if (world->running)
        lock_add_event(room, out, "paused",
                       json_pack("{s:b, s:s*}", "running", false, "reason", world->trouble), NULL);
    return decide_cancel(room, cmd, out, err);
}

bool decide_rename(const struct room *room, const struct command *cmd, struct decision *out,
                   struct error *err)
{
    (void)err;
    lock_add_event(room, out, "renamed", json_deep_copy(cmd->args), NULL);
    return true;
}
