/* Items of one size, each stored once and known by a 32-bit id. Id 0 is all zeros.
 *
 * Ids never change, so a pool can be read while it is being collected or indexed, and that work
 * can be spread over many short calls. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct node_pool {
    char *items;
    size_t item_size;
    uint64_t (*hash)(const void *item, size_t size);
    uint32_t capacity, count;

    /* An id is in use if it is below `next` or has a mark from the last collection. */
    uint32_t next, marked_end;
    uint64_t *marks;

    /* Open addressing. A slot has an id under `mask`, and bits of the item's hash above it. */
    uint32_t *slots;
    uint32_t mask;
    uint32_t unindexed, unindexed_end; /* ids that `slots` still lacks */
};

enum { POOL_MAX_CAPACITY = 3 << 29 };

void pool_init(struct node_pool *pool, size_t item_size, uint64_t (*hash)(const void *, size_t));
void pool_free(struct node_pool *pool);
/* The bytes that the pool would take with this capacity. */
size_t pool_memory(const struct node_pool *pool, uint32_t capacity);

/* Moves the items. Finish `pool_index` before using the slots again. */
void pool_grow(struct node_pool *pool, uint32_t capacity);
/* Indexes up to `limit` more ids. True when none are left. */
bool pool_index(struct node_pool *pool, uint32_t limit);

/* A collection: begin, mark what is to stay, end, and finish `pool_index`. */
void pool_begin_marking(struct node_pool *pool);
void pool_end_marking(struct node_pool *pool);

static inline bool pool_is_marked(const struct node_pool *pool, uint32_t id)
{
    return id < pool->marked_end && pool->marks[id / 64] >> id % 64 & 1;
}

/* False if it was marked already. */
static inline bool pool_mark(struct node_pool *pool, uint32_t id)
{
    if (pool_is_marked(pool, id))
        return false;
    pool->marks[id / 64] |= UINT64_C(1) << id % 64;
    pool->count++;
    return true;
}

/* Every id in use is below this. */
static inline uint32_t pool_end(const struct node_pool *pool)
{
    return pool->next > pool->marked_end ? pool->next : pool->marked_end;
}

static inline uint32_t pool_tag(const struct node_pool *pool, uint64_t hash)
{
    return (uint32_t)(hash >> 32) & ~pool->mask;
}

/* Puts an unused id in the empty `slot`. There must be room. */
static inline uint32_t pool_add(struct node_pool *pool, uint32_t slot, uint64_t hash)
{
    while (pool_is_marked(pool, pool->next))
        pool->next++;
    pool->count++;
    pool->slots[slot] = pool_tag(pool, hash) | pool->next;
    return pool->next++;
}
