/* How much time a move deserves: the likelier a deeper pass is to change it, and the more that
 * would matter, the more. */
#pragma once

#include "engine/gomoku/ai/request.h"

/* Zero before the first pass. */
struct ai_pace {
    int move;
    int steady_passes; /* since `move` last changed */
    int scores[2];     /* of the last pass and the one before */
};

/* Per cent of the usual time, after a pass of `nodes` of which `best_nodes` went on its `best`. */
int ai_pace_after_pass(struct ai_pace *pace, const struct gomoku_best_line *best,
                       uint64_t best_nodes, uint64_t nodes);
