/* A crossword on a strip: its cells, and its entries as paths over them. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/crossword/grid/strip.h"

enum {
    CROSSWORD_BLOCK = '#',
    CROSSWORD_OPEN = '.', /* a cell whose letter is not known */
    CROSSWORD_MAX_ENTRY = 2 * STRIP_MAX_LENGTH,
};

enum crossword_direction { CROSSWORD_ACROSS, CROSSWORD_DOWN, CROSSWORD_BENT };

/* NULL-terminated. */
extern const char *const crossword_direction_names[];

struct crossword_entry {
    int number;
    enum crossword_direction direction;
    int count;
    int16_t cells[CROSSWORD_MAX_ENTRY];
    bool loops;           /* fills a whole cycle, from its first cell */
    char *clue;           /* owned; may be NULL */
    char enumeration[32]; /* the lengths of a phrase's words, such as "4,2-3"; empty for one word */
};

/* Zero-initialise it. */
struct crossword {
    struct strip strip;
    uint32_t cells[STRIP_MAX_CELLS]; /* a block, an open cell, or a letter's code point */
    struct crossword_entry *entries;
    size_t entry_count, entry_capacity;
};

void crossword_free(struct crossword *puzzle);

/* The result is zeroed, and valid until the next addition. */
struct crossword_entry *crossword_add_entry(struct crossword *puzzle);

/* Adds an entry for each run of two or more open cells that has a start, and numbers them all row
 * by row. Across entries come first. */
void crossword_find_entries(struct crossword *puzzle);

/* Gives every run an entry, keeping the entries that are there: a run needs none if one of them has
 * it or it lies inside a bent one. A loop that lacks one starts in column 0 of its upper row. Then
 * sorts and numbers them all. */
void crossword_complete_entries(struct crossword *puzzle);

/* Sorts the entries by direction and first cell, and numbers their first cells row by row. */
void crossword_number_entries(struct crossword *puzzle);

/* True if `run` is the whole of `entry`, or lies inside it and `entry` is bent. */
bool crossword_entry_covers(const struct crossword_entry *entry, const struct crossword_entry *run);

/* Copies what the cells of `entry` hold. True if all are letters. */
bool crossword_read_answer(const struct crossword *puzzle, const struct crossword_entry *entry,
                           uint32_t letters[CROSSWORD_MAX_ENTRY]);

bool crossword_crosses_seam(struct strip strip, const struct crossword_entry *entry);

/* Appends a cell's character as UTF-8. */
void crossword_append_cell(struct buffer *text, uint32_t cell);

/* The one normalised capital letter that `text` holds, or 0 if it is anything else. */
uint32_t crossword_letter_from_text(const char *text);

bool crossword_is_letter(uint32_t code);

/* True for the scripts of East Asia, whose words are short and have no spaces between them. */
static inline bool crossword_is_syllable(uint32_t letter)
{
    return letter >= 0x2e80;
}

/* The fewest cells of an entry in the script of `letter`. */
static inline int crossword_shortest(uint32_t letter)
{
    return crossword_is_syllable(letter) ? 2 : 3;
}
