/* Fills a grid's entries with distinct words, or proves that it cannot be done. */
#pragma once

#include "engine/base/budget.h"
#include "engine/crossword/fill/index.h"
#include "engine/crossword/progress.h"

enum fill_result { FILL_DONE, FILL_IMPOSSIBLE, FILL_GAVE_UP };

struct fill_options {
    /* Follows the rules of a puzzle: words keep to their places, no reversal or other form of a
     * word joins it, and no loop is periodic. Otherwise words need only be distinct. */
    bool is_puzzle;
    int64_t choosy_failures; /* until this many dead ends it seeks the best words, then any */
    int64_t max_failures;    /* 0 for no limit */
    uint64_t seed;
    const struct budget *budget;
    struct crossword_progress *progress; /* may be NULL */
    int *hardest_cell; /* may be NULL; without a fill, it gets the crossing that failed most */
};

/* Keeps the letters that `puzzle` has, and changes it only with FILL_DONE. Every entry must end up
 * as a word of `index`, even one that is given whole: see fill_admit_given_words(). */
enum fill_result crossword_fill(struct crossword *puzzle, struct word_index *index,
                                const struct fill_options *options);

/* Adds the answers that are whole in `puzzle` to `vocabulary`, so that a fill accepts them. */
void fill_admit_given_words(const struct crossword *puzzle, struct vocabulary *vocabulary);
