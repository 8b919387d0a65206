/* Drawing blocks into the pixels of a viewport, for both engines. */
#pragma once

#include "engine/life/block.h"

struct picture {
    struct life_viewport viewport;
    uint8_t *pixels;
    struct life_box cells; /* those that it shows */
};

/* Blanks the pixels. False if the viewport shows no place where a cell can be. */
bool picture_begin(struct picture *picture, const struct life_viewport *viewport, uint8_t *pixels);

/* The pixel that shows a cell in `picture->cells`. */
static inline uint8_t *picture_pixel(const struct picture *picture, int64_t x, int64_t y)
{
    const struct life_viewport *view = &picture->viewport;
    return picture->pixels + ((y >> view->zoom) - view->top) * view->width +
           ((x >> view->zoom) - view->left);
}

/* The shade of a pixel with `population` cells, at least one, at a zoom above 0. */
static inline uint8_t picture_density(life_count population, int zoom)
{
    return (uint8_t)(1 + ((population * 127) >> (2 * zoom - 1)));
}

/* Draws the block at (x, y), which the picture shows, at a zoom below BLOCK_SHIFT. */
void picture_draw_block(const struct picture *picture, int64_t x, int64_t y, const uint64_t *block,
                        struct coding coding);
