#include "server/games/crossword/grid/sent_puzzle.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/crossword/grid/grid_text.h"
#include "engine/crossword/words/spelling.h"
#include "server/games/crossword/grid/puzzle_json.h"

bool sent_puzzle_check_size(struct strip strip, const char *field, struct error *err)
{
    const struct strip_rules *rules = strip_rules_of(strip);
    return strip_is_sound(strip) ||
           error_field(err, field,
                       "with the topology %s, a grid has %d to %d rows of %d to %d cells",
                       strip_topology_names[strip.topology], rules->min_width, rules->max_width,
                       rules->min_length, rules->max_length);
}

static bool read_rows(const json_t *args, struct crossword *puzzle, struct error *err)
{
    puzzle->strip.topology = field_choice(args, "topology", strip_topology_names, STRIP_MOBIUS);
    const json_t *rows = json_object_get(args, "rows");
    for (size_t y = 0; y < json_array_size(rows); y++) {
        const char *row = json_string_value(json_array_get(rows, y));
        if (!row)
            return error_field(err, "rows", "rows[%zu] must be a string", y);
        if (!grid_text_add_row(puzzle, row, strlen(row), true, err))
            return error_blame(err, "rows");
    }
    struct strip strip = puzzle->strip;
    if (!sent_puzzle_check_size(strip, "rows", err))
        return false;
    if (field_integer(args, "length", strip.length) != strip.length ||
        field_integer(args, "width", strip.width) != strip.width)
        return error_field(err, "rows",
                           "rows has %d rows of %d cells, which is not width and length",
                           strip.width, strip.length);
    return true;
}

static bool read_path(const json_t *json, struct strip strip, struct crossword_entry *entry)
{
    const json_t *cells = json_object_get(json, "cells");
    for (size_t i = 0; i < json_array_size(cells); i++) {
        int cell = crossword_place_from_json(strip, json_array_get(cells, i));
        if (cell == STRIP_NOWHERE)
            return false;
        entry->cells[entry->count++] = (int16_t)cell;
    }
    crossword_classify(strip, entry);
    entry->direction = field_choice(json, "direction", crossword_direction_names, entry->direction);
    entry->loops =
        strip_rules_of(strip)->has_seam &&
        field_boolean(json, "loops", entry->loops && entry->direction == CROSSWORD_ACROSS);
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
    TEXT_COPY(entry->label, field_text(json, "label", ""));
    TEXT_COPY(entry->list, field_text(json, "list", ""));
    answer->length = spelling.length;
    memcpy(answer->letters, spelling.letters, (size_t)spelling.length * sizeof(uint32_t));
    for (int i = 0; i < entry->count && spelling.length == entry->count; i++)
        if (puzzle->cells[entry->cells[i]] == CROSSWORD_OPEN)
            puzzle->cells[entry->cells[i]] = spelling.letters[i];
    return true;
}

/* No puzzle has a cell in more than a few entries, and a draft is saved on the loop. */
static bool has_short_paths(const json_t *entries, struct error *err)
{
    enum { MAX_PATH_CELLS = 8 * STRIP_MAX_CELLS };
    size_t total = 0;
    for (size_t i = 0; i < json_array_size(entries); i++)
        total += json_array_size(json_object_get(json_array_get(entries, i), "cells"));
    return total <= MAX_PATH_CELLS ||
           error_field(err, "entries", "entries has more than %d cells in all", MAX_PATH_CELLS);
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
    bool ok = has_short_paths(entries, err) && read_rows(args, puzzle, err) &&
              crossword_trimmings_from_json(args, puzzle, err);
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
            json_array_append_new(cells, crossword_place_to_json(strip, finding->cells[k]));
        json_array_append_new(list, json_pack("{s:s, s:s, s:s, s:o}", "code",
                                              finding_codes[finding->kind], "severity",
                                              finding_is_error(finding) ? "error" : "warning",
                                              "detail", finding->detail, "cells", cells));
    }
    return list;
}
