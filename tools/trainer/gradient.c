#include "tools/trainer/gradient.h"

#include "engine/base/alloc.h"

#include <math.h>
#include <string.h>

/* What each loss counts for, beside the value's. */
#define POLICY_WEIGHT 0.2f
#define FIRST_LOOK_WEIGHT 0.05f
#define SWING_WEIGHT 0.04f

#define SWING_CHANCE (1.0f / 7)
#define WIDEST_SWING 5.0f
#define NO_MOVE (-1e9f)

enum { LANES = 8, POLICY_SIZE = AI_FEATURES + AI_GATES, BORDER = AI_GATE_REACH * (AI_STRIDE + 1) };

/* Features are in the head's order: the half of the side to move is first. */
struct activity {
    _Alignas(64) float features[GAME_MAX_MOVES][AI_FEATURES];
    float gated_slopes[GAME_MAX_MOVES][AI_GATES]; /* what second looks ask of the features */
    float along[GAME_MAX_MOVES][AI_DIRECTIONS][AI_GATES]; /* by second look */
    float totals[AI_FEATURES], policy[POLICY_SIZE];
    float first[AI_HIDDEN], second[AI_HIDDEN];
    float output_errors[AI_OUTPUTS];
    float move_errors[GAME_MAX_MOVES], second_look_errors[GAME_MAX_MOVES];
    int second_looks, looked_at[GAME_MAX_MOVES];
    int16_t indices[BORDER + AI_CELLS + BORDER]; /* of each cell in the sample, or -1 */
};

static inline void add_scaled(float *restrict sums, const float *restrict terms, float scale,
                              int count)
{
    for (int i = 0; i < count; i++)
        sums[i] += scale * terms[i];
}

static inline float dot(const float *a, const float *b, int count)
{
    float __attribute__((vector_size(LANES * sizeof(float)))) sums = {0}, left, right;
    for (int i = 0; i < count; i += LANES) {
        memcpy(&left, a + i, sizeof left);
        memcpy(&right, b + i, sizeof right);
        sums += left * right;
    }
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) +
           ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

static inline void rectify(float *values, int count)
{
    for (int i = 0; i < count; i++)
        values[i] = MAX_OF(values[i], 0);
}

static void run_forward(const struct role_weights weights[2], const struct sample *sample,
                        struct activity *restrict seen)
{
    const int us = sample->turn;
    const struct head_weights *head = &weights[us].head;
    memset(seen->totals, 0, sizeof seen->totals);
    for (int k = 0; k < sample->count; k++) {
        const struct sample_cell *cell = &sample->cells[k];
        float ours[AI_HALF], theirs[AI_HALF];
        memcpy(ours, weights[us].bias, sizeof ours);
        memcpy(theirs, weights[!us].bias, sizeof theirs);
        for (unsigned lines = cell->lines; lines; lines &= lines - 1) {
            int line = __builtin_ctz(lines), color = line % 2, flip = (color ^ us) * AI_HALF;
            const float *row = weights[color].rows[cell->rows[line / 2][color]].features[line / 4];
            add_scaled(ours, row + flip, 1, AI_HALF);
            add_scaled(theirs, row + AI_HALF - flip, 1, AI_HALF);
        }
        for (int i = 0; i < AI_HALF; i++) {
            seen->features[k][i] = MAX_OF(ours[i], 0);
            seen->features[k][AI_HALF + i] = MAX_OF(theirs[i], 0);
        }
        add_scaled(seen->totals, seen->features[k], 1.0f / AI_TOTAL_DIVISOR, AI_FEATURES);
    }
    memcpy(seen->first, head->first_bias, sizeof seen->first);
    memcpy(seen->second, head->second_bias, sizeof seen->second);
    memcpy(seen->policy, head->policy_bias, sizeof seen->policy);
    for (int i = 0; i < AI_FEATURES; i++)
        add_scaled(seen->first, head->first[i], seen->totals[i], AI_HIDDEN);
    rectify(seen->first, AI_HIDDEN);
    for (int i = 0; i < AI_HIDDEN; i++) {
        add_scaled(seen->second, head->second[i], seen->first[i], AI_HIDDEN);
        add_scaled(seen->policy, head->policy[i], seen->first[i], POLICY_SIZE);
    }
    rectify(seen->second, AI_HIDDEN);
}

/* The slope of the loss that makes `guess` the swing which is passed with SWING_CHANCE. */
static float swing_error(float guess, float swing)
{
    return SWING_WEIGHT * (SWING_CHANCE - (MIN_OF(swing, WIDEST_SWING) > guess));
}

static void judge_value(const struct head_weights *head, const struct sample *sample,
                        struct activity *seen, struct losses *losses)
{
    const float slack = 1e-6f, target = sample->expectation;
    float logit = dot(seen->second, head->outputs[AI_VALUE], AI_HIDDEN);
    float fall = dot(seen->second, head->outputs[AI_FALL], AI_HIDDEN);
    float rise = dot(seen->second, head->outputs[AI_RISE], AI_HIDDEN);
    float guess = 1 / (1 + expf(-logit));
    seen->output_errors[AI_VALUE] = guess - target;
    seen->output_errors[AI_FALL] = swing_error(fall, logit - sample->logit);
    seen->output_errors[AI_RISE] = swing_error(rise, sample->logit - logit);
    losses->value += target * logf((target + slack) / (guess + slack)) +
                     (1 - target) * logf((1 - target + slack) / (1 - guess + slack));
    losses->fall += fall;
    losses->rise += rise;
    losses->samples++;
}

/* The index of the sample's cell `steps` along a line from `cell`, or -1. The border is wider than
 * the reach on a board of GAME_SIZE, so no line wraps round. */
static int neighbour_of(const struct activity *seen, int cell, int direction, int steps)
{
    return steps ? seen->indices[BORDER + cell + steps * ai_step(direction, 1)] : -1;
}

static void sum_gates(const struct role_weights weights[2], int us, const uint16_t rows[2],
                      float *restrict gates)
{
    const float *ours = weights[us].rows[rows[us]].gates[0];
    const float *theirs = weights[!us].rows[rows[!us]].gates[1];
    for (int i = 0; i < AI_GATES; i++)
        gates[i] = ours[i] + theirs[i];
}

static float look_again(const struct role_weights weights[2], const struct sample *sample,
                        struct activity *seen, int index)
{
    const struct sample_cell *cell = &sample->cells[index];
    float gated[AI_GATES] = {0}, gates[AI_GATES];
    for (int direction = 0; direction < AI_DIRECTIONS; direction++) {
        float along[AI_GATES] = {0};
        for (int steps = -AI_GATE_REACH; steps <= AI_GATE_REACH; steps++) {
            int other = neighbour_of(seen, cell->cell, direction, steps);
            for (int half = 0; other >= 0 && half < 2; half++)
                add_scaled(&along[half * AI_GATE_HALF], &seen->features[other][half * AI_HALF],
                           1.0f / AI_GATE_DIVISOR, AI_GATE_HALF);
        }
        sum_gates(weights, sample->turn, cell->rows[direction], gates);
        for (int i = 0; i < AI_GATES; i++)
            gated[i] += along[i] * gates[i];
        memcpy(seen->along[seen->second_looks][direction], along, sizeof along);
    }
    seen->looked_at[seen->second_looks++] = index;
    return dot(gated, &seen->policy[AI_FEATURES], AI_GATES);
}

static float largest(const float *values, int count)
{
    float top = NO_MOVE;
    for (int i = 0; i < count; i++)
        top = MAX_OF(top, values[i]);
    return top;
}

/* Writes the slopes of the cross entropy of `logits`, times `weight`, and returns that loss. */
static float softmax_errors(const float *logits, const struct sample *sample, float weight,
                            float *errors)
{
    const float negligible = -12;
    float top = largest(logits, sample->count), sum = 0;
    for (int k = 0; k < sample->count; k++) {
        errors[k] = logits[k] - top > negligible ? expf(logits[k] - top) : 0;
        sum += errors[k];
    }
    for (int k = 0; k < sample->count; k++)
        errors[k] *= weight / sum;
    errors[sample->best] -= weight;
    return logf(sum) + top - logits[sample->best];
}

static void judge_policy(const struct role_weights weights[2], const struct sample *sample,
                         struct activity *seen, struct losses *losses)
{
    const struct head_weights *head = &weights[sample->turn].head;
    float logits[GAME_MAX_MOVES] = {0};
    memset(seen->move_errors, 0, sizeof seen->move_errors);
    seen->second_looks = 0;
    if (sample->best < 0)
        return;
    memset(seen->indices, -1, sizeof seen->indices);
    for (int k = 0; k < sample->count; k++) {
        const struct sample_cell *cell = &sample->cells[k];
        seen->indices[BORDER + cell->cell] = (int16_t)k;
        logits[k] = cell->is_candidate ? dot(seen->features[k], seen->policy, AI_FEATURES) +
                                             head->offsets[0][cell->offsets[0]] +
                                             head->offsets[1][cell->offsets[1]]
                                       : NO_MOVE;
    }
    losses->first_look += softmax_errors(logits, sample, FIRST_LOOK_WEIGHT, seen->move_errors);
    float least = largest(logits, sample->count) - AI_SECOND_LOOK_BITS * (float)M_LN2;
    for (int k = 0; k < sample->count; k++)
        if (logits[k] > least)
            logits[k] += look_again(weights, sample, seen, k);
    losses->policy += softmax_errors(logits, sample, POLICY_WEIGHT, seen->second_look_errors);
    add_scaled(seen->move_errors, seen->second_look_errors, 1, sample->count);
    losses->best_first += logits[sample->best] == largest(logits, sample->count);
    losses->second_looks += seen->second_looks;
    losses->policies++;
}

/* Adds to the slopes of the gates, of the gated features, and of the gates' part of the policy. */
static void run_look_backward(const struct role_weights weights[2], const struct sample *sample,
                              struct activity *seen, int look, struct role_weights gradients[2],
                              float *restrict policy)
{
    const int us = sample->turn;
    const struct sample_cell *cell = &sample->cells[seen->looked_at[look]];
    const float error = seen->second_look_errors[seen->looked_at[look]];
    for (int direction = 0; direction < AI_DIRECTIONS; direction++) {
        const uint16_t *rows = cell->rows[direction];
        const float *along = seen->along[look][direction];
        float gates[AI_GATES], gate_slopes[AI_GATES], along_slopes[AI_GATES];
        sum_gates(weights, us, rows, gates);
        for (int i = 0; i < AI_GATES; i++) {
            policy[i] += error * along[i] * gates[i];
            gate_slopes[i] = error * seen->policy[AI_FEATURES + i] * along[i];
            along_slopes[i] = error * seen->policy[AI_FEATURES + i] * gates[i] / AI_GATE_DIVISOR;
        }
        add_scaled(gradients[us].rows[rows[us]].gates[0], gate_slopes, 1, AI_GATES);
        add_scaled(gradients[!us].rows[rows[!us]].gates[1], gate_slopes, 1, AI_GATES);
        for (int steps = -AI_GATE_REACH; steps <= AI_GATE_REACH; steps++) {
            int other = neighbour_of(seen, cell->cell, direction, steps);
            if (other >= 0)
                add_scaled(seen->gated_slopes[other], along_slopes, 1, AI_GATES);
        }
    }
}

/* Takes the slopes of the policy, and writes those of the totals. */
static void run_head_backward(const struct head_weights *head, const struct activity *seen,
                              const float *policy, struct head_weights *slopes, float *totals)
{
    float first[AI_HIDDEN], second[AI_HIDDEN] = {0};
    for (int output = 0; output < AI_OUTPUTS; output++) {
        add_scaled(slopes->outputs[output], seen->second, seen->output_errors[output], AI_HIDDEN);
        add_scaled(second, head->outputs[output], seen->output_errors[output], AI_HIDDEN);
    }
    for (int i = 0; i < AI_HIDDEN; i++)
        second[i] = seen->second[i] > 0 ? second[i] : 0;
    add_scaled(slopes->second_bias, second, 1, AI_HIDDEN);
    add_scaled(slopes->policy_bias, policy, 1, POLICY_SIZE);
    for (int i = 0; i < AI_HIDDEN; i++) {
        first[i] = 0;
        if (seen->first[i] <= 0)
            continue;
        add_scaled(slopes->second[i], second, seen->first[i], AI_HIDDEN);
        add_scaled(slopes->policy[i], policy, seen->first[i], POLICY_SIZE);
        first[i] =
            dot(second, head->second[i], AI_HIDDEN) + dot(policy, head->policy[i], POLICY_SIZE);
    }
    add_scaled(slopes->first_bias, first, 1, AI_HIDDEN);
    for (int i = 0; i < AI_FEATURES; i++) {
        add_scaled(slopes->first[i], first, seen->totals[i], AI_HIDDEN);
        totals[i] = dot(first, head->first[i], AI_HIDDEN) / AI_TOTAL_DIVISOR;
    }
}

static void run_backward(const struct role_weights weights[2], const struct sample *sample,
                         struct activity *restrict seen, struct role_weights gradients[2])
{
    const int us = sample->turn;
    struct head_weights *slopes = &gradients[us].head;
    float totals[AI_FEATURES], bias[AI_FEATURES] = {0}, policy[POLICY_SIZE] = {0};
    for (int k = 0; k < sample->count; k++) {
        if (seen->move_errors[k] == 0)
            continue;
        add_scaled(policy, seen->features[k], seen->move_errors[k], AI_FEATURES);
        for (int age = 0; age < 2; age++)
            slopes->offsets[age][sample->cells[k].offsets[age]] += seen->move_errors[k];
    }
    memset(seen->gated_slopes, 0, sample->count * sizeof seen->gated_slopes[0]);
    for (int look = 0; look < seen->second_looks; look++)
        run_look_backward(weights, sample, seen, look, gradients, &policy[AI_FEATURES]);
    run_head_backward(&weights[us].head, seen, policy, slopes, totals);
    for (int k = 0; k < sample->count; k++) {
        const struct sample_cell *cell = &sample->cells[k];
        float sums[AI_FEATURES];
        for (int i = 0; i < AI_FEATURES; i++)
            sums[i] = totals[i] + seen->move_errors[k] * seen->policy[i];
        for (int half = 0; half < 2; half++)
            add_scaled(&sums[half * AI_HALF], &seen->gated_slopes[k][half * AI_GATE_HALF], 1,
                       AI_GATE_HALF);
        for (int i = 0; i < AI_FEATURES; i++)
            sums[i] = seen->features[k][i] > 0 ? sums[i] : 0;
        add_scaled(bias, sums, 1, AI_FEATURES);
        for (unsigned lines = cell->lines; lines; lines &= lines - 1) {
            int line = __builtin_ctz(lines), color = line % 2, flip = (color ^ us) * AI_HALF;
            float *row = gradients[color].rows[cell->rows[line / 2][color]].features[line / 4];
            add_scaled(row + flip, sums, 1, AI_HALF);
            add_scaled(row + AI_HALF - flip, sums + AI_HALF, 1, AI_HALF);
        }
    }
    add_scaled(gradients[us].bias, bias, 1, AI_HALF);
    add_scaled(gradients[!us].bias, bias + AI_HALF, 1, AI_HALF);
}

void gradient_add(const struct role_weights weights[2], const struct sample *sample,
                  struct role_weights gradients[2], struct losses *losses)
{
    static struct activity seen;
    run_forward(weights, sample, &seen);
    judge_value(&weights[sample->turn].head, sample, &seen, losses);
    judge_policy(weights, sample, &seen, losses);
    if (gradients)
        run_backward(weights, sample, &seen, gradients);
}
