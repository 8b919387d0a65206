/* Golly's macrocell format: a quadtree, children first. It is read as a tree, never expanded. */
#include "engine/life/formats/reader.h"
#include "engine/life/tree/node.h"

enum { PICTURE_LEVEL = 3, PICTURE_SIDE = 8 };

/* One line of the file. Squares smaller than a block are kept as they were written. */
struct square {
    int level;
    bool is_picture;
    union {
        uint64_t picture;  /* a byte for each row */
        struct quad parts; /* states at level 1, and above that numbers of lines */
        uint32_t node;     /* from BLOCK_SHIFT up */
    };
};

struct macrocell_reader {
    struct reader *reader;
    struct square *squares; /* number 0 is the empty square of any level */
    size_t count, capacity;
};

static void paint(const struct macrocell_reader *file, const struct square *square, int x, int y,
                  uint64_t *block)
{
    int half = 1 << (square->level - 1);
    for (int row = 0; square->is_picture && row < PICTURE_SIDE; row++)
        block[y + row] |= (square->picture >> row * PICTURE_SIDE & 255) << x;
    for (int i = 0; !square->is_picture && i < 4; i++) {
        uint32_t part = square->parts.ids[i];
        if (part && square->level == 1)
            block_paint(block, file->reader->world->kernel.coding, y + i / 2,
                        UINT64_C(1) << (x + i % 2), (int)part);
        else if (part)
            paint(file, &file->squares[part], x + i % 2 * half, y + i / 2 * half, block);
    }
}

/* A block with the square, which is no larger, in its middle. */
static uint32_t block_around(const struct macrocell_reader *file, const struct square *square)
{
    struct life_world *world = file->reader->world;
    uint64_t block[BLOCK_MAX_WORDS];
    memset(block, 0, (size_t)world->kernel.coding.planes * BLOCK_SIDE * sizeof *block);
    int margin = (BLOCK_SIDE - (1 << square->level)) / 2;
    paint(file, square, margin, margin, block);
    return node_from_block(world->tree, block);
}

static bool read_picture_line(struct reader *reader, struct square *square)
{
    *square = (struct square){PICTURE_LEVEL, true, .picture = 0};
    int x = 0, y = 0;
    for (const char *at = reader->line.start; at < reader->line.end; at++) {
        if (*at != '.' && *at != '*' && *at != '$')
            return reader_fail_at_character(reader, at, "a macrocell file");
        if (y == PICTURE_SIDE || (x == PICTURE_SIDE && *at != '$'))
            return reader_fail(reader, "a leaf is larger than 8 by 8 cells");
        if (*at == '*')
            square->picture |= UINT64_C(1) << (y * PICTURE_SIDE + x);
        x = *at == '$' ? 0 : x + 1;
        y += *at == '$';
    }
    return true;
}

static bool check_part(const struct macrocell_reader *file, int64_t level, int64_t part)
{
    if (level == 1)
        return reader_check_state(file->reader, part);
    if (part < 0 || (size_t)part >= file->count)
        return reader_fail(file->reader, "node %lld has not been defined", (long long)part);
    return !part || file->squares[part].level == level - 1 ||
           reader_fail(file->reader, "node %lld is not half the size of this one", (long long)part);
}

static bool read_node_line(const struct macrocell_reader *file, struct square *square)
{
    struct line line = file->reader->line;
    int64_t numbers[5], count = 0;
    while (count < 5 && line_take_integer(&line, &numbers[count]))
        count++;
    if (count < 5 || !line_is_empty(line) || numbers[0] < 1)
        return reader_fail(file->reader,
                           "a node must be a level and four parts, as in \"4 0 1 0 2\"");
    if (numbers[0] > UINT8_MAX)
        return reader_fail(file->reader, "the pattern is more than 2^63 cells across");
    *square = (struct square){(int)numbers[0]};
    for (int i = 0; i < 4; i++) {
        int64_t part = numbers[i + 1];
        if (!check_part(file, square->level, part))
            return false;
        square->parts.ids[i] =
            square->level > BLOCK_SHIFT ? file->squares[part].node : (uint32_t)part;
    }
    if (square->level > BLOCK_SHIFT)
        square->node = node_join(file->reader->world->tree, square->level, square->parts);
    else if (square->level == BLOCK_SHIFT)
        square->node = block_around(file, square);
    return true;
}

static bool read_square(struct macrocell_reader *file)
{
    struct reader *reader = file->reader;
    struct life_world *world = reader_world(reader);
    if (!world->tree)
        world_hold(world, NULL, tree_create(&world->kernel));
    struct square square;
    if (!(is_digit(*reader->line.start) ? read_node_line(file, &square)
                                        : read_picture_line(reader, &square)))
        return false;
    file->squares = xgrow(file->squares, &file->capacity, file->count + 1, sizeof square);
    file->squares[file->count++] = square;
    return MAX_OF(tree_memory(world->tree), file->count * sizeof square) <=
               reader->options.memory_cap ||
           world_fail_for_memory(world, reader->err);
}

/* Golly's origin is one row above the middle of the root. */
static bool plant_root(const struct macrocell_reader *file)
{
    struct reader *reader = file->reader;
    struct tree *tree = reader->world->tree;
    const struct square *last = &file->squares[file->count - 1];
    for (const struct square *square = file->squares + 1; square < last; square++)
        if (square->level >= last->level)
            return reader_fail(reader,
                               "the last node is not the largest, so the file is cut short");
    struct reference root = {last->level < BLOCK_SHIFT ? block_around(file, last) : last->node,
                             MAX_OF(last->level, BLOCK_SHIFT)};
    if (!tree_set_root(tree, root) || tree_census(tree).bounds.bottom == LIFE_MAX_COORDINATE)
        return reader_fail(reader, "a cell lies more than 2^62 from the origin");
    if (!tree_move(tree, 0, 1, reader->options.memory_cap))
        return world_fail_for_memory(reader->world, reader->err);
    world_hold(reader->world, NULL, tree_copy(tree, tree->kernel));
    return true;
}

bool read_macrocell(struct reader *reader)
{
    struct macrocell_reader file = {reader, xcalloc(1, sizeof(struct square)), 1, 1};
    bool ok = true;
    while (ok && reader_next_line(reader)) {
        struct line line = reader->line;
        if (line_take(&line, "#R ") || line_take(&line, "#R\t"))
            ok = reader_take_rule(reader, line);
        else if (line_take(&line, "#G ") || line_take(&line, "#G\t"))
            ok = reader_take_generation(reader, &line);
        else if (line_take_whole(&line, "#H"))
            reader->own_spelling = line;
        else if (line_take(&line, "#FRAME"))
            note_omission(reader->notes, "timeline", "the file's recorded frames were left out");
        else if (line_is_comment(line) && !line_take_whole(&line, "#@"))
            note_comment(reader->notes, line);
        else if (!line_is_comment(reader->line) && !line_take(&line, "[M2]"))
            ok = read_square(&file);
    }
    ok = ok && (file.count == 1 || plant_root(&file));
    free(file.squares);
    return ok;
}
