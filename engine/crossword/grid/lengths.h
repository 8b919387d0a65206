/* The word lengths that follow a clue. */
#pragma once

#include "engine/crossword/grid/puzzle.h"

/* What word lengths such as "4,2-3" add up to, or -1 if `text` is anything else. */
int crossword_enumeration_total(const char *text);

/* True if the clue ends in its own word lengths, as "Space rock (6)" does, so that none are to be
 * added. Those of words that share a clue add up to more than the entry has. */
bool crossword_clue_has_lengths(const struct crossword_entry *entry);

/* If the clue ends in lengths that add up to the entry's, moves them out of it. */
void crossword_detach_lengths(struct crossword_entry *entry);

/* Copies `size` bytes of word lengths as people write them, such as "4, 2" or "4 2", in our form.
 * Returns their total, or -1. */
int crossword_read_lengths(const char *text, size_t size, char lengths[CROSSWORD_LENGTHS_SIZE]);
