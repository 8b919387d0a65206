/* Finding, adding and freeing tiles. */
#include "engine/life/space.h"
#include "engine/life/tiles/tile.h"

#include <string.h>

enum { FIRST_SLOT_COUNT = 16, TILE_ALIGNMENT = 64 };

const uint64_t no_cells[2 * BLOCK_MAX_WORDS] __attribute__((aligned(TILE_ALIGNMENT))) = {0};

struct tiles *tiles_create(const struct life_rule *rule, const struct kernel *kernel)
{
    struct tiles *tiles = xmalloc(sizeof *tiles);
    *tiles = (struct tiles){rule, kernel, space_box(rule), .slot_count = FIRST_SLOT_COUNT};
    tiles->wraps = rule->space == LIFE_TORUS && !rule->shift_x && !rule->shift_y &&
                   (rule->width | rule->height) % (2 * BLOCK_SIDE) == 0;
    tiles->slots = xcalloc(tiles->slot_count, sizeof *tiles->slots);
    shards_deal(tiles, 1);
    return tiles;
}

void tiles_destroy(struct tiles *tiles)
{
    if (!tiles)
        return;
    for (size_t i = 0; i < tiles->slot_count; i++)
        if (tiles->slots[i])
            free(tiles->slots[i]->allocation);
    shards_free(tiles);
    range_stepper_destroy(tiles->stepper);
    free(tiles->edits.items);
    free(tiles->slots);
    free(tiles);
}

static size_t tile_size(int planes)
{
    return sizeof(struct tile) + 2 * (size_t)planes * BLOCK_SIDE * sizeof(uint64_t);
}

size_t tiles_memory_each(int planes)
{
    enum { SLOTS_AND_LISTS = 64 };
    return tile_size(planes) + TILE_ALIGNMENT + SLOTS_AND_LISTS;
}

size_t tiles_memory(const struct tiles *tiles)
{
    return sizeof *tiles + range_stepper_memory(tiles->stepper) +
           tiles->count * tiles_memory_each(tiles->kernel->coding.planes);
}

static size_t home_slot(const struct tiles *tiles, int64_t x, int64_t y)
{
    return multiply_and_fold((uint64_t)x ^ 0x9e3779b97f4a7c15, (uint64_t)y ^ 0xd6e8feb86659fd93) &
           (tiles->slot_count - 1);
}

static struct tile **locate(const struct tiles *tiles, int64_t x, int64_t y)
{
    for (size_t i = home_slot(tiles, x, y);; i = (i + 1) & (tiles->slot_count - 1)) {
        struct tile **slot = &tiles->slots[i];
        if (!*slot || ((*slot)->x == x && (*slot)->y == y))
            return slot;
    }
}

static void rebuild_slots(struct tiles *tiles)
{
    struct tile **old = tiles->slots;
    size_t old_count = tiles->slot_count;
    for (tiles->slot_count = FIRST_SLOT_COUNT; tiles->slot_count < 3 * tiles->count;)
        tiles->slot_count *= 2;
    tiles->slots = xcalloc(tiles->slot_count, sizeof *old);
    for (size_t i = 0; i < old_count; i++) {
        if (!old[i])
            continue;
        size_t at = home_slot(tiles, old[i]->x, old[i]->y);
        while (tiles->slots[at])
            at = (at + 1) & (tiles->slot_count - 1);
        tiles->slots[at] = old[i];
    }
    free(old);
}

struct tile *tile_find(const struct tiles *tiles, int64_t x, int64_t y)
{
    return *locate(tiles, x, y);
}

/* Steps a block coordinate. False if that leaves the cells from `low` to `high`. */
static bool step_along(int64_t *place, int step, int64_t low, int64_t high, bool wraps)
{
    int64_t first = low >> BLOCK_SHIFT, last = high >> BLOCK_SHIFT;
    *place += step;
    if (*place >= first && *place <= last)
        return true;
    *place = *place < first ? last : first;
    return wraps;
}

static bool place_beside(const struct tiles *tiles, int direction, int64_t *x, int64_t *y)
{
    const struct life_box *space = &tiles->space;
    return step_along(x, direction % 3 - 1, space->left, space->right, tiles->wraps) &&
           step_along(y, direction / 3 - 1, space->top, space->bottom, tiles->wraps);
}

static void link_neighbours(struct tiles *tiles, struct tile *tile)
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        int64_t x = tile->x, y = tile->y;
        struct tile *other = place_beside(tiles, direction, &x, &y) ? tile_find(tiles, x, y) : NULL;
        tile->around[direction] = other ? other->cells : no_cells;
        if (other)
            other->around[SOUTH_EAST - direction] = tile->cells;
    }
}

static bool is_end_block(int64_t place, int64_t low, int64_t high)
{
    return place == low >> BLOCK_SHIFT || place == high >> BLOCK_SHIFT;
}

struct tile *tile_find_or_add(struct tiles *tiles, int64_t x, int64_t y)
{
    struct tile **slot = locate(tiles, x, y);
    if (*slot)
        return *slot;
    size_t size = tile_size(tiles->kernel->coding.planes);
    /* Aligned here, because aligned_alloc is slow and scatters small gaps over the heap. */
    char *allocation = xmalloc(size + TILE_ALIGNMENT);
    struct tile *tile = memset(allocation + -(uintptr_t)allocation % TILE_ALIGNMENT, 0, size);
    tile->allocation = allocation;
    tile->x = x;
    tile->y = y;
    bool ends_x = is_end_block(x, tiles->space.left, tiles->space.right);
    bool ends_y = is_end_block(y, tiles->space.top, tiles->space.bottom);
    tile->is_on_seam =
        !tiles->wraps && ((ends_x && tiles->rule->width) || (ends_y && tiles->rule->height));
    tiles->has_far_tile |= (ends_x && !tiles->rule->width) || (ends_y && !tiles->rule->height);
    *slot = tile;
    if (2 * ++tiles->count > tiles->slot_count)
        rebuild_slots(tiles);
    link_neighbours(tiles, tile);
    return tile;
}

struct tile *tile_add_beside(struct tiles *tiles, const struct tile *tile, int direction)
{
    int64_t x = tile->x, y = tile->y;
    return place_beside(tiles, direction, &x, &y) ? tile_find_or_add(tiles, x, y) : NULL;
}

static bool is_idle(const struct tiles *tiles, const struct tile *tile)
{
    int planes = tiles->kernel->coding.planes;
    return !(tile->awake[0] | tile->awake[1]) && block_is_empty(tile->cells, planes) &&
           block_is_empty(tile->cells + buffer_offset(tiles, 1), planes);
}

/* Later tiles of the same run of slots move back, so that a search still reaches them. */
static void remove_tile(struct tiles *tiles, size_t slot)
{
    struct tile *tile = tiles->slots[slot];
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        struct tile *other = tile_beside(tile, direction);
        if (other)
            other->around[SOUTH_EAST - direction] = no_cells;
    }
    free(tile->allocation);
    tiles->count--;
    size_t mask = tiles->slot_count - 1;
    for (size_t at = (slot + 1) & mask; (tile = tiles->slots[at]); at = (at + 1) & mask)
        if (((at - home_slot(tiles, tile->x, tile->y)) & mask) >= ((at - slot) & mask)) {
            tiles->slots[slot] = tile;
            slot = at;
        }
    tiles->slots[slot] = NULL;
}

size_t tiles_sweep_some(struct tiles *tiles)
{
    enum { SLOTS_AT_A_TIME = 2048 };
    size_t start = tiles->sweep_cursor, end = MIN_OF(start + SLOTS_AT_A_TIME, tiles->slot_count);
    for (size_t i = start; i < end; i++)
        while (tiles->slots[i] && is_idle(tiles, tiles->slots[i]))
            remove_tile(tiles, i);
    tiles->sweep_cursor = end % tiles->slot_count;
    if (!tiles->sweep_cursor) {
        tiles->count_after_sweep = tiles->count;
        if (tiles->slot_count > 16 * tiles->count + FIRST_SLOT_COUNT)
            rebuild_slots(tiles);
    }
    return end - start;
}

const uint64_t *tiles_block(const struct tiles *tiles, int64_t x, int64_t y)
{
    struct tile *tile = tile_find(tiles, x, y);
    return tile ? tile_block(tiles, tile) : NULL;
}

uint64_t *tiles_edit(struct tiles *tiles, int64_t x, int64_t y)
{
    size_t count_before = tiles->count;
    struct tile *tile = tile_find_or_add(tiles, x, y);
    uint64_t *block = tile_block(tiles, tile);
    if (!tile->is_edited) {
        struct change edit = {tile};
        if (tiles->count == count_before)
            edit.lines = block_occupied(block, tiles->kernel->coding.planes);
        change_list_add(&tiles->edits, edit);
    }
    tile->is_edited = true;
    tile->is_summarised[tiles->buffer] = false;
    return block;
}

bool tiles_each_block(const struct tiles *tiles, size_t *cursor, block_visitor *visit,
                      void *context)
{
    while (*cursor < tiles->slot_count) {
        struct tile *tile = tiles->slots[(*cursor)++];
        if (tile && !block_is_empty(tile_block(tiles, tile), tiles->kernel->coding.planes) &&
            !visit(context, tile->x, tile->y, tile_block(tiles, tile)))
            return false;
    }
    return true;
}
