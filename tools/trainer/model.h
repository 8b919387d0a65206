/* The network as the trainer holds it. Each weight of a role is the sum of a part that all roles
 * share and a part of its own, and each row adds one shared by lines of a like kind, so that rare
 * lines and rules learn from common ones. */
#pragma once

#include "engine/base/random.h"
#include "engine/gomoku/ai/network.h"

enum { MODEL_FAMILIES = 32 };

struct head_weights {
    AI_HEAD_FIELDS(float);
};

/* Everything that the network knows of one line. */
struct line_weights {
    float features[AI_SLANTS][AI_FEATURES];
    float gates[2][AI_GATES];
};

/* Nothing but floats, which the optimiser walks as one array. Policies are natural logarithms. In
 * a model, a line's `features` are the mean of its two slants and what sets them apart. */
struct role_weights {
    _Alignas(64) struct line_weights rows[AI_ROWS];
    struct line_weights families[MODEL_FAMILIES];
    float bias[AI_HALF];
    struct head_weights head;
};

struct model_part {
    struct role_weights weights, momentum, variance;
};

struct model {
    struct model_part shared, roles[AI_ROLES];
    int64_t steps;
};

/* Random weights, but for one feature that favours long lines so that first games are not blind. */
void model_start(struct model *model, struct random *random);

/* The weights that a role plays with. Its `families` are already counted in its `rows`. */
void model_combine(const struct model *model, enum ai_role role, struct role_weights *combined);

/* One step of Adam. `gradients` are by colour, with respect to combined weights, and are spent.
 * `row_decay` is how much harder than other weights the rows are drawn to zero. */
void model_step(struct model *model, enum gomoku_rule rule, struct role_weights gradients[2],
                float rate, float row_decay);

void model_export(const struct model *model, struct ai_weights *weights);
