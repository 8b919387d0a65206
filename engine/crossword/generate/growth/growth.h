/* A grid that grows one crossing word at a time. */
#pragma once

#include "engine/crossword/generate/layout.h"
#include "engine/crossword/generate/plan.h"

/* A letter of a word. */
struct posting {
    const struct word *word;
    int at;
};

/* The words that have some letter, the user's first. */
struct postings {
    const struct posting *items;
    int count, users;
};

/* What is still missing of what the request demands. */
struct needs {
    int seam_words, bent_entries;
    bool long_word, loop_word;
};

struct growth {
    struct puzzle_plan *plan;
    struct layout layout;
    struct needs needs;
    struct posting *postings; /* by letter */
    int *first_posting;       /* by the letter's code, and one more */
    int *users_postings;      /* by the letter's code */
    int64_t traces;           /* the work so far */
};

void growth_open(struct growth *growth, struct puzzle_plan *plan);
void growth_close(struct growth *growth);

/* These change the layout, and keep `needs` true. */
void growth_add(struct growth *growth, const struct placement *placement);
void growth_truncate(struct growth *growth, size_t count);

struct postings growth_postings(const struct growth *growth, uint32_t letter);

/* The posting to try at `turn`, which is below GROWTH_TURNS and the count: all of a few, or else
 * the user's and a random sample of the others. */
enum { GROWTH_TURNS = 48 };
struct posting growth_pick(struct growth *growth, struct postings postings, int turn);

/* Whether a word could cross the one that passes through `cell`. */
bool growth_is_anchor(const struct layout *layout, int cell);

/* Sets `placement` to the word with its posted letter on `cell`, and rates it. 0 if it does not
 * fit there. */
int growth_try(struct growth *growth, struct posting posting, int cell, bool is_down,
               struct placement *placement);

/* What the word adds to a puzzle. */
int growth_worth(const struct puzzle_plan *plan, const struct word *word);

/* Adds up to `most` crossing words, for as long as any fits. */
void growth_spread(struct growth *growth, bool only_users, size_t most);

/* The cells that words link to `start`: each gets side 1 or 2, which changes over the seam. */
struct region {
    int8_t sides[STRIP_MAX_CELLS];
    int outsider; /* a lettered cell that is not in it, or STRIP_NOWHERE */
    bool is_twisted;
};
void growth_find_region(const struct layout *layout, int start, struct region *region);

/* Lays a chain of words from the region of `start` to another or, if `goes_around`, round the strip
 * and back to itself, which twists it. False, with nothing laid, if this try finds none. */
bool growth_bridge(struct growth *growth, int start, bool goes_around);

/* Lays `word` at the end of a few linking words. False, with nothing laid, if it finds no way. */
bool growth_link(struct growth *growth, const struct word *word);
