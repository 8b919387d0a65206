/* Puzzles as JSON. For any thread. */
#pragma once

#include "engine/base/error.h"
#include "engine/crossword/grid/puzzle.h"

#include <jansson.h>

/* [x, y], or null for STRIP_NOWHERE. */
json_t *crossword_place_to_json(struct strip strip, int cell);
/* The cell at [x, y] or {x, y}, or STRIP_NOWHERE if that is not on the strip. */
int crossword_place_from_json(struct strip strip, const json_t *place);

/* {NAME: [[x, y]]}: for each of `names`, the cells whose item of `bits` has its bit. */
json_t *crossword_bits_to_json(struct strip strip, const uint8_t *bits, const char *const *names);

/* `cells` must hold no rebus. */
json_t *crossword_rows_to_json(struct strip strip, const uint32_t *cells);
json_t *crossword_entries_to_json(const struct crossword *puzzle, bool with_answers);

/* Sets `rows`, in which a rebus shows as its first character, and where the topology has them
 * `rebus`: [{x, y, text}]. */
void crossword_add_letters(json_t *json, struct strip strip, const uint32_t *cells,
                           const struct rebuses *rebuses);
/* Sets what solvers may know of the grid: `length`, `width`, `topology` and, where that has them,
 * `styles`, `variety` and `labels`. */
void crossword_add_layout(json_t *json, const struct crossword *puzzle);

/* The layout, letters and `entries`, with the solution. This form is stored. Without `topology`, it
 * is a Möbius strip's. */
json_t *crossword_to_json(const struct crossword *puzzle);

/* Fills the zeroed `puzzle`, which the caller frees even on failure. */
bool crossword_from_json(const json_t *json, struct crossword *puzzle);
/* The inverse of crossword_add_letters(). False unless `rows` has exactly the shape of `strip`. */
bool crossword_letters_from_json(const json_t *json, struct strip strip, uint32_t *cells,
                                 struct rebuses *rebuses);
/* Reads `rebus`, `styles`, `variety` and `labels` into a puzzle that has its rows. */
bool crossword_trimmings_from_json(const json_t *json, struct crossword *puzzle, struct error *err);
