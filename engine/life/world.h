/* A pattern under a rule at a generation: the way into the Life engine.
 *
 * A world is used by one thread at a time. x grows to the right and y downward. Whatever fails
 * with the code "memory_cap" or "out_of_range" leaves the world whole, at a generation it reached.
 */
#pragma once

#include "engine/base/budget.h"
#include "engine/base/buffer.h"
#include "engine/life/rule.h"

/* No cell lies further from the origin than this. */
#define LIFE_MAX_COORDINATE ((INT64_C(1) << 62) - 1)

enum { LIFE_COUNT_SIZE = 40, LIFE_MAX_ZOOM = 60 };

__extension__ typedef unsigned __int128 life_count;

/* Writes `count` in decimal, and returns `text`. */
char *life_count_text(life_count count, char text[LIFE_COUNT_SIZE]);

/* Every side is included. */
struct life_box {
    int64_t left, top, right, bottom;
};

/* Bounded spaces and LIFE_RANGE run on tiles whichever is chosen. */
enum life_engine { LIFE_AUTO, LIFE_TILES, LIFE_HASHLIFE };

struct life_world;

struct life_world *life_world_create(const struct life_rule *rule, size_t memory_cap);
struct life_world *life_world_clone(struct life_world *world);
/* Accepts NULL. */
void life_world_destroy(struct life_world *world);

const struct life_rule *life_world_rule(const struct life_world *world);
/* Keeps the cells that the new rule's space and states allow. From a History or Super rule to one
 * without their marks, the odd states become 1 and the even ones 0. */
bool life_world_set_rule(struct life_world *world, const struct life_rule *rule, struct error *err);

/* A new world has LIFE_AUTO. The choice takes effect at the next advance. */
void life_world_set_engine(struct life_world *world, enum life_engine engine);
/* The one that holds the cells now: never LIFE_AUTO. */
enum life_engine life_world_engine_in_use(const struct life_world *world);

int64_t life_world_generation(const struct life_world *world);
/* Never negative. Under a B0 rule without S8, its parity says which phase the cells are in. */
void life_world_set_generation(struct life_world *world, int64_t generation);
size_t life_world_memory(const struct life_world *world);
void life_world_set_memory_cap(struct life_world *world, size_t memory_cap);

life_count life_world_population(struct life_world *world);
/* False for an empty world. */
bool life_world_bounds(struct life_world *world, struct life_box *box);
/* Equal for the same cells in the same places, however the world holds them; 0 for none. */
uint64_t life_world_digest(struct life_world *world);

int life_world_get(struct life_world *world, int64_t x, int64_t y);
/* A cell outside a bounded space is refused with "out_of_range". */
bool life_world_set(struct life_world *world, int64_t x, int64_t y, int state, struct error *err);
/* Adds the cells of `pattern`, with the top left of its bounds at (x, y). Those that fall outside
 * a bounded space are dropped. On failure some may have been added. */
bool life_world_stamp(struct life_world *world, struct life_world *pattern, int64_t x, int64_t y,
                      struct error *err);
/* The same, but what reaches past a glued edge comes in at the other side, as a spaceship would.
 * Fails with "out_of_range" for a pattern that is larger than a glued space, or that crosses an
 * edge with over 2^22 cells. */
bool life_world_stamp_wrapped(struct life_world *world, struct life_world *pattern, int64_t x,
                              int64_t y, struct error *err);
/* Kills the cells in `box`, or all of them if that is NULL. */
bool life_world_clear(struct life_world *world, const struct life_box *box, struct error *err);

/* Runs `generations`, or fewer if `budget` runs out first, which is no failure. Repeated calls
 * always make progress. The cells at a generation never depend on how it was reached.
 * Fails with "out_of_range" on having to pass generation INT64_MAX. `parallel` may be NULL. */
bool life_world_advance(struct life_world *world, int64_t generations, const struct budget *budget,
                        struct parallel *parallel, struct error *err);

/* A picture with 2^zoom cells to a pixel's side: the cell (x, y) is in pixel (x >> zoom, y >>
 * zoom). `left`, `top`, `width` and `height` are in pixels, and multiples of 64. */
struct life_viewport {
    int zoom;
    int64_t left, top;
    int width, height;
};

/* Fills `pixels`, row by row: at zoom 0 with each cell's state, else with the density from 1 to
 * 255, or 0 where no cell lives. */
void life_world_render(struct life_world *world, const struct life_viewport *viewport,
                       uint8_t *pixels);
