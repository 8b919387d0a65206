/* Reads a file as a whole, and decides which topology its grid has. */
#include "engine/base/alloc.h"
#include "engine/base/encoding.h"
#include "engine/base/html.h"
#include "engine/base/text.h"
#include "server/games/crossword/grid/puzzle_json.h"
#include "server/games/crossword/ipuz/reader.h"
#include "server/runtime/fields.h"

#include <stdio.h>

const char *const ipuz_extensions[] = {
    [STRIP_MOBIUS] = "gridhall:mobius", [STRIP_FLAT] = "gridhall:flat"};

static const char *const known_fields[] = {
    "version",  "kind",     "origin",          "title",         "author", "dimensions",
    "block",    "empty",    "puzzle",          "saved",         "clues",  "solution",
    "volatile", "checksum", "gridhall:mobius", "gridhall:flat", NULL};

/* Also takes the first version's wrapping, "ipuz(...)". */
json_t *ipuz_parse(const char *bytes, size_t size, struct error *err)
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
            (void)refuse_file(err, "bad_ipuz", "format", "this is not an ipuz file: %s",
                              cause.detail);
    }
    buffer_free(&text);
    return file;
}

/* Sets the size of the strip, and leaves its topology open. */
static bool read_size(struct ipuz_reader *reader)
{
    const json_t *kinds = json_object_get(reader->file, "kind");
    bool is_crossword = !json_array_size(kinds);
    for (size_t i = 0; i < json_array_size(kinds); i++) {
        const char *kind = json_string_value(json_array_get(kinds, i));
        is_crossword |= kind && strstr(kind, "ipuz.org/crossword");
        if (kind && strstr(kind, "diagramless"))
            ipuz_note(reader->notes, "diagram_shown",
                      "the puzzle is diagramless, but its blocks show");
    }
    if (!is_crossword)
        return ipuz_refuse(reader, "kind",
                           "this ipuz file holds another kind of puzzle, not a crossword");
    const json_t *rows = json_object_get(reader->file, "puzzle");
    const json_t *dimensions = json_object_get(reader->file, "dimensions");
    if (!json_array_size(rows))
        return ipuz_refuse(reader, "format",
                           "this is not an ipuz crossword: it has no \"puzzle\" grid");
    int64_t columns =
        field_integer(dimensions, "width", (int64_t)json_array_size(json_array_get(rows, 0)));
    int64_t height = field_integer(dimensions, "height", (int64_t)json_array_size(rows));
    reader->columns = (int)MAX_OF(0, MIN_OF(columns, INT16_MAX));
    reader->puzzle.strip =
        (struct strip){reader->columns, (int)MAX_OF(0, MIN_OF(height, INT16_MAX))};
    return true;
}

void ipuz_refuse_size(struct error *err, const char *code, struct strip strip)
{
    (void)refuse_file(
        err, code, "size",
        "the grid has %d columns and %d rows; a flat one has %d to %d of each, and a Möbius "
        "strip %d to %d columns and %d to %d rows",
        strip.length, strip.width, STRIP_MIN_SIDE, STRIP_MAX_SIDE, STRIP_MIN_LENGTH,
        STRIP_MAX_LENGTH, STRIP_MIN_WIDTH, STRIP_MAX_WIDTH);
    error_add_number(err, "columns", strip.length);
    error_add_number(err, "rows", strip.width);
}

/* A Möbius strip has no bars, but a file may have one where a loop starts. */
static bool drop_bars(struct ipuz_reader *reader)
{
    struct crossword *puzzle = &reader->puzzle;
    bool has_loop = false, has_bar = false;
    for (size_t i = 0; i < puzzle->entry_count; i++)
        has_loop |= puzzle->entries[i].loops;
    for (int cell = 0; cell < strip_cells(puzzle->strip); cell++)
        has_bar |= puzzle->styles[cell];
    memset(puzzle->styles, 0, sizeof puzzle->styles);
    return !has_bar || has_loop ||
           ipuz_refuse(reader, "bars",
                       "the grid has bars, which only a flat grid of up to %d columns may have",
                       STRIP_MAX_SIDE);
}

/* Starts afresh, keeping only the first `kept_notes` notes of an earlier reading. */
static bool read_as(struct ipuz_reader *reader, struct strip strip, size_t kept_notes)
{
    if (!strip_is_sound(strip)) {
        ipuz_refuse_size(reader->err, "bad_ipuz", (struct strip){reader->columns, strip.width});
        return false;
    }
    while (json_array_size(reader->notes) > kept_notes)
        json_array_remove(reader->notes, kept_notes);
    crossword_free(&reader->puzzle);
    reader->puzzle = (struct crossword){strip};
    reader->extension = json_object_get(reader->file, ipuz_extensions[strip.topology]);
    memset(reader->labels, 0, sizeof reader->labels);
    json_decref(reader->extras);
    reader->extras = json_pack("{s:{}, s:{}, s:o}", "cells", "clues", "fields",
                               extras_unknown_members(reader->file, known_fields));
    return ipuz_read_cells(reader) && ipuz_read_clues(reader) &&
           (strip_rules_of(strip)->has_trimmings || drop_bars(reader));
}

/* True if words cross the seam wherever it would join two cells, and somewhere. A loop alone proves
 * nothing, since it looks like a flat word that fills the middle row. */
static bool uses_seam(const struct crossword *puzzle)
{
    struct strip strip = puzzle->strip;
    bool is_crossed[STRIP_MAX_WIDTH] = {0}, has_crossing = false;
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
        if (puzzle->cells[cell] != CROSSWORD_BLOCK && !is_crossed[y] &&
            crossword_previous(puzzle, cell, CROSSWORD_ACROSS) != STRIP_NOWHERE)
            return false;
    }
    return has_crossing;
}

/* Our own files say which they are. Another's is flat unless its words show that it is not. */
static bool read_in_its_topology(struct ipuz_reader *reader)
{
    struct strip mobius = reader->puzzle.strip, flat = {mobius.length, mobius.width, STRIP_FLAT};
    size_t notes = json_array_size(reader->notes);
    if (field_is_given(reader->file, ipuz_extensions[STRIP_MOBIUS]))
        return read_as(reader, mobius, notes);
    if (!field_is_given(reader->file, ipuz_extensions[STRIP_FLAT]) &&
        read_as(reader, mobius, notes) && uses_seam(&reader->puzzle))
        return true;
    if (flat.length <= STRIP_MAX_SIDE)
        return read_as(reader, flat, notes);
    mobius.length++;
    if (!read_as(reader, mobius, notes))
        return false;
    ipuz_note(reader->notes, "flat_grid",
              "the grid is too long to lie flat, so it is a strip with blocks between its edges");
    return true;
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
    const char *stated = field_text(reader->extension, "language", "");
    bool is_chinese = text_equal(stated, "zh");
    for (int cell = 0; !*stated && cell < strip_cells(reader->puzzle.strip); cell++)
        is_chinese |= crossword_is_letter(reader->puzzle.cells[cell]) &&
                      crossword_is_syllable(reader->puzzle.cells[cell]);
    return is_chinese ? "zh" : "en";
}

static json_t *take_extras(struct ipuz_reader *reader)
{
    if (json_dumpb(reader->extras, NULL, 0, JSON_COMPACT) > EXTRAS_MAX_BYTES) {
        ipuz_note(reader->notes, "extras_dropped",
                  "styles, notes and other fields were over 128 KB");
        json_object_clear(reader->extras);
    }
    unsigned losses = 0;
    json_t *extras = extras_make_safe(reader->extras, &losses);
    ipuz_note_losses(reader, losses);
    return extras;
}

static json_t *result_of(struct ipuz_reader *reader)
{
    const struct crossword *puzzle = &reader->puzzle;
    if (reader->for_solving && !crossword_is_whole(puzzle))
        ipuz_note(reader->notes, "unchecked",
                  "the file has no whole solution, so nothing can be checked or revealed");
    json_t *result =
        json_pack("{s:o, s:o, s:s, s:o}", "title", take_line(reader, "title"), "author",
                  take_line(reader, "author"), "language", language_of(reader), "entries",
                  crossword_entries_to_json(puzzle, false));
    json_object_set_new(result, "extras", take_extras(reader));
    crossword_add_layout(result, puzzle);
    crossword_add_letters(result, puzzle->strip, puzzle->cells, &puzzle->rebuses);
    return result;
}

json_t *ipuz_read(const json_t *file, bool for_solving, json_t *notes, struct error *err)
{
    struct ipuz_reader reader = {file, .notes = notes, .err = err, .for_solving = for_solving};
    json_t *result =
        read_size(&reader) && read_in_its_topology(&reader) ? result_of(&reader) : NULL;
    crossword_free(&reader.puzzle);
    json_decref(reader.extras);
    return result;
}
