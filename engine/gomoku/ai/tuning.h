/* The numbers that steer the search. `gomoku_trainer selfplay --tuned` proposes better ones.
 * Depths are in hundredths of a ply, surprises and ranks in units of AI_BIT. */
#pragma once

enum { AI_PLY = 100 };

/* Name, value, and how far the trainer varies it. */
#define AI_TUNING(X)                                                                               \
    X(defence_cost, -12, 25)                                                                       \
    X(four_cost, 39, 30)                                                                           \
    X(surprise_cost, 4, 8)                                                                         \
    X(reduction_base, 7, 35)                                                                       \
    X(reduction_per_bit, 63, 12)                                                                   \
    X(reduction_per_doubling, -3, 8)                                                               \
    X(reduction_when_cutting, 31, 40)                                                              \
    X(reduction_off_best_line, 5, 40)                                                              \
    X(reduction_without_hint, 45, 35)                                                              \
    X(surprise_limit, 113, 60)                                                                     \
    X(surprise_limit_per_ply, 68, 20)                                                              \
    X(lead_margin, 18, 40)                                                                         \
    X(lead_margin_per_ply, 71, 25)                                                                 \
    X(threatened_margin, 140, 60)                                                                  \
    X(deficit_margin, 223, 70)                                                                     \
    X(deficit_margin_per_ply, 194, 40)                                                             \
    X(trust_in_fall, 118, 35)                                                                      \
    X(trust_in_rise, 51, 35)                                                                       \
    X(pass_margin, 210, 80)                                                                        \
    X(pass_reduction, 313, 80)                                                                     \
    X(history_rank, 101, 50)                                                                       \
    X(killer_rank, 70, 50)                                                                         \
    X(counter_rank, 86, 50)                                                                        \
    X(fours_nodes, 27, 8)                                                                          \
    X(window, 72, 20)

struct ai_tuning {
#define X(name, value, step) int name;
    AI_TUNING(X)
#undef X
};

extern const struct ai_tuning ai_default_tuning;
