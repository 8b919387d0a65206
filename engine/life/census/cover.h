/* A bounded space laid out on the plane, so that an object across a seam is in one piece. */
#pragma once

#include "engine/life/census/cells.h"

/* The space's dead edges. */
struct life_box cover_walls(const struct life_rule *rule);

/* Adds the images that the cells near each seam have beyond it. */
void cover_add_images(const struct life_rule *rule, struct cell_list *cells);

/* Of the images of an object, exactly one counts: true if `cells`, moved by `origin`, are that one.
 * None counts of an object that is as long as the space, since it has no end. */
bool cover_counts(const struct life_rule *rule, const struct cell_list *cells,
                  struct live_cell origin);
