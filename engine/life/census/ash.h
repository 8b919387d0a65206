/* The objects among some cells, and the proof that they will never disturb each other. */
#pragma once

#include "engine/life/census/catalogue.h"
#include "engine/life/census/clusters.h"

enum {
    ASH_LONGEST_PERIOD = 4096, /* of an object that is recognised */
    ASH_MAX_CELLS = 1 << 26,
};

/* One object, or cells that are followed together. Valid until the catalogue is trimmed. */
struct sighting {
    struct conduct *conduct;
    struct live_cell origin;
};

/* Zero-initialise it, and use it again to save allocations. */
struct ash {
    struct sighting *objects;
    size_t count;
    size_t restless_cells; /* that are in no object */
    size_t ships;
    bool is_settled; /* every cell is in an object, and no two objects ever meet */

    size_t capacity, group_capacity;
    struct clusters clusters;
    struct ash_group *groups;
    struct cell_list covered;
};

/* Finds the objects with periods up to `horizon` that nothing is about to disturb. The space is
 * that of `rule`, or the plane if that is NULL. If `effort` runs out, it has those of a shorter
 * horizon, or too few. */
void ash_survey(struct ash *ash, struct catalogue *catalogue, const struct life_rule *rule,
                const struct cell_list *cells, int horizon, struct effort *effort);
/* A survey of cells that may not have settled, with work in proportion to their number. */
void ash_take_stock(struct ash *ash, struct catalogue *catalogue, const struct life_rule *rule,
                    const struct cell_list *cells, const struct budget *budget);
void ash_free(struct ash *ash);

struct life_box sighting_bounds(struct sighting object);
/* Whether two shapes with periods could come near enough to affect each other, from now until
 * `generations` have passed, which may be INFINITY. */
bool sightings_may_meet(struct sighting a, struct sighting b, double generations);

/* Replaces `cells` with what the objects are `generations` later, or earlier, if none meet. */
void ash_predict(const struct ash *ash, const struct plain_rule *rule, int64_t generations,
                 struct cell_list *cells);
