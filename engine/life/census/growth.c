#include "engine/life/census/growth.h"

#include "engine/life/census/clusters.h"
#include "engine/life/census/history.h"

#include <inttypes.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_MULTIPLE = 24, /* of the population's period that an engine's may be */
    MAX_CELLS = 1 << 20,
    OUTPUT_HORIZON = 32, /* the longest period of the ships and debris that are set aside */
};

/* Whether the gain over `period` is the same `lag` generations later, throughout. */
static bool gain_repeats(const int64_t *populations, size_t count, size_t period, size_t lag)
{
    for (size_t i = 0; i + period + lag < count; i++)
        if (populations[i + period] - populations[i] !=
            populations[i + lag + period] - populations[i + lag])
            return false;
    return true;
}

/* The code has both periods, and the first three moments of the gains over the shorter one. */
bool growth_find(const int64_t *populations, size_t count, struct linear_growth *growth)
{
    size_t period = 1, lag = 1;
    while (period <= count / 4 && !gain_repeats(populations, count, period, period))
        period++;
    if (period > count / 4)
        return false;
    while (!gain_repeats(populations, count, period, lag))
        lag++;
    uint64_t moments[3] = {0};
    for (size_t i = 0; i < period; i++) {
        uint64_t gain = (uint64_t)(populations[i + lag] - populations[i]);
        moments[0] += gain;
        moments[1] += gain * gain;
        moments[2] += gain * gain * gain;
    }
    if ((int64_t)moments[0] <= 0)
        return false;

    char text[48];
    unsigned char digest[EVP_MAX_MD_SIZE];
    unsigned digest_size = 0;
    snprintf(text, sizeof text, "%" PRId64 "#%" PRId64, (int64_t)moments[1], (int64_t)moments[2]);
    EVP_Digest(text, strlen(text), digest, &digest_size, EVP_md5(), NULL);
    growth->period = (int64_t)period;
    int length = snprintf(growth->code, sizeof growth->code, "yl%zu_%zu_%" PRIu64 "_", period, lag,
                          moments[0]);
    for (unsigned i = 0; i < digest_size; i++)
        length += snprintf(growth->code + length, 3, "%02x", digest[i]);
    return true;
}

bool growth_is_due(const struct life_box *first_bounds, int64_t generations)
{
    enum { GENERATIONS_PER_CELL = 8 }; /* half a glider's speed */
    return generations / GENERATIONS_PER_CELL > MAX_OF(first_bounds->right - first_bounds->left,
                                                       first_bounds->bottom - first_bounds->top);
}

/* Replaces `moved` with the cells of `world` that are otherwise in `later`, leaving out, given a
 * `catalogue`, ships and the oscillators that are merely in another phase. */
static bool find_moved(struct life_world *world, struct life_world *later,
                       struct catalogue *catalogue, struct effort *effort, struct cell_list *moved)
{
    struct cell_list cells = {0};
    struct clusters clusters = {0};
    bool ok = cells_read(world, NULL, MAX_CELLS, &cells);
    clusters_find(&clusters, &cells, 2);
    clusters_collect(&clusters, &cells);
    moved->count = 0;
    for (size_t i = 0; ok && i < clusters.count; i++) {
        struct cell_list cluster = clusters_cells(&clusters, i);
        size_t before = moved->count;
        for (const struct live_cell *at = cluster.items; at < cluster.items + cluster.count; at++)
            if (life_world_get(world, at->x, at->y) != life_world_get(later, at->x, at->y))
                cells_add(moved, at->x, at->y);
        if (!catalogue || moved->count == before)
            continue;
        const struct conduct *conduct =
            catalogue_conduct(catalogue, &cluster, &no_walls, OUTPUT_HORIZON, effort);
        ok = conduct;
        int64_t period = life_world_generation(later) - life_world_generation(world);
        if (ok && conduct->period && (conduct_moves(conduct) || period % conduct->period))
            moved->count = before;
    }
    cells_sort(moved);
    cells_free(&cells);
    clusters_free(&clusters);
    return ok;
}

/* Several engines may go different ways. Then `shift` is that of the topmost. */
static bool has_moved_on(const struct cell_list *engines, const struct cell_list *later,
                         struct live_cell *shift)
{
    enum { MOST_ENGINES = 8 };
    if (cells_match(engines, later, shift))
        return true;
    if (engines->count != later->count)
        return false;
    /* One that keeps its size has only turned into its mirror image. */
    struct life_box was = cells_bounds(engines), is = cells_bounds(later);
    if (is.right - is.left == was.right - was.left && is.bottom - is.top == was.bottom - was.top)
        return false;
    size_t found = 0;
    for (size_t i = 0; i < engines->count; i++)
        found +=
            cells_contain(later, engines->items[i].x + shift->x, engines->items[i].y + shift->y);
    return found * MOST_ENGINES >= engines->count;
}

/* A period later, a gun's cells are all there again, since each ship takes the place of the one
 * before. A puffer's are too, but for its engine, which is further on, alike in each of
 * `rounds`. */
static struct engine_motion try_period(struct life_world *world, int64_t period, int64_t rounds,
                                       struct catalogue *catalogue, struct effort *effort)
{
    enum { PHASES = 32 };
    struct life_world *now = life_world_clone(world), *later = life_world_clone(world);
    struct cell_list engine = {0}, last = {0};
    struct live_cell shift = {0};
    bool ok = history_run(later, period, effort->budget) &&
              find_moved(now, later, catalogue, effort, &last);
    /* For much of its period, an engine may be nothing but ships. */
    for (int64_t phase = 1; ok && !last.count && phase < MIN_OF(period, PHASES); phase++)
        ok = history_run(now, period / PHASES + 1, effort->budget) &&
             history_run(later, period / PHASES + 1, effort->budget) &&
             find_moved(now, later, catalogue, effort, &last);
    enum pattern_kind kind = last.count ? KIND_PUFFER : KIND_GUN;
    for (int64_t round = 0; ok && kind == KIND_PUFFER && round < rounds; round++) {
        struct live_cell before = shift;
        life_world_destroy(now);
        now = life_world_clone(later);
        ok = history_run(later, period, effort->budget) &&
             find_moved(now, later, catalogue, effort, &engine) &&
             has_moved_on(&last, &engine, &shift) && (shift.x || shift.y) &&
             (!round || (shift.x == before.x && shift.y == before.y));
        cells_swap(&last, &engine);
    }
    life_world_destroy(now);
    life_world_destroy(later);
    cells_free(&engine);
    cells_free(&last);
    return ok ? (struct engine_motion){kind, period, shift} : (struct engine_motion){0};
}

static bool is_all_there(struct life_world *world, const struct cell_list *cells,
                         struct life_world *later, struct live_cell shift)
{
    for (const struct live_cell *at = cells->items; at < cells->items + cells->count; at++)
        if (life_world_get(world, at->x, at->y) !=
            life_world_get(later, at->x + shift.x, at->y + shift.y))
            return false;
    return true;
}

/* A clean puffer is all there again a period later, moved as one of its corners or sides has. This
 * needs no knowledge of what it sends out. */
static struct engine_motion try_moving_whole(struct life_world *world, int64_t period,
                                             const struct budget *budget)
{
    struct life_world *later = life_world_clone(world);
    struct cell_list cells = {0};
    struct life_box was, is;
    struct engine_motion motion = {0};
    bool ok = history_run(later, period, budget) && life_world_bounds(world, &was) &&
              life_world_bounds(later, &is) && cells_read(world, NULL, MAX_CELLS, &cells);
    for (int i = 0; ok && i < 9 && !motion.kind; i++) {
        const int64_t across[] = {0, is.left - was.left, is.right - was.right};
        const int64_t down[] = {0, is.top - was.top, is.bottom - was.bottom};
        struct live_cell shift = {across[i % 3], down[i / 3]};
        if (is_all_there(world, &cells, later, shift))
            motion =
                (struct engine_motion){shift.x || shift.y ? KIND_PUFFER : KIND_GUN, period, shift};
    }
    cells_free(&cells);
    life_world_destroy(later);
    return motion;
}

/* How many of a puffer's cells are there again, as seen from its engine, after so many periods. */
static size_t count_recurring(struct life_world *world, const struct cell_list *cells,
                              struct engine_motion motion, int periods, const struct budget *budget)
{
    struct life_world *later = life_world_clone(world);
    size_t count = 0;
    if (history_run(later, periods * motion.period, budget))
        for (const struct live_cell *at = cells->items; at < cells->items + cells->count; at++)
            count += life_world_get(world, at->x, at->y) ==
                     life_world_get(later, at->x + periods * motion.shift.x,
                                    at->y + periods * motion.shift.y);
    life_world_destroy(later);
    return count;
}

/* Halfway through its period, an engine that glides can pass for itself, but its trail cannot. */
static bool is_half_period(struct life_world *world, struct engine_motion motion,
                           const struct budget *budget)
{
    struct cell_list cells = {0};
    bool is_half = false;
    if (cells_read(world, NULL, MAX_CELLS, &cells)) {
        size_t once = count_recurring(world, &cells, motion, 1, budget);
        is_half = count_recurring(world, &cells, motion, 2, budget) > once + once / 4;
    }
    cells_free(&cells);
    return is_half;
}

static struct engine_motion find_shortest(struct life_world *world,
                                          const struct linear_growth *growth,
                                          struct catalogue *catalogue, const struct budget *budget)
{
    struct engine_motion motion = {0};
    struct effort effort = {INT64_MAX, budget};
    for (int multiple = 1; multiple <= LONGEST_MULTIPLE && !motion.kind; multiple++) {
        motion = try_moving_whole(world, multiple * growth->period, budget);
        if (!motion.kind)
            motion = try_period(world, multiple * growth->period, 2, catalogue, &effort);
    }
    /* The population's period also has those of the output in it. A gun's shorter one is believed
     * only with nothing set aside, since ships may be what keeps its time. */
    for (int64_t period = 1; period < motion.period; period++) {
        if (motion.period % period)
            continue;
        struct engine_motion shorter = try_moving_whole(world, period, budget);
        if (!shorter.kind && motion.kind == KIND_PUFFER)
            shorter = try_period(world, period, motion.period / period, catalogue, &effort);
        if (shorter.kind == motion.kind)
            return shorter;
    }
    return motion;
}

struct engine_motion growth_find_engine(struct life_world *world,
                                        const struct linear_growth *growth,
                                        struct catalogue *catalogue, const struct budget *budget)
{
    struct engine_motion motion = find_shortest(world, growth, catalogue, budget);
    if (motion.kind != KIND_PUFFER || !is_half_period(world, motion, budget))
        return motion;
    return (struct engine_motion){
        KIND_PUFFER, 2 * motion.period, {2 * motion.shift.x, 2 * motion.shift.y}};
}
