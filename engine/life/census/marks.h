/* History and Super rules run a rule of two states, and mark its cells. The trails that they leave
 * would make every spaceship a puffer. */
#pragma once

#include "engine/life/world.h"

/* The rule that one of them runs; any other rule as it is. */
struct life_rule marks_rule_without(const struct life_rule *rule);

/* Puts a world under that rule, unless it has boundary cells, which change what lives. */
void marks_remove(struct life_world *world);
