/* The formats that go row by row: RLE and plaintext. */
#include "engine/life/formats/writer.h"
#include "engine/life/id_map.h"

#include <inttypes.h>

enum { MAX_LINE_LENGTH = 70, STATES_PER_PREFIX = 24 };

/* A square in a strip that crosses the whole pattern. */
struct piece {
    int64_t x;
    uint32_t id;
};

struct rows {
    const struct writer *writer;
    void (*put)(struct rows *rows, int64_t length, int state); /* state -1 ends rows */
    int64_t left;
    int64_t x, y;   /* where the output has got to, with the waiting run */
    int64_t length; /* of the run that waits to see if it goes on */
    int state;
    size_t line_start;
};

static void put_token(struct rows *rows, const char *token, size_t size)
{
    struct buffer *out = rows->writer->out;
    if (out->size - rows->line_start + size > MAX_LINE_LENGTH) {
        buffer_append_byte(out, '\n');
        rows->line_start = out->size;
    }
    buffer_append(out, token, size);
}

static void put_rle(struct rows *rows, int64_t length, int state)
{
    char token[24], *end = token + sizeof token, *at = end;
    if (state < 0)
        *--at = '$';
    else if (rows->writer->world->rule.states == 2)
        *--at = state ? 'o' : 'b';
    else
        *--at = (char)(state ? 'A' + (state - 1) % STATES_PER_PREFIX : '.');
    if (state > STATES_PER_PREFIX)
        *--at = (char)('p' + (state - 1) / STATES_PER_PREFIX - 1);
    for (int64_t rest = length > 1 ? length : 0; rest; rest /= 10)
        *--at = (char)('0' + rest % 10);
    put_token(rows, at, (size_t)(end - at));
}

/* An empty row gets a dot, because some programs skip blank lines. */
static void put_plaintext(struct rows *rows, int64_t length, int state)
{
    const struct writer *writer = rows->writer;
    for (int64_t i = 0; i < length && writer->out->size <= writer->max_end; i++)
        buffer_append_text(writer->out, state < 0 ? (i ? ".\n" : "\n") : state ? "O" : ".");
}

static void flush_run(struct rows *rows)
{
    if (rows->length)
        rows->put(rows, rows->length, rows->state);
    rows->length = 0;
}

static void add_run(struct rows *rows, int64_t x, int64_t y, int length, int state)
{
    if (x != rows->x || y != rows->y || state != rows->state)
        flush_run(rows);
    if (y > rows->y) {
        rows->put(rows, y - rows->y, -1);
        rows->x = rows->left;
    }
    if (x > rows->x)
        rows->put(rows, x - rows->x, 0);
    rows->x = x + length;
    rows->y = y;
    rows->length += length;
    rows->state = state;
}

/* `words` is a row of a quarter, whose first cell is at (left, y). */
static void add_quarter_row(struct rows *rows, const uint32_t *words, int64_t left, int64_t y)
{
    const struct tree *tree = rows->writer->tree;
    uint64_t rest = 0;
    for (int plane = 0; plane < tree->kernel->coding.planes; plane++)
        rest |= words[plane * LEAF_SIDE];
    while (rest) {
        int x = __builtin_ctzll(rest);
        uint64_t alike = rest;
        unsigned bits = 0;
        for (int plane = 0; plane < tree->kernel->coding.planes; plane++) {
            uint32_t word = words[plane * LEAF_SIDE];
            bits |= (word >> x & 1) << plane;
            alike &= word >> x & 1 ? word : ~word;
        }
        int length = __builtin_ctzll(~(alike >> x));
        add_run(rows, left + x, y, length, state_from_planes(tree->kernel->coding, bits));
        rest &= UINT64_MAX << (x + length);
    }
}

static bool add_quarters(struct rows *rows, const struct piece *pieces, size_t count, int64_t top)
{
    const struct writer *writer = rows->writer;
    size_t words = (size_t)writer->tree->kernel->coding.planes * LEAF_SIDE;
    /* A strip may be very long, but then it repeats a few quarters. */
    struct id_map places = {0};
    size_t capacity = words;
    uint32_t *cells = xmalloc(capacity * sizeof *cells),
             *numbers = xmalloc(count * sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        uint64_t *place = id_map_at(&places, pieces[i].id);
        if (!*place) {
            cells = xgrow(cells, &capacity, (*place = places.count) * words, sizeof *cells);
            uint32_t *copy = cells + (*place - 1) * words;
            memmove(copy, quarter_at(writer->tree, pieces[i].id, copy), words * sizeof *cells);
        }
        numbers[i] = (uint32_t)(*place - 1);
    }
    for (int row = 0; row < LEAF_SIDE && writer->out->size <= writer->max_end; row++)
        for (size_t i = 0; i < count; i++)
            add_quarter_row(rows, cells + numbers[i] * words + row, pieces[i].x, top + row);
    id_map_free(&places);
    free(numbers);
    free(cells);
    return writer->out->size <= writer->max_end;
}

static bool add_strip(struct rows *rows, const struct piece *pieces, size_t count, int level,
                      int64_t top)
{
    const struct writer *writer = rows->writer;
    if (level == LEAF_SHIFT)
        return add_quarters(rows, pieces, count, top);
    int64_t half = INT64_C(1) << (level - 1);
    struct piece *halves = xmalloc(2 * count * sizeof *halves);
    bool ok = true;
    for (int lower = 0; ok && lower < 2; lower++) {
        size_t found = 0;
        for (size_t i = 0; i < 2 * count; i++) {
            uint32_t id = node_at(writer->tree, pieces[i / 2].id)->children.ids[2 * lower + i % 2];
            if (id)
                halves[found++] = (struct piece){pieces[i / 2].x + (i % 2 ? half : 0), id};
        }
        ok = !found || add_strip(rows, halves, found, level - 1, top + lower * half);
    }
    free(halves);
    return ok;
}

static bool add_all(struct rows *rows, const struct block_counts *census)
{
    /* Bounds the time and memory spent on a pattern that could hardly fit. */
    enum { MAX_BLOCKS = 1 << 24 };
    const struct writer *writer = rows->writer;
    if (census->blocks > MIN_OF(MAX_BLOCKS, writer->max_end))
        return false;
    struct reference root = writer->tree->root;
    int64_t corner = quadrant_edge(0, 1, root.level);
    rows->left = rows->x = census->bounds.left;
    rows->y = census->bounds.top;
    rows->line_start = writer->out->size;
    bool ok = add_strip(rows, &(struct piece){corner, root.id}, 1, root.level, corner);
    flush_run(rows);
    return ok;
}

bool write_rle(const struct writer *writer)
{
    struct block_counts census = tree_census(writer->tree);
    struct life_box box = census.blocks ? census.bounds : (struct life_box){0, 0, -1, -1};
    buffer_printf(writer->out, "#CXRLE Pos=%" PRId64 ",%" PRId64, box.left, box.top);
    if (writer->world->generation)
        buffer_printf(writer->out, " Gen=%" PRId64, writer->world->generation);
    buffer_append_byte(writer->out, '\n');
    write_credits(writer);
    char rule[LIFE_RULE_TEXT_SIZE];
    write_rule_for_golly(writer, rule);
    buffer_printf(writer->out, "x = %" PRId64 ", y = %" PRId64 ", rule = %s\n",
                  box.right - box.left + 1, box.bottom - box.top + 1, rule);
    struct rows rows = {writer, put_rle};
    bool ok = add_all(&rows, &census);
    put_token(&rows, "!", 1);
    buffer_append_byte(writer->out, '\n');
    if (writer->rule_source)
        buffer_printf(writer->out, "\n%s", writer->rule_source);
    return ok;
}

bool write_plaintext(const struct writer *writer)
{
    struct block_counts census = tree_census(writer->tree);
    if ((uint64_t)MAX_OF(census.bounds.right - census.bounds.left,
                         census.bounds.bottom - census.bounds.top) > writer->max_end)
        return false;
    write_marked_lines(writer->out, "!Name:", writer->credits.name);
    write_marked_lines(writer->out, "!Author:", writer->credits.author);
    buffer_printf(writer->out, "!Rule: %s\n", writer->world->rule.text);
    write_marked_lines(writer->out, "!", writer->credits.comments);
    bool ok = add_all(&(struct rows){writer, put_plaintext}, &census);
    buffer_append_text(writer->out, census.blocks ? "\n" : ".\n");
    return ok;
}
