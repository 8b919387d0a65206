/* Puzzles as JSON. For any thread. */
#pragma once

#include "engine/crossword/grid/puzzle.h"

#include <jansson.h>

json_t *crossword_rows_to_json(struct strip strip, const uint32_t *cells);
json_t *crossword_entries_to_json(const struct crossword *puzzle, bool with_answers);

/* What word lengths such as "4,2-3" add up to, or -1 if `text` is anything else. */
int crossword_enumeration_total(const char *text);

/* {length, width, rows, entries}, with the solution. This form is stored. */
json_t *crossword_to_json(const struct crossword *puzzle);
/* Fills the zeroed `puzzle`, which the caller frees even on failure. */
bool crossword_from_json(const json_t *json, struct crossword *puzzle);
/* False unless `rows` has exactly the shape of `strip`. */
bool crossword_rows_from_json(const json_t *rows, struct strip strip, uint32_t *cells);
