#include "tools/trainer/model.h"

#include "engine/base/alloc.h"

#include <math.h>
#include <string.h>

enum {
    WEIGHTS = sizeof(struct role_weights) / sizeof(float),
    LINE_WEIGHTS = sizeof(struct line_weights) / sizeof(float),
    ROW_WEIGHTS = AI_ROWS * LINE_WEIGHTS,
    HEAD_WEIGHTS = sizeof(struct head_weights) / sizeof(float),
    VALUE_WEIGHTS = offsetof(struct head_weights, policy) / sizeof(float),
    WAYS = 5,
};

/* What tells the slants apart is learnt more slowly than what they share. */
#define SLANT_SHARE 0.4f

/* By the most stones that any five cells of the line hold, and by how many such fives it has. */
static int family_of_line(unsigned line)
{
    unsigned left = line & AI_SIDE_MASK, right = line >> AI_SIDE_BITS;
    int most = 0, ways = 0;
    for (int reach = 0; reach <= 4; reach++) {
        if (reach > ai_side_room(left) || 4 - reach > ai_side_room(right))
            continue;
        int stones = __builtin_popcount(left & ((1u << reach) - 1)) +
                     __builtin_popcount(right & ((1u << (4 - reach)) - 1));
        ways = stones > most ? 1 : ways + (stones == most);
        most = MAX_OF(most, stones);
    }
    return most * WAYS + ways - 1;
}

static const uint8_t *families_by_row(void)
{
    static uint8_t families[AI_ROWS];
    if (families[AI_ROW_DEAD])
        return families;
    for (unsigned left = 1; left < 32; left++) {
        for (unsigned right = 1; right < 32; right++) {
            unsigned line = left | right << AI_SIDE_BITS;
            families[ai_shapes_of(AI_FREESTYLE)->rows[line]] = family_of_line(line);
        }
    }
    for (int row = 0; row < AI_FIRST_PLAIN_ROW; row++)
        families[row] = row;
    return families;
}

static void randomise(void *weights, size_t size, double spread, struct random *random)
{
    for (size_t i = 0; i < size / sizeof(float); i++)
        ((float *)weights)[i] = (float)(spread * (2 * random_unit(random) - 1));
}

void model_start(struct model *model, struct random *random)
{
    memset(model, 0, sizeof *model);
    struct role_weights *shared = &model->shared.weights;
    struct head_weights *head = &shared->head;
    for (int family = WAYS; family < MODEL_FAMILIES; family++) {
        int stones = family / WAYS, ways = family % WAYS + 1;
        float *mean = shared->families[family].features[0];
        randomise(mean, AI_FEATURES * sizeof *mean, 0.2 * stones, random);
        mean[0] = 0.1f * stones * (stones + 1) * sqrtf(ways);
    }
    for (int i = 0; i < AI_HALF; i++)
        shared->bias[i] = -0.15f * (i % 4);
    randomise(head->first, sizeof head->first, 0.15, random);
    randomise(head->second, sizeof head->second, 0.3, random);
    randomise(head->outputs, sizeof head->outputs, 0.05, random);
    randomise(head->policy, sizeof head->policy, 0.02, random);
    head->policy_bias[0] = head->policy_bias[AI_HALF] = 2;
    for (int i = 0; i < AI_GATES; i++)
        head->policy_bias[AI_FEATURES + i] = 0.5f;
}

static void add_weights(void *target, const void *source, int count)
{
    float *restrict sums = target;
    const float *restrict terms = source;
    for (int i = 0; i < count; i++)
        sums[i] += terms[i];
}

static void mix_slants(struct line_weights *line)
{
    for (int i = 0; i < AI_FEATURES; i++) {
        float mean = line->features[0][i], difference = line->features[1][i];
        line->features[0][i] = mean + SLANT_SHARE * difference;
        line->features[1][i] = mean - SLANT_SHARE * difference;
    }
}

static void unmix_slopes(struct line_weights *line)
{
    for (int i = 0; i < AI_FEATURES; i++) {
        float upright = line->features[0][i], diagonal = line->features[1][i];
        line->features[0][i] = upright + diagonal;
        line->features[1][i] = upright - diagonal;
    }
}

void model_combine(const struct model *model, enum ai_role role, struct role_weights *combined)
{
    const uint8_t *families = families_by_row();
    *combined = model->shared.weights;
    add_weights(combined, &model->roles[role].weights, WEIGHTS);
    for (int row = 0; row < AI_ROWS; row++) {
        add_weights(&combined->rows[row], &combined->families[families[row]], LINE_WEIGHTS);
        mix_slants(&combined->rows[row]);
    }
    for (int i = 0; i < AI_HALF; i++)
        combined->bias[i] = MIN_OF(combined->bias[i], 0);
}

static void adam(struct model_part *part, const struct role_weights *gradient, int from, int to,
                 float rate, float decay)
{
    float *restrict weights = (float *)&part->weights;
    float *restrict momentum = (float *)&part->momentum;
    float *restrict variance = (float *)&part->variance;
    const float *restrict slopes = (const float *)gradient;
    for (int i = from; i < to; i++) {
        /* The tiny terms keep the averages of unused weights from turning subnormal, and slow. */
        momentum[i] += 0.1f * (slopes[i] + 1e-15f - momentum[i]);
        variance[i] += 0.005f * (slopes[i] * slopes[i] + 1e-15f - variance[i]);
        weights[i] -= rate * (momentum[i] / (sqrtf(variance[i]) + 1e-3f) + decay * weights[i]);
    }
}

/* The more particular a weight, the more slowly it moves and the harder it is drawn to zero. */
static void step_part(struct model_part *part, const struct role_weights *gradient, float rate,
                      float decay, float row_decay)
{
    adam(part, gradient, 0, ROW_WEIGHTS, rate, row_decay * decay);
    adam(part, gradient, ROW_WEIGHTS, WEIGHTS, rate, decay);
}

void model_step(struct model *model, enum gomoku_rule rule, struct role_weights gradients[2],
                float rate, float row_decay)
{
    const uint8_t *families = families_by_row();
    for (int color = 0; color < 2; color++) {
        struct role_weights *gradient = &gradients[color];
        for (int row = 0; row < AI_ROWS; row++) {
            unmix_slopes(&gradient->rows[row]);
            add_weights(&gradient->families[families[row]], &gradient->rows[row], LINE_WEIGHTS);
        }
        if (rule == GOMOKU_RENJU)
            step_part(&model->roles[ai_role_of(rule, color)], gradient, rate / 2, 0.1f, row_decay);
    }
    add_weights(&gradients[0], &gradients[1], WEIGHTS);
    if (rule != GOMOKU_RENJU)
        step_part(&model->roles[ai_role_of(rule, 0)], gradients, rate / 3, 0.1f, row_decay);
    step_part(&model->shared, gradients, rate, 0.01f, row_decay);
    for (int i = 0; i < AI_HALF; i++)
        model->shared.weights.bias[i] = MIN_OF(model->shared.weights.bias[i], 0);
    model->steps++;
}

static void narrow(void *target, const void *source, int count, double one)
{
    for (int i = 0; i < count; i++) {
        long rounded = lround(((const float *)source)[i] * one);
        ((int16_t *)target)[i] = (int16_t)MAX_OF(-INT16_MAX, MIN_OF(rounded, INT16_MAX));
    }
}

void model_export(const struct model *model, struct ai_weights *weights)
{
    static struct role_weights combined;
    for (enum ai_role role = 0; role < AI_ROLES; role++) {
        struct ai_stored_role *stored = &weights->roles[role];
        model_combine(model, role, &combined);
        for (int row = 0; row < AI_ROWS; row++) {
            const struct line_weights *line = &combined.rows[row];
            narrow(stored->rows[row], line->features, AI_SLANTS * AI_FEATURES, AI_FEATURE_ONE);
            narrow(stored->gates[row], line->gates, 2 * AI_GATES, AI_WEIGHT_ONE);
        }
        narrow(stored->bias, combined.bias, AI_HALF, AI_FEATURE_ONE);
        narrow(&stored->head, &combined.head, VALUE_WEIGHTS, AI_WEIGHT_ONE);
        narrow((int16_t *)&stored->head + VALUE_WEIGHTS, (float *)&combined.head + VALUE_WEIGHTS,
               HEAD_WEIGHTS - VALUE_WEIGHTS, AI_WEIGHT_ONE * M_LOG2E);
    }
}
