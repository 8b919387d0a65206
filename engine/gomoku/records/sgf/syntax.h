/* SGF's syntax: trees of nodes of properties, whatever they mean. */
#pragma once

#include "engine/base/error.h"
#include "engine/gomoku/records/properties.h"

#define SGF_APPLICATION "gridhall:1"

enum { SGF_NO_NODE = -1 };

struct sgf_node {
    const char *text; /* of its properties */
    int parent, children;
};

/* Nodes are in depth-first order. Valid when zeroed. */
struct sgf_tree {
    struct sgf_node *nodes;
    int count;
    size_t capacity;
};

/* Reads a node's values one at a time. Set `at` to the node's text, and zero the rest. */
struct sgf_cursor {
    const char *at;
    char name[PROPERTY_NAME_SIZE];
    bool continues;      /* the value is a further one of the same property */
    struct buffer value; /* without escapes; the caller frees it */
};

/* Where the first tree starts, or NULL. */
const char *sgf_find_tree(const char *text);
/* Replaces the nodes of `tree` with those of the tree at `*text`, and moves past it. */
bool sgf_parse_tree(const char **text, struct sgf_tree *tree, struct error *err);
/* False after the last value of a node that sgf_parse_tree() gave. */
bool sgf_next_value(struct sgf_cursor *cursor);

/* True of the properties that a record holds as its terms, stones and moves, not as text. */
bool sgf_is_structural(const char *name);
