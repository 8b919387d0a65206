/* Tells objects that merely stand close from the parts of one. */
#pragma once

#include "engine/life/census/clusters.h"
#include "engine/life/census/effort.h"
#include "engine/life/census/plain_rule.h"

/* `cells` repeat after `period`, moved or not. Sorts them into `parts`, each of which does so
 * alone, in every phase just as it does among the others. False if `effort` runs out. */
bool separate(const struct plain_rule *rule, const struct life_box *walls,
              const struct cell_list *cells, int period, struct effort *effort,
              struct clusters *parts);
