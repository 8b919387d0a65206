/* Where a room's puzzle comes from. */
#include "generated/api_fields.h"
#include "server/games/crossword/edit/manuscript.h"
#include "server/games/crossword/generate/generation.h"
#include "server/games/crossword/generate/jobs.h"
#include "server/games/crossword/generate/order.h"
#include "server/games/crossword/solve/sheet.h"
#include "server/games/games.h"

void sheet_prepare_creation(struct room *room, struct command *cmd)
{
    making_job_prepare(room, cmd, work_generate);
}

bool sheet_decide_creation(const struct room *room, const struct command *cmd, struct decision *out,
                           struct error *err)
{
    (void)room, (void)err;
    const json_t *made = cmd->prepared;
    const char *title = field_text(cmd->args, "title", "");
    /* Field by field, so that the seed is not stored. */
    json_t *puzzle =
        json_pack("{s:O, s:O, s:O, s:O}", "length", json_object_get(made, "length"), "width",
                  json_object_get(made, "width"), "rows", json_object_get(made, "rows"), "entries",
                  json_object_get(made, "entries"));
    const json_t *report = json_object_get(made, "report");
    json_t *unplaced =
        field_integer(report, "unplaced_count", 0)
            ? json_pack("{s:o, s:O}", "words", json_deep_copy(json_object_get(report, "unplaced")),
                        "count", json_object_get(report, "unplaced_count"))
            : NULL;
    events_add(&out->events, "composed", NULL,
               json_pack("{s:o, s:o*, s:s*, s:s*, s:O, s:O}", "puzzle", puzzle, "unplaced",
                         unplaced, "maker", cmd->actor.id[0] ? cmd->actor.id : NULL, "title",
                         *title ? title : NULL, "language", json_object_get(made, "language"),
                         "difficulty", json_object_get(made, "difficulty")));
    out->result = json_deep_copy(report);
    return true;
}

static json_t *read_import(const json_t *args, const struct budget *budget,
                           struct crossword_progress *progress, struct error *err)
{
    (void)budget, (void)progress;
    json_t *notes = json_array(), *manuscript = manuscript_import(args, notes, err), *result = NULL;
    if (manuscript) {
        json_t *composition = manuscript_typeset(manuscript);
        json_object_set(composition, "byline", json_object_get(manuscript, "author"));
        result = json_pack("{s:o, s:O}", "composition", composition, "notes", notes);
    }
    json_decref(manuscript);
    json_decref(notes);
    return result;
}

static void prepare_import(struct room *room, struct command *cmd)
{
    making_job_prepare(room, cmd, read_import);
}

static bool decide_import(const struct room *room, const struct command *cmd, struct decision *out,
                          struct error *err)
{
    (void)room, (void)err;
    json_t *composition = json_deep_copy(json_object_get(cmd->prepared, "composition"));
    json_object_set_new(composition, "maker", json_string(cmd->actor.id));
    events_add(&out->events, "composed", NULL, composition);
    out->result =
        json_pack("{s:o}", "notes", json_deep_copy(json_object_get(cmd->prepared, "notes")));
    return true;
}

void sheet_answer_import(struct hall *hall, struct command *cmd)
{
    static const struct command_spec spec = {"import",      ACCESS_WATCHER, api_import_crossword,
                                             decide_import, prepare_import, making_job_release};
    cmd->game = &crossword_game;
    cmd->spec = &spec;
    hall_create(hall, cmd);
}
