#include "server/games/gomoku/studies/tree.h"

#include "engine/base/alloc.h"
#include "engine/base/buffer.h"
#include "engine/gomoku/records/record.h"
#include "server/games/gomoku/study/findings.h"
#include "server/runtime/fields.h"

#include <string.h>

void tree_clear(struct move_node *root)
{
    for (struct move_node *child = root->child, *next; child; child = next) {
        next = child->sibling;
        tree_clear(child);
        free(child);
    }
    free(root->comment);
    json_decref(root->properties);
    *root = (struct move_node){0};
}

struct tree_size tree_measure(const struct move_node *root)
{
    struct tree_size size = {0, root->comment ? strlen(root->comment) : 0};
    if (root->properties)
        size.text_bytes += json_dumpb(root->properties, NULL, 0, JSON_COMPACT);
    for (const struct move_node *child = root->child; child; child = child->sibling) {
        struct tree_size part = tree_measure(child);
        size.moves += part.moves + 1;
        size.text_bytes += part.text_bytes;
    }
    return size;
}

static int point_of(const json_t *line, size_t index)
{
    int point = GOMOKU_PASS;
    gomoku_point_from_name(json_string_value(json_array_get(line, index)), GOMOKU_MAX_SIZE, &point);
    return point;
}

/* The link to the child for `point`, or else the null one at the end. */
static struct move_node **link_to(struct move_node *node, int point)
{
    struct move_node **link = &node->child;
    while (*link && (*link)->point != point)
        link = &(*link)->sibling;
    return link;
}

static struct move_node *step_to(struct move_node *node, int point)
{
    struct move_node **link = link_to(node, point);
    if (!*link)
        *link = xmemdup(&(struct move_node){point}, sizeof **link);
    return *link;
}

const struct move_node *tree_follow(const struct move_node *root, const json_t *line,
                                    size_t *missing)
{
    size_t length = json_array_size(line);
    for (*missing = length; *missing; --*missing) {
        const struct move_node *child = root->child;
        for (int point = point_of(line, length - *missing); child && child->point != point;)
            child = child->sibling;
        if (!child)
            break;
        root = child;
    }
    return root;
}

struct move_node *tree_extend(struct move_node *root, const json_t *line)
{
    for (size_t i = 0; i < json_array_size(line); i++)
        root = step_to(root, point_of(line, i));
    return root;
}

void tree_comment(struct move_node *node, const char *text)
{
    free(node->comment);
    node->comment = text[0] ? xstrdup(text) : NULL;
}

void tree_promote(struct move_node *root, const json_t *line)
{
    for (size_t i = 0; i < json_array_size(line); i++, root = root->child) {
        struct move_node **link = link_to(root, point_of(line, i)), *chosen = *link;
        if (!chosen)
            return;
        *link = chosen->sibling;
        chosen->sibling = root->child;
        root->child = chosen;
    }
}

void tree_prune(struct move_node *root, const json_t *line)
{
    struct move_node **link = NULL;
    for (size_t i = 0; root && i < json_array_size(line); i++, root = *link)
        link = link_to(root, point_of(line, i));
    if (!root || !link)
        return;
    *link = root->sibling;
    tree_clear(root);
    free(root);
}

/* A record may reach one position by two of its lines. */
static void add_paragraph(struct move_node *node, const char *text)
{
    struct buffer joined = {0};
    if (node->comment)
        buffer_printf(&joined, "%s\n\n", node->comment);
    buffer_append_text(&joined, text);
    tree_comment(node, joined.data);
    buffer_free(&joined);
}

/* `path` holds the positions of the line before, by their number of moves. */
static void read_line(const json_t *line, struct move_node *path[RECORD_MAX_MOVES + 1])
{
    const json_t *moves = json_object_get(line, "moves");
    size_t after = (size_t)field_integer(line, "after", 0), index;
    json_t *remark;
    for (size_t i = 0; i < json_array_size(moves); i++)
        path[after + i + 1] = step_to(path[after + i], point_of(moves, i));
    json_array_foreach (json_object_get(line, "comments"), index, remark)
        add_paragraph(path[field_integer(remark, "after", 0)], field_text(remark, "text", ""));
    json_array_foreach (json_object_get(line, "properties"), index, remark) {
        struct move_node *node = path[field_integer(remark, "after", 0)];
        json_t *property = json_copy(remark);
        json_object_del(property, "after");
        if (!node->properties)
            node->properties = json_array();
        json_array_append_new(node->properties, property);
    }
}

void tree_read(struct move_node *root, const json_t *record)
{
    struct move_node *path[RECORD_MAX_MOVES + 1] = {root};
    const json_t *variations = json_object_get(record, "variations");
    read_line(record, path);
    for (size_t i = 0; i < json_array_size(variations); i++)
        read_line(json_array_get(variations, i), path);
}

static void append_remark(json_t *line, const char *field, json_t *remark, int after)
{
    if (!json_object_get(line, field))
        json_object_set_new(line, field, json_array());
    json_object_set_new(remark, "after", json_integer(after));
    json_array_append_new(json_object_get(line, field), remark);
}

/* `line` has the moves as far as `node`. */
static void write_from(const struct move_node *node, int after, json_t *line, json_t *variations)
{
    if (node->comment)
        append_remark(line, "comments", json_pack("{s:s}", "text", node->comment), after);
    for (size_t i = 0; i < json_array_size(node->properties); i++)
        append_remark(line, "properties", json_deep_copy(json_array_get(node->properties, i)),
                      after);
    for (const struct move_node *child = node->child; child; child = child->sibling) {
        if (child != node->child) {
            line = json_pack("{s:i, s:[]}", "after", after, "moves");
            json_array_append_new(variations, line);
        }
        json_array_append_new(json_object_get(line, "moves"), study_point_to_json(child->point));
        write_from(child, after + 1, line, variations);
    }
}

void tree_write(const struct move_node *root, json_t *record)
{
    json_object_update_new(record, json_pack("{s:[], s:[]}", "moves", "variations"));
    write_from(root, 0, record, json_object_get(record, "variations"));
}
