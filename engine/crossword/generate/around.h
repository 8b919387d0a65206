/* Finishes a draft whose blocks may move. */
#pragma once

#include "engine/crossword/fill/filler.h"
#include "engine/crossword/words/bank.h"

/* Like crossword_fill() with the words of `sources`, of which `bank` was gathered, but it changes
 * the blocks if they allow no fill. Letters stay where they are, and so do the clues of whole
 * words. Blocks never move in a grid with trimmings, a bent entry or a whole loop. It may add to
 * `bank`. */
enum fill_result crossword_fill_around(struct crossword *puzzle, const struct word_sources *sources,
                                       struct vocabulary *bank, const struct fill_options *options);
