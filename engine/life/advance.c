/* Running a world, and choosing the engine for it.
 *
 * Tiles cost about the same each generation. HashLife may cost far more or almost nothing, and the
 * only way to know is to try. So `auto` runs tiles, and now and then gives HashLife a fraction of
 * their work as credit. Each step earns it what tiles would have spent on those generations, and
 * costs it its own work. When the credit is gone tiles take over, and wait twice as long. */
#include "engine/base/alloc.h"
#include "engine/life/state.h"

enum {
    FIRST_PATIENCE = 4000000,
    FIRST_EXPONENT = 4,
    MIN_TRIAL_GENERATIONS = 128,
    CENSUS_INTERVAL = 1024, /* generations, in the search for a cycle */
};

#define MAX_WORK (INT64_C(1) << 50)

static int64_t as_work(double work)
{
    return work < (double)MAX_WORK ? (int64_t)work : MAX_WORK;
}

static bool suits_hashlife(const struct life_world *world)
{
    return world->rule.space == LIFE_UNBOUNDED && world->rule.family != LIFE_RANGE;
}

static bool may_choose(const struct life_world *world)
{
    return world->engine == LIFE_AUTO && suits_hashlife(world);
}

static int64_t patience(const struct life_world *world)
{
    return MAX_OF(world->strategy.patience, FIRST_PATIENCE);
}

static enum outcome hand_over(struct life_world *world, struct run *run)
{
    run->work_limit = INT64_MAX;
    return handover_continue(world, run) ? OUTCOME_DONE : OUTCOME_PAUSED;
}

/* Moving from tiles and back costs about a unit for each of their bytes. */
static double handover_work(const struct life_world *world)
{
    return (double)tiles_memory(world->tiles);
}

static enum outcome leave_tiles(struct life_world *world, struct run *run, int64_t credit)
{
    double rate = (double)tiles_work_per_generation(world->tiles);
    size_t tile_count = tiles_memory(world->tiles) / tiles_memory_each(world->kernel.coding.planes);
    world->strategy = (struct strategy){
        .patience = as_work(2 * (double)patience(world) + 8 * handover_work(world)),
        .credit = credit,
        .tile_rate = rate,
        .rate_per_block = rate / (double)(1 + tile_count),
    };
    return hand_over(world, run);
}

/* What HashLife may spend on a trial now, or 0 if too little is left to run for one to pay. */
static int64_t trial_credit(const struct life_world *world, const struct run *run)
{
    int64_t generations = run->last_generation - run->generation;
    double ahead = (double)generations * (double)tiles_work_per_generation(world->tiles);
    double stake = (double)patience(world) + 8 * handover_work(world);
    /* A table's leaves are small, so HashLife gains on it from the first generations. */
    int64_t fewest = world->rule.table ? 1 << FIRST_EXPONENT : MIN_TRIAL_GENERATIONS;
    if (generations < fewest || ahead < stake)
        return 0;
    return as_work(stake / (ahead > 100 * stake ? 2 : 8));
}

/* Skips whole periods once a census repeats. */
static void search_for_cycle(struct life_world *world, struct run *run)
{
    struct cycle_search *cycle = &world->cycle;
    int64_t elapsed = run->generation - cycle->generation;
    if (!cycle->period && run->generation % CENSUS_INTERVAL == 0 && elapsed > 0) {
        const struct block_counts *now = world_census(world);
        if (cycle->span && now->digest == cycle->census.digest &&
            now->population == cycle->census.population)
            cycle->period = elapsed;
        else if (elapsed >= cycle->span)
            *cycle = (struct cycle_search){*now, run->generation,
                                           MIN_OF(2 * cycle->span + CENSUS_INTERVAL, MAX_WORK)};
    }
    if (cycle->period)
        run->generation += (run->last_generation - run->generation) / cycle->period * cycle->period;
}

static enum outcome run_bounded(struct life_world *world, struct run *run)
{
    int64_t last = run->last_generation;
    int64_t to_census = CENSUS_INTERVAL - run->generation % CENSUS_INTERVAL;
    run->last_generation = run->generation + MIN_OF(to_census, last - run->generation);
    run->work_limit = INT64_MAX;
    enum outcome outcome = tiles_advance(world->tiles, run);
    run->last_generation = last;
    world->has_census = false;
    if (outcome == OUTCOME_DONE)
        search_for_cycle(world, run);
    return outcome;
}

static enum outcome run_tiles(struct life_world *world, struct run *run)
{
    struct strategy *strategy = &world->strategy;
    if (world->rule.space != LIFE_UNBOUNDED)
        return run_bounded(world, run);
    if (world->engine == LIFE_HASHLIFE && suits_hashlife(world))
        return leave_tiles(world, run, 0);
    if (may_choose(world) && strategy->tile_work >= patience(world)) {
        int64_t credit = trial_credit(world, run);
        if (credit)
            return leave_tiles(world, run, credit);
    }
    int64_t work_before = run->work;
    run->work_limit = run->work + MAX_OF(patience(world) - strategy->tile_work, FIRST_PATIENCE);
    enum outcome outcome = tiles_advance(world->tiles, run);
    strategy->tile_work = MIN_OF(strategy->tile_work + (run->work - work_before), MAX_WORK);
    world->has_census = false;
    return outcome;
}

static int next_exponent(const struct life_world *world, const struct run *run)
{
    if (world->kernel.alternates && run->generation & 1)
        return 0;
    uint64_t left = (uint64_t)(run->last_generation - run->generation);
    return MIN_OF(world->strategy.exponent, 63 - __builtin_clzll(left));
}

/* The credit that would be left if the step under way finished now. */
static int64_t balance(const struct strategy *strategy, int exponent)
{
    return strategy->credit + as_work(strategy->tile_rate * (double)(INT64_C(1) << exponent)) -
           strategy->step_work;
}

/* What that step may still spend. Leaving is not free, so HashLife may owe as much as that costs.
 */
static int64_t allowance(const struct strategy *strategy, int exponent)
{
    return balance(strategy, exponent) + strategy->leaving_work;
}

static bool is_losing(struct life_world *world, int exponent)
{
    struct strategy *strategy = &world->strategy;
    if (allowance(strategy, exponent) > 0)
        return false;
    /* The pattern may have grown since tiles were last reckoned. */
    double blocks = (double)(world_census(world)->blocks + 1);
    double each = strategy->rate_per_block ? strategy->rate_per_block : world->kernel.block_cost;
    strategy->tile_rate = each * blocks;
    strategy->leaving_work =
        as_work(blocks * (double)tiles_memory_each(world->kernel.coding.planes));
    if (!strategy->tree_work || !world_fits_tiles(world, world->memory_cap / 2))
        strategy->credit = strategy->step_work + patience(world);
    return allowance(strategy, exponent) <= 0;
}

/* Steps double, so that a long run shows progress and no step stakes more than was done before. */
static void count_step(struct life_world *world, int exponent)
{
    struct strategy *strategy = &world->strategy;
    strategy->credit =
        MIN_OF(balance(strategy, exponent), MAX_OF(strategy->tree_work, patience(world)));
    /* The first step runs twice, so that the total is always a power of two. */
    bool is_first = strategy->step_work == strategy->tree_work;
    if (exponent == strategy->exponent && !is_first && !strategy->repeats_step)
        strategy->exponent = MIN_OF(exponent + 1, TREE_MAX_EXPONENT);
    strategy->repeats_step = false;
    world->has_census = false;
}

static enum outcome run_tree(struct life_world *world, struct run *run)
{
    struct strategy *strategy = &world->strategy;
    if (world->engine == LIFE_TILES || !suits_hashlife(world))
        return world_fits_tiles(world, world->memory_cap) ? hand_over(world, run)
                                                          : OUTCOME_MEMORY_CAP;
    if (!strategy->tree_work)
        strategy->exponent = FIRST_EXPONENT;
    int exponent = next_exponent(world, run);
    if (may_choose(world) && is_losing(world, exponent))
        return hand_over(world, run);
    if (tree_memory(world->tree) / 2 > world->memory_cap / 3 * 2) {
        /* The cap has been lowered, and a collection gives nothing back. */
        world_hold(world, NULL, tree_copy(world->tree, &world->kernel));
        if (tree_memory(world->tree) > world->memory_cap)
            return OUTCOME_MEMORY_CAP;
    }

    int64_t work_before = run->work;
    run->work_limit = may_choose(world) ? run->work + allowance(strategy, exponent) : INT64_MAX;
    enum outcome outcome = tree_step(world->tree, exponent, run);
    strategy->step_work += run->work - work_before;
    strategy->tree_work += run->work - work_before;
    if (outcome == OUTCOME_PAUSED)
        return outcome;
    if (outcome == OUTCOME_DONE)
        count_step(world, exponent);
    else
        strategy->credit -= strategy->step_work;
    strategy->step_work = 0;
    if (outcome == OUTCOME_DONE || exponent == 0)
        return outcome;
    strategy->exponent = outcome == OUTCOME_MEMORY_CAP ? exponent / 2 : exponent - 1;
    strategy->repeats_step = true;
    return OUTCOME_PAUSED;
}

/* At the cap, the other engine may hold the same cells in less. Each gets one try a generation. */
static enum outcome try_other_engine(struct life_world *world, struct run *run)
{
    struct strategy *strategy = &world->strategy;
    if (!may_choose(world) || strategy->capped_until > run->generation ||
        (world->tree && !world_fits_tiles(world, world->memory_cap / 2)))
        return OUTCOME_MEMORY_CAP;
    enum outcome outcome =
        world->tiles ? leave_tiles(world, run, patience(world)) : hand_over(world, run);
    strategy->capped_until = run->generation + 1;
    return outcome;
}

static enum outcome run_to_end(struct life_world *world, struct run *run)
{
    while (run->generation < run->last_generation && !run->is_spent) {
        enum outcome outcome = handover_is_under_way(world) ? hand_over(world, run)
                               : world->tiles               ? run_tiles(world, run)
                                                            : run_tree(world, run);
        if (outcome == OUTCOME_MEMORY_CAP)
            outcome = try_other_engine(world, run);
        if (outcome == OUTCOME_MEMORY_CAP || outcome == OUTCOME_OUT_OF_RANGE)
            return outcome;
        run_must_pause(run);
    }
    return OUTCOME_DONE;
}

bool life_world_advance(struct life_world *world, int64_t generations, const struct budget *budget,
                        struct parallel *parallel, struct error *err)
{
    int64_t possible = MIN_OF(MAX_OF(generations, 0), INT64_MAX - world->generation);
    struct run run = {world->generation, world->generation + possible,
                      world->memory_cap, budget,
                      parallel,          .next_check = WORK_PER_BUDGET_CHECK};
    enum outcome outcome = run_to_end(world, &run);
    world->generation = run.generation;
    if (outcome == OUTCOME_MEMORY_CAP) {
        world->strategy.capped_until = 0;
        return world_fail_for_memory(world, err);
    }
    if (outcome == OUTCOME_OUT_OF_RANGE)
        return error_set(
            err, ERR_INVALID, "out_of_range",
            "the pattern has reached the end of the plane, 2^62 cells from the origin");
    if (possible < generations && world->generation == INT64_MAX)
        return error_set(err, ERR_INVALID, "out_of_range",
                         "the world has reached the last generation, 2^63 - 1");
    return true;
}
