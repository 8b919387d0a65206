/* Making room for nodes: by growing while the memory cap allows, and then by collecting garbage.
 * Both go in short stages, between which the budget may pause them. */
#include "engine/life/tree/node.h"

enum { ITEMS_PER_STAGE = 4096, ITEM_COST = 15 };

static struct node_pool *pool_for(struct tree *tree, int level)
{
    return level == tree->leaf_level ? &tree->leaves : &tree->nodes;
}

static void mark(struct tree *tree, uint32_t id, int level)
{
    if (pool_mark(pool_for(tree, level), id) && level > tree->leaf_level)
        reference_list_add(&tree->unmarked, id, level);
}

static void mark_futures(struct tree *tree, const struct node *node)
{
    mark(tree, node->future, node->level - 1);
    mark(tree, node->near_future, node->level - 1);
}

static void begin_collection(struct tree *tree)
{
    pool_begin_marking(&tree->nodes);
    pool_begin_marking(&tree->leaves);
    mark(tree, tree->root.id, tree->root.level);
    for (size_t i = 0; i < tree->pins.count; i++) {
        struct reference pin = tree->pins.items[i];
        mark(tree, pin.id, pin.level);
        if (pin.id)
            mark_futures(tree, node_at(tree, pin.id));
    }
    tree->sparing_cursor = tree->collections++ ? 0 : 2 * pool_end(&tree->nodes);
    tree->upkeep = UPKEEP_MARKING;
}

/* A little under the share at which a collected pool counts as crowded. */
static bool has_room_to_spare(const struct node_pool *pool)
{
    return pool->count < pool->capacity / 5 * 3;
}

/* Two passes down the ids keep the futures most likely to be wanted: first those that have been
 * recalled, and then those of the nodes that stay anyway. */
static void spare_next(struct tree *tree)
{
    uint32_t end = pool_end(&tree->nodes), at = --tree->sparing_cursor;
    uint32_t id = at < end ? at : at - end;
    struct node *node = node_at(tree, id);
    if (!id || !(at < end ? pool_is_marked(&tree->nodes, id) : node->was_recalled))
        return;
    mark(tree, id, node->level);
    mark_futures(tree, node);
}

static int mark_some(struct tree *tree)
{
    int done = 0;
    for (; done < ITEMS_PER_STAGE; done++) {
        if (tree->unmarked.count) {
            const struct node *node =
                node_at(tree, tree->unmarked.items[--tree->unmarked.count].id);
            for (int i = 0; i < 4; i++)
                mark(tree, node->children.ids[i], node->level - 1);
        } else if (tree->sparing_cursor && has_room_to_spare(&tree->nodes) &&
                   has_room_to_spare(&tree->leaves)) {
            spare_next(tree);
        } else {
            tree->forgetting_cursor = 1;
            tree->upkeep = UPKEEP_FORGETTING;
            break;
        }
    }
    return 2 * done;
}

/* Drops the links from the nodes that stay to futures that do not. */
static int forget_some(struct tree *tree)
{
    int done = 0;
    for (; done < ITEMS_PER_STAGE && tree->forgetting_cursor < pool_end(&tree->nodes); done++) {
        uint32_t id = tree->forgetting_cursor++;
        struct node *node = node_at(tree, id);
        node->was_recalled = false;
        if (!pool_is_marked(&tree->nodes, id))
            continue;
        const struct node_pool *futures = pool_for(tree, node->level - 1);
        if (!pool_is_marked(futures, node->future))
            node->future = node->knows_future = 0;
        if (!pool_is_marked(futures, node->near_future))
            node->near_future = node->near_step = 0;
    }
    if (done < ITEMS_PER_STAGE) {
        pool_end_marking(&tree->nodes);
        pool_end_marking(&tree->leaves);
        summaries_drop(tree);
        tree->upkeep = UPKEEP_INDEXING;
    }
    return done;
}

static int index_some(struct tree *tree)
{
    uint32_t before = tree->nodes.unindexed + tree->leaves.unindexed;
    if (pool_index(&tree->nodes, ITEMS_PER_STAGE) && pool_index(&tree->leaves, ITEMS_PER_STAGE))
        tree->upkeep = UPKEEP_NONE;
    return (int)(tree->nodes.unindexed + tree->leaves.unindexed - before);
}

/* Returns the work done. */
static int do_stage(struct tree *tree)
{
    return ITEM_COST * (tree->upkeep == UPKEEP_MARKING      ? mark_some(tree)
                        : tree->upkeep == UPKEEP_FORGETTING ? forget_some(tree)
                                                            : index_some(tree));
}

void tree_finish_upkeep(struct tree *tree)
{
    while (tree->upkeep != UPKEEP_NONE)
        do_stage(tree);
}

/* Doubles the pool, or adds what the cap allows if that is worth having. */
static bool grow(struct tree *tree, struct node_pool *pool, size_t memory_cap)
{
    size_t others = tree_memory(tree) - pool_memory(pool, pool->capacity);
    size_t allowed = memory_cap - memory_cap / 8; /* the rest is for summaries yet to come */
    for (uint32_t more = pool->capacity; more > pool->capacity / 16; more /= 2) {
        uint32_t capacity = pool->capacity + more;
        if (capacity <= POOL_MAX_CAPACITY && others + pool_memory(pool, capacity) <= allowed) {
            pool_grow(pool, capacity);
            tree->upkeep = UPKEEP_INDEXING;
            return true;
        }
    }
    return false;
}

/* A collection that leaves little room would soon be followed by the next. */
static bool is_crowded(const struct tree *tree, const struct node_pool *pool)
{
    uint32_t wanted = tree->collections ? pool->capacity / (tree->collections == 1 ? 3 : 8) : 0;
    return pool->capacity - pool->count < wanted + MIN_FREE_IDS;
}

enum outcome tree_make_room(struct tree *tree, struct run *run)
{
    for (;;) {
        while (tree->upkeep != UPKEEP_NONE) {
            if (run_must_pause(run))
                return OUTCOME_PAUSED;
            run->work += do_stage(tree);
        }
        struct node_pool *crowded = is_crowded(tree, &tree->nodes)    ? &tree->nodes
                                    : is_crowded(tree, &tree->leaves) ? &tree->leaves
                                                                      : NULL;
        if (crowded && grow(tree, crowded, run->memory_cap))
            continue;
        if (!crowded || tree->collections == 2) {
            tree->collections = 0;
            return crowded ? OUTCOME_MEMORY_CAP : OUTCOME_DONE;
        }
        begin_collection(tree);
    }
}
