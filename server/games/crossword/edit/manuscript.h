/* What a setter has written so far, as JSON: {title, author, language, words, length, width, rows,
 * entries, extras?}. Its letters are normalised, every run has an entry, and the entries are sorted
 * and numbered. A manuscript is never changed once it is made. For any thread. */
#pragma once

#include "server/games/crossword/ipuz/ipuz.h"
#include "server/runtime/fields.h"

enum { MANUSCRIPT_MAX_WORDS_BYTES = 256 << 10 };

extern const struct field manuscript_entry_fields[];
extern const char *const manuscript_languages[];

/* Rows of a field table. */
// clang-format off
#define MANUSCRIPT_FIELDS \
    {"title", FIELD_LINE, 0, IPUZ_MAX_NAME}, \
    {"author", FIELD_LINE, 0, IPUZ_MAX_NAME}, \
    {"language", FIELD_CHOICE, .choices = manuscript_languages}, \
    {"words", FIELD_TEXT, 0, MANUSCRIPT_MAX_WORDS_BYTES}, \
    {"rows", FIELD_ARRAY, STRIP_MIN_WIDTH, STRIP_MAX_WIDTH}, \
    {"entries", FIELD_ARRAY, 0, STRIP_MAX_CELLS, .members = manuscript_entry_fields}
// clang-format on

/* From the checked MANUSCRIPT_FIELDS, with `length` and `width` in place of `rows` for an empty
 * grid; or from `ipuz`, as ipuz_read() does. NULL on failure. */
json_t *manuscript_create(const json_t *args, json_t *notes, struct error *err);

/* `old` with whichever of MANUSCRIPT_FIELDS `args` has. NULL on failure. */
json_t *manuscript_revise(const json_t *old, const json_t *args, struct error *err);

/* The fields of `revised` that differ from `old`. In its `entries`, a number stands for the entry
 * at that place in `old`, so that a changed clue does not log all the others again. */
json_t *manuscript_difference(const json_t *old, const json_t *revised);
/* The inverse. NULL if `difference` does not fit `old`. */
json_t *manuscript_patch(const json_t *old, const json_t *difference);

/* Refuses, naming the first fault, unless the puzzle is valid and every entry has its clue. */
bool manuscript_is_finished(const json_t *manuscript, struct error *err);

void manuscript_write_ipuz(const json_t *manuscript, struct buffer *file);
