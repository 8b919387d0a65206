/* Canvases as PNG and GIF files. Both have a palette: past 256 colours, the nearest stands in. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/image/canvas.h"

void image_write_png(const struct canvas *canvas, struct buffer *out);

/* An animation that repeats for ever. */
struct gif_writer;

/* It appends to `out` as it goes, until it is finished. */
struct gif_writer *gif_start(int width, int height, struct buffer *out);
/* `canvas` has the size of the whole. A GIF counts time in hundredths of a second. */
void gif_add_frame(struct gif_writer *gif, const struct canvas *canvas, int shown_ms);
/* Ends the file, and frees `gif`. */
void gif_finish(struct gif_writer *gif);
