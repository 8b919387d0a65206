/* Pictures of cells, in the frame format that docs/life-frames.md describes. For any thread. */
#pragma once

#include "server/games/life/cells/evolution.h"

#include <jansson.h>

enum { FRAME_TILE = 64, MAX_VIEWPORT_PIXELS = 2048 };

/* The whole tiles that cover the box and `zoom` in `args`, zoomed out further if a side would pass
 * `most_pixels`. */
struct life_viewport frame_viewport(const json_t *args, int most_pixels);

/* `fate` is the one to announce. */
void frame_write_header(struct buffer *out, const char *room, const struct life_viewport *viewport,
                        const struct cell_summary *summary, struct fate fate, bool is_whole);
/* Appends the tile at `index` of the viewport, given what frame_encode_tiles() made of it. */
void frame_write_tile(struct buffer *out, size_t index, const void *code, size_t size);

/* Encodes the tiles of `viewport` that `wants`, and hands each to `take`; an empty one has no
 * bytes. Tiles are numbered row by row. */
struct tile_sink {
    bool (*wants)(struct tile_sink *sink, size_t index); /* NULL for all */
    void (*take)(struct tile_sink *sink, size_t index, const uint8_t *code, size_t size);
};
void frame_encode_tiles(struct life_world *cells, const struct cell_summary *summary,
                        const struct life_viewport *viewport, struct tile_sink *sink);

void frame_write_whole(struct buffer *out, const char *room, const struct life_viewport *viewport,
                       const struct cell_summary *summary, struct life_world *cells);

/* {width, height, bits}: the whole pattern in a few pixels, for lists. NULL if it is empty. */
json_t *frame_thumbnail(struct life_world *cells, const struct cell_summary *summary);
