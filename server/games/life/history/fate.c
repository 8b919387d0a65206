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

static bool search(struct computation *computation, struct error *err)
{
    (void)err;
    struct deadline deadline = task_deadline(&computation->task, SEARCH_MS);
    evolution_find_onset(&computation->evolution, &computation->cycle, &deadline.budget);
    return true;
}

/* After a failure the cycle is still known, though not its beginning. */
static void inquiry_done(struct computation *computation, const struct error *err)
{
    (void)err;
    struct world *world = computation->room->state;
    if (world->inquiry == computation) {
        world->inquiry = NULL;
        if (computation->room->phase == ROOM_LIVE)
            announce(computation->room, computation->cycle);
        room_wake(computation->room);
    }
    computation_destroy(computation);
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
    struct computation *computation = world->inquiry =
        computation_create(room->hall, room, inquiry_done);
    computation->arrive = search;
    computation->cycle = cycle;
    computation->budget_ms = room->hall->limits.replay_ms;
    int64_t before = MAX_OF(world->summary.unsettled, world->changed_generation);
    computation_start_from_past(computation, (struct moment){before, INT64_MAX}, NULL);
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
