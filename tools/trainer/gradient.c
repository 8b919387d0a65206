#include "tools/trainer/gradient.h"

#include "engine/base/alloc.h"

#include <math.h>
#include <string.h>

#define POLICY_WEIGHT 0.25f

/* Features are in the head's order: the half of the side to move is first. */
struct activity {
    _Alignas(64) float features[GAME_MAX_MOVES][AI_FEATURES];
    float totals[AI_FEATURES], policy[AI_FEATURES];
    float first[AI_HIDDEN], second[AI_HIDDEN];
    float value_error;
    float move_errors[GAME_MAX_MOVES];
};

static inline void add_scaled(float *restrict sums, const float *restrict terms, float scale,
                              int count)
{
    for (int i = 0; i < count; i++)
        sums[i] += scale * terms[i];
}

static inline float dot(const float *a, const float *b, int count)
{
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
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
    const struct ai_head *head = &weights[us].head;
    memset(seen->totals, 0, sizeof seen->totals);
    for (int k = 0; k < sample->count; k++) {
        const struct sample_cell *cell = &sample->cells[k];
        float ours[AI_HALF], theirs[AI_HALF];
        memcpy(ours, weights[us].bias, sizeof ours);
        memcpy(theirs, weights[!us].bias, sizeof theirs);
        for (int j = 0; j < cell->count; j++) {
            int color = cell->rows[j] % 2, flip = (color ^ us) * AI_HALF;
            const float *row = weights[color].rows[cell->rows[j] / 2];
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
        add_scaled(seen->policy, head->policy[i], seen->first[i], AI_FEATURES);
    }
    rectify(seen->second, AI_HIDDEN);
}

static void judge_value(const struct ai_head *head, const struct sample *sample,
                        struct activity *seen, struct losses *losses)
{
    const float slack = 1e-6f, target = sample->expectation;
    float guess = 1 / (1 + expf(-dot(seen->second, head->value, AI_HIDDEN)));
    seen->value_error = guess - target;
    losses->value += target * logf((target + slack) / (guess + slack)) +
                     (1 - target) * logf((1 - target + slack) / (1 - guess + slack));
    losses->samples++;
}

static void judge_policy(const struct ai_head *head, const struct sample *sample,
                         struct activity *seen, struct losses *losses)
{
    float *errors = seen->move_errors, top = -1e9f, sum = 0;
    memset(errors, 0, sample->count * sizeof *errors);
    if (sample->best < 0)
        return;
    for (int k = 0; k < sample->count; k++) {
        const struct sample_cell *cell = &sample->cells[k];
        errors[k] = cell->is_candidate ? dot(seen->features[k], seen->policy, AI_FEATURES) +
                                             head->offsets[0][cell->offsets[0]] +
                                             head->offsets[1][cell->offsets[1]]
                                       : -1e9f;
        top = MAX_OF(top, errors[k]);
    }
    losses->best_first += errors[sample->best] == top;
    for (int k = 0; k < sample->count; k++) {
        errors[k] = expf(MAX_OF(errors[k] - top, -30.0f));
        sum += errors[k];
    }
    losses->policy -= logf(errors[sample->best] / sum);
    losses->policies++;
    for (int k = 0; k < sample->count; k++)
        errors[k] *= POLICY_WEIGHT / sum;
    errors[sample->best] -= POLICY_WEIGHT;
}

/* Writes the slope of the loss with respect to the totals. */
static void run_head_backward(const struct ai_head *head, const struct sample *sample,
                              const struct activity *seen, struct ai_head *slopes, float *totals)
{
    float policy[AI_FEATURES] = {0}, first[AI_HIDDEN], second[AI_HIDDEN];
    for (int k = 0; k < sample->count; k++) {
        if (!sample->cells[k].is_candidate)
            continue;
        add_scaled(policy, seen->features[k], seen->move_errors[k], AI_FEATURES);
        for (int age = 0; age < 2; age++)
            slopes->offsets[age][sample->cells[k].offsets[age]] += seen->move_errors[k];
    }
    add_scaled(slopes->value, seen->second, seen->value_error, AI_HIDDEN);
    for (int i = 0; i < AI_HIDDEN; i++)
        second[i] = seen->second[i] > 0 ? seen->value_error * head->value[i] : 0;
    add_scaled(slopes->second_bias, second, 1, AI_HIDDEN);
    add_scaled(slopes->policy_bias, policy, 1, AI_FEATURES);
    for (int i = 0; i < AI_HIDDEN; i++) {
        first[i] = 0;
        if (seen->first[i] <= 0)
            continue;
        add_scaled(slopes->second[i], second, seen->first[i], AI_HIDDEN);
        add_scaled(slopes->policy[i], policy, seen->first[i], AI_FEATURES);
        first[i] =
            dot(second, head->second[i], AI_HIDDEN) + dot(policy, head->policy[i], AI_FEATURES);
    }
    add_scaled(slopes->first_bias, first, 1, AI_HIDDEN);
    for (int i = 0; i < AI_FEATURES; i++) {
        add_scaled(slopes->first[i], first, seen->totals[i], AI_HIDDEN);
        totals[i] = dot(first, head->first[i], AI_HIDDEN) / AI_TOTAL_DIVISOR;
    }
}

static void run_backward(const struct role_weights weights[2], const struct sample *sample,
                         const struct activity *restrict seen, struct role_weights gradients[2])
{
    const int us = sample->turn;
    float totals[AI_FEATURES], bias[AI_FEATURES] = {0};
    run_head_backward(&weights[us].head, sample, seen, &gradients[us].head, totals);
    for (int k = 0; k < sample->count; k++) {
        const struct sample_cell *cell = &sample->cells[k];
        float sums[AI_FEATURES];
        for (int i = 0; i < AI_FEATURES; i++) {
            float slope = totals[i] + seen->move_errors[k] * seen->policy[i];
            sums[i] = seen->features[k][i] > 0 ? slope : 0;
        }
        add_scaled(bias, sums, 1, AI_FEATURES);
        for (int j = 0; j < cell->count; j++) {
            int color = cell->rows[j] % 2, flip = (color ^ us) * AI_HALF;
            float *row = gradients[color].rows[cell->rows[j] / 2];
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
    judge_policy(&weights[sample->turn].head, sample, &seen, losses);
    if (gradients)
        run_backward(weights, sample, &seen, gradients);
}
