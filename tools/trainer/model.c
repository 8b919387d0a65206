#include "tools/trainer/model.h"

#include "engine/base/alloc.h"

#include <math.h>
#include <string.h>

enum {
    WEIGHTS = sizeof(struct role_weights) / sizeof(float),
    ROW_WEIGHTS = AI_ROWS * AI_FEATURES,
    HEAD_WEIGHTS = sizeof(struct ai_head) / sizeof(float),
    VALUE_WEIGHTS = offsetof(struct ai_head, policy) / sizeof(float),
    WAYS = 5,
};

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
    struct ai_head *head = &shared->head;
    for (int family = WAYS; family < MODEL_FAMILIES; family++) {
        int stones = family / WAYS, ways = family % WAYS + 1;
        randomise(shared->families[family], sizeof shared->families[0], 0.2 * stones, random);
        shared->families[family][0] = 0.1f * stones * (stones + 1) * sqrtf(ways);
    }
    for (int i = 0; i < AI_HALF; i++)
        shared->bias[i] = -0.15f * (i % 4);
    randomise(head->first, sizeof head->first, 0.15, random);
    randomise(head->second, sizeof head->second, 0.3, random);
    randomise(head->value, sizeof head->value, 0.05, random);
    randomise(head->policy, sizeof head->policy, 0.02, random);
    head->policy_bias[0] = head->policy_bias[AI_HALF] = 2;
}

static void add_weights(void *target, const void *source, int count)
{
    float *restrict sums = target;
    const float *restrict terms = source;
    for (int i = 0; i < count; i++)
        sums[i] += terms[i];
}

void model_combine(const struct model *model, enum ai_role role, struct role_weights *combined)
{
    const uint8_t *families = families_by_row();
    *combined = model->shared.weights;
    add_weights(combined, &model->roles[role].weights, WEIGHTS);
    for (int row = AI_ROW_BLANK + 1; row < AI_ROWS; row++)
        add_weights(combined->rows[row], combined->families[families[row]], AI_FEATURES);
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
                      float decay)
{
    adam(part, gradient, 0, ROW_WEIGHTS, rate, 4 * decay);
    adam(part, gradient, ROW_WEIGHTS, WEIGHTS, rate, decay);
}

void model_step(struct model *model, enum gomoku_rule rule, struct role_weights gradients[2],
                float rate)
{
    const uint8_t *families = families_by_row();
    for (int color = 0; color < 2; color++) {
        struct role_weights *gradient = &gradients[color];
        for (int row = AI_ROW_BLANK + 1; row < AI_ROWS; row++)
            add_weights(gradient->families[families[row]], gradient->rows[row], AI_FEATURES);
        if (rule == GOMOKU_RENJU)
            step_part(&model->roles[ai_role_of(rule, color)], gradient, rate / 2, 0.1f);
    }
    add_weights(&gradients[0], &gradients[1], WEIGHTS);
    if (rule != GOMOKU_RENJU)
        step_part(&model->roles[ai_role_of(rule, 0)], gradients, rate / 3, 0.1f);
    step_part(&model->shared, gradients, rate, 0.01f);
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
        narrow(stored->rows, combined.rows, ROW_WEIGHTS, AI_FEATURE_ONE);
        narrow(stored->bias, combined.bias, AI_HALF, AI_FEATURE_ONE);
        narrow(&stored->head, &combined.head, VALUE_WEIGHTS, AI_WEIGHT_ONE);
        narrow((int16_t *)&stored->head + VALUE_WEIGHTS, (float *)&combined.head + VALUE_WEIGHTS,
               HEAD_WEIGHTS - VALUE_WEIGHTS, AI_WEIGHT_ONE * M_LOG2E);
    }
}

static void widen(void *target, const void *source, int count, double one)
{
    for (int i = 0; i < count; i++)
        ((float *)target)[i] = (float)(((const int16_t *)source)[i] / one);
}

void model_import(struct model *model, const struct ai_weights *weights)
{
    memset(model, 0, sizeof *model);
    float *shared = (float *)&model->shared.weights;
    for (enum ai_role role = 0; role < AI_ROLES; role++) {
        const struct ai_stored_role *stored = &weights->roles[role];
        struct role_weights *own = &model->roles[role].weights;
        widen(own->rows, stored->rows, ROW_WEIGHTS, AI_FEATURE_ONE);
        widen(own->bias, stored->bias, AI_HALF, AI_FEATURE_ONE);
        widen(&own->head, &stored->head, VALUE_WEIGHTS, AI_WEIGHT_ONE);
        widen((float *)&own->head + VALUE_WEIGHTS, (const int16_t *)&stored->head + VALUE_WEIGHTS,
              HEAD_WEIGHTS - VALUE_WEIGHTS, AI_WEIGHT_ONE * M_LOG2E);
        for (int i = 0; i < WEIGHTS; i++)
            shared[i] += ((float *)own)[i] / AI_ROLES;
    }
    for (enum ai_role role = 0; role < AI_ROLES; role++)
        for (int i = 0; i < WEIGHTS; i++)
            ((float *)&model->roles[role].weights)[i] -= shared[i];
}
