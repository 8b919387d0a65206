/* Words laid on an otherwise undecided strip. */
#pragma once

#include "engine/base/random.h"
#include "engine/crossword/words/vocabulary.h"

enum { AXIS_ACROSS = 1, AXIS_DOWN = 2, SHORTEST_BENT = 5 };

/* A path as its steps: down, then across, then down. */
struct shape {
    int down_before, across, down_after;
    bool loops;
};

struct placement {
    const struct word *word;
    struct shape shape;
    struct crossword_entry entry;
};

/* Zero it and set `strip`. */
struct layout {
    struct strip strip;
    uint32_t letters[STRIP_MAX_CELLS]; /* 0 for none; CROSSWORD_BLOCK beyond the end of a run */
    uint8_t axes[STRIP_MAX_CELLS];     /* along which a word passes */
    struct placement *placements;
    size_t count, capacity;
    int seam_words;
    const uint32_t *given; /* by cell: letters that are there without a word, or 0; may be NULL */
};

static inline struct shape shape_straight(const struct word *word, bool is_down)
{
    return (struct shape){is_down ? word->length - 1 : 0, is_down ? 0 : word->length - 1};
}

/* A random one whose down legs have two to four cells. Needs SHORTEST_BENT letters. */
struct shape shape_bent(const struct word *word, struct random *random);

/* The axes along which the path runs at its cell `at`: both at a corner. */
unsigned shape_axes(struct shape shape, int at);

/* Sets the entry of `placement` so that its letter `at` lies on `cell`. False unless the path stays
 * on the strip, suits the word's places, agrees with the letters there, and has room for a block at
 * the ends of each of its runs. */
bool layout_trace(const struct layout *layout, struct placement *placement, int at, int cell);

/* Lists the cells that must be blocks around a traced placement. */
int layout_fences(struct strip strip, const struct placement *placement, int fences[6]);

/* True if a word that is laid is `word`, its reversal or another form of it. */
bool layout_has_kin(const struct layout *layout, const struct word *word);

void layout_add(struct layout *layout, const struct placement *placement);

/* Keeps only the first `count` words. */
void layout_truncate(struct layout *layout, size_t count);

static inline bool layout_has_letter(const struct layout *layout, int cell)
{
    return cell != STRIP_NOWHERE && layout->axes[cell];
}

/* True also for a given letter that no word passes through yet. */
static inline bool layout_shows_letter(const struct layout *layout, int cell)
{
    return cell != STRIP_NOWHERE && layout->letters[cell] &&
           layout->letters[cell] != CROSSWORD_BLOCK;
}

/* Gives `puzzle`, whose cells are set, the entries of the layout and of all other runs. */
void layout_give_entries(const struct layout *layout, struct crossword *puzzle);
