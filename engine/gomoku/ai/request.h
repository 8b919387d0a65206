/* What a search is asked and what it answers. Every part of the AI reads these, and none of them
 * calls a part above it: search, levels, deepening, then root, alphabeta and the solvers. */
#pragma once

#include "engine/base/budget.h"
#include "engine/gomoku/board.h"

enum {
    GOMOKU_MAX_LEVEL = 8,
    GOMOKU_MAX_LINES = 10,
    GOMOKU_MAX_LINE_MOVES = 40,
    GOMOKU_SCORE_WIN = 30000,
};

struct gomoku_best_line {
    /* For the side to move: 0 is even and 400 a clear lead; the expected result is
     * 1 / (1 + exp(-score / 200)), and an unproven score stays within 3000. A forced win is
     * GOMOKU_SCORE_WIN less the plies to its five, and a forced loss the negative of that. */
    int score;
    int count;
    int moves[GOMOKU_MAX_LINE_MOVES];
};

struct gomoku_findings {
    int count; /* best first, or a level's choice; 0 only if there is no legal point */
    struct gomoku_best_line lines[GOMOKU_MAX_LINES];
    int depth;
    uint64_t nodes;
    int worth_percent; /* of the usual time for a move: how much this choice deserves */
};

struct gomoku_memory;

/* Zero is the default of everything after `to_move`. Give a budget, `max_nodes` or a level. */
struct gomoku_search {
    struct gomoku_board board; /* a point that holds GOMOKU_EDGE is of use to neither side */
    enum gomoku_color to_move;

    int level;           /* 1 to GOMOKU_MAX_LEVEL plays as that opponent; 0 analyses */
    uint64_t seed;       /* varies a level's play */
    int lines;           /* how many best moves to rank; 0 means 1 */
    const bool *allowed; /* by point: where the first move may go; NULL for anywhere */

    uint64_t max_nodes;
    size_t memory_bytes;              /* the most for the table; each thread takes 1.2 MB more */
    struct gomoku_memory *memory;     /* used in place of a new table */
    bool stops_when_forced;           /* answers at once if only one move avoids losing */
    const struct budget *budget;      /* stops the search at once */
    const struct budget *soft_budget; /* once it is spent, no deeper pass starts */
    struct parallel *parallel;

    /* Called on the searching thread after each pass. */
    void (*report)(void *context, const struct gomoku_findings *findings);
    void *context;
};

/* The plies to the five of a forced win, negative for a forced loss, or 0. */
static inline int gomoku_plies_to_end(int score)
{
    int plies = GOMOKU_SCORE_WIN - (score < 0 ? -score : score);
    return plies > 2 * GOMOKU_POINTS ? 0 : score < 0 ? -plies : plies;
}
