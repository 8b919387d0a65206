/* A world as a room: its events and its views. */
#include "server/games/life/world.h"

#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/games/games.h"
#include "server/games/life/cells/capacity.h"
#include "server/games/life/census/finds.h"
#include "server/games/life/commands/commands.h"
#include "server/games/life/files/notes.h"
#include "server/games/life/frames/watchers.h"

static void open_world(struct room *room)
{
    struct world *world = room->state = xcalloc(1, sizeof *world);
    world->speed = DEFAULT_SPEED;
    world->stride = 1;
    world->pacer.origin_ms = hall_now_ms(room->hall);
    list_init(&world->viewport_groups);
    list_init(&world->live_reads);
    survey_init(&world->survey);
    retention_init(&world->retention);
    world->notes = notes_none();
}

static void close_world(struct room *room)
{
    struct world *world = room->state;
    capacity_account(&world->accounted, 0);
    computation_discard_cells(room->hall, &world->evolution);
    survey_free(&world->survey);
    retention_free(&world->retention);
    evolution_free(&world->successor);
    events_free(&world->changes);
    table_clear(&world->tiles, NULL);
    json_decref(world->thumbnail);
    json_decref(world->notes);
    json_decref(world->rule_description);
    free(world);
}

static void apply_controls(struct world *world, const json_t *data)
{
    if (field_is_given(data, "name"))
        TEXT_COPY(world->name, field_text(data, "name", ""));
    if (field_is_given(data, "running"))
        TEXT_COPY(world->pause_reason, field_text(data, "reason", ""));
    world->running = field_boolean(data, "running", world->running);
    world->speed = field_integer(data, "speed", world->speed);
    world->stride = field_integer(data, "stride", world->stride);
    world->warp = field_boolean(data, "warp", world->warp);
    world->is_tended = field_boolean(data, "tended", world->is_tended);
}

static void apply_jump(struct world *world, const struct event *event)
{
    world->is_jumping = text_equal(event->type, "jump_started");
    world->jump_from = field_integer(event->data, "generation", 0);
    world->jump_target = field_integer(event->data, "target", 0);
    TEXT_COPY(world->jump_failure, field_text(event->data, "reason", ""));
}

bool world_is_visitor(const struct room *room, const char *player)
{
    struct player actor = {0};
    TEXT_COPY(actor.id, player);
    return room->common.owner.id[0] && actor.id[0] &&
           access_role(&room->common, &actor) < ROLE_EDITOR;
}

/* The log can be cut only at a checkpoint, so one is due whenever some of it has been let go. */
static void follow_horizon(struct world *world, int64_t before_seq)
{
    if (world->retention.horizon_seq == before_seq)
        return;
    world->is_unsaved = true;
    world->is_cycle_saved = false;
}

static void account_event(struct room *room, const struct event *event)
{
    struct world *world = room->state;
    int64_t horizon_seq = world->retention.horizon_seq;
    retention_note(&world->retention, event, world_is_visitor(room, event->actor),
                   world_history_bytes(room));
    follow_horizon(world, horizon_seq);
}

static void apply_change(struct room *room, const struct event *event, bool rewrites)
{
    struct world *world = room->state;
    world->changed_generation = rewrites ? -1 : field_integer(event->data, "generation", 0);
    world->changed_ms = event->at_ms;
    if (rewrites)
        finds_apply_rewrite(&world->survey, event);
    survey_forget(&world->survey);
    if (room->phase == ROOM_LOADING)
        return;
    const struct computation *computation = world->lock->computation;
    if (!computation || !computation->evolution.cells)
        events_add(&world->changes, event->type, json_deep_copy(event->data),
                   json_deep_copy(event->secret));
    world->is_settled = false;
    fate_forget(room);
}

static bool apply(struct room *room, const struct event *event)
{
    static const char *const controls[] = {"seeded",  "started", "paused", "paced",
                                           "stepped", "renamed", NULL};
    static const char *const jumps[] = {"jump_started", "jump_ended", "jumped", "rolled_back",
                                        NULL};
    static const char *const rewrites[] = {"rolled_back", "edits_removed", "edit_undone", NULL};
    struct world *world = room->state;
    bool is_control = text_index(controls, event->type) >= 0;
    bool is_jump = text_index(jumps, event->type) >= 0;
    bool is_rewrite = text_index(rewrites, event->type) >= 0;
    bool is_change =
        is_rewrite || timeline_is_change(event->type) || text_equal(event->type, "seeded");
    bool is_find = text_equal(event->type, "found");
    account_event(room, event);
    if (text_equal(event->type, "seeded"))
        json_object_update_existing(world->notes, event->data);
    if (is_find)
        finds_apply_found(&world->survey, event);
    if (is_control)
        apply_controls(world, event->data);
    if (is_jump)
        apply_jump(world, event);
    if (is_change)
        apply_change(room, event, is_rewrite);
    if (is_control || is_jump) {
        world->pacer = (struct pacer){hall_now_ms(room->hall)};
        world->trouble = NULL;
    }
    return is_control || is_jump || is_change || is_find || text_equal(event->type, "edits_kept");
}

json_t *summary_to_json(const struct cell_summary *summary)
{
    const struct life_box *box = &summary->bounds;
    char population[LIFE_COUNT_SIZE];
    json_t *bounds = !summary->population
                         ? json_null()
                         : json_pack("{s:o, s:o, s:o, s:o}", "left", json_decimal(box->left), "top",
                                     json_decimal(box->top), "right", json_decimal(box->right),
                                     "bottom", json_decimal(box->bottom));
    return json_pack("{s:s, s:o, s:s, s:o}", "rule", summary->rule.text, "generation",
                     json_decimal(summary->generation), "population",
                     life_count_text(summary->population, population), "bounds", bounds);
}

json_t *fate_to_json(struct fate fate, life_count population)
{
    if (!fate.period)
        return json_null();
    const char *kind = fate.is_scattered  ? "settled"
                       : !population      ? "died"
                       : fate.period == 1 ? "still"
                                          : "periodic";
    return json_pack("{s:s, s:I, s:o, s:b}", "kind", kind, "period", (json_int_t)fate.period,
                     "generation", json_decimal(fate.since), "exact", fate.is_exact);
}

static void describe(const struct world *world, json_t *json)
{
    json_object_update_new(json, summary_to_json(&world->summary));
    json_object_update_new(
        json, json_pack("{s:s, s:b, s:o}", "name", world->name, "running", world->running, "fate",
                        fate_to_json(world_fate(world), world->summary.population)));
}

static void summarise(const struct room *room, json_t *summary)
{
    const struct world *world = room->state;
    describe(world, summary);
    json_object_set_new(summary, "jumping", json_boolean(world->is_jumping));
    json_object_set(summary, "thumbnail", world->thumbnail ? world->thumbnail : json_null());
}

static const char *status(const struct room *room)
{
    return ((const struct world *)room->state)->running ? "running" : "paused";
}

static json_t *jump_to_json(const struct world *world)
{
    if (!world->is_jumping)
        return json_null();
    int64_t reached = world->jump && world->jump->slicing.reached ? world->jump->slicing.reached
                                                                  : world->jump_from;
    return json_pack("{s:o, s:o, s:o}", "from", json_decimal(world->jump_from), "target",
                     json_decimal(world->jump_target), "reached", json_decimal(reached));
}

static void view(const struct room *room, const struct player *viewer, json_t *json)
{
    (void)viewer;
    const struct world *world = room->state;
    describe(world, json);
    json_object_update(json, world->rule_description);
    json_object_update(json, world->notes);
    json_object_set_new(json, "finds", json_copy(world->survey.finds));
    json_object_update_new(
        json,
        json_pack("{s:I, s:I, s:b, s:s?, s:o, s:s?}", "speed", (json_int_t)world->speed, "stride",
                  (json_int_t)world->stride, "warp", world->warp, "pause_reason",
                  world->pause_reason[0] ? world->pause_reason : NULL, "jump", jump_to_json(world),
                  "jump_failure", world->jump_failure[0] ? world->jump_failure : NULL));
}

static json_t *save(const struct room *room)
{
    const struct world *world = room->state;
    /* After a crash, a running world may start from before its last survey. */
    json_t *survey = world->running ? NULL : survey_save(&world->survey);
    return json_pack("{s:i, s:s, s:b, s:I, s:I, s:b, s:b, s:s, s:s, s:o, s:o, s:o, s:o, s:o, s:o*}",
                     "version", 1, "name", world->name, "running", world->running, "speed",
                     (json_int_t)world->speed, "stride", (json_int_t)world->stride, "warp",
                     world->warp, "tended", world->is_tended, "reason", world->pause_reason,
                     "jump_failure", world->jump_failure, "jump", jump_to_json(world), "changed",
                     json_decimal(world->changed_generation), "retention",
                     retention_save(&world->retention), "notes", json_deep_copy(world->notes),
                     "finds", json_deep_copy(world->survey.finds), "survey", survey);
}

static bool load(struct room *room, const json_t *snapshot)
{
    struct world *world = room->state;
    const json_t *jump = json_object_get(snapshot, "jump");
    apply_controls(world, snapshot);
    TEXT_COPY(world->jump_failure, field_text(snapshot, "jump_failure", ""));
    world->is_jumping = json_is_object(jump);
    world->jump_from = field_integer(jump, "from", 0);
    world->jump_target = field_integer(jump, "target", 0);
    world->changed_generation = field_integer(snapshot, "changed", 0);
    json_object_update_existing(world->notes, json_object_get(snapshot, "notes"));
    json_array_extend(world->survey.finds, json_object_get(snapshot, "finds"));
    survey_load(&world->survey, json_object_get(snapshot, "survey"));
    retention_load(&world->retention, json_object_get(snapshot, "retention"));
    return field_integer(snapshot, "version", 0) == 1;
}

/* A paused world also waits for its fate, so that the reply to a step tells it. */
static bool is_ready(const struct room *room)
{
    const struct world *world = room->state;
    return world->is_settled && (world->running || !(world->inquiry || survey_is_awaited(room)));
}

static size_t memory(const struct room *room)
{
    return ((const struct world *)room->state)->summary.memory;
}

static struct plan plan(struct room *room)
{
    struct world *world = room->state;
    struct plan next = {.stays_awake = world->running || world->is_jumping};
    if (!world->is_loading && !world->version)
        world_load_cells(room);
    if (!world->version)
        return next;
    int64_t horizon_seq = world->retention.horizon_seq;
    retention_note_others(&world->retention, room->seq, hall_now_ms(room->hall),
                          world_history_bytes(room));
    if (!room->common.owner.id[0])
        retention_release_chat(&world->retention, world_history_bytes(room));
    follow_horizon(world, horizon_seq);
    if (jump_follow_plan(room)) {
        next.command = "land";
    } else if (world->running && world->trouble) {
        next.command = "pause";
    } else if (finds_are_unlogged(&world->survey)) {
        next.command = "find";
    } else if (world_sowing_ms(room) != INT64_MAX) {
        next.command = "sow";
        next.due_ms = world_sowing_ms(room);
    }
    world_drive(room);
    return next;
}

/* The event at a checkpoint is read with those after it. */
static int64_t oldest_needed_seq(const struct room *room)
{
    const struct world *world = room->state;
    return MIN_OF(world->oldest_seq - 1, world->retention.horizon_seq);
}

static void replace_player(struct room *room, const char *old_id, const struct player *player)
{
    retention_replace_visitor(&((struct world *)room->state)->retention, old_id,
                              world_is_visitor(room, player->id) ? player->id : NULL);
}

const struct game life_game = {
    .kind = "world",
    .collection = "worlds",
    .create = {"create", ACCESS_WATCHER, api_create_world, decide_creation, prepare_creation,
               lock_release},
    .commands = world_commands,
    .queries = world_queries,
    .services = world_services,
    .open = open_world,
    .close = close_world,
    .apply = apply,
    .view = view,
    .summarise = summarise,
    .status = status,
    .plan = plan,
    .save = save,
    .load = load,
    .log_retention_kb = 256,
    .oldest_needed_seq = oldest_needed_seq,
    .replace_player = replace_player,
    .is_ready = is_ready,
    .stop = world_stop,
    .memory = memory,
    .start = world_create_first,
    .watch_fields = api_world_watch,
    .watch = watchers_add,
    .unwatch = watchers_remove,
};
