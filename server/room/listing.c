/* What is stored beside a room's log: its summary, its wake time and its snapshot. A snapshot is
 * also what lets the log be trimmed. */
#include "engine/base/text.h"
#include "server/room/lifecycle.h"

enum { LISTING_DELAY_MS = 5000, SNAPSHOT_EVERY = 128, SNAPSHOT_BYTES = 512 << 10 };

struct listing {
    struct store_op op;
    struct room *room;
    struct fence fence;
    int64_t wake_ms;
    const char *status;
    json_t *summary, *snapshot;
    bool is_urgent;
    int64_t trim_up_to_seq, trim_bytes, trimmed_seq, trimmed_bytes;
};

int64_t room_wake_ms(const struct room *room)
{
    return room->plan.stays_awake ? 0 : room->plan.command ? room->plan.due_ms : WAKE_NEVER;
}

json_t *room_summarise(const struct room *room)
{
    json_t *summary = json_pack("{s:o, s:s}", "owner", player_to_json(&room->common.owner),
                                "status", room->game->status(room));
    room->game->summarise(room, summary);
    return summary;
}

static bool write_listing(struct store_op *op, struct db *db, struct error *err)
{
    struct listing *listing = (struct listing *)op;
    struct fence fence = listing->fence;
    return (!(listing->snapshot || listing->trim_bytes) || db_hold_room(db, fence, err)) &&
           db_update_listing(db, fence, listing->status, listing->summary, listing->wake_ms, err) &&
           (!listing->snapshot ||
            db_save_snapshot(db, fence.number, fence.seq, listing->snapshot, err)) &&
           (!listing->trim_bytes ||
            db_trim_events(db, fence.number, listing->trim_up_to_seq, listing->trim_bytes,
                           &listing->trimmed_seq, &listing->trimmed_bytes, err));
}

static void listing_written(struct store_op *op, const struct error *err)
{
    struct listing *listing = (struct listing *)op;
    struct room *room = listing->room;
    room->hall->urgent_listings -= listing->is_urgent;
    room->urgent_listings -= listing->is_urgent;
    room->is_trimming &= !listing->trim_bytes;
    if (err) {
        /* An uncertain write may have trimmed the log, so it is safest to load the room again. */
        struct error moved = error_room_moved();
        if (error_is_room_moved(err) ||
            (room->hall->cluster && text_equal(err->code, "outcome_unknown")))
            room_close(room, &moved);
        room->stored.owes_snapshot |= listing->snapshot != NULL;
        room->stored.names_departed |= op->purges;
        room_refresh_listing(room);
    } else {
        room->stored.safe_seq = listing->snapshot ? listing->fence.seq : room->stored.safe_seq;
        room->trimmed_seq = MAX_OF(room->trimmed_seq, listing->trimmed_seq);
        room->log_bytes -= listing->trimmed_bytes;
    }
    room_advance(room);
    room_release(room);
    json_decref(listing->summary);
    json_decref(listing->snapshot);
    free(listing);
}

/* A copy that shares nothing with the live state, which goes on changing. */
static json_t *detach(json_t *json)
{
    json_t *copy = json_deep_copy(json);
    json_decref(json);
    return copy;
}

static int64_t retention_bytes(const struct room *room)
{
    return room->game->log_retention_kb ? room->game->log_retention_kb << 10
                                        : room->hall->limits.room_log_mb << 20;
}

static bool needs_snapshot(const struct room *room)
{
    int64_t every = room->game->snapshot_every ? room->game->snapshot_every : SNAPSHOT_EVERY;
    return room->seq - room->stored.snapshot_seq >= every || room->stored.owes_snapshot ||
           room->stored.names_departed || room->stored.bytes_since_snapshot >= SNAPSHOT_BYTES;
}

/* Goes down to three quarters of the retention, so that it need not happen at every command. */
static void plan_trimming(struct room *room, struct listing *listing)
{
    if (room->is_trimming || room->log_bytes <= retention_bytes(room))
        return;
    int64_t covered = listing->snapshot ? room->seq : room->stored.safe_seq;
    int64_t needed = room->game->oldest_needed_seq ? room->game->oldest_needed_seq(room) : covered;
    listing->trim_up_to_seq = MIN_OF(covered, needed);
    room->is_trimming = listing->trim_up_to_seq > room->trimmed_seq;
    listing->trim_bytes = room->is_trimming ? room->log_bytes - retention_bytes(room) / 4 * 3 : 0;
}

void room_store_listing(struct room *room)
{
    timer_stop(room->hall->loop, &room->listing_timer);
    struct listing *listing = xmalloc(sizeof *listing);
    *listing = (struct listing){
        {write_listing, listing_written, room_order(room), true, room->stored.names_departed},
        room,
        room_fence(room),
        room_wake_ms(room),
        room->game->status(room),
        detach(room_summarise(room))};
    listing->is_urgent =
        room->stored.names_departed || !text_equal(listing->status, room->stored.status);
    if (needs_snapshot(room)) {
        listing->snapshot = detach(json_pack("{s:o, s:o}", "room", common_save(&room->common),
                                             "game", room->game->save(room)));
        room->stored.snapshot_seq = room->seq;
        room->stored.bytes_since_snapshot = 0;
        room->stored.owes_snapshot = room->stored.names_departed = false;
    }
    plan_trimming(room, listing);
    room->stored.seq = room->seq;
    room->stored.status = listing->status;
    room->stored.wake_ms = listing->wake_ms;
    room->stored.is_marked = false;
    room->hall->urgent_listings += listing->is_urgent;
    room->urgent_listings += listing->is_urgent;
    room_hold(room);
    store_write(room->hall->store, &listing->op);
}

static void listing_timer_fired(void *room)
{
    room_store_listing(room);
}

void room_refresh_listing(struct room *room)
{
    if (room->phase == ROOM_LIVE && !timer_is_running(&room->listing_timer))
        timer_start(room->hall->loop, &room->listing_timer,
                    hall_now_ms(room->hall) + LISTING_DELAY_MS, listing_timer_fired, room);
}

void room_refresh_snapshot(struct room *room)
{
    room->stored.owes_snapshot = true;
    room_refresh_listing(room);
}

void room_note_change(struct room *room)
{
    if (room->stored.seq == room->seq && room->stored.wake_ms == room_wake_ms(room) &&
        !needs_snapshot(room))
        return;
    /* Lists filter on the stored status, so a new one cannot wait; nor can a log that grows fast.
     */
    bool is_urgent = !text_equal(room->game->status(room), room->stored.status) ||
                     room->stored.names_departed ||
                     room->stored.bytes_since_snapshot >= SNAPSHOT_BYTES;
    if (is_urgent && room_is_ready(room))
        room_store_listing(room);
    else
        room_refresh_listing(room);
}
