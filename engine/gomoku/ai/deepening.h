/* Iterative deepening: the whole of a search at full strength. */
#pragma once

#include "engine/gomoku/ai/worker.h"

/* What the levels, the trainer and the tests vary. */
struct ai_setup {
    const struct ai_network *network;
    const struct ai_tuning *tuning;
    enum ai_vectors vectors;
    int max_passes; /* 0 for no limit; with one, the solver of threats is not used */
    uint64_t whim;  /* if not 0, seeds a slight liking for some cells, which varies play */
};

struct ai_setup ai_default_setup(void);

/* Searches as well as it can, whatever `search->level` is. */
void ai_deepen(const struct gomoku_search *search, const struct ai_setup *setup,
               struct gomoku_findings *findings);
