/* The transitions of a @TABLE, from its lines to the bit sets that match them. */
#pragma once

#include "engine/life/table/table.h"

struct state_set {
    uint64_t members[LIFE_MAX_STATES / 64];
};

/* Each input is the number of a state_set. The cell itself is first, and its ring follows. */
struct table_transition {
    uint16_t inputs[TABLE_MAX_INPUTS];
    uint8_t output;
};

struct table_symmetry {
    int turn; /* the ring may turn by multiples of this many places, or not if it is 0 */
    bool reflects, permutes;
};

/* Zero-initialise it. */
struct transition_list {
    struct table_transition *items;
    size_t count, capacity;
};

/* The most that a table may expand to, which bounds its memory and the time to read and run it. */
size_t transitions_limit(const struct life_table *table);

/* Adds `transition` and its images. False if the list has passed the limit. */
bool transitions_add(struct transition_list *list, const struct life_table *table,
                     struct table_symmetry symmetry, struct table_transition transition);

/* Makes `table` answer with the first transition that matches, or else with the cell's own state.
 */
void transitions_compile(const struct transition_list *list, const struct state_set *sets,
                         struct life_table *table);
