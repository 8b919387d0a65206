/* Running generations on tiles: compute what is awake, and wake what lies beside a change. */
#include "engine/life/space.h"
#include "engine/life/tiles/tile.h"

enum {
    STEPS_PER_BITMAP_TRIAL = 64,
    STEPS_PER_SHARDING = 128,
    WORK_PER_BATCH = 250000, /* of one thread, between looks at the budget */
    PREFETCH_DISTANCE = 8,
    CACHE_MISS_COST = 60,
    SEAM_COST = 200,
    STEP_COST = 20,
    SWEEP_COST = 20,
    EDIT_COST = 400,
};

#define LAST_ROW (UINT64_C(1) << 63)

/* A bit for each neighbour that touches the changed `lines`. */
static inline unsigned directions_touched(struct block_lines lines)
{
    unsigned across = (unsigned)((lines.columns & 1) | 2 | lines.columns >> 63 << 2);
    unsigned down = (unsigned)((lines.rows & 1) | 8 | lines.rows >> 63 << 6);
    return across * down & ~(1u << CENTRE);
}

static inline uint64_t rows_near(uint64_t rows)
{
    return rows | rows << 1 | rows >> 1;
}

/* The rows of a neighbour that lie beside the changed `rows`. */
static inline uint64_t rows_touched(uint64_t rows, int direction)
{
    return direction < WEST ? LAST_ROW : direction > EAST ? 1 : rows_near(rows);
}

/* Wakes all around a change, adding tiles as needed. Only one thread may be running. */
static void wake_around(struct tiles *tiles, struct change change, int buffer)
{
    for (unsigned rest = directions_touched(change.lines); rest; rest &= rest - 1) {
        int direction = __builtin_ctz(rest);
        struct tile *other = tile_beside(change.tile, direction);
        if (other || (other = tile_add_beside(tiles, change.tile, direction)))
            tile_wake(tiles, other, buffer, rows_touched(change.lines.rows, direction));
    }
    if (change.tile->is_on_seam)
        seam_wake(tiles, change, buffer);
}

/* An edited buffer does not follow from the other one, so both of the next steps are computed. */
static void settle_edit(struct tiles *tiles, struct change edit)
{
    struct block_lines now =
        block_occupied(tile_block(tiles, edit.tile), tiles->kernel->coding.planes);
    edit.lines.rows |= now.rows;
    edit.lines.columns |= now.columns;
    edit.tile->is_edited = false;
    /* Until then, what is awake says nothing of what is changing. */
    tiles->steps_until_bitmap = 2;
    if (!edit.lines.rows)
        return;
    tile_wake(tiles, edit.tile, tiles->buffer, rows_near(edit.lines.rows));
    tile_wake(tiles, edit.tile, !tiles->buffer, edit.lines.rows);
    if (tiles->rule->family == LIFE_RANGE)
        range_wake(tiles, edit, tiles->buffer);
    else
        wake_around(tiles, edit, tiles->buffer);
}

struct batch {
    struct tiles *tiles;
    const struct transition *transition;
    size_t tiles_per_shard;
};

static inline struct tile **wake_at(struct tile **end, struct tile *tile, int buffer, uint64_t rows)
{
    uint64_t before = tile->awake[buffer];
    tile->awake[buffer] = before | rows;
    *end = tile;
    return end + !before;
}

/* Asks for the tiles some places ahead in the list: first the header, and then, once that has come,
 * the rows that it says are awake. */
static inline void prefetch_ahead(struct tile *const *awake, int from, size_t from_offset,
                                  size_t to_offset)
{
    enum { ROWS_PER_LINE = 8 };
    __builtin_prefetch(awake[PREFETCH_DISTANCE]->around);
    __builtin_prefetch(awake[PREFETCH_DISTANCE]->awake);
    const struct tile *tile = awake[PREFETCH_DISTANCE / 2];
    int first = __builtin_ctzll(tile->awake[from]) & -ROWS_PER_LINE;
    int last = 63 - __builtin_clzll(tile->awake[from]);
    for (int row = MAX_OF(first - ROWS_PER_LINE, 0); row <= MIN_OF(last + ROWS_PER_LINE, 63);
         row += ROWS_PER_LINE) {
        for (int direction = WEST; direction <= EAST; direction++)
            __builtin_prefetch(tile->around[direction] + from_offset + row);
        __builtin_prefetch(tile->cells + to_offset + row);
    }
    for (int i = 0; first == 0 && i < 3; i++)
        __builtin_prefetch(tile->around[NORTH_WEST + i] + from_offset + 63);
    for (int i = 0; last >= BLOCK_SIDE - ROWS_PER_LINE && i < 3; i++)
        __builtin_prefetch(tile->around[SOUTH_WEST + i] + from_offset);
}

static bool outgrows_cache(size_t awake)
{
    return awake > 4096;
}

static int64_t cost_per_tile(const struct tiles *tiles, size_t awake)
{
    return tiles->kernel->block_cost + (outgrows_cache(awake) ? CACHE_MISS_COST : 0);
}

/* Its changes wait in the outbox, since they may wake tiles anywhere. */
static void step_seam_tile(const struct batch *batch, struct shard *shard, struct tile *tile,
                           uint64_t rows)
{
    struct tiles *tiles = batch->tiles;
    struct block_lines changed = seam_step(tiles, batch->transition, tile, rows);
    if (!changed.rows)
        return;
    tile->is_summarised[!tiles->buffer] = false;
    tile_wake(tiles, tile, !tiles->buffer, rows_near(changed.rows));
    change_list_add(&shard->outbox, (struct change){tile, changed});
}

/* Steps the tiles on a seam, and makes a task of each other one. Returns how many those are. */
static size_t gather_tasks(const struct batch *batch, struct shard *shard,
                           struct tile *const *awake, size_t count, size_t prefetch_count,
                           struct block_task *tasks)
{
    const struct tiles *tiles = batch->tiles;
    int from = tiles->buffer;
    size_t from_offset = buffer_offset(tiles, from), to_offset = buffer_offset(tiles, !from);
    struct block_task *task = tasks;
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < prefetch_count)
            prefetch_ahead(awake + i, from, from_offset, to_offset);
        struct tile *tile = awake[i];
        task->around = tile->around;
        task->next = tile->cells + to_offset;
        task->rows = tile->awake[from];
        tile->awake[from] = 0;
        if (tile->is_on_seam)
            step_seam_tile(batch, shard, tile, task->rows);
        else
            task++;
    }
    return (size_t)(task - tasks);
}

static void shard_add_request(struct shard *shard, struct tile_request request)
{
    shard->requests =
        xgrow(shard->requests, &shard->request_capacity, shard->request_count + 1, sizeof request);
    shard->requests[shard->request_count++] = request;
}

static void send_wake_request(const struct tiles *tiles, struct shard *shard,
                              struct wake_request request)
{
    /* Off one end of a torus is the other. */
    int64_t top = tiles->space.top >> BLOCK_SHIFT, bottom = tiles->space.bottom >> BLOCK_SHIFT;
    request.y = request.y < top ? bottom : request.y > bottom ? top : request.y;
    shard->wake_requests =
        xgrow(shard->wake_requests, &shard->wake_capacity, shard->wake_count + 1, sizeof request);
    shard->wake_requests[shard->wake_count++] = request;
}

/* Wakes the `rows` of the neighbour in `direction`, or sees that someone will. */
static inline struct tile **wake_beside(const struct tiles *tiles, struct shard *shard,
                                        struct tile **end, struct tile *tile, int direction,
                                        uint64_t rows, int to)
{
    struct tile *other = tile_beside(tile, direction);
    int down = direction / 3 - 1;
    if (__builtin_expect(other && (!down || shard_has_row(shard, tile->y + down)), true))
        return wake_at(end, other, to, rows);
    if (other)
        send_wake_request(tiles, shard, (struct wake_request){other, tile->y + down, rows});
    else
        shard_add_request(shard, (struct tile_request){tile, direction, rows});
    return end;
}

/* `direction` is WEST or EAST, and `rows` are those whose cell on that side changed. */
static inline struct tile **wake_side(const struct tiles *tiles, struct shard *shard,
                                      struct tile **end, struct tile *tile, int direction,
                                      uint64_t rows, int to)
{
    end = wake_beside(tiles, shard, end, tile, direction, rows_near(rows), to);
    if (rows & 1)
        end = wake_beside(tiles, shard, end, tile, direction - 3, LAST_ROW, to);
    if (rows & LAST_ROW)
        end = wake_beside(tiles, shard, end, tile, direction + 3, 1, to);
    return end;
}

static void spread_changes(const struct tiles *tiles, struct shard *shard,
                           const struct block_task *tasks, size_t count)
{
    int to = !tiles->buffer;
    struct tile_list *woken = &shard->awake[to];
    tile_list_reserve(woken, count * DIRECTION_COUNT + 1);
    struct tile **end = woken->items + woken->count;
    for (const struct block_task *task = tasks; task < tasks + count; task++) {
        struct tile *tile = CONTAINER_OF(task->around, struct tile, around);
        struct row_changes changed = task->changes;
        if (!changed.any)
            continue;
        tile->is_summarised[to] = false;
        end = wake_at(end, tile, to, rows_near(changed.any));
        if (changed.any & 1)
            end = wake_beside(tiles, shard, end, tile, NORTH, LAST_ROW, to);
        if (changed.any & LAST_ROW)
            end = wake_beside(tiles, shard, end, tile, SOUTH, 1, to);
        if (changed.left)
            end = wake_side(tiles, shard, end, tile, WEST, changed.left, to);
        if (changed.right)
            end = wake_side(tiles, shard, end, tile, EAST, changed.right, to);
    }
    woken->count = (size_t)(end - woken->items);
}

/* A group is computed before any of it is looked at, so that no branch waits for a kernel. */
static void step_shard(void *context, int index)
{
    enum { GROUP = 32 };
    const struct batch *batch = context;
    if (index >= batch->tiles->shard_count)
        return;
    struct shard *shard = &batch->tiles->shards[index];
    const struct tile_list *list = &shard->awake[batch->tiles->buffer];
    size_t end = MIN_OF(list->count, shard->done + batch->tiles_per_shard);
    shard->wake_count = 0;
    for (size_t at = shard->done; at < end; at += GROUP) {
        struct block_task tasks[GROUP];
        size_t count = gather_tasks(batch, shard, list->items + at, MIN_OF(GROUP, end - at),
                                    outgrows_cache(list->count) ? end - at : 0, tasks);
        batch->tiles->kernel->path->step_blocks(
            batch->transition, buffer_offset(batch->tiles, batch->tiles->buffer), tasks, count);
        spread_changes(batch->tiles, shard, tasks, count);
    }
    shard->done = end;
}

static void read_wake_requests(void *context, int index)
{
    struct tiles *tiles = ((const struct batch *)context)->tiles;
    for (int s = 0; index < tiles->shard_count && s < tiles->shard_count; s++) {
        const struct shard *sender = &tiles->shards[s];
        for (size_t i = 0; i < sender->wake_count; i++) {
            const struct wake_request *request = &sender->wake_requests[i];
            if (shard_has_row(&tiles->shards[index], request->y))
                tile_wake(tiles, request->tile, !tiles->buffer, request->rows);
        }
    }
}

static void choose_shards(struct tiles *tiles, const struct parallel *parallel, size_t awake)
{
    size_t threads = parallel ? (size_t)parallel->threads : 1;
    if (threads == 1 && tiles->shard_count == 1)
        return;
    int wanted = (int)MAX_OF(1, MIN_OF(threads, awake / MIN_TILES_PER_THREAD));
    bool is_due = tiles->steps_since_sharding >= STEPS_PER_SHARDING;
    if ((size_t)tiles->shard_count > threads || wanted >= 2 * tiles->shard_count ||
        (is_due && (wanted > 1 || tiles->shard_count > 1)))
        shards_deal(tiles, wanted);
}

/* Computes some or all of the `awake` tiles. */
static void step_batch(struct batch *batch, struct run *run, size_t awake)
{
    struct tiles *tiles = batch->tiles;
    batch->transition = &tiles->kernel->phases[run->generation & 1];
    choose_shards(tiles, run->parallel, awake);
    if (tiles->shard_count > 1) {
        run->parallel->run(run->parallel, step_shard, batch);
        run->parallel->run(run->parallel, read_wake_requests, batch);
    } else {
        step_shard(batch, 0);
    }

    size_t left = shards_count_awake(tiles, tiles->buffer);
    run->work += STEP_COST + (int64_t)(awake - left) * cost_per_tile(tiles, awake);
    for (struct shard *shard = tiles->shards; shard < tiles->shards + tiles->shard_count; shard++) {
        for (size_t i = 0; i < shard->outbox.count; i++)
            wake_around(tiles, shard->outbox.items[i], !tiles->buffer);
        for (size_t i = 0; i < shard->request_count; i++) {
            const struct tile_request *request = &shard->requests[i];
            struct tile *tile = tile_add_beside(tiles, request->beside, request->direction);
            if (tile)
                tile_wake(tiles, tile, !tiles->buffer, request->rows);
        }
        run->work += (int64_t)(shard->outbox.count + shard->request_count) * SEAM_COST;
        shard->outbox.count = shard->request_count = 0;
    }
}

static void finish_generation(struct tiles *tiles, struct run *run)
{
    for (struct shard *shard = tiles->shards; shard < tiles->shards + tiles->shard_count; shard++)
        shard->done = shard->awake[tiles->buffer].count = 0;
    tiles->buffer ^= 1;
    tiles->steps_since_sharding += tiles->steps_since_sharding < STEPS_PER_SHARDING;
    run->generation++;
    tiles->steps_until_bitmap -= tiles->steps_until_bitmap > 0;
    if (!tiles->steps_until_bitmap && !run_must_pause(run))
        tiles->steps_until_bitmap = bitmap_advance(tiles, run) ? 1 : STEPS_PER_BITMAP_TRIAL;
}

/* Whether the next generation could put a cell past LIFE_MAX_COORDINATE. */
static bool is_at_end_of_range(struct tiles *tiles)
{
    const int64_t near = LIFE_MAX_COORDINATE - tiles->rule->range;
    struct block_counts census = tiles_census(tiles);
    return census.blocks &&
           !box_encloses(&(struct life_box){-near, -near, near, near}, &census.bounds);
}

static bool needs_sweep(const struct tiles *tiles, size_t memory_cap)
{
    enum { SLACK = 8 };
    return tiles->sweep_cursor || tiles->count > 2 * tiles->count_after_sweep + SLACK ||
           tiles_memory(tiles) > memory_cap;
}

enum outcome tiles_advance(struct tiles *tiles, struct run *run)
{
    struct batch batch = {tiles, NULL,
                          (size_t)MAX_OF(1, WORK_PER_BATCH / tiles->kernel->block_cost)};
    while (run->generation < run->last_generation) {
        if (run_must_pause(run))
            return OUTCOME_PAUSED;
        if (tiles->edits.count) {
            /* At a long range each edit wakes hundreds of tiles, and none can be swept yet. */
            if (tiles->rule->range > BLOCK_SIDE && tiles_memory(tiles) / 2 > run->memory_cap)
                return OUTCOME_MEMORY_CAP;
            settle_edit(tiles, tiles->edits.items[--tiles->edits.count]);
            run->work += EDIT_COST;
            continue;
        }
        if (needs_sweep(tiles, run->memory_cap)) {
            run->work += (int64_t)tiles_sweep_some(tiles) * SWEEP_COST;
            if (!tiles->sweep_cursor && tiles_memory(tiles) > run->memory_cap)
                return OUTCOME_MEMORY_CAP;
            continue;
        }
        size_t awake = shards_count_awake(tiles, tiles->buffer);
        if (!awake && !shards_count_awake(tiles, !tiles->buffer)) {
            tiles->buffer ^= (int)((run->last_generation - run->generation) & 1);
            run->generation = run->last_generation;
        } else if (tiles->has_far_tile && is_at_end_of_range(tiles)) {
            return OUTCOME_OUT_OF_RANGE;
        } else {
            if (tiles->rule->family == LIFE_RANGE)
                range_step(tiles, run);
            else
                step_batch(&batch, run, awake);
            if (!shards_count_awake(tiles, tiles->buffer))
                finish_generation(tiles, run);
        }
    }
    return OUTCOME_DONE;
}

int64_t tiles_work_per_generation(const struct tiles *tiles)
{
    size_t awake = MAX_OF(shards_count_awake(tiles, 0), shards_count_awake(tiles, 1));
    awake += tiles->edits.count;
    return STEP_COST + (int64_t)awake * cost_per_tile(tiles, awake);
}
