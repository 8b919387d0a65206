/* Cuts a puzzle into arcs, for people who fill it together. */
#pragma once

#include "engine/crossword/grid/puzzle.h"

/* Deals the entries, in the order of their middles along the strip, into `count` runs, from 1 to
 * the number of entries. Each run has an entry or more, and about as many cells as the others that
 * are still open in `letters`.
 *
 * Every cell of an entry then goes to one arc alone, and any other to -1. Where two arcs' entries
 * cross, one must therefore wait for the other's letter. */
void crossword_cut_arcs(const struct crossword *puzzle, const uint32_t *letters, int count,
                        int *arc_of_entry, int arc_of_cell[STRIP_MAX_CELLS]);
