/* Turns an answer as people write it into the letters of its cells. */
#pragma once

#include "engine/crossword/grid/puzzle.h"

struct spelling {
    uint32_t letters[CROSSWORD_MAX_ENTRY];
    int length;
    char enumeration[32]; /* empty for one word */
};

enum spelling_result { SPELLING_OK, SPELLING_NOT_LETTERS, SPELLING_TOO_LONG };

/* Makes capitals, and drops spaces and punctuation. Unless `keeps_accents`, Latin and Greek letters
 * lose their accents, so that they can cross plain ones. */
enum spelling_result spelling_read(const char *text, size_t size, bool keeps_accents,
                                   struct spelling *spelling);
