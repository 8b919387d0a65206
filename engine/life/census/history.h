/* Running a world for the census, and finding when something began in it. */
#pragma once

#include "engine/life/world.h"

/* False if `budget` or the world's memory runs out first. */
bool history_run(struct life_world *world, int64_t generations, const struct budget *budget);

/* Something that is so from some generation on. */
struct history_test {
    bool (*holds)(struct history_test *test, struct life_world *world);
};

/* `test` holds at `*generation`, and `past` is the same world at that time or before. Lowers
 * `*generation` to one at which it holds and did not a generation before, or to that of `past`.
 * False if `budget` runs out on the way there. `past` is not changed. */
bool history_find_first(struct life_world *past, struct history_test *test,
                        const struct budget *budget, int64_t *generation);
