/* Sharing the awake tiles among threads. A thread keeps the same rows of tiles for many
 * generations, so they stay in its cache. */
#include "engine/life/tiles/tile.h"

void shards_free(struct tiles *tiles)
{
    for (int i = 0; i < tiles->shard_count; i++) {
        free(tiles->shards[i].awake[0].items);
        free(tiles->shards[i].awake[1].items);
        free(tiles->shards[i].outbox.items);
        free(tiles->shards[i].requests);
        free(tiles->shards[i].wake_requests);
    }
    free(tiles->shards);
}

size_t shards_count_awake(const struct tiles *tiles, int buffer)
{
    size_t count = 0;
    for (int i = 0; i < tiles->shard_count; i++) {
        const struct shard *shard = &tiles->shards[i];
        count += shard->awake[buffer].count - (buffer == tiles->buffer ? shard->done : 0);
    }
    return count;
}

static void enlist(struct tiles *tiles, struct tile *tile, int buffer)
{
    struct shard *shard = tiles->shards;
    while (tile->y > shard->bottom)
        shard++;
    struct tile_list *list = &shard->awake[buffer];
    tile_list_reserve(list, 1);
    list->items[list->count++] = tile;
}

void tile_wake(struct tiles *tiles, struct tile *tile, int buffer, uint64_t rows)
{
    if (!tile->awake[buffer])
        enlist(tiles, tile, buffer);
    tile->awake[buffer] |= rows;
}

static struct tile_list gather_awake(const struct tiles *tiles, int buffer)
{
    struct tile_list all = {.capacity = shards_count_awake(tiles, buffer) + 1};
    all.items = xcalloc(all.capacity, sizeof *all.items);
    for (int s = 0; s < tiles->shard_count; s++) {
        const struct shard *shard = &tiles->shards[s];
        const struct tile_list *list = &shard->awake[buffer];
        for (size_t i = buffer == tiles->buffer ? shard->done : 0; i < list->count; i++)
            all.items[all.count++] = list->items[i];
    }
    return all;
}

static int compare_rows(const void *a, const void *b)
{
    int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

/* Splits at the quantiles of a sample of the awake tiles, of which there are some. */
static void choose_rows(struct tiles *tiles, const struct tile_list *awake)
{
    int64_t sample[512];
    size_t count = MIN_OF(awake->count, COUNT_OF(sample));
    for (size_t i = 0; i < count; i++)
        sample[i] = awake->items[i * awake->count / count]->y;
    qsort(sample, count, sizeof *sample, compare_rows);
    tiles->shards[0].top = tiles->space.top >> BLOCK_SHIFT;
    tiles->shards[tiles->shard_count - 1].bottom = tiles->space.bottom >> BLOCK_SHIFT;
    for (int i = 1; i < tiles->shard_count; i++) {
        tiles->shards[i].top = sample[(size_t)i * count / (size_t)tiles->shard_count];
        tiles->shards[i - 1].bottom = tiles->shards[i].top - 1;
    }
}

void shards_deal(struct tiles *tiles, int count)
{
    struct tile_list awake[2] = {gather_awake(tiles, 0), gather_awake(tiles, 1)};
    shards_free(tiles);
    tiles->shards = xcalloc((size_t)count, sizeof *tiles->shards);
    tiles->shard_count = count;
    tiles->steps_since_sharding = 0;
    tiles->shards[0] = (struct shard){INT64_MIN, INT64_MAX};
    if (count > 1)
        choose_rows(tiles, &awake[tiles->buffer]);
    for (int buffer = 0; buffer < 2; buffer++) {
        for (size_t i = 0; i < awake[buffer].count; i++)
            enlist(tiles, awake[buffer].items[i], buffer);
        free(awake[buffer].items);
    }
}
