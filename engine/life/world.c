/* Making worlds and asking about them. */
#include "engine/base/alloc.h"
#include "engine/life/space.h"
#include "engine/life/state.h"
#include "engine/life/table/table.h"

#include <assert.h>
#include <string.h>

char *life_count_text(life_count count, char text[LIFE_COUNT_SIZE])
{
    char *at = text + LIFE_COUNT_SIZE - 1;
    *at = '\0';
    do
        *--at = (char)('0' + (int)(count % 10));
    while (count /= 10);
    return memmove(text, at, strlen(at) + 1);
}

struct life_world *life_world_create(const struct life_rule *rule, size_t memory_cap)
{
    struct life_world *world = xmalloc(sizeof *world);
    *world = (struct life_world){life_rule_keep(rule), .memory_cap = memory_cap};
    kernel_compile(rule, &world->kernel);
    world->tiles = tiles_create(&world->rule, &world->kernel);
    return world;
}

struct life_world *life_world_clone(struct life_world *world)
{
    struct life_world *clone = xmemdup(world, sizeof *world);
    clone->rule = life_rule_keep(&world->rule);
    clone->tree = NULL;
    clone->tiles = tiles_create(&clone->rule, &clone->kernel);
    clone->handover = (struct handover){0};
    clone->strategy.step_work = 0;
    world_copy_cells(clone, world);
    return clone;
}

void world_hold(struct life_world *world, struct tiles *tiles, struct tree *tree)
{
    tiles_destroy(world->tiles);
    tree_destroy(world->tree);
    world->tiles = tiles;
    world->tree = tree;
}

void life_world_destroy(struct life_world *world)
{
    if (!world)
        return;
    handover_abandon(world);
    world_hold(world, NULL, NULL);
    life_rule_close(&world->rule);
    free(world);
}

void world_begin_edit(struct life_world *world)
{
    /* Finished, not abandoned: steady edits would otherwise keep the world from ever running. */
    if (handover_is_under_way(world))
        handover_continue(world, NULL);
    world->has_census = false;
    world->cycle = (struct cycle_search){0};
    /* An edit spoils a step that is under way, so go back to steps that can finish. */
    if (world->strategy.step_work)
        world->strategy.exponent = 0;
}

const struct life_rule *life_world_rule(const struct life_world *world)
{
    return &world->rule;
}

/* Builds the cells afresh, since all that either engine remembers depends on the rule. */
static void adopt_rule(struct life_world *world, struct life_rule rule)
{
    handover_abandon(world);
    struct life_world *changed = life_world_create(&rule, world->memory_cap);
    world_copy_cells(changed, world);
    world_hold(world, NULL, NULL);
    life_rule_close(&world->rule);
    world->rule = life_rule_keep(&rule);
    world->kernel = changed->kernel;
    world->tiles = tiles_create(&world->rule, &world->kernel);
    world_copy_cells(world, changed);
    life_world_destroy(changed);
    world->strategy = (struct strategy){0};
    world_begin_edit(world);
}

bool life_world_set_rule(struct life_world *world, const struct life_rule *rule, struct error *err)
{
    int planes = coding_of(rule).planes;
    if (world->tiles && planes > world->kernel.coding.planes &&
        world_census(world)->blocks * tiles_memory_each(planes) > world->memory_cap)
        return world_fail_for_memory(world, err);
    adopt_rule(world, *rule);
    return true;
}

void life_world_set_engine(struct life_world *world, enum life_engine engine)
{
    handover_abandon(world);
    world->engine = engine;
}

enum life_engine life_world_engine_in_use(const struct life_world *world)
{
    return world->tree ? LIFE_HASHLIFE : LIFE_TILES;
}

int64_t life_world_generation(const struct life_world *world)
{
    return world->generation;
}

void life_world_set_generation(struct life_world *world, int64_t generation)
{
    assert(generation >= 0);
    if (world->kernel.alternates && (world->generation ^ generation) & 1)
        adopt_rule(world, world->rule);
    world->cycle = (struct cycle_search){0};
    world->generation = generation;
}

static size_t memory_of(const struct tiles *tiles, const struct tree *tree)
{
    return (tiles ? tiles_memory(tiles) : 0) + (tree ? tree_memory(tree) : 0);
}

size_t life_world_memory(const struct life_world *world)
{
    size_t table = world->rule.table ? world->rule.table->memory : 0;
    return sizeof *world + table + memory_of(world->tiles, world->tree) +
           memory_of(world->handover.tiles, world->handover.builder.tree);
}

void life_world_set_memory_cap(struct life_world *world, size_t memory_cap)
{
    world->memory_cap = memory_cap;
}

bool world_fail_for_memory(const struct life_world *world, struct error *err)
{
    bool is_large = world->memory_cap >= 1 << 20;
    return error_set(err, ERR_TOO_LARGE, "memory_cap",
                     "the pattern needs more than the memory cap of %zu %s",
                     world->memory_cap >> (is_large ? 20 : 10), is_large ? "MB" : "kB");
}

const struct block_counts *world_census(struct life_world *world)
{
    if (!world->has_census)
        world->census = world->tiles ? tiles_census(world->tiles) : tree_census(world->tree);
    world->has_census = true;
    return &world->census;
}

life_count life_world_population(struct life_world *world)
{
    return world_census(world)->population;
}

bool life_world_bounds(struct life_world *world, struct life_box *box)
{
    *box = world_census(world)->bounds;
    return world->census.blocks > 0;
}

uint64_t life_world_digest(struct life_world *world)
{
    return world_census(world)->digest;
}

const uint64_t *world_block(struct life_world *world, int64_t x, int64_t y, uint64_t *spare)
{
    if (world->tiles)
        return tiles_block(world->tiles, x, y);
    return tree_read_block(world->tree, x, y, spare) ? spare : NULL;
}

bool world_each_block(struct life_world *world, size_t *cursor, block_visitor *visit, void *context)
{
    return world->tiles ? tiles_each_block(world->tiles, cursor, visit, context)
                        : tree_each_block(world->tree, cursor, visit, context);
}

int life_world_get(struct life_world *world, int64_t x, int64_t y)
{
    uint64_t spare[BLOCK_MAX_WORDS];
    const uint64_t *block = world_block(world, x >> BLOCK_SHIFT, y >> BLOCK_SHIFT, spare);
    return block ? block_get(block, world->kernel.coding, (int)(x & 63), (int)(y & 63)) : 0;
}

void life_world_render(struct life_world *world, const struct life_viewport *viewport,
                       uint8_t *pixels)
{
    struct picture picture;
    if (!picture_begin(&picture, viewport, pixels))
        return;
    if (world->tiles) {
        tiles_draw(world->tiles, &picture);
    } else {
        world_census(world); /* which keeps the tree's summaries within their limit */
        tree_draw(world->tree, &picture);
    }
}
