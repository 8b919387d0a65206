#include "server/games/crossword/edit/manuscript.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/crossword/grid/lengths.h"
#include "engine/crossword/words/word_list.h"
#include "generated/api_fields.h"
#include "server/games/crossword/grid/puzzle_json.h"

static char *key_of_cells(const json_t *entry)
{
    return json_dumps(json_object_get(entry, "cells"), JSON_COMPACT);
}

/* The puzzle's entries, each with what the `sent` one on the same cells says about its clue. */
static json_t *entries_of(const struct crossword *puzzle, const json_t *sent)
{
    json_t *entries = crossword_entries_to_json(puzzle, false), *by_cells = json_object();
    for (size_t i = 0; i < json_array_size(sent); i++) {
        char *key = key_of_cells(json_array_get(sent, i));
        json_object_set(by_cells, key, json_array_get(sent, i));
        free(key);
    }
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        json_t *entry = json_array_get(entries, i);
        char *key = key_of_cells(entry);
        const json_t *source = json_object_get(by_cells, key);
        free(key);
        if (*field_text(source, "clued_answer", ""))
            json_object_set_new(entry, "clued_answer",
                                json_string(field_text(source, "clued_answer", "")));
        if (field_boolean(source, "built_in", false))
            json_object_set_new(entry, "built_in", json_true());
    }
    json_decref(by_cells);
    return entries;
}

/* Each crosses the seam, which has a place for one in each row. This also bounds the work. */
static bool has_few_bent_entries(const struct crossword *puzzle, struct error *err)
{
    int count = 0;
    for (size_t i = 0; i < puzzle->entry_count; i++)
        count += puzzle->entries[i].direction == CROSSWORD_BENT;
    return count <= STRIP_MAX_WIDTH || crossword_is_variety(puzzle) ||
           error_field(err, "entries", "at most %d entries may be bent", STRIP_MAX_WIDTH);
}

/* Takes `manuscript`. */
static json_t *normalise(json_t *manuscript, struct error *err)
{
    struct sent_puzzle draft = {0};
    struct crossword *puzzle = &draft.puzzle;
    struct list_format format;
    bool ok = list_format_from_json(&format, json_object_get(manuscript, "words_format"),
                                    "words_format", err) &&
              sent_puzzle_from_json(&draft, manuscript, false, err) &&
              has_few_bent_entries(puzzle, err);
    if (ok) {
        crossword_complete_entries(puzzle);
        ok = puzzle->entry_count <= STRIP_MAX_CELLS ||
             error_field(err, "entries", "a draft has at most %d entries", STRIP_MAX_CELLS);
    }
    if (ok) {
        for (const struct field *field = api_grid_layout; field->name; field++)
            json_object_del(manuscript, field->name);
        crossword_add_layout(manuscript, puzzle);
        crossword_add_letters(manuscript, puzzle->strip, puzzle->cells, &puzzle->rebuses);
        json_object_set_new(manuscript, "entries",
                            entries_of(puzzle, json_object_get(manuscript, "entries")));
    } else {
        json_decref(manuscript);
    }
    sent_puzzle_free(&draft);
    return ok ? manuscript : NULL;
}

static void take_fields(json_t *manuscript, const json_t *args)
{
    for (const struct field *field = api_manuscript; field->name; field++)
        if (field_is_given(args, field->name))
            json_object_set_new(manuscript, field->name,
                                json_deep_copy(json_object_get(args, field->name)));
}

static json_t *empty_rows(struct strip strip)
{
    uint32_t cells[STRIP_MAX_CELLS];
    for (int cell = 0; cell < STRIP_MAX_CELLS; cell++)
        cells[cell] = CROSSWORD_OPEN;
    return crossword_rows_to_json(strip, cells);
}

/* The rows that a new manuscript starts with, and whatever else comes with them. */
static json_t *starting_point(const json_t *args, json_t *notes, struct error *err)
{
    struct strip strip = {(int)field_integer(args, "length", 0),
                          (int)field_integer(args, "width", 0),
                          field_choice(args, "topology", strip_topology_names, STRIP_MOBIUS)};
    bool has_rows = field_is_given(args, "rows"), has_file = puzzle_file_is_given(args);
    if (has_file && !has_rows && !strip.length && !strip.width && !field_is_given(args, "entries"))
        return puzzle_file_read(args, false, notes, err);
    if (!has_file && has_rows)
        return json_pack("{s:O*, s:O*}", "length", json_object_get(args, "length"), "width",
                         json_object_get(args, "width"));
    const struct strip_rules *rules = strip_rules_of(strip);
    bool is_length_bad = strip.length < rules->min_length || strip.length > rules->max_length;
    if (!has_file && strip.length && strip.width)
        return sent_puzzle_check_size(strip, is_length_bad ? "length" : "width", err)
                   ? json_pack("{s:o}", "rows", empty_rows(strip))
                   : NULL;
    error_format(err, ERR_INVALID, "invalid_field",
                 "give length and width, or rows, or else ipuz or puz alone");
    error_name_field(err, has_file ? "ipuz" : strip.length ? "width" : "length");
    return NULL;
}

json_t *manuscript_create(const json_t *args, json_t *notes, struct error *err)
{
    json_t *manuscript = starting_point(args, notes, err);
    if (!manuscript)
        return NULL;
    json_object_update_missing_new(manuscript,
                                   json_pack("{s:s, s:s, s:s, s:s}", "title", "", "author", "",
                                             "language", "en", "words", ""));
    take_fields(manuscript, args);
    return normalise(manuscript, err);
}

json_t *manuscript_import(const json_t *args, json_t *notes, struct error *err)
{
    json_t *read = puzzle_file_read(args, true, notes, err);
    json_t *manuscript = read ? normalise(read, err) : NULL;
    if (!manuscript || json_array_size(json_object_get(manuscript, "entries")))
        return manuscript;
    json_decref(manuscript);
    error_format(err, ERR_INVALID, "no_words", "the file's grid has no words to solve");
    return NULL;
}

json_t *manuscript_revise(const json_t *old, const json_t *args, struct error *err)
{
    json_t *manuscript = json_copy((json_t *)old);
    json_object_del(manuscript, "length");
    json_object_del(manuscript, "width");
    take_fields(manuscript, args);
    return normalise(manuscript, err);
}

static bool has_true_enumerations(const struct crossword *puzzle, struct error *err)
{
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        const struct crossword_entry *entry = &puzzle->entries[i];
        if (entry->enumeration[0] &&
            crossword_enumeration_total(entry->enumeration) != entry->count)
            return error_set(err, ERR_CONFLICT, "unfinished",
                             "the word lengths of %d %s must add up to %d", entry->number,
                             crossword_direction_names[entry->direction], entry->count);
    }
    return true;
}

bool manuscript_is_finished(const json_t *manuscript, struct error *err)
{
    struct crossword puzzle = {0};
    struct findings findings = {0};
    crossword_from_json(manuscript, &puzzle);
    crossword_validate(&puzzle, text_equal(field_text(manuscript, "language", ""), "zh"), NULL,
                       &findings);
    bool is_finished = true;
    for (size_t i = 0; is_finished && i < findings.count; i++) {
        const struct finding *finding = &findings.items[i];
        if (!finding_is_error(finding) && finding->kind != FINDING_MISSING_CLUE)
            continue;
        int cell = finding->cell_count ? finding->cells[0] : 0;
        is_finished =
            error_set(err, ERR_CONFLICT, "unfinished", "at (%d, %d): %s",
                      strip_x(puzzle.strip, cell), strip_y(puzzle.strip, cell), finding->detail);
    }
    is_finished = is_finished && has_true_enumerations(&puzzle, err);
    findings_free(&findings);
    crossword_free(&puzzle);
    return is_finished;
}

json_t *manuscript_typeset(const json_t *manuscript)
{
    struct crossword puzzle = {0};
    crossword_from_json(manuscript, &puzzle);
    for (size_t i = 0; i < puzzle.entry_count; i++)
        crossword_detach_lengths(&puzzle.entries[i]);
    const char *title = field_text(manuscript, "title", "");
    json_t *composition =
        json_pack("{s:o, s:s*, s:s, s:o*}", "puzzle", crossword_to_json(&puzzle), "title",
                  *title ? title : NULL, "language", field_text(manuscript, "language", "en"),
                  "extras", json_deep_copy(json_object_get(manuscript, "extras")));
    crossword_free(&puzzle);
    return composition;
}

struct puzzle_export manuscript_export(const json_t *manuscript, struct crossword *puzzle)
{
    crossword_from_json(manuscript, puzzle);
    return (struct puzzle_export){.puzzle = puzzle,
                                  .with_solution = true,
                                  .title = field_text(manuscript, "title", NULL),
                                  .author = field_text(manuscript, "author", NULL),
                                  .language = field_text(manuscript, "language", NULL),
                                  .extras = json_object_get(manuscript, "extras")};
}
