/* Short ways for the tests to make and compare worlds. Each fails the test on an error. */
#pragma once

#include "engine/base/random.h"
#include "engine/life/files.h"
#include "tests/support/testing.h"

#define ROOMY ((size_t)1 << 30)
#define GLIDER "bo$2bo$3o!"
#define GOSPER_GUN                                                                                 \
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$"        \
    "11bo3bo$12b2o!"

/* Spent at every look, so that each call does as little as it can. */
extern const struct budget no_time;

/* How many seeds to try: `usual`, a quarter of that under a sanitizer, or what LIFE_TRIALS says. */
int trial_count(int usual);

/* Close the rule if it is a built-in table. */
struct life_rule rule_of(const char *text);
struct life_world *world_of(const char *file);
/* `name` is a path under Golly's Patterns. */
struct life_world *read_golly_file(const char *name);
/* Random cells in every state, in a square centred on the origin as far as the space has room. */
struct life_world *soup_of(const char *rule, int side, uint64_t seed);
/* The same cells, held by HashLife even if the space is bounded. */
struct life_world *as_tree(struct life_world *world);

void set_cell(struct life_world *world, int64_t x, int64_t y, int state);
void advance(struct life_world *world, int64_t generations);
/* Returns the number of calls that it took. */
int advance_in_slices(struct life_world *world, int64_t generations, struct parallel *parallel);

/* The cells as RLE on one line, without the header. Valid until the next call. */
const char *cells_of(struct life_world *world);
/* The same rule, generation, cells and places. */
void assert_same_world(struct life_world *a, struct life_world *b);
