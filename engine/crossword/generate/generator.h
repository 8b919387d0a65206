/* Makes puzzles. The same request always gives the same puzzle. */
#pragma once

#include "engine/base/budget.h"
#include "engine/base/error.h"
#include "engine/crossword/progress.h"
#include "engine/crossword/words/bank.h"

enum crossword_style { CROSSWORD_LATTICE, CROSSWORD_FULL };
enum { CROSSWORD_MAX_BENT = 3, CROSSWORD_FULL_MIN_WIDTH = 7 };

/* NULL-terminated. */
extern const char *const crossword_style_names[];

/* Zero is the default of everything after the seed. */
struct crossword_request {
    struct strip strip; /* with lists, a side of 0 is chosen so that it holds all their words */
    const char *seed;
    struct word_sources words;
    enum crossword_style style;
    int seam_words; /* exactly this many entries cross the seam, the special ones included */
    int bent_entries;
    bool long_word; /* longer than the strip */
    bool loop_word;
    int wordplay_percent; /* of the answers that have a harder clue; 0 goes by the difficulty */
    struct crossword_progress *progress;
};

/* Fills the zeroed `puzzle`, which the caller frees even on failure. An error names the parameter
 * to change. The work is bounded even without a budget, which never alters a result. */
bool crossword_generate(const struct crossword_request *request, const struct budget *budget,
                        struct crossword *puzzle, struct error *err);
