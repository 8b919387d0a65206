/* Runs the network on a position, redoing only the cells that changed since it last looked. */
#pragma once

#include "engine/gomoku/ai/network.h"
#include "engine/gomoku/ai/position.h"

enum { AI_MAX_VALUE = 3000 };

/* Each gives the same results, bit for bit. */
enum ai_vectors { AI_PORTABLE, AI_AVX2, AI_AVX512 };

/* Scores for the side to move. See enum ai_output. */
struct ai_appraisal {
    int16_t value;      /* within AI_MAX_VALUE of zero */
    int16_t fall, rise; /* 0 to AI_MAX_VALUE */
};

struct ai_evaluator {
    const struct ai_player_weights *players;
    struct ai_appraisal (*appraise)(struct ai_evaluator *evaluator, struct ai_position *position);
    void (*rank)(struct ai_evaluator *evaluator, struct ai_position *position,
                 const uint16_t *cells, int count, int *ranks);
    _Alignas(64) int16_t hidden[AI_FRAMES][AI_HIDDEN];
    bool has_hidden[AI_FRAMES];
    _Alignas(64) uint16_t totals[AI_FRAMES][AI_FEATURES];
    int16_t sums[AI_VIEWS + 1][AI_FEATURES]; /* the last is all zero */
};

/* The widest that this processor has. */
enum ai_vectors ai_vectors_available(void);

/* An evaluator follows one position: call this after each ai_position_set(). */
void ai_evaluator_start(struct ai_evaluator *evaluator, const struct ai_network *network,
                        enum gomoku_rule rule, enum ai_vectors vectors);

static inline struct ai_appraisal ai_evaluate(struct ai_evaluator *evaluator,
                                              struct ai_position *position)
{
    return evaluator->appraise(evaluator, position);
}

/* How promising a move on each vacant cell looks, in units of AI_BIT. */
static inline void ai_rank(struct ai_evaluator *evaluator, struct ai_position *position,
                           const uint16_t *cells, int count, int *ranks)
{
    evaluator->rank(evaluator, position, cells, count, ranks);
}
