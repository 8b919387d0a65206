#include "server/webhooks/dispatcher.h"

#include "engine/base/text.h"
#include "server/store/webhooks.h"
#include "server/webhooks/courier.h"
#include "server/webhooks/reach.h"

#include <stdio.h>

enum {
    MOST_RUNS = 1024,
    CLAIMED_AT_ONCE = 64,
    CLAIM_MS = POST_TIMEOUT_MS + 5000,
    CLAIM_EVERY_MS = 50, /* so that a busy site does not pay for a search with each commit */
    ITEMS_AT_ONCE = 16,
    UNWANTED_AT_ONCE = 512,
    /* An item is given up a day before it leaves the feed, or those just behind it would leave with
     * it, untried. */
    GIVE_UP_MS = (FEED_RETENTION_DAYS - 1) * 24 * 60 * 60 * 1000,
    FEWEST_ATTEMPTS = 5,
};

/* After each failure in a row. The last is repeated. */
static const int64_t retry_s[] = {1, 5, 15, 30, 60, 120, 300, 600, 1800, 3600};

struct dispatcher {
    struct hall *hall;
    struct address_ranges allowed;
    struct courier *courier; /* NULL until the first post */
    size_t runs;

    struct store_op claim;
    json_t *claimed; /* set while `claim` is in the store */
    int64_t claimed_ms, wanted;
    bool claims_again;
    struct timer timer;
};

/* One webhook's turn on this node, or one test of it. */
struct webhook_run {
    struct store_op op;
    struct post post;
    struct dispatcher *dispatcher;
    struct command *test;
    json_t *webhook, *types;
    int64_t cursor, attempts, now_ms;
    bool must_yield;
    json_t *item;     /* that is being posted */
    json_t *delivery; /* that is to be logged */
    char *body, message_id[64];
};

static void claim(void *context);

static void end_run(struct webhook_run *run)
{
    run->dispatcher->runs--;
    json_decref(run->webhook);
    json_decref(run->types);
    json_decref(run->item);
    json_decref(run->delivery);
    free(run);
}

static bool is_wanted(const struct webhook_run *run, const json_t *item)
{
    for (size_t i = 0; i < json_array_size(run->types); i++)
        if (json_equal(json_array_get(run->types, i), json_object_get(item, "type")))
            return true;
    return !run->types;
}

/* Moves the cursor up to the next wanted item, and sets `item` if it has found one. */
static bool find_item(struct webhook_run *run, struct db *db, struct error *err)
{
    bool ok = true, has_more = true;
    for (int passed = 0; ok && has_more && !run->item && passed < UNWANTED_AT_ONCE;) {
        json_t *items = json_array();
        int64_t limit = run->types ? ITEMS_AT_ONCE : 1;
        ok =
            db_read_feed(db, field_text(run->webhook, "owner", ""), run->cursor, limit, items, err);
        has_more = (int64_t)json_array_size(items) == limit;
        for (size_t i = 0; !run->item && i < json_array_size(items); i++, passed++) {
            json_t *item = json_array_get(items, i);
            if (is_wanted(run, item))
                run->item = json_incref(item);
            else
                run->cursor = field_integer(item, "id", 0);
        }
        json_decref(items);
    }
    return ok;
}

/* Records the last post, and either renews the claim for the next or ends it. */
static bool write_step(struct store_op *op, struct db *db, struct error *err)
{
    struct webhook_run *run = (struct webhook_run *)op;
    const char *id = field_text(run->webhook, "id", "");
    bool has_failed = run->delivery && run->attempts;
    if (run->delivery && !db_log_delivery(db, id, run->delivery, err))
        return false;
    if (run->test)
        return true;
    if (!has_failed && !run->must_yield && !find_item(run, db, err))
        return false;
    int64_t wait_ms = run->item ? CLAIM_MS : 0;
    if (has_failed)
        wait_ms = retry_s[MIN_OF((size_t)run->attempts, COUNT_OF(retry_s)) - 1] * 1000;
    if (!db_advance_webhook(db, id, run->cursor, run->attempts, run->now_ms + wait_ms, err))
        return false;
    if (!db_changed_rows(db)) { /* it has been deleted, or another node is further on */
        json_decref(run->item);
        run->item = NULL;
    }
    return true;
}

static void post_item(struct webhook_run *run);

/* After a write that fails, the claim runs out and the run is made again. */
static void step_written(struct store_op *op, const struct error *err)
{
    struct webhook_run *run = (struct webhook_run *)op;
    struct dispatcher *dispatcher = run->dispatcher;
    if (run->test) {
        command_answer(run->test, json_incref(run->delivery));
        end_run(run);
    } else if (err || !run->item || dispatcher->hall->stopping) {
        end_run(run);
        claim(dispatcher);
    } else {
        post_item(run);
    }
}

static void take_step(struct webhook_run *run)
{
    struct hall *hall = run->dispatcher->hall;
    run->now_ms = hall_now_ms(hall);
    run->must_yield = run->delivery && run->dispatcher->runs >= MOST_RUNS;
    run->op = (struct store_op){write_step, step_written};
    store_write(hall->store, &run->op);
}

static void item_posted(struct post *post)
{
    struct webhook_run *run = CONTAINER_OF(post, struct webhook_run, post);
    struct hall *hall = run->dispatcher->hall;
    free(run->body);
    if (hall->stopping) {
        if (run->test)
            command_refuse(run->test, ERR_UNAVAILABLE, "stopping", "the server is stopping");
        end_run(run);
        return;
    }
    bool is_delivered = post->status / 100 == 2;
    bool is_given_up = !is_delivered && run->attempts + 1 >= FEWEST_ATTEMPTS &&
                       hall_now_ms(hall) - field_integer(run->item, "at_ms", 0) > GIVE_UP_MS;
    json_decref(run->delivery);
    run->delivery = json_pack(
        "{s:O, s:O, s:I, s:I, s:b, s:o*, s:s*, s:I, s:o*}", "item",
        json_object_get(run->item, "id"), "type", json_object_get(run->item, "type"), "at_ms",
        (json_int_t)hall_now_ms(hall), "attempt", (json_int_t)run->attempts + 1, "delivered",
        is_delivered, "status", post->status ? json_integer(post->status) : NULL, "failure",
        post->failure, "duration_ms", (json_int_t)post->duration_ms, "given_up",
        is_given_up ? json_true() : NULL);
    run->attempts = is_delivered || is_given_up ? 0 : run->attempts + 1;
    if (!run->attempts)
        run->cursor = field_integer(run->item, "id", 0);
    json_decref(run->item);
    run->item = NULL;
    take_step(run);
}

static void post_item(struct webhook_run *run)
{
    snprintf(run->message_id, sizeof run->message_id, "msg_%s_%s",
             field_text(run->webhook, "id", ""), field_text(run->item, "id", ""));
    run->body = json_dumps(run->item, JSON_COMPACT);
    if (!run->body)
        abort();
    run->post =
        (struct post){field_text(run->webhook, "url", ""), field_text(run->webhook, "secret", ""),
                      run->message_id, run->body, item_posted};
    struct dispatcher *dispatcher = run->dispatcher;
    if (!dispatcher->courier)
        dispatcher->courier = courier_create(dispatcher->hall->loop, &dispatcher->allowed);
    courier_send(dispatcher->courier, &run->post);
}

static struct webhook_run *start_run(struct dispatcher *dispatcher, json_t *webhook)
{
    struct webhook_run *run = xmalloc(sizeof *run);
    *run = (struct webhook_run){.dispatcher = dispatcher, .webhook = json_deep_copy(webhook)};
    dispatcher->runs++;
    return run;
}

static bool write_claim(struct store_op *op, struct db *db, struct error *err)
{
    struct dispatcher *dispatcher = CONTAINER_OF(op, struct dispatcher, claim);
    json_array_clear(dispatcher->claimed);
    return db_claim_webhooks(db, dispatcher->claimed_ms, dispatcher->claimed_ms + CLAIM_MS,
                             dispatcher->wanted, dispatcher->claimed, err);
}

static void claim_written(struct store_op *op, const struct error *err)
{
    struct dispatcher *dispatcher = CONTAINER_OF(op, struct dispatcher, claim);
    size_t count = err || dispatcher->hall->stopping ? 0 : json_array_size(dispatcher->claimed);
    for (size_t i = 0; i < count; i++) {
        struct webhook_run *run = start_run(dispatcher, json_array_get(dispatcher->claimed, i));
        run->types = json_loads(field_text(run->webhook, "types", ""), 0, NULL);
        run->cursor = field_integer(run->webhook, "cursor", 0);
        run->attempts = field_integer(run->webhook, "attempts", 0);
        take_step(run);
    }
    json_decref(dispatcher->claimed);
    dispatcher->claimed = NULL;
    if (dispatcher->claims_again || count == CLAIMED_AT_ONCE)
        claim(dispatcher);
}

static void claim(void *context)
{
    struct dispatcher *dispatcher = context;
    struct hall *hall = dispatcher->hall;
    dispatcher->claims_again = dispatcher->claimed != NULL;
    if (dispatcher->claimed || dispatcher->runs >= MOST_RUNS || !hall_is_serving(hall))
        return;
    if (hall_now_ms(hall) < dispatcher->claimed_ms + CLAIM_EVERY_MS) {
        timer_start(hall->loop, &dispatcher->timer, dispatcher->claimed_ms + CLAIM_EVERY_MS, claim,
                    dispatcher);
        return;
    }
    dispatcher->claimed = json_array();
    dispatcher->claimed_ms = hall_now_ms(hall);
    dispatcher->wanted = (int64_t)MIN_OF(MOST_RUNS - dispatcher->runs, (size_t)CLAIMED_AT_ONCE);
    dispatcher->claim =
        (struct store_op){write_claim, claim_written, .is_routine = true, .locks_widely = true};
    store_write(hall->store, &dispatcher->claim);
}

void dispatcher_start(struct hall *hall, const struct address_ranges *allowed)
{
    struct dispatcher *dispatcher = xmalloc(sizeof *dispatcher);
    *dispatcher = (struct dispatcher){hall, *allowed};
    hall->on_feed = claim;
    hall->feed_context = dispatcher;
}

void dispatcher_stop(struct hall *hall)
{
    struct dispatcher *dispatcher = hall->feed_context;
    hall->on_feed = NULL;
    hall->feed_context = NULL;
    timer_stop(hall->loop, &dispatcher->timer);
    if (dispatcher->courier)
        courier_destroy(dispatcher->courier);
    if (dispatcher->runs)
        loop_turn(hall->loop);
    free(dispatcher);
}

bool dispatcher_check_url(const struct hall *hall, const char *url, struct error *err)
{
    const struct dispatcher *dispatcher = hall->feed_context;
    return dispatcher ? webhook_check_url(url, &dispatcher->allowed, err)
                      : error_set(err, ERR_UNAVAILABLE, "stopping", "the server is stopping");
}

void dispatcher_test(struct command *cmd, json_t *webhook)
{
    struct dispatcher *dispatcher = cmd->hall->feed_context;
    if (!dispatcher || cmd->hall->stopping || dispatcher->runs >= MOST_RUNS) {
        command_refuse(cmd, ERR_UNAVAILABLE, "busy", "the server is busy; try again shortly");
        return;
    }
    char id[ID_SIZE];
    secret_generate(id, sizeof id);
    struct webhook_run *run = start_run(dispatcher, webhook);
    run->test = cmd;
    run->item = json_pack("{s:s+, s:s, s:s, s:I}", "id", "test-", id, "type", "test", "player",
                          cmd->actor.id, "at_ms", (json_int_t)cmd->received_at_ms);
    post_item(run);
}
