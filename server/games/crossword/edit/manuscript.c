#include "server/games/crossword/edit/manuscript.h"

#include "engine/base/text.h"
#include "engine/crossword/words/word_list.h"
#include "server/games/crossword/grid/puzzle_json.h"
#include "server/games/crossword/grid/sent_puzzle.h"

const char *const manuscript_languages[] = {"en", "zh", NULL};

const struct field manuscript_entry_fields[] = {
    SENT_PUZZLE_ENTRY_FIELDS,
    {"clued_answer", FIELD_LINE, 0, CROSSWORD_MAX_ENTRY},
    {0},
};

static const struct field manuscript_fields[] = {MANUSCRIPT_FIELDS, {0}};

/* Maps the text of each item, or of its `member`, to the item's place. */
static json_t *index_by_text(const json_t *items, const char *member)
{
    json_t *index = json_object();
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        char *text = json_dumps(member ? json_object_get(item, member) : item,
                                JSON_COMPACT | JSON_SORT_KEYS);
        json_object_set_new(index, text, json_integer((json_int_t)i));
        free(text);
    }
    return index;
}

static json_t *look_up(const json_t *index, const json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS);
    json_t *place = json_object_get(index, text);
    free(text);
    return place;
}

static json_t *entries_of(const struct crossword *puzzle, const json_t *sent)
{
    json_t *entries = crossword_entries_to_json(puzzle, false),
           *index = index_by_text(sent, "cells");
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        json_t *entry = json_array_get(entries, i);
        const json_t *place = look_up(index, json_object_get(entry, "cells"));
        const char *answer =
            field_text(json_array_get(sent, (size_t)json_integer_value(place)), "clued_answer", "");
        if (place && *answer)
            json_object_set_new(entry, "clued_answer", json_string(answer));
    }
    json_decref(index);
    return entries;
}

/* Each crosses the seam, which has a place for one in each row. This also bounds the work. */
static bool has_few_bent_entries(const struct crossword *puzzle, struct error *err)
{
    int count = 0;
    for (size_t i = 0; i < puzzle->entry_count; i++)
        count += puzzle->entries[i].direction == CROSSWORD_BENT;
    return count <= STRIP_MAX_WIDTH ||
           error_field(err, "entries", "at most %d entries may be bent", STRIP_MAX_WIDTH);
}

/* Takes `manuscript`. */
static json_t *normalise(json_t *manuscript, struct error *err)
{
    struct sent_puzzle draft = {0};
    struct crossword *puzzle = &draft.puzzle;
    bool ok =
        sent_puzzle_from_json(&draft, manuscript, false, err) && has_few_bent_entries(puzzle, err);
    if (ok) {
        crossword_complete_entries(puzzle);
        ok = puzzle->entry_count <= STRIP_MAX_CELLS ||
             error_field(err, "entries", "a draft has at most %d entries", STRIP_MAX_CELLS);
    }
    if (ok)
        json_object_update_new(
            manuscript, json_pack("{s:i, s:i, s:o, s:o}", "length", puzzle->strip.length, "width",
                                  puzzle->strip.width, "rows",
                                  crossword_rows_to_json(puzzle->strip, puzzle->cells), "entries",
                                  entries_of(puzzle, json_object_get(manuscript, "entries"))));
    else
        json_decref(manuscript);
    sent_puzzle_free(&draft);
    return ok ? manuscript : NULL;
}

static void take_fields(json_t *manuscript, const json_t *args)
{
    for (const struct field *field = manuscript_fields; field->name; field++)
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

static json_t *read_file(const json_t *ipuz, json_t *notes, struct error *err)
{
    char *dumped = json_is_string(ipuz) ? NULL : json_dumps(ipuz, JSON_COMPACT | JSON_ENCODE_ANY);
    const char *text = dumped ? dumped : json_string_value(ipuz);
    json_t *read = ipuz_read(text, strlen(text), notes, err);
    if (!read)
        error_name_field(err, "ipuz");
    free(dumped);
    return read;
}

/* The rows that a new manuscript starts with, and whatever else comes with them. */
static json_t *starting_point(const json_t *args, json_t *notes, struct error *err)
{
    struct strip strip = {(int)field_integer(args, "length", 0),
                          (int)field_integer(args, "width", 0)};
    bool has_rows = field_is_given(args, "rows"), has_file = field_is_given(args, "ipuz");
    if (has_file && !has_rows && !strip.length && !strip.width && !field_is_given(args, "entries"))
        return read_file(json_object_get(args, "ipuz"), notes, err);
    if (!has_file && has_rows)
        return json_pack("{s:O*, s:O*}", "length", json_object_get(args, "length"), "width",
                         json_object_get(args, "width"));
    if (!has_file && strip.length && strip.width)
        return json_pack("{s:o}", "rows", empty_rows(strip));
    error_format(err, ERR_INVALID, "invalid_field",
                 "give length and width, or rows, or else ipuz alone");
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

json_t *manuscript_revise(const json_t *old, const json_t *args, struct error *err)
{
    json_t *manuscript = json_copy((json_t *)old);
    json_object_del(manuscript, "length");
    json_object_del(manuscript, "width");
    take_fields(manuscript, args);
    return normalise(manuscript, err);
}

json_t *manuscript_difference(const json_t *old, const json_t *revised)
{
    json_t *difference = json_object(), *value;
    const char *name;
    json_object_foreach ((json_t *)revised, name, value)
        if (!json_equal(value, json_object_get(old, name)))
            json_object_set_new(difference, name, json_deep_copy(value));
    json_t *entries = json_object_get(difference, "entries");
    json_t *index = index_by_text(json_object_get(old, "entries"), NULL);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *place = look_up(index, json_array_get(entries, i));
        if (place)
            json_array_set(entries, i, place);
    }
    json_decref(index);
    return difference;
}

json_t *manuscript_patch(const json_t *old, const json_t *difference)
{
    json_t *manuscript = json_copy((json_t *)old);
    bool fits = json_object_update_new(manuscript, json_deep_copy(difference)) == 0;
    json_t *entries = json_object_get(manuscript, "entries");
    for (size_t i = 0; fits && i < json_array_size(entries); i++) {
        const json_t *place = json_array_get(entries, i);
        if (json_is_integer(place))
            fits = json_array_set(entries, i,
                                  json_array_get(json_object_get(old, "entries"),
                                                 (size_t)json_integer_value(place))) == 0;
    }
    struct crossword puzzle = {0};
    fits = fits && crossword_from_json(manuscript, &puzzle);
    crossword_free(&puzzle);
    if (!fits)
        json_decref(manuscript);
    return fits ? manuscript : NULL;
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

void manuscript_write_ipuz(const json_t *manuscript, struct buffer *file)
{
    struct crossword puzzle = {0};
    crossword_from_json(manuscript, &puzzle);
    ipuz_write(&(struct ipuz_export){.puzzle = &puzzle,
                                     .with_solution = true,
                                     .title = field_text(manuscript, "title", NULL),
                                     .author = field_text(manuscript, "author", NULL),
                                     .language = field_text(manuscript, "language", NULL),
                                     .extras = json_object_get(manuscript, "extras")},
               file);
    crossword_free(&puzzle);
}
