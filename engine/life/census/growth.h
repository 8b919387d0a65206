/* Patterns that gain the same number of cells in every period: guns and puffers. */
#pragma once

#include "engine/life/census/catalogue.h"

enum { GROWTH_CODE_SIZE = 112 };

struct linear_growth {
    int64_t period;              /* of the population, which may differ from the engine's */
    char code[GROWTH_CODE_SIZE]; /* Catagolue's, such as yl144_1_16_afb5… */
};

/* From the populations of successive generations, which must span four periods. */
bool growth_find(const int64_t *populations, size_t count, struct linear_growth *growth);

/* Whether so many generations are enough to trust growth in a pattern of these first bounds. Until
 * its output has crossed them, that may yet be eaten. */
bool growth_is_due(const struct life_box *first_bounds, int64_t generations);

struct engine_motion {
    enum pattern_kind kind; /* a gun, a puffer or unknown */
    int64_t period;
    struct live_cell shift;
};

/* Finds what makes a world grow so. Without a `catalogue`, which may be NULL, a stray ship can
 * hide it. `world` is not changed. */
struct engine_motion growth_find_engine(struct life_world *world,
                                        const struct linear_growth *growth,
                                        struct catalogue *catalogue, const struct budget *budget);
