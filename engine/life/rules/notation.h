/* The readers of the ways in which rules are written. Each takes a rule without its space, fills
 * in `rule` with its canonical text, and returns what is wrong with it, or NULL. */
#pragma once

#include "engine/life/rule.h"

extern const char rule_is_unknown[];

/* Birth and survival, isotropic and Generations rules, in lower case. */
const char *ring_rule_read(const char *text, struct life_rule *rule);
/* What follows "MAP", in its own case. */
const char *map_rule_read(const char *text, struct life_rule *rule);
/* What follows "W". */
const char *wolfram_rule_read(const char *text, struct life_rule *rule);

/* Golly has no letters for hexagons, and with two states misreads a hexagonal MAP. For such a rule
 * this writes, with its space, a MAP rule that Golly runs alike. It is false for any other. */
bool map_rule_for_golly(const struct life_rule *rule, char text[LIFE_RULE_TEXT_SIZE]);

static inline void ring_set_put(uint64_t set[4], unsigned ring, bool member)
{
    set[ring / 64] = (set[ring / 64] & ~(UINT64_C(1) << ring % 64)) | (uint64_t)member << ring % 64;
}
