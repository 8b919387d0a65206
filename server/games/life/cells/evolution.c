/* The cells are sampled wherever an advance happens to end. A cycle has at most LONGEST_PERIOD
 * states, so one more sample than that must repeat, whatever the strides between them. */
#include "server/games/life/cells/evolution.h"

#include "engine/base/alloc.h"
#include "server/runtime/deadline.h"

#include <string.h>

enum {
    KEPT_SAMPLES = LONGEST_PERIOD + 2,
    CONFIRMING_MS = 1000,
    PROBING_MS = 5,
    SMALL_POPULATION = 4096,
    CERTAIN_PROBES = 32, /* for a small population, whatever the clock says */
};

struct population_sample {
    int64_t generation;
    uint64_t digest;
};

void evolution_disturb(struct evolution *evolution)
{
    free(evolution->samples);
    *evolution = (struct evolution){evolution->cells};
}

void evolution_free(struct evolution *evolution)
{
    life_world_destroy(evolution->cells);
    evolution->cells = NULL;
    evolution_disturb(evolution);
}

/* Under B0 without S8, the same cells mean different worlds in odd and even generations. */
static bool alternates(const struct life_rule *rule)
{
    return life_rule_lives(rule, false, 0) && !life_rule_lives(rule, true, UINT8_MAX);
}

static uint64_t digest_of(struct life_world *cells)
{
    return life_world_digest(cells) ^
           (uint64_t)(alternates(life_world_rule(cells)) & life_world_generation(cells));
}

static bool run_fully(struct life_world *cells, int64_t generation, const struct budget *budget)
{
    struct error ignored;
    for (int64_t left; (left = generation - life_world_generation(cells)) > 0;)
        if (budget_is_spent(budget) || !life_world_advance(cells, left, budget, NULL, &ignored))
            return false;
    return true;
}

/* The shortest period that divides `multiple`, or 0. */
static int64_t period_dividing(struct life_world *cells, int64_t multiple)
{
    struct deadline deadline = deadline_after(CONFIRMING_MS, NULL);
    struct life_world *copy = life_world_clone(cells);
    uint64_t digest = digest_of(cells);
    int64_t found = 0;
    life_world_set_generation(copy, life_world_generation(cells) & 1);
    int64_t start = life_world_generation(copy);
    for (int64_t period = 1; !found && period <= MIN_OF(multiple, LONGEST_PERIOD); period++)
        if (multiple % period == 0 && run_fully(copy, start + period, &deadline.budget) &&
            digest_of(copy) == digest)
            found = period;
    life_world_destroy(copy);
    return found;
}

static void take_sample(struct evolution *evolution)
{
    if (evolution->fate.period || evolution->is_aperiodic)
        return;
    if (!evolution->samples)
        evolution->samples = xcalloc(KEPT_SAMPLES, sizeof(struct population_sample));
    struct population_sample *samples = evolution->samples;
    struct population_sample now = {life_world_generation(evolution->cells),
                                    digest_of(evolution->cells)};
    size_t count = evolution->sample_count;
    for (size_t i = 0; i < MIN_OF(count, (size_t)KEPT_SAMPLES); i++) {
        if (samples[i].digest != now.digest)
            continue;
        if (samples[i].generation == now.generation)
            return;
        int64_t period = period_dividing(evolution->cells, now.generation - samples[i].generation);
        evolution->fate = (struct fate){period, samples[i].generation};
        evolution->is_aperiodic = !period;
        /* The last period + 1 samples all differ, so the first of them is before the cycle. */
        if (count > (size_t)period)
            evolution->unsettled = samples[(count - (size_t)period - 1) % KEPT_SAMPLES].generation;
        return;
    }
    samples[evolution->sample_count++ % KEPT_SAMPLES] = now;
}

bool evolution_advance(struct evolution *evolution, int64_t generation, const struct budget *budget,
                       struct error *err)
{
    struct life_world *cells = evolution->cells;
    int64_t left = generation - life_world_generation(cells);
    if (left > 0 && evolution->fate.period) {
        left %= evolution->fate.period;
        life_world_set_generation(cells, generation - left);
    }
    if (left <= 0)
        return true;
    if (!life_world_advance(cells, left, budget, NULL, err))
        return false;
    take_sample(evolution);
    return true;
}

void evolution_probe(struct evolution *evolution)
{
    int64_t start = life_world_generation(evolution->cells);
    if (evolution->fate.period || start > LAST_GENERATION - LONGEST_PERIOD)
        return;
    struct deadline deadline = deadline_after(PROBING_MS, NULL);
    struct life_world *copy = life_world_clone(evolution->cells);
    uint64_t digest = digest_of(copy);
    int certain =
        life_world_population(copy) <= SMALL_POPULATION && life_world_rule(copy)->range == 1
            ? CERTAIN_PROBES
            : 0;
    for (int period = 1; !evolution->fate.period && period <= LONGEST_PERIOD; period++) {
        if (!run_fully(copy, start + period, period <= certain ? NULL : &deadline.budget))
            break;
        if (digest_of(copy) == digest)
            evolution->fate = (struct fate){period, start};
    }
    life_world_destroy(copy);
}

/* False if that cannot be told within the budget. */
static bool test_cycle(struct life_world *cells, int64_t period, const struct budget *budget,
                       bool *is_in_cycle)
{
    struct life_world *later = life_world_clone(cells);
    life_world_set_generation(later, life_world_generation(cells) & 1);
    bool ok = run_fully(later, life_world_generation(later) + period, budget);
    *is_in_cycle = ok && digest_of(later) == digest_of(cells);
    life_world_destroy(later);
    return ok;
}

void evolution_find_onset(struct evolution *evolution, struct fate *fate,
                          const struct budget *budget)
{
    bool is_in_cycle;
    bool ok = test_cycle(evolution->cells, fate->period, budget, &is_in_cycle);
    if (is_in_cycle)
        fate->since = life_world_generation(evolution->cells);
    /* The reach doubles, since the onset may be near and the known end very far. */
    for (int64_t reach = 1, before;
         ok && fate->since - (before = life_world_generation(evolution->cells)) > 1;) {
        struct life_world *middle = life_world_clone(evolution->cells);
        int64_t distance = MIN_OF(reach, (fate->since - before) / 2);
        reach = distance * 2;
        ok = run_fully(middle, before + distance, budget) &&
             test_cycle(middle, fate->period, budget, &is_in_cycle);
        if (ok && is_in_cycle)
            fate->since = before + distance;
        life_world_destroy(is_in_cycle ? middle : evolution->cells);
        if (!is_in_cycle)
            evolution->cells = middle;
    }
    fate->is_exact = ok;
}

struct cell_summary evolution_summarise(struct evolution *evolution)
{
    struct life_world *cells = evolution->cells;
    struct cell_summary summary = {*life_world_rule(cells), life_world_generation(cells),
                                   life_world_population(cells), .fate = evolution->fate,
                                   .unsettled = evolution->unsettled};
    summary.rule.table = NULL;
    life_world_bounds(cells, &summary.bounds);
    summary.memory = life_world_memory(cells);
    return summary;
}
