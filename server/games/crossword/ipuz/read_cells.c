/* Reads a file's grids: what each cell holds, and how it looks. */
#include "engine/base/html.h"
#include "engine/base/text.h"
#include "server/games/crossword/ipuz/reader.h"
#include "server/runtime/fields.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

static bool check_shape(struct ipuz_reader *reader, const char *name)
{
    const json_t *rows = json_object_get(reader->file, name);
    int height = reader->puzzle.strip.width;
    if (json_array_size(rows) != (size_t)height)
        return ipuz_refuse(reader, "damaged", "\"%s\" has %zu rows, not %d", name,
                           json_array_size(rows), height);
    for (size_t y = 0; y < (size_t)height; y++)
        if (json_array_size(json_array_get(rows, y)) != (size_t)reader->columns)
            return ipuz_refuse(reader, "damaged", "row %zu of \"%s\" does not have %d cells", y + 1,
                               name, reader->columns);
    return true;
}

static const json_t *cell_in(const struct ipuz_reader *reader, const char *grid, int cell)
{
    struct strip strip = reader->puzzle.strip;
    const json_t *rows = json_object_get(reader->file, grid);
    return json_array_get(json_array_get(rows, (size_t)strip_y(strip, cell)),
                          (size_t)strip_x(strip, cell));
}

/* True if `label` is the file's mark for a "block" or for an "empty" cell. */
static bool is_mark(const struct ipuz_reader *reader, const char *label, const char *name)
{
    char mark[IPUZ_LABEL_SIZE];
    ipuz_label(json_object_get(reader->file, name), mark);
    return text_equal(label, mark[0] ? mark : text_equal(name, "block") ? "#" : "0");
}

static void add_label(struct ipuz_reader *reader, int cell, const json_t *value)
{
    char part[IPUZ_LABEL_SIZE], whole[2 * IPUZ_LABEL_SIZE], *label = reader->labels[cell];
    ipuz_label(value, part);
    if (!part[0] || is_mark(reader, part, "empty") || text_equal(part, "0") ||
        text_equal(part, "#"))
        return;
    snprintf(whole, sizeof whole, "%s%s%s", label, *label ? "/" : "", part);
    text_copy(label, IPUZ_LABEL_SIZE, whole);
}

static void read_bars(struct crossword *puzzle, int cell, const char *sides)
{
    struct strip strip = puzzle->strip;
    const int owners[] = {strip_left(strip, cell), cell, strip_up(strip, cell), cell};
    for (int side = 0; side < 4; side++)
        if (strchr(sides, "LRTB"[side]) && owners[side] != STRIP_NOWHERE)
            puzzle->styles[owners[side]] |= side < 2 ? CELL_BAR_RIGHT : CELL_BAR_BELOW;
}

/* Takes out of `style` what the puzzle itself can hold, and says if more is left than it shows. */
static void read_trimmings(struct ipuz_reader *reader, int cell, json_t *style)
{
    static const char *const shown[] = {"highlight", "color", "barred", NULL};
    uint8_t *styles = &reader->puzzle.styles[cell];
    const char *corner, *colour = field_text(style, "color", "FFFFFF");
    bool is_coloured = strcasecmp(colour + (*colour == '#'), "FFFFFF") != 0;
    json_t *mark;
    json_object_foreach (json_object_get(style, "mark"), corner, mark)
        add_label(reader, cell, mark);
    json_object_del(style, "mark");
    *styles |= field_is_given(style, "shapebg") ? CELL_CIRCLED : 0;
    *styles |= is_coloured || field_boolean(style, "highlight", false) ? CELL_SHADED : 0;
    if (text_equal(field_text(style, "shapebg", ""), "circle"))
        json_object_del(style, "shapebg");
    json_t *unshown = extras_unknown_members(style, shown);
    if (is_coloured || json_object_size(unshown))
        ipuz_note(reader->notes, "styles_simplified",
                  "colours show as one shade and shapes as circles; pictures do not show");
    json_decref(unshown);
}

/* A letter in "puzzle" is there from the start. One that is not the solution's is only a hint. */
static void read_given_letter(struct ipuz_reader *reader, int cell, json_t *object)
{
    struct crossword *puzzle = &reader->puzzle;
    char given[CROSSWORD_CELL_SIZE], known[CROSSWORD_CELL_SIZE];
    char *typed = ipuz_line(reader, json_object_get(object, "value"), CROSSWORD_CELL_SIZE);
    bool is_letter = json_is_string(json_object_get(object, "value")) &&
                     crossword_normalise_cell(puzzle->strip, typed, given);
    free(typed);
    if (!is_letter)
        return;
    if (puzzle->cells[cell] != CROSSWORD_OPEN &&
        !text_equal(given, crossword_cell_text(&puzzle->rebuses, puzzle->cells[cell], known))) {
        ipuz_note(reader->notes, "hint_dropped", "a hint that was printed in a cell does not show");
        return;
    }
    crossword_put_cell(puzzle->cells, &puzzle->rebuses, cell, given);
    puzzle->styles[cell] |= CELL_GIVEN;
    json_object_del(object, "value");
}

static const json_t *named_style(struct ipuz_reader *reader, const json_t *object)
{
    const char *name = field_text(object, "style", NULL);
    const json_t *style = name ? json_object_get(reader->styles, name) : NULL;
    if (name && !style)
        ipuz_note(reader->notes, "styles_simplified",
                  "a cell's style is missing, or too long to keep");
    return style;
}

static void read_style(struct ipuz_reader *reader, int cell, const json_t *object)
{
    static const char *const known[] = {"cell", NULL};
    struct strip strip = reader->puzzle.strip;
    json_t *kept = json_deep_copy(object);
    const json_t *named = named_style(reader, object);
    const json_t *stated = named ? named : json_object_get(kept, "style");
    read_bars(&reader->puzzle, cell, field_text(stated, "barred", ""));
    if (strip_rules_of(strip)->has_trimmings) {
        if (named)
            json_object_set_new(kept, "style", json_deep_copy(named));
        read_trimmings(reader, cell, json_object_get(kept, "style"));
        read_given_letter(reader, cell, kept);
    } else if (json_is_object(stated) &&
               json_object_size(stated) > field_is_given(stated, "barred")) {
        ipuz_note(reader->notes, "styles_hidden",
                  "circles and colours do not show on a Möbius strip");
    }
    json_t *style = json_object_get(kept, "style");
    json_object_del(style, "barred");
    if (json_is_object(style) && !json_object_size(style))
        json_object_del(kept, "style");
    char key[EXTRAS_KEY_SIZE];
    ipuz_keep_extras(reader, "cells", extras_cell_key(strip, cell, key), kept, known);
    json_decref(kept);
}

/* Where a file gives a cell several values, whether as a list or by direction, it is the first. */
static const json_t *one_value(struct ipuz_reader *reader, const json_t *value)
{
    size_t choices = 1;
    if (json_is_object(value) && field_is_given(value, "value")) {
        value = json_object_get(value, "value");
    } else if (json_is_object(value)) {
        const json_t *across = json_object_get(value, "Across"),
                     *down = json_object_get(value, "Down");
        choices += across && down && !json_equal(across, down);
        value = across ? across : down;
    }
    for (; json_is_array(value); value = json_array_get(value, 0))
        choices += json_array_size(value) > 1;
    if (choices > 1)
        ipuz_note(reader->notes, "alternatives_dropped",
                  "a cell that allows several answers has only the first");
    return value;
}

/* Some programs fill an unsolved grid with its numbers. A "0" in quotes is a digit where cells may
 * hold one, unless it is the file's own mark. */
static bool means_no_letter(const struct ipuz_reader *reader, int cell, const json_t *value,
                            const char *text)
{
    bool takes_signs = strip_rules_of(reader->puzzle.strip)->has_trimmings;
    if (json_is_number(value) && text_equal(text, reader->labels[cell]))
        return true;
    if (takes_signs && json_is_string(value) && text_equal(text, "0"))
        return json_equal(value, json_object_get(reader->file, "empty"));
    return !text[strspn(text, takes_signs && reader->extension ? " ." : " ?.")] ||
           is_mark(reader, text, "empty");
}

static bool read_letter(struct ipuz_reader *reader, int cell, const json_t *value)
{
    struct crossword *puzzle = &reader->puzzle;
    char number[IPUZ_LABEL_SIZE], text[CROSSWORD_CELL_SIZE] = "";
    ipuz_label(value, number);
    unsigned ignored = 0;
    char *typed = html_to_line(json_is_string(value) ? json_string_value(value) : number, &ignored);
    bool is_block = is_mark(reader, typed, "block");
    bool fits = is_block || means_no_letter(reader, cell, value, typed) ||
                crossword_normalise_cell(puzzle->strip, typed, text);
    free(typed);
    crossword_put_cell(puzzle->cells, &puzzle->rebuses, cell, is_block ? "#" : text);
    if (fits)
        return true;
    int row = strip_y(puzzle->strip, cell) + 1, column = strip_x(puzzle->strip, cell) + 1;
    (void)ipuz_refuse(reader, "cell",
                      "row %d, column %d holds \"%s\"; a cell takes one letter or, in a flat "
                      "grid, up to %d letters, digits and signs",
                      row, column, number, CROSSWORD_MAX_REBUS);
    error_add_number(reader->err, "row", row);
    error_add_number(reader->err, "column", column);
    return false;
}

/* `letters` names the grid that has them. */
static bool read_cell(struct ipuz_reader *reader, int cell, const char *letters)
{
    const json_t *object = cell_in(reader, "puzzle", cell);
    const json_t *shown = json_is_object(object) ? json_object_get(object, "cell") : object;
    char label[IPUZ_LABEL_SIZE];
    ipuz_label(shown, label);
    if (!object || json_is_null(object) || is_mark(reader, label, "block")) {
        reader->puzzle.cells[cell] = CROSSWORD_BLOCK;
    } else {
        add_label(reader, cell, shown);
        if (!read_letter(reader, cell, one_value(reader, cell_in(reader, letters, cell))))
            return false;
    }
    if (json_is_object(object))
        read_style(reader, cell, object);
    return true;
}

/* A named style is copied into every cell that uses it, so a long one, such as a picture, is not.
 */
static json_t *short_styles(const json_t *file)
{
    enum { MAX_STYLE_BYTES = 200 };
    json_t *styles = json_object(), *style;
    const char *name;
    json_object_foreach (json_object_get(file, "styles"), name, style)
        if (json_is_object(style) && json_dumpb(style, NULL, 0, JSON_COMPACT) <= MAX_STYLE_BYTES)
            json_object_set(styles, name, style);
    return styles;
}

bool ipuz_read_cells(struct ipuz_reader *reader)
{
    bool takes_saved = !reader->for_solving && !field_is_given(reader->file, "solution");
    const char *letters = takes_saved ? "saved" : "solution";
    if (!check_shape(reader, "puzzle") ||
        (field_is_given(reader->file, letters) && !check_shape(reader, letters)))
        return false;
    if (takes_saved)
        ipuz_note(reader->notes, "no_solution",
                  "the file has no solution; any letters are a solver's");
    else if (field_is_given(reader->file, "saved"))
        ipuz_note(reader->notes, "progress_dropped", "a solver's letters were left out");
    json_t *styles = short_styles(reader->file);
    bool ok = true;
    reader->styles = styles;
    for (int cell = 0; ok && cell < strip_cells(reader->puzzle.strip); cell++)
        ok = read_cell(reader, cell, letters);
    json_decref(styles);
    return ok;
}
