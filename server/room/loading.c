/* Claims a room, and rebuilds it from its snapshot and the events after it. */
#include "engine/base/text.h"
#include "server/room/lifecycle.h"
#include "server/room/nodes/cluster.h"

#include <errno.h>

/* The log is replayed a page at a time, which bounds the memory and each turn of the loop. */
enum { PAGE_BYTES = 256 << 10 };

struct loading {
    struct store_op op;
    struct room *room;
    char id[ID_SIZE], node[ID_SIZE];
    bool has_claimed;
    int64_t founding_letters;
    struct room_row row;
    json_t *snapshot;
    int64_t read_seq; /* how far the snapshot and the pages so far reach */
    struct events page;
    struct message *recent[RESUME_EVENTS]; /* newest first */
    size_t recent_count;
};

static bool read_page(struct store_op *op, struct db *db, struct error *err)
{
    struct loading *loading = (struct loading *)op;
    const struct fence *head = &loading->row.fence;
    return loading->read_seq >= head->seq ||
           db_read_events(db, head->number, loading->read_seq, head->seq, PAGE_BYTES,
                          &loading->page, err);
}

/* For subscribers who resume. They can do with a fresh state, so damage here is passed over. */
static bool read_recent(struct loading *loading, struct db *db, struct error *err)
{
    const struct fence *head = &loading->row.fence;
    struct events events = {0};
    bool ok = db_read_latest_events(db, head->number, head->seq - RESUME_EVENTS, head->seq,
                                    PAGE_BYTES, &events, err);
    for (size_t i = 0; ok && i < events.count && events.items[i].seq == head->seq - (int64_t)i; i++)
        loading->recent[loading->recent_count++] = event_to_message(&events.items[i], loading->id);
    events_free(&events);
    return ok || err->kind == ERR_INTERNAL;
}

static bool is_ours(const struct loading *loading)
{
    return loading->row.fence.number &&
           (!loading->node[0] ||
            (loading->has_claimed && text_equal(loading->row.node, loading->node)));
}

static bool read_room(struct store_op *op, struct db *db, struct error *err)
{
    struct loading *loading = (struct loading *)op;
    if (!db_read_room(db, loading->id, &loading->row, err))
        return false;
    if (!loading->row.fence.number)
        return db_count_founding_letters(db, loading->id, &loading->founding_letters, err);
    return !is_ours(loading) || (db_read_snapshot(db, loading->row.fence.number, &loading->read_seq,
                                                  &loading->snapshot, err) &&
                                 read_recent(loading, db, err) && read_page(op, db, err));
}

static void finish(struct loading *loading)
{
    json_decref(loading->snapshot);
    events_free(&loading->page);
    while (loading->recent_count)
        message_release(loading->recent[--loading->recent_count]);
    room_release(loading->room);
    free(loading);
}

/* True if loading cannot go on, and has been ended. */
static bool has_failed(struct loading *loading, const struct error *err)
{
    struct room *room = loading->room;
    if (err && err->kind == ERR_INTERNAL)
        room_mark_damaged(room, err->detail);
    else if (err)
        room_close(room, err);
    if (room->phase == ROOM_LOADING)
        return false;
    finish(loading);
    return true;
}

static bool fail_to_rebuild(const char *cause, struct error *err)
{
    return errno == ENOMEM
               ? error_set(err, ERR_UNAVAILABLE, "busy", "memory is short; try again shortly")
               : error_set(err, ERR_INTERNAL, "room_damaged", "%s", cause);
}

static bool replay_page(struct loading *loading, struct error *err)
{
    struct room *room = loading->room;
    errno = 0;
    for (size_t i = 0; i < loading->page.count; i++)
        if (!room_apply(room, &loading->page.items[i]))
            return fail_to_rebuild("an event cannot be replayed", err);
    room->stored.bytes_since_snapshot += loading->page.bytes;
    loading->read_seq = room->seq;
    /* Every room begins with the event of its creation, and one of its game's. */
    bool is_whole = room->seq == loading->row.fence.seq && room->seq >= 2;
    return is_whole || (loading->page.count && room->seq < loading->row.fence.seq) ||
           error_set(err, ERR_INTERNAL, "room_damaged", "events are missing");
}

static void go_live(struct loading *loading)
{
    struct room *room = loading->room;
    while (loading->recent_count)
        audience_remember(&room->audience, loading->recent[--loading->recent_count]);
    room->phase = ROOM_LIVE;
    room->stored.seq = loading->row.wake_ms == WAKE_NEVER ? room->seq : 0;
    room_replan(room);
    room_wake(room);
    finish(loading);
}

static void page_read(struct store_op *op, const struct error *err)
{
    struct loading *loading = (struct loading *)op;
    struct error damage;
    if (has_failed(loading, err) ||
        has_failed(loading, replay_page(loading, &damage) ? NULL : &damage))
        return;
    events_free(&loading->page);
    if (loading->read_seq == loading->row.fence.seq) {
        go_live(loading);
        return;
    }
    *op = (struct store_op){read_page, page_read};
    store_read(loading->room->hall->store, op);
}

static bool restore_snapshot(struct room *room, const struct loading *loading)
{
    room->seq = room->stored.snapshot_seq = room->stored.safe_seq = loading->read_seq;
    return common_load(&room->common, json_object_get(loading->snapshot, "room")) &&
           room->game->load(room, json_object_get(loading->snapshot, "game"));
}

static void rebuild(struct loading *loading)
{
    struct room *room = loading->room;
    struct error err;
    room_adopt_row(room, &loading->row);
    room->game = hall_find_game(room->hall, loading->row.kind);
    if (!room->game) {
        error_format(&err, ERR_INTERNAL, "room_damaged", "its kind is unknown");
        has_failed(loading, &err);
        return;
    }
    room->game->open(room);
    errno = 0;
    if (!loading->snapshot || restore_snapshot(room, loading)) {
        page_read(&loading->op, NULL);
        return;
    }
    /* While the log is whole, a snapshot only saves time. */
    if (errno == ENOMEM || loading->row.trimmed_seq) {
        fail_to_rebuild("its snapshot cannot be read", &err);
        has_failed(loading, &err);
        return;
    }
    room->game->close(room);
    room->game->open(room);
    common_free(&room->common);
    common_init(&room->common);
    room->seq = room->stored.snapshot_seq = room->stored.safe_seq = loading->read_seq = 0;
    events_free(&loading->page);
    loading->op = (struct store_op){read_page, page_read};
    store_read(room->hall->store, &loading->op);
}

static void room_read(struct store_op *op, const struct error *err);

static bool write_claim(struct store_op *op, struct db *db, struct error *err)
{
    const struct loading *loading = (struct loading *)op;
    return db_claim_room(db, loading->id, loading->node, err);
}

static void claim_written(struct store_op *op, const struct error *err)
{
    struct loading *loading = (struct loading *)op;
    struct error moved = error_room_moved();
    if (has_failed(loading, err ? &moved : NULL))
        return;
    loading->has_claimed = true;
    *op = (struct store_op){read_room, room_read};
    store_read(loading->room->hall->store, op);
}

static void room_read(struct store_op *op, const struct error *err)
{
    struct loading *loading = (struct loading *)op;
    struct hall *hall = loading->room->hall;
    const struct room_row *row = &loading->row;
    if (has_failed(loading, err))
        return;
    struct error why = error_room_moved();
    if (is_ours(loading)) {
        rebuild(loading);
    } else if (!row->fence.number) {
        if (loading->founding_letters)
            outbox_deliver(hall);
        else
            error_format(&why, ERR_NOT_FOUND, "not_found", "there is no such room");
        has_failed(loading, &why);
    } else if (row->node[0] && !text_equal(row->node, loading->node)) {
        cluster_note_owner(hall->cluster, loading->id, row->node);
        has_failed(loading, &why);
    } else {
        *op = (struct store_op){write_claim, claim_written, room_order(loading->room), true,
                                .locks_widely = true};
        store_write(hall->store, op);
    }
}

void room_load(struct room *room)
{
    struct loading *loading = xcalloc(1, sizeof *loading);
    loading->op = (struct store_op){read_room, room_read};
    loading->room = room;
    TEXT_COPY(loading->id, room->id);
    TEXT_COPY(loading->node, room->hall->node);
    room_hold(room);
    store_read(room->hall->store, &loading->op);
}
