/* Tiles on the edge of a bounded space. Such a tile is stepped on a copy of its surroundings, in
 * which the places just outside the space hold ghosts of the cells glued there. */
#include "engine/life/space.h"
#include "engine/life/tiles/tile.h"

#include <string.h>

/* Ghosts in a straight line whose cells lie in one block. */
struct ghost_run {
    int x, y; /* of the first ghost, from the tile's corner: -1 to 64 */
    int length;
    bool is_column;
    int64_t cell_x, cell_y;   /* of the first ghost's cell */
    int cell_step;            /* 1, or -1 on a mirrored edge */
    bool has_cells_in_column; /* unlike `is_column` on a sphere */
};

/* A side is cut by two corners, two edges of blocks and the wrap of a shifted torus. */
struct ghost_runs {
    struct ghost_run items[4 * 8];
    int count;
};

/* The ghosts beside `tile` in the column or row at `fixed`, just outside the space. */
static void find_side(const struct tiles *tiles, const struct tile *tile, bool is_column,
                      int64_t fixed, struct ghost_runs *runs)
{
    const struct life_box *space = &tiles->space;
    int64_t low = is_column ? space->top : space->left;
    int64_t high = is_column ? space->bottom : space->right;
    int64_t start = (is_column ? tile->y : tile->x) * BLOCK_SIDE;
    int64_t last = MIN_OF(start + BLOCK_SIDE, high + 1);
    int step = (is_column ? tiles->rule->mirrors_y : tiles->rule->mirrors_x) ? -1 : 1;
    for (int64_t at = MAX_OF(start, low) - 1, length; at <= last; at += length) {
        int64_t x = is_column ? fixed : at, y = is_column ? at : fixed;
        struct ghost_run run = {(int)(x - tile->x * BLOCK_SIDE),
                                (int)(y - tile->y * BLOCK_SIDE),
                                .is_column = is_column,
                                x,
                                y,
                                step,
                                is_column != (tiles->rule->space == LIFE_SPHERE)};
        bool is_glued = space_glue(tiles->rule, &run.cell_x, &run.cell_y);
        length = at < low || at > high ? 1 : MIN_OF(last, high) - at + 1;
        if (!is_glued)
            continue;
        int64_t cell = run.has_cells_in_column ? run.cell_y : run.cell_x;
        int64_t room = step > 0 ? MIN_OF(cell | 63, high) - cell : cell - MAX_OF(cell & ~63, low);
        run.length = (int)(length = MIN_OF(length, room + 1));
        runs->items[runs->count++] = run;
    }
}

/* The ghosts beside those of the tile's `lines` that lie on an edge. */
static void find_ghosts(const struct tiles *tiles, const struct tile *tile,
                        struct block_lines lines, struct ghost_runs *runs)
{
    const struct life_box *space = &tiles->space;
    const int64_t edges[4] = {space->left, space->right, space->top, space->bottom};
    runs->count = 0;
    for (int side = 0; side < 4 && tiles->rule->space != LIFE_PLANE; side++) {
        bool is_column = side < 2;
        int64_t edge = edges[side];
        if ((is_column ? tiles->rule->width : tiles->rule->height) &&
            edge >> BLOCK_SHIFT == (is_column ? tile->x : tile->y) &&
            (is_column ? lines.columns : lines.rows) >> (edge & 63) & 1)
            find_side(tiles, tile, is_column, edge + (side & 1 ? 1 : -1), runs);
    }
}

/* A tile's surroundings, each block copied when the first ghost lands in it. */
struct scene {
    _Alignas(64) uint64_t copies[DIRECTION_COUNT][BLOCK_MAX_WORDS];
    const uint64_t *around[DIRECTION_COUNT];
    size_t size; /* of the planes that a cell sees of its neighbours */
};

static uint64_t *scene_row(struct scene *scene, int x, int y)
{
    int direction = CENTRE + (x >> BLOCK_SHIFT) + 3 * (y >> BLOCK_SHIFT);
    uint64_t *copy = scene->copies[direction];
    if (scene->around[direction] != copy)
        scene->around[direction] = memcpy(copy, scene->around[direction], scene->size);
    return &copy[y & 63];
}

static void place_ghosts(struct scene *scene, const struct ghost_run *run, const uint64_t *block,
                         int plane)
{
    int x = (int)(run->cell_x & 63), y = (int)(run->cell_y & 63) + plane * BLOCK_SIDE;
    uint64_t alive = 0;
    if (run->has_cells_in_column)
        for (int i = run->length - 1; i >= 0; i--)
            alive = 2 * alive + (block[y + i * run->cell_step] >> x & 1);
    else
        alive = (run->cell_step > 0 ? block[y] >> x : bits_reversed(block[y]) >> (63 - x)) &
                bits_between(0, run->length - 1);

    for (; alive; alive &= alive - 1) {
        int i = __builtin_ctzll(alive);
        int ghost_x = run->x + (run->is_column ? 0 : i),
            ghost_y = run->y + (run->is_column ? i : 0);
        scene_row(scene, ghost_x, ghost_y)[plane * BLOCK_SIDE] |= UINT64_C(1) << (ghost_x & 63);
    }
}

struct block_lines seam_step(const struct tiles *tiles, const struct transition *transition,
                             struct tile *tile, uint64_t rows)
{
    int planes = transition->planes;
    size_t size = (size_t)planes * BLOCK_SIDE * sizeof(uint64_t);
    int seen_planes = tiles->kernel->coding.kind == CODING_AGES ? 1 : planes;
    struct scene scene;
    scene.size = (size_t)seen_planes * BLOCK_SIDE * sizeof(uint64_t);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        scene.around[direction] = tile->around[direction] + buffer_offset(tiles, tiles->buffer);
    scene.around[CENTRE] = memcpy(scene.copies[CENTRE], scene.around[CENTRE], size);

    struct ghost_runs runs;
    find_ghosts(tiles, tile, (struct block_lines){rows, UINT64_MAX}, &runs);
    for (const struct ghost_run *run = runs.items; run < runs.items + runs.count; run++) {
        const uint64_t *block =
            tiles_block(tiles, run->cell_x >> BLOCK_SHIFT, run->cell_y >> BLOCK_SHIFT);
        for (int plane = 0; block && plane < seen_planes; plane++)
            place_ghosts(&scene, run, block, plane);
    }

    _Alignas(64) uint64_t result[BLOCK_MAX_WORDS];
    uint64_t *next = tile->cells + buffer_offset(tiles, !tiles->buffer);
    tiles->kernel->path->step_blocks(
        transition, 0, &(struct block_task){scene.around, memcpy(result, next, size), rows}, 1);

    struct block_lines inside = block_lines_in(tile->x, tile->y, &tiles->space), changed = {0};
    for (rows &= inside.rows; rows; rows &= rows - 1) {
        int y = __builtin_ctzll(rows);
        uint64_t difference = 0;
        for (int i = y; i < planes * BLOCK_SIDE; i += BLOCK_SIDE) {
            difference |= next[i] ^ (result[i] & inside.columns);
            next[i] = result[i] & inside.columns;
        }
        changed.columns |= difference;
        changed.rows |= (uint64_t)(difference != 0) << y;
    }
    return changed;
}

/* Gluing is mutual: the cells that a tile has ghosts of are those that have ghosts of it. */
void seam_wake(struct tiles *tiles, struct change change, int buffer)
{
    struct ghost_runs runs;
    find_ghosts(tiles, change.tile, change.lines, &runs);
    for (const struct ghost_run *run = runs.items; run < runs.items + runs.count; run++) {
        int first = (int)(run->cell_y & 63);
        int last = first + (run->has_cells_in_column ? (run->length - 1) * run->cell_step : 0);
        tile_wake(tiles,
                  tile_find_or_add(tiles, run->cell_x >> BLOCK_SHIFT, run->cell_y >> BLOCK_SHIFT),
                  buffer, bits_between(MIN_OF(first, last), MAX_OF(first, last)));
    }
}
