/* Golly's macrocell format, with leaves of 8 by 8 cells for two states and 2 by 2 for more. */
#include "engine/life/formats/writer.h"
#include "engine/life/id_map.h"

#include <inttypes.h>

enum { PICTURE_LEVEL = 3, PICTURE_SIDE = 8 };

struct macrocell_writer {
    const struct writer *writer;
    /* Holds each line as a node. Its ids count up from 1, just as the file's numbers do. */
    struct tree *lines;
    struct id_map numbers; /* of the nodes of the pattern */
};

static void put_picture(struct buffer *out, uint64_t picture)
{
    for (; picture; picture >>= PICTURE_SIDE) {
        for (unsigned row = picture & 255; row; row >>= 1)
            buffer_append_byte(out, row & 1 ? '*' : '.');
        buffer_append_byte(out, '$');
    }
    buffer_append_byte(out, '\n');
}

/* Writes the line unless it has been written, and returns its number. */
static uint32_t put_line(struct macrocell_writer *file, int level, struct quad parts)
{
    uint32_t unused = file->lines->nodes.next, number = node_join(file->lines, level, parts);
    const uint32_t *ids = parts.ids;
    if (number != unused)
        return number;
    if (level == PICTURE_LEVEL && file->lines->kernel->coding.planes == 1)
        put_picture(file->writer->out, ids[0] | (uint64_t)ids[1] << 32);
    else
        buffer_printf(file->writer->out, "%d %" PRIu32 " %" PRIu32 " %" PRIu32 " %" PRIu32 "\n",
                      level, ids[0], ids[1], ids[2], ids[3]);
    return number;
}

static uint32_t put_cells(struct macrocell_writer *file, const uint64_t *block, int level, int x,
                          int y)
{
    int planes = file->lines->kernel->coding.planes;
    struct quad parts = {0};
    if (level == 0)
        return (uint32_t)block_get(block, file->lines->kernel->coding, x, y);
    if (level == PICTURE_LEVEL && planes == 1)
        for (int row = 0; row < PICTURE_SIDE; row++)
            parts.ids[row / 4] |= (uint32_t)(block[y + row] >> x & 255) << row % 4 * PICTURE_SIDE;
    else
        for (int i = 0, half = 1 << (level - 1); i < 4; i++)
            parts.ids[i] = put_cells(file, block, level - 1, x + i % 2 * half, y + i / 2 * half);
    return put_line(file, level, parts);
}

static uint32_t put_node(struct macrocell_writer *file, uint32_t id)
{
    const struct writer *writer = file->writer;
    uint32_t number = id ? (uint32_t)*id_map_at(&file->numbers, id) : 0;
    if (number || !id || writer->out->size > writer->max_end)
        return number;
    struct node node = *node_at(writer->tree, id);
    if (node.level == BLOCK_SHIFT) {
        uint64_t block[BLOCK_MAX_WORDS];
        node_to_block(writer->tree, id, block);
        number = put_cells(file, block, BLOCK_SHIFT, 0, 0);
    } else {
        for (int i = 0; i < 4; i++)
            node.children.ids[i] = put_node(file, node.children.ids[i]);
        number = put_line(file, node.level, node.children);
    }
    *id_map_at(&file->numbers, id) = number;
    return number;
}

bool write_macrocell(const struct writer *writer)
{
    const struct life_world *world = writer->world;
    /* Golly's origin is one row above the middle of the root. */
    if (!tree_move(writer->tree, 0, -1, MAX_OF(world->memory_cap, 4 * tree_memory(writer->tree))))
        return false;
    char rule[LIFE_RULE_TEXT_SIZE];
    buffer_append_text(writer->out, "[M2] (gridhall)\n");
    write_rule_for_golly(writer, rule);
    buffer_printf(writer->out, "#R %s\n", rule);
    if (world->generation)
        buffer_printf(writer->out, "#G %" PRId64 "\n", world->generation);
    write_credits(writer);
    /* The format has no place for a rule file, so it goes in comments that only we read. */
    write_marked_lines(writer->out, "#@", writer->rule_source);
    struct macrocell_writer file = {writer, tree_create(&world->kernel)};
    put_node(&file, writer->tree->root.id);
    id_map_free(&file.numbers);
    tree_destroy(file.lines);
    return true;
}
