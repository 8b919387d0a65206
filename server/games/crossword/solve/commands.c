/* What solvers may do. No refusal here depends on an answer. */
#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/games/crossword/classwork/classwork.h"
#include "server/games/crossword/daily/records.h"

#include <ctype.h>
#include <stdio.h>

enum solve_scope { SCOPE_CELL, SCOPE_ENTRY, SCOPE_PUZZLE };
static const char *const scope_names[] = {"cell", "entry", "puzzle", NULL};

/* Reads the `x` and `y` of `object`, whose own name, if it has one, is in `prefix`. */
static bool read_cell(const struct sheet *sheet, const json_t *object, const char *prefix,
                      int *cell, struct error *err)
{
    struct strip strip = sheet->puzzle.strip;
    int x = (int)field_integer(object, "x", -1), y = (int)field_integer(object, "y", -1);
    bool is_x_bad = x < 0 || x >= strip.length, is_y_bad = y < 0 || y >= strip.width;
    char field[48];
    snprintf(field, sizeof field, "%s%s", prefix, is_y_bad && !is_x_bad ? "y" : "x");
    if (is_x_bad || is_y_bad)
        return error_field(err, field, "%s must be from 0 to %d", field,
                           (is_x_bad ? strip.length : strip.width) - 1);
    *cell = strip_cell(strip, x, y);
    return sheet->letters[*cell] != CROSSWORD_BLOCK ||
           error_field(err, field, "%s and y name (%d, %d), which is a block", field, x, y);
}

static json_t *letter_to_json(struct strip strip, int cell, const char *text, bool pencil)
{
    return json_pack("{s:i, s:i, s:s, s:o*}", "x", strip_x(strip, cell), "y", strip_y(strip, cell),
                     "letter", text, "pencil", pencil && text[0] ? json_true() : NULL);
}

static void finish_if_solved(const struct room *room, const bool *is_right,
                             const struct command *cmd, struct decision *out)
{
    const struct sheet *sheet = room->state;
    if (!sheet->has_solution || memchr(is_right, false, (size_t)strip_cells(sheet->puzzle.strip)))
        return;
    json_int_t elapsed_ms = stopwatch_read(&sheet->stopwatch, cmd->received_at_ms);
    events_add(&out->events, "solved", json_pack("{s:I}", "elapsed_ms", elapsed_ms), NULL);
    json_t *news = json_pack("{s:s, s:I}", "from", cmd->actor.id, "elapsed_ms", elapsed_ms);
    const char *owner = room->common.owner.id;
    if (owner[0] && !text_equal(owner, cmd->actor.id))
        decision_notify(out, owner, "puzzle_solved", json_deep_copy(news));
    decision_notify(out, cmd->actor.id, "puzzle_solved", news);
    report_at_once(room, cmd, out);
}

static bool decide_write(const struct room *room, const struct command *cmd, struct decision *out,
                         struct error *err)
{
    const struct sheet *sheet = room->state;
    if (!sheet_is_unsolved(sheet, err) || !classwork_allows(room, cmd, err))
        return false;
    struct strip strip = sheet->puzzle.strip;
    bool is_right[STRIP_MAX_CELLS] = {0};
    sheet_judge_letters(sheet, is_right);
    json_t *written = json_array();
    events_add(&out->events, "written",
               json_pack("{s:o, s:o}", "player", player_to_json(&cmd->actor), "cells", written),
               NULL);
    const json_t *items = json_object_get(cmd->args, "cells");
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        char name[40];
        int cell;
        snprintf(name, sizeof name, "cells[%zu].", i);
        if (!read_cell(sheet, item, name, &cell, err))
            return false;
        if (!classwork_gives_cell(room, &cmd->actor, cell))
            return error_set(err, ERR_FORBIDDEN, "not_your_arc",
                             "cells[%zu] is for someone in another arc to fill", i);
        const char *typed = field_text(item, "letter", "");
        char text[CROSSWORD_CELL_SIZE] = "";
        bool clears = !typed[0] || text_equal(typed, ".") || text_equal(typed, " ");
        snprintf(name, sizeof name, "cells[%zu].letter", i);
        if (!clears && !crossword_normalise_cell(strip, typed, text))
            return error_field(err, name, "%s must be %s, or empty to clear the cell", name,
                               strip_rules_of(strip)->has_trimmings
                                   ? "1 to 12 letters, digits or signs"
                                   : "one letter");
        is_right[cell] = sheet_is_answer(sheet, cell, text);
        json_array_append_new(
            written, letter_to_json(strip, cell, text, field_boolean(item, "pencil", false)));
    }
    finish_if_solved(room, is_right, cmd, out);
    daily_note_turn(room, cmd, out);
    return true;
}

static bool entry_has_cell(const struct crossword_entry *entry, int cell)
{
    for (int i = 0; i < entry->count; i++)
        if (entry->cells[i] == cell)
            return true;
    return false;
}

/* An entry is named by its number or one of its cells, and by its direction if that leaves two. */
static bool select_entry(const struct sheet *sheet, const json_t *args, bool *selected,
                         struct error *err)
{
    int number = (int)field_integer(args, "number", 0), cell = STRIP_NOWHERE;
    int direction = field_choice(args, "direction", crossword_direction_names, -1);
    if (!number && !field_is_given(args, "x"))
        return error_field(err, "number", "scope \"entry\" needs number and direction");
    if (field_is_given(args, "x") && !read_cell(sheet, args, "", &cell, err))
        return false;
    int found = 0;
    for (size_t i = 0; i < sheet->puzzle.entry_count; i++) {
        const struct crossword_entry *entry = &sheet->puzzle.entries[i];
        if ((number && entry->number != number) ||
            (cell != STRIP_NOWHERE && !entry_has_cell(entry, cell)) ||
            (direction >= 0 && (int)entry->direction != direction))
            continue;
        found++;
        for (int k = 0; k < entry->count; k++)
            selected[entry->cells[k]] = true;
    }
    if (!found)
        return error_field(err, number ? "number" : "direction",
                           "no entry has that %s and direction", number ? "number" : "cell");
    return found == 1 || direction >= 0 ||
           error_field(err, "direction", "more than one entry fits; give direction");
}

/* Sets the items of the zeroed `selected` that the scope in `args` covers. */
static bool select_cells(const struct sheet *sheet, const json_t *args, bool *selected,
                         struct error *err)
{
    int cell;
    switch (field_choice(args, "scope", scope_names, SCOPE_PUZZLE)) {
    case SCOPE_CELL:
        if (!read_cell(sheet, args, "", &cell, err))
            return false;
        selected[cell] = true;
        return true;
    case SCOPE_ENTRY:
        return select_entry(sheet, args, selected, err);
    default:
        for (cell = 0; cell < strip_cells(sheet->puzzle.strip); cell++)
            selected[cell] = sheet->letters[cell] != CROSSWORD_BLOCK;
        return true;
    }
}

/* The cells that a check or a reveal is about: those of its scope in which its sender may write. */
static bool select_for_help(const struct room *room, const struct command *cmd, bool *selected,
                            struct error *err)
{
    const struct sheet *sheet = room->state;
    if (!classwork_allows(room, cmd, err) || !sheet_has_solution(sheet, err) ||
        !select_cells(sheet, cmd->args, selected, err))
        return false;
    for (int cell = 0; cell < strip_cells(sheet->puzzle.strip); cell++)
        selected[cell] = selected[cell] && classwork_gives_cell(room, &cmd->actor, cell);
    return true;
}

static json_t *help_to_json(const struct command *cmd)
{
    return json_pack("{s:o, s:s}", "player", player_to_json(&cmd->actor), "scope",
                     field_text(cmd->args, "scope", ""));
}

static bool decide_check(const struct room *room, const struct command *cmd, struct decision *out,
                         struct error *err)
{
    const struct sheet *sheet = room->state;
    struct strip strip = sheet->puzzle.strip;
    bool selected[STRIP_MAX_CELLS] = {0}, is_right[STRIP_MAX_CELLS] = {0};
    if (!select_for_help(room, cmd, selected, err))
        return false;
    sheet_judge_letters(sheet, is_right);
    json_t *right = json_array(), *wrong = json_array();
    for (int cell = 0; cell < strip_cells(strip); cell++)
        if (selected[cell] && sheet->letters[cell] != CROSSWORD_OPEN)
            json_array_append_new(is_right[cell] ? right : wrong,
                                  crossword_place_to_json(strip, cell));
    out->result = json_pack("{s:o, s:o}", "right", right, "wrong", wrong);
    if (!sheet->solved) {
        json_t *data = help_to_json(cmd);
        json_object_update_new(data, json_deep_copy(out->result));
        events_add(&out->events, "checked", data, NULL);
        daily_note_turn(room, cmd, out);
    }
    return true;
}

static bool decide_reveal(const struct room *room, const struct command *cmd, struct decision *out,
                          struct error *err)
{
    const struct sheet *sheet = room->state;
    struct strip strip = sheet->puzzle.strip;
    bool selected[STRIP_MAX_CELLS] = {0}, is_right[STRIP_MAX_CELLS] = {0};
    if (!select_for_help(room, cmd, selected, err))
        return false;
    sheet_judge_letters(sheet, is_right);
    if (sheet->solved)
        return true;
    json_t *data = help_to_json(cmd), *changed = json_array(), *right = json_array();
    for (int cell = 0; cell < strip_cells(strip); cell++) {
        if (!selected[cell])
            continue;
        char answer[CROSSWORD_CELL_SIZE];
        crossword_cell_text(&sheet->puzzle.rebuses, sheet->puzzle.cells[cell], answer);
        json_array_append_new(right, crossword_place_to_json(strip, cell));
        if (!is_right[cell])
            json_array_append_new(changed, letter_to_json(strip, cell, answer, false));
        is_right[cell] = true;
    }
    json_object_set_new(data, "cells", changed);
    json_object_set_new(data, "right", right);
    events_add(&out->events, "revealed", data, NULL);
    finish_if_solved(room, is_right, cmd, out);
    daily_note_turn(room, cmd, out);
    return true;
}

static bool decide_timer(const struct room *room, const struct command *cmd, struct decision *out,
                         struct error *err)
{
    const struct sheet *sheet = room->state;
    if (!sheet_is_unsolved(sheet, err) || !classwork_allows(room, cmd, err))
        return false;
    /* Resuming always counts: a timer that has idled to a stop is still marked as running. */
    if (text_equal(cmd->name, "resume"))
        events_add(&out->events, "resumed", json_object(), NULL);
    else if (sheet->stopwatch.running)
        events_add(&out->events, "paused", json_object(), NULL);
    return true;
}

/* The latest counts, so that nobody can stand in the way of the others with a dead link. */
static bool decide_continue(const struct room *room, const struct command *cmd,
                            struct decision *out, struct error *err)
{
    const struct sheet *sheet = room->state;
    const char *next = field_text(cmd->args, "next", "");
    for (const char *at = next; *at; at++)
        if (!isalnum((unsigned char)*at))
            return error_field(err, "next", "next must be a crossword's id");
    if (!text_equal(field_text(sheet->sequel, "next", NULL), next))
        events_add(&out->events, "continued",
                   json_pack("{s:o, s:s}", "player", player_to_json(&cmd->actor), "next", next),
                   NULL);
    return true;
}

const struct command_spec sheet_commands[] = {
    {"write", ACCESS_CONTRIBUTOR, api_write_letters, decide_write},
    {"check", ACCESS_CONTRIBUTOR, api_check_letters, decide_check},
    {"reveal", ACCESS_EDITOR, api_reveal_letters, decide_reveal},
    {"pause", ACCESS_CONTRIBUTOR, NULL, decide_timer},
    {"resume", ACCESS_CONTRIBUTOR, NULL, decide_timer},
    {"continue", ACCESS_CONTRIBUTOR, api_continue_crossword, decide_continue},
    {"deal", ACCESS_OWNER, api_deal_arcs, arcs_decide_deal},
    {"place", ACCESS_OWNER, api_place_pupil, arcs_decide_place},
    {"review_arcs", ACCESS_SERVER, NULL, arcs_decide_review},
    {"report", ACCESS_SERVER, NULL, report_decide},
    {"enrol", ACCESS_SERVER, classwork_pupil_fields, classwork_decide_enrol},
    {"dismiss", ACCESS_SERVER, classwork_pupil_fields, classwork_decide_dismiss},
    {"rules", ACCESS_SERVER, classwork_rules_fields, classwork_decide_rules},
    {0},
};
