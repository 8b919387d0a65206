/* What has been learnt about the shapes of one rule, so that each is worked out once. For one
 * thread at a time. */
#pragma once

#include "engine/life/census/effort.h"
#include "engine/life/census/plain_rule.h"
#include "engine/life/id_map.h"

enum pattern_kind {
    KIND_UNKNOWN,
    KIND_DIES,
    KIND_STILL_LIFE,
    KIND_OSCILLATOR,
    KIND_SPACESHIP,
    KIND_GUN,
    KIND_PUFFER,
};

/* "still_life" and so on. */
const char *pattern_kind_name(enum pattern_kind kind);

/* An object in any place, phase and orientation. It lasts as long as its catalogue. */
struct species {
    char *apgcode;
    enum pattern_kind kind;
    int64_t period;
    int64_t far, near;        /* cells moved in a period, along the faster and the slower axis */
    struct cell_list picture; /* empty if it has none, or is too large */

    uint64_t count;      /* the caller's tally */
    uint64_t first_soup; /* likewise */
    struct species *next_with_hash;
};

struct conduct_part {
    struct conduct *conduct;
    struct live_cell origin;
};

/* What one shape does alone for `horizon` generations. Its first cell is the origin. */
struct conduct {
    struct cell_list cells;
    struct life_box walls;
    int horizon;

    int period; /* 0 if it does not come back by then */
    struct live_cell shift;
    bool dies;
    struct cell_list envelope; /* every cell that lives before then, or within a period */
    struct life_box reach;     /* at any time, it is within this moved at its mean speed */

    /* Set by catalogue_divide(). A shape that is one object is its own part. */
    struct conduct_part *parts;
    size_t part_count;
    struct species *species; /* of a part */

    struct conduct *next_with_hash, *older;
};

struct catalogue {
    struct plain_rule rule;
    struct species **species;
    size_t species_count;

    size_t species_capacity, conduct_bytes;
    struct id_map species_by_hash, conducts_by_hash;
    struct conduct *newest;
};

/* NULL, as plain_rule_from() refuses. */
struct catalogue *catalogue_create(const struct life_rule *rule, struct error *err);
/* Accepts NULL. */
void catalogue_destroy(struct catalogue *catalogue);
/* Frees every conduct if together they have grown large. Species stay. */
void catalogue_trim(struct catalogue *catalogue);

/* Makes it, with only its code, if it is new. */
struct species *catalogue_species(struct catalogue *catalogue, const char *apgcode);

/* `cells` are not empty, and `walls` are where they are. The result has walls only if the shape
 * would touch them. NULL if `effort` runs out, as it does once the conducts take 64 MB. */
struct conduct *catalogue_conduct(struct catalogue *catalogue, const struct cell_list *cells,
                                  const struct life_box *walls, int horizon, struct effort *effort);
/* Separates and names the objects of a conduct that has a period. False if `effort` runs out. */
bool catalogue_divide(struct catalogue *catalogue, struct conduct *conduct, struct effort *effort);

static inline bool conduct_moves(const struct conduct *conduct)
{
    return conduct->shift.x || conduct->shift.y;
}

/* Appends, out of order, the cells that a shape with a period has `generations` after it stood at
 * `origin`. That may be before. */
void conduct_predict(const struct plain_rule *rule, const struct conduct *conduct,
                     struct live_cell origin, int64_t generations, struct cell_list *cells);
