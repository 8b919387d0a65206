#include "engine/life/census/history.h"

#include "engine/base/alloc.h"

bool history_run(struct life_world *world, int64_t generations, const struct budget *budget)
{
    int64_t start = life_world_generation(world);
    struct error ignored;
    for (int64_t left; (left = generations - (life_world_generation(world) - start)) > 0;)
        if (budget_is_spent(budget) || !life_world_advance(world, left, budget, NULL, &ignored))
            return false;
    return true;
}

bool history_find_first(struct life_world *past, struct history_test *test,
                        const struct budget *budget, int64_t *generation)
{
    if (test->holds(test, past)) {
        *generation = life_world_generation(past);
        return true;
    }
    struct life_world *before = life_world_clone(past);
    bool ok = true;
    /* The reach doubles, since the beginning may be near and the known generation very far. */
    for (int64_t reach = 16, gap; ok && (gap = *generation - life_world_generation(before)) > 1;) {
        struct life_world *middle = life_world_clone(before);
        int64_t distance = MIN_OF(reach, gap / 2);
        reach = distance * 2;
        ok = history_run(middle, distance, budget);
        if (ok && test->holds(test, middle)) {
            *generation = life_world_generation(middle);
            life_world_destroy(middle);
        } else {
            life_world_destroy(before);
            before = middle;
        }
    }
    life_world_destroy(before);
    return ok;
}
