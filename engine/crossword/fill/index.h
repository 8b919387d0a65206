/* A vocabulary as bitsets by length, position and symbol.
 *
 * A symbol is one of 32 values, so that a set of them is a machine word. An alphabet of up to 32
 * letters has one symbol to a letter; larger ones spell each letter in several `digits`. */
#pragma once

#include "engine/base/random.h"
#include "engine/crossword/words/vocabulary.h"

enum { SYMBOLS = 32, MAX_DIGITS = 4, MAX_POSITIONS = MAX_DIGITS * CROSSWORD_MAX_ENTRY, QUAD = 4 };

/* The symbol sets of four positions. */
typedef uint32_t quad __attribute__((vector_size(QUAD * sizeof(uint32_t))));

/* The words of one length, best first. */
struct shelf {
    const struct word **words;
    int count;
    int favoured; /* how many have MERIT_FAVOURED or more */

    /* Set by word_index_shelf(). */
    int positions, stride; /* `stride` quads hold all positions */
    int blocks;            /* of 64 words */
    quad *symbols;         /* by word: one bit at each position */
    uint64_t *holders;     /* by position and symbol: a bit for each word */
};

struct word_index {
    int digits;
    struct shelf shelves[CROSSWORD_MAX_ENTRY + 1];
    const struct word **words;
    uint32_t *alphabet; /* sorted */
    int alphabet_size;
    int *codes; /* by letter, below `code_count`: its place in the alphabet plus one, or 0 */
    uint32_t code_count;
};

/* Borrows the words. With `shuffle`, those of like merit come in a random order. */
struct word_index *word_index_create(const struct vocabulary *vocabulary, struct random *shuffle);
void word_index_destroy(struct word_index *index);

/* Builds the shelf's bitsets at the first call. */
const struct shelf *word_index_shelf(struct word_index *index, int length);

/* The letter's place in the alphabet, or -1. */
static inline int word_index_code(const struct word_index *index, uint32_t letter)
{
    return letter < index->code_count ? index->codes[letter] - 1 : -1;
}

static inline int symbol_of(int code, int digit)
{
    return code >> 5 * digit & (SYMBOLS - 1);
}

static inline const uint64_t *shelf_holders(const struct shelf *shelf, int position, int symbol)
{
    return shelf->holders + (size_t)(position * SYMBOLS + symbol) * (size_t)shelf->blocks;
}

/* Counts the words that match `pattern`, which has letters and CROSSWORD_OPEN. Unless `matches` is
 * NULL it gets a bit for each word of the shelf. */
int word_index_match(struct word_index *index, const uint32_t *pattern, int length,
                     uint64_t *matches);
