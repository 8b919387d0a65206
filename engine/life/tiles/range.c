/* Running LIFE_RANGE on tiles. Awake tiles that lie close together form a patch, and share the
 * running sums of the cells around it. range/stencil.h says how those give each cell's count. */
#include "engine/life/range/stencil.h"
#include "engine/life/space.h"
#include "engine/life/tiles/tile.h"

#include <endian.h>
#include <string.h>

enum { MAX_PATCH_SIDE = 768, PATCH_COST = 300, ROW_COST = 12, MAX_PATCH_WORK = 4000000 };

/* The rule for one parity of generation, on cells as they are held. */
struct range_phase {
    struct count_set sets[2];
    uint64_t complement; /* of the outcome */
};

struct range_patch {
    struct life_box box;
    size_t end; /* of its tiles, in the awake list */
};

struct range_stepper {
    struct stencil stencils[2]; /* the second is for odd triangles, and otherwise empty */
    struct sum_read *reads[2];
    unsigned kinds;
    const struct range_kernel *kernel;
    struct range_phase phases[2];

    struct range_patch *patches;
    size_t patch_count, patch_capacity;
    uint64_t *cells; /* plane 0 around a patch */
    char *sums;
    size_t cell_capacity, sum_capacity;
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
    free(stepper->sums);
    free(stepper);
}

size_t range_stepper_memory(const struct range_stepper *stepper)
{
    return stepper ? sizeof *stepper + stepper->cell_capacity * sizeof *stepper->cells +
                         stepper->sum_capacity
                   : 0;
}

static struct life_box box_of_lines(const struct tile *tile, struct block_lines lines)
{
    int64_t x = tile->x * BLOCK_SIDE, y = tile->y * BLOCK_SIDE;
    return (struct life_box){x + __builtin_ctzll(lines.columns), y + __builtin_ctzll(lines.rows),
                             x + 63 - __builtin_clzll(lines.columns),
                             y + 63 - __builtin_clzll(lines.rows)};
}

static struct life_box box_grown(struct life_box box, int64_t by)
{
    return (struct life_box){box.left - by, box.top - by, box.right + by, box.bottom + by};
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

/* The cells around a patch, a bit each. There is a word to spare at each end of a row. */
struct range_window {
    int64_t left, top; /* `left` is a multiple of 64 */
    size_t words, height;
    uint64_t *cells;
};

static void copy_block_part(const struct range_window *window, const struct space_part *part,
                            const uint64_t *block, int64_t x, int64_t y)
{
    struct block_lines lines = block_lines_in(x, y, &part->cells);
    int64_t left = x * BLOCK_SIDE, top = y * BLOCK_SIDE;
    int64_t to_x = part->x - window->left +
                   (part->mirrors_x ? part->cells.right - (left + 63) : left - part->cells.left);
    int64_t to_y = part->y - window->top +
                   (part->mirrors_y ? part->cells.bottom - top : top - part->cells.top);
    for (uint64_t rows = lines.rows; rows; rows &= rows - 1) {
        int row = __builtin_ctzll(rows);
        uint64_t bits = block[row] & lines.columns;
        uint64_t *word = window->cells +
                         (to_y + (part->mirrors_y ? -row : row)) * (int64_t)window->words +
                         (to_x >> BLOCK_SHIFT);
        bits = part->mirrors_x ? bits_reversed(bits) : bits;
        word[0] |= htole64(bits << (to_x & 63));
        word[1] |= htole64(bits >> 1 >> (63 - (to_x & 63)));
    }
}

static struct range_window gather(struct tiles *tiles, struct life_box patch)
{
    struct range_stepper *stepper = tiles->stepper;
    struct life_box seen = box_grown(patch, tiles->rule->range);
    struct range_window window = {(seen.left & -BLOCK_SIDE) - BLOCK_SIDE, seen.top};
    window.words = (size_t)((seen.right - window.left) >> BLOCK_SHIFT) + 2;
    window.height = (size_t)(seen.bottom - seen.top + 1);
    size_t words = window.words * window.height;
    stepper->cells = xgrow(stepper->cells, &stepper->cell_capacity, words, sizeof *stepper->cells);
    window.cells = memset(stepper->cells, 0, words * sizeof *stepper->cells);

    struct space_part parts[SPACE_MAX_PARTS];
    int count = space_cut(tiles->rule, seen, parts);
    for (const struct space_part *part = parts; part < parts + count; part++)
        for (int64_t y = part->cells.top >> BLOCK_SHIFT; y <= part->cells.bottom >> BLOCK_SHIFT;
             y++)
            for (int64_t x = part->cells.left >> BLOCK_SHIFT; x <= part->cells.right >> BLOCK_SHIFT;
                 x++) {
                const uint64_t *block = tiles_block(tiles, x, y);
                if (block)
                    copy_block_part(&window, part, block, x, y);
            }
    return window;
}

/* Where the first kind's sum for a top left cell lies, and how many bytes on the next row's does.
 */
struct range_sums {
    const char *corner;
    ptrdiff_t stride;
};

static struct range_sums sum_patch(struct tiles *tiles, struct life_box patch)
{
    struct range_stepper *stepper = tiles->stepper;
    struct range_window window = gather(tiles, patch);
    enum { CACHE_LINE = 64 };
    ptrdiff_t range = tiles->rule->range, margin = (range + 2 + 7) & -8,
              size = stepper->kernel->sum_size;
    ptrdiff_t stride = patch.right - patch.left + 1 + 2 * margin, offsets[SUM_KINDS] = {0};
    /* Above the window's rows is one of zeros, and a diagonal sum reads one place before that. */
    ptrdiff_t each = stride * ((ptrdiff_t)window.height + 1);
    size_t needed = (size_t)(each * __builtin_popcount(stepper->kinds) * size + CACHE_LINE);
    if (needed > stepper->sum_capacity) {
        free(stepper->sums);
        stepper->sum_capacity = needed + needed / 8;
        stepper->sums = xcalloc(stepper->sum_capacity, 1);
    }
    char *first = stepper->sums + CACHE_LINE - (uintptr_t)stepper->sums % CACHE_LINE;
    const uint8_t *cells = (const uint8_t *)window.cells + (patch.left - margin - window.left) / 8;
    for (ptrdiff_t kind = 0, offset = 0; kind < SUM_KINDS; kind++) {
        if (!(stepper->kinds >> kind & 1))
            continue;
        offsets[kind] = offset;
        char *zeros = memset(first + offset * size, 0, (size_t)(stride * size));
        offset += each;
        for (ptrdiff_t y = 0; y < (ptrdiff_t)window.height; y++) {
            ptrdiff_t above = kind == SUM_ALONG_ROW ? 0 : y * stride - sum_slope((int)kind);
            stepper->kernel->sum_row(cells + (size_t)y * window.words * 8, (size_t)stride / 8,
                                     zeros + above * size, zeros + (y + 1) * stride * size);
        }
    }
    for (int odd = 0; odd < 2; odd++)
        for (size_t i = 0; i < stepper->stencils[odd].count; i++) {
            const struct stencil_term *term = &stepper->stencils[odd].terms[i];
            stepper->reads[odd][i] =
                (struct sum_read){offsets[term->kind] + term->dy * stride + term->dx, term->weight};
        }
    return (struct range_sums){first + ((range + 1) * stride + margin) * size, stride * size};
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

/* `sums` is at the tile's left edge, in the row that lies `first_row` below its top. */
static struct block_lines step_tile(const struct tiles *tiles, const struct range_phase *phase,
                                    struct tile *tile, struct range_sums sums, int64_t first_row)
{
    const struct range_stepper *stepper = tiles->stepper;
    const struct range_kernel *kernel = stepper->kernel;
    const uint64_t *block = tile_block(tiles, tile);
    uint64_t *next = tile->cells + buffer_offset(tiles, !tiles->buffer);
    struct block_lines inside = block_lines_in(tile->x, tile->y, &tiles->space), changed = {0};
    for (uint64_t rows = tile->awake[tiles->buffer] & inside.rows; rows; rows &= rows - 1) {
        int y = __builtin_ctzll(rows);
        const char *row = sums.corner + (y - first_row) * sums.stride;
        uint64_t alive = kernel->count_row(row, stepper->reads[0], stepper->stencils[0].count,
                                           phase->sets, block[y]);
        if (stepper->reads[1]) {
            uint64_t odd = UINT64_C(0xaaaaaaaaaaaaaaaa) >> (y & 1);
            alive = (alive & ~odd) |
                    (odd & kernel->count_row(row, stepper->reads[1], stepper->stencils[1].count,
                                             phase->sets, block[y]));
        }
        uint64_t columns = store_row(tiles->kernel->coding, block + y,
                                     (alive ^ phase->complement) & inside.columns, next + y);
        changed.columns |= columns;
        changed.rows |= (uint64_t)(columns != 0) << y;
    }
    tile->awake[tiles->buffer] = 0;
    return changed;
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
        if (MAX_OF(across, down) >= MAX_PATCH_SIDE / BLOCK_SIDE ||
            summing_cost(tiles, box) > apart ||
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
    stepper->patch_count = 0;
    if (shard->done < awake->count)
        plan_patches(tiles, awake->items, shard->done, awake->count);
    for (size_t i = 0; i < stepper->patch_count; i++) {
        if (i && (run_must_pause(run) || tiles_memory(tiles) > run->memory_cap))
            return;
        struct range_patch patch = stepper->patches[i];
        struct range_sums sums = sum_patch(tiles, patch.box);
        run->work += summing_cost(tiles, patch.box) +
                     (int64_t)(patch.end - shard->done) * counting_cost(stepper);
        while (shard->done < patch.end) {
            struct tile *tile = awake->items[shard->done++];
            struct range_sums own = {sums.corner + (tile->x * BLOCK_SIDE - patch.box.left) *
                                                       stepper->kernel->sum_size,
                                     sums.stride};
            struct block_lines changed =
                step_tile(tiles, phase, tile, own, patch.box.top - tile->y * BLOCK_SIDE);
            if (!changed.rows)
                continue;
            tile->is_summarised[!tiles->buffer] = false;
            range_wake(tiles, (struct change){tile, changed}, !tiles->buffer);
        }
    }
}
