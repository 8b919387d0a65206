/* Lends a world's cells to the simulation pool, one short job at a time. */
#include "server/games/life/cells/capacity.h"
#include "server/games/life/cells/rules.h"
#include "server/games/life/frames/frames.h"
#include "server/games/life/frames/watchers.h"
#include "server/games/life/world.h"

enum {
    SLICE_MS = 15,
    CHECKPOINT_EVERY_MS = 5000,
    WARP_GENERATIONS = 1 << 24,
    ATTENTION_MS = 10000, /* a world counts as watched for so long after a request */
    CATCH_UP_MS = 250,

    /* The least time between two jobs that advance. */
    WATCHED_TICK_MS = 16,
    POLLED_TICK_MS = 50,
    UNWATCHED_TICK_MS = 1000,
    SETTLED_TICK_MS = 5000,
};

struct slice_job {
    struct task task;
    struct room *room;
    struct evolution *evolution;
    size_t *accounted;
    int64_t seq;
    uint64_t version, epoch;

    struct events changes;
    int64_t generations;
    bool settles, saves, saves_cells, wants_thumbnail;
    struct link viewport_groups, live_reads;

    bool has_run, is_damaged, has_trouble;
    struct error error;
    size_t memory_cap;
    struct cell_summary summary;
    struct buffer checkpoint;
    json_t *thumbnail, *rule_description;
    int64_t drawn_us;
};

static bool advance(struct slice_job *job)
{
    int64_t generation = life_world_generation(job->evolution->cells);
    if (generation > LAST_GENERATION - job->generations)
        return error_set(&job->error, ERR_INVALID, "out_of_range", "time has run out");
    struct deadline slice = task_deadline(&job->task, SLICE_MS);
    return evolution_advance(job->evolution, generation + job->generations, &slice.budget,
                             &job->error);
}

static void run_job(struct task *task)
{
    struct slice_job *job = (struct slice_job *)task;
    struct life_world *cells = job->evolution->cells;
    job->has_run = true;
    /* What has been acknowledged must happen, whatever it takes. */
    for (size_t i = 0; i < job->changes.count && !job->is_damaged; i++)
        job->is_damaged =
            !change_carry_out(job->evolution, &job->changes.items[i], SIZE_MAX, NULL, &job->error);
    if (job->is_damaged)
        return;
    capacity_account(job->accounted, life_world_memory(cells));
    job->memory_cap = capacity_cap(job->room->hall, *job->accounted);
    life_world_set_memory_cap(cells, job->memory_cap);
    job->has_trouble = job->generations && !advance(job);
    if (job->generations || job->settles)
        job->summary = evolution_summarise(job->evolution);
    capacity_account(job->accounted, life_world_memory(cells));
    if (job->settles)
        job->rule_description = rules_describe(life_world_rule(cells));
    if (job->saves_cells)
        life_world_save(cells, &job->checkpoint);
    if (job->wants_thumbnail)
        job->thumbnail = frame_thumbnail(cells, &job->summary);
    int64_t started_us = monotonic_us();
    watchers_draw(&job->viewport_groups, cells, &job->summary, job->version);
    job->drawn_us = monotonic_us() - started_us;
    LIST_EACH (at, &job->live_reads) {
        struct live_read *live_read = CONTAINER_OF(at, struct live_read, link);
        live_read->run(live_read, job->evolution);
    }
}

static bool is_attended(const struct room *room, int64_t now_ms)
{
    const struct world *world = room->state;
    return !list_is_empty(&world->viewport_groups) || now_ms - room->used_ms < ATTENTION_MS;
}

static void take_results(struct room *room, struct slice_job *job)
{
    struct world *world = room->state;
    struct pacer *pacer = &world->pacer;
    int64_t now_ms = hall_now_ms(room->hall);
    if (job->generations) {
        pacer->owed =
            MAX_OF(pacer->owed - (job->summary.generation - world->summary.generation), 0);
        pacer->ended_ms = now_ms;
        pacer->rested_ms =
            is_attended(room, now_ms) ? 0 : capacity_rest(room->hall, job->task.cpu_us);
    }
    world->summary = job->summary;
    if (!list_is_empty(&job->viewport_groups))
        world->draw_rested_ms = now_ms + job->drawn_us / 1000;
    if (job->wants_thumbnail) {
        json_decref(world->thumbnail);
        world->thumbnail = job->thumbnail;
    }
    if (job->settles) {
        json_decref(world->rule_description);
        world->rule_description = job->rule_description;
    }
    if (job->saves)
        world_store_checkpoint(room, job->checkpoint, job->seq, job->epoch);
    if (job->has_trouble) {
        capacity_explain(room->hall, job->memory_cap, &job->error);
        world->trouble = job->error.code;
    }
    world->is_settled |= job->settles;
}

static void end_live_reads(struct link *live_reads)
{
    for (struct link *link; (link = list_take(live_reads));) {
        struct live_read *live_read = CONTAINER_OF(link, struct live_read, link);
        live_read->done(live_read);
    }
}

static void job_done(struct task *task)
{
    struct slice_job *job = (struct slice_job *)task;
    struct room *room = job->room;
    struct world *world = room->state;
    bool succeeded = job->has_run && !job->is_damaged;
    if (succeeded)
        take_results(room, job);
    watchers_deliver(room, &job->viewport_groups, job->version, succeeded);
    if (job->is_damaged)
        room_mark_damaged(room, job->error.detail);
    end_live_reads(&job->live_reads);
    world->job = NULL;
    if (world->is_settled)
        fate_inquire(room);
    survey_consider(room);
    if (job->has_trouble || job->settles)
        room_replan(room);
    if (job->settles)
        room_wake(room);
    events_free(&job->changes);
    free(job);
    world_drive(room);
    room_release(room);
}

/* When the world should next advance, or INT64_MAX. */
static int64_t advancing_ms(const struct room *room, int64_t now_ms)
{
    const struct world *world = room->state;
    const struct pacer *pacer = &world->pacer;
    if (!world->running || world->is_jumping || world->trouble || world->lock || !world->version)
        return INT64_MAX;
    bool attended = is_attended(room, now_ms);
    int64_t tick_ms = !list_is_empty(&world->viewport_groups) ? WATCHED_TICK_MS
                      : attended                              ? POLLED_TICK_MS
                      : world->summary.fate.period            ? SETTLED_TICK_MS
                                                              : UNWATCHED_TICK_MS;
    int64_t due_ms = pacer->started_ms + tick_ms;
    if (pacer->owed)
        due_ms = pacer->ended_ms + 1;
    else if (!world->warp)
        due_ms = MAX_OF(due_ms, pacer->origin_ms +
                                    ((pacer->steps + 1) * 1000 + world->speed - 1) / world->speed);
    return attended ? due_ms : MAX_OF(due_ms, pacer->rested_ms);
}

/* A world that cannot keep its speed runs slower rather than falling further behind. */
static int64_t take_due_generations(struct room *room, int64_t now_ms)
{
    struct world *world = room->state;
    struct pacer *pacer = &world->pacer;
    int64_t backlog_ms =
        CATCH_UP_MS + (is_attended(room, now_ms) && !pacer->rested_ms ? 0 : SETTLED_TICK_MS);
    int64_t most_steps = world->speed * backlog_ms / 1000 + 1;
    int64_t steps = (now_ms - pacer->origin_ms) * world->speed / 1000 - pacer->steps;
    pacer->steps += steps;
    pacer->started_ms = now_ms;
    pacer->owed +=
        MAX_OF(MIN_OF(steps, most_steps - pacer->owed / world->stride), 0) * world->stride;
    if (world->warp)
        pacer->owed = WARP_GENERATIONS;
    return pacer->owed;
}

static int64_t saving_ms(const struct world *world)
{
    return world->is_unsaved && !world->is_saving && !world->lock ? world->checkpoint_due_ms
                                                                  : INT64_MAX;
}

static void start_job(struct room *room, int64_t now_ms)
{
    struct world *world = room->state;
    struct slice_job *job = world->job = xmalloc(sizeof *job);
    *job = (struct slice_job){{run_job, job_done},
                              room,
                              &world->evolution,
                              &world->accounted,
                              room->seq,
                              .epoch = world->epoch,
                              .changes = world->changes,
                              .settles = !world->is_settled,
                              .summary = world->summary};
    world->changes = (struct events){0};
    if (world->successor.cells) {
        computation_discard_cells(room->hall, &world->evolution);
        world->evolution = world->successor;
        world->successor = (struct evolution){0};
    } else if (now_ms >= advancing_ms(room, now_ms)) {
        job->generations = take_due_generations(room, now_ms);
    }
    world->is_unsaved |= job->generations || job->changes.count;
    job->saves = now_ms >= saving_ms(world) && world->version;
    job->saves_cells = job->saves && !world->is_cycle_saved;
    job->wants_thumbnail = job->saves_cells || (job->settles && !job->generations);
    if (job->saves || !world->version)
        world->checkpoint_due_ms = now_ms + CHECKPOINT_EVERY_MS;
    world->is_unsaved &= !job->saves;
    job->version = world->version += job->generations || job->settles;
    list_init(&job->viewport_groups);
    list_init(&job->live_reads);
    list_move_all(&job->live_reads, &world->live_reads);
    watchers_lend_due(room, &job->viewport_groups);
    bool is_awaited = job->settles || !list_is_empty(&job->live_reads);
    job->task.kind = is_awaited || is_attended(room, now_ms) ? TASK_INTERACTIVE : TASK_BULK;
    room_hold(room);
    room_submit_job(room, room->hall->simulation, &job->task);
}

/* The pool has stopped, and nothing else is served by now, so the loop may do the work. */
static void save_at_shutdown(struct room *room)
{
    struct world *world = room->state;
    if (!room->hall->stopping || !world->is_settled || !world->is_unsaved || world->lock)
        return;
    struct buffer bytes = {0};
    life_world_save(world->evolution.cells, &bytes);
    world->is_unsaved = false;
    world->is_settled = false; /* so that a failure is not repeated */
    world_store_checkpoint(room, bytes, room->seq, world->epoch);
}

static void timer_fired(void *room)
{
    world_drive(room);
}

void world_drive(struct room *room)
{
    struct world *world = room->state;
    if (world->job)
        return;
    if (world->lock && world->lock->begin) {
        void (*begin)(struct room *, struct world_lock *) = world->lock->begin;
        world->lock->begin = NULL;
        begin(room, world->lock);
        return;
    }
    if (room->phase == ROOM_CLOSED) {
        save_at_shutdown(room);
        end_live_reads(&world->live_reads);
    }
    if (room->phase != ROOM_LIVE || !(world->evolution.cells || world->successor.cells))
        return;
    int64_t now_ms = hall_now_ms(room->hall);
    int64_t due_ms = MIN_OF(advancing_ms(room, now_ms), saving_ms(world));
    due_ms = MIN_OF(due_ms, watchers_due_ms(room));
    timer_stop(room->hall->loop, &world->timer);
    if (due_ms <= now_ms || !world->is_settled || !list_is_empty(&world->live_reads))
        start_job(room, now_ms);
    else if (due_ms != INT64_MAX)
        timer_start(room->hall->loop, &world->timer, due_ms, timer_fired, room);
}

void world_add_live_read(struct room *room, struct live_read *live_read)
{
    list_append(&((struct world *)room->state)->live_reads, &live_read->link);
    world_drive(room);
}

void world_stop(struct room *room)
{
    struct world *world = room->state;
    timer_stop(room->hall->loop, &world->timer);
    jump_follow_plan(room);
    if (world->job)
        task_cancel(&world->job->task);
    else
        world_drive(room);
}
