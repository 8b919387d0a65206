/* Coordinates and numbers drawn as strokes, so that a server needs no fonts. */
#pragma once

#include "engine/image/canvas.h"

/* `text` may hold digits and the letters a to t, which come out as capitals `height` pixels tall.
 */
void canvas_text(struct canvas *canvas, struct canvas_point centre, float height, const char *text,
                 colour ink);
float canvas_text_width(float height, const char *text);
