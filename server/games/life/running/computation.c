#include "server/games/life/running/computation.h"

#include "engine/base/text.h"
#include "server/games/life/cells/capacity.h"
#include "server/games/life/world.h"

#include <inttypes.h>

enum {
    SLICE_MS = 25,
    CHEAP_REPLAY_US = 20000,
    FAR_GENERATIONS = 8 * LONGEST_PERIOD,
    MOST_REPLAYED_EVENTS = 50000,
};

/* Notes a failure, and is true after any. */
static bool fails(struct computation *computation, bool ok)
{
    return computation->has_failed |= !ok;
}

static void account_memory(struct computation *computation)
{
    const struct life_world *cells = computation->evolution.cells;
    capacity_account(&computation->accounted, cells ? life_world_memory(cells) : 0);
}

static bool set_out(struct computation *computation, struct evolution *live, struct error *err)
{
    struct evolution *own = &computation->evolution;
    computation->has_departed = true;
    /* Reading the live cells must work even when memory is full: it is how they are rescued. */
    if (!(live && computation->saving == SAVE_NEVER) && !capacity_admit(computation->hall, err))
        return false;
    if (computation->depart) {
        bool ok = computation->depart(computation, live, err);
        computation->has_arrived = !own->cells;
        return ok;
    }
    if (live)
        *own = (struct evolution){life_world_clone(live->cells), live->fate, live->unsettled};
    else
        own->cells = life_world_load(computation->checkpoint.data, computation->checkpoint.size,
                                     computation->memory_cap, err);
    buffer_free(&computation->checkpoint);
    return own->cells;
}

/* False when the slice is over, or on failure. */
static bool reach(struct computation *computation, int64_t generation, const struct budget *slice)
{
    struct evolution *evolution = &computation->evolution;
    size_t cap = computation->memory_cap;
    if (!computation->worked_us &&
        generation - life_world_generation(evolution->cells) > FAR_GENERATIONS)
        evolution_probe(evolution);
    while (life_world_generation(evolution->cells) < generation) {
        life_world_set_memory_cap(evolution->cells, cap);
        if (evolution_advance(evolution, generation, slice, &computation->error)) {
            if (budget_is_spent(slice))
                break;
        } else if (!computation->budget_ms && text_equal(computation->error.code, "memory_cap") &&
                   cap < SIZE_MAX / 2) {
            cap *= 2;
        } else {
            computation->has_failed = true;
            return false;
        }
    }
    return life_world_generation(evolution->cells) >= generation;
}

static bool travel(struct computation *computation, const struct budget *slice)
{
    while (computation->next_event < computation->events.count) {
        const struct event *event = &computation->events.items[computation->next_event];
        if (!reach(computation, field_integer(event->data, "generation", 0), slice) ||
            fails(computation,
                  timeline_carry_out(&computation->evolution, event,
                                     computation->budget_ms ? computation->memory_cap : SIZE_MAX,
                                     &computation->error)))
            return false;
        if (timeline_is_change(event))
            computation->fate.period = 0;
        if (++computation->next_event < computation->events.count && budget_is_spent(slice))
            return false;
    }
    return reach(computation, computation->target, slice);
}

static void run_slice(struct task *task)
{
    struct computation *computation = CONTAINER_OF(task, struct computation, task);
    struct evolution *evolution = &computation->evolution;
    int64_t started_us = monotonic_us();
    computation->memory_cap = capacity_cap(computation->hall, computation->accounted);
    if ((!computation->has_departed &&
         fails(computation, set_out(computation, NULL, &computation->error))) ||
        computation->has_arrived)
        return;
    struct deadline slice = task_deadline(task, SLICE_MS);
    computation->has_arrived = travel(computation, &slice.budget);
    computation->worked_us += monotonic_us() - started_us + 1;
    account_memory(computation);
    if (!computation->has_arrived)
        return;
    if (computation->probes)
        evolution_probe(evolution);
    computation->summary = evolution_summarise(evolution);
    if (computation->arrive &&
        fails(computation, computation->arrive(computation, &computation->error)))
        return;
    if (computation->saving == SAVE_ALWAYS ||
        (computation->saving == SAVE_IF_COSTLY && computation->worked_us > CHEAP_REPLAY_US))
        life_world_save(evolution->cells, &computation->checkpoint);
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

static bool is_wanted(const struct computation *computation, struct error *err)
{
    return !(computation->is_cancelled || task_is_cancelled(&computation->task) ||
             (computation->room && computation->room->phase == ROOM_CLOSED)) ||
           error_set(err, ERR_UNAVAILABLE, "stopping", "the world is closing; try again shortly");
}

static void draft_written(void *context, int64_t id, const struct error *err)
{
    struct computation *computation = context;
    struct error closed;
    computation->draft = id;
    computation->done(computation, is_wanted(computation, &closed) ? err : &closed);
}

static bool is_within_budget(const struct computation *computation, struct error *err)
{
    return computation->has_arrived || !computation->budget_ms ||
           computation->worked_us < computation->budget_ms * 1000 ||
           error_set(err, ERR_INVALID, "over_budget",
                     "that takes more than the %g s of computing allowed: it got to generation "
                     "%" PRId64 " of %" PRId64,
                     (double)computation->budget_ms / 1000, computation->reached,
                     computation->target);
}

static void go_on(struct computation *computation)
{
    struct hall *hall = computation->hall;
    struct error err = computation->error;
    if (computation->evolution.cells)
        computation->reached = life_world_generation(computation->evolution.cells);
    if (computation->has_failed)
        capacity_explain(hall, computation->memory_cap, &err);
    if (!is_wanted(computation, &err) || computation->has_failed ||
        !is_within_budget(computation, &err)) {
        computation->done(computation, &err);
    } else if (!computation->has_arrived) {
        if (computation->progress)
            computation->progress(computation);
        computation_start(computation);
    } else if (computation->checkpoint.size) {
        struct checkpoint about =
            checkpoint_about(&computation->summary, (struct fate){0}, hall_now_ms(hall));
        struct buffer bytes = computation->checkpoint;
        computation->checkpoint = (struct buffer){0};
        checkpoint_write_draft(hall->store, bytes, &about, draft_written, computation);
    } else {
        computation->done(computation, NULL);
    }
}

static void slice_done(struct task *task)
{
    go_on(CONTAINER_OF(task, struct computation, task));
}

struct computation *computation_create(struct hall *hall, struct room *room,
                                       void (*done)(struct computation *computation,
                                                    const struct error *err))
{
    struct computation *computation = xmalloc(sizeof *computation);
    *computation = (struct computation){
        .done = done, .hall = hall, .room = room, .task = {run_slice, slice_done}};
    if (room)
        room_hold(room);
    return computation;
}

void computation_destroy(struct computation *computation)
{
    if (!computation)
        return;
    if (computation->draft)
        checkpoint_discard_draft(computation->hall->store, computation->draft);
    capacity_account(&computation->accounted, 0);
    evolution_free(&computation->evolution);
    buffer_free(&computation->output);
    buffer_free(&computation->checkpoint);
    events_free(&computation->events);
    json_decref(computation->result);
    if (computation->room)
        room_release(computation->room);
    free(computation);
}

void computation_start(struct computation *computation)
{
    if (computation->room)
        room_submit_job(computation->room, computation->hall->simulation, &computation->task);
    else
        pool_submit(computation->hall->simulation, &computation->task);
}

void computation_cancel(struct computation *computation)
{
    computation->is_cancelled = true;
    task_cancel(&computation->task);
}

static void borrow_cells(struct live_read *live_read, struct evolution *live)
{
    struct computation *computation = CONTAINER_OF(live_read, struct computation, live_read);
    computation->memory_cap = capacity_cap(computation->hall, life_world_memory(live->cells));
    fails(computation, set_out(computation, live, &computation->error));
    account_memory(computation);
}

static void cells_borrowed(struct live_read *live_read)
{
    struct computation *computation = CONTAINER_OF(live_read, struct computation, live_read);
    computation->is_cancelled |= !computation->has_departed;
    go_on(computation);
}

void computation_start_from_present(struct computation *computation)
{
    computation->live_read = (struct live_read){borrow_cells, cells_borrowed};
    world_add_live_read(computation->room, &computation->live_read);
}

/* Moves `computation->found` back to just before the first edit that is to be left out. */
static bool find_first_edit(struct computation *computation, struct db *db, int64_t oldest_seq,
                            struct error *err)
{
    json_t *rows = json_array();
    bool ok = db_list_contributors(db, computation->room_number, oldest_seq, computation->head_seq,
                                   computation->without, rows, err) &&
              (json_array_size(rows) || error_set(err, ERR_CONFLICT, "no_edits",
                                                  "that player has no edits in the kept history"));
    const json_t *first = json_array_get(rows, 0);
    if (ok)
        computation->found = (struct moment){field_integer(first, "generation", 0),
                                             field_integer(first, "seq", 0) - 1};
    json_decref(rows);
    return ok;
}

static bool read_past(struct store_op *op, struct db *db, struct error *err)
{
    struct computation *computation = CONTAINER_OF(op, struct computation, op);
    struct moment end = computation->found;
    struct checkpoints all;
    if (!db_list_checkpoints(db, computation->room_number, &all, err))
        return false;
    if (!all.count)
        return error_set(err, ERR_INTERNAL, "room_damaged", "it has no checkpoint");
    if (computation->without[0] && !find_first_edit(computation, db, all.items[0].seq, err))
        return false;

    size_t next = 0;
    while (next < all.count && all.items[next].seq <= computation->found.seq &&
           all.items[next].generation <= end.generation)
        next++;
    if (!next)
        return error_set(err, ERR_CONFLICT, "not_kept",
                         "that is no longer kept: the history starts at generation %" PRId64
                         " and seq %" PRId64,
                         all.items[0].generation, all.items[0].seq);
    const struct checkpoint *start = &all.items[next - 1];
    /* Nothing after a checkpoint that still stands has changed the timeline before it. */
    int64_t last_seq =
        next < all.count && !computation->without[0] ? all.items[next].seq : computation->head_seq;
    if (computation->budget_ms && last_seq - start->seq > MOST_REPLAYED_EVENTS)
        return error_set(err, ERR_INVALID, "over_budget", "that would replay more than %d events",
                         MOST_REPLAYED_EVENTS);
    if (!db_read_checkpoint(db, start->id, &computation->checkpoint, err) ||
        !db_read_events(db, computation->room_number, start->seq, last_seq, true,
                        &computation->events, err))
        return false;
    timeline_select(&computation->events, end,
                    computation->without[0] ? computation->without : NULL);
    computation->fate = computation->evolution.fate =
        (struct fate){start->period, start->since, start->is_exact};
    computation->target = end.generation == INT64_MAX ? start->reached : end.generation;
    return true;
}

static void past_read(struct store_op *op, const struct error *err)
{
    struct computation *computation = CONTAINER_OF(op, struct computation, op);
    if (err)
        computation->done(computation, err);
    else
        go_on(computation);
}

void computation_start_from_past(struct computation *computation, struct moment end,
                                 const char *without)
{
    computation->room_number = computation->room->number;
    computation->head_seq = computation->room->seq;
    computation->found = (struct moment){end.generation, MIN_OF(end.seq, computation->head_seq)};
    TEXT_COPY(computation->without, without);
    computation->op = (struct store_op){read_past, past_read};
    store_read(computation->hall->store, &computation->op);
}
