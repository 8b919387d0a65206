/* Definitions of English words in all their main senses, technical ones too. They make poor clues
 * for a puzzle of ours, but they are what a teacher's list needs. */
#pragma once

#include "engine/crossword/words/vocabulary.h"

/* Definitions in the form of a word's `clues`, which is empty if there are none. Those that are
 * made for a regular plural are kept in `keeper`. */
const char *glossary_define(const struct word *word, struct vocabulary *keeper);
