#include "engine/base/text.h"
#include "server/room/lifecycle.h"
#include "server/runtime/log.h"

#include <inttypes.h>
#include <stdio.h>

enum { AT_ONCE = 64, WAIT_MS = 5000, FIRST_RETRY_MS = 1000, LONGEST_RETRY_MS = 60 * 60 * 1000 };

struct batch_wait {
    struct link link;
    struct hall *hall;
    struct timer timer;
    char batch[ID_SIZE];
    void (*done)(void *context);
    void *context;
};

struct delivery {
    struct store_op op;
    struct hall *hall;
    int64_t id, attempts;
    int64_t retry_ms; /* 0 if it is to be dropped */
    char key[24];
};

static void end_delivery(struct store_op *op, const struct error *err)
{
    struct delivery *delivery = (struct delivery *)op;
    struct hall *hall = delivery->hall;
    free(table_remove(&hall->outbox.under_way, delivery->key));
    /* While writes fail, the sweep sets the pace. */
    if (!err || err->kind != ERR_UNAVAILABLE)
        outbox_deliver(hall);
}

static bool write_failure(struct store_op *op, struct db *db, struct error *err)
{
    const struct delivery *delivery = (struct delivery *)op;
    return delivery->retry_ms ? db_postpone_letter(db, delivery->id, delivery->retry_ms, err)
                              : db_take_letter(db, delivery->id, err);
}

static void letter_answered(void *context, uint64_t ticket, const struct reply *reply)
{
    (void)ticket;
    struct delivery *delivery = context;
    struct hall *hall = delivery->hall;
    const struct error *err = reply->error;
    if (!err || hall->stopping) {
        end_delivery(&delivery->op, NULL);
        return;
    }
    if (err->kind >= ERR_RATE_LIMITED)
        delivery->retry_ms =
            hall_now_ms(hall) +
            MIN_OF((int64_t)FIRST_RETRY_MS << MIN_OF(delivery->attempts, 20), LONGEST_RETRY_MS);
    else if (err->kind != ERR_NOT_FOUND && err->kind != ERR_UNAUTHENTICATED &&
             !text_equal(err->code, "already_exists"))
        log_error("letter %s was refused: %s", delivery->key, err->detail);
    store_write(hall->store, &delivery->op);
}

static void send_letter(struct hall *hall, struct letter *letter)
{
    struct delivery delivery = {{write_failure, end_delivery}, hall, letter->id, letter->attempts};
    snprintf(delivery.key, sizeof delivery.key, "%" PRId64, letter->id);
    if (table_get(&hall->outbox.under_way, delivery.key))
        return;
    struct command *cmd = command_create(hall_find_game(hall, letter->kind), letter->room,
                                         letter->name, json_incref(letter->args));
    cmd->actor = letter->sender;
    cmd->from_server = true;
    cmd->letter = letter->id;
    cmd->reply = letter_answered;
    cmd->context = xmemdup(&delivery, sizeof delivery);
    table_add(&hall->outbox.under_way, delivery.key, cmd->context);
    if (!letter->kind[0])
        hall_submit(hall, cmd);
    else if (cmd->game &&
             (cmd->game->is_personal || (cmd->spec = command_find(cmd->game->creations, cmd))))
        hall_create(hall, cmd);
    else
        command_refuse(cmd, ERR_INTERNAL, "unknown_command",
                       "this version cannot make such a room");
}

static void end_wait(void *context)
{
    struct batch_wait *wait = context;
    list_remove(&wait->link);
    timer_stop(wait->hall->loop, &wait->timer);
    wait->done(wait->context);
    free(wait);
}

struct round {
    struct store_op op;
    struct hall *hall;
    int64_t now_ms;
    struct letters due;
    json_t *untried; /* the awaited batches, each to how many of its letters are */
};

static bool read_round(struct store_op *op, struct db *db, struct error *err)
{
    struct round *round = (struct round *)op;
    const char *batch;
    json_t *count;
    json_object_foreach (round->untried, batch, count) {
        int64_t untried = 0;
        if (!db_count_untried_letters(db, batch, &untried, err))
            return false;
        json_integer_set(count, untried);
    }
    return db_read_due_letters(db, round->now_ms, AT_ONCE, &round->due, err);
}

static void round_read(struct store_op *op, const struct error *err)
{
    struct round *round = (struct round *)op;
    struct hall *hall = round->hall;
    struct outbox *outbox = &hall->outbox;
    for (size_t i = 0; !err && !hall->stopping && i < round->due.count; i++)
        send_letter(hall, &round->due.items[i]);
    LIST_EACH (at, &outbox->waits) {
        struct batch_wait *wait = CONTAINER_OF(at, struct batch_wait, link);
        if (err || field_integer(round->untried, wait->batch, 1) == 0)
            end_wait(wait);
    }
    letters_free(&round->due);
    json_decref(round->untried);
    free(round);
    outbox->is_reading = false;
    if (outbox->reads_again)
        outbox_deliver(hall);
}

void outbox_deliver(struct hall *hall)
{
    struct outbox *outbox = &hall->outbox;
    outbox->reads_again = outbox->is_reading;
    if (outbox->is_reading || !hall_is_serving(hall))
        return;
    struct round *round = xmalloc(sizeof *round);
    *round =
        (struct round){{read_round, round_read}, hall, hall_now_ms(hall), .untried = json_object()};
    LIST_EACH (at, &outbox->waits)
        json_object_set_new(round->untried, CONTAINER_OF(at, struct batch_wait, link)->batch,
                            json_integer(1));
    outbox->is_reading = true;
    store_read(hall->store, &round->op);
}

void outbox_deliver_batch(struct hall *hall, const char *batch, void (*done)(void *context),
                          void *context)
{
    if (hall->stopping) {
        done(context);
        return;
    }
    struct batch_wait *wait = xmalloc(sizeof *wait);
    *wait = (struct batch_wait){.hall = hall, .done = done, .context = context};
    TEXT_COPY(wait->batch, batch);
    list_append(&hall->outbox.waits, &wait->link);
    timer_start(hall->loop, &wait->timer, hall_now_ms(hall) + WAIT_MS, end_wait, wait);
    outbox_deliver(hall);
}

void outbox_stop(struct hall *hall)
{
    LIST_EACH (at, &hall->outbox.waits)
        end_wait(CONTAINER_OF(at, struct batch_wait, link));
}
