#include "engine/base/text.h"
#include "server/room/lifecycle.h"

enum { PAGE = 100, RETRY_MS = 500 };

/* One long poll, or one socket's following. */
struct feed_wait {
    struct store_op op;
    struct link link;
    struct timer timer;
    struct hall *hall;
    struct command *cmd;
    struct client *client; /* with neither, it ends when its read does */
    char reader[ID_SIZE];
    int64_t after, latest;                /* one of them is -1 */
    bool is_reading, reads_again, is_due; /* `is_due`: answer even if there is nothing */

    json_t *items;
    int64_t first, last, unplaced;
};

static bool read_page(struct store_op *op, struct db *db, struct error *err)
{
    struct feed_wait *wait = (struct feed_wait *)op;
    return db_count_unplaced_items(db, wait->reader, &wait->unplaced, err) &&
           db_read_feed_bounds(db, &wait->first, &wait->last, err) &&
           (wait->latest < 0 ||
            db_find_feed_cursor(db, wait->reader, wait->latest, &wait->after, err)) &&
           db_read_feed(db, wait->reader, wait->after, PAGE, wait->items, err);
}

static void end_wait(struct feed_wait *wait)
{
    struct table *readers = &wait->hall->feeds.readers;
    timer_stop(wait->hall->loop, &wait->timer);
    list_remove(&wait->link);
    const struct link *others = table_get(readers, wait->reader);
    if (others && list_is_empty(others))
        free(table_remove(readers, wait->reader));
    wait->cmd = NULL;
    wait->client = NULL;
    if (!wait->is_reading)
        free(wait);
}

static void page_read(struct store_op *op, const struct error *err);

static void read_soon(void *context)
{
    struct feed_wait *wait = context;
    wait->reads_again = wait->is_reading;
    if (wait->is_reading)
        return;
    wait->is_reading = true;
    wait->items = json_array();
    wait->op = (struct store_op){read_page, page_read};
    store_read(wait->hall->store, &wait->op);
}

/* The cursor moves on even with no items, so that an idle reader's does not grow old. */
static json_t *take_page(struct feed_wait *wait, json_t *items)
{
    bool is_expired = wait->latest < 0 && wait->after > 0 && wait->after < wait->first - 1;
    wait->after = json_array_size(items) == PAGE
                      ? field_integer(json_array_get(items, PAGE - 1), "id", 0)
                      : wait->last;
    wait->latest = -1;
    wait->is_due = false;
    return json_pack("{s:O, s:o, s:o*}", "items", items, "next", json_decimal(wait->after),
                     "expired", is_expired ? json_true() : NULL);
}

static void go_on_streaming(struct feed_wait *wait, json_t *items, const struct error *err)
{
    struct client *client = wait->client;
    bool must_pause = err || client->is_congested(client);
    if (must_pause) {
        timer_start(wait->hall->loop, &wait->timer, hall_now_ms(wait->hall) + RETRY_MS, read_soon,
                    wait);
    } else if (json_array_size(items) || wait->is_due) {
        json_t *message = json_pack("{s:s}", "op", "feed");
        json_object_update_new(message, take_page(wait, items));
        client_send_json(client, message);
    }
    if (!must_pause && (wait->reads_again || json_array_size(items) == PAGE))
        read_soon(wait);
}

static void go_on_polling(struct feed_wait *wait, json_t *items, const struct error *err)
{
    struct command *cmd = wait->cmd;
    /* An item that its sender has been told of must not be missing from the answer. */
    if (err || json_array_size(items) || (wait->is_due && !wait->unplaced) || cmd->revocation ||
        wait->hall->stopping) {
        if (err)
            command_fail(cmd, err);
        else
            command_answer(cmd, take_page(wait, items));
        end_wait(wait);
    } else if (wait->reads_again) {
        read_soon(wait);
    }
}

static void page_read(struct store_op *op, const struct error *err)
{
    struct feed_wait *wait = (struct feed_wait *)op;
    json_t *items = wait->items;
    wait->is_reading = false;
    if (!err && wait->unplaced)
        feeds_note_items(wait->hall);
    if (wait->cmd)
        go_on_polling(wait, items, err);
    else if (wait->client)
        go_on_streaming(wait, items, err);
    else
        free(wait);
    json_decref(items);
}

static struct feed_wait *start_wait(struct hall *hall, const char *reader, const json_t *args)
{
    struct feed_wait *wait = xmalloc(sizeof *wait);
    *wait = (struct feed_wait){.hall = hall, .after = field_integer(args, "after", 0)};
    wait->latest = field_is_given(args, "after") ? -1 : field_integer(args, "latest", -1);
    TEXT_COPY(wait->reader, reader);
    struct link *others = table_get(&hall->feeds.readers, reader);
    if (!others) {
        list_init(others = xmalloc(sizeof *others));
        table_add(&hall->feeds.readers, reader, others);
    }
    list_append(others, &wait->link);
    read_soon(wait);
    return wait;
}

static void poll_timed_out(void *context)
{
    ((struct feed_wait *)context)->is_due = true;
    read_soon(context);
}

static void interrupt_poll(struct command *cmd)
{
    poll_timed_out(cmd->prepared);
}

void feeds_answer(struct hall *hall, struct command *cmd)
{
    struct feed_wait *wait = cmd->prepared = start_wait(hall, cmd->actor.id, cmd->args);
    int64_t wait_ms =
        (int64_t)(MIN_OF(field_number(cmd->args, "wait", 0), (double)LONGEST_POLL_S) * 1000);
    wait->cmd = cmd;
    wait->is_due = wait_ms == 0;
    cmd->interrupt = interrupt_poll;
    list_append(&hall->queries, &cmd->in_hall);
    if (wait_ms)
        timer_start(hall->loop, &wait->timer, cmd->received_at_ms + wait_ms, poll_timed_out, wait);
}

void client_follow_feed(struct hall *hall, struct client *client, const json_t *args)
{
    struct error err;
    client_leave_feed(client);
    if (!access_needs_player(&client->player, &err)) {
        client_send_error(client, NULL, &err);
        return;
    }
    client->feed = start_wait(hall, client->player.id, args);
    client->feed->client = client;
    client->feed->is_due = true;
}

void client_leave_feed(struct client *client)
{
    if (client->feed)
        end_wait(client->feed);
    client->feed = NULL;
}

static bool wake_all(void *waits, void *context)
{
    (void)context;
    LIST_EACH (at, (struct link *)waits)
        read_soon(CONTAINER_OF(at, struct feed_wait, link));
    return false;
}

struct look {
    struct store_op op;
    struct hall *hall;
    int64_t seen, first, last;
    json_t *readers;
};

static bool read_readers(struct store_op *op, struct db *db, struct error *err)
{
    struct look *look = (struct look *)op;
    return db_read_feed_bounds(db, &look->first, &look->last, err) &&
           (!look->seen || db_list_feed_readers(db, look->seen, look->readers, err));
}

static void readers_read(struct store_op *op, const struct error *err)
{
    struct look *look = (struct look *)op;
    struct hall *hall = look->hall;
    struct feeds *feeds = &hall->feeds;
    if (!err && !look->seen && look->last)
        table_sweep(&feeds->readers, wake_all, NULL);
    for (size_t i = 0; i < json_array_size(look->readers); i++) {
        struct link *waits =
            table_get(&feeds->readers, json_string_value(json_array_get(look->readers, i)));
        if (waits)
            wake_all(waits, NULL);
    }
    feeds->seen = err ? look->seen : look->last;
    json_decref(look->readers);
    free(look);
    feeds->is_looking = false;
    if (feeds->looks_again)
        feeds_look(hall);
}

void feeds_look(struct hall *hall)
{
    struct feeds *feeds = &hall->feeds;
    feeds->looks_again = feeds->is_looking;
    if (feeds->is_looking || hall->stopping)
        return;
    if (!feeds->readers.count) {
        feeds->seen = 0;
        return;
    }
    struct look look = {{read_readers, readers_read}, hall, feeds->seen, .readers = json_array()};
    feeds->is_looking = true;
    store_read(hall->store, xmemdup(&look, sizeof look));
}

void feeds_answer_growth(struct hall *hall, const json_t *args, json_t *answers)
{
    (void)args, (void)answers;
    feeds_look(hall);
}

struct placing {
    struct store_op op;
    struct hall *hall;
};

static bool write_placing(struct store_op *op, struct db *db, struct error *err)
{
    (void)op;
    return db_place_feed_items(db, err);
}

static void tell_followers(struct hall *hall)
{
    if (hall->on_feed && !hall->stopping)
        hall->on_feed(hall->feed_context);
}

static void placing_written(struct store_op *op, const struct error *err)
{
    struct hall *hall = ((struct placing *)op)->hall;
    free(op);
    hall->feeds.is_placing = false;
    if (err)
        return;
    hall_tell(hall, "feed_growth", json_object());
    tell_followers(hall);
    if (hall->feeds.places_again)
        feeds_note_items(hall);
}

void feeds_note_items(struct hall *hall)
{
    struct feeds *feeds = &hall->feeds;
    if (!hall->cluster) {
        feeds_look(hall);
        tell_followers(hall);
        return;
    }
    feeds->places_again = feeds->is_placing;
    if (feeds->is_placing || hall->has_departed)
        return;
    feeds->is_placing = true;
    store_write(hall->store, xmemdup(&(struct placing){{write_placing, placing_written}, hall},
                                     sizeof(struct placing)));
}

void feeds_stop(struct hall *hall)
{
    table_sweep(&hall->feeds.readers, wake_all, NULL);
}
