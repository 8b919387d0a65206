#include "server/games/crossword/grid/puzzle_json.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "server/runtime/fields.h"

#include <utf8proc.h>

static json_t *take_string(struct buffer *text)
{
    json_t *string = json_string(text->size ? text->data : "");
    buffer_free(text);
    return string;
}

json_t *crossword_place_to_json(struct strip strip, int cell)
{
    return cell == STRIP_NOWHERE ? json_null()
                                 : json_pack("[i, i]", strip_x(strip, cell), strip_y(strip, cell));
}

int crossword_place_from_json(struct strip strip, const json_t *place)
{
    int64_t x, y;
    bool is_pair = json_array_size(place) == 2;
    if (!json_to_int64(is_pair ? json_array_get(place, 0) : json_object_get(place, "x"), &x) ||
        !json_to_int64(is_pair ? json_array_get(place, 1) : json_object_get(place, "y"), &y) ||
        x < 0 || y < 0 || x >= strip.length || y >= strip.width)
        return STRIP_NOWHERE;
    return strip_cell(strip, (int)x, (int)y);
}

json_t *crossword_bits_to_json(struct strip strip, const uint8_t *bits, const char *const *names)
{
    json_t *lists = json_object();
    for (unsigned bit = 0; names[bit]; bit++) {
        json_t *places = json_array();
        for (int cell = 0; cell < strip_cells(strip); cell++)
            if (bits[cell] >> bit & 1)
                json_array_append_new(places, crossword_place_to_json(strip, cell));
        json_object_set_new(lists, names[bit], places);
    }
    return lists;
}

json_t *crossword_rows_to_json(struct strip strip, const uint32_t *cells)
{
    json_t *rows = json_array();
    for (int y = 0; y < strip.width; y++) {
        struct buffer row = {0};
        for (int x = 0; x < strip.length; x++)
            crossword_append_cell(&row, cells[strip_cell(strip, x, y)]);
        json_array_append_new(rows, take_string(&row));
    }
    return rows;
}

static json_t *text_at(struct strip strip, int cell, const char *text)
{
    return json_pack("{s:i, s:i, s:s}", "x", strip_x(strip, cell), "y", strip_y(strip, cell),
                     "text", text);
}

void crossword_add_letters(json_t *json, struct strip strip, const uint32_t *cells,
                           const struct rebuses *rebuses)
{
    uint32_t firsts[STRIP_MAX_CELLS];
    json_t *rebus = json_array();
    memcpy(firsts, cells, sizeof firsts);
    for (int cell = 0; cell < strip_cells(strip); cell++) {
        char text[CROSSWORD_CELL_SIZE];
        if (!crossword_is_rebus(cells[cell]))
            continue;
        json_array_append_new(
            rebus, text_at(strip, cell, crossword_cell_text(rebuses, cells[cell], text)));
        utf8proc_iterate((const utf8proc_uint8_t *)text, -1, (utf8proc_int32_t *)&firsts[cell]);
    }
    json_object_set_new(json, "rows", crossword_rows_to_json(strip, firsts));
    if (strip_rules_of(strip)->has_trimmings)
        json_object_set(json, "rebus", rebus);
    json_decref(rebus);
}

void crossword_add_layout(json_t *json, const struct crossword *puzzle)
{
    struct strip strip = puzzle->strip;
    json_object_update_new(json, json_pack("{s:i, s:i, s:s}", "length", strip.length, "width",
                                           strip.width, "topology",
                                           strip_topology_names[strip.topology]));
    if (!strip_rules_of(strip)->has_trimmings)
        return;
    json_t *labels = json_array();
    for (int cell = 0; crossword_is_variety(puzzle) && cell < strip_cells(strip); cell++)
        if (puzzle->labels[cell][0])
            json_array_append_new(labels, text_at(strip, cell, puzzle->labels[cell]));
    json_object_update_new(
        json, json_pack("{s:o, s:b, s:o}", "styles",
                        crossword_bits_to_json(strip, puzzle->styles, cell_style_names), "variety",
                        crossword_is_variety(puzzle), "labels", labels));
}

/* NULL if a rebus or a sign is part of it, since an `answer` has one letter for each cell. */
static json_t *answer_to_json(const struct crossword *puzzle, const struct crossword_entry *entry)
{
    struct buffer answer = {0};
    for (int i = 0; i < entry->count; i++) {
        uint32_t code = puzzle->cells[entry->cells[i]];
        if (crossword_is_filled(code) && !crossword_is_letter(code)) {
            buffer_free(&answer);
            return NULL;
        }
        crossword_append_cell(&answer, code);
    }
    return take_string(&answer);
}

static json_t *entry_to_json(const struct crossword *puzzle, const struct crossword_entry *entry,
                             bool with_answer)
{
    struct strip strip = puzzle->strip;
    bool is_variety = crossword_is_variety(puzzle);
    json_t *cells = json_array();
    for (int i = 0; i < entry->count; i++)
        json_array_append_new(cells, crossword_place_to_json(strip, entry->cells[i]));
    return json_pack("{s:i, s:s, s:o, s:s, s:s*, s:b, s:b, s:o*, s:s*, s:s*}", "number",
                     entry->number, "direction", crossword_direction_names[entry->direction],
                     "cells", cells, "clue", entry->clue ? entry->clue : "", "enumeration",
                     entry->enumeration[0] ? entry->enumeration : NULL, "crosses_seam",
                     crossword_crosses_seam(strip, entry), "loops", entry->loops, "answer",
                     with_answer ? answer_to_json(puzzle, entry) : NULL, "label",
                     is_variety ? entry->label : NULL, "list",
                     is_variety && entry->list[0] ? entry->list : NULL);
}

json_t *crossword_entries_to_json(const struct crossword *puzzle, bool with_answers)
{
    json_t *entries = json_array();
    for (size_t i = 0; i < puzzle->entry_count; i++)
        json_array_append_new(entries, entry_to_json(puzzle, &puzzle->entries[i], with_answers));
    return entries;
}

json_t *crossword_to_json(const struct crossword *puzzle)
{
    json_t *json = json_object();
    crossword_add_layout(json, puzzle);
    crossword_add_letters(json, puzzle->strip, puzzle->cells, &puzzle->rebuses);
    json_object_set_new(json, "entries", crossword_entries_to_json(puzzle, true));
    return json;
}

static bool rows_from_json(const json_t *rows, struct strip strip, uint32_t *cells)
{
    if (json_array_size(rows) != (size_t)strip.width)
        return false;
    for (int y = 0; y < strip.width; y++) {
        const char *row = json_string_value(json_array_get(rows, (size_t)y));
        if (!row || text_count_characters(row) != (size_t)strip.length)
            return false;
        for (int x = 0; x < strip.length; x++) {
            utf8proc_int32_t letter;
            row += utf8proc_iterate((const utf8proc_uint8_t *)row, -1, &letter);
            if (crossword_is_rebus((uint32_t)letter))
                return false;
            cells[strip_cell(strip, x, y)] = (uint32_t)letter;
        }
    }
    return true;
}

static bool rebus_from_json(const json_t *items, struct strip strip, uint32_t *cells,
                            struct rebuses *rebuses, struct error *err)
{
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        int cell = crossword_place_from_json(strip, item);
        char text[CROSSWORD_CELL_SIZE], first[CROSSWORD_CELL_SIZE];
        if (!crossword_normalise_cell(strip, field_text(item, "text", ""), text))
            return error_field(err, "rebus",
                               "rebus[%zu].text must be 1 to %d letters, digits or signs", i,
                               CROSSWORD_MAX_REBUS);
        if (cell != STRIP_NOWHERE)
            crossword_cell_text(rebuses, cells[cell], first);
        if (cell == STRIP_NOWHERE || strncmp(text, first, strlen(first)) != 0)
            return error_field(
                err, "rebus",
                "rebus[%zu] must name a cell in which rows has its first character or '.'", i);
        crossword_put_cell(cells, rebuses, cell, text);
    }
    return true;
}

bool crossword_letters_from_json(const json_t *json, struct strip strip, uint32_t *cells,
                                 struct rebuses *rebuses)
{
    struct error ignored;
    return rows_from_json(json_object_get(json, "rows"), strip, cells) &&
           rebus_from_json(json_object_get(json, "rebus"), strip, cells, rebuses, &ignored);
}

static bool styles_from_json(const json_t *styles, struct crossword *puzzle, struct error *err)
{
    for (unsigned bit = 0; cell_style_names[bit]; bit++) {
        const json_t *places = json_object_get(styles, cell_style_names[bit]);
        for (size_t i = 0; i < json_array_size(places); i++) {
            int cell = crossword_place_from_json(puzzle->strip, json_array_get(places, i));
            if (cell == STRIP_NOWHERE)
                return error_field(err, "styles", "styles.%s must be [x, y] pairs on the grid",
                                   cell_style_names[bit]);
            puzzle->styles[cell] |= 1u << bit;
        }
    }
    return true;
}

static bool labels_from_json(const json_t *items, struct crossword *puzzle, struct error *err)
{
    puzzle->labels = xcalloc(STRIP_MAX_CELLS, sizeof *puzzle->labels);
    for (size_t i = 0; i < json_array_size(items); i++) {
        int cell = crossword_place_from_json(puzzle->strip, json_array_get(items, i));
        if (cell == STRIP_NOWHERE)
            return error_field(err, "labels", "labels[%zu] must name a cell of the grid", i);
        TEXT_COPY(puzzle->labels[cell], field_text(json_array_get(items, i), "text", ""));
    }
    return true;
}

bool crossword_trimmings_from_json(const json_t *json, struct crossword *puzzle, struct error *err)
{
    const json_t *rebus = json_object_get(json, "rebus");
    bool is_variety = field_boolean(json, "variety", false);
    if (!styles_from_json(json_object_get(json, "styles"), puzzle, err))
        return false;
    const char *used = json_array_size(rebus) ? "rebus" : is_variety ? "variety" : NULL;
    for (int cell = 0; cell < strip_cells(puzzle->strip); cell++)
        used = puzzle->styles[cell] ? "styles" : used;
    if (used && !strip_rules_of(puzzle->strip)->has_trimmings)
        return error_field(err, used, "%s needs the topology flat", used);
    return rebus_from_json(rebus, puzzle->strip, puzzle->cells, &puzzle->rebuses, err) &&
           (!is_variety || labels_from_json(json_object_get(json, "labels"), puzzle, err));
}

static bool entry_from_json(const json_t *json, struct strip strip, struct crossword_entry *entry)
{
    const json_t *cells = json_object_get(json, "cells");
    if (!json_array_size(cells) || json_array_size(cells) > CROSSWORD_MAX_ENTRY)
        return false;
    entry->number = (int)field_integer(json, "number", 0);
    entry->direction =
        (enum crossword_direction)field_choice(json, "direction", crossword_direction_names, 0);
    entry->loops = field_boolean(json, "loops", false);
    entry->clue = xstrdup(field_text(json, "clue", ""));
    TEXT_COPY(entry->enumeration, field_text(json, "enumeration", ""));
    TEXT_COPY(entry->label, field_text(json, "label", ""));
    TEXT_COPY(entry->list, field_text(json, "list", ""));
    for (size_t i = 0; i < json_array_size(cells); i++) {
        int cell = crossword_place_from_json(strip, json_array_get(cells, i));
        if (cell == STRIP_NOWHERE)
            return false;
        entry->cells[entry->count++] = (int16_t)cell;
    }
    return true;
}

bool crossword_from_json(const json_t *json, struct crossword *puzzle)
{
    puzzle->strip =
        (struct strip){(int)field_integer(json, "length", 0), (int)field_integer(json, "width", 0),
                       field_choice(json, "topology", strip_topology_names, STRIP_MOBIUS)};
    if (!strip_is_sound(puzzle->strip))
        return false;
    const json_t *entries = json_object_get(json, "entries");
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (!entry_from_json(json_array_get(entries, i), puzzle->strip,
                             crossword_add_entry(puzzle)))
            return false;
    struct error ignored;
    return rows_from_json(json_object_get(json, "rows"), puzzle->strip, puzzle->cells) &&
           crossword_trimmings_from_json(json, puzzle, &ignored);
}
