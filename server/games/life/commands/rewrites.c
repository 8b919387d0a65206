/* The commands that take something back. Each replays the timeline: up to a moment, without a
 * player, or without one edit. */
#include "engine/base/text.h"
#include "server/games/life/commands/commands.h"

#include <inttypes.h>

/* An undo changes all that has grown from the edit, and keeps the world waiting meanwhile. So
 * someone with no role has less time for it, in both senses. */
enum {
    VISITORS_UNDO_MS = 10 * 60 * 1000,
    VISITORS_SHARE_OF_BUDGET = 5,
    VISITORS_TENTHS_PER_MINUTE = 60
};

bool read_moment(const struct room *room, const json_t *args, struct moment *moment,
                 struct error *err)
{
    int64_t present = ((const struct world *)room->state)->summary.generation;
    *moment = (struct moment){field_integer(args, "generation", present),
                              field_integer(args, "seq", INT64_MAX)};
    return moment->generation <= present ||
           error_field(err, "generation", "the world has only reached generation %" PRId64,
                       present) ||
           error_cause(err, "not_yet");
}

static void start_rewrite(struct room *room, struct world_lock *lock,
                          const struct replay_order *order, int64_t budget_ms)
{
    struct error err;
    if (!hall_admit_job(room->hall, lock->cmd, room->hall->simulation, &err)) {
        room_prepared(room, &err);
        return;
    }
    struct computation *computation = lock_computation(room, lock, budget_ms);
    if (!computation)
        return;
    lock->rewrites = true;
    ((struct world *)room->state)->epoch++;
    computation->saving = SAVE_ALWAYS;
    computation->probes = true;
    computation_start_replay(computation, order);
}

static void begin_rewrite(struct room *room, struct world_lock *lock)
{
    struct replay_order order = {0};
    struct error err;
    TEXT_COPY(order.player, field_text(lock->cmd->args, "player", NULL));
    order.kind = order.player[0] ? REPLAY_WITHOUT_PLAYER : REPLAY_AS_IT_WAS;
    if (read_moment(room, lock->cmd->args, &order.end, &err))
        start_rewrite(room, lock, &order, room->hall->limits.replay_ms);
    else
        room_prepared(room, &err);
}

void prepare_rewrite(struct room *room, struct command *cmd)
{
    lock_world(room, cmd, begin_rewrite);
}

static bool has_role(const struct room *room, const struct command *cmd)
{
    return access_check(&room->common, cmd, ACCESS_EDITOR, &(struct error){0});
}

static bool spend_tenth(struct room *room, const struct command *cmd, struct error *err)
{
    return hall_spend(room->hall, cmd, "tenths of a second of undoing", VISITORS_TENTHS_PER_MINUTE,
                      1, err);
}

static void begin_undo(struct room *room, struct world_lock *lock)
{
    const struct command *cmd = lock->cmd;
    const struct world *world = room->state;
    struct replay_order order = {{world->summary.generation, INT64_MAX},
                                 REPLAY_WITHOUT_ONE_EDIT,
                                 .edit_seq = field_integer(cmd->args, "seq", 0)};
    TEXT_COPY(order.player, cmd->actor.id);
    int64_t budget_ms = room->hall->limits.replay_ms;
    struct error err;
    if (!has_role(room, cmd)) {
        if (!spend_tenth(room, cmd, &err)) {
            room_prepared(room, &err);
            return;
        }
        order.edited_since_ms = cmd->received_at_ms - VISITORS_UNDO_MS;
        budget_ms = MAX_OF(budget_ms / VISITORS_SHARE_OF_BUDGET, 1);
    }
    start_rewrite(room, lock, &order, budget_ms);
}

void prepare_undo(struct room *room, struct command *cmd)
{
    lock_world(room, cmd, begin_undo);
}

/* An undo that fails is charged too, or repeating it would keep the world still. */
void release_undo(struct room *room, struct command *cmd, bool committed)
{
    const struct computation *replay = ((const struct world_lock *)cmd->prepared)->computation;
    int64_t tenths = replay && !has_role(room, cmd) ? replay->slicing.worked_us / 100000 : 0;
    while (tenths && spend_tenth(room, cmd, &(struct error){0}))
        tenths--;
    lock_release(room, cmd, committed);
}

static const struct replay *replay_of(const struct command *cmd)
{
    return ((const struct world_lock *)cmd->prepared)->computation->replay;
}

static json_t *rewrite_data(const struct command *cmd)
{
    return json_pack("{s:I, s:s*}", "kept_seq", (json_int_t)replay_of(cmd)->unchanged_seq, "player",
                     field_text(cmd->args, "player", NULL));
}

bool decide_rollback(const struct room *room, const struct command *cmd, struct decision *out,
                     struct error *err)
{
    (void)err;
    lock_add_event(room, out, "rolled_back", rewrite_data(cmd), NULL);
    return true;
}

bool decide_removal(const struct room *room, const struct command *cmd, struct decision *out,
                    struct error *err)
{
    (void)err;
    lock_add_event(room, out, "edits_removed", rewrite_data(cmd), NULL);
    return true;
}

bool decide_undo(const struct room *room, const struct command *cmd, struct decision *out,
                 struct error *err)
{
    (void)err;
    const struct replay *replay = replay_of(cmd);
    lock_add_event(room, out, "edit_undone", rewrite_data(cmd), NULL);
    out->result = json_pack("{s:I, s:b}", "undone_seq", (json_int_t)replay->unchanged_seq + 1,
                            "may_undo_more", replay->has_earlier_edit);
    return true;
}

bool decide_keeping(const struct room *room, const struct command *cmd, struct decision *out,
                    struct error *err)
{
    (void)err;
    const struct retention *retention = &((const struct world *)room->state)->retention;
    if (retention->visitor_bytes ||
        retention_is_closed(retention, cmd->received_at_ms, world_history_bytes(room)))
        lock_add_event(room, out, "edits_kept", json_object(), NULL);
    return true;
}
