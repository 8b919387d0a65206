/* Running LIFE_RANGE on tiles. Awake tiles that lie close together form a patch, and share the
 * running sums of the cells around it. range/stencil.h says how those give each cell's count. */
#include "engine/life/tiles/range.h"
#include "engine/life/space.h"

enum {
    MAX_PATCH_SIDE = 16, /* in tiles */
    MAX_PATCH_TILES = MAX_PATCH_SIDE * MAX_PATCH_SIDE,
    PATCH_COST = 300,
    ROW_COST = 12,
    MAX_PATCH_WORK = 4000000,
};

/* As kernel.c, this holds a B0 rule's cells against their background. */
static struct range_phase phase_of(const struct range_rule *rule, const struct stencil *stencil,
                                   bool from_complement, bool to_complement)
{
    struct range_phase phase = {.complement = -(uint64_t)to_complement};
    for (int alive = 0; alive < 2; alive++) {
        struct count_set *set = &phase.sets[alive ^ from_complement];
        const struct count_set *written = &rule->sets[alive];
        for (int i = 0, excess = alive ? range_rule_self_excess(rule) : 0; i < written->size; i++) {
            int32_t low = written->intervals[i].low + excess,
                    high = written->intervals[i].high + excess;
            /* Counts that cannot arise must go, as narrow sums would mistake them for others. */
            set->intervals[set->size].low =
                MAX_OF(from_complement ? stencil->total - high : low, stencil->least);
            set->intervals[set->size].high =
                MIN_OF(from_complement ? stencil->total - low : high, stencil->most);
            set->size += set->intervals[set->size].low <= set->intervals[set->size].high;
        }
    }
    phase.fewest = to_complement ? 0 : INT32_MAX;
    for (int alive = 0; alive < 2; alive++)
        for (int i = 0; i < phase.sets[alive].size; i++)
            phase.fewest = MIN_OF(phase.fewest, phase.sets[alive].intervals[i].low /
                                                    MAX_OF(stencil->heaviest, 1));
    return phase;
}

static struct range_stepper *stepper_create(const struct tiles *tiles)
{
    struct range_stepper *stepper = xcalloc(1, sizeof *stepper);
    struct range_rule rule = range_rule_of(tiles->rule);
    for (int odd = 0; odd <= range_rule_has_triangles(&rule); odd++) {
        stepper->stencils[odd] = stencil_of(&rule, tiles->rule->range, odd ? -1 : 1);
        stepper->reads[odd] = xcalloc(stepper->stencils[odd].count + 1, sizeof(struct sum_read));
        stepper->kinds |= stepper->stencils[odd].kinds;
    }
    bool has_b0 = life_rule_lives(tiles->rule, false, 0), alternates = tiles->kernel->alternates;
    const struct stencil *stencil = &stepper->stencils[0];
    stepper->kernel = &tiles->kernel->path->ranges[stencil->most - stencil->least > UINT16_MAX];
    stepper->phases[0] = phase_of(&rule, stencil, has_b0 && !alternates, has_b0);
    stepper->phases[1] = alternates ? phase_of(&rule, stencil, true, false) : stepper->phases[0];
    return stepper;
}

void range_stepper_destroy(struct range_stepper *stepper)
{
    if (!stepper)
        return;
    for (int odd = 0; odd < 2; odd++) {
        free(stepper->stencils[odd].terms);
        free(stepper->reads[odd]);
    }
    free(stepper->patches);
    free(stepper->cells);
    free(stepper->crowds);
    free(stepper->sums);
    free(stepper);
}

size_t range_stepper_memory(const struct range_stepper *stepper)
{
    return stepper ? sizeof *stepper + stepper->cell_capacity * sizeof *stepper->cells +
                         stepper->crowd_capacity * sizeof *stepper->crowds + stepper->sum_capacity
                   : 0;
}

static struct life_box box_of_lines(const struct tile *tile, struct block_lines lines)
{
    int64_t x = tile->x * BLOCK_SIDE, y = tile->y * BLOCK_SIDE;
    return (struct life_box){x + __builtin_ctzll(lines.columns), y + __builtin_ctzll(lines.rows),
                             x + 63 - __builtin_clzll(lines.columns),
                             y + 63 - __builtin_clzll(lines.rows)};
}

void range_wake(struct tiles *tiles, struct change change, int buffer)
{
    struct space_part parts[SPACE_MAX_PARTS];
    int count = space_cut(
        tiles->rule, box_grown(box_of_lines(change.tile, change.lines), tiles->rule->range), parts);
    for (const struct space_part *part = parts; part < parts + count; part++) {
        const struct life_box *box = &part->cells;
        for (int64_t y = box->top >> BLOCK_SHIFT; y <= box->bottom >> BLOCK_SHIFT; y++) {
            uint64_t rows = bits_between(box->top - y * BLOCK_SIDE, box->bottom - y * BLOCK_SIDE);
            struct tile *tile = NULL;
            for (int64_t x = box->left >> BLOCK_SHIFT; x <= box->right >> BLOCK_SHIFT; x++) {
                tile = tile ? tile_beside(tile, EAST) : NULL;
                tile = tile ? tile : tile_find_or_add(tiles, x, y);
                tile_wake(tiles, tile, buffer, rows);
            }
        }
    }
}

/* Writes a row's planes, given the cells that its counts would have live, and returns what changed.
 */
static uint64_t store_row(struct coding coding, const uint64_t *row, uint64_t alive, uint64_t *next)
{
    uint64_t dying = 0, oldest = UINT64_MAX, changed = 0;
    for (int plane = 1; plane < coding.planes; plane++) {
        dying |= row[plane * BLOCK_SIDE];
        oldest &= (coding.states - 2) >> (plane - 1) & 1 ? row[plane * BLOCK_SIDE] : UINT64_MAX;
    }
    alive &= ~dying;
    uint64_t carry = dying | (row[0] & ~alive);
    for (int at = 0; at < coding.planes * BLOCK_SIDE; at += BLOCK_SIDE) {
        uint64_t word = at ? (row[at] ^ carry) & ~oldest : alive;
        carry &= at ? row[at] : UINT64_MAX;
        changed |= word ^ next[at];
        next[at] = word;
    }
    return changed;
}

/* The cells that the counts of a row, whose first sum is at `sums`, would have live. */
static uint64_t decide_row(const struct range_stepper *stepper, const struct range_phase *phase,
                           const char *sums, int y, uint64_t cells)
{
    uint64_t alive = stepper->kernel->count_row(sums, stepper->reads[0], stepper->stencils[0].count,
                                                phase->sets, cells);
    if (stepper->reads[1]) {
        uint64_t odd = UINT64_C(0xaaaaaaaaaaaaaaaa) >> (y & 1);
        alive = (alive & ~odd) |
                (odd & stepper->kernel->count_row(sums, stepper->reads[1],
                                                  stepper->stencils[1].count, phase->sets, cells));
    }
    return alive ^ phase->complement;
}

/* Only the `crowded` rows can have life, and `sums` covers those. */
static struct block_lines step_tile(const struct tiles *tiles, const struct range_phase *phase,
                                    struct tile *tile, uint64_t crowded, struct range_sums sums)
{
    const uint64_t *block = tile_block(tiles, tile);
    uint64_t *next = tile->cells + buffer_offset(tiles, !tiles->buffer);
    struct block_lines inside = block_lines_in(tile->x, tile->y, &tiles->space), changed = {0};
    ptrdiff_t corner = (tile->y * BLOCK_SIDE - sums.top) * sums.stride +
                       (tile->x * BLOCK_SIDE - sums.left) * tiles->stepper->kernel->sum_size;
    for (uint64_t rows = tile->awake[tiles->buffer] & inside.rows; rows; rows &= rows - 1) {
        int y = __builtin_ctzll(rows);
        uint64_t alive = crowded >> y & 1
                             ? decide_row(tiles->stepper, phase,
                                          sums.corner + (corner + y * sums.stride), y, block[y])
                             : 0;
        uint64_t columns =
            store_row(tiles->kernel->coding, block + y, alive & inside.columns, next + y);
        changed.columns |= columns;
        changed.rows |= (uint64_t)(columns != 0) << y;
    }
    tile->awake[tiles->buffer] = 0;
    return changed;
}

/* At a long range, most of what a change wakes is too far from the pattern to come alive. */
static void step_patch(struct tiles *tiles, const struct range_phase *phase, struct life_box patch,
                       struct tile *const *awake, size_t count)
{
    enum { SHORTEST_RANGE_TO_TRIM = 32 };
    struct range_window window = window_gather(tiles, patch);
    bool trims = tiles->rule->range >= SHORTEST_RANGE_TO_TRIM && phase->fewest > 0;
    if (trims)
        window_count_crowds(tiles, &window);
    uint64_t crowded[MAX_PATCH_TILES];
    struct life_box box = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    for (size_t i = 0; i < count; i++) {
        crowded[i] = awake[i]->awake[tiles->buffer];
        if (trims)
            crowded[i] = window_crowded_rows(tiles, &window, awake[i], crowded[i], phase->fewest);
        if (crowded[i])
            box = box_union(box,
                            box_of_lines(awake[i], (struct block_lines){crowded[i], UINT64_MAX}));
    }
    struct range_sums sums = box.left <= box.right
                                 ? window_sum(tiles, window, box)
                                 : (struct range_sums){.left = patch.left, patch.top};
    for (size_t i = 0; i < count; i++) {
        struct block_lines changed = step_tile(tiles, phase, awake[i], crowded[i], sums);
        if (!changed.rows)
            continue;
        awake[i]->is_summarised[!tiles->buffer] = false;
        range_wake(tiles, (struct change){awake[i], changed}, !tiles->buffer);
    }
}

static int64_t summing_cost(const struct tiles *tiles, struct life_box box)
{
    int64_t more = 2 * tiles->rule->range + 1;
    return PATCH_COST + (box.right - box.left + more) * (box.bottom - box.top + more) / 8 *
                            __builtin_popcount(tiles->stepper->kinds);
}

static int64_t counting_cost(const struct range_stepper *stepper)
{
    return BLOCK_SIDE *
           (ROW_COST + 2 * (int64_t)(stepper->stencils[0].count + stepper->stencils[1].count));
}

/* Splits the awake tiles from `first` to `end` into the patches that cost least to sum, by halving
 * their box again and again. Returns that cost. */
static int64_t plan_patches(struct tiles *tiles, struct tile **awake, size_t first, size_t end)
{
    struct range_stepper *stepper = tiles->stepper;
    struct life_box box = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    for (size_t i = first; i < end; i++)
        box = box_union(
            box, box_of_lines(awake[i],
                              (struct block_lines){awake[i]->awake[tiles->buffer], UINT64_MAX}));
    int64_t across = (box.right >> BLOCK_SHIFT) - (box.left >> BLOCK_SHIFT);
    int64_t down = (box.bottom >> BLOCK_SHIFT) - (box.top >> BLOCK_SHIFT), apart = INT64_MAX;
    size_t patches_before = stepper->patch_count, middle = first;
    if (end - first > 1) {
        int64_t cut = across > down ? (box.left >> BLOCK_SHIFT) + across / 2
                                    : (box.top >> BLOCK_SHIFT) + down / 2;
        for (size_t i = first; i < end; i++) {
            struct tile *tile = awake[i];
            awake[i] = awake[middle];
            awake[middle] = tile;
            middle += (across > down ? tile->x : tile->y) <= cut;
        }
        apart = plan_patches(tiles, awake, first, middle);
        apart += plan_patches(tiles, awake, middle, end);
        if (MAX_OF(across, down) >= MAX_PATCH_SIDE || summing_cost(tiles, box) > apart ||
            (int64_t)(end - first) * counting_cost(stepper) > MAX_PATCH_WORK)
            return apart;
    }
    stepper->patches = xgrow(stepper->patches, &stepper->patch_capacity, patches_before + 1,
                             sizeof *stepper->patches);
    stepper->patches[patches_before] = (struct range_patch){box, end};
    stepper->patch_count = patches_before + 1;
    return summing_cost(tiles, box);
}

void range_step(struct tiles *tiles, struct run *run)
{
    if (!tiles->stepper)
        tiles->stepper = stepper_create(tiles);
    struct range_stepper *stepper = tiles->stepper;
    const struct range_phase *phase = &stepper->phases[run->generation & 1];
    struct shard *shard = tiles->shards;
    const struct tile_list *awake = &shard->awake[tiles->buffer];
    /* A plan cannot be paused, and is dropped at a pause. */
    enum { MOST_PLANNED = 4096 };
    stepper->patch_count = 0;
    if (shard->done < awake->count)
        plan_patches(tiles, awake->items, shard->done,
                     MIN_OF(awake->count, shard->done + MOST_PLANNED));
    for (size_t i = 0; i < stepper->patch_count; i++) {
        if (i && (run_must_pause(run) || tiles_memory(tiles) > run->memory_cap))
            return;
        struct range_patch patch = stepper->patches[i];
        run->work += summing_cost(tiles, patch.box) +
                     (int64_t)(patch.end - shard->done) * counting_cost(stepper);
        step_patch(tiles, phase, patch.box, awake->items + shard->done, patch.end - shard->done);
        shard->done = patch.end;
    }
}
