/* The path of a command: look for its receipt, prepare, decide, commit, apply, publish, reply. */
#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/room/lifecycle.h"
#include "server/room/turn.h"

#include <zlib.h>

enum { QUEUE_CAPACITY = 1024 };

static void release_preparation(struct turn *turn, bool committed)
{
    if (turn->was_prepared && turn->cmd->spec->release)
        turn->cmd->spec->release(turn->room, turn->cmd, committed);
    turn->was_prepared = false;
    turn->cmd->prepared = NULL;
}

static void forget_decision(struct turn *turn)
{
    events_free(&turn->decision.events);
    letters_free(&turn->decision.letters);
    notices_free(&turn->decision.notices);
    json_decref(turn->decision.result);
    json_decref(turn->decision.also);
    turn->decision = (struct decision){0};
}

/* Call once the command has been answered or handed on. */
static void end_turn(struct turn *turn)
{
    struct room *room = turn->room;
    forget_decision(turn);
    json_decref(turn->earlier.result);
    free(turn);
    room->turn = NULL;
    if (room->phase == ROOM_CREATING)
        room_close(room, NULL);
    room_advance(room);
    room_release(room);
}

static void refuse(struct turn *turn, const struct error *err)
{
    release_preparation(turn, false);
    command_fail(turn->cmd, err);
    end_turn(turn);
}

/* A reply that waits for its command's letters, without holding up the room. */
struct late_reply {
    struct command *cmd;
    struct reply reply;
};

static void send_late_reply(void *context)
{
    struct late_reply *late = context;
    command_reply(late->cmd, &late->reply);
    json_decref(late->reply.body);
    json_decref(late->reply.result);
    free(late);
}

static void acknowledge(struct turn *turn)
{
    struct room *room = turn->room;
    struct command *cmd = turn->cmd;
    const struct letters *letters = &turn->decision.letters;
    struct reply reply = {.status = turn->decision.status,
                          .seq = room->seq,
                          .received_at_ms = cmd->admitted_ms,
                          .result = turn->decision.result};
    if (cmd->wants_view)
        reply.body = room_view(room, &cmd->actor, &cmd->standing);
    if (letters->count > turn->decision.unawaited_letters && !cmd->from_server) {
        struct late_reply late = {cmd, reply};
        late.reply.body = json_deep_copy(reply.body);
        json_incref(reply.result);
        outbox_deliver_batch(room->hall, letters->batch, send_late_reply,
                             xmemdup(&late, sizeof late));
    } else {
        command_reply(cmd, &reply);
        if (letters->count)
            outbox_deliver(room->hall);
    }
    json_decref(reply.body);
    end_turn(turn);
}

static void acknowledge_when_ready(struct turn *turn)
{
    turn->stage = STAGE_AWAITING_GAME;
    room_advance(turn->room);
}

static void look_for_receipt(struct turn *turn);

static void handle_failed_write(struct turn *turn, const struct error *err)
{
    struct room *room = turn->room;
    struct hall *hall = room->hall;
    bool is_unknown = text_equal(err->code, "outcome_unknown");
    if (text_equal(err->code, "already_exists") && !turn->was_retried && !turn->cmd->letter) {
        /* A twin with the same key or alias got there first. */
        turn->was_retried = true;
        release_preparation(turn, false);
        forget_decision(turn);
        look_for_receipt(turn);
        return;
    }
    if (err->kind == ERR_UNAVAILABLE && !error_is_room_moved(err))
        heartbeat_note_trouble(hall, true);
    release_preparation(turn, false);
    command_fail(turn->cmd, err);
    /* The log may have moved on without this state, so the next command loads it afresh. */
    struct error moved = error_room_moved();
    if (!turn->creates && (error_is_room_moved(err) || (is_unknown && hall->cluster)))
        room_close(room, &moved);
    end_turn(turn);
}

/* Someone who was told its id by a letter's sender may already be loading it. */
static void open_to_all(struct room *room)
{
    struct hall *hall = room->hall;
    if (hall->stopping || !heartbeat_has_lease(hall) || table_get(&hall->rooms, room->id))
        return;
    room->phase = ROOM_LIVE;
    memset(room->unused_keys, 0xff, sizeof room->unused_keys);
    table_add(&hall->rooms, room->id, room);
}

static void turn_written(struct store_op *op, const struct error *err)
{
    struct turn *turn = (struct turn *)op;
    struct room *room = turn->room;
    struct hall *hall = room->hall;
    if (err) {
        handle_failed_write(turn, err);
        return;
    }
    /* The next player's clock has run since the command came, but only now can they see it. */
    if (hall->pulse.watches_for_stalls && hall_now_ms(hall) - turn->submitted_ms > STALL_MS &&
        !pulse_is_troubled(&hall->pulse))
        heartbeat_note_trouble(hall, false);
    turn_note_commit(turn);
    if (room->phase == ROOM_CREATING)
        open_to_all(room);
    const struct events *events = &turn->decision.events;
    for (size_t i = 0; i < events->count; i++) {
        if (room_apply(room, &events->items[i]))
            audience_publish(room, &events->items[i]);
        else
            room_mark_damaged(room, "a new event cannot be applied");
    }
    release_preparation(turn, true);
    if (turn->decision.notices.count)
        feeds_note_items(hall);
    if (room->common.deleted) {
        struct error why;
        error_format(&why, ERR_NOT_FOUND, "deleted", "the room has been deleted");
        room_close(room, &why);
    }
    room->retry_at_ms = 0;
    room_replan(room);
    acknowledge_when_ready(turn);
}

static void decide(struct turn *turn)
{
    struct room *room = turn->room;
    struct command *cmd = turn->cmd;
    struct decision *decision = &turn->decision;
    struct error err;
    /* One that came before an outage and runs after it would otherwise be dated within it. */
    if (room->game->clocks)
        cmd->received_at_ms = MAX_OF(cmd->received_at_ms, room->hall->pulse.credited_ms);
    decision->status = turn->creates ? 201 : 200;
    if (turn->creates)
        common_decide_creation(cmd, decision);
    if (!cmd->spec->decide(room, cmd, decision, &err)) {
        refuse(turn, &err);
        return;
    }
    for (size_t i = 0; i < decision->events.count; i++) {
        struct event *event = &decision->events.items[i];
        event->seq = room->seq + 1 + (int64_t)i;
        event->at_ms = cmd->received_at_ms;
        TEXT_COPY(event->actor, cmd->actor.id);
    }
    if (decision->events.count || decision->letters.count || decision->notices.count ||
        cmd->key[0] || cmd->letter) {
        turn_commit(turn, turn_written);
    } else {
        release_preparation(turn, false);
        if (!cmd->from_server)
            room_replan(room);
        acknowledge_when_ready(turn);
    }
}

static bool is_open(const struct room *room, struct error *err)
{
    if (room->hall->stopping)
        return hall_check_serving(room->hall, err);
    if (room->phase == ROOM_CLOSED)
        *err = error_room_moved();
    return room->phase != ROOM_CLOSED;
}

void room_prepared(struct room *room, const struct error *err)
{
    struct error closed;
    if (!is_open(room, &closed))
        refuse(room->turn, &closed);
    else if (err)
        refuse(room->turn, err);
    else
        decide(room->turn);
}

/* Runs after the search for a receipt, so that a repeat is neither charged nor judged again. */
static void prepare(struct turn *turn)
{
    struct room *room = turn->room;
    struct command *cmd = turn->cmd;
    struct hall *hall = room->hall;
    struct error err;
    bool allowed = turn->creates
                       ? cmd->is_forwarded || hall_spend(hall, cmd, "new rooms",
                                                         hall->limits.rooms_per_minute, 1, &err)
                       : access_check(&room->common, cmd, cmd->spec->access, &err) &&
                             fields_check(cmd->args, cmd->spec->fields, NULL, &err);
    if (!allowed || !is_open(room, &err)) {
        refuse(turn, &err);
    } else if (cmd->spec->prepare) {
        turn->was_prepared = true;
        cmd->spec->prepare(room, cmd);
    } else {
        decide(turn);
    }
}

static bool read_receipt(struct store_op *op, struct db *db, struct error *err)
{
    struct turn *turn = (struct turn *)op;
    struct command *cmd = turn->cmd;
    if (cmd->key[0])
        return db_read_receipt(db, turn_receipt_key(turn), cmd->received_at_ms, &turn->earlier,
                               err);
    if (!db_find_alias(db, cmd->alias, turn->earlier.room, err))
        return false;
    turn->earlier.status = turn->earlier.room[0] ? 200 : 0;
    return true;
}

static void receipt_read(struct store_op *op, const struct error *err)
{
    struct turn *turn = (struct turn *)op;
    struct command *cmd = turn->cmd;
    struct error refusal;
    if (err) {
        refuse(turn, err);
    } else if (!turn->earlier.status) {
        prepare(turn);
    } else if (cmd->key[0] && !text_equal(turn->earlier.digest, cmd->digest)) {
        error_format(&refusal, ERR_INVALID, "key_reused",
                     "this idempotency key was used with other arguments; use a new key");
        refuse(turn, &refusal);
    } else if (turn->creates && cmd->letter) {
        error_format(&refusal, ERR_CONFLICT, "already_exists", "the room has been made");
        refuse(turn, &refusal);
    } else if (turn->creates) {
        TEXT_COPY(cmd->room, turn->earlier.room);
        cmd->name[0] = '\0';
        json_decref(cmd->args);
        cmd->args = json_object();
        cmd->repeated_status = turn->earlier.status;
        cmd->entry = ENTRY_QUERY;
        command_route(cmd);
        end_turn(turn);
    } else if (!access_may_watch(&turn->room->common, &cmd->actor, &refusal)) {
        refuse(turn, &refusal);
    } else {
        turn->decision.status = turn->earlier.status;
        turn->decision.result = json_incref(turn->earlier.result);
        acknowledge_when_ready(turn);
    }
}

static void look_for_receipt(struct turn *turn)
{
    turn->op = (struct store_op){read_receipt, receipt_read};
    store_read(turn->room->hall->store, &turn->op);
}

/* False if `key` is certainly new to the room. Counts it as used from now on. */
static bool may_be_repeat(struct room *room, const char *key)
{
    unsigned long hash = crc32(0, (const unsigned char *)key, (unsigned)strlen(key));
    bool is_unused = false;
    for (int i = 0; i < 2; i++, hash >>= 16) {
        uint64_t *word = &room->unused_keys[hash / 64 % COUNT_OF(room->unused_keys)];
        uint64_t bit = UINT64_C(1) << hash % 64;
        is_unused |= (*word & bit) != 0;
        *word &= ~bit;
    }
    return !is_unused;
}

static void start_turn(struct room *room, struct command *cmd)
{
    struct turn *turn = room->turn = xmalloc(sizeof *turn);
    *turn = (struct turn){.room = room, .cmd = cmd, .creates = room->phase == ROOM_CREATING};
    room_hold(room);
    if (cmd->key[0])
        command_digest(cmd);
    if ((cmd->key[0] && may_be_repeat(room, cmd->key)) || cmd->alias[0])
        look_for_receipt(turn);
    else
        prepare(turn);
}

static bool may_start_turn(const struct room *room)
{
    return !room->turn && room->queued && room_is_ready(room) &&
           !(room->game->clocks && pulse_is_troubled(&room->hall->pulse));
}

/* False if the turn is waiting for something. */
static bool carry_on(struct turn *turn)
{
    struct room *room = turn->room;
    if (turn->stage == STAGE_AWAITING_GAME && (room_is_ready(room) || room->phase != ROOM_LIVE)) {
        if (room->phase == ROOM_LIVE)
            room_note_change(room);
        turn->stage = STAGE_AWAITING_LISTING;
    }
    /* The sender may next ask another node for a list, or, if deleted, expect to be gone. */
    bool awaits_listing = room->urgent_listings && (room->hall->cluster || turn->cmd->letter);
    if (turn->stage != STAGE_AWAITING_LISTING || awaits_listing)
        return false;
    acknowledge(turn);
    return true;
}

void room_advance(struct room *room)
{
    /* A loop rather than recursion, however many commands end at once. */
    if (room->advancing)
        return;
    room->advancing = true;
    room_hold(room);
    while (room->turn ? carry_on(room->turn) : may_start_turn(room)) {
        if (may_start_turn(room)) {
            room->queued--;
            start_turn(room, CONTAINER_OF(list_take(&room->queue), struct command, waiter.link));
        }
    }
    room->advancing = false;
    room_release(room);
}

void room_fail_queue(struct room *room, const struct error *why)
{
    room->queued = 0;
    for (struct link *link; (link = list_take(&room->queue));)
        command_fail(CONTAINER_OF(link, struct command, waiter.link), why);
}

void room_enqueue(struct room *room, struct command *cmd)
{
    cmd->spec = command_find(room->game->commands, cmd);
    if (!cmd->spec)
        cmd->spec = command_find(common_commands, cmd);
    if (cmd->game && cmd->game != room->game) {
        command_refuse(cmd, ERR_NOT_FOUND, "not_found", "there is no such %s", cmd->game->kind);
    } else if (!cmd->spec) {
        command_refuse(cmd, ERR_NOT_FOUND, "unknown_command", "a %s has no command named \"%s\"",
                       room->game->kind, cmd->name);
    } else if (room->queued >= QUEUE_CAPACITY && !cmd->from_server) {
        command_refuse(cmd, ERR_UNAVAILABLE, "busy", "this room is busy; try again shortly");
    } else {
        /* The clock of the turn that an interruption cut short still stands. The next one must not
         * begin while this command was waiting for its room. */
        if (cmd->received_at_ms < room_resumed_ms(room) + RECONNECT_MS)
            cmd->received_at_ms = hall_now_ms(room->hall);
        audience_note_request(room, &cmd->actor);
        list_append(&room->queue, &cmd->waiter.link);
        room->queued++;
        room_advance(room);
    }
}

void room_create(struct command *cmd)
{
    struct error err;
    if (!cmd->spec && cmd->game)
        cmd->spec = &cmd->game->create;
    if (!cmd->spec) {
        command_refuse(cmd, ERR_UNAVAILABLE, "busy",
                       "the nodes are being upgraded; try again shortly");
        return;
    }
    if (!fields_check(cmd->args, cmd->spec->fields, api_room_creation, &err) ||
        !rooms_have_space(cmd->hall, &err)) {
        command_fail(cmd, &err);
        return;
    }
    if (cmd->game->is_personal) {
        hall_personal_room(cmd->hall, cmd->game, cmd->actor.id, cmd->room);
        /* The alias makes a repeat harmless, with or without a key. */
        TEXT_COPY(cmd->alias, cmd->room);
        cmd->key[0] = '\0';
        json_object_set_new(cmd->args, "visibility", json_string("private"));
    } else if (!cmd->letter) {
        secret_generate(cmd->room, sizeof cmd->room);
    }
    /* `prepare` may change the arguments, so from here it cannot be routed again. */
    cmd->entry = ENTRY_NONE;
    struct room *room = room_allocate(cmd->hall, cmd->room);
    room->game = cmd->game;
    room->game->open(room);
    start_turn(room, cmd);
}
