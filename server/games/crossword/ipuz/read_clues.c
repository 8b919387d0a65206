/* Finds a file's entries: from our extension field if it is there, or else from its clues. */
#include "engine/base/alloc.h"
#include "engine/base/html.h"
#include "engine/base/text.h"
#include "engine/crossword/grid/lengths.h"
#include "engine/crossword/words/spelling.h"
#include "engine/crossword/words/word_list.h"
#include "server/games/crossword/grid/puzzle_json.h"
#include "server/games/crossword/ipuz/reader.h"
#include "server/runtime/fields.h"

#include <stdio.h>
#include <strings.h>

enum { MAX_CLUES = 2 * STRIP_MAX_CELLS };

struct clue {
    const json_t *json; /* an object, [number, text], or the text alone */
    const char *list;
    enum crossword_direction direction;
    char label[IPUZ_LABEL_SIZE];
    struct crossword_entry path; /* its own cells, and then with those that continue it */
    bool continues_another;
    char see[IPUZ_LABEL_SIZE]; /* for a piece that the file gives no clue: the label of its first */
};

struct clues {
    struct clue *items;
    size_t count, capacity;
};

/* A list is named as in "Across" or "Across:Horizontal". Any other list's clues need `cells`. */
static enum crossword_direction direction_named(const char *name)
{
    size_t size = strcspn(name, ":");
    for (enum crossword_direction way = CROSSWORD_ACROSS; way <= CROSSWORD_DOWN; way++)
        if (size == strlen(crossword_direction_names[way]) &&
            strncasecmp(name, crossword_direction_names[way], size) == 0)
            return way;
    return CROSSWORD_BENT;
}

static const json_t *part_of(const json_t *clue, const char *name, size_t index)
{
    if (json_is_string(clue))
        return text_equal(name, "clue") ? clue : NULL;
    return json_is_array(clue) ? json_array_get(clue, index) : json_object_get(clue, name);
}

static struct clue *add_clue(struct clues *clues, const struct clue *clue)
{
    clues->items = xgrow(clues->items, &clues->capacity, clues->count + 1, sizeof *clues->items);
    clues->items[clues->count] = *clue;
    return &clues->items[clues->count++];
}

static bool gather(struct ipuz_reader *reader, struct clues *clues)
{
    const char *name;
    json_t *list;
    json_object_foreach (json_object_get(reader->file, "clues"), name, list) {
        /* Some programs write a list of one clue as that clue. */
        size_t count = json_is_array(list) ? json_array_size(list) : !json_is_null(list);
        for (size_t i = 0; i < count; i++) {
            if (clues->count == MAX_CLUES)
                return ipuz_refuse(reader, "clues", "the file has more than %d clues", MAX_CLUES);
            struct clue *clue =
                add_clue(clues, &(struct clue){json_is_array(list) ? json_array_get(list, i) : list,
                                               name, direction_named(name)});
            const json_t *number = part_of(clue->json, "number", 0);
            ipuz_label(number ? number : json_array_get(json_object_get(clue->json, "numbers"), 0),
                       clue->label);
        }
    }
    return true;
}

/* `reference` is {direction?, number}. */
static struct clue clue_named(const json_t *reference, enum crossword_direction direction)
{
    const char *name = field_text(reference, "direction", NULL);
    struct clue named = {.direction = name ? direction_named(name) : direction};
    ipuz_label(json_object_get(reference, "number"), named.label);
    return named;
}

static struct clue *find_clue(const struct clues *clues, const struct clue *named)
{
    for (size_t i = 0; named->label[0] && i < clues->count; i++)
        if (clues->items[i].direction == named->direction &&
            text_equal(clues->items[i].label, named->label))
            return &clues->items[i];
    return NULL;
}

/* False, leaving no cells, unless all are open cells of the grid. */
static bool read_cells(const struct ipuz_reader *reader, const json_t *cells, int origin,
                       struct crossword_entry *path)
{
    struct strip strip = reader->puzzle.strip;
    size_t count = json_array_size(cells);
    path->count = 0;
    for (size_t i = 0; i < count; i++) {
        const json_t *pair = json_array_get(cells, i);
        int64_t x, y;
        if (i == CROSSWORD_MAX_ENTRY || !json_to_int64(json_array_get(pair, 0), &x) ||
            !json_to_int64(json_array_get(pair, 1), &y) || x < origin || y < origin ||
            x - origin >= strip.length || y - origin >= strip.width)
            return false;
        path->cells[i] = (int16_t)strip_cell(strip, (int)x - origin, (int)y - origin);
        if (reader->puzzle.cells[path->cells[i]] == CROSSWORD_BLOCK)
            return false;
    }
    path->count = (int)count;
    return count > 0;
}

/* True if `cell` shows the number that `label` starts with, as "2" does in "2,9" and "2-3". */
static bool shows_label(const struct ipuz_reader *reader, int cell, const char *label)
{
    size_t size = strcspn(label, ",/-& ");
    for (const char *part = reader->labels[cell]; size && *part; part += *part == '/') {
        size_t shown = strcspn(part, "/");
        if (shown == size && strncmp(part, label, size) == 0)
            return true;
        part += shown;
    }
    return label[0] && text_equal(reader->labels[cell], label);
}

/* Programs count from 0 or from 1. The one that puts more clues on open cells, and on their own
 * numbers, is the file's. */
static int detect_origin(const struct ipuz_reader *reader, const struct clues *clues)
{
    int votes[2] = {0};
    for (size_t i = 0; i < clues->count; i++) {
        const struct clue *clue = &clues->items[i];
        struct crossword_entry path;
        for (int origin = 0; origin < 2; origin++)
            if (read_cells(reader, json_object_get(clue->json, "cells"), origin, &path))
                votes[origin] += 1 + shows_label(reader, path.cells[0], clue->label);
    }
    return reader->extension || votes[1] >= votes[0];
}

/* The flat run that starts at the clue's number. */
static void follow_number(const struct ipuz_reader *reader, struct clue *clue)
{
    struct strip strip = reader->puzzle.strip;
    int cell = 0;
    while (cell < strip_cells(strip) && !shows_label(reader, cell, clue->label))
        cell++;
    if (cell == strip_cells(strip) || clue->direction == CROSSWORD_BENT ||
        reader->puzzle.cells[cell] == CROSSWORD_BLOCK)
        return;
    do {
        clue->path.cells[clue->path.count++] = (int16_t)cell;
        cell = crossword_next(&reader->puzzle, cell, clue->direction);
    } while (cell != STRIP_NOWHERE &&
             (clue->direction == CROSSWORD_DOWN || strip_x(strip, cell) > 0));
}

static bool has_cell(const struct crossword_entry *path, int cell)
{
    for (int i = 0; i < path->count; i++)
        if (path->cells[i] == cell)
            return true;
    return false;
}

/* A corner is in both pieces, and some programs list every piece's cells in the first. */
static bool extend(struct strip strip, struct crossword_entry *path, const struct clue *piece)
{
    for (int i = 0; i < piece->path.count; i++) {
        int cell = piece->path.cells[i], last = path->cells[path->count - 1];
        if (has_cell(path, cell))
            continue;
        if (path->count == CROSSWORD_MAX_ENTRY ||
            (cell != strip_right(strip, last) && cell != strip_down(strip, last)))
            return false;
        path->cells[path->count++] = (int16_t)cell;
    }
    return true;
}

/* Pieces that do not touch are an ordinary linked clue, and stay entries of their own. So are all
 * on a grid with no seam to part them. `clues` may grow, and move. */
static bool join_pieces(struct ipuz_reader *reader, struct clues *clues, size_t first)
{
    enum { MAX_PIECES = 8 };
    const struct clue clue = clues->items[first];
    const json_t *references = json_object_get(clue.json, "continued");
    size_t count = MIN_OF(json_array_size(references), MAX_PIECES), pieces[MAX_PIECES];
    struct crossword_entry whole = clue.path;
    bool touch =
        count == json_array_size(references) && strip_rules_of(reader->puzzle.strip)->has_seam;
    for (size_t i = 0; i < count; i++) {
        struct clue named = clue_named(json_array_get(references, i), clue.direction);
        const struct clue *piece = find_clue(clues, &named);
        if (!piece) {
            follow_number(reader, &named);
            if (!named.path.count)
                return ipuz_refuse(reader, "damaged",
                                   "\"continued\" in clue %s names a direction and number that the "
                                   "grid does not have",
                                   clue.label);
            TEXT_COPY(named.see, clue.label);
            piece = add_clue(clues, &named);
        }
        pieces[i] = (size_t)(piece - clues->items);
        touch = touch && pieces[i] != first && extend(reader->puzzle.strip, &whole, piece);
    }
    if ((count && !touch) || json_array_size(json_object_get(clue.json, "numbers")) > 1)
        ipuz_note(reader->notes, "link_dropped",
                  "words that shared a clue became separate entries");
    if (touch)
        clues->items[first].path = whole;
    for (size_t i = 0; touch && i < count; i++)
        clues->items[pieces[i]].continues_another = true;
    return true;
}

/* Replaces the entry's clue with itself between `before` and `after`, if that is not too long. */
static void surround_clue(struct crossword_entry *entry, const char *before, const char *after)
{
    struct buffer clue = {0};
    buffer_printf(&clue, "%s%s%s", before, entry->clue, after);
    if (text_count_characters(clue.data) <= WORD_LIST_MAX_CLUE) {
        free(entry->clue);
        entry->clue = xstrdup(clue.data);
    }
    buffer_free(&clue);
}

/* Pages add an entry's own lengths to its clue, so those move out of the text. Any others, such as
 * those of linked words, move into it. */
static void take_lengths(struct ipuz_reader *reader, const json_t *clue,
                         struct crossword_entry *entry)
{
    char *stated = ipuz_line(reader, json_object_get(clue, "enumeration"), WORD_LIST_MAX_CLUE);
    char lengths[CROSSWORD_LENGTHS_SIZE], bracketed[2 * CROSSWORD_LENGTHS_SIZE];
    int total = crossword_read_lengths(stated, strlen(stated), lengths);
    if (!reader->extension)
        crossword_detach_lengths(entry);
    if (total == entry->count) {
        if (lengths[strspn(lengths, "0123456789")])
            TEXT_COPY(entry->enumeration, lengths);
    } else if (reader->extension) {
        TEXT_COPY(entry->enumeration, stated);
    } else if (*stated && strlen(stated) < sizeof lengths && !crossword_clue_has_lengths(entry)) {
        snprintf(bracketed, sizeof bracketed, " (%s)", total > 0 ? lengths : stated);
        surround_clue(entry, "", bracketed);
    }
    free(stated);
}

static void take_wording(struct ipuz_reader *reader, const struct clue *clue,
                         struct crossword_entry *entry)
{
    char shown[IPUZ_LABEL_SIZE], text[2 * IPUZ_LABEL_SIZE];
    entry->clue = ipuz_line(reader, part_of(clue->json, "clue", 1), WORD_LIST_MAX_CLUE);
    take_lengths(reader, clue->json, entry);
    if (clue->see[0]) {
        snprintf(text, sizeof text, "See %s", clue->see);
        surround_clue(entry, text, "");
    }
    /* A label such as "2,9" says which words a clue is for. */
    ipuz_label(json_object_get(clue->json, "label"), shown);
    TEXT_COPY(entry->label, clue->label[0] ? clue->label : shown);
    if (shown[0] && !text_equal(shown, entry->label)) {
        snprintf(text, sizeof text, "[%s] ", shown);
        surround_clue(entry, text, "");
    }
}

static void take_answer(struct crossword *puzzle, const json_t *clue,
                        const struct crossword_entry *entry)
{
    const char *answer = field_text(clue, "answer", "");
    struct spelling spelling;
    bool fits = spelling_read(answer, strlen(answer), true, &spelling) == SPELLING_OK &&
                spelling.length == entry->count;
    for (int i = 0; fits && i < entry->count; i++)
        if (puzzle->cells[entry->cells[i]] == CROSSWORD_OPEN)
            puzzle->cells[entry->cells[i]] = spelling.letters[i];
}

/* `clue` may be NULL. */
static struct crossword_entry *
add_entry(struct ipuz_reader *reader, const struct crossword_entry *path, const struct clue *clue)
{
    static const char *const known[] = {"number", "numbers",     "label",     "clue", "cells",
                                        "answer", "enumeration", "continued", NULL};
    static const struct clue none;
    struct crossword_entry *entry = crossword_add_entry(&reader->puzzle);
    *entry = *path;
    clue = clue ? clue : &none;
    take_wording(reader, clue, entry);
    take_answer(&reader->puzzle, clue->json, entry);
    if (field_is_given(clue->json, "image"))
        ipuz_note(reader->notes, "content_dropped", "a picture or a script was left out");
    char key[EXTRAS_KEY_SIZE];
    ipuz_keep_extras(reader, "clues", extras_path_key(reader->puzzle.strip, entry, key), clue->json,
                     known);
    return entry;
}

static void note_lost_clue(struct ipuz_reader *reader)
{
    ipuz_note(reader->notes, "clue_dropped", "a clue that names no word of the grid was left out");
}

/* "Southeast", for the list "Diagonal:Southeast". The caller frees it. */
static char *heading_of(const struct clue *clue)
{
    const char *colon = strchr(clue->list, ':');
    char html[128];
    TEXT_COPY(html, colon && colon[1] ? colon + 1 : clue->list);
    unsigned ignored = 0;
    return html_to_line(html, &ignored);
}

/* In some puzzles, finding where a clue's answer goes is part of the game. Such clues follow the
 * introduction, which solvers see. */
static void list_loose_clues(struct ipuz_reader *reader, const struct clues *clues)
{
    json_t *fields = json_object_get(reader->extras, "fields");
    struct buffer html = {0};
    const char *list = NULL;
    buffer_append_text(&html, field_text(fields, "intro", ""));
    for (const struct clue *clue = clues->items; clue < clues->items + clues->count; clue++) {
        if (clue->path.count || clue->direction != CROSSWORD_BENT)
            continue;
        char *heading = heading_of(clue);
        char *text = ipuz_line(reader, part_of(clue->json, "clue", 1), WORD_LIST_MAX_CLUE);
        if (clue->list != list) {
            buffer_append_text(&html, "<br>");
            html_append_escaped(&html, heading);
        }
        buffer_append_text(&html, "<br>• ");
        html_append_escaped(&html, text);
        list = clue->list;
        free(heading);
        free(text);
    }
    if (list) {
        json_object_set_new(fields, "intro", json_string(html.data));
        ipuz_note(reader->notes, "clues_unplaced",
                  "clues that name no cells are listed with the introduction");
    }
    buffer_free(&html);
}

static void place_clue(struct ipuz_reader *reader, struct clue *clue)
{
    bool is_free = strip_rules_of(reader->puzzle.strip)->has_trimmings;
    if (clue->path.count < (is_free ? 1 : 2)) {
        if (clue->path.count || clue->direction != CROSSWORD_BENT)
            note_lost_clue(reader);
        return;
    }
    crossword_classify(reader->puzzle.strip, &clue->path);
    struct crossword_entry *entry = add_entry(reader, &clue->path, clue);
    if (is_free && clue->direction != CROSSWORD_BENT) {
        entry->direction = clue->direction;
    } else if (is_free) {
        char *heading = heading_of(clue);
        TEXT_COPY(entry->list, heading);
        free(heading);
    }
}

static bool read_from_clues(struct ipuz_reader *reader, struct clues *clues)
{
    int origin = detect_origin(reader, clues);
    size_t stated = clues->count;
    for (struct clue *clue = clues->items; clue < clues->items + stated; clue++)
        if (!read_cells(reader, json_object_get(clue->json, "cells"), origin, &clue->path))
            follow_number(reader, clue);
    for (size_t i = 0; i < stated; i++)
        if (clues->items[i].path.count && !clues->items[i].continues_another &&
            !join_pieces(reader, clues, i))
            return false;
    for (size_t i = 0; i < clues->count; i++)
        if (!clues->items[i].continues_another)
            place_clue(reader, &clues->items[i]);
    list_loose_clues(reader, clues);
    return true;
}

/* True if the entries are runs of the grid, each under the number that we would give it, and the
 * cells show no other numbers. Clues refer to each other by number, so those must not change. */
static bool is_ordinary(const struct ipuz_reader *reader)
{
    const struct crossword *puzzle = &reader->puzzle;
    struct crossword grid = {puzzle->strip};
    memcpy(grid.cells, puzzle->cells, sizeof grid.cells);
    memcpy(grid.styles, puzzle->styles, sizeof grid.styles);
    crossword_find_entries(&grid);
    bool is_in_run[STRIP_MAX_CELLS] = {0}, is_numbered[STRIP_MAX_CELLS] = {0};
    size_t matched = 0;
    for (size_t k = 0; k < grid.entry_count; k++) {
        const struct crossword_entry *run = &grid.entries[k];
        char number[IPUZ_LABEL_SIZE];
        snprintf(number, sizeof number, "%d", run->number);
        is_numbered[run->cells[0]] = text_equal(reader->labels[run->cells[0]], number);
        for (int i = 0; i < run->count; i++)
            is_in_run[run->cells[i]] = true;
        bool is_matched = false;
        for (size_t i = 0; !is_matched && i < puzzle->entry_count; i++) {
            const struct crossword_entry *entry = &puzzle->entries[i];
            is_matched =
                entry->direction == run->direction && entry->count == run->count &&
                !entry->list[0] && text_equal(entry->label, number) &&
                memcmp(entry->cells, run->cells, (size_t)run->count * sizeof *run->cells) == 0;
        }
        matched += is_matched;
    }
    crossword_free(&grid);
    for (int cell = 0; cell < strip_cells(puzzle->strip); cell++)
        if ((reader->labels[cell][0] && !is_numbered[cell]) ||
            (puzzle->cells[cell] != CROSSWORD_BLOCK && !is_in_run[cell] &&
             (reader->for_solving || !reader->extension)))
            return false;
    return matched == puzzle->entry_count;
}

/* The wording comes from the ordinary clues, so that another program's changes to it are kept. */
static void read_from_extension(struct ipuz_reader *reader, const struct clues *clues,
                                const json_t *entries)
{
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *json = json_array_get(entries, i);
        struct clue named = clue_named(json_object_get(json, "clue"), CROSSWORD_ACROSS);
        const struct clue *clue = find_clue(clues, &named);
        struct crossword_entry path = {
            .direction = field_choice(json, "direction", crossword_direction_names, 0),
            .loops = field_boolean(json, "loops", false)};
        if (read_cells(reader, json_object_get(json, "cells"), 0, &path))
            add_entry(reader, &path, clue);
        else
            note_lost_clue(reader);
    }
}

bool ipuz_read_clues(struct ipuz_reader *reader)
{
    const struct strip_rules *rules = strip_rules_of(reader->puzzle.strip);
    const json_t *entries = rules->has_seam ? json_object_get(reader->extension, "entries") : NULL;
    if (json_array_size(entries) > STRIP_MAX_CELLS)
        return ipuz_refuse(reader, "clues", "the file has more than %d entries", STRIP_MAX_CELLS);
    struct clues clues = {0};
    bool ok = gather(reader, &clues);
    if (ok && entries)
        read_from_extension(reader, &clues, entries);
    else if (ok && clues.count)
        ok = read_from_clues(reader, &clues);
    free(clues.items);
    if (ok && reader->puzzle.entry_count > STRIP_MAX_CELLS)
        return ipuz_refuse(reader, "clues", "the file has more than %d entries", STRIP_MAX_CELLS);
    if (ok && rules->has_trimmings &&
        (field_boolean(reader->extension, "variety", false) || !is_ordinary(reader)))
        reader->puzzle.labels = xmemdup(reader->labels, sizeof reader->labels);
    return ok;
}
