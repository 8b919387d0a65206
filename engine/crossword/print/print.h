/* A puzzle on paper, as SVG whose unit is the millimetre. */
#pragma once

#include "engine/base/error.h"
#include "engine/crossword/grid/puzzle.h"

enum print_layout {
    PRINT_FLAT,  /* the grid with its clues */
    PRINT_STRIP, /* instructions, clues, and pieces to fold and glue into a Möbius strip */
};
enum print_paper { PRINT_A4, PRINT_LETTER };
enum print_language { PRINT_ENGLISH, PRINT_CHINESE };

/* NULL-terminated. */
extern const char *const print_layout_names[], *const print_paper_names[],
                                                   *const print_language_names[];

struct print_job {
    const struct crossword *puzzle; /* of its letters, only the given ones are read */
    const uint32_t *letters;        /* one for each cell, or NULL for an empty grid */
    const char *title, *byline;     /* either may be NULL */
    enum print_layout layout;
    enum print_paper paper;
    enum print_language language;  /* of headings, notes and instructions */
    int page;                      /* from 1, or 0 for all, each below the last */
    const struct rebuses *rebuses; /* of `letters` */
    const char *intro, *copyright; /* either may be NULL */
};

/* Appends one SVG document, in which each page is an <svg class="page"> the size of the paper.
 * Fails, appending nothing, if there is no such page, or no seam to glue. */
bool crossword_print(const struct print_job *job, struct buffer *svg, struct error *err);
