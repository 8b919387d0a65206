/* Other programs know only a flat grid. They get each entry as straight pieces that are numbered as
 * they would number them and joined by `continued`; the extension field has the true paths. */
#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "server/games/crossword/grid/puzzle_json.h"
#include "server/games/crossword/ipuz/html.h"
#include "server/games/crossword/ipuz/ipuz.h"
#include "server/runtime/fields.h"

#include <stdio.h>

enum way { WAY_ACROSS, WAY_DOWN, WAY_COUNT };
static const char *const way_names[] = {"Across", "Down"};

/* The extras that cannot give an answer away. */
static const char *const solvers_fields[] = {"copyright", "publisher", "publication", "url",
                                             "editor",    "date",      "difficulty",  "intro",
                                             "styles",    NULL};

struct ipuz_writer {
    const struct ipuz_export *job;
    struct strip strip;
    bool has_bar[STRIP_MAX_CELLS]; /* on its left, where a loop starts within a row */
    int numbers[STRIP_MAX_CELLS], last_number;
    bool is_taken[WAY_COUNT][STRIP_MAX_CELLS]; /* a clue in that list has this cell's number */
    json_t *clues[WAY_COUNT];
};

static bool is_open(const struct ipuz_writer *writer, int cell)
{
    return cell != STRIP_NOWHERE && writer->job->puzzle->cells[cell] != CROSSWORD_BLOCK;
}

static bool joins_left(const struct ipuz_writer *writer, int cell)
{
    return strip_x(writer->strip, cell) > 0 && !writer->has_bar[cell] && is_open(writer, cell) &&
           is_open(writer, cell - 1);
}

static void number_flat_grid(struct ipuz_writer *writer)
{
    struct strip strip = writer->strip;
    const struct crossword *puzzle = writer->job->puzzle;
    for (size_t i = 0; i < puzzle->entry_count; i++)
        if (puzzle->entries[i].loops && strip_x(strip, puzzle->entries[i].cells[0]) > 0)
            writer->has_bar[puzzle->entries[i].cells[0]] = true;
    for (int cell = 0; cell < strip_cells(strip); cell++) {
        bool across = !joins_left(writer, cell) && joins_left(writer, strip_right(strip, cell));
        bool down =
            !is_open(writer, strip_up(strip, cell)) && is_open(writer, strip_down(strip, cell));
        if (is_open(writer, cell) && (across || down))
            writer->numbers[cell] = ++writer->last_number;
    }
}

/* A piece that starts no flat run is numbered after all that do, so that theirs stay standard. */
static int take_number(struct ipuz_writer *writer, enum way way, int cell)
{
    if (writer->is_taken[way][cell])
        return ++writer->last_number;
    writer->is_taken[way][cell] = true;
    if (!writer->numbers[cell])
        writer->numbers[cell] = ++writer->last_number;
    return writer->numbers[cell];
}

/* How many of `cells` lie in one straight line on the flat grid. */
static int measure_piece(struct strip strip, const int16_t *cells, int count, enum way *way)
{
    *way = count > 1 && cells[1] == strip_down(strip, cells[0]) ? WAY_DOWN : WAY_ACROSS;
    int size = 1;
    while (size < count &&
           (*way == WAY_DOWN ? cells[size] == strip_down(strip, cells[size - 1])
                             : cells[size] == cells[size - 1] + 1 && strip_x(strip, cells[size])))
        size++;
    return size;
}

static json_t *add_piece(struct ipuz_writer *writer, const int16_t *cells, int count, enum way way)
{
    json_t *places = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(places, json_pack("[i, i]", strip_x(writer->strip, cells[i]) + 1,
                                                strip_y(writer->strip, cells[i]) + 1));
    int number = take_number(writer, way, cells[0]);
    json_t *clue = json_pack("{s:i, s:s, s:o}", "number", number, "clue", "", "cells", places);
    json_t *list = writer->clues[way];
    size_t at = json_array_size(list);
    while (at && field_integer(json_array_get(list, at - 1), "number", 0) > number)
        at--;
    json_array_insert_new(list, at, clue);
    return clue;
}

static json_t *reference_to(const json_t *clue, enum way way)
{
    return json_pack("{s:s, s:O}", "direction", way_names[way], "number",
                     json_object_get(clue, "number"));
}

static void describe_entry(const struct ipuz_writer *writer, const struct crossword_entry *entry,
                           json_t *clue)
{
    json_object_set_new(
        clue, "clue", entry->clue && *entry->clue ? html_from_text(entry->clue) : json_string(""));
    json_object_set_new(clue, "enumeration",
                        *entry->enumeration ? html_from_text(entry->enumeration)
                                            : json_sprintf("%d", entry->count));
    struct buffer key = {0};
    json_t *extras = json_object_get(json_object_get(writer->job->extras, "clues"),
                                     ipuz_path_key(writer->strip, entry, &key));
    if (writer->job->with_solution)
        json_object_update_missing_new(clue, json_deep_copy(extras));
    buffer_free(&key);
}

/* Returns a reference to the first piece, which has the clue. */
static json_t *add_entry(struct ipuz_writer *writer, const struct crossword_entry *entry)
{
    enum way first_way, way;
    int end = measure_piece(writer->strip, entry->cells, entry->count, &first_way);
    json_t *first = add_piece(writer, entry->cells, end, first_way), *rest = json_array();
    describe_entry(writer, entry, first);
    while (end < entry->count) {
        /* Two pieces share the cell at a corner. */
        int start = end - 1;
        if (measure_piece(writer->strip, entry->cells + start, 2, &way) < 2)
            start = end;
        int size = measure_piece(writer->strip, entry->cells + start, entry->count - start, &way);
        json_t *piece = add_piece(writer, entry->cells + start, size, way);
        json_object_set_new(piece, "clue",
                            json_sprintf("See %d%s%s", (int)field_integer(first, "number", 0),
                                         way == first_way ? "" : " ",
                                         way == first_way ? "" : way_names[first_way]));
        json_array_append_new(rest, reference_to(piece, way));
        end = start + size;
    }
    if (json_array_size(rest))
        json_object_set(first, "continued", rest);
    json_decref(rest);
    return reference_to(first, first_way);
}

static json_t *write_paths(struct ipuz_writer *writer)
{
    const struct crossword *puzzle = writer->job->puzzle;
    json_t *entries = crossword_entries_to_json(puzzle, false);
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        json_t *entry = json_array_get(entries, i);
        json_object_set_new(entry, "clue", add_entry(writer, &puzzle->entries[i]));
        json_object_del(entry, "enumeration");
        json_object_del(entry, "crosses_seam");
    }
    return entries;
}

static json_t *label_of(const struct ipuz_writer *writer, int cell)
{
    char key[24];
    snprintf(key, sizeof key, "%d,%d", strip_x(writer->strip, cell), strip_y(writer->strip, cell));
    const json_t *extras = json_object_get(json_object_get(writer->job->extras, "cells"), key);
    json_t *label = is_open(writer, cell) ? json_integer(writer->numbers[cell]) : json_string("#");
    json_t *style = json_deep_copy(json_object_get(extras, "style"));
    if (writer->has_bar[cell]) {
        if (!json_is_object(style)) {
            json_decref(style);
            style = json_object();
        }
        json_object_set_new(style, "barred", json_string("L"));
    }
    if (!style && !extras)
        return label;
    json_t *object = json_pack("{s:o, s:o*}", "cell", label, "style", style);
    if (writer->job->with_solution)
        json_object_update_missing_new(object, json_deep_copy(extras));
    return object;
}

static json_t *letter_of(uint32_t cell)
{
    struct buffer text = {0};
    crossword_append_cell(&text, cell);
    json_t *letter = cell == CROSSWORD_OPEN ? json_integer(0) : json_string(text.data);
    buffer_free(&text);
    return letter;
}

/* The grid of `letters`, or of the numbers if that is NULL. */
static json_t *write_grid(const struct ipuz_writer *writer, const uint32_t *letters)
{
    json_t *rows = json_array(), *row = NULL;
    for (int cell = 0; cell < strip_cells(writer->strip); cell++) {
        if (strip_x(writer->strip, cell) == 0)
            json_array_append_new(rows, row = json_array());
        json_array_append_new(row, letters ? letter_of(letters[cell]) : label_of(writer, cell));
    }
    return rows;
}

static void add_extra_fields(const struct ipuz_export *job, json_t *file)
{
    const char *name;
    json_t *value;
    json_object_foreach (json_object_get(job->extras, "fields"), name, value)
        if (!json_object_get(file, name) &&
            (job->with_solution || text_index(solvers_fields, name) >= 0))
            json_object_set_new(file, name, json_deep_copy(value));
}

void ipuz_write(const struct ipuz_export *job, struct buffer *file)
{
    struct ipuz_writer writer = {job, job->puzzle->strip, .clues = {json_array(), json_array()}};
    number_flat_grid(&writer);
    json_t *paths = write_paths(&writer);
    json_t *json = json_pack("{s:s, s:[s], s:s, s:o*, s:o*, s:s*}", "version", "http://ipuz.org/v2",
                             "kind", "http://ipuz.org/crossword#1", "origin", "gridhall", "title",
                             html_from_text(job->title), "author", html_from_text(job->author),
                             "difficulty", job->difficulty);
    add_extra_fields(job, json);
    json_object_update_new(
        json, json_pack("{s:{s:i, s:i}, s:s, s:i, s:o, s:o*, s:o*, s:{s:o, s:o}}", "dimensions",
                        "width", writer.strip.length, "height", writer.strip.width, "block", "#",
                        "empty", 0, "puzzle", write_grid(&writer, NULL), "solution",
                        job->with_solution ? write_grid(&writer, job->puzzle->cells) : NULL,
                        "saved", job->saved ? write_grid(&writer, job->saved) : NULL, "clues",
                        "Across", writer.clues[WAY_ACROSS], "Down", writer.clues[WAY_DOWN]));
    json_object_update_new(json, json_pack("{s:{s:i, s:s*, s:o}, s:{s:s}}", IPUZ_EXTENSION,
                                           "version", 1, "language", job->language, "entries",
                                           paths, "volatile", IPUZ_EXTENSION, "dimensions,puzzle"));
    char *text = json_dumps(json, JSON_COMPACT);
    buffer_printf(file, "%s\n", text);
    free(text);
    json_decref(json);
}
