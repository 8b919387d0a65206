/* The loops here are compiled once for each instruction set, and left to the compiler to turn into
 * vector code. They use integers alone, so all versions agree exactly. */
#include "engine/gomoku/ai/evaluator.h"

#include "engine/base/alloc.h"

#include <limits.h>
#include <string.h>
#ifdef __x86_64__
#include <immintrin.h>
#endif

#define KERNEL __attribute__((always_inline)) static inline

/* What stands for 1.0 at each stage. */
enum {
    INPUT_ONE = AI_FEATURE_ONE * AI_TOTAL_DIVISOR / 2,
    HIDDEN_ONE = 256,
    POLICY_ONE = 512,
    GATE_POLICY_ONE = (1 << 15) / AI_WEIGHT_ONE * POLICY_ONE / AI_GATE_DIVISOR,
    PRODUCT_PER_RANK = AI_FEATURE_ONE * POLICY_ONE / AI_BIT,
};

/* The two loops in which compilers miss the best instructions. */
struct kernels {
    /* Writes AI_HIDDEN weighted sums of `count` inputs. */
    void (*weigh)(int32_t *sums, const int16_t *inputs, int count,
                  const struct ai_input_pair *pairs);
    /* Writes the product of `policy` with the features of each cell. */
    void (*score)(const struct ai_evaluator *evaluator, const uint16_t *views,
                  const uint16_t *cells, int count, const int16_t *policy, int *products);
};

KERNEL int16_t feature(int16_t sum)
{
    return sum > 0 ? sum : 0;
}

static void weigh_portably(int32_t *restrict sums, const int16_t *inputs, int count,
                           const struct ai_input_pair *pairs)
{
    memset(sums, 0, AI_HIDDEN * sizeof *sums);
    for (int k = 0; k < count; k += 2, pairs++)
        for (int i = 0; i < AI_HIDDEN; i++)
            sums[i] += inputs[k] * pairs->weights[i][0] + inputs[k + 1] * pairs->weights[i][1];
}

static inline void score_portably(const struct ai_evaluator *evaluator, const uint16_t *views,
                                  const uint16_t *cells, int count, const int16_t *restrict policy,
                                  int *restrict products)
{
    for (int k = 0; k < count; k++) {
        const int16_t *sums = evaluator->sums[views[cells[k]]];
        int product = 0;
        for (int i = 0; i < AI_FEATURES; i++)
            product += feature(sums[i]) * policy[i];
        products[k] = product;
    }
}

#ifdef __x86_64__
enum { LANES = 8 };

__attribute__((target("avx2"))) static inline void
weigh_with_avx2(int32_t *sums, const int16_t *inputs, int count, const struct ai_input_pair *pairs)
{
    __m256i parts[AI_HIDDEN / LANES] = {0};
#pragma GCC unroll 1
    for (int k = 0; k < count; k += 2, pairs++) {
        int32_t both;
        memcpy(&both, &inputs[k], sizeof both);
        for (int i = 0; i < AI_HIDDEN / LANES; i++) {
            __m256i weights = _mm256_load_si256((const void *)pairs->weights[i * LANES]);
            parts[i] =
                _mm256_add_epi32(parts[i], _mm256_madd_epi16(weights, _mm256_set1_epi32(both)));
        }
    }
    for (int i = 0; i < AI_HIDDEN / LANES; i++)
        _mm256_storeu_si256((void *)&sums[i * LANES], parts[i]);
}

__attribute__((target("avx2"), always_inline)) static inline __m256i
multiply_with_avx2(const int16_t *sums, const int16_t *policy)
{
    __m256i products = {0};
    for (int i = 0; i < AI_FEATURES; i += 2 * LANES) {
        __m256i features =
            _mm256_max_epi16(_mm256_load_si256((const void *)&sums[i]), (__m256i){0});
        __m256i weights = _mm256_loadu_si256((const void *)&policy[i]);
        products = _mm256_add_epi32(products, _mm256_madd_epi16(features, weights));
    }
    return products;
}

/* Adding up the lanes costs as much as the products, unless four cells share the work. */
__attribute__((target("avx2"))) static inline void
score_with_avx2(const struct ai_evaluator *evaluator, const uint16_t *views, const uint16_t *cells,
                int count, const int16_t *restrict policy, int *restrict products)
{
    int k = 0;
    for (; k + 4 <= count; k += 4) {
        __m256i lanes[4];
        for (int i = 0; i < 4; i++)
            lanes[i] = multiply_with_avx2(evaluator->sums[views[cells[k + i]]], policy);
        __m256i halves = _mm256_hadd_epi32(_mm256_hadd_epi32(lanes[0], lanes[1]),
                                           _mm256_hadd_epi32(lanes[2], lanes[3]));
        _mm_storeu_si128((void *)&products[k], _mm_add_epi32(_mm256_castsi256_si128(halves),
                                                             _mm256_extracti128_si256(halves, 1)));
    }
    score_portably(evaluator, views, cells + k, count - k, policy, products + k);
}
#endif

KERNEL const int16_t *row_of(const struct ai_evaluator *evaluator,
                             const struct ai_position *position, const struct ai_view *view,
                             int color, int direction)
{
    int row = position->shapes[color]->rows[view->lines[color][direction]];
    return evaluator->players[color].rows[row][direction / 2];
}

KERNEL void sum_from_scratch(struct ai_evaluator *evaluator, const struct ai_position *position)
{
    uint16_t totals[AI_FEATURES] = {0};
    memset(evaluator->sums[AI_VIEWS], 0, sizeof evaluator->sums[0]);
    for (int index = 0; index < position->frames[0].views_end; index++) {
        int16_t sums[AI_FEATURES];
        for (int i = 0; i < AI_FEATURES; i++)
            sums[i] = evaluator->players[0].bias[i] + evaluator->players[1].bias[i];
        for (int line = 0; line < 2 * AI_DIRECTIONS; line++) {
            const int16_t *row =
                row_of(evaluator, position, &position->views[index], line % 2, line / 2);
            for (int i = 0; i < AI_FEATURES; i++)
                sums[i] += row[i];
        }
        for (int i = 0; i < AI_FEATURES; i++)
            totals[i] += feature(sums[i]);
        memcpy(evaluator->sums[index], sums, sizeof sums);
    }
    memcpy(evaluator->totals[0], totals, sizeof totals);
}

KERNEL void revise_sums(int16_t *restrict sums, uint16_t *restrict totals,
                        const int16_t *restrict before, const int16_t *restrict black_added,
                        const int16_t *restrict black_removed, const int16_t *restrict white_added,
                        const int16_t *restrict white_removed)
{
    for (int i = 0; i < AI_FEATURES; i++) {
        sums[i] = before[i] + black_added[i] - black_removed[i] + white_added[i] - white_removed[i];
        totals[i] += feature(sums[i]) - feature(before[i]);
    }
}

KERNEL void follow_move(struct ai_evaluator *evaluator, const struct ai_position *position, int ply)
{
    const struct ai_frame *frame = &position->frames[ply];
    uint16_t totals[AI_FEATURES];
    memcpy(totals, evaluator->totals[ply - 1], sizeof totals);
    if (frame->move != AI_NO_CELL) {
        const int16_t *covered = evaluator->sums[position->current[frame->move]];
        for (int i = 0; i < AI_FEATURES; i++)
            totals[i] -= feature(covered[i]);
    }
    for (int index = frame[-1].views_end, end = frame->views_end; index < end; index++) {
        const struct ai_view *view = &position->views[index];
        const struct ai_view *earlier = &position->views[view->earlier];
        revise_sums(evaluator->sums[index], totals, evaluator->sums[view->earlier],
                    row_of(evaluator, position, view, 0, view->direction),
                    row_of(evaluator, position, earlier, 0, view->direction),
                    row_of(evaluator, position, view, 1, view->direction),
                    row_of(evaluator, position, earlier, 1, view->direction));
    }
    memcpy(evaluator->totals[ply], totals, sizeof totals);
}

struct layer {
    int count, input_one, output_one, least;
};

KERNEL void apply_layer(struct kernels kernels, struct layer layer, int16_t *restrict outputs,
                        const int16_t *inputs, const struct ai_input_pair *pairs,
                        const int16_t *restrict bias)
{
    const int shift = __builtin_ctz(layer.input_one * AI_WEIGHT_ONE / layer.output_one);
    int32_t sums[AI_HIDDEN];
    kernels.weigh(sums, inputs, layer.count, pairs);
    for (int i = 0; i < AI_HIDDEN; i++) {
        int output = (sums[i] + bias[i] * layer.input_one + (1 << (shift - 1))) >> shift;
        output = MIN_OF(output, INT16_MAX);
        outputs[i] = (int16_t)MAX_OF(output, layer.least);
    }
}

KERNEL const int16_t *first_layer(struct kernels kernels, struct ai_evaluator *evaluator,
                                  struct ai_position *position)
{
    for (int ply = position->evaluated_plies; ply <= position->ply; ply++) {
        if (ply)
            follow_move(evaluator, position, ply);
        else
            sum_from_scratch(evaluator, position);
        evaluator->has_hidden[ply] = false;
    }
    position->evaluated_plies = position->ply + 1;

    int16_t *hidden = evaluator->hidden[position->ply];
    if (evaluator->has_hidden[position->ply])
        return hidden;
    evaluator->has_hidden[position->ply] = true;
    const struct ai_player_weights *player = &evaluator->players[position->turn];
    const uint16_t *totals = evaluator->totals[position->ply];
    int16_t inputs[AI_FEATURES];
    for (int i = 0; i < AI_FEATURES; i++)
        inputs[i] = (int16_t)(totals[i] / 2);
    apply_layer(kernels, (struct layer){AI_FEATURES, INPUT_ONE, HIDDEN_ONE, 0}, hidden, inputs,
                player->first, player->first_bias);
    return hidden;
}

KERNEL int16_t output_of(const int16_t *inputs, const int16_t *weights, int least)
{
    int sum = 0;
    for (int i = 0; i < AI_HIDDEN; i++)
        sum += inputs[i] * weights[i];
    int score = sum / HIDDEN_ONE * AI_SCORE_PER_LOGIT / AI_WEIGHT_ONE;
    return (int16_t)MAX_OF(least, MIN_OF(score, AI_MAX_VALUE));
}

KERNEL struct ai_appraisal appraise(struct kernels kernels, struct ai_evaluator *evaluator,
                                    struct ai_position *position)
{
    const struct ai_player_weights *player = &evaluator->players[position->turn];
    int16_t second[AI_HIDDEN];
    apply_layer(kernels, (struct layer){AI_HIDDEN, HIDDEN_ONE, HIDDEN_ONE, 0}, second,
                first_layer(kernels, evaluator, position), player->second, player->second_bias);
    return (struct ai_appraisal){
        .value = output_of(second, player->outputs[AI_VALUE], -AI_MAX_VALUE),
        .fall = output_of(second, player->outputs[AI_FALL], 0),
        .rise = output_of(second, player->outputs[AI_RISE], 0),
    };
}

/* Sums the gated features of the vacant cells near `cell` along one line. */
KERNEL void sum_along(const struct ai_evaluator *evaluator, const struct ai_position *position,
                      int cell, int direction, int16_t *restrict along)
{
    unsigned vacant = ai_position_vacant_along(position, cell, direction, AI_GATE_REACH);
    int16_t blacks[AI_GATE_HALF] = {0}, whites[AI_GATE_HALF] = {0};
#pragma GCC unroll 8
    for (int steps = -AI_GATE_REACH; steps <= AI_GATE_REACH; steps++) {
        if (!steps)
            continue;
        unsigned view = position->current[(cell + steps * ai_step(direction, 1)) & (AI_CELLS - 1)];
        unsigned mask = -(vacant >> (steps + AI_GATE_REACH) & 1);
        const int16_t *sums = evaluator->sums[(view & mask) | (AI_VIEWS & ~mask)];
#pragma GCC unroll 1
        for (int i = 0; i < AI_GATE_HALF; i++) {
            blacks[i] += feature(sums[i]);
            whites[i] += feature(sums[AI_HALF + i]);
        }
    }
    memcpy(along, blacks, sizeof blacks);
    memcpy(along + AI_GATE_HALF, whites, sizeof whites);
}

KERNEL int second_look(const struct ai_evaluator *evaluator, const struct ai_position *position,
                       int cell, const int16_t *restrict policy)
{
    const struct ai_view *view = ai_position_view(position, cell);
    int16_t along[AI_DIRECTIONS * AI_GATES], weights[AI_DIRECTIONS * AI_GATES];
#pragma GCC unroll 4
    for (int direction = 0; direction < AI_DIRECTIONS; direction++) {
        sum_along(evaluator, position, cell, direction, &along[direction * AI_GATES]);
        const int16_t *gates[2];
        for (int color = 0; color < 2; color++) {
            int row = position->shapes[color]->rows[view->lines[color][direction]];
            gates[color] = evaluator->players[color].gates[row][color ^ position->turn];
        }
        for (int i = 0; i < AI_GATES; i++) {
            int16_t gate = (int16_t)(gates[0][i] + gates[1][i]);
            weights[direction * AI_GATES + i] = (int16_t)(((gate * policy[i] >> 14) + 1) >> 1);
        }
    }
    int product = 0;
    for (int i = 0; i < AI_DIRECTIONS * AI_GATES; i++)
        product += along[i] * weights[i];
    return product >> __builtin_ctz(PRODUCT_PER_RANK);
}

KERNEL void rank_cells(struct kernels kernels, struct ai_evaluator *evaluator,
                       struct ai_position *position, const uint16_t *cells, int count,
                       int *restrict ranks)
{
    const struct ai_player_weights *player = &evaluator->players[position->turn];
    const int16_t *hidden = first_layer(kernels, evaluator, position);
    int16_t policy[AI_FEATURES + AI_GATES];
#pragma GCC unroll 4
    for (int part = 0; part < AI_POLICY_PARTS; part++) {
        int first = part * AI_HIDDEN, one = first < AI_FEATURES ? POLICY_ONE : GATE_POLICY_ONE;
        apply_layer(kernels, (struct layer){AI_HIDDEN, HIDDEN_ONE, one, INT16_MIN}, &policy[first],
                    hidden, player->policy[part], &player->policy_bias[first]);
    }
    kernels.score(evaluator, position->current, cells, count, policy, ranks);

    static const int16_t no_offsets[AI_CELLS];
    const int16_t *offsets[2];
    for (int age = 0; age < 2; age++) {
        int recent = ai_position_recent(position, age);
        offsets[age] = recent ? &player->offset_ranks[age][AI_CELLS - recent] : no_offsets;
    }
    int best = INT_MIN, likely = 0;
    for (int k = 0; k < count; k++) {
        ranks[k] = (ranks[k] >> __builtin_ctz(PRODUCT_PER_RANK)) + offsets[0][cells[k]] +
                   offsets[1][cells[k]];
        best = MAX_OF(best, ranks[k]);
    }
    uint16_t chosen[GOMOKU_POINTS];
    for (int k = 0; k < count; k++) {
        chosen[likely] = k;
        likely += ranks[k] > best - AI_SECOND_LOOK_BITS * AI_BIT;
    }
    for (int k = 0; k < likely; k++)
        ranks[chosen[k]] +=
            second_look(evaluator, position, cells[chosen[k]], &policy[AI_FEATURES]);
}

#define DEFINE_VERSION(name, weigh, score, ...)                                                    \
    __attribute__((__VA_ARGS__)) static struct ai_appraisal appraise_##name(                       \
        struct ai_evaluator *evaluator, struct ai_position *position)                              \
    {                                                                                              \
        return appraise((struct kernels){weigh, score}, evaluator, position);                      \
    }                                                                                              \
    __attribute__((__VA_ARGS__)) static void rank_##name(                                          \
        struct ai_evaluator *evaluator, struct ai_position *position, const uint16_t *cells,       \
        int count, int *ranks)                                                                     \
    {                                                                                              \
        rank_cells((struct kernels){weigh, score}, evaluator, position, cells, count, ranks);      \
    }

DEFINE_VERSION(portable, weigh_portably, score_portably, hot)
#ifdef __x86_64__
DEFINE_VERSION(avx2, weigh_with_avx2, score_with_avx2, hot, target("avx2"))
DEFINE_VERSION(avx512, weigh_with_avx2, score_with_avx2, hot, target("avx512f,avx512bw,avx512vl"))
#endif

enum ai_vectors ai_vectors_available(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        return AI_AVX512;
    if (__builtin_cpu_supports("avx2"))
        return AI_AVX2;
#endif
    return AI_PORTABLE;
}

void ai_evaluator_start(struct ai_evaluator *evaluator, const struct ai_network *network,
                        enum gomoku_rule rule, enum ai_vectors vectors)
{
    evaluator->players = network->players[rule];
    switch (vectors) {
#ifdef __x86_64__
    case AI_AVX512:
        evaluator->appraise = appraise_avx512;
        evaluator->rank = rank_avx512;
        break;
    case AI_AVX2:
        evaluator->appraise = appraise_avx2;
        evaluator->rank = rank_avx2;
        break;
#endif
    default:
        evaluator->appraise = appraise_portable;
        evaluator->rank = rank_portable;
    }
}
