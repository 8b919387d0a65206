/* When objects that have been found came to be.
 *
 * They are there at `*generation`, and `past` is the same world at that time or before, with
 * nothing but time between. Each function lowers `*generation`, as history_find_first() does. */
#pragma once

#include "engine/life/census/ash.h"

/* To the first at which the world is just these objects, wherever they then were. */
bool onset_of_ash(const struct ash *ash, const struct plain_rule *rule, struct life_world *past,
                  const struct budget *budget, int64_t *generation);

/* To the one from which an object that was sighted at generation `sighted` has been there, with no
 * other cell touching it. */
bool onset_of_object(struct sighting object, int64_t sighted, const struct plain_rule *rule,
                     struct life_world *past, const struct budget *budget, int64_t *generation);

/* Whether `world` has the object where it should be `generations` after it was sighted. */
bool object_stands_clear(struct sighting object, const struct plain_rule *rule, int64_t generations,
                         struct life_world *world);
