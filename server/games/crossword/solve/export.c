/* A crossword as a file. Ask sheet_shows_solution() before any answer goes into one. */
#include "engine/base/text.h"
#include "engine/crossword/print/print.h"
#include "generated/api_fields.h"
#include "server/games/crossword/classwork/classwork.h"
#include "server/games/crossword/grid/puzzle_file.h"
#include "server/games/crossword/pictures/queries.h"
#include "server/games/crossword/solve/copies.h"
#include "server/games/crossword/solve/sheet.h"

#include <stdio.h>

enum shown_letters { LETTERS_NONE, LETTERS_PROGRESS, LETTERS_SOLUTION };

static const char *const letters_names[] = {"none", "progress", "solution", NULL};

static const char *byline_of(const struct sheet *sheet)
{
    return field_text(json_object_get(sheet->about, "author"), "name",
                      field_text(sheet->about, "byline", NULL));
}

static void export_svg(const struct room *room, struct command *cmd)
{
    const struct sheet *sheet = room->state;
    const json_t *args = cmd->args;
    int letters = field_choice(args, "letters", letters_names, LETTERS_NONE);
    struct print_job job = {
        .puzzle = &sheet->puzzle,
        .letters = letters == LETTERS_SOLUTION   ? sheet->puzzle.cells
                   : letters == LETTERS_PROGRESS ? sheet->letters
                                                 : NULL,
        .title = field_text(sheet->about, "title", NULL),
        .byline = field_text(sheet->about, "daily", byline_of(sheet)),
        .rebuses = letters == LETTERS_SOLUTION ? &sheet->puzzle.rebuses : &sheet->rebuses,
        .intro = field_text(sheet->preface, "intro", NULL),
        .copyright = field_text(sheet->preface, "copyright", NULL),
        .layout = field_choice(args, "layout", print_layout_names, PRINT_FLAT),
        .paper = field_choice(args, "paper", print_paper_names, PRINT_A4),
        .language = field_choice(field_is_given(args, "language") ? args : sheet->about, "language",
                                 print_language_names, PRINT_ENGLISH),
        .page = (int)field_integer(args, "page", 0),
    };
    struct buffer svg = {0};
    struct error err;
    if (!crossword_print(&job, &svg, &err)) {
        command_fail(cmd, &err);
        return;
    }
    char name[64];
    snprintf(name, sizeof name, "crossword-%s-%s.svg", room->id, print_layout_names[job.layout]);
    command_answer_file(cmd, &svg, "image/svg+xml", name);
}

static bool has_letters(const struct sheet *sheet)
{
    for (int cell = 0; cell < strip_cells(sheet->puzzle.strip); cell++)
        if (crossword_is_filled(sheet->letters[cell]))
            return true;
    return false;
}

/* Unless `letters` says otherwise, it holds all that the caller may see. */
static void export_file(const struct room *room, struct command *cmd)
{
    const struct sheet *sheet = room->state;
    bool is_whole = !field_is_given(cmd->args, "letters");
    int letters = field_choice(cmd->args, "letters", letters_names, LETTERS_PROGRESS);
    struct puzzle_export job = {
        .puzzle = &sheet->puzzle,
        .with_solution =
            (is_whole || letters == LETTERS_SOLUTION) && sheet_shows_solution(sheet, &cmd->actor),
        .saved = letters == LETTERS_PROGRESS && has_letters(sheet) ? sheet->letters : NULL,
        .title = field_text(sheet->about, "title", NULL),
        .saved_rebuses = &sheet->rebuses,
        .author = byline_of(sheet),
        .language = field_text(sheet->about, "language", NULL),
        .difficulty = field_text(sheet->about, "difficulty", NULL),
        .extras = json_object_get(sheet->about, "extras"),
    };
    puzzle_file_answer(cmd, &job, "crossword", room->id);
}

static void answer_export(struct room *room, struct command *cmd)
{
    const struct sheet *sheet = room->state;
    int letters = field_choice(cmd->args, "letters", letters_names, LETTERS_NONE);
    if (letters == LETTERS_SOLUTION && !sheet_shows_solution(sheet, &cmd->actor)) {
        command_refuse(cmd, ERR_FORBIDDEN, "unsolved",
                       "only whoever made the puzzle sees its solution before it is solved");
        return;
    }
    if (text_equal(field_text(cmd->args, "format", ""), "svg"))
        export_svg(room, cmd);
    else
        export_file(room, cmd);
}

const struct query_spec sheet_queries[] = {
    {"export", api_export_crossword, answer_export},
    {"picture", api_get_crossword_picture, sheet_answer_picture},
    {"preview", preview_fields, sheet_answer_preview, .is_internal = true},
    {"composition", composition_fields, composition_answer, .is_internal = true,
     .judges_access = true},
    {"source", NULL, classwork_answer_source, .is_internal = true},
    {"enrolment", NULL, classwork_answer_enrolment, .is_internal = true, .judges_access = true},
    {0},
};
