/* The numbers that steer the search. `gomoku_trainer selfplay --tuning` proposes better ones.
 * Depths are in hundredths of a ply, surprises and ranks in units of AI_BIT. */
#pragma once

enum { AI_PLY = 100 };

/* Name, value, and how far the trainer varies it. */
#define AI_TUNING(X)                                                                               \
    X(defence_cost, 33, 25)                                                                        \
    X(four_cost, 70, 30)                                                                           \
    X(surprise_cost, 9, 8)                                                                         \
    X(reduction_base, 37, 35)                                                                      \
    X(reduction_per_bit, 50, 12)                                                                   \
    X(reduction_per_doubling, 16, 8)                                                               \
    X(reduction_when_cutting, 56, 40)                                                              \
    X(reduction_off_best_line, 69, 40)                                                             \
    X(reduction_without_hint, 25, 35)                                                              \
    X(surprise_limit, 193, 60)                                                                     \
    X(surprise_limit_per_ply, 55, 20)                                                              \
    X(lead_margin, 37, 40)                                                                         \
    X(lead_margin_per_ply, 62, 25)                                                                 \
    X(threatened_margin, 60, 60)                                                                   \
    X(deficit_margin, 153, 70)                                                                     \
    X(deficit_margin_per_ply, 117, 40)                                                             \
    X(trust_in_fall, 60, 35)                                                                       \
    X(trust_in_rise, 60, 35)                                                                       \
    X(pass_margin, 73, 80)                                                                         \
    X(pass_reduction, 419, 80)                                                                     \
    X(history_rank, 105, 50)                                                                       \
    X(killer_rank, 87, 50)                                                                         \
    X(counter_rank, 84, 50)                                                                        \
    X(fours_nodes, 21, 8)                                                                          \
    X(window, 62, 20)

struct ai_tuning {
#define X(name, value, step) int name;
    AI_TUNING(X)
#undef X
};

extern const struct ai_tuning ai_default_tuning;
