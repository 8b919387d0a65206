#include "server/games/life/running/computation.h"

#include "engine/base/text.h"
#include "server/games/life/cells/capacity.h"
#include "server/games/life/world.h"

#include <inttypes.h>

enum {
    SLICE_MS = 25,
    CHEAP_REPLAY_US = 20000,
    INTERACTIVE_US = 50000,
    FAR_GENERATIONS = 8 * LONGEST_PERIOD,
    QUICKLY_FREED_BYTES = 1 << 20,
};

/* Notes a failure, and is true after any. */
static bool fails(struct computation *work, bool ok)
{
    return work->slicing.has_failed |= !ok;
}

static void account_memory(struct computation *work)
{
    const struct life_world *cells = work->evolution.cells;
    capacity_account(&work->slicing.accounted, cells ? life_world_memory(cells) : 0);
}

static bool set_out(struct computation *work, struct evolution *live, struct error *err)
{
    struct evolution *own = &work->evolution;
    work->slicing.has_departed = true;
    /* Reading the live cells must work even when memory is full: it is how they are rescued. */
    if (!(live && work->saving == SAVE_NEVER) && !capacity_admit(work->hall, err))
        return false;
    if (work->depart) {
        bool ok = work->depart(work, live, err);
        work->slicing.has_arrived = !own->cells;
        return ok;
    }
    if (live)
        *own = (struct evolution){life_world_clone(live->cells), live->fate, live->unsettled};
    else
        own->cells =
            life_world_load(work->checkpoint.data, work->checkpoint.size, work->memory_cap, err);
    buffer_free(&work->checkpoint);
    return own->cells;
}

/* False when the slice is over, or on failure. */
static bool reach(struct computation *work, int64_t generation, const struct budget *slice)
{
    struct evolution *evolution = &work->evolution;
    struct slicing *slicing = &work->slicing;
    size_t cap = work->memory_cap;
    if (!slicing->has_probed &&
        generation - life_world_generation(evolution->cells) > FAR_GENERATIONS) {
        slicing->has_probed = true;
        evolution_probe(evolution);
    }
    while (life_world_generation(evolution->cells) < generation) {
        life_world_set_memory_cap(evolution->cells, cap);
        if (evolution_advance(evolution, generation, slice, &slicing->error)) {
            if (budget_is_spent(slice))
                break;
        } else if (!work->budget_ms && text_equal(slicing->error.code, "memory_cap") &&
                   cap < SIZE_MAX / 2) {
            cap *= 2;
        } else {
            slicing->has_failed = true;
            return false;
        }
    }
    return life_world_generation(evolution->cells) >= generation;
}

/* True once every change of the replay has been made. */
static bool make_changes(struct computation *work, const struct budget *slice)
{
    struct replay *replay = work->replay;
    size_t cap = work->budget_ms ? work->memory_cap : SIZE_MAX;
    struct deadline deadline = task_deadline(&work->task, work->budget_ms);
    while (replay->page_done < replay->page.count) {
        const struct event *event = &replay->page.items[replay->page_done];
        if (!reach(work, field_integer(event->data, "generation", 0), slice) ||
            fails(work, change_carry_out(&work->evolution, event, cap,
                                         work->budget_ms ? &deadline.budget : NULL,
                                         &work->slicing.error)))
            return false;
        work->slicing.has_probed = false;
        if (++replay->page_done < replay->page.count && budget_is_spent(slice))
            return false;
    }
    return !replay_needs_page(replay);
}

static void run_slice(struct task *task)
{
    struct computation *work = CONTAINER_OF(task, struct computation, task);
    struct slicing *slicing = &work->slicing;
    struct evolution *evolution = &work->evolution;
    int64_t started_us = monotonic_us();
    work->memory_cap = capacity_cap(work->hall, slicing->accounted);
    if ((!slicing->has_departed && fails(work, set_out(work, NULL, &slicing->error))) ||
        slicing->has_arrived)
        return;
    struct deadline slice = task_deadline(task, SLICE_MS);
    slicing->has_arrived = (!work->replay || make_changes(work, &slice.budget)) &&
                           reach(work, work->target, &slice.budget);
    account_memory(work);
    if (!slicing->has_arrived)
        return;
    bool was_costly = slicing->worked_us + monotonic_us() - started_us > CHEAP_REPLAY_US;
    if (work->probes)
        evolution_probe(evolution);
    work->summary = evolution_summarise(evolution);
    if (work->arrive && fails(work, work->arrive(work, &slicing->error)))
        return;
    if (work->saving == SAVE_ALWAYS || (work->saving == SAVE_IF_COSTLY && was_costly))
        life_world_save(evolution->cells, &work->checkpoint);
}

static bool is_wanted(const struct computation *work, struct error *err)
{
    const struct command *cmd = work->cmd;
    return !(work->slicing.is_cancelled || task_is_cancelled(&work->task) ||
             (cmd && cmd->has_hung_up && cmd->has_hung_up(cmd->context, cmd->ticket)) ||
             (work->room && work->room->phase == ROOM_CLOSED)) ||
           error_set(err, ERR_UNAVAILABLE, "stopping", "the world is closing; try again shortly");
}

static void draft_written(void *context, int64_t id, const struct error *err)
{
    struct computation *work = context;
    struct error closed;
    work->draft = id;
    work->done(work, is_wanted(work, &closed) ? err : &closed);
}

static bool is_within_budget(const struct computation *work, struct error *err)
{
    const struct slicing *slicing = &work->slicing;
    return slicing->has_arrived || !work->budget_ms ||
           slicing->worked_us < work->budget_ms * 1000 ||
           error_set(err, ERR_INVALID, "over_budget",
                     "that takes more than the %g s of computing allowed: it got to generation "
                     "%" PRId64 " of %" PRId64,
                     (double)work->budget_ms / 1000, slicing->reached, work->target);
}

static void go_on(struct computation *work);

static bool read_page(struct store_op *op, struct db *db, struct error *err)
{
    return replay_read_page(CONTAINER_OF(op, struct computation, slicing.op)->replay, db, err);
}

static void store_answered(struct store_op *op, const struct error *err)
{
    struct computation *work = CONTAINER_OF(op, struct computation, slicing.op);
    if (err)
        work->done(work, err);
    else
        go_on(work);
}

static void go_on(struct computation *work)
{
    struct hall *hall = work->hall;
    struct slicing *slicing = &work->slicing;
    struct error err = slicing->error;
    if (work->evolution.cells)
        slicing->reached = life_world_generation(work->evolution.cells);
    if (slicing->has_failed)
        capacity_explain(hall, work->memory_cap, &err);
    if (!is_wanted(work, &err) || slicing->has_failed || !is_within_budget(work, &err)) {
        work->done(work, &err);
    } else if (work->replay && replay_needs_page(work->replay)) {
        slicing->op = (struct store_op){read_page, store_answered};
        store_read(hall->store, &slicing->op);
    } else if (!slicing->has_arrived) {
        if (work->progress)
            work->progress(work);
        computation_start(work);
    } else if (work->checkpoint.size) {
        struct checkpoint about =
            checkpoint_about(&work->summary, (struct fate){0}, hall_now_ms(hall));
        struct buffer bytes = work->checkpoint;
        work->checkpoint = (struct buffer){0};
        checkpoint_write_draft(hall->store, bytes, &about, draft_written, work);
    } else {
        work->done(work, NULL);
    }
}

static void slice_done(struct task *task)
{
    struct computation *work = CONTAINER_OF(task, struct computation, task);
    work->slicing.worked_us += task->cpu_us;
    go_on(work);
}

struct computation *computation_create(struct hall *hall, struct room *room,
                                       void (*done)(struct computation *computation,
                                                    const struct error *err))
{
    struct computation *work = xmalloc(sizeof *work);
    *work = (struct computation){
        .done = done, .hall = hall, .room = room, .task = {run_slice, slice_done}};
    if (room)
        room_hold(room);
    return work;
}

struct discarding {
    struct task task;
    struct evolution evolution;
};

static void free_cells(struct task *task)
{
    evolution_free(&((struct discarding *)task)->evolution);
}

static void cells_freed(struct task *task)
{
    free_cells(task); /* a pool that has stopped runs nothing */
    free(task);
}

void computation_discard_cells(struct hall *hall, struct evolution *evolution)
{
    if (hall->stopping || !evolution->cells ||
        life_world_memory(evolution->cells) <= QUICKLY_FREED_BYTES) {
        evolution_free(evolution);
        return;
    }
    struct discarding *discarding = xmalloc(sizeof *discarding);
    *discarding = (struct discarding){{free_cells, cells_freed}, *evolution};
    *evolution = (struct evolution){0};
    pool_submit(hall->simulation, &discarding->task);
}

void computation_destroy(struct computation *work)
{
    if (!work)
        return;
    if (work->draft)
        checkpoint_discard_draft(work->hall->store, work->draft);
    capacity_account(&work->slicing.accounted, 0);
    computation_discard_cells(work->hall, &work->evolution);
    buffer_free(&work->output);
    buffer_free(&work->checkpoint);
    replay_destroy(work->replay);
    json_decref(work->result);
    if (work->room)
        room_release(work->room);
    free(work);
}

void computation_start(struct computation *work)
{
    bool is_bulk = work->is_bulk || work->slicing.worked_us > INTERACTIVE_US;
    work->task.kind = is_bulk ? TASK_BULK : TASK_INTERACTIVE;
    if (work->cmd)
        task_serve(&work->task, work->cmd, work->task.kind);
    if (work->room)
        room_submit_job(work->room, work->hall->simulation, &work->task);
    else
        pool_submit(work->hall->simulation, &work->task);
}

void computation_cancel(struct computation *work)
{
    work->slicing.is_cancelled = true;
    task_cancel(&work->task);
}

static void borrow_cells(struct live_read *read, struct evolution *live)
{
    struct computation *work = CONTAINER_OF(read, struct computation, slicing.live_read);
    work->memory_cap = capacity_cap(work->hall, life_world_memory(live->cells));
    fails(work, set_out(work, live, &work->slicing.error));
    account_memory(work);
}

static void cells_borrowed(struct live_read *read)
{
    struct computation *work = CONTAINER_OF(read, struct computation, slicing.live_read);
    work->slicing.is_cancelled |= !work->slicing.has_departed;
    go_on(work);
}

void computation_start_from_present(struct computation *work)
{
    work->slicing.live_read = (struct live_read){borrow_cells, cells_borrowed};
    world_add_live_read(work->room, &work->slicing.live_read);
}

static bool begin_replay(struct store_op *op, struct db *db, struct error *err)
{
    struct computation *work = CONTAINER_OF(op, struct computation, slicing.op);
    if (!replay_begin(work->replay, db, &work->checkpoint, err))
        return false;
    const struct checkpoint *start = &work->replay->start;
    work->evolution.fate = (struct fate){start->period, start->since, start->is_exact};
    work->target = work->replay->target;
    return true;
}

void computation_start_replay(struct computation *work, const struct replay_order *order)
{
    work->replay = xmalloc(sizeof *work->replay);
    *work->replay = (struct replay){*order, work->room->number, work->room->seq};
    work->slicing.op = (struct store_op){begin_replay, store_answered};
    store_read(work->hall->store, &work->slicing.op);
}

void computation_start_from_past(struct computation *work, struct moment end, const char *without)
{
    struct replay_order order = {end, without ? REPLAY_WITHOUT_PLAYER : REPLAY_AS_IT_WAS};
    TEXT_COPY(order.player, without);
    computation_start_replay(work, &order);
}
