/* What one thread of a search owns. */
#pragma once

#include "engine/gomoku/ai/evaluator.h"
#include "engine/gomoku/ai/memory.h"
#include "engine/gomoku/ai/tuning.h"

enum {
    AI_INFINITE = GOMOKU_SCORE_WIN + 1,
    AI_PROVEN = GOMOKU_SCORE_WIN - 2 * GOMOKU_POINTS, /* no forced win scores less */
    AI_HISTORY_LIMIT = 1024,
    AI_OCCUPIED_SLOTS = 1024,
};

/* A move's rank and cell in one number, so that the larger is the better move. */
struct ai_moves {
    int count;
    int taken;
    int likely;    /* how many come first in `ranked`; the rest are seldom wanted */
    int certainty; /* the rank that a move would need to be no surprise at all */
    int ranked[GOMOKU_POINTS];
};

struct ai_line {
    int count;
    uint16_t cells[GOMOKU_MAX_LINE_MOVES];
};

/* What the threads of one search share, beside the table. */
struct ai_crew {
    atomic_bool finished; /* set by the first worker to stop the others */
    /* The keys of positions that some thread is deep inside. Losing one only costs time. */
    _Alignas(64) _Atomic uint64_t occupied[AI_OCCUPIED_SLOTS];
};

struct ai_worker {
    struct ai_tuning tuning;
    struct gomoku_memory *memory;
    const struct budget *budget;
    struct ai_crew *crew; /* NULL if it works alone */
    uint64_t nodes, max_nodes;
    bool stopped; /* scores returned since mean nothing */

    struct ai_cells root_moves;
    int root_hint;  /* the move to try first */
    int root_score; /* that of lines[0], which stays valid if the worker is stopped */
    uint64_t root_nodes[AI_CELLS]; /* spent on each first move, in this pass */

    int16_t history[2][AI_CELLS];   /* how often a move has refuted, within AI_HISTORY_LIMIT */
    uint16_t counters[2][AI_CELLS]; /* the last refutation of each move */
    uint16_t killers[AI_FRAMES];    /* the last refutation at each ply */

    struct ai_line lines[AI_FRAMES]; /* the best play found from each ply */
    struct ai_moves moves[AI_FRAMES];
    struct ai_position position;
    struct ai_evaluator evaluator;
};

/* Counts a node. False once the search must stop. */
static inline bool ai_worker_visit(struct ai_worker *worker)
{
    enum { NODES_BETWEEN_CHECKS = 256 };
    if (worker->stopped)
        return false;
    worker->nodes++;
    worker->stopped = worker->nodes >= worker->max_nodes ||
                      (worker->nodes % NODES_BETWEEN_CHECKS == 0 &&
                       ((worker->crew && atomic_load(&worker->crew->finished)) ||
                        budget_is_spent(worker->budget)));
    return !worker->stopped;
}

/* The score of making five on the `plies`th ply from here. */
static inline int ai_win_in(const struct ai_position *position, int plies)
{
    return GOMOKU_SCORE_WIN - position->ply - plies;
}
