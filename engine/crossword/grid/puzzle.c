#include "engine/crossword/grid/puzzle.h"

#include "engine/base/alloc.h"

#include <string.h>
#include <utf8proc.h>

const char *const crossword_direction_names[] = {"across", "down", "bent", NULL};

void crossword_free(struct crossword *puzzle)
{
    for (size_t i = 0; i < puzzle->entry_count; i++)
        free(puzzle->entries[i].clue);
    free(puzzle->entries);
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

static int next_cell(struct strip strip, int cell, enum crossword_direction direction)
{
    return direction == CROSSWORD_ACROSS ? strip_right(strip, cell) : strip_down(strip, cell);
}

static bool starts_run(const struct crossword *puzzle, int cell, enum crossword_direction direction)
{
    struct strip strip = puzzle->strip;
    int before = direction == CROSSWORD_ACROSS ? strip_left(strip, cell) : strip_up(strip, cell);
    return is_open(puzzle, cell) && !is_open(puzzle, before) &&
           is_open(puzzle, next_cell(strip, cell, direction));
}

void crossword_find_entries(struct crossword *puzzle)
{
    for (enum crossword_direction way = CROSSWORD_ACROSS; way <= CROSSWORD_DOWN; way++) {
        for (int cell = 0, number = 0; cell < strip_cells(puzzle->strip); cell++) {
            number += starts_run(puzzle, cell, CROSSWORD_ACROSS) ||
                      starts_run(puzzle, cell, CROSSWORD_DOWN);
            if (!starts_run(puzzle, cell, way))
                continue;
            struct crossword_entry *entry = crossword_add_entry(puzzle);
            entry->number = number;
            entry->direction = way;
            for (int at = cell; is_open(puzzle, at); at = next_cell(puzzle->strip, at, way))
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

void crossword_complete_entries(struct crossword *puzzle)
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
    crossword_number_entries(puzzle);
}

bool crossword_read_answer(const struct crossword *puzzle, const struct crossword_entry *entry,
                           uint32_t letters[CROSSWORD_MAX_ENTRY])
{
    bool is_whole = true;
    for (int i = 0; i < entry->count; i++) {
        letters[i] = puzzle->cells[entry->cells[i]];
        is_whole &= letters[i] != CROSSWORD_OPEN && letters[i] != CROSSWORD_BLOCK;
    }
    return is_whole;
}

bool crossword_crosses_seam(struct strip strip, const struct crossword_entry *entry)
{
    for (int i = 1; i < entry->count; i++)
        if (strip_x(strip, entry->cells[i - 1]) == strip.length - 1 &&
            strip_x(strip, entry->cells[i]) == 0)
            return true;
    return entry->loops;
}

void crossword_append_cell(struct buffer *text, uint32_t cell)
{
    utf8proc_uint8_t bytes[4];
    buffer_append(text, bytes, (size_t)utf8proc_encode_char((utf8proc_int32_t)cell, bytes));
}

uint32_t crossword_letter_from_text(const char *text)
{
    utf8proc_uint8_t *normal = utf8proc_NFKC((const utf8proc_uint8_t *)text);
    utf8proc_int32_t letter = 0;
    utf8proc_ssize_t size = normal ? utf8proc_iterate(normal, -1, &letter) : 0;
    bool is_letter = size > 0 && crossword_is_letter((uint32_t)letter) && !normal[size];
    free(normal);
    return is_letter ? (uint32_t)utf8proc_toupper(letter) : 0;
}

bool crossword_is_letter(uint32_t code)
{
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)code);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}
