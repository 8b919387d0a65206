/* A crossword on a strip: its cells, and its entries as paths over them. */
#pragma once

#include "engine/crossword/grid/cell.h"

enum {
    CROSSWORD_MAX_ENTRY = 2 * STRIP_MAX_LENGTH,
    CROSSWORD_LABEL_SIZE = 16,
    CROSSWORD_LENGTHS_SIZE = 32
};

/* Bit n is named by cell_style_names[n]. */
enum cell_style {
    CELL_BAR_RIGHT = 1 << 0, /* a bar ends words as a block does */
    CELL_BAR_BELOW = 1 << 1,
    CELL_CIRCLED = 1 << 2,
    CELL_SHADED = 1 << 3,
    CELL_GIVEN = 1 << 4, /* solvers start with its letter */
};

enum crossword_direction { CROSSWORD_ACROSS, CROSSWORD_DOWN, CROSSWORD_BENT };

/* NULL-terminated. */
extern const char *const crossword_direction_names[], *const cell_style_names[];

struct crossword_entry {
    int number;
    enum crossword_direction direction;
    int count;
    int16_t cells[CROSSWORD_MAX_ENTRY];
    bool loops; /* fills a whole cycle, from its first cell */
    char *clue; /* owned; may be NULL */
                /* The lengths of a phrase's words, such as "4,2-3". Empty for one word. */
    char enumeration[CROSSWORD_LENGTHS_SIZE];
    /* In a variety puzzle: what stands before its clue, and the heading of its list, if any. */
    char label[CROSSWORD_LABEL_SIZE], list[48];
};

/* Zero-initialise it. */
struct crossword {
    struct strip strip;
    uint32_t cells[STRIP_MAX_CELLS];
    uint8_t styles[STRIP_MAX_CELLS];
    struct rebuses rebuses;
    /* Owned, by cell, and set only in a variety puzzle. Its entries are whatever paths its setter
     * drew, in the setter's order, and its cells show these in place of the entries' numbers. */
    char (*labels)[CROSSWORD_LABEL_SIZE];
    struct crossword_entry *entries;
    size_t entry_count, entry_capacity;
};

void crossword_free(struct crossword *puzzle);

static inline bool crossword_is_variety(const struct crossword *puzzle)
{
    return puzzle->labels != NULL;
}

/* The cell to the right of the open `cell` or below it, or STRIP_NOWHERE if a word must end here.
 */
int crossword_next(const struct crossword *puzzle, int cell, enum crossword_direction way);
/* Likewise to the left, or above. */
int crossword_previous(const struct crossword *puzzle, int cell, enum crossword_direction way);

bool crossword_starts_run(const struct crossword *puzzle, int cell, enum crossword_direction way);

/* Sets the `direction` and `loops` that follow from the entry's cells. */
void crossword_classify(struct strip strip, struct crossword_entry *entry);

/* The result is zeroed, and valid until the next addition. */
struct crossword_entry *crossword_add_entry(struct crossword *puzzle);

/* Adds an entry for each run of two or more open cells that has a start, and numbers them all row
 * by row. Across entries come first. */
void crossword_find_entries(struct crossword *puzzle);

/* Gives every run an entry, keeping the entries that are there: a run needs none if one of them has
 * it or it lies inside a bent one. A loop that lacks one starts in column 0 of its upper row. Then
 * sorts and numbers them all. A variety puzzle gains entries only for cells that have none. */
void crossword_complete_entries(struct crossword *puzzle);

/* Sorts the entries by direction and first cell, and numbers their first cells row by row. Those
 * of a variety puzzle keep their order, and are numbered in it. */
void crossword_number_entries(struct crossword *puzzle);

/* True if `run` is the whole of `entry`, or lies inside it and `entry` is bent. */
bool crossword_entry_covers(const struct crossword_entry *entry, const struct crossword_entry *run);

/* Copies what the cells of `entry` hold. True if all are letters. */
bool crossword_read_answer(const struct crossword *puzzle, const struct crossword_entry *entry,
                           uint32_t letters[CROSSWORD_MAX_ENTRY]);

bool crossword_crosses_seam(struct strip strip, const struct crossword_entry *entry);

/* True if every open cell has its letter. */
bool crossword_is_whole(const struct crossword *puzzle);

/* The fewest cells of an entry in the script of `letter`. */
static inline int crossword_shortest(uint32_t letter)
{
    return crossword_is_syllable(letter) ? 2 : 3;
}
