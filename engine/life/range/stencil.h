/* A neighbourhood as a few reads of running sums.
 *
 * Let P be each row's sum of the cells to the left. A span of cells is then the difference of two
 * values of P. Where the spans' ends line up, down a column or a diagonal, a second running sum of
 * P in that direction gives all of them as one more difference. So a square takes 4 reads and a
 * diamond 8, at any range. */
#pragma once

#include "engine/life/range/range_rule.h"

enum sum_kind { SUM_ALONG_ROW, SUM_DOWN, SUM_DOWN_RIGHT, SUM_DOWN_LEFT, SUM_KINDS };

/* How far x moves for each row down, by enum sum_kind. */
static inline int sum_slope(int kind)
{
    return (kind == SUM_DOWN_RIGHT) - (kind == SUM_DOWN_LEFT);
}

/* `dx` and `dy` reach at most two cells past the rule's range. */
struct stencil_term {
    enum sum_kind kind;
    int dx, dy;
    int32_t weight;
};

struct stencil {
    struct stencil_term *terms;
    size_t count, capacity;
    unsigned kinds;      /* a bit for each that it reads */
    int32_t total;       /* the count where all cells live */
    int32_t least, most; /* of all possible counts */
    int32_t heaviest;    /* of the weights */
};

/* `flip` is 1, or -1 for the shape upside down. Free `terms` afterwards. */
struct stencil stencil_of(const struct range_rule *rule, int range, int flip);
