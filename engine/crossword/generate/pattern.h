/* Draws block patterns by simulated annealing. */
#pragma once

#include "engine/crossword/generate/layout.h"
#include "engine/crossword/generate/plan.h"

struct pattern_brief {
    const uint8_t *lanes;        /* by cell: the axes along which a word may pass */
    const struct layout *layout; /* words that the pattern must hold */
    int max_blocks;
    bool needs_half_crossed; /* of every run, rounded down; otherwise that is only preferred */
    int ease; /* from 0 up: the higher, the shorter the words and the easier the fill */
};

/* Sets the cells of `puzzle` to blocks, open cells and the layout's letters. False if this try
 * ended in a pattern that breaks a rule or the brief. */
bool pattern_draw(struct puzzle_plan *plan, const struct pattern_brief *brief,
                  struct crossword *puzzle);
