/* Gathers the words of one job, built in and the user's, and rates them. */
#pragma once

#include "engine/crossword/words/vocabulary.h"

enum crossword_language { CROSSWORD_ENGLISH, CROSSWORD_CHINESE };
enum crossword_difficulty { CROSSWORD_MEDIUM, CROSSWORD_EASY, CROSSWORD_HARD };
enum crossword_list { LIST_ANY, LIST_ACROSS, LIST_DOWN, LIST_SEAM, LIST_COUNT };

/* NULL-terminated. */
extern const char *const crossword_language_names[], *const crossword_difficulty_names[];

/* A part of the built-in words. */
struct word_share {
    uint64_t salt; /* decides how they are dealt */
    int shares, number;
    const struct vocabulary *except;
};

/* Zero gives the built-in English words at medium difficulty. */
struct word_sources {
    enum crossword_language language;
    enum crossword_difficulty difficulty;
    const struct vocabulary *lists[LIST_COUNT]; /* the user's; each may be NULL */
    /* The lists replace the built-in words in the entries that they serve, instead of joining them.
     * The across list also serves the seam unless that has its own. */
    bool lists_are_vocabulary;
    /* Leaves out the rare short words that have only a derived clue. They cross easily, so a tight
     * grid would fill up with them. */
    bool avoids_obscure_words;
    const struct word_share *share; /* NULL for all */
};

/* The places in which built-in words may stand. */
unsigned bank_built_in_places(const struct word_sources *sources);

/* Fills the empty `bank`, the user's words first. It borrows from the lists. A user's word that has
 * no clue takes those of the built-in word, if there is one. */
void bank_gather(const struct word_sources *sources, struct vocabulary *bank);
