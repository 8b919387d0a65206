/* A survey costs far more than a generation, so one is made when the population has come back, and
 * otherwise only each time that the world's age has doubled. */
#include "engine/life/census/settle.h"

#include "engine/life/census/history.h"

enum {
    STRIDE = 60,
    LONG_STRIDE = 16 * STRIDE,
    LONG_STRIDES_FROM = 1 << 14,
    FIRST_REVIEW = 64 * STRIDE,
    SHORTEST_WINDOW = 28 * STRIDE, /* of generations in which growth is looked for */
    LONGEST_WINDOW = 1 << 15,
    QUICK_HORIZON = 256,
};

struct settle_run {
    struct life_world *world;
    struct settling *settling;
    struct cell_list cells;
    struct life_box first_bounds;
    int64_t start;
};

static int64_t age_of(const struct settle_run *run)
{
    return life_world_generation(run->world) - run->start;
}

static bool survey(struct settle_run *run, int horizon, int64_t work_per_cell, int64_t more_work)
{
    struct settling *settling = run->settling;
    cells_read(run->world, NULL, SIZE_MAX, &run->cells);
    catalogue_trim(settling->catalogue);
    struct effort effort = {more_work + work_per_cell * (int64_t)run->cells.count,
                            settling->budget};
    ash_survey(&settling->ash, settling->catalogue, life_world_rule(run->world), &run->cells,
               horizon, &effort);
    return settling->ash.is_settled;
}

/* The whole repeats, but a ship may be passing too close to something to be told from it. */
static void survey_cycle(struct settle_run *run, int64_t period)
{
    enum { TRIES = 8, WORK_PER_CELL = 200, MORE_WORK = 500000 };
    for (int try = 1; try < TRIES; try++) {
        survey(run, QUICK_HORIZON, WORK_PER_CELL, MORE_WORK / TRIES);
        if (!run->settling->ash.restless_cells)
            return;
        history_run(run->world, MIN_OF(period, ASH_LONGEST_PERIOD) / TRIES + 1,
                    run->settling->budget);
    }
    survey(run, ASH_LONGEST_PERIOD, WORK_PER_CELL + 20 * MIN_OF(period, ASH_LONGEST_PERIOD),
           MORE_WORK);
}

static bool grows_steadily(struct settle_run *run)
{
    size_t window = (size_t)MIN_OF(MAX_OF(age_of(run) / 8, SHORTEST_WINDOW), LONGEST_WINDOW),
           count = 0;
    int64_t *populations = xmalloc(window * sizeof *populations);
    while (count < window && life_world_population(run->world) <= run->settling->max_cells &&
           history_run(run->world, 1, run->settling->budget))
        populations[count++] = (int64_t)life_world_population(run->world);
    bool grows = count == window && growth_find(populations, count, &run->settling->growth);
    free(populations);
    return grows;
}

static enum ending run_to_end(struct settle_run *run)
{
    const struct settling *settling = run->settling;
    struct life_world *world = run->world;
    bool is_plane = life_world_rule(world)->space == LIFE_UNBOUNDED;
    life_count recent[2] = {0}, reviewed_population = 0;
    int64_t next_survey = 0, next_review = FIRST_REVIEW, marked = 0;
    for (uint64_t mark = life_world_digest(world); age_of(run) < settling->max_generations;) {
        int64_t stride = is_plane && age_of(run) >= LONG_STRIDES_FROM ? LONG_STRIDE : STRIDE;
        if (!history_run(world, stride, settling->budget))
            break;
        int64_t age = age_of(run);
        life_count population = life_world_population(world);
        if (population > settling->max_cells)
            return ENDING_EXPLODES;
        if (life_world_digest(world) == mark) {
            survey_cycle(run, age - marked);
            return budget_is_spent(settling->budget) ? ENDING_UNSEEN : ENDING_SETTLED;
        }
        if (age >= 2 * marked) {
            mark = life_world_digest(world);
            marked = age;
        }
        if ((population == recent[0] || population == recent[1]) && age >= next_survey) {
            if (survey(run, QUICK_HORIZON, 50, 20000))
                return ENDING_SETTLED;
            next_survey = age + age / 8;
        }
        recent[1] = recent[0];
        recent[0] = population;
        if (age < next_review)
            continue;
        if (survey(run, ASH_LONGEST_PERIOD, 20 + age / 256, 10 * age))
            return ENDING_SETTLED;
        if (population > reviewed_population && growth_is_due(&run->first_bounds, age) &&
            grows_steadily(run))
            return ENDING_GROWS;
        reviewed_population = population;
        next_review = 2 * age;
    }
    return ENDING_UNSEEN;
}

enum ending settle_world(struct life_world *world, struct settling *settling)
{
    struct settle_run run = {world, settling, .start = life_world_generation(world)};
    life_world_bounds(world, &run.first_bounds);
    enum ending ending = run_to_end(&run);
    cells_free(&run.cells);
    return ending;
}

static void count(struct species *species, uint64_t soup)
{
    if (!species->count++)
        species->first_soup = soup;
}

void settle_tally(enum ending ending, const struct settling *settling, uint64_t soup)
{
    const struct ash *ash = &settling->ash;
    for (size_t i = 0; ending == ENDING_SETTLED && i < ash->count; i++)
        count(ash->objects[i].conduct->species, soup);
    if (ending != ENDING_SETTLED || ash->restless_cells)
        count(catalogue_species(settling->catalogue, ending == ENDING_GROWS ? settling->growth.code
                                                     : ending == ENDING_EXPLODES ? "zz_EXPLOSIVE"
                                                                                 : "PATHOLOGICAL"),
              soup);
}
