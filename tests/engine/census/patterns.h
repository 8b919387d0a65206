/* What the census's tests share. */
#pragma once

#include "engine/life/census/catalogue.h"
#include "tests/support/testing.h"

#define GLIDER "bo$2bo$3o!"
#define R_PENTOMINO "b2o$2o$bo!"
#define GOSPER_GUN                                                                                 \
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3b"  \
    "o$12b2o"

struct life_rule rule_from(const char *text);
struct life_world *world_from(const char *rule, const char *pattern);

/* "xp2_7*4 xs4_33*1", in the order of the codes. Valid until the next call. */
const char *counts_text(const struct catalogue *catalogue);
