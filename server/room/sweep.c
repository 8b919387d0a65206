/* Housekeeping: expire what is old, wake the rooms that are about to be due, deliver letters that
 * were left, and let idle rooms go. */
#include "server/room/lifecycle.h"
#include "server/room/nodes/cluster.h"
#include "server/store/checkpoints.h"
#include "server/store/members.h"
#include "server/store/receipts.h"

enum {
    SWEEP_INTERVAL_MS = 3000,
    JOINING_MS = 100,
    WAKE_AHEAD_MS = 10000,
    DAY_MS = 24 * 60 * 60 * 1000
};

struct sweep {
    struct store_op op;
    struct hall *hall;
    int64_t now_ms, running_ms, expiry_days;
    json_t *visited;  /* room numbers */
    json_t *visitors; /* guests' ids */
    json_t *expired, *due;
};

static bool read_due_rooms(struct store_op *op, struct db *db, struct error *err)
{
    struct sweep *sweep = (struct sweep *)op;
    return db_list_waking_rooms(db, sweep->now_ms + WAKE_AHEAD_MS, sweep->hall->node, sweep->due,
                                err);
}

static void timer_fired(void *hall)
{
    sweep_start(hall);
}

/* The nodes share out the rooms that none has. */
static void wake(struct hall *hall, const json_t *row)
{
    const char *id = field_text(row, "id", "");
    if (table_get(&hall->damaged, id) || table_get(&hall->rooms, id))
        return;
    if (hall->cluster) {
        if (!field_is_given(row, "node") && cluster_node_for(hall->cluster, id))
            return;
        cluster_note_owner(hall->cluster, id, NULL);
    }
    rooms_await(hall, id, NULL);
}

static void wake_due_rooms(struct store_op *op, const struct error *err)
{
    (void)err;
    struct sweep *sweep = (struct sweep *)op;
    struct hall *hall = sweep->hall;
    if (!hall->stopping) {
        for (size_t i = 0; i < json_array_size(sweep->due); i++)
            wake(hall, json_array_get(sweep->due, i));
        outbox_deliver(hall);
        feeds_note_items(hall);
        rooms_evict_idle(hall);
        timer_start(hall->loop, &hall->sweep_timer, hall_now_ms(hall) + SWEEP_INTERVAL_MS,
                    timer_fired, hall);
    }
    json_decref(sweep->visited);
    json_decref(sweep->visitors);
    json_decref(sweep->expired);
    json_decref(sweep->due);
    free(sweep);
}

/* Receipts and feed items go in batches, between which other writes have their turn, until none is
 * overdue. So they go as fast as they can come. */
struct expiry {
    struct store_op op;
    struct hall *hall;
    int64_t now_ms;
    bool is_behind;
};

static bool write_expiry(struct store_op *op, struct db *db, struct error *err)
{
    struct expiry *expiry = (struct expiry *)op;
    expiry->is_behind = false;
    return db_lock(db, "expiry", err) &&
           db_expire_receipts(db, expiry->now_ms, &expiry->is_behind, err) &&
           db_expire_feed(db, expiry->now_ms, &expiry->is_behind, err);
}

static void expiry_written(struct store_op *op, const struct error *err)
{
    struct expiry *expiry = (struct expiry *)op;
    struct hall *hall = expiry->hall;
    hall->is_expiring = !err && expiry->is_behind && !hall->stopping;
    if (hall->is_expiring)
        store_write(hall->store, op);
    else
        free(expiry);
}

static void start_expiry(struct hall *hall)
{
    if (hall->is_expiring || hall->stopping)
        return;
    hall->is_expiring = true;
    struct expiry expiry = {{write_expiry, expiry_written}, hall, hall_now_ms(hall)};
    store_write(hall->store, xmemdup(&expiry, sizeof expiry));
}

static bool write_sweep(struct store_op *op, struct db *db, struct error *err)
{
    struct sweep *sweep = (struct sweep *)op;
    const char *visitor;
    json_t *unused;
    for (size_t i = 0; i < json_array_size(sweep->visited); i++)
        if (!db_note_visit(db, json_integer_value(json_array_get(sweep->visited, i)),
                           sweep->running_ms, err))
            return false;
    json_object_foreach (sweep->visitors, visitor, unused)
        if (!db_note_player_visit(db, visitor, sweep->running_ms, err))
            return false;
    /* A visit can go unrecorded for a day, so a room gets one more. */
    int64_t oldest_ms = sweep->running_ms - (sweep->expiry_days + 1) * DAY_MS;
    return db_lock(db, "sweep", err) && db_expire_checkpoint_drafts(db, sweep->now_ms, err) &&
           (!sweep->expiry_days || db_expire_rooms(db, oldest_ms, sweep->expired, err));
}

static void sweep_written(struct store_op *op, const struct error *err)
{
    struct sweep *sweep = (struct sweep *)op;
    if (err)
        json_object_update(sweep->hall->identities.visitors, sweep->visitors);
    else if (json_array_size(sweep->expired))
        hall_tell(sweep->hall, "changes", json_pack("{s:O}", "deleted", sweep->expired));
    *op = (struct store_op){read_due_rooms, wake_due_rooms};
    store_read(sweep->hall->store, op);
}

static void survey_room(struct room *room, void *context)
{
    struct sweep *sweep = context;
    room->cpu_share = (room->cpu_share + (double)room->cpu_us / 1000 / SWEEP_INTERVAL_MS) / 2;
    room->cpu_us = 0;
    if ((room->was_visited || !audience_is_empty(&room->audience)) &&
        room->stored.visited_ms <= sweep->running_ms - DAY_MS) {
        room->stored.visited_ms = sweep->running_ms;
        json_array_append_new(sweep->visited, json_integer(room->number));
    }
    room->was_visited = false;
}

void sweep_start(struct hall *hall)
{
    int64_t now_ms = hall_now_ms(hall);
    if (!hall->stopping && !hall_is_serving(hall)) {
        timer_start(hall->loop, &hall->sweep_timer, now_ms + JOINING_MS, timer_fired, hall);
        return;
    }
    struct sweep *sweep = xmalloc(sizeof *sweep);
    *sweep = (struct sweep){.op = {write_sweep, sweep_written},
                            .hall = hall,
                            .now_ms = now_ms,
                            .running_ms = hall_running_ms(hall, now_ms),
                            /* Time that is about to count as downtime must expire nothing. */
                            .expiry_days = pulse_is_troubled(&hall->pulse) ? 0 : hall->expiry_days,
                            .visited = json_array(),
                            .expired = json_array(),
                            .due = json_array()};
    sweep->visitors =
        identities_take_visitors(&hall->identities, sweep->running_ms - DAY_MS, sweep->running_ms);
    hall_each_room(hall, NULL, survey_room, sweep);
    start_expiry(hall);
    store_write(hall->store, &sweep->op);
    for (const struct game *const *game = hall->games;
         *game && !hall->has_opened && !hall->stopping; game++)
        if ((*game)->start)
            (*game)->start(hall);
    hall->has_opened = true;
}
