/* A soup runs on the field until the number of changing cells repeats and a survey proves that it
 * has settled. Ships that reach the field's fence are taken off it and followed by arithmetic. A
 * soup that outgrows the field in any other way starts again as a world. */
#include "engine/life/census/soups.h"

#include "engine/base/random.h"
#include "engine/life/census/field.h"
#include "engine/life/census/marks.h"
#include "engine/life/space.h"

#include <string.h>

enum {
    MAX_GENERATIONS = 1 << 17,
    MAX_CELLS = 20000,
    WORLD_MEMORY = 64 << 20,
    FIELD_GENERATIONS = 30000,
    RHYTHM_LENGTH = 8, /* in runs of the field */
    SHIP_HORIZON = 64,
    /* A ship this near the fence is taken off, if nothing else is so near that it could catch it
     * before it is past. */
    FENCE_DEPTH = 8,
    CLEAR_DEPTH = 28,
    SURVEY_WORK = 200000,
};

struct soup_search {
    struct life_rule rule;
    uint64_t seed;
    struct soup_field *field; /* NULL if the rule or its space does not suit one */
    struct settling settling;

    struct cell_list cells, outside, scratch;
    struct clusters clusters;
    struct ash escaped; /* at generation `escaped_at` */
    int64_t escaped_at;
};

bool soup_rule_parse(const char *text, struct life_rule *rule, struct error *err)
{
    if (!life_rule_parse(text ? text : "B3/S23", rule, err))
        return false;
    *rule = marks_rule_without(rule);
    return true;
}

struct soup_search *soup_search_create(const struct life_rule *rule, const char *seed,
                                       struct error *err)
{
    struct catalogue *catalogue = catalogue_create(rule, err);
    if (!catalogue)
        return NULL;
    if ((rule->width && rule->width < SOUP_SIDE) || (rule->height && rule->height < SOUP_SIDE)) {
        error_format(err, ERR_INVALID, "no_census", "a soup of 16 by 16 does not fit in %s",
                     rule->text);
        error_add_fact(err, "cause", "small");
        catalogue_destroy(catalogue);
        return NULL;
    }
    struct soup_search *search = xmalloc(sizeof *search);
    *search = (struct soup_search){*rule, random_from_text(seed).state[0],
                                   .settling = {catalogue, MAX_GENERATIONS, MAX_CELLS}};
    soup_search_force_path(search, SOUP_FASTEST);
    return search;
}

void soup_search_force_path(struct soup_search *search, enum soup_path path)
{
    free(search->field);
    search->field = path != SOUP_IN_WORLDS && search->rule.space == LIFE_UNBOUNDED
                        ? field_create(&search->settling.catalogue->rule, path == SOUP_FASTEST)
                        : NULL;
}

void soup_search_destroy(struct soup_search *search)
{
    if (!search)
        return;
    free(search->field);
    ash_free(&search->settling.ash);
    ash_free(&search->escaped);
    catalogue_destroy(search->settling.catalogue);
    cells_free(&search->cells);
    cells_free(&search->scratch);
    cells_free(&search->outside);
    clusters_free(&search->clusters);
    free(search);
}

struct catalogue *soup_search_catalogue(struct soup_search *search)
{
    return search->settling.catalogue;
}

static void draw_soup(const struct soup_search *search, uint64_t soup, uint16_t rows[SOUP_SIDE])
{
    struct random random = random_from_seed(search->seed ^ random_mix(soup));
    for (int y = 0; y < SOUP_SIDE; y++)
        rows[y] = (uint16_t)(random_next(&random) >> 48);
}

void soup_search_cells(const struct soup_search *search, uint64_t soup, struct cell_list *cells)
{
    uint16_t rows[SOUP_SIDE];
    draw_soup(search, soup, rows);
    cells->count = 0;
    for (int y = 0; y < SOUP_SIDE; y++)
        for (int x = 0; x < SOUP_SIDE; x++)
            if (rows[y] >> x & 1)
                cells_add(cells, x - SOUP_SIDE / 2, y - SOUP_SIDE / 2);
}

static void predict_escaped(struct soup_search *search, int64_t generation)
{
    ash_predict(&search->escaped, &search->settling.catalogue->rule,
                generation - search->escaped_at, &search->outside);
}

static bool is_leaving(struct sighting object, const struct life_box *inner)
{
    struct life_box box = sighting_bounds(object);
    struct live_cell shift = object.conduct->shift;
    return (shift.x < 0 && box.left < inner->left) || (shift.x > 0 && box.right > inner->right) ||
           (shift.y < 0 && box.top < inner->top) || (shift.y > 0 && box.bottom > inner->bottom);
}

static bool survey_outside(struct soup_search *search)
{
    struct settling *settling = &search->settling;
    ash_survey(&settling->ash, settling->catalogue, NULL, &search->outside, SHIP_HORIZON,
               &(struct effort){SURVEY_WORK});
    return settling->ash.is_settled;
}

/* Of the ships just surveyed, those at the fence or beyond become the escaped ones. The cells of
 * the others replace `search->scratch`. */
static void sort_out_ships(struct soup_search *search, int64_t generation)
{
    struct life_box short_of_fence = field_within_fence(search->field, FENCE_DEPTH);
    struct ash ships = search->settling.ash;
    size_t count = 0;
    search->scratch.count = 0;
    for (size_t i = 0; i < ships.count; i++) {
        struct sighting ship = ships.objects[i];
        struct life_box bounds = sighting_bounds(ship);
        if (box_encloses(&short_of_fence, &bounds))
            cells_append(&search->scratch, &ship.conduct->cells, ship.origin.x, ship.origin.y);
        else
            ships.objects[count++] = ship;
    }
    ships.count = count;
    search->settling.ash = search->escaped;
    search->escaped = ships;
    search->escaped_at = generation;
}

/* A cheap test, for as long as moving the fence is cheaper than a survey of whatever is there. */
static bool is_common_ship(struct soup_search *search, const struct cell_list *cluster)
{
    enum { LARGEST = 13, PERIOD = 4 };
    if (cluster->count > LARGEST)
        return false;
    const struct conduct *conduct = catalogue_conduct(
        search->settling.catalogue, cluster, &no_walls, PERIOD, &(struct effort){SURVEY_WORK});
    return conduct && conduct_moves(conduct);
}

/* Takes the ships at the fence off the field, if all that is near it is leaving for good. */
static bool release_ships(struct soup_search *search, int64_t generation)
{
    struct life_box inner = field_within_fence(search->field, CLEAR_DEPTH);
    predict_escaped(search, generation);
    field_read(search->field, CLEAR_DEPTH + FENCE_DEPTH, &search->cells);
    clusters_find(&search->clusters, &search->cells, 2);
    clusters_collect(&search->clusters, &search->cells);
    for (size_t i = 0; i < search->clusters.count; i++) {
        struct cell_list cluster = clusters_cells(&search->clusters, i);
        struct life_box bounds = cells_bounds(&cluster);
        if (box_encloses(&inner, &bounds))
            continue;
        if (field_can_move_fence(search->field) && !is_common_ship(search, &cluster))
            return false;
        cells_append(&search->outside, &cluster, 0, 0);
    }
    cells_sort(&search->outside);
    if (!survey_outside(search))
        return false;
    for (size_t i = 0; i < search->settling.ash.count; i++)
        if (!is_leaving(search->settling.ash.objects[i], &inner))
            return false;
    sort_out_ships(search, generation);
    predict_escaped(search, generation);
    field_release(search->field, &search->outside);
    return true;
}

/* Moves the fence out, and puts back the ships that are now inside it. */
static bool make_room(struct soup_search *search, int64_t generation)
{
    if (!field_can_move_fence(search->field))
        return false;
    field_move_fence(search->field);
    if (!search->escaped.count)
        return true;
    predict_escaped(search, generation);
    field_read(search->field, 0, &search->cells);
    if (cells_are_near(&search->outside, (struct live_cell){0}, &search->cells) ||
        !survey_outside(search))
        return false;
    sort_out_ships(search, generation);
    return field_add(search->field, &search->scratch);
}

static bool survey_field(struct soup_search *search, int64_t generation, int horizon)
{
    field_read(search->field, 0, &search->cells);
    if (search->escaped.count) {
        predict_escaped(search, generation);
        cells_unite(&search->cells, &search->outside, &search->scratch);
        cells_swap(&search->cells, &search->scratch);
    }
    struct settling *settling = &search->settling;
    ash_survey(&settling->ash, settling->catalogue, NULL, &search->cells, horizon,
               &(struct effort){SURVEY_WORK, settling->budget});
    return settling->ash.is_settled;
}

/* The numbers of cells that changed in the last runs. */
struct rhythm {
    unsigned recent[RHYTHM_LENGTH];
    uint8_t matches[RHYTHM_LENGTH]; /* how often in a row each earlier one has foretold the next */
};

/* Takes the next number. Returns the period of the numbers in runs, or 0 if they show none. */
static int beat(struct rhythm *rhythm, unsigned changed)
{
    int period = 0;
    for (int i = RHYTHM_LENGTH - 1; i >= 0; i--) {
        rhythm->matches[i] = rhythm->recent[i] == changed ? rhythm->matches[i] + 1 : 0;
        rhythm->recent[i] = i ? rhythm->recent[i - 1] : changed;
        if (rhythm->matches[i] >= i + 3)
            period = i + 1;
    }
    return changed ? period : 1;
}

static bool settles_on_field(struct soup_search *search, uint64_t soup)
{
    uint16_t rows[SOUP_SIDE];
    draw_soup(search, soup, rows);
    field_load_soup(search->field, rows);
    search->escaped.count = 0;
    struct rhythm rhythm = {0};
    int64_t next_survey = 0, patience = 2 * FIELD_STRIDE;
    for (int64_t generation = FIELD_STRIDE; generation < FIELD_GENERATIONS;
         generation += FIELD_STRIDE) {
        int period = beat(&rhythm, field_run(search->field));
        if (period && generation >= next_survey) {
            if (survey_field(search, generation, period * (int)MIN_OF(patience / 2, 256)))
                return true;
            next_survey = generation + patience;
            patience += patience / 2;
        }
        while (field_has_reached_fence(search->field))
            if (!release_ships(search, generation) && !make_room(search, generation))
                return false;
    }
    return false;
}

bool soup_search_count(struct soup_search *search, uint64_t soup, const struct budget *budget)
{
    struct settling *settling = &search->settling;
    enum ending ending = ENDING_SETTLED;
    settling->budget = budget;
    catalogue_trim(settling->catalogue);
    if (!search->field || !settles_on_field(search, soup)) {
        struct error cannot_fail;
        soup_search_cells(search, soup, &search->cells);
        struct life_world *world =
            cells_to_world(&search->cells, &search->rule, WORLD_MEMORY, &cannot_fail);
        ending = settle_world(world, settling);
        life_world_destroy(world);
    }
    if (ending == ENDING_UNSEEN && budget_is_spent(budget))
        return false;
    settle_tally(ending, settling, soup);
    return true;
}

void soup_search_merge(struct soup_search *search, const struct soup_search *other)
{
    const struct catalogue *from = other->settling.catalogue;
    for (size_t i = 0; i < from->species_count; i++) {
        const struct species *more = from->species[i];
        if (!more->count)
            continue;
        struct species *species = catalogue_species(search->settling.catalogue, more->apgcode);
        if (!species->count || more->first_soup < species->first_soup)
            species->first_soup = more->first_soup;
        species->count += more->count;
        species->kind = more->kind;
        species->period = more->period;
        species->far = more->far;
        species->near = more->near;
        if (!species->picture.count)
            cells_append(&species->picture, &more->picture, 0, 0);
    }
}
