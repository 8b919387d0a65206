#include "engine/crossword/grid/puzzle.h"

#include "engine/base/alloc.h"

#include <string.h>

const char *const crossword_direction_names[] = {"across", "down", "bent", NULL};
const char *const cell_style_names[] = {"bar_right", "bar_below", "circled",
                                        "shaded",    "given",     NULL};

void crossword_free(struct crossword *puzzle)
{
    for (size_t i = 0; i < puzzle->entry_count; i++)
        free(puzzle->entries[i].clue);
    free(puzzle->entries);
    free(puzzle->rebuses.texts);
    free(puzzle->labels);
    puzzle->rebuses = (struct rebuses){0};
    puzzle->labels = NULL;
    puzzle->entries = NULL;
    puzzle->entry_count = puzzle->entry_capacity = 0;
}

struct crossword_entry *crossword_add_entry(struct crossword *puzzle)
{
    puzzle->entries = xgrow(puzzle->entries, &puzzle->entry_capacity, puzzle->entry_count + 1,
                            sizeof *puzzle->entries);
    puzzle->entries[puzzle->entry_count] = (struct crossword_entry){0};
    return &puzzle->entries[puzzle->entry_count++];
}

static bool is_open(const struct crossword *puzzle, int cell)
{
    return cell != STRIP_NOWHERE && puzzle->cells[cell] != CROSSWORD_BLOCK;
}

static bool has_bar_after(const struct crossword *puzzle, int cell, enum crossword_direction way)
{
    return puzzle->styles[cell] & (way == CROSSWORD_ACROSS ? CELL_BAR_RIGHT : CELL_BAR_BELOW);
}

int crossword_next(const struct crossword *puzzle, int cell, enum crossword_direction way)
{
    int next = (way == CROSSWORD_ACROSS ? strip_right : strip_down)(puzzle->strip, cell);
    return is_open(puzzle, next) && !has_bar_after(puzzle, cell, way) ? next : STRIP_NOWHERE;
}

int crossword_previous(const struct crossword *puzzle, int cell, enum crossword_direction way)
{
    int before = (way == CROSSWORD_ACROSS ? strip_left : strip_up)(puzzle->strip, cell);
    return is_open(puzzle, before) && !has_bar_after(puzzle, before, way) ? before : STRIP_NOWHERE;
}

void crossword_classify(struct strip strip, struct crossword_entry *entry)
{
    int rights = 0, downs = 0, steps = entry->count - 1;
    for (int i = 0; i < steps; i++) {
        rights += entry->cells[i + 1] == strip_right(strip, entry->cells[i]);
        downs += entry->cells[i + 1] == strip_down(strip, entry->cells[i]);
    }
    entry->direction = rights == steps  ? CROSSWORD_ACROSS
                       : downs == steps ? CROSSWORD_DOWN
                                        : CROSSWORD_BENT;
    entry->loops = rights == steps && strip_right(strip, entry->cells[steps]) == entry->cells[0];
}

bool crossword_starts_run(const struct crossword *puzzle, int cell, enum crossword_direction way)
{
    return is_open(puzzle, cell) && crossword_previous(puzzle, cell, way) == STRIP_NOWHERE &&
           crossword_next(puzzle, cell, way) != STRIP_NOWHERE;
}

void crossword_find_entries(struct crossword *puzzle)
{
    for (enum crossword_direction way = CROSSWORD_ACROSS; way <= CROSSWORD_DOWN; way++) {
        for (int cell = 0, number = 0; cell < strip_cells(puzzle->strip); cell++) {
            number += crossword_starts_run(puzzle, cell, CROSSWORD_ACROSS) ||
                      crossword_starts_run(puzzle, cell, CROSSWORD_DOWN);
            if (!crossword_starts_run(puzzle, cell, way))
                continue;
            struct crossword_entry *entry = crossword_add_entry(puzzle);
            entry->number = number;
            entry->direction = way;
            for (int at = cell; at != STRIP_NOWHERE; at = crossword_next(puzzle, at, way))
                entry->cells[entry->count++] = (int16_t)at;
        }
    }
}

static int compare_entries(const void *left, const void *right)
{
    const struct crossword_entry *a = left, *b = right;
    if (a->direction != b->direction)
        return (int)a->direction - (int)b->direction;
    return a->cells[0] != b->cells[0] ? a->cells[0] - b->cells[0] : a->count - b->count;
}

void crossword_number_entries(struct crossword *puzzle)
{
    if (crossword_is_variety(puzzle)) {
        for (size_t i = 0; i < puzzle->entry_count; i++)
            puzzle->entries[i].number = (int)i + 1;
        return;
    }
    int numbers[STRIP_MAX_CELLS] = {0};
    for (size_t i = 0; i < puzzle->entry_count; i++)
        numbers[puzzle->entries[i].cells[0]] = 1;
    for (int cell = 1; cell < strip_cells(puzzle->strip); cell++)
        numbers[cell] += numbers[cell - 1];
    for (size_t i = 0; i < puzzle->entry_count; i++)
        puzzle->entries[i].number = numbers[puzzle->entries[i].cells[0]];
    if (puzzle->entry_count)
        qsort(puzzle->entries, puzzle->entry_count, sizeof *puzzle->entries, compare_entries);
}

bool crossword_entry_covers(const struct crossword_entry *entry, const struct crossword_entry *run)
{
    if (entry->direction != CROSSWORD_BENT && entry->count != run->count)
        return false;
    for (int start = 0; start < entry->count; start++) {
        int same = 0;
        while (same < run->count && (run->loops || start + same < entry->count) &&
               entry->cells[(start + same) % entry->count] == run->cells[same])
            same++;
        if (same == run->count)
            return true;
    }
    return false;
}

static void find_loops(struct crossword *puzzle)
{
    struct strip strip = puzzle->strip;
    for (int y = 0; y < (strip.width + 1) / 2; y++) {
        struct crossword_entry loop = {.loops = true};
        int first = strip_cell(strip, 0, y), at = first;
        while (is_open(puzzle, at) && (at != first || !loop.count)) {
            loop.cells[loop.count++] = (int16_t)at;
            at = strip_right(strip, at);
        }
        if (is_open(puzzle, at))
            *crossword_add_entry(puzzle) = loop;
    }
}

static void add_missing_runs(struct crossword *puzzle)
{
    size_t given = puzzle->entry_count, kept = given;
    crossword_find_entries(puzzle);
    find_loops(puzzle);
    for (size_t run = given; run < puzzle->entry_count; run++) {
        bool is_covered = false;
        for (size_t i = 0; i < given && !is_covered; i++)
            is_covered = crossword_entry_covers(&puzzle->entries[i], &puzzle->entries[run]);
        if (!is_covered)
            memmove(&puzzle->entries[kept++], &puzzle->entries[run], sizeof *puzzle->entries);
    }
    puzzle->entry_count = kept;
}

/* A solver's cursor moves along entries, so it could not reach a cell that lies in none. */
static void cover_lone_cells(struct crossword *puzzle)
{
    bool is_covered[STRIP_MAX_CELLS] = {0};
    size_t given = puzzle->entry_count, kept = given;
    for (size_t i = 0; i < given; i++)
        for (int k = 0; k < puzzle->entries[i].count; k++)
            is_covered[puzzle->entries[i].cells[k]] = true;
    crossword_find_entries(puzzle);
    bool is_in_run[STRIP_MAX_CELLS] = {0};
    for (size_t i = given; i < puzzle->entry_count; i++) {
        const struct crossword_entry *run = &puzzle->entries[i];
        bool is_needed = false;
        for (int k = 0; k < run->count; k++) {
            is_needed |= !is_covered[run->cells[k]];
            is_in_run[run->cells[k]] = true;
        }
        if (is_needed)
            memmove(&puzzle->entries[kept++], run, sizeof *run);
    }
    puzzle->entry_count = kept;
    for (int cell = 0; cell < strip_cells(puzzle->strip); cell++)
        if (is_open(puzzle, cell) && !is_covered[cell] && !is_in_run[cell])
            *crossword_add_entry(puzzle) =
                (struct crossword_entry){.count = 1, .cells = {(int16_t)cell}};
}

void crossword_complete_entries(struct crossword *puzzle)
{
    if (crossword_is_variety(puzzle))
        cover_lone_cells(puzzle);
    else
        add_missing_runs(puzzle);
    crossword_number_entries(puzzle);
}

bool crossword_read_answer(const struct crossword *puzzle, const struct crossword_entry *entry,
                           uint32_t letters[CROSSWORD_MAX_ENTRY])
{
    bool is_whole = true;
    for (int i = 0; i < entry->count; i++) {
        letters[i] = puzzle->cells[entry->cells[i]];
        is_whole &= crossword_is_filled(letters[i]);
    }
    return is_whole;
}

bool crossword_crosses_seam(struct strip strip, const struct crossword_entry *entry)
{
    for (int i = 1; strip_rules_of(strip)->has_seam && i < entry->count; i++)
        if (strip_x(strip, entry->cells[i - 1]) == strip.length - 1 &&
            strip_x(strip, entry->cells[i]) == 0)
            return true;
    return entry->loops;
}

bool crossword_is_whole(const struct crossword *puzzle)
{
    for (int cell = 0; cell < strip_cells(puzzle->strip); cell++)
        if (puzzle->cells[cell] == CROSSWORD_OPEN)
            return false;
    return true;
}
