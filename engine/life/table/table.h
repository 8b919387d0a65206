/* Rules of range 1 that may do anything with any of their states: Golly's rule tables and trees,
 * and von Neumann's. */
#pragma once

#include "engine/life/rule.h"

#include <stdatomic.h>

enum {
    TABLE_MAX_NAME = 160,
    TABLE_MAX_INPUTS = 9,
    TABLE_MEMO_SIZE = 1 << 16,
};

/* A neighbourhood's cells are in reading order. */
enum table_place { AT_NW, AT_N, AT_NE, AT_W, AT_SELF, AT_E, AT_SW, AT_S, AT_SE };

struct state_look {
    int32_t colour; /* 0xRRGGBB, or -1 */
    const char *name;
};

struct life_table {
    const char *name;
    int states;
    enum life_neighbourhood neighbourhood;
    int (*next_state)(const struct life_table *table, const uint8_t cells[TABLE_MAX_INPUTS]);
    /* The places that matter, in the order in which the file gives them. */
    int input_count;
    const uint8_t *inputs;
    const struct state_look *looks;
    /* Recent answers of `next_state`. An entry is whole or absent, so threads share it freely. */
    _Atomic uint64_t *memo;

    /* The rest belongs to a table that was read from a file. */
    char *source;
    atomic_int holders;
    size_t memory;
    /* @TABLE: for each input and state, `words` of bits for the transitions that allow it. */
    uint64_t *allowed;
    size_t words;
    uint8_t *outputs;
    /* @TREE: `states` children for each node, as offsets in this array or, last of all, states. */
    uint32_t *branches;
    uint32_t root;
};

/* rule_file.c */
/* Reads a .rule file. NULL, with "bad_rule", if it is wrong or too large. */
struct life_table *table_read(const char *bytes, size_t size, struct error *err);
/* These accept NULL. */
void table_retain(struct life_table *table);
void table_release(struct life_table *table);
bool table_name_is_valid(const char *name);
bool table_file_has_name(const char *source, const char *name);
bool table_find_builtin(const char *name, struct buffer *bytes);

/* von_neumann.c. `name` is in lower case. NULL unless it is one of the three, which last for ever.
 */
struct life_table *von_neumann_table(const char *name);
