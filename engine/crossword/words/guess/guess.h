/* Proposes a format for a word list. A guess only sets a default, and says when it is unsure. */
#pragma once

#include "engine/crossword/words/table.h"

/* A choice that the text does not settle. */
struct list_doubt {
    const char *code; /* NULL if there is none */
    enum format_choice choice;
    const char *question; /* in English, with the answers that the choice takes */
};

/* Fills in the choices of `format` that are not given, from the first rows of the text. */
struct list_doubt list_format_guess(const char *whole, struct list_format *format);
