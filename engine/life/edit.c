/* Changing a world's cells by hand. */
#include "engine/base/alloc.h"
#include "engine/life/space.h"
#include "engine/life/state.h"

#include <inttypes.h>
#include <string.h>

/* A pattern with more blocks than this is stamped as a tree, if it is one already. */
enum { MAX_BLOCKS_ONE_BY_ONE = 4096 };

/* Frees the tiles that edits have emptied, or all that a tree remembers. */
static void compact(struct life_world *world)
{
    struct life_world *copy = life_world_clone(world);
    world_hold(world, tiles_create(&world->rule, &world->kernel), NULL);
    world_copy_cells(world, copy);
    life_world_destroy(copy);
}

static bool has_room_at(struct life_world *world, int64_t x, int64_t y)
{
    if (world->tiles)
        return tiles_memory(world->tiles) <= world->memory_cap || tiles_block(world->tiles, x, y);
    if (tree_memory(world->tree) > world->memory_cap)
        world_hold(world, NULL, tree_copy(world->tree, &world->kernel));
    return tree_memory(world->tree) <= world->memory_cap;
}

/* The block to change, which `close_block` must follow. */
static uint64_t *open_block(struct life_world *world, int64_t x, int64_t y, uint64_t *spare)
{
    if (world->tiles)
        return tiles_edit(world->tiles, x, y);
    if (!tree_read_block(world->tree, x, y, spare))
        memset(spare, 0, (size_t)world->kernel.coding.planes * BLOCK_SIDE * sizeof *spare);
    return spare;
}

static void close_block(struct life_world *world, int64_t x, int64_t y, const uint64_t *block)
{
    if (world->tree)
        tree_write_block(world->tree, x, y, block);
}

bool life_world_set(struct life_world *world, int64_t x, int64_t y, int state, struct error *err)
{
    struct life_box space = space_box(&world->rule);
    if (!box_contains(&space, x, y))
        return error_set(err, ERR_INVALID, "out_of_range",
                         "the cell (%" PRId64 ", %" PRId64 ") is outside the world", x, y);
    if (state < 0 || state >= world->rule.states)
        return error_set(err, ERR_INVALID, "out_of_range", "the rule %s has no state %d",
                         world->rule.text, state);
    if (life_world_get(world, x, y) == state)
        return true;
    world_begin_edit(world);
    int64_t block_x = x >> BLOCK_SHIFT, block_y = y >> BLOCK_SHIFT;
    if (!has_room_at(world, block_x, block_y) && state)
        return world_fail_for_memory(world, err);
    uint64_t spare[BLOCK_MAX_WORDS], *block = open_block(world, block_x, block_y, spare);
    block_paint(block, world->kernel.coding, (int)(y & 63), UINT64_C(1) << (x & 63), state);
    close_block(world, block_x, block_y, block);
    return true;
}

struct stamping {
    struct life_world *world;
    const struct life_world *pattern;
    int64_t dx, dy;
};

/* A moved block covers parts of up to four. */
static bool stamp_block(void *context, int64_t x, int64_t y, const uint64_t *block)
{
    const struct stamping *stamping = context;
    struct life_world *world = stamping->world;
    int planes = world->kernel.coding.planes;
    struct life_box space = space_box(&world->rule);
    uint64_t recoded[BLOCK_MAX_WORDS], part[BLOCK_MAX_WORDS], spare[BLOCK_MAX_WORDS];
    block = block_recode(block, stamping->pattern->kernel.coding, world->kernel.coding, recoded);
    for (int i = 0; i < 4; i++) {
        int dx = (int)(stamping->dx & 63) - i % 2 * BLOCK_SIDE;
        int dy = (int)(stamping->dy & 63) - i / 2 * BLOCK_SIDE;
        int64_t to_x = x + (stamping->dx >> BLOCK_SHIFT) + i % 2;
        int64_t to_y = y + (stamping->dy >> BLOCK_SHIFT) + i / 2;
        if (dx == -BLOCK_SIDE || dy == -BLOCK_SIDE)
            continue;
        memset(part, 0, (size_t)planes * BLOCK_SIDE * sizeof *part);
        block_overlay(part, block, planes, dx, dy);
        if (world->rule.space != LIFE_UNBOUNDED && !block_is_empty(part, planes))
            block_erase(part, planes, block_lines_in(to_x, to_y, &space), false);
        if (block_is_empty(part, planes))
            continue;
        if (!has_room_at(world, to_x, to_y))
            return false;
        uint64_t *target = open_block(world, to_x, to_y, spare);
        block_overlay(target, part, planes, 0, 0);
        close_block(world, to_x, to_y, target);
    }
    return true;
}

static bool stamp_tree(struct life_world *world, struct life_world *pattern, int64_t dx, int64_t dy)
{
    struct life_box space = space_box(&world->rule);
    struct tree *moved = world_copy_as_tree(pattern, &world->kernel);
    bool ok = tree_move(moved, dx, dy, world->memory_cap);
    if (ok) {
        tree_erase(moved, &space, false);
        struct tree *merged = world_copy_as_tree(world, &world->kernel);
        ok = tree_overlay(merged, moved, world->memory_cap);
        if (ok)
            world_hold(world, NULL, merged);
        else
            tree_destroy(merged);
    }
    tree_destroy(moved);
    return ok;
}

bool world_overlay(struct life_world *world, struct life_world *pattern, int64_t dx, int64_t dy,
                   struct error *err)
{
    bool is_huge = pattern->tree && world_census(pattern)->blocks > MAX_BLOCKS_ONE_BY_ONE;
    world_begin_edit(world);
    bool ok = is_huge || pattern == world
                  ? stamp_tree(world, pattern, dx, dy)
                  : world_each_block(pattern, &(size_t){0}, stamp_block,
                                     &(struct stamping){world, pattern, dx, dy});
    return ok || world_fail_for_memory(world, err);
}

bool life_world_stamp(struct life_world *world, struct life_world *pattern, int64_t x, int64_t y,
                      struct error *err)
{
    struct life_box box;
    if (!life_world_bounds(pattern, &box))
        return true;
    if (MIN_OF(x, y) < -LIFE_MAX_COORDINATE || x > LIFE_MAX_COORDINATE - (box.right - box.left) ||
        y > LIFE_MAX_COORDINATE - (box.bottom - box.top))
        return error_set(err, ERR_INVALID, "out_of_range",
                         "the pattern would reach more than 2^62 cells from the origin");
    return world_overlay(world, pattern, x - box.left, y - box.top, err);
}

/* Wrapping goes cell by cell, and no budget can pause it. */
enum { MAX_WRAPPED_CELLS = 1 << 22 };

struct wrapping {
    struct stamping stamping;
    struct error *err;
};

/* Sets, one by one, the cells of a block that land outside the space and are glued back in. */
static bool wrap_block(void *context, int64_t x, int64_t y, const uint64_t *block)
{
    const struct wrapping *wrapping = context;
    struct life_world *world = wrapping->stamping.world;
    struct coding from = wrapping->stamping.pattern->kernel.coding;
    struct life_box space = space_box(&world->rule);
    for (int row = 0; row < BLOCK_SIDE; row++)
        for (uint64_t rest = block_row(block, from.planes, row); rest; rest &= rest - 1) {
            int column = __builtin_ctzll(rest);
            int64_t to_x = x * BLOCK_SIDE + column + wrapping->stamping.dx;
            int64_t to_y = y * BLOCK_SIDE + row + wrapping->stamping.dy;
            if (box_contains(&space, to_x, to_y) || !space_glue(&world->rule, &to_x, &to_y))
                continue;
            int state =
                state_recoded(from, world->kernel.coding, block_get(block, from, column, row));
            if (state && !life_world_set(world, to_x, to_y, state, wrapping->err))
                return false;
        }
    return true;
}

bool life_world_stamp_wrapped(struct life_world *world, struct life_world *pattern, int64_t x,
                              int64_t y, struct error *err)
{
    const struct life_rule *rule = &world->rule;
    struct life_box box, space = space_box(rule);
    if (rule->space <= LIFE_PLANE || pattern == world || !life_world_bounds(pattern, &box))
        return life_world_stamp(world, pattern, x, y, err);
    int64_t across = box.right - box.left, down = box.bottom - box.top;
    if ((rule->width && across >= rule->width) || (rule->height && down >= rule->height))
        return error_set(err, ERR_INVALID, "out_of_range",
                         "the pattern is %" PRId64 " by %" PRId64
                         " cells, which does not fit in the space of %s",
                         across + 1, down + 1, rule->text) ||
               error_cause(err, "larger_than_space");
    if (box_contains(&space, x, y) && across <= space.right - x && down <= space.bottom - y)
        return life_world_stamp(world, pattern, x, y, err);
    if (life_world_population(pattern) > MAX_WRAPPED_CELLS)
        return error_set(err, ERR_INVALID, "out_of_range",
                         "a pattern of over %d cells must lie inside the space's edges",
                         MAX_WRAPPED_CELLS);
    if (!world_fits_tiles(pattern, world->memory_cap))
        return world_fail_for_memory(world, err);
    if (!life_world_stamp(world, pattern, x, y, err))
        return false;
    return world_each_block(pattern, &(size_t){0}, wrap_block,
                            &(struct wrapping){{world, pattern, x - box.left, y - box.top}, err});
}

struct clearing {
    struct life_world *world;
    struct life_box box;
};

static bool clear_block(void *context, int64_t x, int64_t y, const uint64_t *block)
{
    (void)block;
    const struct clearing *clearing = context;
    struct block_lines lines = block_lines_in(x, y, &clearing->box);
    if (lines.rows && lines.columns)
        block_erase(tiles_edit(clearing->world->tiles, x, y), clearing->world->kernel.coding.planes,
                    lines, true);
    return true;
}

bool life_world_clear(struct life_world *world, const struct life_box *box, struct error *err)
{
    (void)err;
    if (!box) {
        handover_abandon(world);
        world_begin_edit(world);
        world_hold(world, tiles_create(&world->rule, &world->kernel), NULL);
        world->strategy = (struct strategy){0};
        return true;
    }
    struct life_box space = space_box(&world->rule);
    if (box->left > box->right || box->top > box->bottom || !box_overlaps(box, &space))
        return true;
    struct clearing clearing = {world,
                                {MAX_OF(box->left, space.left), MAX_OF(box->top, space.top),
                                 MIN_OF(box->right, space.right),
                                 MIN_OF(box->bottom, space.bottom)}};
    world_begin_edit(world);
    if (world->tree)
        tree_erase(world->tree, &clearing.box, true);
    else
        tiles_each_block(world->tiles, &(size_t){0}, clear_block, &clearing);
    /* Clearing is how a world that stopped at its cap gets going again. */
    if (life_world_memory(world) > world->memory_cap)
        compact(world);
    return true;
}
