/* A set of answers with their clues, from any source and in any script. */
#pragma once

#include "engine/crossword/grid/puzzle.h"

/* The kinds of entry that a word may fill, as bits. */
enum word_place { PLACE_ACROSS = 1, PLACE_DOWN = 2, PLACE_SEAM = 4, PLACE_ANY = 7 };

enum {
    MERIT_DEFAULT = 50,
    MERIT_FAVOURED = 60, /* fills keep room for words of this merit or more */
    MERIT_MAX = 100,
};

enum { ASCII_SIZE = 128 };

/* Its texts are lent by a vocabulary or by the built-in table, and are never NULL. */
struct word {
    const uint32_t *letters;
    const char *clues;       /* between tabs, up to a newline or NUL */
    const char *enumeration; /* up to a tab or NUL */
    uint8_t length;
    uint8_t level;          /* from 1 (everyday) to 4 (rare); 0 for a user's word */
    uint8_t own_clues;      /* how many of the first clues were written rather than derived */
    uint8_t hard_clue_size; /* in bytes; it ends one byte before `clues` */
    uint8_t places;
    uint8_t merit;
};

/* Zero-initialise it. Words keep their order of arrival; adding one may move the others. */
struct vocabulary {
    struct word *words;
    size_t count, capacity;
    uint32_t *table; /* NULL for as long as the words have come in order, as large lists do */
    size_t table_size;
    struct chunk *chunks;
    bool has_letter[ASCII_SIZE + 1]; /* in any word; the last stands for all beyond ASCII */
};

void vocabulary_free(struct vocabulary *vocabulary);

/* Makes room for `count` more words at once. */
void vocabulary_reserve(struct vocabulary *vocabulary, size_t count);

/* The word with these letters, which is added if it is new: without clues or places. */
struct word *vocabulary_enter(struct vocabulary *vocabulary, const uint32_t *letters, int length,
                              bool *is_new);

/* NULL if there is none. */
struct word *vocabulary_find(const struct vocabulary *vocabulary, const uint32_t *letters,
                             int length);

/* A copy of `text`, ended by a NUL, that lasts as long as the vocabulary. */
const char *vocabulary_keep_text(struct vocabulary *vocabulary, const char *text, size_t size);

static inline bool word_is_users(const struct word *word)
{
    return word->level == 0;
}

static inline bool word_has_clue(const struct word *word)
{
    return word->clues[0] && word->clues[0] != '\n';
}

/* The clue with wordplay, of `hard_clue_size` bytes. */
static inline const char *word_hard_clue(const struct word *word)
{
    return word->clues - 1 - word->hard_clue_size;
}

static inline bool word_is_phrase(const struct word *word)
{
    return word->enumeration[0] && word->enumeration[0] != '\t';
}

/* Start with `*clue` NULL. Moves it to the next clue and gives that one's size; false at the end.
 */
bool word_next_clue(const struct word *word, const char **clue, size_t *size);

void word_copy_enumeration(const struct word *word, struct crossword_entry *entry);

static inline enum word_place word_place_of(struct strip strip, const struct crossword_entry *entry)
{
    if (crossword_crosses_seam(strip, entry))
        return PLACE_SEAM;
    return entry->direction == CROSSWORD_DOWN ? PLACE_DOWN : PLACE_ACROSS;
}
