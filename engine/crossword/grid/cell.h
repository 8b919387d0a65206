/* What a cell holds: a block, nothing yet, one character, or a rebus of several. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/crossword/grid/strip.h"

/* A cell is one of these, or else a character's code point. */
enum {
    CROSSWORD_BLOCK = '#',
    CROSSWORD_OPEN = '.', /* a cell whose letter is not known */
    /* CROSSWORD_REBUS + i stands for text i of a `struct rebuses`. These are code points for
     * private use, so whatever compares or fills words takes a rebus as one more letter. */
    CROSSWORD_REBUS = 0xf0000,
};

enum { CROSSWORD_MAX_REBUS = 12, CROSSWORD_CELL_SIZE = 4 * CROSSWORD_MAX_REBUS + 1 };

/* The texts of one grid's rebus cells. Zero-initialise it, and free `texts`. */
struct rebuses {
    char (*texts)[CROSSWORD_CELL_SIZE];
    size_t count, capacity;
};

/* Gives `typed` in normalised capitals, or is false if no cell of `strip` can hold it. */
bool crossword_normalise_cell(struct strip strip, const char *typed,
                              char text[CROSSWORD_CELL_SIZE]);

/* Stores a normalised `text`, or "" for nothing. Equal texts get equal codes, and `rebuses` never
 * outgrows the grid. */
void crossword_put_cell(uint32_t cells[STRIP_MAX_CELLS], struct rebuses *rebuses, int cell,
                        const char *text);

/* Returns `text`, filled with all that a cell holds: "" if it is open. */
char *crossword_cell_text(const struct rebuses *rebuses, uint32_t code,
                          char text[CROSSWORD_CELL_SIZE]);

/* Appends as UTF-8 the character of a cell that is no rebus. */
void crossword_append_cell(struct buffer *text, uint32_t cell);

bool crossword_is_letter(uint32_t code);

static inline bool crossword_is_filled(uint32_t code)
{
    return code != CROSSWORD_OPEN && code != CROSSWORD_BLOCK;
}

static inline bool crossword_is_rebus(uint32_t code)
{
    return code >= CROSSWORD_REBUS;
}

/* True for the scripts of East Asia, whose words are short and have no spaces between them. */
static inline bool crossword_is_syllable(uint32_t letter)
{
    return letter >= 0x2e80;
}
