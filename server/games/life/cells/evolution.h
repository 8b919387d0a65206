/* Cells that move through time, and notice when they have begun to repeat. From then on any number
 * of generations costs less than one period. For one thread at a time. */
#pragma once

#include "engine/life/world.h"

enum { LONGEST_PERIOD = 1024 };

#define LAST_GENERATION (INT64_MAX - 1)

/* How a world ends: repeating as a whole, which includes being still or empty. */
struct fate {
    int64_t period; /* 0 while none is known */
    int64_t since;  /* a generation in the cycle */
    bool is_exact;  /* `since` is the first */
    /* Only its objects repeat, each by itself. A survey finds this, and an evolution never has it.
     */
    bool is_scattered;
};

struct cell_summary {
    struct life_rule rule; /* without its table, since a summary may outlive the cells */
    int64_t generation;
    life_count population;
    struct life_box bounds; /* if there is a population */
    size_t memory;
    struct fate fate;
    int64_t unsettled; /* with a fate: a generation before the cycle, or 0 */
};

/* Zero-initialise it, then set `cells`, which it owns. */
struct evolution {
    struct life_world *cells;
    struct fate fate;
    int64_t unsettled;
    struct population_sample *samples;
    size_t sample_count;
    bool is_aperiodic; /* it repeats, but with a period too long to use */
};

void evolution_free(struct evolution *evolution);
/* Call after any change to the cells other than time. */
void evolution_disturb(struct evolution *evolution);

/* Moves towards `generation` until `budget` runs out, always making progress. */
bool evolution_advance(struct evolution *evolution, int64_t generation, const struct budget *budget,
                       struct error *err);
/* Looks a little way ahead, on a copy, for a repeat of the present cells. */
void evolution_probe(struct evolution *evolution);
/* Given cells from before their cycle or at its start, makes `fate` exact if `budget` allows. */
void evolution_find_onset(struct evolution *evolution, struct fate *fate,
                          const struct budget *budget);

struct cell_summary evolution_summarise(struct evolution *evolution);
