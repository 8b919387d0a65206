/* What a setter has written so far, as JSON: {title, author, language, words, length, width, rows,
 * entries, words_format?, extras?} and the rest of crossword_to_json(). Its letters are normalised,
 * every run has an entry, and the entries are sorted and numbered. A manuscript is never changed
 * once it is made. For any thread. */
#pragma once

#include "server/games/crossword/grid/puzzle_file.h"
#include "server/games/crossword/grid/sent_puzzle.h"
#include "server/games/crossword/words/lists.h"

enum { MANUSCRIPT_MAX_WORDS_BYTES = 256 << 10 };

/* From the checked fields of api_manuscript, with `length` and `width` in place of `rows` for an
 * empty grid; or from `ipuz` or `puz`. NULL on failure. */
json_t *manuscript_create(const json_t *args, json_t *notes, struct error *err);

/* From `ipuz` or `puz`, for solving as it is: it may break our rules, and lack its solution. */
json_t *manuscript_import(const json_t *args, json_t *notes, struct error *err);

/* `old` with whichever fields of api_manuscript `args` has. NULL on failure. */
json_t *manuscript_revise(const json_t *old, const json_t *args, struct error *err);

/* Refuses, naming the first fault, unless the puzzle is valid and every entry has its clue. */
bool manuscript_is_finished(const json_t *manuscript, struct error *err);

/* The secret of a crossword's "composed" event, less its author. */
json_t *manuscript_typeset(const json_t *manuscript);

/* Fills the zeroed `puzzle`, which the caller frees, and returns a job that borrows from both. */
struct puzzle_export manuscript_export(const json_t *manuscript, struct crossword *puzzle);
