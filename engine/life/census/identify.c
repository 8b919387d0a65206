/* Every generation is compared with the first, and with the one that began the present window.
 * Windows double in length, so a cycle is found wherever it begins. The populations of each window
 * are then searched for steady growth. */
#include "engine/life/census/identify.h"

#include "engine/life/census/apgcode.h"
#include "engine/life/census/ash.h"
#include "engine/life/census/growth.h"
#include "engine/life/census/history.h"

enum {
    FIRST_WINDOW = 256,
    LONGEST_GROWTH_WINDOW = 1 << 20,
    MAX_SPELT_CELLS = 6400,
    MAX_SURVEYED_CELLS = 1 << 16
};

struct likeness {
    int64_t generation;
    life_count population;
    struct life_box bounds;
    uint64_t digest;
};

struct watch {
    struct life_world *first, *world;
    struct catalogue *catalogue; /* NULL unless the rule is plain */
    const struct budget *budget;
    struct likeness origin;
    struct identification result;
};

static struct likeness likeness_of(struct life_world *world)
{
    struct likeness likeness = {life_world_generation(world), life_world_population(world),
                                .digest = life_world_digest(world)};
    life_world_bounds(world, &likeness.bounds);
    return likeness;
}

/* Under B0 without S8, the same cells mean different worlds in odd and even generations. */
static bool alternates(const struct life_rule *rule)
{
    return life_rule_lives(rule, false, 0) && !life_rule_lives(rule, true, UINT8_MAX);
}

/* Whether `world` has the cells that `earlier` had, and how far they have moved. */
static bool repeats(struct life_world *world, const struct likeness *earlier,
                    struct live_cell *shift)
{
    const struct life_box *was = &earlier->bounds;
    struct life_box is;
    *shift = (struct live_cell){0};
    if (life_world_population(world) != earlier->population ||
        (alternates(life_world_rule(world)) &&
         (life_world_generation(world) - earlier->generation) % 2))
        return false;
    if (!life_world_bounds(world, &is))
        return true;
    *shift = (struct live_cell){is.left - was->left, is.top - was->top};
    if (is.right - was->right != shift->x || is.bottom - was->bottom != shift->y)
        return false;
    if (!shift->x && !shift->y)
        return life_world_digest(world) == earlier->digest;
    struct error ignored;
    struct life_world *moved = life_world_create(life_world_rule(world), SIZE_MAX);
    bool is_same = life_world_stamp(moved, world, was->left, was->top, &ignored) &&
                   life_world_digest(moved) == earlier->digest;
    life_world_destroy(moved);
    return is_same;
}

struct cycle_test {
    struct history_test test;
    int64_t period;
    const struct budget *budget;
};

static bool is_in_cycle(struct history_test *test, struct life_world *world)
{
    const struct cycle_test *cycle = (struct cycle_test *)test;
    struct likeness now = likeness_of(world);
    struct life_world *later = life_world_clone(world);
    struct live_cell shift;
    bool holds = history_run(later, cycle->period, cycle->budget) && repeats(later, &now, &shift);
    life_world_destroy(later);
    return holds;
}

static char *code_of_cycle(const struct watch *watch)
{
    struct cell_list cells = {0};
    struct buffer code = {0};
    const struct identification *result = &watch->result;
    if (!watch->catalogue)
        return NULL;
    if (cells_read(watch->world, NULL, MAX_SPELT_CELLS, &cells)) {
        apgcode_write(&watch->catalogue->rule, &no_walls, &cells, result->period,
                      &(struct effort){INT64_MAX, watch->budget}, &code, NULL);
    } else {
        buffer_append_text(&code, "ov_");
        apgcode_write_class(result->period, result->shift, life_world_population(watch->world),
                            &code);
    }
    cells_free(&cells);
    return code.data;
}

static void conclude_cycle(struct watch *watch, int64_t since, struct live_cell shift)
{
    struct identification *result = &watch->result;
    int64_t period = life_world_generation(watch->world) - since;
    struct cycle_test cycle = {{is_in_cycle}, period, watch->budget};
    if (since > watch->origin.generation)
        history_find_first(watch->first, &cycle.test, watch->budget, &since);
    enum pattern_kind kind = shift.x || shift.y ? KIND_SPACESHIP
                             : period > 1       ? KIND_OSCILLATOR
                                                : KIND_STILL_LIFE;
    *result = (struct identification){kind, period, shift, since - watch->origin.generation};
    result->apgcode = code_of_cycle(watch);
}

/* Runs one window, unless the pattern ends or repeats in it. True if it ran to the end. */
static bool watch_window(struct watch *watch, int64_t length, int64_t *populations, size_t kept)
{
    struct likeness start = likeness_of(watch->world);
    for (int64_t i = 0; i < length; i++) {
        life_count population = life_world_population(watch->world);
        struct live_cell shift;
        if (!population) {
            watch->result.kind = KIND_DIES;
            return false;
        }
        if ((size_t)i < kept)
            populations[i] = (int64_t)(population & INT64_MAX / 2);
        if (!history_run(watch->world, 1, watch->budget))
            return false;
        watch->result.generations++;
        bool is_first = repeats(watch->world, &watch->origin, &shift);
        if (is_first || repeats(watch->world, &start, &shift)) {
            conclude_cycle(watch, is_first ? watch->origin.generation : start.generation, shift);
            return false;
        }
    }
    return true;
}

static bool conclude_growth(struct watch *watch, const int64_t *populations, size_t count)
{
    struct linear_growth growth;
    if (!growth_find(populations, count, &growth))
        return false;
    struct engine_motion motion =
        growth_find_engine(watch->world, &growth, watch->catalogue, watch->budget);
    watch->result = (struct identification){motion.kind, motion.period, motion.shift,
                                            motion.kind ? 0 : watch->result.generations,
                                            watch->catalogue ? xstrdup(growth.code) : NULL};
    return true;
}

/* True once it has fallen into objects that go different ways, so that it can never repeat. */
static bool has_scattered(const struct watch *watch)
{
    enum { HORIZON = 16, WORK_PER_CELL = 100 };
    struct cell_list cells = {0};
    struct ash ash = {0};
    if (watch->catalogue && cells_read(watch->world, NULL, MAX_SURVEYED_CELLS, &cells)) {
        catalogue_trim(watch->catalogue);
        ash_survey(&ash, watch->catalogue, life_world_rule(watch->world), &cells, HORIZON,
                   &(struct effort){WORK_PER_CELL * (int64_t)cells.count, watch->budget});
    }
    bool has = ash.is_settled && ash.ships && ash.ships < ash.count;
    ash_free(&ash);
    cells_free(&cells);
    return has;
}

struct identification identify_pattern(struct life_world *world, int64_t generations,
                                       const struct budget *budget)
{
    struct error not_plain;
    struct watch watch = {world, life_world_clone(world),
                          catalogue_create(life_world_rule(world), &not_plain), budget,
                          likeness_of(world)};
    const int64_t *watched = &watch.result.generations;
    for (bool goes_on = true; goes_on && *watched < generations;) {
        int64_t before = *watched;
        int64_t length = MIN_OF(MAX_OF(before, FIRST_WINDOW), generations - before);
        size_t kept = (size_t)MIN_OF(length, LONGEST_GROWTH_WINDOW);
        int64_t *populations = xmalloc(kept * sizeof *populations);
        goes_on = watch_window(&watch, length, populations, kept) && !has_scattered(&watch) &&
                  !(length >= FIRST_WINDOW && growth_is_due(&watch.origin.bounds, before) &&
                    conclude_growth(&watch, populations, kept));
        free(populations);
    }
    catalogue_destroy(watch.catalogue);
    life_world_destroy(watch.world);
    return watch.result;
}
