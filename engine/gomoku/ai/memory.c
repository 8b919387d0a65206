#include "engine/gomoku/ai/memory.h"

#include "engine/base/alloc.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

static_assert(sizeof(struct ai_entry) == sizeof(uint64_t), "an entry is written in one store");

enum { AGE_MASK = 7, DEPTH_PER_AGE = 400 / AI_DEPTH_UNIT };

struct gomoku_memory *gomoku_memory_create(size_t bytes)
{
    const size_t bucket_size = sizeof(struct ai_bucket);
    struct gomoku_memory *memory = xcalloc(1, sizeof *memory);
    memory->count = MIN_OF(MAX_OF(bytes / bucket_size, 64) - 1, UINT32_MAX);
    /* Unlike an aligned allocation, calloc leaves pages untouched until they are used. */
    memory->block = xcalloc(memory->count + 1, bucket_size);
    memory->buckets = (void *)((char *)memory->block + -(uintptr_t)memory->block % bucket_size);
    return memory;
}

void gomoku_memory_clear(struct gomoku_memory *memory)
{
    memset(memory->buckets, 0, memory->count * sizeof(struct ai_bucket));
    memory->age = 0;
}

void gomoku_memory_destroy(struct gomoku_memory *memory)
{
    if (memory)
        free(memory->block);
    free(memory);
}

/* Returns the key of the position that the slot holds. */
static uint64_t read_slot(struct ai_bucket *bucket, int slot, struct ai_entry *entry)
{
    uint64_t bits = atomic_load_explicit(&bucket->slots[slot].entry, memory_order_relaxed);
    memcpy(entry, &bits, sizeof bits);
    return bits ^ atomic_load_explicit(&bucket->slots[slot].check, memory_order_relaxed);
}

struct ai_entry ai_memory_read(const struct gomoku_memory *memory, uint64_t key)
{
    struct ai_bucket *bucket = ai_memory_bucket(memory, key);
    struct ai_entry entry;
    for (int slot = 0; slot < AI_BUCKET_SLOTS; slot++)
        if (read_slot(bucket, slot, &entry) == key)
            return entry;
    return (struct ai_entry){.value = AI_NO_VALUE};
}

void ai_memory_write(struct gomoku_memory *memory, uint64_t key, struct ai_entry entry)
{
    struct ai_bucket *bucket = ai_memory_bucket(memory, key);
    int chosen = 0, least_worth = INT_MAX;
    for (int slot = 0; slot < AI_BUCKET_SLOTS; slot++) {
        struct ai_entry held;
        uint64_t held_key = read_slot(bucket, slot, &held);
        if (held_key == key || !held_key) {
            chosen = slot;
            break;
        }
        int worth = held.depth - DEPTH_PER_AGE * (int)((memory->age - held.age) & AGE_MASK);
        if (worth < least_worth) {
            least_worth = worth;
            chosen = slot;
        }
    }
    entry.age = memory->age & AGE_MASK;
    uint64_t bits;
    memcpy(&bits, &entry, sizeof bits);
    atomic_store_explicit(&bucket->slots[chosen].entry, bits, memory_order_relaxed);
    atomic_store_explicit(&bucket->slots[chosen].check, bits ^ key, memory_order_relaxed);
}
