/* A running world notices its cycle some time after entering it. The generation at which it did is
 * found by going back through its history. */
#include "server/games/life/world.h"

enum { SEARCH_MS = 500 };

static void announce(struct room *room, struct fate fate)
{
    struct world *world = room->state;
    world->fate = fate;
    world->version++;
    world->is_unsaved = true;
    room_notify(room, "fate",
                json_pack("{s:o}", "fate", fate_to_json(fate, world->summary.population)));
    room_replan(room);
}

static json_t *cycle_to_json(struct fate cycle)
{
    return json_pack("{s:I, s:I, s:b}", "period", (json_int_t)cycle.period, "since",
                     (json_int_t)cycle.since, "exact", cycle.is_exact);
}

static struct fate cycle_of(const struct computation *inquiry)
{
    return (struct fate){field_integer(inquiry->result, "period", 0),
                         field_integer(inquiry->result, "since", 0),
                         field_boolean(inquiry->result, "exact", false)};
}

static bool search(struct computation *inquiry, struct error *err)
{
    (void)err;
    struct deadline deadline = task_deadline(&inquiry->task, SEARCH_MS);
    const struct replay *replay = inquiry->replay;
    struct fate cycle = cycle_of(inquiry);
    evolution_find_onset(&inquiry->evolution, &cycle, &deadline.budget);
    /* Cells that repeat from the start of the kept history may have done so before it. */
    if (replay->order.kind == REPLAY_AFTER_LAST_CHANGE && cycle.since == replay->target &&
        cycle.since != replay->changed_generation)
        cycle.is_exact = false;
    json_object_update_new(inquiry->result, cycle_to_json(cycle));
    return true;
}

/* After a failure the cycle is still known, though not its beginning. */
static void inquiry_done(struct computation *inquiry, const struct error *err)
{
    (void)err;
    struct world *world = inquiry->room->state;
    if (world->inquiry == inquiry) {
        world->inquiry = NULL;
        if (inquiry->room->phase == ROOM_LIVE)
            announce(inquiry->room, cycle_of(inquiry));
        room_wake(inquiry->room);
    }
    computation_destroy(inquiry);
}

void fate_inquire(struct room *room)
{
    struct world *world = room->state;
    struct fate cycle = world->summary.fate;
    if (!cycle.period || world->fate.period || world->inquiry || room->phase != ROOM_LIVE)
        return;
    if (cycle.since <= world->changed_generation) {
        announce(room, (struct fate){cycle.period, world->changed_generation, true});
        return;
    }
    struct computation *inquiry = world->inquiry =
        computation_create(room->hall, room, inquiry_done);
    inquiry->arrive = search;
    inquiry->result = cycle_to_json(cycle);
    inquiry->budget_ms = room->hall->limits.replay_ms;
    struct replay_order order = {
        {MAX_OF(world->summary.unsettled, world->changed_generation), INT64_MAX},
        world->changed_generation < 0 ? REPLAY_AFTER_LAST_CHANGE : REPLAY_AS_IT_WAS};
    computation_start_replay(inquiry, &order);
}

void fate_forget(struct room *room)
{
    struct world *world = room->state;
    if (world->inquiry)
        computation_cancel(world->inquiry);
    world->inquiry = NULL;
    world->fate = (struct fate){0};
    world->is_cycle_saved = false;
}
