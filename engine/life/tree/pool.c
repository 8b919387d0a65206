#include "engine/life/tree/pool.h"

#include "engine/base/alloc.h"

#include <assert.h>
#include <string.h>
#include <sys/mman.h>

enum { FIRST_CAPACITY = 24, HUGE_PAGE = 2 << 20, MIN_MAPPED_SIZE = 1 << 20 };

/* Large arrays are mapped: they grow without a copy, and huge pages spare the random reads most of
 * their page-table walks. */
static size_t mapped_size(size_t size)
{
    return (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
}

static void *checked_mapping(void *array, size_t size)
{
    if (array == MAP_FAILED)
        return xmalloc(SIZE_MAX / 2); /* aborts as every other allocation does */
    madvise(array, mapped_size(size), MADV_HUGEPAGE);
    return array;
}

static void *allocate_zeros(size_t size)
{
    if (size < MIN_MAPPED_SIZE)
        return xcalloc(1, size);
    return checked_mapping(
        mmap(NULL, mapped_size(size), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
        size);
}

static void release(void *array, size_t size)
{
    if (size < MIN_MAPPED_SIZE)
        free(array);
    else
        munmap(array, mapped_size(size));
}

static void *enlarge(void *array, size_t size, size_t new_size)
{
    if (size >= MIN_MAPPED_SIZE)
        return checked_mapping(
            mremap(array, mapped_size(size), mapped_size(new_size), MREMAP_MAYMOVE), new_size);
    void *larger = memcpy(allocate_zeros(new_size), array, size);
    free(array);
    return larger;
}

static size_t slots_for(uint32_t capacity)
{
    size_t count = 4;
    while (count / 4 * 3 < capacity)
        count *= 2;
    return count;
}

static void release_slots(struct node_pool *pool)
{
    release(pool->slots, ((size_t)pool->mask + 1) * sizeof *pool->slots);
}

static void empty_slots(struct node_pool *pool)
{
    release_slots(pool);
    size_t count = slots_for(pool->capacity);
    pool->slots = allocate_zeros(count * sizeof *pool->slots);
    pool->mask = (uint32_t)(count - 1);
    pool->unindexed = 1;
    pool->unindexed_end = pool_end(pool);
}

void pool_init(struct node_pool *pool, size_t item_size, uint64_t (*hash)(const void *, size_t))
{
    *pool = (struct node_pool){allocate_zeros(FIRST_CAPACITY * item_size),
                               item_size,
                               hash,
                               FIRST_CAPACITY,
                               .count = 1,
                               .next = 1};
    empty_slots(pool);
}

void pool_free(struct node_pool *pool)
{
    release(pool->items, pool->capacity * pool->item_size);
    release_slots(pool);
    free(pool->marks);
}

size_t pool_memory(const struct node_pool *pool, uint32_t capacity)
{
    return capacity * pool->item_size + capacity / 8 + slots_for(capacity) * sizeof *pool->slots;
}

void pool_grow(struct node_pool *pool, uint32_t capacity)
{
    assert(capacity > pool->capacity && capacity <= POOL_MAX_CAPACITY);
    pool->items =
        enlarge(pool->items, pool->capacity * pool->item_size, capacity * pool->item_size);
    pool->capacity = capacity;
    if (slots_for(capacity) > (size_t)pool->mask + 1)
        empty_slots(pool);
}

bool pool_index(struct node_pool *pool, uint32_t limit)
{
    enum { GROUP = 32 }; /* slots fetched from memory side by side */
    uint32_t end = pool->unindexed + MIN_OF(limit, pool->unindexed_end - pool->unindexed);
    while (pool->unindexed < end) {
        uint32_t ids[GROUP];
        uint64_t hashes[GROUP];
        int count = 0;
        for (; count < GROUP && pool->unindexed < end; pool->unindexed++) {
            uint32_t id = ids[count] = pool->unindexed;
            if (id >= pool->next && !pool_is_marked(pool, id))
                continue;
            hashes[count] = pool->hash(pool->items + id * pool->item_size, pool->item_size);
            __builtin_prefetch(&pool->slots[hashes[count++] & pool->mask], 1);
        }
        for (int i = 0; i < count; i++) {
            uint32_t slot = hashes[i] & pool->mask;
            while (pool->slots[slot])
                slot = (slot + 1) & pool->mask;
            pool->slots[slot] = pool_tag(pool, hashes[i]) | ids[i];
        }
    }
    return pool->unindexed == pool->unindexed_end;
}

void pool_begin_marking(struct node_pool *pool)
{
    pool->marked_end = pool_end(pool);
    free(pool->marks);
    pool->marks = xcalloc(pool->marked_end / 64 + 1, sizeof *pool->marks);
    pool->count = 0;
    pool_mark(pool, 0);
}

void pool_end_marking(struct node_pool *pool)
{
    pool->next = 1;
    empty_slots(pool);
}
