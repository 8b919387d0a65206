/* A grid written as rows of '#' for a block, '.' for an open cell, and letters. */
#pragma once

#include "engine/base/error.h"
#include "engine/crossword/grid/puzzle.h"

/* Adds a row of `size` bytes below those of `puzzle`, which starts zeroed but for its topology. The
 * first row sets the length. Letters are normalised as spelling_read() does. */
bool grid_text_add_row(struct crossword *puzzle, const char *text, size_t size, bool keeps_accents,
                       struct error *err);

/* Reads a whole file as people save it: blank lines, spaces and spreadsheet delimiters are ignored.
 */
bool grid_text_read(struct crossword *puzzle, const char *bytes, size_t size, bool keeps_accents,
                    struct error *err);
