/* Cells that share a neighbour form a group. Each group is run alone, and groups whose paths share
 * a neighbour are joined and run again, until none do: from then on each does in the world what it
 * does alone. Groups that have not come back by then are given four times as long. */
#include "engine/life/census/ash.h"

#include "engine/life/census/cover.h"
#include "engine/life/space.h"

#include <math.h>

enum { FIRST_HORIZON = 4, HORIZON_FACTOR = 4 };

struct ash_group {
    struct sighting sighting;
    struct life_box reach;
    uint32_t first_cell;
};

struct ash_work {
    struct ash *ash;
    struct catalogue *catalogue;
    const struct life_rule *space; /* NULL for the plane */
    const struct cell_list *cells;
    struct life_box walls;
    struct effort *effort;
    /* The groups that stay in one place come first, by their tops, and then the ships. */
    size_t group_count, staying_count;
};

struct life_box sighting_bounds(struct sighting object)
{
    struct life_box box = cells_bounds(&object.conduct->cells);
    struct live_cell at = object.origin;
    return (struct life_box){at.x + box.left, at.y + box.top, at.x + box.right, at.y + box.bottom};
}

/* Narrows [*from, *until] to when a range that moves at `speed` overlaps one that it would have to
 * move between `least` and `most` to overlap. */
static void narrow(double least, double most, double speed, double *from, double *until)
{
    if ((speed >= 0 && most < 0) || (speed <= 0 && least > 0))
        *until = -1;
    if (speed == 0 || *until < 0)
        return;
    double enters = (speed > 0 ? least : most) / speed, leaves = (speed > 0 ? most : least) / speed;
    *from = MAX_OF(*from, enters);
    *until = MIN_OF(*until, leaves);
}

bool sightings_may_meet(struct sighting a, struct sighting b, double generations)
{
    const struct conduct *one = a.conduct, *other = b.conduct;
    int64_t period = MAX_OF(one->period, 1), other_period = MAX_OF(other->period, 1);
    double x = (double)(b.origin.x - a.origin.x), y = (double)(b.origin.y - a.origin.y);
    /* Time is counted in units of both periods, in which speeds are whole. */
    double from = 0, until = generations / (double)(period * other_period);
    narrow(x + (double)(other->reach.left - one->reach.right - 2),
           x + (double)(other->reach.right - one->reach.left + 2),
           (double)(one->shift.x * other_period - other->shift.x * period), &from, &until);
    if (from > until)
        return false;
    narrow(y + (double)(other->reach.top - one->reach.bottom - 2),
           y + (double)(other->reach.bottom - one->reach.top + 2),
           (double)(one->shift.y * other_period - other->shift.y * period), &from, &until);
    return from <= until;
}

static int compare_tops(const void *a, const void *b)
{
    const struct ash_group *first = a, *second = b;
    return (first->reach.top > second->reach.top) - (first->reach.top < second->reach.top);
}

/* They come nearly in order, and a soup has few. */
static void sort_by_tops(struct ash_group *groups, size_t count)
{
    enum { FEW = 100 };
    if (count > FEW)
        qsort(groups, count, sizeof *groups, compare_tops);
    for (size_t i = 1; i < count; i++) {
        struct ash_group group = groups[i];
        size_t j = i;
        for (; j && groups[j - 1].reach.top > group.reach.top; j--)
            groups[j] = groups[j - 1];
        groups[j] = group;
    }
}

/* Tries the shorter horizons first, where the conduct of common objects is kept. */
static struct conduct *conduct_within(struct ash_work *work, const struct cell_list *cells,
                                      int horizon)
{
    for (int tried = FIRST_HORIZON;; tried *= HORIZON_FACTOR) {
        struct conduct *conduct =
            catalogue_conduct(work->catalogue, cells, &work->walls, tried, work->effort);
        if (!conduct || conduct->period || conduct->dies || tried >= horizon)
            return conduct;
    }
}

static bool form_groups(struct ash_work *work, int horizon)
{
    struct ash *ash = work->ash;
    clusters_collect(&ash->clusters, work->cells);
    size_t count = work->group_count = ash->clusters.count, first_ship = count;
    ash->groups = xgrow(ash->groups, &ash->group_capacity, count, sizeof *ash->groups);
    work->staying_count = 0;
    for (size_t i = 0; i < count; i++) {
        struct cell_list cells = clusters_cells(&ash->clusters, i);
        struct conduct *conduct = conduct_within(work, &cells, horizon);
        if (!conduct)
            return false;
        struct live_cell at = cells.items[0];
        struct life_box reach = conduct->reach;
        ash->groups[conduct_moves(conduct) ? --first_ship : work->staying_count++] =
            (struct ash_group){
                {conduct, at},
                {reach.left + at.x, reach.top + at.y, reach.right + at.x, reach.bottom + at.y},
                ash->clusters.firsts[i]};
    }
    sort_by_tops(ash->groups, work->staying_count);
    return effort_spend(work->effort, work->cells->count / 4);
}

static bool paths_are_near(const struct ash_group *a, const struct ash_group *b)
{
    const struct sighting *one = &a->sighting, *other = &b->sighting;
    struct live_cell shift = {one->origin.x - other->origin.x, one->origin.y - other->origin.y};
    /* Two still lifes that were near would be in one group already. */
    return a->reach.left - 2 <= b->reach.right && b->reach.left - 2 <= a->reach.right &&
           (one->conduct->period != 1 || other->conduct->period != 1) &&
           cells_are_near(&one->conduct->envelope, shift, &other->conduct->envelope);
}

static bool join_staying_groups(struct ash_work *work)
{
    bool has_joined = false;
    const struct ash_group *groups = work->ash->groups, *end = groups + work->staying_count;
    for (const struct ash_group *a = groups, *b; a < end; a++) {
        for (b = a + 1; b < end && b->reach.top - 2 <= a->reach.bottom; b++)
            if (paths_are_near(a, b))
                has_joined |= clusters_join(&work->ash->clusters, a->first_cell, b->first_cell);
        if (!effort_spend(work->effort, (size_t)(b - a) / 16))
            break;
    }
    return has_joined;
}

/* Joins each ship to what it meets within `horizon`. `*meets_later` tells of the others. */
static bool join_ships(struct ash_work *work, int horizon, bool *meets_later)
{
    bool has_joined = *meets_later = false;
    const struct ash_group *groups = work->ash->groups;
    for (size_t i = work->staying_count; i < work->group_count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (!sightings_may_meet(groups[i].sighting, groups[j].sighting, INFINITY))
                continue;
            if (sightings_may_meet(groups[i].sighting, groups[j].sighting, horizon))
                has_joined |=
                    clusters_join(&work->ash->clusters, groups[i].first_cell, groups[j].first_cell);
            else
                *meets_later = true;
        }
        if (!effort_spend(work->effort, i / 8))
            break;
    }
    return has_joined;
}

/* Whether it will reach an edge of the space, beyond which nothing was checked. */
static bool nears_an_edge(const struct life_rule *space, const struct conduct *ship)
{
    return space && ((ship->shift.x && space->width) || (ship->shift.y && space->height));
}

static void list_objects(struct ash_work *work, size_t population, bool meets_later)
{
    struct ash *ash = work->ash;
    ash->count = ash->ships = 0;
    ash->restless_cells = population;
    for (size_t i = 0; i < work->group_count; i++) {
        struct sighting group = ash->groups[i].sighting;
        if (!group.conduct->period ||
            !catalogue_divide(work->catalogue, group.conduct, work->effort))
            continue;
        size_t count = group.conduct->part_count;
        ash->objects =
            xgrow(ash->objects, &ash->capacity, ash->count + count, sizeof *ash->objects);
        for (const struct conduct_part *part = group.conduct->parts; count--; part++) {
            struct live_cell at = {group.origin.x + part->origin.x,
                                   group.origin.y + part->origin.y};
            if (work->space && !cover_counts(work->space, &part->conduct->cells, at))
                continue;
            ash->objects[ash->count++] = (struct sighting){part->conduct, at};
            ash->restless_cells -= MIN_OF(part->conduct->cells.count, ash->restless_cells);
            ash->ships += conduct_moves(part->conduct);
            meets_later |= nears_an_edge(work->space, part->conduct);
        }
    }
    ash->is_settled = !ash->restless_cells && !meets_later;
}

void ash_survey(struct ash *ash, struct catalogue *catalogue, const struct life_rule *rule,
                const struct cell_list *cells, int horizon, struct effort *effort)
{
    struct ash_work work = {ash, catalogue, NULL, cells, no_walls, effort};
    if (rule && rule->space != LIFE_UNBOUNDED) {
        ash->covered.count = 0;
        cells_append(&ash->covered, cells, 0, 0);
        cover_add_images(rule, &ash->covered);
        work = (struct ash_work){ash, catalogue, rule, &ash->covered, cover_walls(rule), effort};
    }
    ash->count = ash->ships = 0;
    ash->restless_cells = cells->count;
    ash->is_settled = !cells->count;
    clusters_find(&ash->clusters, work.cells, 2);
    for (int tried = FIRST_HORIZON; !ash->is_settled; tried *= HORIZON_FACTOR) {
        bool meets_later = false;
        do {
            if (!form_groups(&work, tried))
                return;
        } while (join_staying_groups(&work) || join_ships(&work, tried, &meets_later));
        if (effort->left <= 0)
            return;
        list_objects(&work, cells->count, meets_later);
        /* In a bounded space ships may pass close by for ever, and are still ships. */
        if (tried >= horizon || (work.space && !ash->restless_cells))
            return;
    }
}

void ash_take_stock(struct ash *ash, struct catalogue *catalogue, const struct life_rule *rule,
                    const struct cell_list *cells, const struct budget *budget)
{
    enum { NEAR_HORIZON = 64, WORK_PER_CELL = 100, LEAST_WORK = 4000000, MOST_SLOW_CELLS = 10000 };
    int64_t work = LEAST_WORK + WORK_PER_CELL * (int64_t)cells->count;
    ash_survey(ash, catalogue, rule, cells, NEAR_HORIZON, &(struct effort){work, budget});
    if (!ash->restless_cells || ash->restless_cells > MOST_SLOW_CELLS)
        return;
    /* A long horizon finds slow oscillators, but lets a restless part swallow all around it. */
    struct ash slow = {0};
    ash_survey(&slow, catalogue, rule, cells, ASH_LONGEST_PERIOD, &(struct effort){work, budget});
    bool is_better = slow.restless_cells < ash->restless_cells;
    ash_free(is_better ? ash : &slow);
    if (is_better)
        *ash = slow;
}

void ash_free(struct ash *ash)
{
    free(ash->objects);
    free(ash->groups);
    clusters_free(&ash->clusters);
    cells_free(&ash->covered);
    *ash = (struct ash){0};
}

void ash_predict(const struct ash *ash, const struct plain_rule *rule, int64_t generations,
                 struct cell_list *cells)
{
    cells->count = 0;
    for (size_t i = 0; i < ash->count; i++)
        conduct_predict(rule, ash->objects[i].conduct, ash->objects[i].origin, generations, cells);
    cells_sort(cells);
}
