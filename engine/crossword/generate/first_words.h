/* Lays the words that go in before a pattern is drawn: seam words and theme words. */
#pragma once

#include "engine/crossword/generate/layout.h"
#include "engine/crossword/generate/plan.h"

struct attempt {
    struct puzzle_plan *plan;
    int number; /* from 0; later ones ask for less */
    bool is_full;
    size_t max_theme_words;
    uint8_t lanes[STRIP_MAX_CELLS]; /* by cell: the axes along which a word may pass */
    struct layout layout;
};

/* Sets `lanes` and `layout` afresh. False if a word that the request demands found no place. */
bool first_words_lay(struct attempt *attempt);
