#include "engine/base/alloc.h"
#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "server/games/crossword/grid/puzzle_json.h"
#include "server/games/crossword/ipuz/html.h"
#include "server/games/crossword/ipuz/reader.h"
#include "server/runtime/fields.h"

#include <stdio.h>

static const char *const known_fields[] = {
    "version", "kind",  "origin", "title",    "author",   "dimensions",   "block",    "empty",
    "puzzle",  "saved", "clues",  "solution", "volatile", IPUZ_EXTENSION, "checksum", NULL};

void ipuz_note(struct ipuz_reader *reader, const char *code, const char *detail)
{
    for (size_t i = 0; i < json_array_size(reader->notes); i++)
        if (text_equal(field_text(json_array_get(reader->notes, i), "code", ""), code))
            return;
    json_array_append_new(reader->notes, json_pack("{s:s, s:s}", "code", code, "detail", detail));
}

void ipuz_label(const json_t *value, char label[IPUZ_LABEL_SIZE])
{
    int64_t number;
    if (json_is_number(value) && json_to_int64(value, &number))
        snprintf(label, IPUZ_LABEL_SIZE, "%d", (int)(number % 1000000));
    else
        text_copy(label, IPUZ_LABEL_SIZE, json_string_value(value));
}

char *ipuz_line(struct ipuz_reader *reader, const json_t *html, size_t most)
{
    bool had_markup = false;
    char *line = ipuz_html_to_line(json_is_string(html) ? json_string_value(html) : "", &had_markup);
    if (had_markup)
        ipuz_note(reader, "formatting_dropped", "formatting, such as italics, became plain text");
    size_t count = 0;
    for (char *at = line; *at; at++) {
        if ((*at & 0xc0) != 0x80 && count++ == most) {
            *at = '\0';
            ipuz_note(reader, "text_cut",
                      "a clue was cut to 300 characters, or the title or author to 80");
            break;
        }
    }
    return line;
}

static json_t *unknown_members(const json_t *object, const char *const *known)
{
    json_t *members = json_object(), *value;
    const char *name;
    json_object_foreach ((json_t *)object, name, value)
        if (text_index(known, name) < 0)
            json_object_set_new(members, name, json_deep_copy(value));
    return members;
}

void ipuz_keep_extras(struct ipuz_reader *reader, const char *group, const char *key,
                      const json_t *object, const char *const *known)
{
    json_t *members = unknown_members(object, known);
    if (json_object_size(members))
        json_object_set(json_object_get(reader->extras, group), key, members);
    json_decref(members);
}

/* Also takes the first version's wrapping, "ipuz(...)". */
static json_t *parse(const char *bytes, size_t size, struct error *err)
{
    struct buffer text = {0};
    json_t *file = NULL;
    if (size > IPUZ_MAX_BYTES) {
        error_format(err, ERR_TOO_LARGE, "too_large", "an ipuz file has at most %d MB",
                     IPUZ_MAX_BYTES >> 20);
    } else if (encoding_decode(bytes, size, NULL, &text, err)) {
        encoding_unify_lines(&text);
        const char *start = text.size ? text.data + strspn(text.data, " \t\n") : "";
        const char *end = start + strlen(start), *closing = strrchr(start, ')');
        if (strncmp(start, "ipuz(", strlen("ipuz(")) == 0 && closing) {
            start += strlen("ipuz(");
            end = closing;
        }
        struct limits limits = limits_default();
        struct error cause;
        file = fields_parse(start, (size_t)(end - start), &limits, &cause);
        if (!file)
            error_format(err, ERR_INVALID, "bad_ipuz", "this is not an ipuz file: %s",
                         cause.detail);
    }
    buffer_free(&text);
    return file;
}

static bool read_size(struct ipuz_reader *reader)
{
    const json_t *kinds = json_object_get(reader->file, "kind");
    bool is_crossword = !json_array_size(kinds);
    for (size_t i = 0; i < json_array_size(kinds); i++) {
        const char *kind = json_string_value(json_array_get(kinds, i));
        is_crossword |= kind && strstr(kind, "ipuz.org/crossword");
    }
    if (!is_crossword)
        return ipuz_refuse(reader, "this ipuz file holds another kind of puzzle, not a crossword");
    const json_t *rows = json_object_get(reader->file, "puzzle");
    const json_t *dimensions = json_object_get(reader->file, "dimensions");
    if (!json_array_size(rows))
        return ipuz_refuse(reader, "this is not an ipuz crossword: it has no \"puzzle\" grid");
    int64_t columns =
        field_integer(dimensions, "width", (int64_t)json_array_size(json_array_get(rows, 0)));
    int64_t height = field_integer(dimensions, "height", (int64_t)json_array_size(rows));
    if (columns < 1 || columns > STRIP_MAX_LENGTH || height < STRIP_MIN_WIDTH ||
        height > STRIP_MAX_WIDTH)
        return ipuz_refuse(reader,
                           "the grid has %lld columns and %lld rows; a strip has at most %d "
                           "columns, and %d to %d rows",
                           (long long)columns, (long long)height, STRIP_MAX_LENGTH, STRIP_MIN_WIDTH,
                           STRIP_MAX_WIDTH);
    reader->columns = (int)columns;
    reader->puzzle.strip = (struct strip){MAX_OF((int)columns, STRIP_MIN_LENGTH), (int)height};
    return true;
}

static bool check_shape(struct ipuz_reader *reader, const char *name)
{
    const json_t *rows = json_object_get(reader->file, name);
    int height = reader->puzzle.strip.width;
    if (json_array_size(rows) != (size_t)height)
        return ipuz_refuse(reader, "\"%s\" has %zu rows, not %d", name, json_array_size(rows),
                           height);
    for (size_t y = 0; y < (size_t)height; y++)
        if (json_array_size(json_array_get(rows, y)) != (size_t)reader->columns)
            return ipuz_refuse(reader, "row %zu of \"%s\" does not have %d cells", y + 1, name,
                               reader->columns);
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

static void read_style(struct ipuz_reader *reader, int cell, const json_t *object)
{
    static const char *const known[] = {"cell", NULL};
    struct strip strip = reader->puzzle.strip;
    json_t *kept = json_deep_copy(object), *style = json_object_get(kept, "style");
    const json_t *named =
        json_object_get(json_object_get(reader->file, "styles"), field_text(kept, "style", ""));
    const char *bars = field_text(named ? named : style, "barred", "");
    reader->has_bars |= *bars != '\0';
    reader->has_left_bar[cell] |= strchr(bars, 'L') != NULL;
    reader->has_left_bar[strip_right(strip, cell)] |= strchr(bars, 'R') != NULL;
    if (json_object_del(style, "barred") == 0 && !json_object_size(style))
        json_object_del(kept, "style");
    char key[24];
    snprintf(key, sizeof key, "%d,%d", strip_x(strip, cell), strip_y(strip, cell));
    ipuz_keep_extras(reader, "cells", key, kept, known);
    json_decref(kept);
}

static bool read_cell(struct ipuz_reader *reader, int cell, const char *letters)
{
    const json_t *value = cell_in(reader, "puzzle", cell), *given = cell_in(reader, letters, cell);
    char *label = reader->labels[cell], text[IPUZ_LABEL_SIZE];
    bool is_omitted = !value || json_is_null(value);
    ipuz_label(json_is_object(value) ? json_object_get(value, "cell") : value, label);
    ipuz_label(json_is_object(given) ? json_object_get(given, "value") : given, text);
    if (json_is_object(value))
        read_style(reader, cell, value);
    uint32_t *content = &reader->puzzle.cells[cell];
    if (is_omitted || is_mark(reader, label, "block") || is_mark(reader, text, "block"))
        *content = CROSSWORD_BLOCK;
    else if (!text[strspn(text, " ?.")] || is_mark(reader, text, "empty"))
        *content = CROSSWORD_OPEN;
    else
        *content = crossword_letter_from_text(text);
    return *content ||
           ipuz_refuse(reader, "row %d, column %d holds \"%s\"; a cell takes one letter",
                       strip_y(reader->puzzle.strip, cell) + 1,
                       strip_x(reader->puzzle.strip, cell) + 1, text);
}

static bool read_puzzle(struct ipuz_reader *reader)
{
    bool has_solution = field_is_given(reader->file, "solution");
    const char *letters = has_solution ? "solution" : "saved";
    if (!check_shape(reader, "puzzle") ||
        (field_is_given(reader->file, letters) && !check_shape(reader, letters)))
        return false;
    if (!has_solution)
        ipuz_note(reader, "no_solution", "the file has no solution; any letters are a solver's");
    else if (field_is_given(reader->file, "saved"))
        ipuz_note(reader, "progress_dropped", "a draft has the solution, not a solver's letters");
    crossword_free(&reader->puzzle);
    json_object_clear(json_object_get(reader->extras, "clues"));
    memset(reader->has_left_bar, 0, sizeof reader->has_left_bar);
    for (int cell = 0; cell < strip_cells(reader->puzzle.strip); cell++)
        if (!read_cell(reader, cell, letters))
            return false;
    return ipuz_read_clues(reader);
}

/* True if the seam would join words that the file keeps apart. A loop alone proves nothing, since
 * it looks like a flat word that fills the middle row. */
static bool is_flat(const struct crossword *puzzle)
{
    struct strip strip = puzzle->strip;
    bool is_crossed[STRIP_MAX_WIDTH] = {0}, has_crossing = false, has_join = false;
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        const struct crossword_entry *entry = &puzzle->entries[i];
        for (int k = !entry->loops; k < entry->count; k++) {
            int before = entry->cells[(k + entry->count - 1) % entry->count];
            if (strip_x(strip, entry->cells[k]) == 0 &&
                before == strip_left(strip, entry->cells[k])) {
                is_crossed[strip_y(strip, entry->cells[k])] = true;
                has_crossing |= k > 0;
            }
        }
    }
    for (int y = 0; y < strip.width; y++) {
        int cell = strip_cell(strip, 0, y);
        bool joins = puzzle->cells[cell] != CROSSWORD_BLOCK &&
                     puzzle->cells[strip_left(strip, cell)] != CROSSWORD_BLOCK;
        if (joins && !is_crossed[y])
            return true;
        has_join |= joins;
    }
    return has_join && !has_crossing;
}

static bool fit_on_strip(struct ipuz_reader *reader)
{
    struct crossword *puzzle = &reader->puzzle;
    if (!read_puzzle(reader))
        return false;
    if (!field_is_given(reader->file, IPUZ_EXTENSION) && is_flat(puzzle)) {
        if (puzzle->strip.length == STRIP_MAX_LENGTH)
            return ipuz_refuse(reader,
                               "a flat grid has at most %d columns, as a column of blocks "
                               "must keep its edges apart",
                               STRIP_MAX_LENGTH - 1);
        puzzle->strip.length++;
        if (!read_puzzle(reader))
            return false;
    }
    if (puzzle->strip.length > reader->columns)
        ipuz_note(reader, "flat_grid",
                  "the grid is flat, so blocks were added to keep its edges apart");
    bool has_loop = false;
    for (size_t i = 0; i < puzzle->entry_count; i++)
        has_loop |= puzzle->entries[i].loops;
    return !reader->has_bars || has_loop ||
           ipuz_refuse(reader, "the grid has bars between its words; a strip has only blocks");
}

static json_t *take_line(struct ipuz_reader *reader, const char *name)
{
    char *line = ipuz_line(reader, json_object_get(reader->file, name), IPUZ_MAX_NAME);
    json_t *string = json_string(line);
    free(line);
    return string;
}

static const char *language_of(const struct ipuz_reader *reader)
{
    const char *stated = field_text(json_object_get(reader->file, IPUZ_EXTENSION), "language", "");
    bool is_chinese = text_equal(stated, "zh");
    for (int cell = 0; !*stated && cell < strip_cells(reader->puzzle.strip); cell++)
        is_chinese |= crossword_is_syllable(reader->puzzle.cells[cell]);
    return is_chinese ? "zh" : "en";
}

static json_t *result_of(struct ipuz_reader *reader)
{
    json_object_set_new(reader->extras, "fields", unknown_members(reader->file, known_fields));
    if (json_dumpb(reader->extras, NULL, 0, JSON_COMPACT) > IPUZ_MAX_EXTRAS_BYTES) {
        ipuz_note(reader, "extras_dropped", "styles, notes and other fields were over 128 KB");
        json_object_clear(reader->extras);
    }
    return json_pack("{s:o, s:o, s:s, s:o, s:o, s:O}", "title", take_line(reader, "title"),
                     "author", take_line(reader, "author"), "language", language_of(reader), "rows",
                     crossword_rows_to_json(reader->puzzle.strip, reader->puzzle.cells), "entries",
                     crossword_entries_to_json(&reader->puzzle, false), "extras", reader->extras);
}

json_t *ipuz_read(const char *text, size_t size, json_t *notes, struct error *err)
{
    json_t *file = parse(text, size, err);
    if (!file)
        return NULL;
    struct ipuz_reader reader = {file, notes, json_pack("{s:{}, s:{}}", "cells", "clues"), err};
    json_t *result = read_size(&reader) && fit_on_strip(&reader) ? result_of(&reader) : NULL;
    crossword_free(&reader.puzzle);
    json_decref(reader.extras);
    json_decref(file);
    return result;
}
