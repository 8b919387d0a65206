/* How a command locks a world at one generation, and hands over what it has worked out. */
#include "server/games/life/commands/commands.h"

void lock_world(struct room *room, struct command *cmd,
                void (*begin)(struct room *room, struct world_lock *lock))
{
    struct world *world = room->state;
    cmd->prepared = world->lock =
        xmemdup(&(struct world_lock){cmd, begin}, sizeof(struct world_lock));
    world_drive(room);
}

static void begin_nothing(struct room *room, struct world_lock *lock)
{
    (void)lock;
    room_prepared(room, NULL);
}

void lock_only(struct room *room, struct command *cmd)
{
    lock_world(room, cmd, begin_nothing);
}

static void computation_done(struct computation *computation, const struct error *err)
{
    /* The error may live in the computation, which a refusal frees before it answers. */
    struct error copy = err ? *err : (struct error){0};
    room_prepared(computation->room, err ? &copy : NULL);
}

struct computation *lock_computation(struct room *room, struct world_lock *lock, int64_t budget_ms)
{
    struct error err;
    if (!check_not_jumping(room, &err) || !pool_has_room(room->hall->simulation, &err)) {
        room_prepared(room, &err);
        return NULL;
    }
    struct computation *computation = lock->computation =
        computation_create(room->hall, room, computation_done);
    computation->cmd = lock->cmd;
    computation->budget_ms = budget_ms;
    return computation;
}

static bool write_checkpoint(struct db *db, int64_t room, int64_t seq, void *prepared,
                             struct error *err)
{
    struct world_lock *lock = prepared;
    const struct computation *computation = lock->computation;
    return (!lock->rewrites ||
            db_delete_checkpoints_after(db, room, computation->replay->unchanged_seq,
                                        computation->summary.generation, err)) &&
           checkpoint_keep(db, computation->draft, room, seq, &lock->thinning, &lock->oldest_seq,
                           err);
}

void lock_add_event(const struct room *room, struct decision *out, const char *type, json_t *data,
                    json_t *secret)
{
    const struct world *world = room->state;
    const struct computation *computation = world->lock->computation;
    const struct cell_summary *summary =
        computation && computation->evolution.cells ? &computation->summary : &world->summary;
    json_object_set_new(data, "generation", json_decimal(summary->generation));
    events_add(&out->events, type, data, secret);
    if (!computation || !computation->draft)
        return;
    bool is_visitors = world_is_visitor(room, world->lock->cmd->actor.id);
    world->lock->thinning = retention_thinning(
        &world->retention, is_visitors ? room->seq + 1 : INT64_MAX, world_history_bytes(room));
    out->also_write = write_checkpoint;
    out->ignores_quota = world->lock->rewrites;
}

void lock_release(struct room *room, struct command *cmd, bool committed)
{
    struct world *world = room->state;
    struct world_lock *lock = cmd->prepared;
    struct computation *computation = lock->computation;
    if (committed && computation && computation->evolution.cells) {
        world->successor = computation->evolution;
        computation->evolution = (struct evolution){0};
        world->is_settled = false;
        world->is_unsaved = !computation->draft;
        world->is_cycle_saved = false;
        world->oldest_seq = MAX_OF(world->oldest_seq, lock->oldest_seq);
        computation->draft = 0;
    }
    computation_destroy(computation);
    free(lock);
    world->lock = NULL;
    world_drive(room);
}
