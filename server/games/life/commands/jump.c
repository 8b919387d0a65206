/* A jump is logged as begun, worked out on a copy while the world waits, and logged again when it
 * lands. One that is cancelled or fails leaves the world as it was. */
#include "engine/base/text.h"
#include "server/games/life/cells/capacity.h"
#include "server/games/life/commands/commands.h"

enum { NOTICE_EVERY_MS = 250 };

bool decide_jump(const struct room *room, const struct command *cmd, struct decision *out,
                 struct error *err)
{
    const struct world *world = room->state;
    int64_t target = field_integer(cmd->args, "generation", 0);
    if (target < world->summary.generation && !access_check(&room->common, cmd, ACCESS_OWNER, err))
        return error_set(err, ERR_FORBIDDEN, "forbidden", "only the owner can jump back");
    if (!check_not_jumping(room, err) || !capacity_admit(room->hall, err) ||
        !hall_admit_job(room->hall, cmd, room->hall->simulation, err))
        return false;
    out->status = 202;
    if (target != world->summary.generation)
        lock_add_event(room, out, "jump_started",
                       json_pack("{s:o}", "target", json_decimal(target)), NULL);
    return true;
}

bool decide_cancel(const struct room *room, const struct command *cmd, struct decision *out,
                   struct error *err)
{
    (void)cmd, (void)err;
    if (((const struct world *)room->state)->is_jumping)
        lock_add_event(room, out, "jump_ended", json_pack("{s:s}", "reason", "cancelled"), NULL);
    return true;
}

static void tell_progress(struct computation *computation)
{
    struct world *world = computation->room->state;
    int64_t now_ms = hall_now_ms(computation->hall);
    if (now_ms < world->jump_notice_ms)
        return;
    world->jump_notice_ms = now_ms + NOTICE_EVERY_MS;
    room_notify(computation->room, "jump_progress",
                json_pack("{s:o}", "reached", json_decimal(computation->slicing.reached)));
}

static void jump_done(struct computation *computation, const struct error *err)
{
    struct room *room = computation->room;
    struct world *world = room->state;
    if (world->jump != computation) {
        computation_destroy(computation);
        return;
    }
    world->jump_end = err ? err->code : "";
    room_replan(room);
}

static void start_jump(struct room *room)
{
    struct world *world = room->state;
    struct computation *computation = world->jump = computation_create(room->hall, room, jump_done);
    computation->progress = tell_progress;
    computation->target = world->jump_target;
    computation->budget_ms = room->hall->limits.jump_s * 1000;
    computation->saving = SAVE_ALWAYS;
    computation->probes = true;
    computation->is_bulk = true;
    if (world->jump_target < world->jump_from)
        computation_start_from_past(computation, (struct moment){world->jump_target, INT64_MAX},
                                    NULL);
    else
        computation_start_from_present(computation);
}

bool jump_follow_plan(struct room *room)
{
    struct world *world = room->state;
    struct computation *computation = world->jump;
    bool is_wanted = world->is_jumping && room->phase == ROOM_LIVE;
    if (computation && !is_wanted) {
        world->jump = NULL;
        if (world->jump_end)
            computation_destroy(computation);
        else
            computation_cancel(computation);
        world->jump_end = NULL;
    } else if (!computation && is_wanted && !(world->lock && world->lock->computation)) {
        start_jump(room);
    }
    return world->jump_end;
}

static void begin_landing(struct room *room, struct world_lock *lock)
{
    struct world *world = room->state;
    if (text_equal(world->jump_end, "")) {
        lock->computation = world->jump;
        lock->rewrites = world->jump_target < world->jump_from;
        world->epoch += lock->rewrites;
        world->jump = NULL;
        world->jump_end = NULL;
    }
    room_prepared(room, NULL);
}

void prepare_landing(struct room *room, struct command *cmd)
{
    lock_world(room, cmd, begin_landing);
}

bool decide_landing(const struct room *room, const struct command *cmd, struct decision *out,
                    struct error *err)
{
    const struct world *world = room->state;
    if (world->lock->rewrites)
        return decide_rollback(room, cmd, out, err);
    if (world->lock->computation)
        lock_add_event(room, out, "jumped", json_object(), NULL);
    else if (world->jump_end)
        lock_add_event(room, out, "jump_ended", json_pack("{s:s}", "reason", world->jump_end),
                       NULL);
    return true;
}
