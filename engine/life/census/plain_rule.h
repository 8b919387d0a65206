/* The rules that the census can judge: two states, range 1 and no B0. */
#pragma once

#include "engine/life/census/cells.h"

enum { MAX_SYMMETRIES = 12 };

/* Takes (x, y) to (xx * x + xy * y, yx * x + yy * y). */
struct symmetry {
    int xx, xy, yx, yy;
};

struct plain_rule {
    /* By the nine cells about a place: the left column in the top three bits, and in each column
     * the upper cell lowest. */
    bool lives[512];
    unsigned neighbours; /* the bits of that index that the neighbourhood has */
    bool is_conway;
    /* The turns and reflections that change no object's behaviour. */
    struct symmetry symmetries[MAX_SYMMETRIES];
    int symmetry_count;
};

/* Refuses any other rule by name, with the code "no_census". */
bool plain_rule_check(const struct life_rule *rule, struct error *err);
bool plain_rule_is_conway(const struct life_rule *rule);
/* Refuses as plain_rule_check() does. The rule's space is ignored. */
bool plain_rule_from(const struct life_rule *rule, struct plain_rule *plain, struct error *err);

static inline unsigned plain_rule_bit(int dx, int dy)
{
    return 1u << (3 * (1 - dx) + dy + 1);
}

/* Walls that keep nothing in. */
extern const struct life_box no_walls;

/* Replaces `next` with the generation after `cells`, in which nothing lives outside `walls`. */
void plain_rule_step(const struct plain_rule *rule, const struct life_box *walls,
                     const struct cell_list *cells, struct cell_list *next);
