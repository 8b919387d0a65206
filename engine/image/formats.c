#include "engine/image/formats.h"

#include "engine/base/alloc.h"

#include <gif_lib.h>
#include <limits.h>
#include <png.h>
#include <stdbool.h>
#include <string.h>

enum { PALETTE_SIZE = 256, RECENT_BITS = 12 };

struct pixel_area {
    int left, top, width, height;
};

struct palette {
    uint8_t colours[PALETTE_SIZE][3];
    int count;
    /* By hash, the latest colour that was looked up there, plus one, and its index. */
    colour recent[1 << RECENT_BITS];
    uint8_t recent_index[1 << RECENT_BITS];
};

struct gif_writer {
    GifFileType *file;
    struct canvas shown;
    bool has_frames;
};

/* With sound sizes and no file, the libraries fail only when memory runs out, as xmalloc() does. */
static void insist(bool succeeded)
{
    if (!succeeded)
        abort();
}

static uint8_t find_or_add(struct palette *palette, colour wanted)
{
    const uint8_t parts[3] = {(uint8_t)(wanted >> 16), (uint8_t)(wanted >> 8), (uint8_t)wanted};
    int nearest = 0, least = INT_MAX;
    for (int i = 0; least && i < palette->count; i++) {
        int distance = 0;
        for (int part = 0; part < 3; part++)
            distance += abs(palette->colours[i][part] - parts[part]);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    if (!least || palette->count == PALETTE_SIZE)
        return (uint8_t)nearest;
    memcpy(palette->colours[palette->count], parts, sizeof parts);
    return (uint8_t)palette->count++;
}

/* Fills an empty `palette`, and returns the index of each pixel in `area`, to be freed. */
static uint8_t *index_pixels(const struct canvas *canvas, struct pixel_area area,
                             struct palette *palette)
{
    uint8_t *indices = xmalloc((size_t)area.width * (size_t)area.height), *next = indices;
    for (int y = area.top; y < area.top + area.height; y++) {
        const colour *row = canvas->pixels + (ptrdiff_t)y * canvas->width + area.left;
        for (int x = 0; x < area.width; x++) {
            uint32_t slot = (uint32_t)(row[x] * UINT64_C(0x9e3779b1)) >> (32 - RECENT_BITS);
            if (palette->recent[slot] != row[x] + 1) {
                palette->recent[slot] = row[x] + 1;
                palette->recent_index[slot] = find_or_add(palette, row[x]);
            }
            *next++ = palette->recent_index[slot];
        }
    }
    return indices;
}

static struct pixel_area whole_of(const struct canvas *canvas)
{
    return (struct pixel_area){0, 0, canvas->width, canvas->height};
}

void image_write_png(const struct canvas *canvas, struct buffer *out)
{
    struct palette palette = {0};
    uint8_t *indices = index_pixels(canvas, whole_of(canvas), &palette);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)canvas->width,
                       .height = (png_uint_32)canvas->height,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .colormap_entries = (png_uint_32)palette.count};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = xmalloc(size);
    insist(png_image_write_to_memory(&image, bytes, &size, 0, indices, 0, palette.colours));
    buffer_append(out, bytes, size);
    free(bytes);
    free(indices);
}

static int append_gif_bytes(GifFileType *file, const GifByteType *bytes, int size)
{
    buffer_append(file->UserData, bytes, (size_t)size);
    return size;
}

struct gif_writer *gif_start(int width, int height, struct buffer *out)
{
    static const char looping[] = "NETSCAPE2.0", for_ever[] = {1, 0, 0};
    GifFileType *file = EGifOpen(out, append_gif_bytes, NULL);
    insist(file);
    EGifSetGifVersion(file, true);
    insist(EGifPutScreenDesc(file, width, height, 8, 0, NULL) &&
           EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(file, sizeof looping - 1, looping) &&
           EGifPutExtensionBlock(file, sizeof for_ever, for_ever) && EGifPutExtensionTrailer(file));
    return xmemdup(&(struct gif_writer){file, canvas_create(width, height)},
                   sizeof(struct gif_writer));
}

/* One pixel if nothing has changed, since a frame cannot be empty. */
static struct pixel_area changed_area(const struct canvas *before, const struct canvas *after)
{
    int width = after->width, left = width, right = 0, top = -1, bottom = 0;
    for (int y = 0; y < after->height; y++) {
        const colour *old = before->pixels + (ptrdiff_t)y * width;
        const colour *row = after->pixels + (ptrdiff_t)y * width;
        if (memcmp(old, row, (size_t)width * sizeof *row) == 0)
            continue;
        top = top < 0 ? y : top;
        bottom = y;
        for (int x = 0; x < left; x++)
            left = old[x] != row[x] ? x : left;
        for (int x = width - 1; x > right; x--)
            right = old[x] != row[x] ? x : right;
    }
    return top < 0 ? (struct pixel_area){0, 0, 1, 1}
                   : (struct pixel_area){left, top, right - left + 1, bottom - top + 1};
}

void gif_add_frame(struct gif_writer *gif, const struct canvas *canvas, int shown_ms)
{
    struct pixel_area area = gif->has_frames ? changed_area(&gif->shown, canvas) : whole_of(canvas);
    struct palette palette = {0};
    uint8_t *indices = index_pixels(canvas, area, &palette);
    GifColorType colours[PALETTE_SIZE];
    for (int i = 0; i < PALETTE_SIZE; i++)
        colours[i] =
            (GifColorType){palette.colours[i][0], palette.colours[i][1], palette.colours[i][2]};
    int bits = GifBitSize(palette.count);
    ColorMapObject map = {1 << bits, bits, false, colours};
    GraphicsControlBlock control = {DISPOSE_DO_NOT, false, (shown_ms + 5) / 10,
                                    NO_TRANSPARENT_COLOR};
    GifByteType extension[4];
    int size = (int)EGifGCBToExtension(&control, extension);
    insist(EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, size, extension) &&
           EGifPutImageDesc(gif->file, area.left, area.top, area.width, area.height, false, &map) &&
           EGifPutLine(gif->file, indices, area.width * area.height));
    free(indices);
    memcpy(gif->shown.pixels, canvas->pixels,
           (size_t)canvas->width * (size_t)canvas->height * sizeof(colour));
    gif->has_frames = true;
}

void gif_finish(struct gif_writer *gif)
{
    insist(EGifCloseFile(gif->file, NULL));
    free(gif->shown.pixels);
    free(gif);
}
