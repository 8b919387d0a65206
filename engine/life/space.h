/* The shape of a rule's space: its suffix, its extent and how its edges are glued. */
#pragma once

#include "engine/life/world.h"

/* Reads what follows the colon, in lower case, into `rule`, and appends it to `rule->text`.
 * Returns what is wrong with it, or NULL. */
const char *space_parse(const char *suffix, struct life_rule *rule);

/* Every cell that the space has. */
struct life_box space_box(const struct life_rule *rule);

/* Moves a place outside the space, however far, to the cell glued there. False at a dead edge. */
bool space_glue(const struct life_rule *rule, int64_t *x, int64_t *y);

/* A rectangle of a box that shows `cells` of the space, with its top left corner at (x, y). */
struct space_part {
    struct life_box cells;
    int64_t x, y;
    bool mirrors_x, mirrors_y;
};

enum { SPACE_MAX_PARTS = 9 };

/* Cuts `box` along the space's edges, leaves out what lies past a dead one or over a side's length
 * away, and returns how many parts there are. Not for spheres or shifted tori. */
int space_cut(const struct life_rule *rule, struct life_box box,
              struct space_part parts[SPACE_MAX_PARTS]);

static inline struct life_box box_union(struct life_box a, struct life_box b)
{
    return (struct life_box){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                             a.right > b.right ? a.right : b.right,
                             a.bottom > b.bottom ? a.bottom : b.bottom};
}

static inline struct life_box box_grown(struct life_box box, int64_t by)
{
    return (struct life_box){box.left - by, box.top - by, box.right + by, box.bottom + by};
}

static inline bool box_contains(const struct life_box *box, int64_t x, int64_t y)
{
    return x >= box->left && x <= box->right && y >= box->top && y <= box->bottom;
}

static inline bool box_encloses(const struct life_box *outer, const struct life_box *inner)
{
    return box_contains(outer, inner->left, inner->top) &&
           box_contains(outer, inner->right, inner->bottom);
}

static inline bool box_overlaps(const struct life_box *a, const struct life_box *b)
{
    return a->left <= b->right && b->left <= a->right && a->top <= b->bottom && b->top <= a->bottom;
}
