/* Checkpoints, whose layout is in docs/internals/life.md. Stored ones must stay readable: a change
 * needs a new version. */
#include "engine/life/files.h"
#include "engine/life/id_map.h"
#include "engine/life/space.h"
#include "engine/life/state.h"
#include "engine/life/tree/node.h"

#include <zlib.h>

static const char magic[4] = "GHLW";

/* The second version only adds the rule's file, and is written only where there is one. */
enum { WITHOUT_RULE_FILE = 1, WITH_RULE_FILE = 2 };
enum { CHECKSUM_SIZE = 4, RAN_ON_HASHLIFE = 1, LEAF_BYTES = LEAF_SIDE * 4 };

static uint32_t checksum(const char *bytes, size_t size)
{
    return (uint32_t)crc32_z(0, (const Bytef *)bytes, size);
}

static void put_number(struct buffer *out, uint64_t number)
{
    for (; number >= 128; number >>= 7)
        buffer_append_byte(out, (int)(number & 127) | 128);
    buffer_append_byte(out, (int)number);
}

/* Two bytes mark which pairs of rows have cells. Each such pair is a byte that marks which of its
 * eight bytes have cells, and then those. */
static void put_plane(struct buffer *out, const uint32_t *rows)
{
    uint8_t bytes[2 + LEAF_BYTES / 8 + LEAF_BYTES + 1], *at = bytes + 2;
    unsigned pairs = 0;
    for (int pair = 0; pair < LEAF_SIDE / 2; pair++) {
        uint64_t cells = rows[2 * pair] | (uint64_t)rows[2 * pair + 1] << 32;
        if (!cells)
            continue;
        pairs |= 1u << pair;
        uint8_t *marks = at++;
        unsigned present = 0;
        for (int i = 0; i < 8; i++, cells >>= 8) {
            bool has_cells = (*at = (uint8_t)cells) != 0;
            present |= (unsigned)has_cells << i;
            at += has_cells;
        }
        *marks = (uint8_t)present;
    }
    bytes[0] = (uint8_t)pairs;
    bytes[1] = (uint8_t)(pairs >> 8);
    buffer_append(out, bytes, (size_t)(at - bytes));
}

struct checkpoint_writer {
    const struct tree *tree;
    struct buffer *out;
    struct id_map numbers; /* of the records written, from 1 */
    uint64_t count;
};

static void put_quarter(struct checkpoint_writer *saving, uint32_t id)
{
    uint32_t spare[LEAF_MAX_WORDS];
    const uint32_t *quarter = quarter_at(saving->tree, id, spare);
    for (int plane = 0; plane < saving->tree->kernel->coding.planes; plane++)
        put_plane(saving->out, quarter + plane * LEAF_SIDE);
}

static uint64_t put_square(struct checkpoint_writer *saving, uint32_t id, int level)
{
    uint64_t key = (uint64_t)id << 1 | (level == LEAF_SHIFT), parts[4];
    uint64_t number = id ? *id_map_at(&saving->numbers, key) : 0;
    if (number || !id)
        return number;
    for (int i = 0; level > LEAF_SHIFT && i < 4; i++)
        parts[i] = put_square(saving, node_at(saving->tree, id)->children.ids[i], level - 1);
    number = *id_map_at(&saving->numbers, key) = ++saving->count;
    buffer_append_byte(saving->out, level);
    if (level > LEAF_SHIFT)
        for (int i = 0; i < 4; i++)
            put_number(saving->out, parts[i] ? number - parts[i] : 0);
    else
        put_quarter(saving, id);
    return number;
}

void life_world_save(struct life_world *world, struct buffer *out)
{
    size_t start = out->size;
    buffer_append(out, magic, sizeof magic);
    const char *source = life_rule_source(&world->rule);
    buffer_append_byte(out, source ? WITH_RULE_FILE : WITHOUT_RULE_FILE);
    buffer_append_byte(out, world->tree ? RAN_ON_HASHLIFE : 0);
    put_number(out, (uint64_t)world->generation);
    buffer_append(out, world->rule.text, strlen(world->rule.text) + 1);
    if (source)
        buffer_append(out, source, strlen(source) + 1);

    struct tree *built = NULL;
    struct checkpoint_writer saving = {world->tree, out};
    if (!saving.tree)
        saving.tree = built = world_copy_as_tree(world, &world->kernel);
    put_square(&saving, saving.tree->root.id, saving.tree->root.level);
    id_map_free(&saving.numbers);
    tree_destroy(built);
    buffer_append_le(out, checksum(out->data + start, out->size - start), CHECKSUM_SIZE);
}

/* Reading past the end gives zeros and marks the bytes as damaged. */
struct checkpoint_reader {
    const uint8_t *at, *end;
    bool is_damaged;
};

static unsigned take_byte(struct checkpoint_reader *loading)
{
    loading->is_damaged |= loading->at == loading->end;
    return loading->is_damaged ? 0 : *loading->at++;
}

/* At most 63 bits. */
static uint64_t take_number(struct checkpoint_reader *loading)
{
    uint64_t number = 0;
    for (int shift = 0; shift < 63; shift += 7) {
        unsigned byte = take_byte(loading);
        number |= (uint64_t)(byte & 127) << shift;
        if (byte < 128)
            return number;
    }
    loading->is_damaged = true;
    return 0;
}

static uint32_t take_leaf(struct checkpoint_reader *loading, struct tree *tree)
{
    uint32_t leaf[LEAF_MAX_WORDS];
    struct coding coding = tree->kernel->coding;
    memset(leaf, 0, (size_t)coding.planes * LEAF_SIDE * sizeof *leaf);
    for (int plane = 0; plane < tree->kernel->coding.planes; plane++) {
        unsigned pairs = take_byte(loading);
        for (pairs |= take_byte(loading) << 8; pairs; pairs &= pairs - 1) {
            uint32_t *rows = leaf + plane * LEAF_SIDE + 2 * __builtin_ctz(pairs);
            for (unsigned present = take_byte(loading); present; present &= present - 1) {
                int i = __builtin_ctz(present);
                rows[i / 4] |= take_byte(loading) << i % 4 * 8;
            }
        }
    }
    /* No cell may be in a state that the rule lacks, whatever the bytes said. */
    for (int y = 0; coding.planes > 1 && y < LEAF_SIDE; y++) {
        uint64_t row[BLOCK_MAX_PLANES], valid[BLOCK_MAX_PLANES];
        for (int plane = 0; plane < coding.planes; plane++)
            row[plane] = leaf[plane * LEAF_SIDE + y];
        row_recode(coding, coding, row, valid);
        for (int plane = 0; plane < coding.planes; plane++)
            leaf[plane * LEAF_SIDE + y] = (uint32_t)valid[plane];
    }
    return quarter_intern(tree, leaf);
}

static uint32_t take_node(struct checkpoint_reader *loading, struct tree *tree, int level,
                          const struct reference_list *records)
{
    struct quad children = {0};
    for (int i = 0; i < 4; i++) {
        uint64_t back = take_number(loading);
        if (back && back <= records->count &&
            records->items[records->count - back].level == level - 1)
            children.ids[i] = records->items[records->count - back].id;
        else if (back)
            loading->is_damaged = true;
    }
    return node_join(tree, level, children);
}

static bool take_cells(struct checkpoint_reader *loading, struct tree *tree)
{
    struct reference_list records = {0};
    struct reference last = tree->root;
    while (loading->at < loading->end && !loading->is_damaged) {
        last.level = (int)take_byte(loading);
        loading->is_damaged |= last.level < LEAF_SHIFT || last.level > TREE_MAX_LEVEL;
        last.id = last.level <= LEAF_SHIFT ? take_leaf(loading, tree)
                                           : take_node(loading, tree, last.level, &records);
        reference_list_add(&records, last.id, last.level);
    }
    free(records.items);
    return !loading->is_damaged && last.level >= TREE_MIN_LEVEL && tree_set_root(tree, last);
}

/* NULL if it has no end. */
static const char *take_text(struct checkpoint_reader *loading)
{
    const uint8_t *start = loading->at, *end = memchr(start, 0, (size_t)(loading->end - start));
    loading->at = end ? end + 1 : loading->end;
    return end ? (const char *)start : NULL;
}

static struct life_world *take_world(struct checkpoint_reader *loading, size_t memory_cap)
{
    unsigned version = take_byte(loading);
    bool ran_on_hashlife = take_byte(loading) & RAN_ON_HASHLIFE;
    int64_t generation = (int64_t)take_number(loading);
    const char *text = take_text(loading);
    const char *source = version == WITH_RULE_FILE ? take_text(loading) : NULL;
    struct life_rule rule;
    struct error ignored;
    if (!version || !text ||
        !(source ? life_rule_open(text, source, NULL, &rule, &ignored)
                 : life_rule_parse(text, &rule, &ignored)))
        return NULL;

    struct life_world *world = life_world_create(&rule, memory_cap);
    life_rule_close(&rule);
    world->generation = generation;
    world_hold(world, NULL, tree_create(&world->kernel));
    struct life_box space = space_box(&rule), bounds;
    if (!take_cells(loading, world->tree) ||
        (life_world_bounds(world, &bounds) && !box_encloses(&space, &bounds))) {
        life_world_destroy(world);
        return NULL;
    }
    if (!ran_on_hashlife && world_fits_tiles(world, memory_cap))
        handover_continue(world, NULL);
    return world;
}

struct life_world *life_world_load(const char *bytes, size_t size, size_t memory_cap,
                                   struct error *err)
{
    struct life_world *world = NULL;
    if (size > sizeof magic + CHECKSUM_SIZE && memcmp(bytes, magic, sizeof magic) == 0) {
        const uint8_t *start = (const uint8_t *)bytes, *end = start + size - CHECKSUM_SIZE;
        uint32_t stored = end[0] | end[1] << 8 | end[2] << 16 | (uint32_t)end[3] << 24;
        bool is_whole = stored == checksum(bytes, size - CHECKSUM_SIZE);
        if (is_whole && start[sizeof magic] > WITH_RULE_FILE) {
            error_format(err, ERR_INTERNAL, "bad_checkpoint",
                         "the checkpoint is of version %d, from a later release",
                         start[sizeof magic]);
            return NULL;
        }
        if (is_whole)
            world = take_world(&(struct checkpoint_reader){start + sizeof magic, end}, memory_cap);
    }
    if (!world)
        error_format(err, ERR_INTERNAL, "bad_checkpoint", "the checkpoint is damaged");
    return world;
}
