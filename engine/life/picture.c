#include "engine/life/picture.h"

#include "engine/base/alloc.h"

#include <assert.h>
#include <string.h>

/* The cells under `count` pixels from `first`, as far as cells go. */
static bool cells_under(int64_t first, int count, int zoom, int64_t *low, int64_t *high)
{
    int64_t last_pixel = LIFE_MAX_COORDINATE >> zoom, side = INT64_C(1) << zoom;
    if (count <= 0 || first > last_pixel || first + count - 1 < -last_pixel - 1)
        return false;
    *low = MAX_OF(first, -last_pixel - 1) * side;
    *high = MIN_OF(first + count - 1, last_pixel) * side + (side - 1);
    return true;
}

bool picture_begin(struct picture *picture, const struct life_viewport *viewport, uint8_t *pixels)
{
    assert(viewport->zoom >= 0 && viewport->zoom <= LIFE_MAX_ZOOM);
    assert(((viewport->left | viewport->top | viewport->width | viewport->height) & 63) == 0);
    *picture = (struct picture){*viewport, pixels};
    memset(pixels, 0, (size_t)viewport->width * (size_t)viewport->height);
    struct life_box *cells = &picture->cells;
    return cells_under(viewport->left, viewport->width, viewport->zoom, &cells->left,
                       &cells->right) &&
           cells_under(viewport->top, viewport->height, viewport->zoom, &cells->top,
                       &cells->bottom);
}

static void draw_states(const uint64_t *block, struct coding coding, uint8_t *pixels, int stride)
{
    int has_ages = coding.kind == CODING_AGES;
    for (int y = 0; y < BLOCK_SIDE; y++, pixels += stride) {
        uint64_t row = block_row(block, coding.planes, y);
        for (int x = 0; row && x < BLOCK_SIDE; x += 8) {
            uint64_t states = bits_to_bytes((has_ages ? row : block[y]) >> x);
            for (int plane = 1; plane < coding.planes; plane++)
                states += bits_to_bytes(block[plane * BLOCK_SIDE + y] >> x) << (plane - has_ages);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
            states = __builtin_bswap64(states);
#endif
            memcpy(pixels + x, &states, sizeof states);
        }
    }
}

/* Counts a row of pixels at once. Even and odd pixels are summed apart, which gives each a field
 * twice as wide as its cells. */
static inline void draw_densities(const uint64_t *block, int planes, int zoom, uint8_t *pixels,
                                  int stride)
{
    static const uint64_t alternate[] = {0x5555555555555555, 0x3333333333333333,
                                         0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff,
                                         0x0000ffff0000ffff, 0x00000000ffffffff};
    int side = 1 << zoom;
    for (int top = 0; top < BLOCK_SIDE; top += side, pixels += stride) {
        uint64_t sums[2] = {0};
        for (int y = top; y < top + side; y++) {
            uint64_t counts = block_row(block, planes, y);
            for (int i = 0; i < zoom; i++)
                counts = (counts & alternate[i]) + (counts >> (1 << i) & alternate[i]);
            sums[0] += counts & alternate[zoom];
            sums[1] += counts >> side & alternate[zoom];
        }
        for (int x = 0; (sums[0] | sums[1]) && x < BLOCK_SIDE >> zoom; x++) {
            uint64_t count = sums[x & 1] >> (x & ~1) * side & UINT64_MAX >> (64 - 2 * side);
            pixels[x] = (uint8_t)((count != 0) + (count * 127 >> (2 * zoom - 1)));
        }
    }
}

void picture_draw_block(const struct picture *picture, int64_t x, int64_t y, const uint64_t *block,
                        struct coding coding)
{
    uint8_t *pixels = picture_pixel(picture, x * BLOCK_SIDE, y * BLOCK_SIDE);
    int zoom = picture->viewport.zoom, stride = picture->viewport.width;
    if (zoom == 0)
        draw_states(block, coding, pixels, stride);
    else
        draw_densities(block, coding.planes, zoom, pixels, stride);
}
