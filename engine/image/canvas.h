/* Pixels, and the few shapes that boards are made of. Whatever falls outside is cut off.
 *
 * Edges are smoothed in a few steps only, so that a picture fits in a palette. */
#pragma once

#include <stdint.h>

/* 0xRRGGBB */
typedef uint32_t colour;

struct canvas {
    int width, height;
    colour *pixels; /* row by row; owned */
};

/* The pixel (x, y) is the square from (x, y) to (x + 1, y + 1). */
struct canvas_point {
    float x, y;
};

struct canvas canvas_create(int width, int height);

/* `share` is how much of `over` there is, from 0 to 1. */
colour colour_mix(colour under, colour over, float share);

void canvas_clear(struct canvas *canvas, colour ink);
void canvas_rectangle(struct canvas *canvas, int left, int top, int width, int height, colour ink);
/* With round ends. */
void canvas_line(struct canvas *canvas, struct canvas_point from, struct canvas_point to,
                 float thickness, colour ink);
void canvas_disc(struct canvas *canvas, struct canvas_point centre, float radius, colour ink);
