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

static json_t *entry_to_json(const struct crossword *puzzle, const struct crossword_entry *entry,
                             bool with_answer)
{
    struct strip strip = puzzle->strip;
    json_t *cells = json_array();
    struct buffer answer = {0};
    for (int i = 0; i < entry->count; i++) {
        int cell = entry->cells[i];
        json_array_append_new(cells,
                              json_pack("[i, i]", strip_x(strip, cell), strip_y(strip, cell)));
        if (with_answer)
            crossword_append_cell(&answer, puzzle->cells[cell]);
    }
    return json_pack("{s:i, s:s, s:o, s:s, s:s*, s:b, s:b, s:o*}", "number", entry->number,
                     "direction", crossword_direction_names[entry->direction], "cells", cells,
                     "clue", entry->clue ? entry->clue : "", "enumeration",
                     entry->enumeration[0] ? entry->enumeration : NULL, "crosses_seam",
                     crossword_crosses_seam(strip, entry), "loops", entry->loops, "answer",
                     with_answer ? take_string(&answer) : NULL);
}

json_t *crossword_entries_to_json(const struct crossword *puzzle, bool with_answers)
{
    json_t *entries = json_array();
    for (size_t i = 0; i < puzzle->entry_count; i++)
        json_array_append_new(entries, entry_to_json(puzzle, &puzzle->entries[i], with_answers));
    return entries;
}

int crossword_enumeration_total(const char *text)
{
    int total = 0, word = 0;
    for (; *text; text++) {
        if (*text >= '0' && *text <= '9' && word < CROSSWORD_MAX_ENTRY) {
            word = 10 * word + *text - '0';
        } else if (word && strchr(",-' ", *text)) {
            total += word;
            word = 0;
        } else {
            return -1;
        }
    }
    return word ? total + word : -1;
}

json_t *crossword_to_json(const struct crossword *puzzle)
{
    return json_pack("{s:i, s:i, s:o, s:o}", "length", puzzle->strip.length, "width",
                     puzzle->strip.width, "rows",
                     crossword_rows_to_json(puzzle->strip, puzzle->cells), "entries",
                     crossword_entries_to_json(puzzle, true));
}

bool crossword_rows_from_json(const json_t *rows, struct strip strip, uint32_t *cells)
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
            cells[strip_cell(strip, x, y)] = (uint32_t)letter;
        }
    }
    return true;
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
    for (size_t i = 0; i < json_array_size(cells); i++) {
        int x, y;
        if (json_unpack(json_array_get(cells, i), "[ii!]", &x, &y) != 0 || x < 0 || y < 0 ||
            x >= strip.length || y >= strip.width)
            return false;
        entry->cells[entry->count++] = (int16_t)strip_cell(strip, x, y);
    }
    return true;
}

bool crossword_from_json(const json_t *json, struct crossword *puzzle)
{
    int64_t length = field_integer(json, "length", 0), width = field_integer(json, "width", 0);
    if (length < STRIP_MIN_LENGTH || length > STRIP_MAX_LENGTH || width < STRIP_MIN_WIDTH ||
        width > STRIP_MAX_WIDTH)
        return false;
    puzzle->strip = (struct strip){(int)length, (int)width};
    const json_t *entries = json_object_get(json, "entries");
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (!entry_from_json(json_array_get(entries, i), puzzle->strip,
                             crossword_add_entry(puzzle)))
            return false;
    return crossword_rows_from_json(json_object_get(json, "rows"), puzzle->strip, puzzle->cells);
}
