#include "server/games/gomoku/studies/studies.h"

#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/games/games.h"
#include "server/games/gomoku/study/study.h"

void study_fill(struct shared_study *study, const json_t *whole)
{
    static const char *const facts[] = {"rule",  "size",  "fouls", "setup",
                                        "black", "white", "date",  "result"};
    const json_t *record = json_object_get(whole, "record");
    study->name = json_incref(json_object_get(whole, "name"));
    study->position = json_incref(json_object_get(whole, "position"));
    study->facts = json_object();
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        json_object_set(study->facts, facts[i], json_object_get(record, facts[i]));
    tree_read(&study->root, record);
}

void study_empty(struct shared_study *study)
{
    json_decref(study->name);
    json_decref(study->facts);
    json_decref(study->position);
    tree_clear(&study->root);
}

static json_t *record_of(const struct shared_study *study)
{
    json_t *record = json_deep_copy(study->facts);
    tree_write(&study->root, record);
    return record;
}

json_t *study_to_json(const struct shared_study *study)
{
    return json_pack("{s:O, s:o, s:O}", "name", study->name, "record", record_of(study), "position",
                     study->position);
}

static void open_study(struct room *room)
{
    room->state = xcalloc(1, sizeof(struct shared_study));
}

static void close_study(struct room *room)
{
    study_empty(room->state);
    free(room->state);
}

static json_t *save(const struct room *room)
{
    return study_to_json(room->state);
}

static bool load(struct room *room, const json_t *whole)
{
    struct shared_study *study = room->state;
    study_fill(study, whole);
    return study->name && study->position && json_object_get(study->facts, "size");
}

static void replace(json_t **held, json_t *value)
{
    json_decref(*held);
    *held = value;
}

/* A position that is pruned gives way to the last one before it. */
static void prune(struct shared_study *study, const json_t *line)
{
    size_t missing;
    json_t *position = json_copy(study->position);
    tree_prune(&study->root, line);
    for (tree_follow(&study->root, position, &missing); missing; missing--)
        json_array_remove(position, json_array_size(position) - 1);
    replace(&study->position, position);
}

static bool apply(struct room *room, const struct event *event)
{
    struct shared_study *study = room->state;
    json_t *line = json_object_get(event->data, "moves");
    if (!study->facts)
        return text_equal(event->type, "opened") && load(room, event->data);
    if (text_equal(event->type, "renamed")) {
        replace(&study->name, json_string(field_text(event->data, "name", "")));
    } else if (text_equal(event->type, "shown") && line) {
        tree_extend(&study->root, line);
        replace(&study->position, json_incref(line));
    } else if (text_equal(event->type, "commented")) {
        tree_comment(tree_extend(&study->root, line), field_text(event->data, "text", ""));
    } else if (text_equal(event->type, "promoted")) {
        tree_promote(&study->root, line);
    } else if (text_equal(event->type, "pruned")) {
        prune(study, line);
    } else {
        return false;
    }
    return true;
}

static void view(const struct room *room, const struct player *viewer, json_t *json)
{
    (void)viewer;
    json_object_update_new(json, study_to_json(room->state));
}

static void summarise(const struct room *room, json_t *summary)
{
    const struct shared_study *study = room->state;
    json_object_update_new(summary, json_pack("{s:O, s:O, s:O, s:O}", "name", study->name, "rule",
                                              json_object_get(study->facts, "rule"), "size",
                                              json_object_get(study->facts, "size"), "position",
                                              study->position));
}

static const char *status(const struct room *room)
{
    (void)room;
    return "open";
}

static void answer_export(struct room *room, struct command *cmd)
{
    json_object_update_new(cmd->args, record_of(room->state));
    study_answer_export(room->hall, cmd);
}

static const struct query_spec queries[] = {
    {"export", api_export_study, answer_export},
    {0},
};

const struct game study_game = {
    .kind = "study",
    .collection = "studies",
    .create = {"create", ACCESS_WATCHER, api_create_study, study_decide_creation},
    .commands = study_commands,
    .queries = queries,
    .open = open_study,
    .close = close_study,
    .apply = apply,
    .view = view,
    .summarise = summarise,
    .status = status,
    .save = save,
    .load = load,
    .log_retention_kb = 2048,
};
