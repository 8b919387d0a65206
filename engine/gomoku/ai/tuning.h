/* The numbers that steer the search. `gomoku_trainer selfplay --tuned` proposes better ones.
 * Depths are in hundredths of a ply, surprises and ranks in units of AI_BIT. */
#pragma once

enum { AI_PLY = 100 };

/* Name, value, and how far the trainer varies it. */
#define AI_TUNING(X)                                                                               \
    X(defence_cost, 13, 25)                                                                        \
    X(four_cost, 48, 30)                                                                           \
    X(surprise_cost, 1, 8)                                                                         \
    X(reduction_base, 43, 35)                                                                      \
    X(reduction_per_bit, 54, 12)                                                                   \
    X(reduction_per_doubling, 5, 8)                                                                \
    X(reduction_when_cutting, 58, 40)                                                              \
    X(reduction_off_best_line, 59, 40)                                                             \
    X(reduction_without_hint, 23, 35)                                                              \
    X(surprise_limit, 122, 60)                                                                     \
    X(surprise_limit_per_ply, 62, 20)                                                              \
    X(lead_margin, 25, 40)                                                                         \
    X(lead_margin_per_ply, 70, 25)                                                                 \
    X(threatened_margin, 75, 60)                                                                   \
    X(deficit_margin, 131, 70)                                                                     \
    X(deficit_margin_per_ply, 139, 40)                                                             \
    X(trust_in_fall, 80, 35)                                                                       \
    X(trust_in_rise, 51, 35)                                                                       \
    X(pass_margin, 162, 80)                                                                        \
    X(pass_reduction, 420, 80)                                                                     \
    X(history_rank, 100, 50)                                                                       \
    X(killer_rank, 76, 50)                                                                         \
    X(counter_rank, 84, 50)                                                                        \
    X(fours_nodes, 23, 8)                                                                          \
    X(window, 80, 20)

struct ai_tuning {
#define X(name, value, step) int name;
    AI_TUNING(X)
#undef X
};

extern const struct ai_tuning ai_default_tuning;
