/* A crossword as a room. */
#include "server/games/crossword/solve/sheet.h"

#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/games/crossword/classwork/classwork.h"
#include "server/games/crossword/daily/originals.h"
#include "server/games/crossword/generate/jobs.h"
#include "server/games/crossword/pictures/outline.h"
#include "server/games/crossword/services.h"
#include "server/games/games.h"
#include "server/runtime/secret.h"

#include <stdio.h>

const char *const sheet_mark_names[] = {"pencilled", "right", "wrong", "revealed", NULL};

bool sheet_is_unsolved(const struct sheet *sheet, struct error *err)
{
    return !sheet->solved ||
           error_set(err, ERR_CONFLICT, "solved",
                     "the puzzle is already solved; POST /crosswords/copy gives a fresh one");
}

bool sheet_has_solution(const struct sheet *sheet, struct error *err)
{
    return sheet->has_solution || error_set(err, ERR_CONFLICT, "no_solution",
                                            "this puzzle's file came without its solution");
}

bool sheet_is_answer(const struct sheet *sheet, int cell, const char *text)
{
    char answer[CROSSWORD_CELL_SIZE];
    return text_equal(
        text, crossword_cell_text(&sheet->puzzle.rebuses, sheet->puzzle.cells[cell], answer));
}

void sheet_judge_letters(const struct sheet *sheet, bool is_right[STRIP_MAX_CELLS])
{
    char text[CROSSWORD_CELL_SIZE];
    for (int cell = 0; cell < strip_cells(sheet->puzzle.strip); cell++)
        is_right[cell] = sheet_is_answer(
            sheet, cell, crossword_cell_text(&sheet->rebuses, sheet->letters[cell], text));
}

bool sheet_entry_is_all(const struct crossword_entry *entry, const bool *by_cell)
{
    for (int i = 0; i < entry->count; i++)
        if (!by_cell[entry->cells[i]])
            return false;
    return true;
}

bool sheet_shows_solution(const struct sheet *sheet, const struct player *viewer)
{
    const char *author = field_text(json_object_get(sheet->about, "author"), "id", NULL);
    const char *maker = field_text(sheet->about, "maker", author);
    return sheet->has_solution &&
           (sheet->solved || (viewer->id[0] && text_equal(maker, viewer->id)));
}

void sheet_copy_invite(const struct room *room, char invite[DIGEST_SIZE])
{
    char purpose[2 * SECRET_SIZE];
    snprintf(purpose, sizeof purpose, "copy %s", room->common.invite);
    secret_digest(purpose, invite);
    invite[SECRET_SIZE - 1] = '\0';
}

bool sheet_may_copy(const struct room *source, const struct command *cmd, struct error *err)
{
    if (classwork_binds(source, &cmd->actor))
        return error_set(err, ERR_FORBIDDEN, "assigned",
                         "only the teacher can copy the puzzle of an assignment");
    char invite[DIGEST_SIZE];
    sheet_copy_invite(source, invite);
    return (source->common.invite[0] &&
            secret_matches(field_text(cmd->args, "invite", NULL), invite)) ||
           access_check(&source->common, cmd, ACCESS_CONTRIBUTOR, err);
}

json_t *sheet_composition(const struct sheet *sheet)
{
    json_t *composition = json_deep_copy(sheet->about);
    json_object_set_new(composition, "puzzle", crossword_to_json(&sheet->puzzle));
    return composition;
}

static void open_sheet(struct room *room)
{
    struct sheet *sheet = room->state = xcalloc(1, sizeof *sheet);
    sheet->about = json_object();
    sheet->solvers = json_array();
}

static void close_sheet(struct room *room)
{
    struct sheet *sheet = room->state;
    crossword_free(&sheet->puzzle);
    free(sheet->rebuses.texts);
    json_decref(sheet->about);
    json_decref(sheet->preface);
    json_decref(sheet->sequel);
    json_decref(sheet->solvers);
    classwork_free(sheet->classwork);
    free(sheet);
}

static void replace_player(struct room *room, const char *old_id, const struct player *player)
{
    struct sheet *sheet = room->state;
    player_replace_in(sheet->about, old_id, player);
    player_replace_in(sheet->solvers, old_id, player);
    player_replace_in(sheet->sequel, old_id, player);
    classwork_replace_player(sheet, old_id, player);
}

static struct plan plan(struct room *room)
{
    outline_tell_progress(room);
    return classwork_plan(room);
}

const struct game crossword_game = {
    .kind = "crossword",
    .collection = "crosswords",
    .create = {"create", ACCESS_WATCHER, api_create_crossword, sheet_decide_creation,
               sheet_prepare_creation, making_job_release},
    .commands = sheet_commands,
    .services = crossword_services,
    .queries = sheet_queries,
    .open = open_sheet,
    .close = close_sheet,
    .apply = sheet_apply,
    .view = sheet_view,
    .summarise = sheet_summarise,
    .status = sheet_status,
    .creations = classwork_creations,
    .questions = making_job_questions,
    .shares_with_contributors = true,
    .replace_player = replace_player,
    .decide_departure = classwork_decide_departure,
    .save = sheet_save,
    .load = sheet_load,
    .plan = plan,
    .start = originals_start,
    .watch = outline_watch,
    .unwatch = outline_unwatch,
};
