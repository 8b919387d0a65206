#include "engine/crossword/grid/validator.h"

#include "engine/base/alloc.h"
#include "engine/crossword/words/kinship.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *const finding_codes[] = {
    "no_entries",         "bad_path",        "run_without_entry", "empty_cells",
    "crossing_disagrees", "repeated_path",   "short_entry",       "uncrossed_entry",
    "disconnected",       "repeated_answer", "reversed_answer",   "periodic_loop",
    "no_seam_word",       "not_twisted",     "missing_clue",      "clue_holds_answer",
};

/* The arguments for "%d %s", as in "12 across". */
#define NAME_OF(entry) (entry)->number, crossword_direction_names[(entry)->direction]

__attribute__((format(printf, 5, 6))) static void report(struct findings *findings,
                                                         enum finding_kind kind,
                                                         const int16_t *cells, int count,
                                                         const char *format, ...)
{
    findings->items =
        xgrow(findings->items, &findings->capacity, findings->count + 1, sizeof *findings->items);
    struct finding *finding = &findings->items[findings->count++];
    *finding = (struct finding){kind, kind < findings->first_warning, .cell_count = count};
    finding->cells = count ? xmemdup(cells, (size_t)count * sizeof *cells) : NULL;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding->detail, sizeof finding->detail, format, arguments);
    va_end(arguments);
    findings->is_valid &= !finding_is_error(finding);
}

void findings_free(struct findings *findings)
{
    for (size_t i = 0; i < findings->count; i++)
        free(findings->items[i].cells);
    free(findings->items);
    *findings = (struct findings){0};
}

struct regions {
    int count, largest;
    int16_t cells[STRIP_MAX_CELLS]; /* the open ones, region after region */
    int starts[STRIP_MAX_CELLS + 1];
    bool is_twisted;
};

/* Gives each cell a side, which changes over the seam. An odd cycle reaches a cell on both. */
static void flood(const struct crossword *puzzle, int first, int8_t *sides, struct regions *regions)
{
    struct strip strip = puzzle->strip;
    int next = regions->starts[regions->count], end = next;
    regions->cells[end++] = (int16_t)first;
    for (sides[first] = 1; next < end; next++) {
        int cell = regions->cells[next], x = strip_x(strip, cell);
        const int around[] = {crossword_previous(puzzle, cell, CROSSWORD_ACROSS),
                              crossword_next(puzzle, cell, CROSSWORD_ACROSS),
                              crossword_previous(puzzle, cell, CROSSWORD_DOWN),
                              crossword_next(puzzle, cell, CROSSWORD_DOWN)};
        for (int way = 0; way < 4; way++) {
            int other = around[way];
            if (other == STRIP_NOWHERE)
                continue;
            bool crosses = (way == 0 && x == 0) || (way == 1 && x == strip.length - 1);
            int8_t side = (int8_t)(crosses ? -sides[cell] : sides[cell]);
            if (!sides[other]) {
                sides[other] = side;
                regions->cells[end++] = (int16_t)other;
            }
            regions->is_twisted |= sides[other] != side;
        }
    }
    regions->starts[++regions->count] = end;
}

static int region_size(const struct regions *regions, int region)
{
    return regions->starts[region + 1] - regions->starts[region];
}

static void find_regions(const struct crossword *puzzle, struct regions *regions)
{
    int8_t sides[STRIP_MAX_CELLS] = {0};
    *regions = (struct regions){0};
    for (int cell = 0; cell < strip_cells(puzzle->strip); cell++) {
        if (puzzle->cells[cell] == CROSSWORD_BLOCK || sides[cell])
            continue;
        flood(puzzle, cell, sides, regions);
        if (region_size(regions, regions->count - 1) > region_size(regions, regions->largest))
            regions->largest = regions->count - 1;
    }
}

bool crossword_is_one_twisted_region(const struct crossword *puzzle)
{
    struct regions regions;
    find_regions(puzzle, &regions);
    return regions.count == 1 && regions.is_twisted;
}

static void check_regions(const struct crossword *puzzle, struct findings *findings)
{
    struct regions regions;
    find_regions(puzzle, &regions);
    findings->is_twisted = regions.is_twisted;
    for (int region = 0; region < regions.count; region++)
        /* A cell that is all alone lies in no word, so a solver's cursor could never reach it. */
        if (region_size(&regions, region) == 1 && !strip_rules_of(puzzle->strip)->is_strict)
            report(findings, FINDING_RUN_WITHOUT_ENTRY, &regions.cells[regions.starts[region]], 1,
                   "this cell lies in no entry");
        else if (region != regions.largest)
            report(findings, FINDING_DISCONNECTED, &regions.cells[regions.starts[region]],
                   region_size(&regions, region), "these cells are cut off from the rest");
}

static void check_letters(const struct crossword *puzzle, struct findings *findings)
{
    int16_t empty[STRIP_MAX_CELLS];
    int count = 0;
    for (int cell = 0; cell < strip_cells(puzzle->strip); cell++)
        if (puzzle->cells[cell] == CROSSWORD_OPEN)
            empty[count++] = (int16_t)cell;
    if (count)
        report(findings, FINDING_EMPTY_CELLS, empty, count, "these cells have no letter");
}

/* Down, across over the seam, and down, through open cells that it visits once. */
static bool is_bent_path(const struct crossword *puzzle, const struct crossword_entry *entry)
{
    bool is_visited[STRIP_MAX_CELLS] = {0};
    for (int i = 0; i < entry->count; i++) {
        if (is_visited[entry->cells[i]] || puzzle->cells[entry->cells[i]] == CROSSWORD_BLOCK)
            return false;
        is_visited[entry->cells[i]] = true;
    }
    int at = 1, legs = 0;
    for (int leg = 0; leg < 3; leg++) {
        int start = at;
        while (at < entry->count &&
               entry->cells[at] == (leg == 1 ? strip_right(puzzle->strip, entry->cells[at - 1])
                                             : strip_down(puzzle->strip, entry->cells[at - 1])))
            at++;
        legs += at > start;
    }
    return at == entry->count && legs >= 2 && !entry->loops &&
           crossword_crosses_seam(puzzle->strip, entry);
}

static bool is_a_run(const struct crossword *runs, const struct crossword_entry *entry)
{
    for (size_t i = 0; i < runs->entry_count; i++) {
        const struct crossword_entry *run = &runs->entries[i];
        if (run->direction == entry->direction && run->loops == entry->loops &&
            crossword_entry_covers(entry, run))
            return true;
    }
    return false;
}

static void check_paths(const struct crossword *puzzle, struct findings *findings)
{
    struct crossword runs = {puzzle->strip};
    memcpy(runs.cells, puzzle->cells, sizeof runs.cells);
    memcpy(runs.styles, puzzle->styles, sizeof runs.styles);
    crossword_complete_entries(&runs);
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        const struct crossword_entry *entry = &puzzle->entries[i];
        bool is_bent = entry->direction == CROSSWORD_BENT;
        if (is_bent ? !is_bent_path(puzzle, entry) : !is_a_run(&runs, entry))
            report(findings, FINDING_BAD_PATH, entry->cells, entry->count, "%d %s must %s",
                   NAME_OF(entry),
                   is_bent ? "go down, across over the seam and down, through open cells"
                           : "fill one whole run of open cells, in order");
    }
    for (size_t i = 0; i < runs.entry_count; i++) {
        const struct crossword_entry *run = &runs.entries[i];
        bool is_covered = false;
        for (size_t k = 0; k < puzzle->entry_count && !is_covered; k++)
            is_covered = crossword_entry_covers(&puzzle->entries[k], run);
        if (!is_covered)
            report(findings, FINDING_RUN_WITHOUT_ENTRY, run->cells, run->count,
                   "this run of %d cells %s is no entry", run->count,
                   crossword_direction_names[run->direction]);
    }
    crossword_free(&runs);
}

static void check_free_paths(const struct crossword *puzzle, struct findings *findings)
{
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        const struct crossword_entry *entry = &puzzle->entries[i];
        bool is_open = true;
        for (int k = 0; k < entry->count; k++)
            is_open &= puzzle->cells[entry->cells[k]] != CROSSWORD_BLOCK;
        if (!is_open)
            report(findings, FINDING_BAD_PATH, entry->cells, entry->count,
                   "%d %s must keep to open cells", NAME_OF(entry));
    }
}

static void check_meetings(const struct crossword *puzzle, struct findings *findings)
{
    int16_t users[STRIP_MAX_CELLS] = {0};
    for (size_t i = 0; i < puzzle->entry_count; i++)
        for (int k = 0; k < puzzle->entries[i].count; k++)
            users[puzzle->entries[i].cells[k]]++;
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        const struct crossword_entry *entry = &puzzle->entries[i];
        bool meets = false;
        for (int k = 0; k < entry->count; k++)
            meets |= users[entry->cells[k]] > 1;
        if (!meets)
            report(findings, FINDING_UNCROSSED_ENTRY, entry->cells, entry->count,
                   "%d %s meets no other entry", NAME_OF(entry));
    }
}

static void check_stated_answer(const struct crossword *puzzle, const struct crossword_entry *entry,
                                const struct stated_answer *answer, struct findings *findings)
{
    int16_t wrong[CROSSWORD_MAX_ENTRY];
    int count = 0;
    for (int i = 0; i < entry->count; i++)
        if (answer->length != entry->count || answer->letters[i] != puzzle->cells[entry->cells[i]])
            wrong[count++] = entry->cells[i];
    if (count)
        report(findings, FINDING_CROSSING_DISAGREES, wrong, count, "the answer of %d %s %s",
               NAME_OF(entry),
               answer->length == entry->count ? "disagrees with the grid or a crossing answer"
                                              : "does not have one letter for each cell");
}

/* Reports only the first earlier entry that `entry` repeats, so that findings stay few. */
static void check_repeats(const struct crossword *puzzle, const struct crossword_entry *entry,
                          struct findings *findings)
{
    uint32_t letters[CROSSWORD_MAX_ENTRY], others[CROSSWORD_MAX_ENTRY];
    bool is_whole = crossword_read_answer(puzzle, entry, letters);
    size_t count = (size_t)entry->count;
    for (const struct crossword_entry *other = puzzle->entries; other < entry; other++) {
        if (other->count != entry->count)
            continue;
        crossword_read_answer(puzzle, other, others);
        int16_t both[2 * CROSSWORD_MAX_ENTRY];
        memcpy(both, other->cells, count * sizeof *both);
        memcpy(both + count, entry->cells, count * sizeof *both);
        if (crossword_entry_covers(other, entry))
            report(findings, FINDING_REPEATED_PATH, both, entry->count,
                   "%d %s and %d %s have the same cells", NAME_OF(other), NAME_OF(entry));
        else if (is_whole && memcmp(letters, others, count * sizeof *letters) == 0)
            report(findings, FINDING_REPEATED_ANSWER, both, 2 * entry->count,
                   "%d %s and %d %s have the same answer", NAME_OF(other), NAME_OF(entry));
        else if (is_whole && kinship_is_reversal(letters, others, entry->count))
            report(findings, FINDING_REVERSED_ANSWER, both, 2 * entry->count,
                   "%d %s is %d %s backwards", NAME_OF(entry), NAME_OF(other));
        else
            continue;
        return;
    }
}

static void check_entry(const struct crossword *puzzle, const struct crossword_entry *entry,
                        bool is_chinese, struct findings *findings)
{
    uint32_t letters[CROSSWORD_MAX_ENTRY] = {0};
    bool is_whole = crossword_read_answer(puzzle, entry, letters);
    int shortest = is_chinese ? 2 : crossword_shortest(MAX_OF(letters[0], letters[1]));
    if (entry->count < shortest)
        report(findings, FINDING_SHORT_ENTRY, entry->cells, entry->count,
               "%d %s needs at least %d cells", NAME_OF(entry), shortest);
    if (is_whole && entry->loops && kinship_is_periodic(letters, entry->count))
        report(findings, FINDING_PERIODIC_LOOP, entry->cells, entry->count,
               "the answer of the loop %d %s repeats itself", NAME_OF(entry));
    check_repeats(puzzle, entry, findings);
    if (!entry->clue || !entry->clue[0])
        report(findings, FINDING_MISSING_CLUE, entry->cells, entry->count, "%d %s has no clue",
               NAME_OF(entry));
    else if (is_whole &&
             kinship_clue_holds(entry->clue, (int)strlen(entry->clue), letters, entry->count))
        report(findings, FINDING_CLUE_HOLDS_ANSWER, entry->cells, entry->count,
               "the clue of %d %s holds its answer", NAME_OF(entry));
}

static void check_seam(const struct crossword *puzzle, struct findings *findings)
{
    bool has_seam_word = false;
    for (size_t i = 0; i < puzzle->entry_count; i++)
        has_seam_word |= crossword_crosses_seam(puzzle->strip, &puzzle->entries[i]);
    int16_t edges[2 * STRIP_MAX_WIDTH];
    int count = 0;
    for (int y = 0; y < puzzle->strip.width; y++) {
        edges[count++] = (int16_t)strip_cell(puzzle->strip, 0, y);
        edges[count++] = (int16_t)strip_cell(puzzle->strip, puzzle->strip.length - 1, y);
    }
    if (!has_seam_word)
        report(findings, FINDING_NO_SEAM_WORD, edges, count, "no entry crosses the seam");
    else if (!findings->is_twisted)
        report(findings, FINDING_NOT_TWISTED, NULL, 0,
               "blocks cut the strip, so that the puzzle could lie flat");
}

void crossword_validate(const struct crossword *puzzle, bool is_chinese,
                        const struct stated_answer *answers, struct findings *findings)
{
    const struct strip_rules *rules = strip_rules_of(puzzle->strip);
    findings->first_warning = rules->is_strict ? FINDING_NO_SEAM_WORD : FINDING_SHORT_ENTRY;
    findings->is_valid = true;
    if (!puzzle->entry_count)
        report(findings, FINDING_NO_ENTRIES, NULL, 0, "the puzzle has no entries");
    if (crossword_is_variety(puzzle)) {
        check_free_paths(puzzle, findings);
        check_letters(puzzle, findings);
        return;
    }
    check_paths(puzzle, findings);
    check_regions(puzzle, findings);
    check_letters(puzzle, findings);
    check_meetings(puzzle, findings);
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        if (answers && answers[i].length)
            check_stated_answer(puzzle, &puzzle->entries[i], &answers[i], findings);
        check_entry(puzzle, &puzzle->entries[i], is_chinese, findings);
    }
    if (rules->has_seam)
        check_seam(puzzle, findings);
}
