/* What is stored beside a room's log (summary, wake time, snapshot), and the lists made from it. */
#include "engine/base/text.h"
#include "server/room/lifecycle.h"

enum { LISTING_DELAY_MS = 5000, SNAPSHOT_EVERY = 128, DEFAULT_PAGE = 30 };

struct listing {
    struct store_op op;
    struct room *room;
    int64_t number, seq, wake_ms;
    const char *status;
    json_t *summary, *snapshot;
};

int64_t room_wake_ms(const struct room *room)
{
    return room->plan.stays_awake ? 0 : room->plan.command ? room->plan.due_ms : WAKE_NEVER;
}

static json_t *summarise(const struct room *room)
{
    json_t *summary = json_pack("{s:o, s:s}", "owner", player_to_json(&room->common.owner),
                                "status", room->game->status(room));
    room->game->summarise(room, summary);
    return summary;
}

static bool write_listing(struct store_op *op, struct db *db, struct error *err)
{
    struct listing *listing = (struct listing *)op;
    return db_update_listing(db, listing->number, listing->seq, listing->status, listing->summary,
                             listing->wake_ms, err) &&
           (!listing->snapshot ||
            db_save_snapshot(db, listing->number, listing->seq, listing->snapshot, err));
}

static void listing_written(struct store_op *op, const struct error *err)
{
    struct listing *listing = (struct listing *)op;
    if (err)
        room_refresh_listing(listing->room);
    room_release(listing->room);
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

void room_store_listing(struct room *room)
{
    timer_stop(room->hall->loop, &room->listing_timer);
    struct listing *listing = xmalloc(sizeof *listing);
    *listing = (struct listing){
        {write_listing, listing_written}, room, room->number, room->seq, room_wake_ms(room)};
    listing->status = room->game->status(room);
    listing->summary = detach(summarise(room));
    if (room->game->save && room->seq - room->stored.snapshot_seq >= SNAPSHOT_EVERY) {
        listing->snapshot = detach(json_pack("{s:o, s:o}", "room", common_save(&room->common),
                                             "game", room->game->save(room)));
        room->stored.snapshot_seq = room->seq;
    }
    room->stored.seq = room->seq;
    room->stored.status = listing->status;
    room->stored.wake_ms = listing->wake_ms;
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

void room_note_change(struct room *room)
{
    if (room->stored.seq == room->seq && room->stored.wake_ms == room_wake_ms(room))
        return;
    /* Lists filter on the stored status, so a new one cannot wait. */
    if (room_is_ready(room) && !text_equal(room->game->status(room), room->stored.status))
        room_store_listing(room);
    else
        room_refresh_listing(room);
}

enum list_scope { SCOPE_ALL, SCOPE_PUBLIC, SCOPE_MINE };
static const char *const scopes[] = {"all", "public", "mine", NULL};

const struct field list_fields[] = {
    {"cursor", FIELD_INTEGER, 1, INT64_MAX},
    {"limit", FIELD_INTEGER, 1, 100},
    {"status", FIELD_LINE, 1, 20},
    {"scope", FIELD_CHOICE, .choices = scopes},
    {0},
};

struct page {
    struct store_op op;
    struct command *cmd;
    struct room_filter filter;
    json_t *rows;
};

static bool read_page(struct store_op *op, struct db *db, struct error *err)
{
    struct page *page = (struct page *)op;
    return db_list_rooms(db, &page->filter, page->rows, err);
}

static void finish_item(struct hall *hall, json_t *item)
{
    const struct room *room = table_get(&hall->rooms, field_text(item, "id", ""));
    bool live = room && room_is_ready(room);
    json_t *summary = live ? summarise(room) : json_loads(field_text(item, "summary", ""), 0, NULL);
    json_object_del(item, "number");
    json_object_del(item, "summary");
    json_object_update_new(item, summary);
    json_object_set_new(item, "watchers",
                        json_integer(live ? (json_int_t)room->audience.subscribed : 0));
}

static void page_read(struct store_op *op, const struct error *err)
{
    struct page *page = (struct page *)op;
    size_t size = (size_t)page->filter.limit - 1;
    if (err) {
        command_fail(page->cmd, err);
    } else {
        json_t *next = json_null();
        if (json_array_remove(page->rows, size) == 0)
            next = json_decimal(field_integer(json_array_get(page->rows, size - 1), "number", 0));
        for (size_t i = 0; i < json_array_size(page->rows); i++)
            finish_item(page->cmd->hall, json_array_get(page->rows, i));
        command_answer(page->cmd, json_pack("{s:O, s:o}", "items", page->rows, "next", next));
    }
    json_decref(page->rows);
    free(page);
}

void hall_list(struct hall *hall, struct command *cmd)
{
    struct error err;
    if (!hall_admit(hall, cmd))
        return;
    if (!fields_check(cmd->args, list_fields, NULL, &err)) {
        command_fail(cmd, &err);
        return;
    }
    int scope = field_choice(cmd->args, "scope", scopes, SCOPE_ALL);
    struct room_filter filter = {
        .kind = cmd->game->kind,
        .status = field_text(cmd->args, "status", NULL),
        .member = scope != SCOPE_PUBLIC && cmd->actor.id[0] ? cmd->actor.id : NULL,
        .with_public = scope != SCOPE_MINE,
        .before = field_integer(cmd->args, "cursor", INT64_MAX),
        .limit =
            field_integer(cmd->args, "limit", DEFAULT_PAGE) + 1, /* one more shows a next page */
    };
    struct page *page = xmalloc(sizeof *page);
    *page = (struct page){{read_page, page_read}, cmd, filter, json_array()};
    store_read_after_writes(hall->store, &page->op);
}
