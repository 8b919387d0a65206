/* What those who read a report need to know of it. report.c gives its form. */
#pragma once

#include "server/games/crossword/grid/puzzle_json.h"

/* The characters of a report's `words`, one for each entry. */
enum word_state { WORD_OPEN = '.', WORD_WRONG = 'x', WORD_RIGHT = 'o', WORD_REVEALED = 'r' };

/* The string that `letters` hold along `entry`. */
json_t *report_spelling(const struct crossword_entry *entry, const uint32_t *letters,
                        const struct rebuses *rebuses);
