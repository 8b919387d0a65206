/* What the two ways of making a puzzle start from. */
#pragma once

#include "engine/crossword/fill/index.h"
#include "engine/crossword/generate/generator.h"

struct puzzle_plan {
    const struct crossword_request *request;
    const struct budget *budget;
    struct strip strip;
    struct vocabulary bank;
    size_t users_words;     /* the first of the bank */
    size_t users_crossable; /* those that share a letter with some other word */
    size_t users_letters;
    struct word_index *index;
    struct random random;
    int seam_words;                      /* the request's, or the default */
    struct crossword_progress *progress; /* never NULL */
};

struct layout;

/* Sets `index`, which the caller destroys, and counts the user's words, once `bank` is gathered. */
void plan_index_words(struct puzzle_plan *plan);

/* Each leaves a grid with its letters and entries in `puzzle`, or is false. */

/* Draws a block pattern around a few words and fills it. Needs a large vocabulary. */
bool make_by_pattern(struct puzzle_plan *plan, struct crossword *puzzle);

/* Grows the grid word by word, which suits a short list or a script of many characters. It keeps
 * the words and letters of `given`, unless that is NULL. */
bool make_by_growth(struct puzzle_plan *plan, const struct layout *given, struct crossword *puzzle);

/* By whichever of those suits the words, in the size of `plan->strip`. */
bool make_grid(struct puzzle_plan *plan, struct crossword *puzzle, struct error *err);

/* Likewise in the smallest size that holds the most of the user's words. */
bool make_in_any_size(struct puzzle_plan *plan, struct crossword *puzzle, struct error *err);

/* Blames the most demanding part of the request, and is false. */
bool explain_failure(const struct puzzle_plan *plan, struct error *err);

/* Gives each entry its clue and enumeration. */
void make_clues(struct puzzle_plan *plan, struct crossword *puzzle);

static inline void crossword_swap(struct crossword *a, struct crossword *b)
{
    struct crossword kept = *a;
    *a = *b;
    *b = kept;
}

/* How many rows can carry a seam word. */
static inline int plan_seam_rows(struct strip strip, enum crossword_style style)
{
    return style == CROSSWORD_FULL ? strip.width : (strip.width + 1) / 2;
}

/* The word that an entry of the filled `puzzle` reads. */
const struct word *plan_word_of(const struct puzzle_plan *plan, const struct crossword *puzzle,
                                const struct crossword_entry *entry);

/* How many answers of the filled `puzzle` are the user's. */
size_t plan_count_users_words(const struct puzzle_plan *plan, const struct crossword *puzzle);

/* True if the word has as many letters as some cycle has cells, and is not periodic. */
bool plan_word_can_loop(struct strip strip, const struct word *word);
