/* A decision's transaction: the fence, events, members, letters, quota and receipt together. */
#include "engine/base/text.h"
#include "server/room/lifecycle.h"
#include "server/room/turn.h"

/* The owner is charged in advance for this much of a log, so most commands need not look. */
enum { QUOTA_STEP = 64 << 10 };

struct receipt_key turn_receipt_key(const struct turn *turn)
{
    const struct command *cmd = turn->cmd;
    return (struct receipt_key){cmd->actor.id, turn->creates ? cmd->game->collection : cmd->room,
                                cmd->key};
}

/* Finds the players whom a new room names without their taking part, such as a puzzle's author. */
static bool note_mentions(struct db *db, int64_t room, json_t *json, struct error *err)
{
    const char *key, *id = field_text(json, "id", NULL);
    json_t *member;
    if (id && field_text(json, "name", NULL))
        return db_note_mention(db, room, id, err);
    json_object_foreach (json, key, member)
        if (json_is_object(member) && !note_mentions(db, room, member, err))
            return false;
    return true;
}

static bool charge_owner(const struct turn *turn, struct db *db, struct error *err)
{
    int64_t bytes = turn->decision.events.bytes;
    int64_t steps =
        (turn->log_bytes + bytes) / QUOTA_STEP - turn->log_bytes / QUOTA_STEP + turn->creates;
    return !turn->quota_bytes || !(steps || turn->decision.also_write) ||
           db_charge_storage(db, turn->owner, steps * QUOTA_STEP, turn->quota_bytes, err);
}

static bool write_events(struct turn *turn, struct db *db, struct error *err)
{
    const struct command *cmd = turn->cmd;
    struct decision *decision = &turn->decision;
    struct events *events = &decision->events;
    int64_t room = turn->fence.number, last_seq = events->items[events->count - 1].seq;
    events_serialise(events);
    if (!db_advance_room(db, turn->fence, last_seq, events->bytes, cmd->received_at_ms, err) ||
        (turn->marks_change && !db_mark_unlisted_change(db, room, err)) ||
        (turn->notes_actor && !db_note_participant(db, room, cmd->actor.id, turn->stake, err)) ||
        (decision->also_write &&
         !decision->also_write(db, room, last_seq, decision->also ? decision->also : cmd->prepared,
                               err)))
        return false;
    for (const struct event *event = events->items; event < events->items + events->count; event++)
        if (!db_append_event(db, room, event, err) || !common_write(db, room, event, err) ||
            (turn->creates && !note_mentions(db, room, event->secret, err)))
            return false;
    return charge_owner(turn, db, err);
}

static bool write_turn(struct store_op *op, struct db *db, struct error *err)
{
    struct turn *turn = (struct turn *)op;
    const struct command *cmd = turn->cmd;
    const struct decision *decision = &turn->decision;
    if (cmd->letter && !db_take_letter(db, cmd->letter, err))
        return false;
    if (turn->creates) {
        struct new_room room = {cmd->room,       cmd->game->kind,     cmd->actor.id,   cmd->alias,
                                cmd->hall->node, cmd->received_at_ms, turn->running_ms};
        if (!db_insert_room(db, &room, &turn->row, err))
            return false;
        turn->fence = turn->row.fence;
    }
    if (!(decision->events.count ? write_events(turn, db, err)
                                 : db_hold_room(db, turn->fence, err)) ||
        !db_post_letters(db, &decision->letters, err) ||
        !db_post_notices(db, &decision->notices, cmd->room, turn->kind, cmd->received_at_ms, err))
        return false;
    struct receipt receipt = {.status = decision->status, .result = decision->result};
    TEXT_COPY(receipt.digest, cmd->digest);
    TEXT_COPY(receipt.room, cmd->room);
    return !cmd->key[0] ||
           db_write_receipt(db, turn_receipt_key(turn), cmd->received_at_ms, &receipt, err);
}

static bool is_noted(const struct room *room, const char *player, enum stake stake)
{
    for (size_t i = 0; i < COUNT_OF(room->stored.actors); i++)
        if (text_equal(room->stored.actors[i].id, player) &&
            room->stored.actors[i].stake >= (int)stake)
            return true;
    return false;
}

void turn_commit(struct turn *turn, void (*done)(struct store_op *op, const struct error *err))
{
    const struct room *room = turn->room;
    const struct command *cmd = turn->cmd;
    struct hall *hall = room->hall;
    bool is_common = false, is_free = cmd->from_server || turn->decision.ignores_quota ||
                                      (room->game->ignores_quota && !turn->creates);
    for (const struct command_spec *spec = common_commands; spec->name; spec++)
        is_common |= text_equal(spec->name, cmd->name);
    /* An owner whose rooms are full must still be able to delete them, or to shut others out. */
    is_free |= is_common && cmd->spec->access == ACCESS_OWNER;

    turn->fence = room_fence(room);
    turn->kind = room->game->kind;
    turn->stake = is_common || !room->game->shares_with_contributors ? STAKE_NONE : STAKE_TOOK_PART;
    turn->notes_actor = cmd->actor.id[0] && !is_noted(room, cmd->actor.id, turn->stake);
    turn->marks_change = !turn->creates && !room->stored.is_marked;
    TEXT_COPY(turn->owner, turn->creates ? cmd->actor.id : room->common.owner.id);
    turn->log_bytes = room->log_bytes;
    turn->quota_bytes = is_free ? 0 : hall->limits.player_storage_mb << 20;
    turn->running_ms = hall_running_ms(hall, cmd->received_at_ms);
    turn->submitted_ms = hall_now_ms(hall);
    turn->op = (struct store_op){write_turn, done, room_order(room), true};
    /* A step of the quota locks the owner too, but is rare enough to be left to the retry. */
    turn->op.locks_widely = turn->creates || turn->decision.also_write || cmd->letter;
    store_write(hall->store, &turn->op);
}

void turn_note_commit(const struct turn *turn)
{
    struct room *room = turn->room;
    const struct events *events = &turn->decision.events;
    if (turn->creates)
        room_adopt_row(room, &turn->row);
    if (!events->count)
        return;
    room->log_bytes += events->bytes;
    room->stored.bytes_since_snapshot += events->bytes;
    room->stored.is_marked |= turn->marks_change;
    if (turn->notes_actor) {
        struct noted_actor *actors = room->stored.actors;
        memmove(actors + 1, actors, sizeof room->stored.actors - sizeof *actors);
        actors[0].stake = (int)turn->stake;
        TEXT_COPY(actors[0].id, turn->cmd->actor.id);
    }
}
