/* The commands that change a world's cells or its rule. */
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "server/games/life/cells/capacity.h"
#include "server/games/life/cells/repaint.h"
#include "server/games/life/cells/rules.h"
#include "server/games/life/cells/stamps.h"
#include "server/games/life/commands/commands.h"

#include "server/games/life/files/notes.h"

#include <inttypes.h>

enum {
    MOST_PUBLISHED_CELLS = 1000,
    SMALL_STAMP_SIDE = 256,
    SHORT_STAMP_BYTES = 4096,
    MOST_ERASED_CELLS = 128 * 128, /* at once, by anyone but the owner */
    PATCH_SHIFT = 6,
    PATCH_BYTES = 2048, /* about what the engine needs for 64 by 64 cells of two states */
};

bool check_not_jumping(const struct room *room, struct error *err)
{
    return !((const struct world *)room->state)->is_jumping ||
           error_set(err, ERR_CONFLICT, "jumping", "the world is jumping; wait for it, or cancel");
}

static bool spend_cells(const struct room *room, const struct command *cmd, int64_t cells,
                        struct error *err)
{
    const struct limits *limits = &room->hall->limits;
    if (room->common.visibility != VISIBILITY_PUBLIC || !limits->rates_apply ||
        access_role(&room->common, &cmd->actor) >= ROLE_EDITOR)
        return true;
    if (cells > limits->edited_cells_per_minute)
        return error_set(err, ERR_TOO_LARGE, "edit_too_large",
                         "a visitor may change at most %" PRId64 " cells a minute in public worlds",
                         limits->edited_cells_per_minute);
    return hall_spend(room->hall, cmd, "edited cells", limits->edited_cells_per_minute, cells, err);
}

/* Logs an edit, if its sender may have that many more cells and bytes. Takes `data` and `secret`.
 */
static bool add_edit(const struct room *room, const struct command *cmd, struct decision *out,
                     const char *type, int64_t cells, json_t *data, json_t *secret,
                     struct error *err)
{
    const struct world *world = room->state;
    if (check_not_jumping(room, err) &&
        (!world_is_visitor(room, cmd->actor.id) ||
         retention_admit(&world->retention, cmd->actor.id, change_logged_bytes(data, secret),
                         cmd->received_at_ms, world_history_bytes(room), err)) &&
        spend_cells(room, cmd, cells, err)) {
        lock_add_event(room, out, type, data, secret);
        return true;
    }
    json_decref(data);
    json_decref(secret);
    return false;
}

static bool check_growth(const struct room *room, size_t bytes, struct error *err)
{
    const struct world *world = room->state;
    size_t cap = capacity_cap(room->hall, world->summary.memory);
    /* The slack lets people go on drawing in a world whose cache has filled its memory. */
    if (!bytes || world->summary.memory + bytes <= cap + cap / 8)
        return true;
    error_format(err, ERR_TOO_LARGE, "memory_cap", "the world would need more than %zu MB",
                 cap >> 20);
    capacity_explain(room->hall, cap, err);
    return false;
}

static bool is_within(int64_t coordinate, int64_t side)
{
    return side ? coordinate >= -(side / 2) && coordinate < side - side / 2
                : coordinate >= -LIFE_MAX_COORDINATE && coordinate <= LIFE_MAX_COORDINATE;
}

/* Also estimates the memory that the cells would take. */
static bool check_cells(const struct life_rule *rule, const json_t *args, const char *field,
                        size_t *bytes, struct error *err)
{
    const json_t *pairs = json_object_get(args, field);
    uint64_t recent_patches[1024] = {0};
    size_t planes = 32 - (size_t)__builtin_clz((unsigned)rule->states - 1);
    *bytes = 0;
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        int64_t x, y;
        if (!change_read_cell(json_array_get(pairs, i), &x, &y))
            return error_field(err, field, "%s[%zu] must be a pair of whole numbers", field, i);
        int64_t state = change_read_state(json_array_get(pairs, i), 0);
        if (state < 0 || state >= (text_equal(field, "set") ? rule->states : 1))
            return error_field(err, field, "%s[%zu] has a state that it cannot have", field, i);
        if (!is_within(x, rule->width) || !is_within(y, rule->height))
            return error_field(err, field, "%s[%zu] lies outside the world", field, i);
        uint64_t patch = random_mix(random_mix(~(uint64_t)(x >> PATCH_SHIFT)) +
                                    (uint64_t)(y >> PATCH_SHIFT) + 1);
        uint64_t *slot = &recent_patches[patch % COUNT_OF(recent_patches)];
        *bytes += *slot == patch ? 0 : planes * PATCH_BYTES;
        *slot = patch;
    }
    return true;
}

static size_t count_cells(const json_t *args)
{
    return json_array_size(json_object_get(args, "set")) +
           json_array_size(json_object_get(args, "clear"));
}

/* `*bytes` is the memory that the cells would take. */
static bool check_edit(const struct life_rule *rule, const json_t *args, size_t *bytes,
                       struct error *err)
{
    if (field_integer(args, "state", 1) >= rule->states)
        return error_field(err, "state", "state must be less than %d in this rule", rule->states);
    return check_cells(rule, args, "clear", bytes, err) &&
           check_cells(rule, args, "set", bytes, err);
}

static bool pack_edit(struct computation *computation, struct evolution *live, struct error *err)
{
    json_t *args = computation->cmd->args;
    size_t bytes;
    bool ok = check_edit(life_world_rule(live->cells), args, &bytes, err);
    if (ok)
        computation->result =
            json_pack("{s:I, s:I, s:o}", "cells", (json_int_t)count_cells(args), "bytes",
                      (json_int_t)bytes, "secret", change_pack_edit(args));
    /* Even freeing so many pairs takes too long for the loop. */
    json_object_clear(args);
    return ok;
}

static void begin_edit(struct room *room, struct world_lock *lock)
{
    struct computation *computation = lock_computation(room, lock, room->hall->limits.step_ms);
    if (!computation)
        return;
    computation->depart = pack_edit;
    computation_start_from_present(computation);
}

/* Watchers see the cells in their frames, so a long list is packed for the log and not sent. */
void prepare_edit(struct room *room, struct command *cmd)
{
    if (count_cells(cmd->args) > MOST_PUBLISHED_CELLS)
        lock_world(room, cmd, begin_edit);
    else
        lock_only(room, cmd);
}

bool decide_edit(const struct room *room, const struct command *cmd, struct decision *out,
                 struct error *err)
{
    const struct world *world = room->state;
    const json_t *packed = world->lock->computation ? world->lock->computation->result : NULL;
    int64_t cells = field_integer(packed, "cells", (int64_t)count_cells(cmd->args));
    size_t bytes = (size_t)field_integer(packed, "bytes", 0);
    if ((!packed && !check_edit(&world->summary.rule, cmd->args, &bytes, err)) ||
        !check_growth(room, bytes, err))
        return false;
    json_t *data = json_pack("{s:I}", "cells", (json_int_t)cells);
    json_object_update_new(data, json_deep_copy(cmd->args));
    return add_edit(room, cmd, out, "edited", cells, data,
                    json_incref(json_object_get(packed, "secret")), err);
}

/* A small stamp is tried on an empty world, and left to the next job. A large one could pass the
 * memory cap, so it is tried on a copy of the world. */
static bool try_stamp(struct computation *computation, struct evolution *live, struct error *err)
{
    const json_t *args = computation->cmd->args;
    int64_t x = field_integer(args, "x", 0), y = field_integer(args, "y", 0);
    const struct life_rule *rule = life_world_rule(live->cells);
    struct life_file_notes notes;
    struct life_world *pattern =
        stamp_read(field_text(args, "pattern", ""), rule,
                   (struct life_read_options){computation->memory_cap}, &notes, err);
    if (!pattern)
        return error_blame(err, "pattern");
    struct life_box box;
    life_count cells = life_world_population(pattern);
    if (!life_world_bounds(pattern, &box))
        box = (struct life_box){0};
    int64_t across = box.right - box.left, down = box.bottom - box.top;
    bool ok = (x <= LIFE_MAX_COORDINATE - across && y <= LIFE_MAX_COORDINATE - down) ||
              error_set(err, ERR_INVALID, "out_of_range", "the pattern would reach beyond 2^62");
    json_t *secret = ok ? stamp_to_json(pattern, err) : NULL;
    computation->result =
        json_pack("{s:I, s:o?, s:o}", "cells", (json_int_t)MIN_OF(cells, (life_count)1 << 52),
                  "secret", secret, "notes", notes_take(&notes));
    ok = secret;
    if (ok && MAX_OF(across, down) >= SMALL_STAMP_SIDE) {
        struct life_world *copy = computation->evolution.cells = life_world_clone(live->cells);
        life_world_set_memory_cap(copy, computation->memory_cap);
        ok = life_world_stamp_wrapped(copy, pattern, x, y, err);
    } else if (ok) {
        struct life_world *empty = life_world_create(rule, computation->memory_cap);
        ok = life_world_stamp_wrapped(empty, pattern, x, y, err);
        life_world_destroy(empty);
    }
    life_world_destroy(pattern);
    return ok || error_blame(err, "pattern");
}

static void try_on_copy(struct room *room, struct world_lock *lock,
                        bool (*change)(struct computation *, struct evolution *, struct error *))
{
    struct computation *computation = lock_computation(room, lock, room->hall->limits.step_ms);
    if (!computation)
        return;
    computation->depart = change;
    computation->saving = SAVE_ALWAYS;
    computation_start_from_present(computation);
}

static void begin_stamp(struct room *room, struct world_lock *lock)
{
    struct error err;
    /* Reading a long file keeps the world waiting, so it counts as a computation. */
    if (json_string_length(json_object_get(lock->cmd->args, "pattern")) > SHORT_STAMP_BYTES &&
        !hall_admit_job(room->hall, lock->cmd, room->hall->simulation, &err))
        room_prepared(room, &err);
    else
        try_on_copy(room, lock, try_stamp);
}

void prepare_stamp(struct room *room, struct command *cmd)
{
    lock_world(room, cmd, begin_stamp);
}

bool decide_stamp(const struct room *room, const struct command *cmd, struct decision *out,
                  struct error *err)
{
    const struct computation *computation = ((const struct world_lock *)cmd->prepared)->computation;
    json_int_t cells = field_integer(computation->result, "cells", 0);
    json_t *notes = json_object_get(computation->result, "notes");
    json_t *left_out = json_object_get(notes, "left_out");
    if (field_is_given(notes, "credits"))
        json_array_append_new(
            left_out,
            json_pack(
                "{s:s, s:s}", "code", "credits", "detail",
                "a stamp adds only cells: the file's name, author and comments were left out"));
    out->result = json_pack("{s:O}", "left_out", left_out);
    return check_growth(room, computation->evolution.cells ? 0 : PATCH_BYTES, err) &&
           add_edit(room, cmd, out, "stamped", cells,
                    json_pack("{s:o, s:o, s:I}", "x",
                              json_decimal(field_integer(cmd->args, "x", 0)), "y",
                              json_decimal(field_integer(cmd->args, "y", 0)), "cells", cells),
                    json_incref(json_object_get(computation->result, "secret")), err);
}

bool check_box(const json_t *args, struct error *err)
{
    static const char *const sides[] = {"y", "width", "height"};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        if (field_is_given(args, sides[i]) != field_is_given(args, "x"))
            return error_field(err, sides[i], "give all of x, y, width and height, or none");
    return true;
}

/* INT64_MAX if it is larger than that, or there is no rectangle. */
static int64_t area_of(const json_t *args)
{
    int64_t width = field_integer(args, "width", INT64_MAX),
            height = field_integer(args, "height", 1);
    return width > INT64_MAX / height ? INT64_MAX : width * height;
}

static bool check_area(const struct room *room, const struct command *cmd, struct error *err)
{
    return area_of(cmd->args) <= MOST_ERASED_CELLS ||
           access_check(&room->common, cmd, ACCESS_OWNER, err) ||
           error_set(err, ERR_FORBIDDEN, "erase_too_large",
                     "only the owner can %s more than %d cells at once", cmd->name,
                     MOST_ERASED_CELLS);
}

/* Logs an edit of the rectangle in the arguments, or if they have none of the whole world. */
static bool add_area_edit(const struct room *room, const struct command *cmd, struct decision *out,
                          const char *type, struct error *err)
{
    static const char *const sides[] = {"x", "y", "width", "height"};
    json_t *data =
        json_pack("{s:o*}", "states", json_deep_copy(json_object_get(cmd->args, "states")));
    for (size_t i = 0; i < COUNT_OF(sides) && field_is_given(cmd->args, "x"); i++)
        json_object_set_new(data, sides[i], json_decimal(field_integer(cmd->args, sides[i], 0)));
    return add_edit(room, cmd, out, type, MIN_OF(area_of(cmd->args), MOST_ERASED_CELLS), data, NULL,
                    err);
}

bool decide_erase(const struct room *room, const struct command *cmd, struct decision *out,
                  struct error *err)
{
    return check_area(room, cmd, err) && add_area_edit(room, cmd, out, "erased", err);
}

static bool try_repaint(struct computation *computation, struct evolution *live, struct error *err)
{
    struct deadline deadline = task_deadline(&computation->task, computation->budget_ms);
    struct life_world *copy = computation->evolution.cells = life_world_clone(live->cells);
    life_world_set_memory_cap(copy, computation->memory_cap);
    return repaint(copy, computation->cmd->args, &deadline.budget, err);
}

static void begin_repaint(struct room *room, struct world_lock *lock)
{
    struct error err;
    if (check_box(lock->cmd->args, &err) && check_area(room, lock->cmd, &err) &&
        hall_admit_job(room->hall, lock->cmd, room->hall->simulation, &err))
        try_on_copy(room, lock, try_repaint);
    else
        room_prepared(room, &err);
}

void prepare_repaint(struct room *room, struct command *cmd)
{
    lock_world(room, cmd, begin_repaint);
}

bool decide_repaint(const struct room *room, const struct command *cmd, struct decision *out,
                    struct error *err)
{
    return add_area_edit(room, cmd, out, "repainted", err);
}

bool decide_clear(const struct room *room, const struct command *cmd, struct decision *out,
                  struct error *err)
{
    (void)cmd;
    if (!check_not_jumping(room, err))
        return false;
    lock_add_event(room, out, "cleared", json_object(), NULL);
    return true;
}

static bool try_rule(struct computation *computation, struct evolution *live, struct error *err)
{
    const json_t *args = computation->cmd->args;
    struct life_rule rule;
    if (!field_is_given(args, "rule") && !field_is_given(args, "rule_file"))
        return error_field(err, "rule", "give rule, rule_file or both");
    if (!rules_open(args, life_world_rule(live->cells), &rule, err))
        return false;
    /* The file goes into the log, so that the past never depends on a folder. */
    if (life_rule_source(&rule))
        computation->result = json_pack("{s:s}", "table", life_rule_source(&rule));
    computation->evolution.cells = life_world_clone(live->cells);
    bool ok = life_world_set_rule(computation->evolution.cells, &rule, err);
    life_rule_close(&rule);
    return ok || error_blame(err, "rule");
}

static void begin_rule(struct room *room, struct world_lock *lock)
{
    try_on_copy(room, lock, try_rule);
}

void prepare_rule(struct room *room, struct command *cmd)
{
    lock_world(room, cmd, begin_rule);
}

bool decide_rule(const struct room *room, const struct command *cmd, struct decision *out,
                 struct error *err)
{
    (void)err;
    const struct computation *computation = ((const struct world_lock *)cmd->prepared)->computation;
    lock_add_event(room, out, "rule_changed",
                   json_pack("{s:s}", "rule", computation->summary.rule.text),
                   json_incref(computation->result));
    return true;
}
