#include "engine/life/census/onset.h"

#include "engine/life/census/history.h"
#include "engine/life/space.h"

struct onset_test {
    struct history_test test;
    const struct plain_rule *rule;
    int64_t surveyed;
    const struct ash *ash;
    struct sighting object;
};

static bool is_alive(struct life_world *world, int64_t x, int64_t y)
{
    const struct life_rule *rule = life_world_rule(world);
    struct life_box space = space_box(rule);
    return (box_contains(&space, x, y) ||
            (rule->space != LIFE_UNBOUNDED && space_glue(rule, &x, &y))) &&
           life_world_get(world, x, y);
}

static bool is_just_the_ash(struct history_test *test, struct life_world *world)
{
    const struct onset_test *onset = (struct onset_test *)test;
    struct cell_list cells = {0};
    ash_predict(onset->ash, onset->rule, life_world_generation(world) - onset->surveyed, &cells);
    bool holds = cells.count == life_world_population(world);
    for (size_t i = 0; holds && i < cells.count; i++)
        holds = is_alive(world, cells.items[i].x, cells.items[i].y);
    cells_free(&cells);
    return holds;
}

bool onset_of_ash(const struct ash *ash, const struct plain_rule *rule, struct life_world *past,
                  const struct budget *budget, int64_t *generation)
{
    struct onset_test onset = {{is_just_the_ash}, rule, *generation, ash};
    return history_find_first(past, &onset.test, budget, generation);
}

bool object_stands_clear(struct sighting object, const struct plain_rule *rule, int64_t generations,
                         struct life_world *world)
{
    struct cell_list cells = {0};
    conduct_predict(rule, object.conduct, object.origin, generations, &cells);
    bool holds = true;
    for (size_t i = 0; holds && i < 9 * cells.count; i++) {
        int64_t x = cells.items[i / 9].x + (int)(i % 3) - 1;
        int64_t y = cells.items[i / 9].y + (int)(i / 3 % 3) - 1;
        holds = is_alive(world, x, y) == cells_contain(&cells, x, y);
    }
    cells_free(&cells);
    return holds;
}

static bool has_the_object(struct history_test *test, struct life_world *world)
{
    const struct onset_test *onset = (struct onset_test *)test;
    return object_stands_clear(onset->object, onset->rule,
                               life_world_generation(world) - onset->surveyed, world);
}

bool onset_of_object(struct sighting object, int64_t sighted, const struct plain_rule *rule,
                     struct life_world *past, const struct budget *budget, int64_t *generation)
{
    struct onset_test onset = {{has_the_object}, rule, sighted, .object = object};
    return history_find_first(past, &onset.test, budget, generation);
}
