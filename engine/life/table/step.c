/* Running a table, a cell at a time, on cells spread out to a byte each. */
#include "engine/life/kernel/kernel.h"
#include "engine/life/table/table.h"

#include <endian.h>
#include <string.h>

/* Three cells of each of three rows, with the leftmost in the low byte. */
struct window {
    uint32_t above, level, below;
};

/* What the lookups of one call share. */
struct table_lookup {
    const struct life_table *table;
    _Atomic uint64_t *memo;
    struct window mask;
};

static struct table_lookup lookup_for(const struct life_table *table)
{
    static const struct window masks[] = {[LIFE_MOORE] = {0xffffff, 0xffffff, 0xffffff},
                                          [LIFE_VON_NEUMANN] = {0xff00, 0xffffff, 0xff00},
                                          [LIFE_HEXAGONAL] = {0xffff, 0xffffff, 0xffff00}};
    return (struct table_lookup){table, table->memo, masks[table->neighbourhood]};
}

static __attribute__((noinline)) uint8_t work_out(const struct life_table *table,
                                                  const uint8_t *cell, int stride)
{
    uint8_t cells[TABLE_MAX_INPUTS];
    for (int row = 0; row < 3; row++)
        memcpy(cells + 3 * row, cell + (row - 1) * stride - 1, 3);
    return (uint8_t)table->next_state(table, cells);
}

static inline uint32_t four_cells(const uint8_t *cells)
{
    uint32_t bytes;
    memcpy(&bytes, cells, sizeof bytes);
    return le32toh(bytes);
}

/* Nine cells are 72 bits. An entry holds 56 of them over the answer, and its place in the memo
 * accounts for the other 16. It holds their complement, so that 0 can stand for no entry. */
static inline uint8_t next_of(const struct table_lookup *lookup, const uint8_t *cell, int stride)
{
    uint64_t above = four_cells(cell - stride - 1) & lookup->mask.above;
    uint64_t level = four_cells(cell - 1) & lookup->mask.level;
    uint64_t below = four_cells(cell + stride - 1) & lookup->mask.below;
    uint64_t key = ~(above << 8 | level << 32 | below << 56 | UINT8_MAX);
    _Atomic uint64_t *slot = &lookup->memo[(key * 0x9e3779b97f4a7c15 >> 48) ^ below >> 8];
    uint64_t entry = atomic_load_explicit(slot, memory_order_relaxed);
    if (__builtin_expect((entry ^ key) <= UINT8_MAX && key, true))
        return (uint8_t)entry;
    uint8_t state = work_out(lookup->table, cell, stride);
    atomic_store_explicit(slot, key | state, memory_order_relaxed);
    return state;
}

enum { MARGIN = 8, ROW_BYTES = BLOCK_SIDE + 2 * MARGIN };

/* Row `y` of the middle block, from -1 to 64, with a cell more at each end. Returns the columns
 * that have a cell in or beside them. */
static uint64_t spread_row(const uint64_t *const *around, size_t offset, int planes, int y,
                           uint8_t *bytes)
{
    const uint64_t *const *blocks = around + CENTRE + 3 * (y >> BLOCK_SHIFT);
    uint64_t states[BLOCK_SIDE / 8] = {0}, any = 0, west = 0, east = 0;
    for (int plane = 0; plane < planes; plane++) {
        size_t at = offset + (size_t)plane * BLOCK_SIDE + (size_t)(y & 63);
        uint64_t row = blocks[0][at];
        any |= row;
        west |= blocks[-1][at] >> 63 << plane;
        east |= (blocks[1][at] & 1) << plane;
        for (int i = 0; row && i < BLOCK_SIDE / 8; i++)
            states[i] |= htole64(bits_to_bytes(row >> 8 * i) << plane);
    }
    memcpy(bytes, states, sizeof states);
    bytes[-1] = (uint8_t)west;
    bytes[BLOCK_SIDE] = (uint8_t)east;
    return any | any << 1 | any >> 1 | (west != 0) | (uint64_t)(east != 0) << 63;
}

/* Returns the columns that changed in the row at `next`. */
static uint64_t step_row(const struct table_lookup *lookup, const uint8_t *cells, uint64_t columns,
                         int planes, uint64_t *next)
{
    uint64_t words[BLOCK_MAX_PLANES] = {0}, changed = 0;
    for (int x = 0; x < BLOCK_SIDE; x += 8) {
        if (!(columns >> x & 255))
            continue;
        uint64_t states = 0;
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            states |= (uint64_t)next_of(lookup, cells + x + i, ROW_BYTES) << 8 * i;
        for (int plane = 0; plane < planes; plane++)
            words[plane] |= bytes_to_bits(states >> plane) << x;
    }
    for (int plane = 0; plane < planes; plane++) {
        changed |= next[plane * BLOCK_SIDE] ^ words[plane];
        next[plane * BLOCK_SIDE] = words[plane];
    }
    return changed;
}

static void step_block(const struct transition *transition, size_t offset, struct block_task *task)
{
    struct table_lookup lookup = lookup_for(transition->table);
    uint8_t cells[BLOCK_SIDE + 2][ROW_BYTES];
    uint64_t near[BLOCK_SIDE + 2];
    task->changes = (struct row_changes){0};
    int spread = -1;
    for (uint64_t rows = task->rows; rows; rows &= rows - 1) {
        int y = __builtin_ctzll(rows);
        for (spread = spread > y - 1 ? spread : y - 1; spread <= y + 1; spread++) {
            cells[spread + 1][MARGIN + BLOCK_SIDE + 1] = 0;
            near[spread + 1] = spread_row(task->around, offset, transition->planes, spread,
                                          cells[spread + 1] + MARGIN);
        }
        uint64_t columns =
            step_row(&lookup, (const uint8_t *)cells + (y + 1) * ROW_BYTES + MARGIN,
                     near[y] | near[y + 1] | near[y + 2], transition->planes, task->next + y);
        task->changes.any |= (uint64_t)(columns != 0) << y;
        task->changes.left |= (columns & 1) << y;
        task->changes.right |= columns >> 63 << y;
    }
}

static void step_blocks(const struct transition *transition, size_t offset,
                        struct block_task *tasks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        step_block(transition, offset, &tasks[i]);
}

static void step_leaves(const struct transition *first, const struct transition *second,
                        const uint32_t *const leaves[4], int generations, uint32_t *middle)
{
    (void)second;
    enum { HALF = TABLE_LEAF_SIDE, SIDE = 2 * HALF, RIM = HALF / 2 };
    struct table_lookup lookup = lookup_for(first->table);
    uint8_t squares[2][SIDE * SIDE + sizeof(uint32_t)] = {0};
    for (int i = 0; i < 4; i++)
        for (int y = 0; y < HALF; y++)
            memcpy(squares[0] + (i / 2 * HALF + y) * SIDE + i % 2 * HALF,
                   (const char *)leaves[i] + y * HALF, HALF);
    for (int done = 0; done < generations; done++) {
        /* Only the cells that can still reach the middle. */
        int skipped = RIM - (generations - 1 - done);
        for (int y = skipped; y < SIDE - skipped; y++)
            for (int at = y * SIDE + skipped; at < (y + 1) * SIDE - skipped; at++)
                squares[~done & 1][at] = next_of(&lookup, squares[done & 1] + at, SIDE);
    }
    for (int y = 0; y < HALF; y++)
        memcpy((char *)middle + y * HALF, squares[generations & 1] + (RIM + y) * SIDE + RIM, HALF);
}

const struct kernel_path kernel_for_tables = {"table", NULL, step_blocks, step_leaves};
