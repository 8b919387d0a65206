#include "engine/life/block.h"

#include "engine/base/alloc.h"
#include "engine/base/random.h"

#include <string.h>

#define DIGEST_PRIME ((UINT64_C(1) << 61) - 1)

int block_get(const uint64_t *block, struct coding coding, int x, int y)
{
    unsigned bits = 0;
    for (int plane = 0; plane < coding.planes; plane++)
        bits |= (unsigned)(block[plane * BLOCK_SIDE + y] >> x & 1) << plane;
    return state_from_planes(coding, bits);
}

bool block_is_empty(const uint64_t *block, int planes)
{
    static const uint64_t nothing[BLOCK_MAX_WORDS];
    return memcmp(block, nothing, (size_t)planes * BLOCK_SIDE * sizeof *block) == 0;
}

struct block_lines block_occupied(const uint64_t *block, int planes)
{
    struct block_lines lines = {0};
    for (int y = BLOCK_SIDE - 1; y >= 0; y--) {
        uint64_t row = block_row(block, planes, y);
        lines.columns |= row;
        lines.rows = 2 * lines.rows + (row != 0);
    }
    return lines;
}

/* Written without a popcount instruction, which not every CPU has, so that it vectorises. */
static unsigned count_cells(const uint64_t rows[BLOCK_SIDE])
{
    uint64_t sums = 0;
    for (int y = 0; y < BLOCK_SIDE; y++) {
        uint64_t bits = rows[y] - (rows[y] >> 1 & 0x5555555555555555);
        bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
        bits = (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f;
        sums += (bits + (bits >> 8)) & 0x00ff00ff00ff00ff;
    }
    return (unsigned)(sums * 0x0001000100010001 >> 48);
}

/* Empty planes add nothing, so the same cells have the same digest under any number of states. */
static uint64_t digest_block(const uint64_t *block, int planes)
{
    uint64_t sum = 0, key = 0;
    for (int i = 0; i < planes * BLOCK_SIDE; i += 2) {
        key += 0x9e3779b97f4a7c15;
        uint64_t mixed = multiply_and_fold(block[i] ^ key, block[i + 1] ^ key ^ 0xd6e8feb86659fd93);
        sum += mixed & -(uint64_t)((block[i] | block[i + 1]) != 0);
    }
    return random_mix(sum) % (DIGEST_PRIME - 1) + 1;
}

struct block_summary block_summarise(const uint64_t *block, int planes)
{
    uint64_t merged[BLOCK_SIDE], columns = 0;
    const uint64_t *rows = planes > 1 ? merged : block;
    for (int y = 0; planes > 1 && y < BLOCK_SIDE; y++)
        merged[y] = block_row(block, planes, y);
    for (int y = 0; y < BLOCK_SIDE; y++)
        columns |= rows[y];
    if (!columns)
        return (struct block_summary){0};
    struct block_summary summary = {.digest = digest_block(block, planes),
                                    .population = (uint16_t)count_cells(rows),
                                    .left = (uint8_t)__builtin_ctzll(columns),
                                    .right = (uint8_t)(63 - __builtin_clzll(columns)),
                                    .bottom = BLOCK_SIDE - 1};
    while (!rows[summary.top])
        summary.top++;
    while (!rows[summary.bottom])
        summary.bottom--;
    return summary;
}

struct block_lines block_lines_in(int64_t x, int64_t y, const struct life_box *box)
{
    int64_t left = x * BLOCK_SIDE, top = y * BLOCK_SIDE;
    return (struct block_lines){bits_between(box->top - top, box->bottom - top),
                                bits_between(box->left - left, box->right - left)};
}

void block_erase(uint64_t *block, int planes, struct block_lines lines, bool inside)
{
    for (int i = 0; i < planes * BLOCK_SIDE; i++) {
        uint64_t crossing = lines.columns & -(lines.rows >> i % BLOCK_SIDE & 1);
        block[i] &= inside ? ~crossing : crossing;
    }
}

const uint64_t *block_recode(const uint64_t *block, struct coding from, struct coding to,
                             uint64_t *spare)
{
    if (coding_equal(from, to))
        return block;
    for (int y = 0; y < BLOCK_SIDE; y++) {
        uint64_t row[BLOCK_MAX_PLANES] = {0}, recoded[BLOCK_MAX_PLANES];
        for (int plane = 0; plane < from.planes; plane++)
            row[plane] = block[plane * BLOCK_SIDE + y];
        row_recode(from, to, row, recoded);
        for (int plane = 0; plane < to.planes; plane++)
            spare[plane * BLOCK_SIDE + y] = recoded[plane];
    }
    return spare;
}

static uint64_t move_row(uint64_t row, int dx)
{
    return dx >= 0 ? row << dx : row >> -dx;
}

void block_overlay(uint64_t *target, const uint64_t *block, int planes, int dx, int dy)
{
    for (int y = MAX_OF(0, -dy); y < MIN_OF(BLOCK_SIDE, BLOCK_SIDE - dy); y++) {
        uint64_t covered = move_row(block_row(block, planes, y), dx);
        for (int i = y; i < planes * BLOCK_SIDE; i += BLOCK_SIDE)
            target[i + dy] = (target[i + dy] & ~covered) | move_row(block[i], dx);
    }
}

uint64_t digest_add(uint64_t a, uint64_t b)
{
    return a + b >= DIGEST_PRIME ? a + b - DIGEST_PRIME : a + b;
}

uint64_t digest_multiply(uint64_t a, uint64_t b)
{
    life_count product = (life_count)a * b;
    return digest_add((uint64_t)product & DIGEST_PRIME, (uint64_t)(product >> 61));
}

uint64_t digest_bit_weight(int bit, bool of_y)
{
    return random_mix(2 * (uint64_t)bit + of_y + 1) >> 4;
}

uint64_t digest_place_weight(int64_t x, int64_t y)
{
    const uint64_t place_bits = UINT64_MAX >> BLOCK_SHIFT;
    uint64_t weights[2] = {1, 1};
    for (int of_y = 0; of_y < 2; of_y++)
        for (uint64_t bits = (uint64_t)(of_y ? y : x) & place_bits; bits; bits &= bits - 1)
            weights[of_y] =
                digest_multiply(weights[of_y], digest_bit_weight(__builtin_ctzll(bits), of_y));
    return digest_multiply(weights[0], weights[1]);
}

void census_add(struct block_counts *census, const struct block_counts *part)
{
    if (!part->blocks)
        return;
    const struct life_box *a = census->blocks ? &census->bounds : &part->bounds, *b = &part->bounds;
    census->bounds = (struct life_box){MIN_OF(a->left, b->left), MIN_OF(a->top, b->top),
                                       MAX_OF(a->right, b->right), MAX_OF(a->bottom, b->bottom)};
    census->population += part->population;
    census->digest = digest_add(census->digest, part->digest);
    census->blocks = MIN_OF(census->blocks + part->blocks, UINT32_MAX);
}
