/* The @TREE section of a rule file: a decision tree that asks for one cell at each level. */
#include "engine/base/alloc.h"
#include "engine/life/table/rule_reader.h"

static const uint8_t eight_and_self[] = {AT_NW, AT_NE, AT_SW, AT_SE,  AT_N,
                                         AT_W,  AT_E,  AT_S,  AT_SELF};

static int follow_tree(const struct life_table *table, const uint8_t cells[TABLE_MAX_INPUTS])
{
    uint32_t at = table->root;
    for (int i = 0; i < table->input_count; i++)
        at = table->branches[at + cells[table->inputs[i]]];
    return (int)at;
}

struct tree_section {
    int64_t declared_nodes;
    struct buffer depths; /* a byte for each node so far */
    size_t capacity;
};

static bool read_setting(struct rule_reader *reader, struct tree_section *section)
{
    struct life_table *table = reader->table;
    struct line line = reader->line;
    int64_t count;
    if (section->depths.size)
        return rule_reader_fail(reader, "a node starts with its depth");
    if (line_take(&line, "num_states") && line_take(&line, "="))
        return rule_reader_take_states(reader, line);
    if (line_take(&line, "num_nodes") && line_take(&line, "=") &&
        line_take_integer(&line, &section->declared_nodes))
        return true;
    if (!line_take(&line, "num_neighbors") || !line_take(&line, "=") ||
        !line_take_integer(&line, &count) || (count != 4 && count != 8))
        return rule_reader_fail(
            reader, "a tree starts with num_states=N, num_neighbors=4 or 8, and num_nodes=N");
    table->input_count = (int)count + 1;
    table->inputs = eight_and_self + 8 - count;
    table->neighbourhood = count == 4 ? LIFE_VON_NEUMANN : LIFE_MOORE;
    return true;
}

static bool read_node(struct rule_reader *reader, struct tree_section *section)
{
    struct life_table *table = reader->table;
    struct line line = reader->line;
    size_t count = section->depths.size, states = (size_t)table->states;
    int64_t depth, child;
    if (!states || !table->inputs)
        return rule_reader_fail(reader, "num_states and num_neighbors must come before the nodes");
    if (!line_take_integer(&line, &depth) || depth < 1 || depth > table->input_count)
        return rule_reader_fail(reader, "a node's depth is from 1 to %d", table->input_count);
    table->branches =
        xgrow(table->branches, &section->capacity, (count + 1) * states, sizeof *table->branches);
    table->root = (uint32_t)(count * states);
    for (size_t i = 0; i < states; i++) {
        if (!line_take_integer(&line, &child))
            return rule_reader_fail(reader, "a node needs its depth and %zu children", states);
        if (depth == 1 && (uint64_t)child >= states)
            return rule_reader_fail(reader, "there is no state %lld", (long long)child);
        if (depth > 1 && ((uint64_t)child >= count || section->depths.data[child] != depth - 1))
            return rule_reader_fail(reader, "node %lld is not an earlier one of depth %d",
                                    (long long)child, (int)depth - 1);
        table->branches[table->root + i] = (uint32_t)((size_t)child * (depth == 1 ? 1 : states));
    }
    buffer_append_byte(&section->depths, (int)depth);
    return line_is_empty(line) ||
           rule_reader_fail(reader, "a node has more than %zu children", states);
}

bool read_tree(struct rule_reader *reader)
{
    struct life_table *table = reader->table;
    struct tree_section section = {0};
    bool ok = true;
    while (ok && rule_reader_next(reader))
        ok = is_digit(*reader->line.start) ? read_node(reader, &section)
                                           : read_setting(reader, &section);
    size_t count = section.depths.size;
    if (ok && (!count || count != (size_t)section.declared_nodes ||
               section.depths.data[count - 1] != table->input_count))
        ok = rule_reader_fail(reader, "the tree must have num_nodes nodes, and end with its root");
    buffer_free(&section.depths);
    table->next_state = follow_tree;
    table->memory += section.capacity * sizeof *table->branches;
    return ok;
}
