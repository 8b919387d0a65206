#include "server/games/crossword/assignment/assignment.h"

#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/games/games.h"

enum { SNAPSHOT_VERSION = 1 };

static const char *id_of(const json_t *pupil)
{
    return field_text(json_object_get(pupil, "player"), "id", NULL);
}

json_t *assignment_pupil(const struct assignment *assignment, const char *id)
{
    for (size_t i = 0; i < json_array_size(assignment->pupils); i++)
        if (text_equal(id_of(json_array_get(assignment->pupils, i)), id))
            return json_array_get(assignment->pupils, i);
    return NULL;
}

static bool take_setting(struct assignment *assignment, const json_t *setting)
{
    if (assignment->setting)
        return false;
    assignment->setting = json_deep_copy(setting);
    return crossword_from_json(json_object_get(json_object_get(setting, "composition"), "puzzle"),
                               &assignment->puzzle);
}

/* Someone who joins again may bring a new name, or have been given a new grid. */
static bool enrol(struct assignment *assignment, const struct event *event)
{
    json_t *pupil = assignment_pupil(assignment, id_of(event->secret));
    if (!pupil) {
        pupil = json_pack("{s:I}", "joined_ms", (json_int_t)event->at_ms);
        json_array_append_new(assignment->pupils, pupil);
    }
    const char *earlier = field_text(pupil, "crossword", "");
    if (!text_equal(earlier, field_text(event->secret, "crossword", NULL)))
        json_object_del(assignment->reports, earlier);
    return json_object_update_new(pupil, json_deep_copy(event->secret)) == 0;
}

static void remove_pupil(struct assignment *assignment, const char *id)
{
    for (size_t i = json_array_size(assignment->pupils); i--;) {
        const json_t *pupil = json_array_get(assignment->pupils, i);
        if (!text_equal(id_of(pupil), id))
            continue;
        if (!assignment_is_shared(assignment))
            json_object_del(assignment->reports, field_text(pupil, "crossword", ""));
        json_array_remove(assignment->pupils, i);
    }
}

static bool apply(struct room *room, const struct event *event)
{
    struct assignment *assignment = room->state;
    const char *type = event->type;
    const json_t *secret = event->secret;
    if (text_equal(type, "set"))
        return take_setting(assignment, secret);
    if (text_equal(type, "rules_changed"))
        return json_object_update(assignment->rules, event->data) == 0;
    if (text_equal(type, "joined"))
        return enrol(assignment, event);
    if (text_equal(type, "reported"))
        return json_object_set_new(assignment->reports, field_text(secret, "crossword", ""),
                                   json_deep_copy(secret)) == 0;
    if (text_equal(type, "removed")) {
        remove_pupil(assignment, field_text(secret, "player", NULL));
        return true;
    }
    if (!text_equal(type, "laid"))
        return false;
    json_object_clear(assignment->reports);
    TEXT_COPY(assignment->strip, field_text(secret, "crossword", ""));
    return true;
}

/* Someone who came both as a guest and with their account keeps both grids, but one arc. */
static void replace_player(struct room *room, const char *old_id, const struct player *player)
{
    struct assignment *assignment = room->state;
    if (assignment_is_shared(assignment) && !text_equal(old_id, player->id) &&
        assignment_pupil(assignment, player->id))
        remove_pupil(assignment, old_id);
    player_replace_in(assignment->setting, old_id, player);
    player_replace_in(assignment->pupils, old_id, player);
    player_replace_in(assignment->reports, old_id, player);
}

static void summarise(const struct room *room, json_t *summary)
{
    const struct assignment *assignment = room->state;
    struct strip strip = assignment->puzzle.strip;
    uint32_t pattern[STRIP_MAX_CELLS] = {0};
    for (int cell = 0; cell < strip_cells(strip); cell++)
        pattern[cell] =
            assignment->puzzle.cells[cell] == CROSSWORD_BLOCK ? CROSSWORD_BLOCK : CROSSWORD_OPEN;
    json_object_update_new(
        summary,
        json_pack("{s:s?, s:i, s:i, s:s, s:o, s:b, s:i}", "title",
                  field_text(json_object_get(assignment->setting, "composition"), "title", NULL),
                  "length", strip.length, "width", strip.width, "topology",
                  strip_topology_names[strip.topology], "rows",
                  crossword_rows_to_json(strip, pattern), "shared",
                  assignment_is_shared(assignment), "pupil_count",
                  (int)json_array_size(assignment->pupils)));
}

static const char *status(const struct room *room)
{
    const struct assignment *assignment = room->state;
    return field_boolean(assignment->rules, "closed", false) ? "closed" : "open";
}

static void view(const struct room *room, const struct player *viewer, json_t *json)
{
    const struct assignment *assignment = room->state;
    summarise(room, json);
    json_object_update(json, assignment->rules);
    const json_t *pupil = assignment_pupil(assignment, viewer->id);
    bool shows_results = assignment_shows_results(room, viewer);
    json_object_set_new(json, "crossword",
                        json_pack("s?", assignment->strip[0] && (pupil || shows_results)
                                            ? assignment->strip
                                            : field_text(pupil, "crossword", NULL)));
    if (shows_results)
        json_object_update_new(json, json_pack("{s:O, s:o, s:o}", "source",
                                               json_object_get(assignment->setting, "source"),
                                               "pupils", results_of_pupils(assignment), "words",
                                               results_of_words(assignment)));
}

static json_t *save(const struct room *room)
{
    const struct assignment *assignment = room->state;
    return json_pack("{s:i, s:O, s:O, s:s, s:O, s:O}", "version", SNAPSHOT_VERSION, "setting",
                     assignment->setting, "rules", assignment->rules, "strip", assignment->strip,
                     "pupils", assignment->pupils, "reports", assignment->reports);
}

static bool load(struct room *room, const json_t *snapshot)
{
    struct assignment *assignment = room->state;
    TEXT_COPY(assignment->strip, field_text(snapshot, "strip", ""));
    return field_integer(snapshot, "version", 0) == SNAPSHOT_VERSION &&
           take_setting(assignment, json_object_get(snapshot, "setting")) &&
           json_object_update(assignment->rules, json_object_get(snapshot, "rules")) == 0 &&
           json_array_extend(assignment->pupils, json_object_get(snapshot, "pupils")) == 0 &&
           json_object_update(assignment->reports, json_object_get(snapshot, "reports")) == 0;
}

static void open_assignment(struct room *room)
{
    struct assignment *assignment = room->state = xmalloc(sizeof *assignment);
    *assignment = (struct assignment){
        .rules = json_object(), .pupils = json_array(), .reports = json_object()};
}

static void close_assignment(struct room *room)
{
    struct assignment *assignment = room->state;
    json_decref(assignment->setting);
    crossword_free(&assignment->puzzle);
    json_decref(assignment->rules);
    json_decref(assignment->pupils);
    json_decref(assignment->reports);
    free(assignment);
}

static const struct query_spec queries[] = {
    {"export", api_export_assignment, assignment_answer_export},
    {0},
};

const struct game assignment_game = {
    .kind = "assignment",
    .collection = "assignments",
    .create = {"create", ACCESS_WATCHER, api_create_assignment, assignment_decide_creation,
               assignment_prepare_creation, assignment_release_answer},
    .commands = assignment_commands,
    .queries = queries,
    .open = open_assignment,
    .close = close_assignment,
    .apply = apply,
    .view = view,
    .summarise = summarise,
    .status = status,
    .replace_player = replace_player,
    .save = save,
    .load = load,
    .log_retention_kb = 1024,
};
