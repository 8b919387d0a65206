/* The parts that print-outs are put together from. */
#pragma once

#include "engine/crossword/print/pages.h"
#include "engine/crossword/print/print.h"

#define BOLD "font-weight=\"bold\" "
#define CENTRED "text-anchor=\"middle\" "
#define GREY "fill=\"#555\" "

/* Every word of ours on paper. "%d" stands for a number. */
struct phrases {
    const char *titles[2]; /* by topology */
    const char *directions[3];
    const char *flat_rule, *strip_rule;
    const char *starts, *crosses, *crosses_again, *loops, *bends, *stop;
    const char *steps[6]; /* NULL-terminated */
    const char *piece, *glue_tab, *tuck_tab;
};

const struct phrases *phrases_for(const struct print_job *job);
/* Appends `phrase` with `first` and `second` in place of its numbers. */
void phrase_append(struct buffer *text, const char *phrase, int first, int second);

/* Some columns of the grid, and where they go on the latest page. */
struct panel {
    int first_column, columns;
    bool flipped; /* the last row is on top, and down words read upward */
    bool marks_downs;
    double left, top, cell_width, cell_height;
};

void print_panel(struct pages *pages, const struct print_job *job, const struct panel *panel);

/* Writes the clues in columns below `top`, going on to new pages as they fill. */
void print_clues(struct pages *pages, const struct print_job *job, double top);

/* Adds the pages that the strip is cut from. */
void print_pieces(struct pages *pages, const struct print_job *job);
