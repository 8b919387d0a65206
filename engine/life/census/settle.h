/* Runs a world until its objects can be counted. */
#pragma once

#include "engine/life/census/ash.h"
#include "engine/life/census/growth.h"

enum ending {
    ENDING_SETTLED,  /* into objects that never meet, or into a cycle of the whole */
    ENDING_GROWS,    /* steadily */
    ENDING_EXPLODES, /* past the limit on cells */
    ENDING_UNSEEN,   /* within the limit on generations, the budget or the world's memory */
};

struct settling {
    struct catalogue *catalogue; /* of the world's rule */
    int64_t max_generations;
    size_t max_cells;
    const struct budget *budget;

    struct ash ash;              /* if it settled, at the generation at which the world is left */
    struct linear_growth growth; /* if it grows */
};

/* The caller frees `settling->ash`, which may serve several runs. */
enum ending settle_world(struct life_world *world, struct settling *settling);

/* Adds what was found to the counts of the catalogue's species. A world that grows steadily is one
 * object, under its growth's code. One that explodes is a zz_EXPLOSIVE, and what else cannot be
 * named is a PATHOLOGICAL, as at Catagolue. `soup` is noted in species that it is the first of. */
void settle_tally(enum ending ending, const struct settling *settling, uint64_t soup);
