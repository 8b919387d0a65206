/* Finds a file's entries: from our extension field if it is there, or else from its clues. */
#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/crossword/words/spelling.h"
#include "engine/crossword/words/word_list.h"
#include "server/games/crossword/grid/puzzle_json.h"
#include "server/games/crossword/ipuz/reader.h"
#include "server/runtime/fields.h"

#include <strings.h>

enum { MAX_CLUES = 2 * STRIP_MAX_CELLS };

struct clue {
    const json_t *json; /* an object, or [number, text] */
    enum crossword_direction direction;
    char label[IPUZ_LABEL_SIZE];
    struct crossword_entry path; /* its own cells, and then with those that continue it */
    bool continues_another;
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
    return json_is_array(clue) ? json_array_get(clue, index) : json_object_get(clue, name);
}

static bool gather(struct ipuz_reader *reader, struct clues *clues)
{
    const char *name;
    json_t *list;
    json_object_foreach (json_object_get(reader->file, "clues"), name, list) {
        for (size_t i = 0; i < json_array_size(list); i++) {
            if (clues->count == MAX_CLUES)
                return ipuz_refuse(reader, "the file has more than %d clues", MAX_CLUES);
            clues->items =
                xgrow(clues->items, &clues->capacity, clues->count + 1, sizeof *clues->items);
            struct clue *clue = &clues->items[clues->count++];
            *clue = (struct clue){json_array_get(list, i), direction_named(name)};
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
                votes[origin] += 1 + text_equal(reader->labels[path.cells[0]], clue->label);
    }
    return votes[1] >= votes[0];
}

/* The flat run that starts at the clue's number. */
static void follow_number(const struct ipuz_reader *reader, struct clue *clue)
{
    struct strip strip = reader->puzzle.strip;
    int cell = 0;
    while (cell < strip_cells(strip) && !text_equal(reader->labels[cell], clue->label))
        cell++;
    if (!clue->label[0] || clue->direction == CROSSWORD_BENT)
        return;
    while (cell < strip_cells(strip) && reader->puzzle.cells[cell] != CROSSWORD_BLOCK) {
        clue->path.cells[clue->path.count++] = (int16_t)cell;
        cell += clue->direction == CROSSWORD_DOWN ? strip.length : 1;
        if (clue->direction == CROSSWORD_ACROSS &&
            (strip_x(strip, cell) == 0 || reader->has_left_bar[cell]))
            break;
    }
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

/* Pieces that do not touch are an ordinary linked clue, and stay entries of their own. */
static bool join_pieces(struct ipuz_reader *reader, const struct clues *clues, struct clue *clue)
{
    enum { MAX_PIECES = 8 };
    const json_t *references = json_object_get(clue->json, "continued");
    size_t count = json_array_size(references);
    struct clue *pieces[MAX_PIECES];
    struct crossword_entry whole = clue->path;
    bool touch = count <= MAX_PIECES;
    for (size_t i = 0; touch && i < count; i++) {
        /* A piece need not have a clue of its own. */
        struct clue named = clue_named(json_array_get(references, i), clue->direction);
        pieces[i] = find_clue(clues, &named);
        if (!pieces[i])
            follow_number(reader, &named);
        if (!pieces[i] && !named.path.count)
            return ipuz_refuse(
                reader,
                "\"continued\" in clue %s names a direction and number that the grid does not have",
                clue->label);
        touch = pieces[i] != clue &&
                extend(reader->puzzle.strip, &whole, pieces[i] ? pieces[i] : &named);
    }
    if (!touch || json_array_size(json_object_get(clue->json, "numbers")) > 1)
        ipuz_note(reader, "link_dropped", "words that shared a clue became separate entries");
    if (touch)
        clue->path = whole;
    for (size_t i = 0; touch && i < count; i++)
        if (pieces[i])
            pieces[i]->continues_another = true;
    return true;
}

static void classify(struct strip strip, struct crossword_entry *path)
{
    int downs = 0;
    for (int i = 1; i < path->count; i++)
        downs += path->cells[i] != strip_right(strip, path->cells[i - 1]);
    path->direction = !downs                     ? CROSSWORD_ACROSS
                      : downs == path->count - 1 ? CROSSWORD_DOWN
                                                 : CROSSWORD_BENT;
    path->loops = !downs && strip_right(strip, path->cells[path->count - 1]) == path->cells[0];
}

/* True, and keeps it for a phrase, if `text` gives lengths that add up to the entry's. */
static bool take_enumeration(struct crossword_entry *entry, const char *text, size_t size)
{
    char lengths[sizeof entry->enumeration] = {0};
    size_t used = 0;
    for (size_t i = 0; i < size && size < sizeof lengths; i++)
        if (text[i] != ' ' || (used && lengths[used - 1] != ','))
            lengths[used++] = (char)(text[i] == ' ' ? ',' : text[i]);
    if (crossword_enumeration_total(lengths) != entry->count)
        return false;
    if (lengths[strspn(lengths, "0123456789")])
        TEXT_COPY(entry->enumeration, lengths);
    return true;
}

static void take_wording(struct ipuz_reader *reader, const json_t *clue,
                         struct crossword_entry *entry)
{
    entry->clue = ipuz_line(reader, part_of(clue, "clue", 1), WORD_LIST_MAX_CLUE);
    char *lengths = ipuz_line(reader, json_object_get(clue, "enumeration"), WORD_LIST_MAX_CLUE);
    bool is_ours = field_is_given(reader->file, IPUZ_EXTENSION);
    if (!take_enumeration(entry, lengths, strlen(lengths)) && is_ours)
        TEXT_COPY(entry->enumeration, lengths);
    free(lengths);
    /* Pages add the lengths to a clue, so those that end a file's clue move out of it. */
    char *open = strrchr(entry->clue, '(');
    if (!is_ours && open && open[strlen(open) - 1] == ')' &&
        take_enumeration(entry, open + 1, strlen(open) - 2))
        *(open - (open > entry->clue && open[-1] == ' ')) = '\0';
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

static void add_entry(struct ipuz_reader *reader, const struct crossword_entry *path,
                      const json_t *clue)
{
    static const char *const known[] = {"number", "numbers",     "label",     "clue",       "cells",
                                        "answer", "enumeration", "continued", "references", NULL};
    struct crossword_entry *entry = crossword_add_entry(&reader->puzzle);
    *entry = *path;
    take_wording(reader, clue, entry);
    take_answer(&reader->puzzle, clue, entry);
    struct buffer key = {0};
    ipuz_keep_extras(reader, "clues", ipuz_path_key(reader->puzzle.strip, entry, &key), clue,
                     known);
    buffer_free(&key);
}

static void note_lost_clue(struct ipuz_reader *reader)
{
    ipuz_note(reader, "clue_dropped", "a clue that names no word of the grid was left out");
}

static bool read_from_clues(struct ipuz_reader *reader, const struct clues *clues)
{
    int origin = detect_origin(reader, clues);
    struct clue *end = clues->items + clues->count;
    for (struct clue *clue = clues->items; clue < end; clue++)
        if (!read_cells(reader, json_object_get(clue->json, "cells"), origin, &clue->path))
            follow_number(reader, clue);
    for (struct clue *clue = clues->items; clue < end; clue++)
        if (clue->path.count && !clue->continues_another && !join_pieces(reader, clues, clue))
            return false;
    for (struct clue *clue = clues->items; clue < end; clue++) {
        if (clue->continues_another)
            continue;
        if (clue->path.count < 2) {
            note_lost_clue(reader);
            continue;
        }
        classify(reader->puzzle.strip, &clue->path);
        add_entry(reader, &clue->path, clue->json);
    }
    return true;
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
            add_entry(reader, &path, clue ? clue->json : NULL);
        else
            note_lost_clue(reader);
    }
}

bool ipuz_read_clues(struct ipuz_reader *reader)
{
    const json_t *entries =
        json_object_get(json_object_get(reader->file, IPUZ_EXTENSION), "entries");
    if (json_array_size(entries) > STRIP_MAX_CELLS)
        return ipuz_refuse(reader, "the file has more than %d entries", STRIP_MAX_CELLS);
    struct clues clues = {0};
    bool ok = gather(reader, &clues);
    if (ok && entries)
        read_from_extension(reader, &clues, entries);
    else if (ok && clues.count)
        ok = read_from_clues(reader, &clues);
    free(clues.items);
    return ok;
}
