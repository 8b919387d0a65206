/* Sheets of paper to draw on. Lengths are millimetres, from a page's top left. */
#pragma once

#include "engine/base/buffer.h"

#include <stdbool.h>

/* Printers cannot reach the edge. */
#define PAGE_MARGIN 12.0

/* Set the size, zero the rest, and call pages_turn(). */
struct pages {
    double width, height;
    struct buffer *items;
    size_t count, capacity;
};

struct lettering {
    double size;
    const char *attributes; /* SVG of ours, such as a weight or an anchor; may be NULL */
};

void pages_turn(struct pages *pages);
void pages_free(struct pages *pages);

/* The SVG of the latest page, to append shapes to. */
static inline struct buffer *pages_current(struct pages *pages)
{
    return &pages->items[pages->count - 1];
}

/* `y` is the baseline. `text` may be anyone's. */
void pages_write(struct pages *pages, double x, double y, struct lettering style, const char *text);

/* How long `text` is at a size of 1, or a little more. */
double pages_text_ems(const char *text);

/* Writes `text` in lines at most `width` long, below `top`, and returns their height. With NULL
 * for `pages` it only measures. */
double pages_paragraph(struct pages *pages, double x, double top, double width,
                       struct lettering style, const char *text);

/* Appends one document that holds `count` pages from `first`, counted from 0. */
void pages_bind(const struct pages *pages, size_t first, size_t count, struct buffer *svg);
