#include "engine/base/text.h"
#include "server/room/lifecycle.h"
#include "server/room/nodes/cluster.h"
#include "server/runtime/log.h"
#include "server/store/identity_changes.h"
#include "server/store/settings.h"

enum {
    TICK_MS = 200,
    ALONE_INTERVAL_MS = 3000,
    NODE_INTERVAL_MS = 1000,
    CLIENT_PATIENCE_MS = 5000, /* after this much silence a page reconnects */
    TOLERATED_SKEW_MS = 2000,
};

struct beating {
    struct store_op op;
    struct hall *hall;
    struct heartbeat beat;
    int64_t troubles;
    json_t *identity_changes;
};

bool heartbeat_has_lease(const struct hall *hall)
{
    /* This node gives up a little before the others would take over. */
    return !hall->cluster || (hall->pulse.has_lease &&
                              hall_now_ms(hall) - hall->pulse.stored_ms < LEASE_MS - STALL_MS);
}

static void lose_lease(struct hall *hall)
{
    if (!hall->pulse.has_lease)
        return;
    hall->pulse.has_lease = false;
    log_error("this node has lost its lease, and lets go of its rooms");
    struct error moved = error_room_moved();
    rooms_close_all(hall, &moved);
    /* It may have missed revocations, and its clients are better off with another node. */
    identities_forget_all(&hall->identities);
    if (hall->disconnect)
        hall->disconnect(hall->context, NULL, NULL);
}

static void refuse_waiting(struct room *room, void *why)
{
    if (room->game->clocks)
        room_fail_queue(room, why);
}

static void fail_beat(struct hall *hall)
{
    struct error why;
    error_format(&why, ERR_UNAVAILABLE, "storage_failed",
                 "nothing can be stored just now, and the clocks stand still; try again shortly");
    hall->pulse.is_failing = true;
    heartbeat_note_trouble(hall, true);
    hall_each_room(hall, NULL, refuse_waiting, &why);
}

static void restart_clocks(struct room *room, void *context)
{
    (void)context;
    if (!room->game->clocks)
        return;
    json_t *clocks = room->audience.wanting_presence ? room->game->clocks(room) : NULL;
    if (clocks)
        room_notify(room, "clocks", clocks);
    room_replan(room);
    room_advance(room);
}

static bool write_beat(struct store_op *op, struct db *db, struct error *err)
{
    struct beating *beating = (struct beating *)op;
    struct heartbeat *beat = &beating->beat;
    return db_beat(db, beat, err) &&
           db_list_identity_changes(db, beat->now_ms - beat->site_downtime_ms,
                                    beating->identity_changes, err);
}

static void take_lease(struct hall *hall, const struct beating *beating)
{
    struct pulse *pulse = &hall->pulse;
    if (!beating->beat.had_lease)
        lose_lease(hall);
    pulse->has_lease = true;
    cluster_note_nodes(hall->cluster, beating->beat.nodes);
    hall_apply_identity_changes(hall, beating->identity_changes);
    if (!pulse->has_warned_of_skew && llabs(beating->beat.skew_ms) > TOLERATED_SKEW_MS &&
        hall_now_ms(hall) - beating->beat.now_ms < STALL_MS) {
        pulse->has_warned_of_skew = true;
        log_error("this machine's clock is %d s from the database's; set both by NTP",
                  (int)(llabs(beating->beat.skew_ms) / 1000));
    }
}

static void take_beat(struct hall *hall, const struct beating *beating)
{
    struct pulse *pulse = &hall->pulse;
    const struct heartbeat *beat = &beating->beat;
    bool has_moved =
        pulse_is_troubled(pulse) || pulse->downtime.total_ms != beat->downtime.total_ms;
    if (has_moved)
        pulse->credited_ms = beat->now_ms;
    pulse->downtime = beat->downtime;
    pulse->site_downtime_ms = beat->site_downtime_ms;
    pulse->stored_ms = beat->now_ms;
    pulse->settled_troubles = beating->troubles;
    pulse->is_failing = false;
    pulse->was_interrupted &= pulse_is_troubled(pulse);
    if (hall->cluster)
        take_lease(hall, beating);
    /* Even if this one was slow, or a disk that is always slow would stop play altogether. */
    if (has_moved && !pulse_is_troubled(pulse))
        hall_each_room(hall, NULL, restart_clocks, NULL);
    if (pulse->watches_for_stalls && hall_now_ms(hall) - beat->now_ms > STALL_MS)
        heartbeat_note_trouble(hall, hall_now_ms(hall) - beat->now_ms > CLIENT_PATIENCE_MS);
}

static void beat_written(struct store_op *op, const struct error *err)
{
    struct beating *beating = (struct beating *)op;
    struct hall *hall = beating->hall;
    hall->pulse.is_beating = false;
    if (err && text_equal(err->code, "newer_data") && !hall->pulse.is_failing)
        log_error("%s", err->detail);
    if (err)
        fail_beat(hall);
    else
        take_beat(hall, beating);
    json_decref(beating->beat.nodes);
    json_decref(beating->identity_changes);
    free(beating);
}

static void beat(struct hall *hall)
{
    struct pulse *pulse = &hall->pulse;
    pulse->started_ms = hall_now_ms(hall);
    /* A node that the others cannot reach must not keep its rooms. */
    if (hall->cluster && !cluster_is_connected(hall->cluster)) {
        fail_beat(hall);
        return;
    }
    struct beating *beating = xmalloc(sizeof *beating);
    *beating = (struct beating){{write_beat, beat_written, ORDER_OF_HEARTBEATS},
                                hall,
                                {hall->node, pulse->started_ms, pulse_is_troubled(pulse),
                                 pulse->was_interrupted, .nodes = json_array()},
                                pulse->troubles,
                                json_array()};
    pulse->is_beating = true;
    store_write(hall->store, &beating->op);
}

void heartbeat_note_trouble(struct hall *hall, bool interrupts)
{
    hall->pulse.troubles++;
    hall->pulse.was_interrupted |= interrupts;
}

void heartbeat_check_time(struct hall *hall)
{
    struct pulse *pulse = &hall->pulse;
    int64_t now_ms = hall_now_ms(hall), paused_ms = now_ms - pulse->ticked_ms - TICK_MS;
    if (pulse->watches_for_stalls && paused_ms > STALL_MS) {
        pulse->ticked_ms = now_ms;
        heartbeat_note_trouble(hall, paused_ms > CLIENT_PATIENCE_MS);
    }
}

static void tick(void *context)
{
    struct hall *hall = context;
    struct pulse *pulse = &hall->pulse;
    heartbeat_check_time(hall);
    int64_t now_ms = pulse->ticked_ms = hall_now_ms(hall);
    timer_start(hall->loop, &pulse->timer, now_ms + TICK_MS, tick, hall);
    if (hall->cluster)
        cluster_tick(hall->cluster);
    if (!heartbeat_has_lease(hall))
        lose_lease(hall);
    bool is_due =
        now_ms - pulse->started_ms >= (hall->cluster ? NODE_INTERVAL_MS : ALONE_INTERVAL_MS);
    if (pulse->is_beating) {
        /* Once is enough, and more would keep the next beat from settling it. */
        if (now_ms - pulse->started_ms > STALL_MS && !pulse_is_troubled(pulse) &&
            pulse->watches_for_stalls)
            heartbeat_note_trouble(hall, false);
    } else if (!hall->stopping && (is_due || pulse_is_troubled(pulse))) {
        beat(hall);
    }
}

struct first_look {
    struct store_op op;
    struct hall *hall;
    struct heartbeat beat;
};

static bool look(struct store_op *op, struct db *db, struct error *err)
{
    struct first_look *first = (struct first_look *)op;
    return db_foresee_beat(db, &first->beat, err) &&
           db_settle_setting(db, "site", first->hall->site_id, err) &&
           db_settle_setting(db, "secret", first->hall->site_secret, err);
}

bool heartbeat_start(struct hall *hall, struct error *err)
{
    struct pulse *pulse = &hall->pulse;
    struct first_look first = {{look}, hall, {hall->node, hall_now_ms(hall), true, true}};
    secret_generate(hall->site_id, sizeof hall->site_id);
    secret_generate(hall->site_secret, sizeof hall->site_secret);
    if (!store_run_now(hall->store, &first.op, true, err))
        return false;
    pulse->downtime = first.beat.downtime;
    pulse->site_downtime_ms = first.beat.site_downtime_ms;
    pulse->ticked_ms = first.beat.now_ms;
    heartbeat_note_trouble(hall, true);
    tick(hall);
    return true;
}

void heartbeat_stop(struct hall *hall)
{
    if (!hall->pulse.is_beating && heartbeat_has_lease(hall))
        beat(hall);
}
