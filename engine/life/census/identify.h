/* Says what a whole pattern is, in any rule. */
#pragma once

#include "engine/life/census/catalogue.h"

enum {
    IDENTIFY_GENERATIONS = 1 << 16,
    IDENTIFY_COPIES = 4, /* of the world that it holds at once, each under the world's memory cap */
};

struct identification {
    enum pattern_kind kind;
    int64_t period;         /* 0 if it dies or is unknown */
    struct live_cell shift; /* in one period */
    /* The generations until it dies or begins to repeat; 0 for a gun or a puffer. For an unknown
     * pattern, those that were watched. */
    int64_t generations;
    char *apgcode; /* owned; NULL unless it has a period or grows steadily, in a plain rule */
};

/* Watches a copy of `world` for up to `generations`, or until `budget` or the world's memory runs
 * out. What it has not recognised by then is unknown. */
struct identification identify_pattern(struct life_world *world, int64_t generations,
                                       const struct budget *budget);
