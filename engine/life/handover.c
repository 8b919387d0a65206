/* Copying cells between engines and between worlds. */
#include "engine/life/space.h"
#include "engine/life/state.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_COST = 600 };

struct block_copy {
    struct coding from, to;
    const struct life_box *space; /* NULL for no limit */
    struct tiles *tiles;          /* the target is this, */
    struct tree_builder *builder; /* or else this */
    struct run *run;              /* may be NULL */
};

static bool copy_block(void *context, int64_t x, int64_t y, const uint64_t *block)
{
    const struct block_copy *copying = context;
    int planes = copying->to.planes;
    size_t size = (size_t)planes * BLOCK_SIDE * sizeof *block;
    uint64_t changed[BLOCK_MAX_WORDS];
    block = block_recode(block, copying->from, copying->to, changed);
    if (copying->space) {
        block = memmove(changed, block, size);
        block_erase(changed, planes, block_lines_in(x, y, copying->space), false);
    }
    if (block == changed && block_is_empty(block, planes))
        return true;
    if (copying->tiles)
        memcpy(tiles_edit(copying->tiles, x, y), block, size);
    else
        tree_builder_add(copying->builder, x, y, block);
    if (copying->run)
        copying->run->work += BLOCK_COST * planes;
    return !copying->run || !run_must_pause(copying->run);
}

bool world_fits_tiles(struct life_world *world, size_t memory)
{
    return world_census(world)->blocks <= memory / tiles_memory_each(world->kernel.coding.planes);
}

bool handover_is_under_way(const struct life_world *world)
{
    return world->handover.tiles || world->handover.builder.tree;
}

bool handover_continue(struct life_world *world, struct run *run)
{
    struct handover *handover = &world->handover;
    if (!handover_is_under_way(world) && world->tiles)
        handover->builder.tree = tree_create(&world->kernel);
    else if (!handover_is_under_way(world))
        handover->tiles = tiles_create(&world->rule, &world->kernel);
    struct block_copy copying = {world->kernel.coding, world->kernel.coding,
                                 .tiles = handover->tiles, &handover->builder, run};
    if (!world_each_block(world, &handover->cursor, copy_block, &copying))
        return false;
    tree_builder_finish(&handover->builder);
    world_hold(world, handover->tiles, handover->builder.tree);
    *handover = (struct handover){0};
    return true;
}

void handover_abandon(struct life_world *world)
{
    tiles_destroy(world->handover.tiles);
    tree_destroy(world->handover.builder.tree);
    free(world->handover.builder.blocks);
    world->handover = (struct handover){0};
}

struct tree *world_copy_as_tree(struct life_world *world, const struct kernel *kernel)
{
    if (world->tree)
        return tree_copy(world->tree, kernel);
    struct tree_builder builder = {tree_create(kernel)};
    struct block_copy copying = {world->kernel.coding, kernel->coding, .builder = &builder};
    world_each_block(world, &(size_t){0}, copy_block, &copying);
    tree_builder_finish(&builder);
    return builder.tree;
}

void world_copy_cells(struct life_world *target, struct life_world *source)
{
    struct life_box space = space_box(&target->rule), source_space = space_box(&source->rule);
    bool clips = !box_encloses(&space, &source_space);
    if (source->tree) {
        world_hold(target, NULL, world_copy_as_tree(source, &target->kernel));
        if (clips)
            tree_erase(target->tree, &space, false);
        return;
    }
    struct block_copy copying = {source->kernel.coding, target->kernel.coding,
                                 clips ? &space : NULL, target->tiles};
    world_each_block(source, &(size_t){0}, copy_block, &copying);
}
