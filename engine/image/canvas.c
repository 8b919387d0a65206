#include "engine/image/canvas.h"

#include "engine/base/alloc.h"

#include <math.h>

enum { EDGE_STEPS = 4 };

struct canvas canvas_create(int width, int height)
{
    return (struct canvas){width, height, xcalloc((size_t)width * (size_t)height, sizeof(colour))};
}

colour colour_mix(colour under, colour over, float share)
{
    colour mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        float from = (float)(under >> shift & 0xff), to = (float)(over >> shift & 0xff);
        mixed |= (colour)lroundf(from + (to - from) * share) << shift;
    }
    return mixed;
}

void canvas_clear(struct canvas *canvas, colour ink)
{
    canvas_rectangle(canvas, 0, 0, canvas->width, canvas->height, ink);
}

void canvas_rectangle(struct canvas *canvas, int left, int top, int width, int height, colour ink)
{
    int right = MIN_OF(left + width, canvas->width), bottom = MIN_OF(top + height, canvas->height);
    for (int y = MAX_OF(top, 0); y < bottom; y++) {
        colour *row = canvas->pixels + (ptrdiff_t)y * canvas->width;
        for (int x = MAX_OF(left, 0); x < right; x++)
            row[x] = ink;
    }
}

static float squared_distance(struct canvas_point point, struct canvas_point from,
                              struct canvas_point to)
{
    float run = to.x - from.x, rise = to.y - from.y, x = point.x - from.x, y = point.y - from.y;
    float length = run * run + rise * rise;
    float along = length > 0 ? (x * run + y * rise) / length : 0;
    along = MIN_OF(MAX_OF(along, 0), 1);
    x -= along * run;
    y -= along * rise;
    return x * x + y * y;
}

void canvas_line(struct canvas *canvas, struct canvas_point from, struct canvas_point to,
                 float thickness, colour ink)
{
    float reach = thickness / 2 + 0.5F;
    int left = MAX_OF((int)(fminf(from.x, to.x) - reach), 0);
    int top = MAX_OF((int)(fminf(from.y, to.y) - reach), 0);
    int right = MIN_OF((int)(fmaxf(from.x, to.x) + reach), canvas->width - 1);
    int bottom = MIN_OF((int)(fmaxf(from.y, to.y) + reach), canvas->height - 1);
    for (int y = top; y <= bottom; y++) {
        colour *row = canvas->pixels + (ptrdiff_t)y * canvas->width;
        for (int x = left; x <= right; x++) {
            struct canvas_point middle = {(float)x + 0.5F, (float)y + 0.5F};
            float depth = reach - sqrtf(squared_distance(middle, from, to));
            if (depth >= 1)
                row[x] = ink;
            else if (depth > 0)
                row[x] = colour_mix(row[x], ink, roundf(depth * EDGE_STEPS) / EDGE_STEPS);
        }
    }
}

void canvas_disc(struct canvas *canvas, struct canvas_point centre, float radius, colour ink)
{
    canvas_line(canvas, centre, centre, 2 * radius, ink);
}
