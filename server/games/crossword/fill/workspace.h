/* A draft with the words that may go into it. */
#pragma once

#include "engine/crossword/fill/index.h"
#include "server/games/crossword/generate/order.h"
#include "server/games/crossword/grid/sent_puzzle.h"

/* Zero-initialise it. */
struct workspace {
    struct sent_puzzle draft;
    struct order order;
    struct vocabulary bank;
    struct word_index *index;
};

/* With `shuffles`, the seed orders words of like merit. Close it even on failure. */
bool workspace_open(struct workspace *workspace, const json_t *args, bool shuffles,
                    struct error *err);
void workspace_close(struct workspace *workspace);
