/* A puzzle as a client sends it: perhaps unfinished, perhaps wrong. For any thread. */
#pragma once

#include "engine/crossword/grid/validator.h"
#include "engine/crossword/words/word_list.h"
#include "server/runtime/fields.h"

/* Rows of a field table. */
// clang-format off
#define SENT_PUZZLE_ENTRY_FIELDS \
    {"cells", FIELD_ARRAY, 1, CROSSWORD_MAX_ENTRY, true}, \
    {"direction", FIELD_CHOICE, .choices = crossword_direction_names}, \
    {"loops", FIELD_BOOLEAN}, \
    {"answer", FIELD_LINE, 0, 4 * CROSSWORD_MAX_ENTRY}, \
    {"clue", FIELD_LINE, 0, WORD_LIST_MAX_CLUE}, \
    {"enumeration", FIELD_LINE, 0, 31}, \
    {"label", FIELD_LINE, 0, CROSSWORD_LABEL_SIZE - 1}, \
    {"list", FIELD_LINE, 0, 47}, \
    {"number", FIELD_ANY}, \
    {"crosses_seam", FIELD_ANY}
// clang-format on

extern const struct field sent_puzzle_entry_fields[], sent_puzzle_style_fields[],
    sent_puzzle_text_fields[];

/* Rows of a field table. */
// clang-format off
#define SENT_PUZZLE_SIZE_FIELDS \
    {"length", FIELD_INTEGER, STRIP_MIN_SIDE, STRIP_MAX_LENGTH}, \
    {"width", FIELD_INTEGER, STRIP_MIN_SIDE, STRIP_MAX_ROWS}

#define SENT_PUZZLE_LAYOUT_FIELDS \
    {"topology", FIELD_CHOICE, .choices = strip_topology_names}, \
    {"rebus", FIELD_ARRAY, 0, STRIP_MAX_CELLS, .members = sent_puzzle_text_fields}, \
    {"styles", FIELD_OBJECT, .members = sent_puzzle_style_fields}, \
    {"variety", FIELD_BOOLEAN}, \
    {"labels", FIELD_ARRAY, 0, STRIP_MAX_CELLS, .members = sent_puzzle_text_fields}

#define SENT_PUZZLE_FIELDS \
    SENT_PUZZLE_SIZE_FIELDS, \
    SENT_PUZZLE_LAYOUT_FIELDS, \
    {"rows", FIELD_ARRAY, STRIP_MIN_SIDE, STRIP_MAX_ROWS, true}, \
    {"entries", FIELD_ARRAY, 0, STRIP_MAX_CELLS, .members = sent_puzzle_entry_fields}
// clang-format on

/* Zero-initialise it. */
struct sent_puzzle {
    struct crossword puzzle;       /* numbered, with normalised letters */
    struct stated_answer *answers; /* by entry */
};

/* Refuses a size that the topology does not allow, blaming `field`. */
bool sent_puzzle_check_size(struct strip strip, const char *field, struct error *err);

/* Reads SENT_PUZZLE_FIELDS from the checked `args`. An entry's `answer` fills its open cells. With
 * `completes`, or without `entries`, every run gets an entry. It refuses only what cannot be held
 * as a puzzle, and leaves the rest to the validator. Free the draft even on failure. */
bool sent_puzzle_from_json(struct sent_puzzle *draft, const json_t *args, bool completes,
                           struct error *err);
void sent_puzzle_free(struct sent_puzzle *draft);

/* [{code, severity, detail, cells}] */
json_t *findings_to_json(struct strip strip, const struct findings *findings);
