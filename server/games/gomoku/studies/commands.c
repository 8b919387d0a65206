/* What may be done to a study. An edit names its position by the moves that lead there, so edits
 * by several people need no order, and one that is repeated changes nothing. */
#include "generated/api_fields.h"
#include "server/games/gomoku/studies/studies.h"
#include "server/games/gomoku/study/record_json.h"

#include <string.h>

static bool check_size(struct tree_size size, struct error *err)
{
    return (size.moves <= STUDY_MAX_MOVES && size.text_bytes <= STUDY_MAX_TEXT_BYTES) ||
           error_set(err, ERR_TOO_LARGE, "study_full",
                     "a study holds at most %d moves and %d KB of comments; start another",
                     STUDY_MAX_MOVES, STUDY_MAX_TEXT_BYTES >> 10);
}

/* The record as an import would give it, or NULL. */
static json_t *check_record(const json_t *given, struct error *err)
{
    struct record record = {0};
    json_t *checked =
        record_from_json(given, RECORD_FOULS_LOSE, &record, err) ? record_to_json(&record) : NULL;
    record_free(&record);
    return checked;
}

static size_t setup_of(const struct shared_study *study)
{
    return (size_t)field_integer(study->facts, "setup", 0);
}

/* The line in `field`, in its usual spelling, or NULL if it is not legal here. */
static json_t *check_line(const struct shared_study *study, const json_t *args, const char *field,
                          struct error *err)
{
    json_t *given = json_copy(study->facts), *moves = json_object_get(args, field);
    json_object_set(given, "moves", moves);
    size_t missing = 0, length = json_array_size(moves);
    json_t *record = length >= setup_of(study) ? check_record(given, err) : NULL;
    json_t *line = json_incref(json_object_get(record, "moves"));
    json_decref(record);
    json_decref(given);
    tree_follow(&study->root, line, &missing);
    if (length - missing >= setup_of(study))
        return line;
    json_decref(line);
    (void)error_field(err, field, "%s must start with the study's %zu set-up moves", field,
                      setup_of(study));
    return NULL;
}

/* Whether the study has room for `line`, with `comment` at its end unless that is NULL. */
static bool check_growth(const struct shared_study *study, const json_t *line, const char *comment,
                         struct error *err)
{
    size_t missing;
    const struct move_node *node = tree_follow(&study->root, line, &missing);
    if (!missing && !comment)
        return true;
    struct tree_size size = tree_measure(&study->root);
    size.moves += missing;
    if (comment)
        size.text_bytes +=
            strlen(comment) - (!missing && node->comment ? strlen(node->comment) : 0);
    return check_size(size, err);
}

/* Counts without reading, so that a library is refused at once. */
static size_t count_moves(const json_t *record)
{
    const json_t *variations = json_object_get(record, "variations");
    size_t count = json_array_size(json_object_get(record, "moves"));
    for (size_t i = 0; i < json_array_size(variations); i++)
        count += count_moves(json_array_get(variations, i));
    return count;
}

bool study_decide_creation(const struct room *room, const struct command *cmd, struct decision *out,
                           struct error *err)
{
    (void)room;
    const json_t *given = json_object_get(cmd->args, "record");
    json_t *record =
        check_size((struct tree_size){count_moves(given)}, err) ? check_record(given, err) : NULL;
    if (!record)
        return false;
    json_t *start = json_array();
    for (int64_t i = 0; i < field_integer(record, "setup", 0); i++)
        json_array_append(start, json_array_get(json_object_get(record, "moves"), (size_t)i));
    json_t *whole = json_pack("{s:s, s:o, s:o}", "name", field_text(cmd->args, "name", ""),
                              "record", record, "position", start);
    struct shared_study study = {0};
    study_fill(&study, whole);
    json_decref(whole);
    if (field_is_given(cmd->args, "position")) {
        json_decref(study.position);
        study.position = check_line(&study, cmd->args, "position", err);
        tree_extend(&study.root, study.position);
    }
    bool ok = study.position && check_size(tree_measure(&study.root), err);
    if (ok)
        events_add(&out->events, "opened", study_to_json(&study), NULL);
    study_empty(&study);
    return ok;
}

static bool decide_show(const struct room *room, const struct command *cmd, struct decision *out,
                        struct error *err)
{
    const struct shared_study *study = room->state;
    json_t *line = check_line(study, cmd->args, "moves", err);
    bool ok = line && check_growth(study, line, NULL, err);
    if (ok && !json_equal(line, study->position))
        events_add(&out->events, "shown", json_pack("{s:O}", "moves", line), NULL);
    json_decref(line);
    return ok;
}

static bool decide_comment(const struct room *room, const struct command *cmd, struct decision *out,
                           struct error *err)
{
    const char *text = field_text(cmd->args, "text", "");
    json_t *line = check_line(room->state, cmd->args, "moves", err);
    bool ok = line && check_growth(room->state, line, text, err);
    if (ok)
        events_add(&out->events, "commented", json_pack("{s:O, s:s}", "moves", line, "text", text),
                   NULL);
    json_decref(line);
    return ok;
}

/* A line that is gone needs neither promoting nor pruning. */
static bool decide_for_line(const char *event, const struct room *room, const struct command *cmd,
                            struct decision *out, struct error *err)
{
    const struct shared_study *study = room->state;
    json_t *line = check_line(study, cmd->args, "moves", err);
    size_t missing;
    if (!line)
        return false;
    tree_follow(&study->root, line, &missing);
    if (!missing)
        events_add(&out->events, event, json_pack("{s:O}", "moves", line), NULL);
    json_decref(line);
    return true;
}

static bool decide_promote(const struct room *room, const struct command *cmd, struct decision *out,
                           struct error *err)
{
    return decide_for_line("promoted", room, cmd, out, err);
}

static bool decide_prune(const struct room *room, const struct command *cmd, struct decision *out,
                         struct error *err)
{
    if (json_array_size(json_object_get(cmd->args, "moves")) <= setup_of(room->state))
        return error_field(err, "moves", "moves must end in a move that is not a set-up stone");
    out->ignores_quota = true;
    return decide_for_line("pruned", room, cmd, out, err);
}

static bool decide_rename(const struct room *room, const struct command *cmd, struct decision *out,
                          struct error *err)
{
    (void)room, (void)err;
    events_add(&out->events, "renamed",
               json_pack("{s:s}", "name", field_text(cmd->args, "name", "")), NULL);
    return true;
}

const struct command_spec study_commands[] = {
    {"show", ACCESS_EDITOR, api_show_study_position, decide_show},
    {"comment", ACCESS_EDITOR, api_comment_on_study_position, decide_comment},
    {"promote", ACCESS_EDITOR, api_promote_study_line, decide_promote},
    {"prune", ACCESS_EDITOR, api_prune_study_line, decide_prune},
    {"rename", ACCESS_EDITOR, api_rename_study, decide_rename},
    {0},
};
