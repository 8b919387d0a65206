/* The names by which Catagolue knows objects, such as xs4_33 for the block. */
#pragma once

#include "engine/life/census/effort.h"
#include "engine/life/census/plain_rule.h"

/* Appends the code of `cells`, which must repeat after `period` generations within `walls`. An
 * object whose cells would take more than 1,280 characters gets ov_ and its class alone, as ov_p30.
 * `picture`, unless NULL, is replaced with the phase and orientation that the code spells, with its
 * top left at the origin. False if they do not repeat, or if `effort` runs out. */
bool apgcode_write(const struct plain_rule *rule, const struct life_box *walls,
                   const struct cell_list *cells, int64_t period, struct effort *effort,
                   struct buffer *code, struct cell_list *picture);

/* Appends what follows the x or the ov_, such as s4, p2 or q4. */
void apgcode_write_class(int64_t period, struct live_cell shift, life_count population,
                         struct buffer *code);
