#include "server/games/crossword/edit/drafts.h"

#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/games/crossword/edit/difference.h"
#include "server/games/crossword/edit/manuscript.h"
#include "server/games/crossword/generate/jobs.h"
#include "server/games/crossword/grid/puzzle_json.h"
#include "server/games/games.h"

enum { SNAPSHOT_VERSION = 1, MAX_PUBLISHED = 20 };

static json_t *compose(const json_t *args, const struct budget *budget,
                       struct crossword_progress *progress, struct error *err)
{
    (void)budget, (void)progress;
    json_t *notes = json_array(), *manuscript = manuscript_create(args, notes, err);
    json_t *result =
        manuscript ? json_pack("{s:o, s:O}", "manuscript", manuscript, "notes", notes) : NULL;
    json_decref(notes);
    return result;
}

static void prepare_creation(struct room *room, struct command *cmd)
{
    if (!field_is_given(cmd->args, "visibility"))
        json_object_set_new(cmd->args, "visibility", json_string("private"));
    making_job_prepare(room, cmd, compose);
}

static bool decide_creation(const struct room *room, const struct command *cmd,
                            struct decision *out, struct error *err)
{
    (void)room, (void)err;
    const json_t *made = cmd->prepared;
    events_add(&out->events, "saved", json_pack("{s:i}", "revision", 1),
               json_deep_copy(json_object_get(made, "manuscript")));
    out->result = json_pack("{s:o}", "notes", json_deep_copy(json_object_get(made, "notes")));
    return true;
}

static bool decide_save(const struct room *room, const struct command *cmd, struct decision *out,
                        struct error *err)
{
    const struct draft_room *draft = room->state;
    if (field_integer(cmd->args, "revision", draft->revision) != draft->revision)
        return error_set(err, ERR_CONFLICT, "stale",
                         "the draft has been saved since, and is at revision %lld",
                         (long long)draft->revision);
    json_t *revised = manuscript_revise(draft->manuscript, cmd->args, err);
    if (!revised)
        return false;
    if (!json_equal(revised, draft->manuscript))
        events_add(&out->events, "saved",
                   json_pack("{s:I, s:s*}", "revision", (json_int_t)draft->revision + 1, "writer",
                             field_text(cmd->args, "writer", NULL)),
                   manuscript_difference(draft->manuscript, revised));
    json_decref(revised);
    return true;
}

static const struct field published_fields[] = {
    {"id", FIELD_LINE, 1, ID_SIZE - 1, true}, {"revision", FIELD_INTEGER, 1, INT64_MAX, true}, {0}};

/* The link is secret: it may be all that keeps strangers out of an unlisted puzzle. */
static bool decide_published(const struct room *room, const struct command *cmd,
                             struct decision *out, struct error *err)
{
    (void)room, (void)err;
    events_add(&out->events, "published", json_object(), json_deep_copy(cmd->args));
    return true;
}

static const struct command_spec commands[] = {
    {"save", ACCESS_EDITOR, api_save_draft, decide_save},
    {"published", ACCESS_SERVER, published_fields, decide_published},
    {0},
};

static void answer_export(struct room *room, struct command *cmd)
{
    const struct draft_room *draft = room->state;
    if (access_role(&room->common, &cmd->actor) == ROLE_NONE) {
        command_refuse(cmd, ERR_FORBIDDEN, "forbidden", "only a draft's members can read it");
        return;
    }
    struct crossword puzzle = {0};
    struct puzzle_export job = manuscript_export(draft->manuscript, &puzzle);
    puzzle_file_answer(cmd, &job, "draft", room->id);
    crossword_free(&puzzle);
}

static const struct query_spec queries[] = {
    {"export", api_export_draft, answer_export},
    {"manuscript", NULL, publish_answer_manuscript, .is_internal = true},
    {0},
};

/* `about` is {revision, writer?}. */
static bool take_revision(struct draft_room *draft, const json_t *about, const json_t *difference)
{
    json_t *revised = manuscript_patch(draft->manuscript, difference);
    if (!revised)
        return false;
    json_decref(draft->manuscript);
    draft->manuscript = revised;
    draft->revision = field_integer(about, "revision", 0);
    TEXT_COPY(draft->writer, field_text(about, "writer", ""));
    return true;
}

static bool apply(struct room *room, const struct event *event)
{
    struct draft_room *draft = room->state;
    if (text_equal(event->type, "saved"))
        return take_revision(draft, event->data, event->secret);
    if (!text_equal(event->type, "published") || !json_is_object(event->secret))
        return false;
    json_t *edition = json_deep_copy(event->secret);
    json_object_set_new(edition, "at_ms", json_integer(event->at_ms));
    json_array_append_new(draft->published, edition);
    if (json_array_size(draft->published) > MAX_PUBLISHED)
        json_array_remove(draft->published, 0);
    return true;
}

/* Lists are for anyone, so a letter shows only as '?'. */
static void summarise(const struct room *room, json_t *summary)
{
    const struct draft_room *draft = room->state;
    struct crossword puzzle = {0};
    crossword_from_json(draft->manuscript, &puzzle);
    int clued = 0;
    for (size_t i = 0; i < puzzle.entry_count; i++)
        clued += puzzle.entries[i].clue[0] != '\0';
    for (int cell = 0; cell < strip_cells(puzzle.strip); cell++)
        if (crossword_is_filled(puzzle.cells[cell]))
            puzzle.cells[cell] = '?';
    json_object_update_new(summary,
                           json_pack("{s:s, s:s, s:i, s:i, s:o, s:i, s:i}", "topology",
                                     strip_topology_names[puzzle.strip.topology], "title",
                                     field_text(draft->manuscript, "title", ""), "length",
                                     puzzle.strip.length, "width", puzzle.strip.width, "pattern",
                                     crossword_rows_to_json(puzzle.strip, puzzle.cells),
                                     "entry_count", (int)puzzle.entry_count, "clue_count", clued));
    crossword_free(&puzzle);
}

static const char *status(const struct room *room)
{
    const struct draft_room *draft = room->state;
    return json_array_size(draft->published) ? "published" : "draft";
}

static json_t *save(const struct room *room)
{
    const struct draft_room *draft = room->state;
    return json_pack("{s:i, s:I, s:s, s:O, s:O}", "version", SNAPSHOT_VERSION, "revision",
                     (json_int_t)draft->revision, "writer", draft->writer, "published",
                     draft->published, "manuscript", draft->manuscript);
}

static bool load(struct room *room, const json_t *snapshot)
{
    struct draft_room *draft = room->state;
    return field_integer(snapshot, "version", 0) == SNAPSHOT_VERSION &&
           take_revision(draft, snapshot, json_object_get(snapshot, "manuscript")) &&
           json_array_extend(draft->published, json_object_get(snapshot, "published")) == 0;
}

static void view(const struct room *room, const struct player *viewer, json_t *json)
{
    const struct draft_room *draft = room->state;
    summarise(room, json);
    if (access_role(&room->common, viewer) == ROLE_NONE)
        return;
    json_object_update(json, draft->manuscript);
    json_object_del(json, "extras");
    json_object_update_new(json, json_pack("{s:I, s:s, s:o}", "revision",
                                           (json_int_t)draft->revision, "writer", draft->writer,
                                           "published", json_deep_copy(draft->published)));
}

static void open_draft(struct room *room)
{
    struct draft_room *draft = room->state = xmalloc(sizeof *draft);
    *draft = (struct draft_room){.manuscript = json_object(), .published = json_array()};
}

static void close_draft(struct room *room)
{
    struct draft_room *draft = room->state;
    json_decref(draft->manuscript);
    json_decref(draft->published);
    free(draft);
}

static const struct service_spec services[] = {
    {"POST", "/crosswords/publish", true, api_publish_draft, publish_answer},
    {0},
};

const struct game draft_game = {
    .kind = "draft",
    .collection = "drafts",
    .create = {"create", ACCESS_WATCHER, api_create_draft, decide_creation, prepare_creation,
               making_job_release},
    .commands = commands,
    .queries = queries,
    .services = services,
    .open = open_draft,
    .close = close_draft,
    .apply = apply,
    .view = view,
    .summarise = summarise,
    .status = status,
    .save = save,
    .load = load,
    .log_retention_kb = 1024,
};
