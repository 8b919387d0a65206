/* How rare an object is among those that soups of its rule leave. For any thread. */
#pragma once

#include "engine/life/census/soups.h"

#include <jansson.h>

struct rarity {
    struct soup_search *sample; /* NULL for Conway's Life, which has a table */
    double objects;             /* in the sample */
};

/* For any rule but Conway's, counts soups on the plane until there are enough or `budget` ends. */
struct rarity rarity_measure(const struct life_rule *rule, const struct catalogue *catalogue,
                             const struct budget *budget);
void rarity_free(struct rarity *rarity);

/* Sets `one_in` in `json`. If the object is too rare to have been measured, that is null and
 * `rarer_than` tells what was; else that is null. */
void rarity_describe(const struct rarity *rarity, const char *apgcode, json_t *json);
