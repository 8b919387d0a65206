#include "engine/crossword/grid/arcs.h"

#include "engine/base/alloc.h"

#include <assert.h>
#include <stdlib.h>

/* An entry that is already full still counts for 1, so that full ones are spread out too. */
enum { OPEN_CELL_WORK = 8 };

struct arc_entry {
    int index, column, row, work;
    int own_cells;
};

static int compare_middles(const void *left, const void *right)
{
    const struct arc_entry *a = left, *b = right;
    return a->column != b->column ? a->column - b->column
           : a->row != b->row     ? a->row - b->row
                                  : a->index - b->index;
}

static void deal_entries(const struct arc_entry *sorted, int entry_count, int count,
                         int *arc_of_entry)
{
    int work_left = 0;
    for (int i = 0; i < entry_count; i++)
        work_left += sorted[i].work;
    for (int arc = 0, next = 0; arc < count; arc++) {
        int arcs_left = count - arc, share = work_left / arcs_left, work = 0;
        do {
            work += sorted[next].work;
            arc_of_entry[sorted[next++].index] = arc;
        } while (entry_count - next >= arcs_left && work + sorted[next].work / 2 <= share);
        work_left -= work;
    }
}

static bool passes(const struct crossword_entry *entry, int cell)
{
    for (int i = 0; i < entry->count; i++)
        if (entry->cells[i] == cell)
            return true;
    return false;
}

/* To whichever of its entries has the fewest cells so far. Unless `settles_crossings`, a cell that
 * two arcs could have is left. */
static void deal_cell(const struct crossword *puzzle, struct arc_entry *entries,
                      const int *arc_of_entry, int cell, bool settles_crossings, int *arc_of_cell)
{
    const struct arc_entry *poorest = NULL;
    for (const struct arc_entry *at = entries; at < entries + puzzle->entry_count; at++) {
        if (!passes(&puzzle->entries[at->index], cell))
            continue;
        if (poorest && !settles_crossings &&
            arc_of_entry[at->index] != arc_of_entry[poorest->index])
            return;
        if (!poorest || at->own_cells < poorest->own_cells)
            poorest = at;
    }
    if (!poorest)
        return;
    arc_of_cell[cell] = arc_of_entry[poorest->index];
    for (struct arc_entry *at = entries; at < entries + puzzle->entry_count; at++)
        at->own_cells += arc_of_entry[at->index] == arc_of_cell[cell] &&
                         passes(&puzzle->entries[at->index], cell);
}

void crossword_cut_arcs(const struct crossword *puzzle, const uint32_t *letters, int count,
                        int *arc_of_entry, int arc_of_cell[STRIP_MAX_CELLS])
{
    int entry_count = (int)puzzle->entry_count;
    assert(count >= 1 && count <= entry_count);
    struct arc_entry *entries = xcalloc(puzzle->entry_count, sizeof *entries);
    for (int i = 0; i < entry_count; i++) {
        const struct crossword_entry *entry = &puzzle->entries[i];
        int middle = entry->cells[entry->count / 2], work = 1;
        for (int k = 0; k < entry->count; k++)
            work += letters[entry->cells[k]] == CROSSWORD_OPEN ? OPEN_CELL_WORK : 0;
        entries[i] = (struct arc_entry){i, strip_x(puzzle->strip, middle),
                                        strip_y(puzzle->strip, middle), work};
    }
    qsort(entries, puzzle->entry_count, sizeof *entries, compare_middles);
    deal_entries(entries, entry_count, count, arc_of_entry);
    for (int cell = 0; cell < STRIP_MAX_CELLS; cell++)
        arc_of_cell[cell] = -1;
    for (int round = 0; round < 2; round++)
        for (int cell = 0; cell < strip_cells(puzzle->strip); cell++)
            if (arc_of_cell[cell] < 0)
                deal_cell(puzzle, entries, arc_of_entry, cell, round == 1, arc_of_cell);
    free(entries);
}
