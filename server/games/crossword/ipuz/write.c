/* Other programs know only a flat grid. They get each entry as straight pieces that are numbered as
 * they would number them and joined by `continued`; the extension field has the true paths. */
#include "engine/base/alloc.h"
#include "engine/base/html.h"
#include "engine/base/text.h"
#include "engine/crossword/grid/lengths.h"
#include "server/games/crossword/grid/puzzle_json.h"
#include "server/games/crossword/ipuz/ipuz.h"
#include "server/runtime/fields.h"

enum way { WAY_ACROSS, WAY_DOWN, WAY_COUNT };
static const char *const way_names[] = {"Across", "Down"};

/* The extras that cannot give an answer away. */
static const char *const solvers_fields[] = {"copyright", "publisher", "publication", "url",
                                             "editor",    "date",      "difficulty",  "intro",
                                             "styles",    NULL};

struct ipuz_writer {
    const struct puzzle_export *job;
    struct strip strip;
    json_t *extras;                /* the job's, made safe */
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
           crossword_previous(writer->job->puzzle, cell, CROSSWORD_ACROSS) != STRIP_NOWHERE;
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
        bool down = crossword_previous(puzzle, cell, CROSSWORD_DOWN) == STRIP_NOWHERE &&
                    crossword_next(puzzle, cell, CROSSWORD_DOWN) != STRIP_NOWHERE;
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

static json_t *places_of(const struct ipuz_writer *writer, const int16_t *cells, int count)
{
    json_t *places = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(places, json_pack("[i, i]", strip_x(writer->strip, cells[i]) + 1,
                                                strip_y(writer->strip, cells[i]) + 1));
    return places;
}

static json_t *add_piece(struct ipuz_writer *writer, const int16_t *cells, int count, enum way way)
{
    int number = take_number(writer, way, cells[0]);
    json_t *clue = json_pack("{s:i, s:s, s:o}", "number", number, "clue", "", "cells",
                             places_of(writer, cells, count));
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
        clue, "clue", entry->clue && *entry->clue ? extras_html_of(entry->clue) : json_string(""));
    if (*entry->enumeration || !crossword_clue_has_lengths(entry))
        json_object_set_new(clue, "enumeration",
                            *entry->enumeration ? extras_html_of(entry->enumeration)
                                                : json_sprintf("%d", entry->count));
    char key[EXTRAS_KEY_SIZE];
    json_t *extras = json_object_get(json_object_get(writer->extras, "clues"),
                                     extras_path_key(writer->strip, entry, key));
    if (writer->job->with_solution)
        json_object_update_missing_new(clue, json_deep_copy(extras));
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

/* The entries of a variety puzzle go in whole, each in its own list. */
static json_t *write_variety_clues(const struct ipuz_writer *writer)
{
    const struct crossword *puzzle = writer->job->puzzle;
    json_t *lists = json_object();
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        const struct crossword_entry *entry = &puzzle->entries[i];
        struct buffer name = {0};
        if (entry->list[0] || entry->direction == CROSSWORD_BENT)
            buffer_append_text(&name, entry->list[0] ? "Clues:" : "Clues");
        else
            buffer_append_text(&name, way_names[entry->direction]);
        html_append_escaped(&name, entry->list);
        json_t *clue = json_pack("{s:o*, s:o}", "number", extras_html_of(entry->label), "cells",
                                 places_of(writer, entry->cells, entry->count));
        describe_entry(writer, entry, clue);
        json_object_update_missing_new(lists, json_pack("{s:[]}", name.data));
        json_array_append_new(json_object_get(lists, name.data), clue);
        buffer_free(&name);
    }
    return lists;
}

static json_t *letter_of(const struct rebuses *rebuses, uint32_t code)
{
    char text[CROSSWORD_CELL_SIZE];
    return code == CROSSWORD_OPEN ? json_integer(0)
                                  : extras_html_of(crossword_cell_text(rebuses, code, text));
}

/* The puzzle's own circles and shades overrule those that were kept from a file. */
static void add_trimmings(json_t *style, unsigned styles)
{
    if (styles & CELL_CIRCLED)
        json_object_update_missing_new(style, json_pack("{s:s}", "shapebg", "circle"));
    else
        json_object_del(style, "shapebg");
    if (styles & CELL_SHADED) {
        json_object_set_new(style, "highlight", json_true());
    } else {
        json_object_del(style, "highlight");
        json_object_del(style, "color");
    }
}

/* `kept` is an object, a style's name, or NULL. So is the result. */
static json_t *style_of(const struct ipuz_writer *writer, int cell, const json_t *kept)
{
    unsigned styles = writer->job->puzzle->styles[cell];
    bool has_trimmings = strip_rules_of(writer->strip)->has_trimmings;
    if (!has_trimmings && !writer->has_bar[cell])
        return json_deep_copy(kept);
    json_t *style = json_is_object(kept) ? json_deep_copy(kept) : json_object();
    if (has_trimmings)
        add_trimmings(style, styles);
    if (writer->has_bar[cell] || styles & (CELL_BAR_RIGHT | CELL_BAR_BELOW))
        json_object_set_new(style, "barred",
                            json_sprintf("%s%s%s", writer->has_bar[cell] ? "L" : "",
                                         styles & CELL_BAR_RIGHT ? "R" : "",
                                         styles & CELL_BAR_BELOW ? "B" : ""));
    if (json_object_size(style))
        return style;
    json_decref(style);
    return NULL;
}

static json_t *number_of(const struct ipuz_writer *writer, int cell)
{
    const struct crossword *puzzle = writer->job->puzzle;
    if (!is_open(writer, cell))
        return json_string("#");
    if (!crossword_is_variety(puzzle))
        return json_integer(writer->numbers[cell]);
    return puzzle->labels[cell][0] ? extras_html_of(puzzle->labels[cell]) : json_integer(0);
}

static json_t *label_of(const struct ipuz_writer *writer, int cell)
{
    const struct crossword *puzzle = writer->job->puzzle;
    char key[EXTRAS_KEY_SIZE];
    const json_t *extras = json_object_get(json_object_get(writer->extras, "cells"),
                                           extras_cell_key(writer->strip, cell, key));
    json_t *style = style_of(writer, cell, json_object_get(extras, "style"));
    bool is_given = puzzle->styles[cell] & CELL_GIVEN && crossword_is_filled(puzzle->cells[cell]);
    if (!style && !extras && !is_given)
        return number_of(writer, cell);
    json_t *object = writer->job->with_solution && extras ? json_deep_copy(extras) : json_object();
    json_object_del(object, "style");
    json_object_update_new(
        object,
        json_pack("{s:o, s:o*, s:o*}", "cell", number_of(writer, cell), "style", style, "value",
                  is_given ? letter_of(&puzzle->rebuses, puzzle->cells[cell]) : NULL));
    return object;
}

/* The grid of `letters`, or of the numbers if that is NULL. */
static json_t *write_grid(const struct ipuz_writer *writer, const uint32_t *letters,
                          const struct rebuses *rebuses)
{
    json_t *rows = json_array(), *row = NULL;
    for (int cell = 0; cell < strip_cells(writer->strip); cell++) {
        if (strip_x(writer->strip, cell) == 0)
            json_array_append_new(rows, row = json_array());
        json_array_append_new(row,
                              letters ? letter_of(rebuses, letters[cell]) : label_of(writer, cell));
    }
    return rows;
}

static void add_extra_fields(const struct ipuz_writer *writer, json_t *file)
{
    const char *name;
    json_t *value;
    json_object_foreach (json_object_get(writer->extras, "fields"), name, value)
        if (!json_object_get(file, name) &&
            (writer->job->with_solution || text_index(solvers_fields, name) >= 0))
            json_object_set_new(file, name, json_deep_copy(value));
}

/* Returns the lists of clues, and adds to `extension` what they cannot say. It numbers the cells.
 */
static json_t *write_clues(struct ipuz_writer *writer, json_t *extension)
{
    if (crossword_is_variety(writer->job->puzzle)) {
        json_object_set_new(extension, "variety", json_true());
        return write_variety_clues(writer);
    }
    for (enum way way = 0; way < WAY_COUNT; way++)
        writer->clues[way] = json_array();
    number_flat_grid(writer);
    json_t *paths = write_paths(writer);
    if (strip_rules_of(writer->strip)->has_seam)
        json_object_set(extension, "entries", paths);
    json_decref(paths);
    return json_pack("{s:o, s:o}", "Across", writer->clues[WAY_ACROSS], "Down",
                     writer->clues[WAY_DOWN]);
}

void ipuz_write(const struct puzzle_export *job, struct buffer *file)
{
    const struct crossword *puzzle = job->puzzle;
    unsigned ignored = 0;
    struct ipuz_writer writer = {job, puzzle->strip, extras_make_safe(job->extras, &ignored)};
    json_t *extension = json_pack("{s:i, s:s*}", "version", 1, "language", job->language);
    json_t *clues = write_clues(&writer, extension);
    json_t *json = json_pack("{s:s, s:[s], s:s, s:o*, s:o*, s:s*}", "version", "http://ipuz.org/v2",
                             "kind", "http://ipuz.org/crossword#1", "origin", "gridhall", "title",
                             extras_html_of(job->title), "author", extras_html_of(job->author),
                             "difficulty", job->difficulty);
    add_extra_fields(&writer, json);
    json_object_update_new(
        json,
        json_pack("{s:{s:i, s:i}, s:s, s:i, s:o, s:o*, s:o*, s:o}", "dimensions", "width",
                  writer.strip.length, "height", writer.strip.width, "block", "#", "empty", 0,
                  "puzzle", write_grid(&writer, NULL, NULL), "solution",
                  job->with_solution ? write_grid(&writer, puzzle->cells, &puzzle->rebuses) : NULL,
                  "saved", job->saved ? write_grid(&writer, job->saved, job->saved_rebuses) : NULL,
                  "clues", clues));
    const char *name = ipuz_extensions[writer.strip.topology];
    json_object_update_new(
        json, json_pack("{s:o, s:{s:s}}", name, extension, "volatile", name, "dimensions,puzzle"));
    char *text = json_dumps(json, JSON_COMPACT);
    buffer_printf(file, "%s\n", text);
    free(text);
    json_decref(json);
    json_decref(writer.extras);
}
