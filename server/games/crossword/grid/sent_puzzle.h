/* A puzzle as a client sends it: perhaps unfinished, perhaps wrong. For any thread. */
#pragma once

#include "engine/crossword/grid/validator.h"
#include "engine/crossword/words/word_list.h"
#include "server/runtime/fields.h"

/* Zero-initialise it. */
struct sent_puzzle {
    struct crossword puzzle;       /* numbered, with normalised letters */
    struct stated_answer *answers; /* by entry */
};

/* Refuses a size that the topology does not allow, blaming `field`. */
bool sent_puzzle_check_size(struct strip strip, const char *field, struct error *err);

/* Reads the grid and entries from the checked `args`. An entry's `answer` fills its open cells.
 * With `completes`, or without `entries`, every run gets an entry. It refuses only what cannot be
 * held as a puzzle, and leaves the rest to the validator. Free the draft even on failure. */
bool sent_puzzle_from_json(struct sent_puzzle *draft, const json_t *args, bool completes,
                           struct error *err);
void sent_puzzle_free(struct sent_puzzle *draft);

/* [{code, severity, detail, cells}] */
json_t *findings_to_json(struct strip strip, const struct findings *findings);
