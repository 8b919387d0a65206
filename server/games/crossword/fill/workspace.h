/* A draft with the words that may go into it. */
#pragma once

#include "server/games/crossword/generate/order.h"
#include "server/games/crossword/grid/sent_puzzle.h"

/* Zero-initialise it. */
struct workspace {
    struct sent_puzzle draft;
    struct order order;
    struct vocabulary bank;
};

/* Close it even on failure. */
bool workspace_open(struct workspace *workspace, const json_t *args, struct error *err);
void workspace_close(struct workspace *workspace);
