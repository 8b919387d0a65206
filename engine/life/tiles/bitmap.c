/* While most of a world is awake, tracking its changes costs more than it saves. Its tiles are then
 * copied into one bitmap, which runs for many generations with no tracking, and copied back.
 *
 * On the plane the bitmap has an empty margin that the cells cannot cross in time. */
#include "engine/life/tiles/tile.h"

#include <string.h>

enum {
    FEWEST_GENERATIONS = 16,
    MOST_GENERATIONS = 256,
    LEAST_MARGIN = 32,
    /* So the tiles beyond the margin are still right to sleep afterwards. */
    UNREACHED_MARGIN = 2,
    MOST_TILES = 72 * 72, /* since neither the copying nor the fewest generations can pause */

    /* Costs, in rows of an awake tile. */
    WAKING_ROWS = 12,
    CONWAY_TILE_ROWS = 32,
    COUNTING_TILE_ROWS = 40,

    USUAL_LANES = 4,   /* a row costs a whole number of vectors */
    ROW_ALIGNMENT = 8, /* in words: the widest vector */
};

struct bitmap_pass {
    const struct kernel *kernel;
    struct life_box place; /* in tiles */
    int64_t across, down;
    int64_t generations; /* at most */
    bool wraps;
    int threads;
    ptrdiff_t stride;
    uint64_t *now, *before; /* on a torus, each is framed by copies of its opposite edges */
};

static int64_t count_awake_rows(const struct tiles *tiles, struct life_box *place)
{
    int64_t rows = 0;
    *place = (struct life_box){INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    for (int s = 0; s < tiles->shard_count; s++) {
        const struct tile_list *list = &tiles->shards[s].awake[tiles->buffer];
        for (size_t i = 0; i < list->count; i++) {
            const struct tile *tile = list->items[i];
            uint64_t awake = tile->awake[tiles->buffer];
            rows += WAKING_ROWS + BLOCK_SIDE - __builtin_clzll(awake) - __builtin_ctzll(awake);
            *place =
                (struct life_box){MIN_OF(place->left, tile->x), MIN_OF(place->top, tile->y),
                                  MAX_OF(place->right, tile->x), MAX_OF(place->bottom, tile->y)};
        }
    }
    return rows;
}

static bool pays(const struct bitmap_pass *pass, int64_t awake_rows)
{
    const struct life_box *place = &pass->place;
    int rows =
        pass->kernel->phases[0].form == KERNEL_CONWAY ? CONWAY_TILE_ROWS : COUNTING_TILE_ROWS;
    int64_t vectors = (place->right - place->left) / USUAL_LANES + 1;
    double area = (double)vectors * USUAL_LANES * (double)(place->bottom - place->top + 1);
    return area <= MOST_TILES && area * rows < (double)awake_rows;
}

static struct life_box tiles_around(const struct life_box *cells, int64_t margin)
{
    return (struct life_box){
        (cells->left - margin) >> BLOCK_SHIFT, (cells->top - margin) >> BLOCK_SHIFT,
        (cells->right + margin) >> BLOCK_SHIFT, (cells->bottom + margin) >> BLOCK_SHIFT};
}

/* False if tiles would do better. */
static bool choose_place(struct tiles *tiles, struct bitmap_pass *pass)
{
    struct life_box *place = &pass->place;
    int64_t awake_rows = count_awake_rows(tiles, place);
    if (!awake_rows || !pays(pass, awake_rows))
        return false;
    if (tiles->wraps) {
        *place = tiles_around(&tiles->space, 0);
    } else {
        struct block_counts census = tiles_census(tiles);
        const struct life_box *cells = &census.bounds;
        if (!census.blocks)
            return false;
        *place = tiles_around(cells, LEAST_MARGIN);
        int64_t margin = MIN_OF(
            MIN_OF(cells->left - place->left * BLOCK_SIDE, cells->top - place->top * BLOCK_SIDE),
            MIN_OF((place->right + 1) * BLOCK_SIDE - 1 - cells->right,
                   (place->bottom + 1) * BLOCK_SIDE - 1 - cells->bottom));
        pass->generations = MIN_OF(pass->generations, margin - UNREACHED_MARGIN);
    }
    pass->across = place->right - place->left + 1;
    pass->down = place->bottom - place->top + 1;
    return pays(pass, awake_rows);
}

static bool suits_bitmap(const struct tiles *tiles)
{
    const struct kernel *kernel = tiles->kernel;
    const struct transition *transition = &kernel->phases[0];
    return (tiles->wraps || (tiles->rule->space == LIFE_UNBOUNDED && !tiles->has_far_tile)) &&
           tiles->rule->family != LIFE_RANGE && !transition->table && !kernel->alternates &&
           transition->planes == 1 && transition->form != KERNEL_DIAGRAM;
}

static uint64_t *column_of(const struct bitmap_pass *pass, uint64_t *bitmap, int64_t x, int64_t y)
{
    return bitmap + y * BLOCK_SIDE * pass->stride + x;
}

static void frame_sides(const struct bitmap_pass *pass, uint64_t *row, int64_t count)
{
    for (; pass->wraps && count--; row += pass->stride) {
        row[-1] = row[pass->across - 1];
        row[pass->across] = row[0];
    }
}

static void frame_ends(const struct bitmap_pass *pass)
{
    size_t size = (size_t)(pass->across + 2) * sizeof *pass->now;
    uint64_t *first = pass->now - 1, *end = column_of(pass, first, 0, pass->down);
    memcpy(first - pass->stride, end - pass->stride, size);
    memcpy(end, first, size);
}

static void copy_in(const struct tiles *tiles, const struct bitmap_pass *pass)
{
    for (int64_t y = 0; y < pass->down; y++) {
        for (int64_t x = 0; x < pass->across; x++) {
            const uint64_t *block = tiles_block(tiles, pass->place.left + x, pass->place.top + y);
            uint64_t *column = column_of(pass, pass->now, x, y);
            for (int row = 0; block && row < BLOCK_SIDE; row++)
                column[row * pass->stride] = block[row];
        }
        frame_sides(pass, column_of(pass, pass->now, 0, y), BLOCK_SIDE);
    }
}

/* Both generations go back, so that one step of every row tells again what is changing. */
static void copy_out(struct tiles *tiles, const struct bitmap_pass *pass)
{
    for (int64_t y = 0; y < pass->down; y++)
        for (int64_t x = 0; x < pass->across; x++) {
            struct tile *tile = tile_find_or_add(tiles, pass->place.left + x, pass->place.top + y);
            for (int buffer = 0; buffer < 2; buffer++) {
                const uint64_t *column =
                    column_of(pass, buffer == tiles->buffer ? pass->now : pass->before, x, y);
                uint64_t *block = tile->cells + buffer_offset(tiles, buffer);
                for (int row = 0; row < BLOCK_SIDE; row++)
                    block[row] = column[row * pass->stride];
                tile->is_summarised[buffer] = false;
            }
            tile_wake(tiles, tile, tiles->buffer, UINT64_MAX);
        }
}

/* Overwrites one thread's share of `before` with the generation after `now`. */
static void step_share(void *context, int index)
{
    const struct bitmap_pass *pass = context;
    int64_t stripes = pass->down * (BLOCK_SIDE / STRIPE_ROWS);
    int64_t end = MIN_OF(stripes * (index + 1) / pass->threads, stripes);
    for (int64_t stripe = stripes * index / pass->threads; stripe < end; stripe++) {
        ptrdiff_t start = stripe * STRIPE_ROWS * pass->stride;
        pass->kernel->path->step_stripe(&pass->kernel->phases[0], pass->now + start,
                                        pass->before + start, pass->across, pass->stride);
        frame_sides(pass, pass->before + start, STRIPE_ROWS);
    }
}

static void run_pass(struct bitmap_pass *pass, struct run *run)
{
    for (int done = 0;
         done < pass->generations && (done < FEWEST_GENERATIONS || !run_must_pause(run)); done++) {
        if (pass->wraps)
            frame_ends(pass);
        if (pass->threads > 1)
            run->parallel->run(run->parallel, step_share, pass);
        else
            step_share(pass, 0);
        uint64_t *next = pass->before;
        pass->before = pass->now;
        pass->now = next;
        run->generation++;
        run->work += pass->across * pass->down * pass->kernel->block_cost;
    }
}

bool bitmap_advance(struct tiles *tiles, struct run *run)
{
    struct bitmap_pass pass = {
        tiles->kernel, .wraps = tiles->wraps,
        .generations = MIN_OF(run->last_generation - run->generation, MOST_GENERATIONS)};
    if (pass.generations < FEWEST_GENERATIONS || !suits_bitmap(tiles) ||
        !choose_place(tiles, &pass))
        return false;
    /* A row ends with its east frame, and the west frame of the next, clear of any vector. */
    pass.stride = (pass.across + ROW_ALIGNMENT - 1) / ROW_ALIGNMENT * ROW_ALIGNMENT + ROW_ALIGNMENT;
    size_t words = (size_t)((pass.down * BLOCK_SIDE + 3) * pass.stride);
    size_t count = (size_t)(pass.across * pass.down);
    if (MAX_OF(tiles_memory(tiles), count * tiles_memory_each(1)) + 2 * words * sizeof(uint64_t) >
        run->memory_cap / 2)
        return false;
    pass.threads = (int)MAX_OF(1, MIN_OF((size_t)(run->parallel ? run->parallel->threads : 1),
                                         count / MIN_TILES_PER_THREAD));

    uint64_t *allocation = xcalloc(2 * words + ROW_ALIGNMENT, sizeof *allocation);
    pass.now = allocation + -((uintptr_t)allocation / sizeof *allocation) % ROW_ALIGNMENT +
               2 * pass.stride;
    pass.before = pass.now + words;
    copy_in(tiles, &pass);
    run_pass(&pass, run);
    copy_out(tiles, &pass);
    free(allocation);
    return true;
}
