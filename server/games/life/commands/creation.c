/* The making of a world, from a seed or as a fork of another. */
#include "engine/base/text.h"
#include "server/games/life/cells/seeds.h"
#include "server/games/life/commands/commands.h"
#include "server/games/life/files/notes.h"

static bool make_cells(struct computation *computation, struct evolution *live, struct error *err)
{
    (void)live;
    return (computation->evolution.cells = seed_cells(
                computation->cmd->args, computation->memory_cap, &computation->result, err));
}

static void source_exported(void *context, uint64_t ticket, const struct reply *reply)
{
    (void)ticket;
    struct computation *computation = context;
    if (reply->error) {
        computation->done(computation, reply->error);
        return;
    }
    buffer_append(&computation->checkpoint, reply->file->data, reply->file->size);
    computation->result = json_incref(reply->result);
    computation_start(computation);
}

static void begin_creation(struct room *room, struct world_lock *lock)
{
    json_t *args = lock->cmd->args;
    const json_t *fork = json_object_get(args, "fork");
    struct error err;
    if (!seed_settle(args, &err) ||
        (json_is_object(fork) &&
         (field_is_given(args, "rule") || field_is_given(args, "rule_file")) &&
         !error_field(&err, "rule", "a fork keeps its rule; change that afterwards"))) {
        room_prepared(room, &err);
        return;
    }
    struct computation *computation = lock_computation(room, lock, room->hall->limits.step_ms);
    if (!computation)
        return;
    computation->saving = SAVE_ALWAYS;
    if (json_is_object(fork)) {
        if (!field_is_given(args, "visibility"))
            json_object_set_new(args, "visibility", json_string("private"));
        export_for_fork(lock->cmd, fork, source_exported, computation);
    } else {
        computation->depart = make_cells;
        computation_start(computation);
    }
}

void prepare_creation(struct room *room, struct command *cmd)
{
    lock_world(room, cmd, begin_creation);
}

static void name_after_file(const json_t *notes, char *name, size_t size)
{
    do
        text_copy(name, size--, notes_credits(notes).name);
    while (text_count_characters(name) > WORLD_NAME_CHARACTERS);
    if (!text_is_one_line(name))
        name[0] = '\0';
}

bool decide_creation(const struct room *room, const struct command *cmd, struct decision *out,
                     struct error *err)
{
    (void)err;
    const json_t *args = cmd->args;
    const struct computation *computation = ((const struct world_lock *)cmd->prepared)->computation;
    char name[WORLD_NAME_CHARACTERS * 4 + 1];
    name_after_file(computation->result, name, sizeof name);
    /* A fork does not name its source, whose id may be all that keeps it unlisted. */
    json_t *data = json_pack(
        "{s:s, s:s, s:b, s:I, s:I, s:b, s:b, s:o*}", "name", field_text(args, "name", name), "rule",
        computation->summary.rule.text, "running", field_boolean(args, "running", false), "speed",
        (json_int_t)field_integer(args, "speed", DEFAULT_SPEED), "stride",
        (json_int_t)field_integer(args, "stride", 1), "warp", field_boolean(args, "warp", false),
        "tended", cmd->from_server, "soup", json_deep_copy(json_object_get(args, "soup")));
    json_object_update(data, computation->result);
    lock_add_event(room, out, "seeded", data, NULL);
    return true;
}
