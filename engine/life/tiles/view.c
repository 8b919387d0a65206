/* Counting and drawing tiles. */
#include "engine/life/id_map.h"
#include "engine/life/space.h"
#include "engine/life/tiles/tile.h"

static const struct block_summary *summary_of(const struct tiles *tiles, struct tile *tile)
{
    struct block_summary *summary = &tile->summaries[tiles->buffer];
    if (!tile->is_summarised[tiles->buffer])
        *summary = block_summarise(tile_block(tiles, tile), tiles->kernel->coding.planes);
    tile->is_summarised[tiles->buffer] = true;
    return summary;
}

struct block_counts tiles_census(struct tiles *tiles)
{
    struct block_counts census = {0};
    for (size_t i = 0; i < tiles->slot_count; i++) {
        struct tile *tile = tiles->slots[i];
        const struct block_summary *summary = tile ? summary_of(tiles, tile) : NULL;
        if (!summary || !summary->population)
            continue;
        if (!tile->place_weight)
            tile->place_weight = digest_place_weight(tile->x, tile->y);
        int64_t x = tile->x * BLOCK_SIDE, y = tile->y * BLOCK_SIDE;
        struct life_box bounds = {x + summary->left, y + summary->top, x + summary->right,
                                  y + summary->bottom};
        uint64_t digest = digest_multiply(summary->digest, tile->place_weight);
        census_add(&census, &(struct block_counts){summary->population, digest, bounds, 1});
    }
    return census;
}

/* `totals` holds the population so far of each pixel that shows whole tiles. */
static void draw_tile(const struct tiles *tiles, struct tile *tile, const struct picture *picture,
                      struct id_map *totals)
{
    int zoom = picture->viewport.zoom;
    if (zoom < BLOCK_SHIFT) {
        picture_draw_block(picture, tile->x, tile->y, tile_block(tiles, tile),
                           tiles->kernel->coding);
        return;
    }
    uint64_t population = summary_of(tiles, tile)->population;
    if (!population)
        return;
    uint8_t *pixel = picture_pixel(picture, tile->x * BLOCK_SIDE, tile->y * BLOCK_SIDE);
    if (zoom > BLOCK_SHIFT)
        population = *id_map_at(totals, (uint64_t)(pixel - picture->pixels)) += population;
    *pixel = picture_density(population, zoom);
}

void tiles_draw(struct tiles *tiles, const struct picture *picture)
{
    const struct life_box *cells = &picture->cells;
    struct life_box shown = {cells->left >> BLOCK_SHIFT, cells->top >> BLOCK_SHIFT,
                             cells->right >> BLOCK_SHIFT, cells->bottom >> BLOCK_SHIFT};
    uint64_t across = (uint64_t)(shown.right - shown.left + 1);
    life_count places = (life_count)across * (uint64_t)(shown.bottom - shown.top + 1);
    /* Look at each place in view or at each slot, whichever are fewer. */
    bool by_place = places < tiles->slot_count;
    struct id_map totals = {0};
    for (size_t i = 0; i < (by_place ? (size_t)places : tiles->slot_count); i++) {
        struct tile *tile = by_place ? tile_find(tiles, shown.left + (int64_t)(i % across),
                                                 shown.top + (int64_t)(i / across))
                                     : tiles->slots[i];
        if (tile && box_contains(&shown, tile->x, tile->y))
            draw_tile(tiles, tile, picture, &totals);
    }
    id_map_free(&totals);
}
