/* A limit on the census's own work, counted in cells stepped for one generation. */
#pragma once

#include "engine/base/budget.h"

#include <stdint.h>

struct effort {
    int64_t left;
    const struct budget *budget; /* may be NULL */
    int64_t unchecked;           /* spent since the budget was last asked */
};

/* False once the work or the budget has run out, and from then on. */
static inline bool effort_spend(struct effort *effort, size_t cells)
{
    enum { CELLS_PER_BUDGET_CHECK = 20000 };
    effort->left -= (int64_t)cells + 1;
    effort->unchecked += (int64_t)cells + 1;
    if (effort->unchecked >= CELLS_PER_BUDGET_CHECK) {
        effort->unchecked = 0;
        if (budget_is_spent(effort->budget))
            effort->left = 0;
    }
    return effort->left > 0;
}
