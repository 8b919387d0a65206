#include "engine/life/range/stencil.h"

#include "engine/base/alloc.h"

/* The weight of each value of P in the count, with a rim of zeros. */
struct weight_grid {
    int16_t *weights;
    int width, range;
};

static int16_t *weight_at(const struct weight_grid *grid, int dx, int dy)
{
    return &grid->weights[(dy + grid->range) * grid->width + dx + grid->range + 1];
}

static void add_term(struct stencil *stencil, struct stencil_term term)
{
    stencil->terms = xgrow(stencil->terms, &stencil->capacity, stencil->count + 1, sizeof term);
    stencil->terms[stencil->count++] = term;
    stencil->kinds |= 1u << term.kind;
}

/* Takes the longest line of equal weights from (dx, dy) out of the grid. */
static void take_line(const struct weight_grid *grid, int dx, int dy, struct stencil *stencil)
{
    int weight = *weight_at(grid, dx, dy), longest = 1;
    enum sum_kind best = SUM_ALONG_ROW;
    for (enum sum_kind kind = SUM_DOWN; kind < SUM_KINDS; kind++) {
        int length = 1;
        while (*weight_at(grid, dx + length * sum_slope(kind), dy + length) == weight)
            length++;
        if (length > MAX_OF(longest, 2)) {
            longest = length;
            best = kind;
        }
    }
    int slope = sum_slope(best);
    for (int i = 0; i < longest; i++)
        *weight_at(grid, dx + i * slope, dy + i) = 0;
    add_term(stencil,
             (struct stencil_term){best, dx + (longest - 1) * slope, dy + longest - 1, weight});
    if (best != SUM_ALONG_ROW)
        add_term(stencil, (struct stencil_term){best, dx - slope, dy - 1, -weight});
}

struct stencil stencil_of(const struct range_rule *rule, int range, int flip)
{
    struct stencil stencil = {0};
    struct weight_grid grid = {.width = 2 * range + 4, range};
    grid.weights = xcalloc((size_t)grid.width * (size_t)grid.width, sizeof *grid.weights);
    for (int dy = -range; dy <= range; dy++)
        for (int dx = -range, before = 0; dx <= range + 1; dx++) {
            int weight = range_rule_weight(rule, dx, flip * dy);
            *weight_at(&grid, dx, dy) = (int16_t)(before - weight);
            stencil.total += before = weight;
            stencil.heaviest = MAX_OF(stencil.heaviest, weight);
            *(weight < 0 ? &stencil.least : &stencil.most) += weight;
        }
    for (int dy = -range; dy <= range; dy++)
        for (int dx = -range; dx <= range + 1; dx++)
            if (*weight_at(&grid, dx, dy))
                take_line(&grid, dx, dy, &stencil);
    free(grid.weights);
    return stencil;
}
