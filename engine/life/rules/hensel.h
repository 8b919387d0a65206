/* Hensel's letters, which name each ring of eight neighbours up to rotation and reflection, and
 * Callahan's, which do the same for six. */
#pragma once

#include "engine/life/rule.h"

/* The letters that may follow `count`, in alphabetical order. */
const char *hensel_letters(enum life_neighbourhood neighbourhood, int count);

/* '\0' for a ring whose count has no letters. */
char hensel_letter_of(enum life_neighbourhood neighbourhood, unsigned ring);
