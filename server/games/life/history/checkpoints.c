/* Loads a world's cells, and keeps its checkpoints coming. */
#include "server/games/life/world.h"

static void cells_loaded(struct computation *computation, const struct error *err)
{
    struct room *room = computation->room;
    struct world *world = room->state;
    if (!err) {
        world->successor = computation->evolution;
        computation->evolution = (struct evolution){0};
        world->accounted = computation->accounted;
        computation->accounted = 0;
        world->fate = computation->fate;
        world->is_cycle_saved = computation->fate.period;
        /* So that the next load has nothing to replay. */
        world->is_unsaved = computation->events.count;
        world->pacer = (struct pacer){hall_now_ms(room->hall)};
        world_drive(room);
    } else if (err->kind == ERR_UNAVAILABLE) {
        room_close(room, err);
    } else {
        room_mark_damaged(room, err->detail);
    }
    computation_destroy(computation);
}

void world_load_cells(struct room *room)
{
    ((struct world *)room->state)->is_loading = true;
    computation_start_from_past(computation_create(room->hall, room, cells_loaded),
                                (struct moment){INT64_MAX, INT64_MAX}, NULL);
}

struct writing {
    struct store_op op;
    struct room *room;
    int64_t number, seq, generation, max_bytes;
    int64_t draft; /* 0 if only the generation is written */
    uint64_t epoch;
};

static bool write_checkpoint(struct store_op *op, struct db *db, struct error *err)
{
    struct writing *writing = (struct writing *)op;
    return writing->draft ? db_attach_checkpoint(db, writing->draft, writing->number, writing->seq,
                                                 writing->max_bytes, err)
                          : db_extend_checkpoint(db, writing->number, writing->generation, err);
}

static void end_writing(struct writing *writing, bool succeeded)
{
    struct room *room = writing->room;
    struct world *world = room->state;
    if (!succeeded && writing->draft)
        checkpoint_discard_draft(room->hall->store, writing->draft);
    world->is_saving = false;
    world->is_unsaved |= !succeeded;
    world->is_cycle_saved &= succeeded;
    room_refresh_listing(room);
    world_drive(room);
    room_release(room);
    free(writing);
}

static void checkpoint_written(struct store_op *op, const struct error *err)
{
    end_writing((struct writing *)op, !err);
}

static void draft_written(void *context, int64_t id, const struct error *err)
{
    struct writing *writing = context;
    const struct room *room = writing->room;
    writing->draft = id;
    if (err || room->common.deleted || writing->epoch != ((struct world *)room->state)->epoch)
        end_writing(writing, false);
    else
        store_write(room->hall->store, &writing->op);
}

void world_store_checkpoint(struct room *room, struct buffer bytes, int64_t seq, uint64_t epoch)
{
    struct world *world = room->state;
    struct hall *hall = room->hall;
    struct writing *writing = xmalloc(sizeof *writing);
    *writing = (struct writing){{write_checkpoint, checkpoint_written},
                                room,
                                room->number,
                                seq,
                                world->summary.generation,
                                hall->limits.world_history_mb << 20,
                                .epoch = epoch};
    world->is_saving = true;
    room_hold(room);
    if (!bytes.size) {
        draft_written(writing, 0, NULL);
        return;
    }
    struct checkpoint about = checkpoint_about(&world->summary, world->fate, hall_now_ms(hall));
    world->is_cycle_saved = world->fate.period;
    checkpoint_write_draft(hall->store, bytes, &about, draft_written, writing);
}
