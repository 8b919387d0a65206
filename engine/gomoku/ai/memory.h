/* The transposition table: what searches have learnt about positions. Threads share it unlocked;
 * an entry that two of them tore fails its check and reads as absent. */
#pragma once

#include "engine/gomoku/ai/request.h"

#include <stdatomic.h>

enum {
    AI_NO_VALUE = -4096,
    AI_BUCKET_SLOTS = 4,
    AI_DEPTH_UNIT = 10,
    AI_MOST_DEPTH_UNITS = 511,
    AI_SWING_UNIT = 32,
    AI_MOST_SWING_UNITS = 31,
};
enum ai_bound { AI_NO_BOUND, AI_AT_MOST, AI_AT_LEAST, AI_EXACT };

struct ai_entry {
    int16_t score; /* a forced result counts its plies from this position */
    uint16_t move : 9;
    uint16_t bound : 2;
    uint16_t has_no_fours_win : 1;
    uint16_t age : 3;
    int32_t value : 13;          /* the network's, or AI_NO_VALUE */
    uint32_t fall : 5, rise : 5; /* the network's, in AI_SWING_UNITs */
    uint32_t depth : 9;          /* in AI_DEPTH_UNITs */
};

struct ai_bucket {
    _Alignas(64) struct {
        _Atomic uint64_t check, entry;
    } slots[AI_BUCKET_SLOTS];
};

struct gomoku_memory {
    void *block;
    struct ai_bucket *buckets;
    uint64_t count;
    unsigned age; /* counts searches, so that the entries of earlier ones give way first */
};

/* A caller may keep a table from one search to the next. It serves one search at a time, of any
 * rule and size. */
struct gomoku_memory *gomoku_memory_create(size_t bytes);
void gomoku_memory_clear(struct gomoku_memory *memory);
void gomoku_memory_destroy(struct gomoku_memory *memory);

static inline struct ai_bucket *ai_memory_bucket(const struct gomoku_memory *memory, uint64_t key)
{
    return &memory->buckets[(key >> 32) * memory->count >> 32];
}

/* An unknown position has no bound, value or move. */
struct ai_entry ai_memory_read(const struct gomoku_memory *memory, uint64_t key);
void ai_memory_write(struct gomoku_memory *memory, uint64_t key, struct ai_entry entry);
