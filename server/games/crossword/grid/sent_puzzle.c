#include "server/games/crossword/grid/sent_puzzle.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/crossword/grid/grid_text.h"
#include "engine/crossword/words/spelling.h"

const struct field sent_puzzle_entry_fields[] = {SENT_PUZZLE_ENTRY_FIELDS, {0}};

static bool read_rows(const json_t *args, struct crossword *puzzle, struct error *err)
{
    const json_t *rows = json_object_get(args, "rows");
    for (size_t y = 0; y < json_array_size(rows); y++) {
        const char *row = json_string_value(json_array_get(rows, y));
        if (!row)
            return error_field(err, "rows", "rows[%zu] must be a string", y);
        if (!grid_text_add_row(puzzle, row, strlen(row), true, err))
            return error_blame(err, "rows");
    }
    struct strip strip = puzzle->strip;
    if (strip.length < STRIP_MIN_LENGTH)
        return error_field(err, "rows", "each row needs at least %d cells", STRIP_MIN_LENGTH);
    if (field_integer(args, "length", strip.length) != strip.length ||
        field_integer(args, "width", strip.width) != strip.width)
        return error_field(err, "rows",
                           "rows has %d rows of %d cells, which is not width and length",
                           strip.width, strip.length);
    return true;
}

static enum crossword_direction direction_of(struct strip strip,
                                             const struct crossword_entry *entry)
{
    int downs = 0;
    for (int i = 1; i < entry->count; i++)
        downs += entry->cells[i] == strip_down(strip, entry->cells[i - 1]) &&
                 entry->cells[i] != strip_right(strip, entry->cells[i - 1]);
    return !downs ? CROSSWORD_ACROSS : downs == entry->count - 1 ? CROSSWORD_DOWN : CROSSWORD_BENT;
}

static bool read_path(const json_t *json, struct strip strip, struct crossword_entry *entry)
{
    const json_t *cells = json_object_get(json, "cells");
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *pair = json_array_get(cells, i);
        int64_t x, y;
        if (json_array_size(pair) != 2 || !json_to_int64(json_array_get(pair, 0), &x) ||
            !json_to_int64(json_array_get(pair, 1), &y) || x < 0 || y < 0 || x >= strip.length ||
            y >= strip.width)
            return false;
        entry->cells[entry->count++] = (int16_t)strip_cell(strip, (int)x, (int)y);
    }
    entry->direction =
        field_choice(json, "direction", crossword_direction_names, direction_of(strip, entry));
    entry->loops =
        field_boolean(json, "loops",
                      entry->direction == CROSSWORD_ACROSS &&
                          strip_right(strip, entry->cells[entry->count - 1]) == entry->cells[0]);
    return true;
}

static bool read_entry(const json_t *json, size_t at, struct crossword *puzzle,
                       struct stated_answer *answer, struct error *err)
{
    struct crossword_entry *entry = crossword_add_entry(puzzle);
    if (!read_path(json, puzzle->strip, entry))
        return error_field(err, "entries", "entries[%zu].cells must be [x, y] pairs on the strip",
                           at);
    const char *text = field_text(json, "answer", "");
    struct spelling spelling;
    if (spelling_read(text, strlen(text), true, &spelling) != SPELLING_OK)
        return error_field(err, "entries", "entries[%zu].answer must be at most %d letters", at,
                           CROSSWORD_MAX_ENTRY);
    entry->clue = xstrdup(field_text(json, "clue", ""));
    TEXT_COPY(entry->enumeration, field_text(json, "enumeration", spelling.enumeration));
    answer->length = spelling.length;
    memcpy(answer->letters, spelling.letters, (size_t)spelling.length * sizeof(uint32_t));
    for (int i = 0; i < entry->count && spelling.length == entry->count; i++)
        if (puzzle->cells[entry->cells[i]] == CROSSWORD_OPEN)
            puzzle->cells[entry->cells[i]] = spelling.letters[i];
    return true;
}

/* An answer as it was sent. Sorting moves the entries, and their clues tell which went where. */
struct sent_answer {
    const char *clue;
    struct stated_answer answer;
};

bool sent_puzzle_from_json(struct sent_puzzle *draft, const json_t *args, bool completes,
                           struct error *err)
{
    struct crossword *puzzle = &draft->puzzle;
    const json_t *entries = json_object_get(args, "entries");
    size_t count = json_array_size(entries);
    struct sent_answer *sent = xcalloc(count + 1, sizeof *sent);
    bool ok = read_rows(args, puzzle, err);
    for (size_t i = 0; ok && i < count; i++) {
        ok = read_entry(json_array_get(entries, i), i, puzzle, &sent[i].answer, err);
        sent[i].clue = puzzle->entries[i].clue;
    }
    if (ok && (completes || !field_is_given(args, "entries")))
        crossword_complete_entries(puzzle);
    crossword_number_entries(puzzle);
    draft->answers = xcalloc(puzzle->entry_count + 1, sizeof *draft->answers);
    for (size_t i = 0; ok && i < puzzle->entry_count; i++)
        for (size_t k = 0; k < count; k++)
            if (sent[k].clue == puzzle->entries[i].clue)
                draft->answers[i] = sent[k].answer;
    free(sent);
    return ok;
}

void sent_puzzle_free(struct sent_puzzle *draft)
{
    crossword_free(&draft->puzzle);
    free(draft->answers);
}

json_t *findings_to_json(struct strip strip, const struct findings *findings)
{
    json_t *list = json_array();
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = &findings->items[i];
        json_t *cells = json_array();
        for (int k = 0; k < finding->cell_count; k++)
            json_array_append_new(cells, json_pack("[i, i]", strip_x(strip, finding->cells[k]),
                                                   strip_y(strip, finding->cells[k])));
        json_array_append_new(list, json_pack("{s:s, s:s, s:s, s:o}", "code",
                                              finding_codes[finding->kind], "severity",
                                              finding_is_error(finding) ? "error" : "warning",
                                              "detail", finding->detail, "cells", cells));
    }
    return list;
}
