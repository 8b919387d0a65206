/* Turning cells of some states into others: how History and Super patterns are marked and cleaned.
 * For any thread. */
#pragma once

#include "engine/life/world.h"

#include <jansson.h>

/* `fields` has `states`, a list of [from, to], and a box unless the whole world is meant. Fails for
 * a state that the rule lacks, or with "over_budget"; `budget` may be NULL. */
bool repaint(struct life_world *cells, const json_t *fields, const struct budget *budget,
             struct error *err);
