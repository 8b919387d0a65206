/* What the writers of the pattern formats share. They work from a tree, which they may change. */
#pragma once

#include "engine/life/files.h"
#include "engine/life/state.h"
#include "engine/life/tree/node.h"

struct writer {
    const struct life_world *world; /* for its rule, generation and cap */
    struct tree *tree;
    struct buffer *out;
    size_t max_end; /* of `out` */
    struct life_credits credits;
    const char *rule_source; /* or NULL */
};

/* Appends each line of `text`, which may be NULL, after `mark`. */
void write_marked_lines(struct buffer *out, const char *mark, const char *text);
/* Sets `text` to the rule as Golly must be told it. Where that differs from our own spelling, this
 * writes ours in a #H line, which goes before it. */
void write_rule_for_golly(const struct writer *writer, char text[LIFE_RULE_TEXT_SIZE]);
/* As #N, #O and #C lines. */
void write_credits(const struct writer *writer);

/* Each is false if the pattern is too large. */
bool write_rle(const struct writer *writer);
bool write_plaintext(const struct writer *writer);
bool write_macrocell(const struct writer *writer);
