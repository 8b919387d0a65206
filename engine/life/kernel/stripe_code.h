/* The kernel for bitmaps, which vector_code.h includes. Here a band is LANES words of one row, so
 * the rows above and below need no shuffle. */
#pragma once

typedef uint64_t loose_vector __attribute__((vector_size(8 * LANES), aligned(8), may_alias));

INLINE struct band load_words(const uint64_t *words)
{
    vector self = AT(words), west = *(const loose_vector *)(words - 1),
           east = *(const loose_vector *)(words + 1);
    return with_sums((struct band){FROM_WEST(self, west), self, FROM_EAST(self, east)});
}

INLINE void sweep_stripe(struct polynomial *polynomial, const uint64_t *cells, uint64_t *next,
                         ptrdiff_t width, ptrdiff_t stride)
{
    for (ptrdiff_t x = 0; x < width; x += LANES) {
        struct band above = load_words(cells + x - stride), band = load_words(cells + x);
#pragma GCC unroll 4
        for (ptrdiff_t row = 0, at = x; row < STRIPE_ROWS; row++, at += stride) {
            struct band below = load_words(cells + stride + at);
            AT(next + at) = decide(polynomial, above, band, below);
            above = band;
            band = below;
        }
    }
}

static TARGET void step_stripe(const struct transition *transition, const uint64_t *cells,
                               uint64_t *next, ptrdiff_t width, ptrdiff_t stride)
{
    if (transition->form == KERNEL_CONWAY) {
        sweep_stripe(NULL, cells, next, width, stride);
        return;
    }
    struct polynomial polynomial;
    polynomial_init(&polynomial, transition);
    sweep_stripe(&polynomial, cells, next, width, stride);
}
