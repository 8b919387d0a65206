#include "server/games/life/frames/frames.h"

#include "engine/base/alloc.h"
#include "server/games/life/cells/changes.h"
#include "server/runtime/fields.h"

#include <sodium.h>
#include <string.h>

enum {
    FRAME_KIND = 1,
    TILE_PIXELS = FRAME_TILE * FRAME_TILE,
    LONGEST_GAP = 255,
    THUMBNAIL_WIDTH = 128,
    THUMBNAIL_HEIGHT = 96,
};
enum frame_flag { FLAG_WHOLE = 1, FLAG_EXACT_FATE = 2, FLAG_SCATTERED_FATE = 4 };
enum encoding { ENCODING_GAPS, ENCODING_BITMAP, ENCODING_VALUES, ENCODING_RAW };

/* The whole tiles that cover `box`. */
static struct life_viewport covering(const struct life_box *box, int zoom)
{
    int64_t left = box->left >> zoom & -FRAME_TILE, top = box->top >> zoom & -FRAME_TILE;
    return (struct life_viewport){zoom, left, top,
                                  (int)((box->right >> zoom | (FRAME_TILE - 1)) - left + 1),
                                  (int)((box->bottom >> zoom | (FRAME_TILE - 1)) - top + 1)};
}

struct life_viewport frame_viewport(const json_t *args, int most_pixels)
{
    struct life_box box = change_read_box(args);
    int zoom = (int)field_integer(args, "zoom", 0);
    while (MAX_OF(box.right - box.left, box.bottom - box.top) >> zoom >= most_pixels)
        zoom++;
    return covering(&box, zoom);
}

void frame_write_header(struct buffer *out, const char *room, const struct life_viewport *viewport,
                        const struct cell_summary *summary, struct fate fate, bool is_whole)
{
    int flags = (is_whole ? FLAG_WHOLE : 0) | (fate.is_exact ? FLAG_EXACT_FATE : 0) |
                (fate.is_scattered ? FLAG_SCATTERED_FATE : 0);
    buffer_append(out, (uint8_t[]){FRAME_KIND, (uint8_t)flags, (uint8_t)viewport->zoom, 0}, 4);
    buffer_append(out, room, ID_SIZE - 1);
    buffer_append_le(out, (uint64_t)viewport->left, 8);
    buffer_append_le(out, (uint64_t)viewport->top, 8);
    buffer_append_le(out, (uint64_t)viewport->width / FRAME_TILE, 2);
    buffer_append_le(out, (uint64_t)viewport->height / FRAME_TILE, 2);
    buffer_append_le(out, (uint64_t)summary->generation, 8);
    buffer_append_le(out, (uint64_t)summary->population, 8);
    buffer_append_le(out, (uint64_t)(summary->population >> 64), 8);
    buffer_append_le(out, (uint64_t)fate.since, 8);
    buffer_append_le(out, (uint64_t)fate.period, 2);
}

void frame_write_tile(struct buffer *out, size_t index, const void *code, size_t size)
{
    buffer_append_le(out, index, 2);
    buffer_append_le(out, size, 2);
    if (size)
        buffer_append(out, code, size);
}

/* One bit for each of eight pixels that is not 0. `values` collects every bit that is set. */
static unsigned occupancy(const uint8_t *pixels, uint64_t *values)
{
    const uint64_t low_bits = UINT64_C(0x7f7f7f7f7f7f7f7f);
    uint64_t word;
    memcpy(&word, pixels, 8);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    *values |= word;
    uint64_t high_bits = (((word & low_bits) + low_bits) | word) & ~low_bits;
    return (unsigned)(high_bits * UINT64_C(0x0002040810204081) >> 56);
}

/* Writes the shortest encoding of the tile at `corner`, and returns its size. */
static size_t encode_tile(uint8_t code[1 + TILE_PIXELS], const uint8_t *corner, size_t stride)
{
    uint8_t bitmap[TILE_PIXELS / 8];
    uint64_t values = 0;
    size_t count = 0;
    for (size_t i = 0; i < sizeof bitmap; i++) {
        bitmap[i] = (uint8_t)occupancy(corner + i / 8 * stride + i % 8 * 8, &values);
        count += bitmap[i] ? (size_t)__builtin_popcount(bitmap[i]) : 0;
    }
    if (!count)
        return 0;
    bool is_binary = !(values & ~UINT64_C(0x0101010101010101));
    size_t sparse_size = count * (is_binary ? 1 : 2) + TILE_PIXELS / LONGEST_GAP;
    if (is_binary && sparse_size > sizeof bitmap) {
        code[0] = ENCODING_BITMAP;
        memcpy(code + 1, bitmap, sizeof bitmap);
        return 1 + sizeof bitmap;
    }
    if (sparse_size > TILE_PIXELS) {
        code[0] = ENCODING_RAW;
        for (size_t row = 0; row < FRAME_TILE; row++)
            memcpy(code + 1 + row * FRAME_TILE, corner + row * stride, FRAME_TILE);
        return 1 + TILE_PIXELS;
    }
    size_t size = 0, next = 0;
    code[size++] = is_binary ? ENCODING_GAPS : ENCODING_VALUES;
    for (size_t i = 0; i < sizeof bitmap; i++) {
        for (unsigned bits = bitmap[i]; bits; bits &= bits - 1) {
            size_t pixel = i * 8 + (size_t)__builtin_ctz(bits);
            for (; pixel - next >= LONGEST_GAP; next += LONGEST_GAP)
                code[size++] = LONGEST_GAP;
            code[size++] = (uint8_t)(pixel - next);
            if (!is_binary)
                code[size++] = corner[pixel / FRAME_TILE * stride + pixel % FRAME_TILE];
            next = pixel + 1;
        }
    }
    return size;
}

static bool may_have_cells(const struct cell_summary *summary, int zoom, int64_t left, int64_t top)
{
    const struct life_box *box = &summary->bounds;
    return summary->population && left <= box->right >> zoom && top <= box->bottom >> zoom &&
           left + FRAME_TILE > box->left >> zoom && top + FRAME_TILE > box->top >> zoom;
}

void frame_encode_tiles(struct life_world *cells, const struct cell_summary *summary,
                        const struct life_viewport *viewport, struct tile_sink *sink)
{
    /* Only the rectangle of tiles that are wanted and can hold cells is rendered. */
    int columns = viewport->width / FRAME_TILE, rows = viewport->height / FRAME_TILE;
    int left = columns, top = rows, right = -1, bottom = -1;
    for (int i = 0; i < columns * rows; i++) {
        int column = i % columns, row = i / columns;
        if (sink->wants && !sink->wants(sink, (size_t)i))
            continue;
        if (!may_have_cells(summary, viewport->zoom, viewport->left + column * FRAME_TILE,
                            viewport->top + row * FRAME_TILE)) {
            sink->take(sink, (size_t)i, NULL, 0);
            continue;
        }
        left = MIN_OF(left, column), right = MAX_OF(right, column);
        top = MIN_OF(top, row), bottom = row;
    }
    if (right < 0)
        return;
    struct life_viewport part = {viewport->zoom, viewport->left + left * FRAME_TILE,
                                 viewport->top + top * FRAME_TILE, (right - left + 1) * FRAME_TILE,
                                 (bottom - top + 1) * FRAME_TILE};
    size_t stride = (size_t)part.width;
    uint8_t *pixels = xmalloc(stride * (size_t)part.height), code[1 + TILE_PIXELS];
    life_world_render(cells, &part, pixels);
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            size_t index = (size_t)row * (size_t)columns + (size_t)column;
            size_t corner = ((size_t)(row - top) * stride + (size_t)(column - left)) * FRAME_TILE;
            if (!sink->wants || sink->wants(sink, index))
                sink->take(sink, index, code, encode_tile(code, pixels + corner, stride));
        }
    }
    free(pixels);
}

struct buffer_sink {
    struct tile_sink sink;
    struct buffer *out;
};

static void append_tile(struct tile_sink *sink, size_t index, const uint8_t *code, size_t size)
{
    if (size)
        frame_write_tile(((struct buffer_sink *)sink)->out, index, code, size);
}

void frame_write_whole(struct buffer *out, const char *room, const struct life_viewport *viewport,
                       const struct cell_summary *summary, struct life_world *cells)
{
    frame_write_header(out, room, viewport, summary, (struct fate){0}, true);
    frame_encode_tiles(cells, summary, viewport,
                       &(struct buffer_sink){{NULL, append_tile}, out}.sink);
}

json_t *frame_thumbnail(struct life_world *cells, const struct cell_summary *summary)
{
    const struct life_box *box = &summary->bounds;
    if (!summary->population)
        return NULL;
    int zoom = 0;
    while ((box->right >> zoom) - (box->left >> zoom) >= THUMBNAIL_WIDTH ||
           (box->bottom >> zoom) - (box->top >> zoom) >= THUMBNAIL_HEIGHT)
        zoom++;
    struct life_viewport viewport = covering(box, zoom);
    uint8_t *pixels = xmalloc((size_t)viewport.width * (size_t)viewport.height);
    life_world_render(cells, &viewport, pixels);

    int64_t left = box->left >> zoom, top = box->top >> zoom;
    int width = (int)((box->right >> zoom) - left + 1),
        height = (int)((box->bottom >> zoom) - top + 1);
    const uint8_t *corner = pixels + (top - viewport.top) * viewport.width + (left - viewport.left);
    /* Where most pixels hold a cell, only the denser ones are shown, or all would be one blot. */
    int occupied = 0, total = 0;
    for (int i = 0; i < width * height; i++) {
        int value = corner[i / width * viewport.width + i % width];
        occupied += value > 0;
        total += value;
    }
    int least = zoom && occupied && occupied * 3 > width * height ? total / occupied : 1;
    uint8_t bits[THUMBNAIL_WIDTH * THUMBNAIL_HEIGHT / 8] = {0};
    for (int i = 0; i < width * height; i++)
        bits[i / 8] |=
            (uint8_t)((corner[i / width * viewport.width + i % width] >= least) << i % 8);
    free(pixels);
    char text[sodium_base64_ENCODED_LEN(sizeof bits, sodium_base64_VARIANT_ORIGINAL)];
    sodium_bin2base64(text, sizeof text, bits, (size_t)(width * height + 7) / 8,
                      sodium_base64_VARIANT_ORIGINAL);
    return json_pack("{s:i, s:i, s:s}", "width", width, "height", height, "bits", text);
}
