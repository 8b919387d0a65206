/* Loads a world's cells, and keeps its checkpoints coming. */
#include "engine/base/text.h"
#include "server/games/life/world.h"

static void cells_loaded(struct computation *computation, const struct error *err)
{
    struct room *room = computation->room;
    struct world *world = room->state;
    if (!err) {
        world->successor = computation->evolution;
        computation->evolution = (struct evolution){0};
        world->accounted = computation->slicing.accounted;
        computation->slicing.accounted = 0;
        const struct replay *replay = computation->replay;
        const struct checkpoint *start = &replay->start;
        if (!replay->changes.count)
            world->fate = (struct fate){start->period, start->since, start->is_exact};
        world->is_cycle_saved = world->fate.period;
        world->oldest_seq = replay->oldest_seq;
        /* So that the next load has nothing to replay. */
        world->is_unsaved = replay->changes.count || replay->target > start->reached;
        world->pacer = (struct pacer){hall_now_ms(room->hall)};
        world_drive(room);
    } else if (err->kind == ERR_UNAVAILABLE) {
        room_close(room, err);
    } else if (text_equal(err->code, "memory_cap")) {
        struct error full;
        error_format(&full, ERR_UNAVAILABLE, "server_memory",
                     "the server has no memory to open this world; try again later");
        room_close(room, &full);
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

struct checkpoint checkpoint_about(const struct cell_summary *summary, struct fate fate,
                                   int64_t now_ms)
{
    struct checkpoint about = {.generation = summary->generation,
                               .period = fate.period,
                               .since = fate.since,
                               .is_exact = fate.is_exact,
                               .created_ms = now_ms};
    life_count_text(summary->population, about.population);
    return about;
}

bool checkpoint_keep(struct db *db, int64_t draft, int64_t room, int64_t seq,
                     const struct thinning *thinning, int64_t *oldest_seq, struct error *err)
{
    struct checkpoints all;
    if (!db_attach_checkpoint(db, draft, room, seq, err) ||
        !db_list_checkpoints(db, room, &all, err))
        return false;
    for (int index; (index = thinning_choose(thinning, &all)) >= 0;) {
        struct checkpoint *lost = &all.items[index];
        if (!db_delete_checkpoint(db, lost->id, err))
            return false;
        memmove(lost, lost + 1, (--all.count - (size_t)index) * sizeof *lost);
    }
    *oldest_seq = all.count ? all.items[0].seq : 0;
    return true;
}

struct checkpoint_writing {
    struct store_op op;
    struct room *room;
    int64_t number, seq, generation;
    int64_t draft; /* 0 if only the generation is written */
    uint64_t epoch;
    struct thinning thinning;
    int64_t oldest_seq;
};

static bool write_checkpoint(struct store_op *op, struct db *db, struct error *err)
{
    struct checkpoint_writing *writing = (struct checkpoint_writing *)op;
    return writing->draft ? checkpoint_keep(db, writing->draft, writing->number, writing->seq,
                                            &writing->thinning, &writing->oldest_seq, err)
                          : db_extend_checkpoint(db, writing->number, writing->generation, err);
}

static void end_writing(struct checkpoint_writing *writing, bool succeeded)
{
    struct room *room = writing->room;
    struct world *world = room->state;
    if (!succeeded && writing->draft)
        checkpoint_discard_draft(room->hall->store, writing->draft);
    if (succeeded)
        world->oldest_seq = MAX_OF(world->oldest_seq, writing->oldest_seq);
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
    end_writing((struct checkpoint_writing *)op, !err);
}

static void draft_written(void *context, int64_t id, const struct error *err)
{
    struct checkpoint_writing *writing = context;
    const struct room *room = writing->room;
    const struct world *world = room->state;
    writing->draft = id;
    writing->thinning = retention_thinning(&world->retention, INT64_MAX, world_history_bytes(room));
    if (err || room->common.deleted || writing->epoch != world->epoch)
        end_writing(writing, false);
    else
        room_write(room, &writing->op);
}

void world_store_checkpoint(struct room *room, struct buffer bytes, int64_t seq, uint64_t epoch)
{
    struct world *world = room->state;
    struct hall *hall = room->hall;
    struct checkpoint_writing *writing = xmalloc(sizeof *writing);
    *writing = (struct checkpoint_writing){{write_checkpoint, checkpoint_written},
                                           room,
                                           room->number,
                                           seq,
                                           world->summary.generation,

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
