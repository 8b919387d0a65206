/* What is kept of a world's past, and the commands that return to it. */
#include "server/games/life/commands/commands.h"

#include <inttypes.h>

enum { MOST_SEARCHED_EVENTS = 50000 };

const struct field rollback_fields[] = {MOMENT_FIELDS(true), {0}};
const struct field removal_fields[] = {{"player", FIELD_LINE, 1, ID_SIZE - 1, true}, {0}};

bool read_moment(const struct room *room, const json_t *args, struct moment *moment,
                 struct error *err)
{
    int64_t present = ((const struct world *)room->state)->summary.generation;
    *moment = (struct moment){field_integer(args, "generation", present),
                              field_integer(args, "seq", INT64_MAX)};
    return moment->generation <= present ||
           error_field(err, "generation", "the world has only reached generation %" PRId64,
                       present);
}

struct reading {
    struct store_op op;
    struct command *cmd;
    int64_t number, seq;
    struct checkpoints all;
    json_t *contributors;
};

static bool read_history(struct store_op *op, struct db *db, struct error *err)
{
    struct reading *reading = (struct reading *)op;
    return db_list_checkpoints(db, reading->number, &reading->all, err) &&
           db_list_contributors(
               db, reading->number,
               MAX_OF(reading->all.items[0].seq, reading->seq - MOST_SEARCHED_EVENTS), reading->seq,
               NULL, reading->contributors, err);
}

static void history_read(struct store_op *op, const struct error *err)
{
    struct reading *reading = (struct reading *)op;
    json_t *kept = json_array();
    for (size_t i = 0; i < reading->all.count; i++) {
        const struct checkpoint *each = &reading->all.items[i];
        json_array_append_new(kept, json_pack("{s:o, s:I, s:s, s:I}", "generation",
                                              json_decimal(each->generation), "seq",
                                              (json_int_t)each->seq, "population", each->population,
                                              "at_ms", (json_int_t)each->created_ms));
    }
    json_t *body = json_pack("{s:o, s:o}", "kept", kept, "contributors", reading->contributors);
    if (err) {
        command_fail(reading->cmd, err);
        json_decref(body);
    } else {
        command_answer(reading->cmd, body);
    }
    free(reading);
}

void answer_history(struct room *room, struct command *cmd)
{
    struct reading *reading = xmalloc(sizeof *reading);
    *reading = (struct reading){
        {read_history, history_read}, cmd, room->number, room->seq, .contributors = json_array()};
    store_read(room->hall->store, &reading->op);
}

/* Both commands replay the timeline, one up to a moment and the other without a player. */
static void begin_rewrite(struct room *room, struct world_lock *lock)
{
    struct moment end;
    struct error err;
    if (!read_moment(room, lock->cmd->args, &end, &err) ||
        !hall_admit_job(room->hall, lock->cmd, room->hall->simulation, &err)) {
        room_prepared(room, &err);
        return;
    }
    struct computation *computation = lock_computation(room, lock, room->hall->limits.replay_ms);
    if (!computation)
        return;
    lock->rewrites = true;
    ((struct world *)room->state)->epoch++;
    computation->saving = SAVE_ALWAYS;
    computation_start_from_past(computation, end, field_text(lock->cmd->args, "player", NULL));
}

void prepare_rewrite(struct room *room, struct command *cmd)
{
    lock_world(room, cmd, begin_rewrite);
}

static json_t *rewrite_data(const struct command *cmd)
{
    const struct computation *computation = ((const struct world_lock *)cmd->prepared)->computation;
    return json_pack("{s:I, s:s*}", "kept_seq", (json_int_t)computation->found.seq, "player",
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
