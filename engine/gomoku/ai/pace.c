#include "engine/gomoku/ai/pace.h"

#include "engine/base/alloc.h"

enum {
    MOST_RIVALRY = 60,
    MOST_STEADY_PASSES = 7,
    CLEAR_LEAD = 400,
    LEAST_STAKE = 30,
    MOST_DROP = 80
};

/* In self-play positions, a search some six times as long changes the move 8% of the time if its
 * rivals took under a tenth of the nodes, and 55% if they took over half. It does so 55% of the
 * time if the move has just changed, and 12% if it has stood for seven passes. */
int ai_pace_after_pass(struct ai_pace *pace, const struct gomoku_best_line *best,
                       uint64_t best_nodes, uint64_t nodes)
{
    pace->steady_passes = best->moves[0] == pace->move ? pace->steady_passes + 1 : 0;
    pace->move = best->moves[0];
    int drop = MAX_OF(0, MIN_OF(pace->scores[1] - best->score, MOST_DROP));
    pace->scores[1] = pace->scores[0];
    pace->scores[0] = best->score;

    int rivalry = 100 - (int)(100 * best_nodes / MAX_OF(nodes, 1));
    int stake =
        100 * CLEAR_LEAD * CLEAR_LEAD / (CLEAR_LEAD * CLEAR_LEAD + best->score * best->score);
    int worth = 30 + 5 * MIN_OF(rivalry, MOST_RIVALRY) / 2;
    worth = worth * (150 - 10 * MIN_OF(pace->steady_passes, MOST_STEADY_PASSES)) / 100;
    worth = worth * (100 + drop / 2) / 100;
    return worth * MAX_OF(stake, LEAST_STAKE) / 100;
}
