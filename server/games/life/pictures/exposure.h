/* A rectangle of cells as a picture shows it. For any thread. */
#pragma once

#include "engine/image/canvas.h"
#include "engine/life/world.h"

/* Zero-initialise it, and free `shades`. */
struct exposure {
    struct life_box box;
    struct life_viewport viewport; /* the whole tiles that cover it */
    int columns, rows;             /* of `box`, in the viewport's pixels */
    int scale;                     /* the picture's pixels to a side of one of those */
    bool is_hexagonal;
    colour outside, colours[256]; /* by shade */
    uint8_t *shades;              /* as life_world_render() gives them */
};

/* True, with its box, if the space of `rule` is small enough to be shown whole. */
bool exposure_whole_space(const struct life_rule *rule, struct life_box *box);

/* Fits `box` into a picture of the given size. `is_pattern` leaves a margin of empty space. */
void exposure_aim(struct exposure *exposure, const struct life_rule *rule, struct life_box box,
                  bool is_pattern, int width, int height);
void exposure_take(struct exposure *exposure, struct life_world *cells);
void exposure_paint(const struct exposure *exposure, struct canvas *canvas);
