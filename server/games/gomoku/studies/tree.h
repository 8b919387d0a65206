/* A study's moves and what is said about them. A line is a JSON array of names of points, from the
 * start, that has been checked. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* A position. The root is the empty board, and is valid when zeroed. */
struct move_node {
    int point;
    char *comment;
    json_t *properties;                /* [{name, values}], or NULL */
    struct move_node *child, *sibling; /* the main move comes first */
};

struct tree_size {
    size_t moves, text_bytes;
};

/* Frees all that `root` holds. */
void tree_clear(struct move_node *root);
struct tree_size tree_measure(const struct move_node *root);

/* The last position of `line` that the tree has. Sets `*missing` to the moves after it. */
const struct move_node *tree_follow(const struct move_node *root, const json_t *line,
                                    size_t *missing);
/* Adds what is missing of `line`, and returns its end. */
struct move_node *tree_extend(struct move_node *root, const json_t *line);
/* An empty text removes the comment. */
void tree_comment(struct move_node *node, const char *text);
/* Makes `line` the main one. */
void tree_promote(struct move_node *root, const json_t *line);
/* Removes the last move of `line`, and all that follows it. */
void tree_prune(struct move_node *root, const json_t *line);

/* These read and write a record's `moves`, `comments`, `properties` and `variations`. */
void tree_read(struct move_node *root, const json_t *record);
void tree_write(const struct move_node *root, json_t *record);
