#include "engine/life/census/catalogue.h"

#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/life/census/apgcode.h"
#include "engine/life/census/separation.h"
#include "engine/life/space.h"

enum { KEPT_CONDUCT_BYTES = 16 << 20, MOST_CONDUCT_BYTES = 4 * KEPT_CONDUCT_BYTES };

const char *pattern_kind_name(enum pattern_kind kind)
{
    static const char *const names[] = {"unknown",   "dies", "still_life", "oscillator",
                                        "spaceship", "gun",  "puffer"};
    return names[kind];
}

struct catalogue *catalogue_create(const struct life_rule *rule, struct error *err)
{
    struct catalogue *catalogue = xcalloc(1, sizeof *catalogue);
    if (plain_rule_from(rule, &catalogue->rule, err))
        return catalogue;
    free(catalogue);
    return NULL;
}

static void free_conduct(struct conduct *conduct)
{
    cells_free(&conduct->cells);
    cells_free(&conduct->envelope);
    free(conduct->parts);
    free(conduct);
}

static void forget_conducts(struct catalogue *catalogue)
{
    for (struct conduct *conduct; (conduct = catalogue->newest);) {
        catalogue->newest = conduct->older;
        free_conduct(conduct);
    }
    id_map_free(&catalogue->conducts_by_hash);
    catalogue->conduct_bytes = 0;
}

void catalogue_trim(struct catalogue *catalogue)
{
    if (catalogue->conduct_bytes > KEPT_CONDUCT_BYTES)
        forget_conducts(catalogue);
}

void catalogue_destroy(struct catalogue *catalogue)
{
    if (!catalogue)
        return;
    forget_conducts(catalogue);
    for (size_t i = 0; i < catalogue->species_count; i++) {
        free(catalogue->species[i]->apgcode);
        cells_free(&catalogue->species[i]->picture);
        free(catalogue->species[i]);
    }
    free(catalogue->species);
    id_map_free(&catalogue->species_by_hash);
    free(catalogue);
}

struct species *catalogue_species(struct catalogue *catalogue, const char *apgcode)
{
    uint64_t *slot = id_map_at(&catalogue->species_by_hash, random_from_text(apgcode).state[0] / 2);
    struct species *first = (struct species *)(uintptr_t)*slot, *species = first;
    while (species && !text_equal(species->apgcode, apgcode))
        species = species->next_with_hash;
    if (species)
        return species;
    species = xmalloc(sizeof *species);
    *species = (struct species){xstrdup(apgcode), .next_with_hash = first};
    *slot = (uintptr_t)species;
    catalogue->species = xgrow(catalogue->species, &catalogue->species_capacity,
                               catalogue->species_count + 1, sizeof *catalogue->species);
    return catalogue->species[catalogue->species_count++] = species;
}

static bool has_walls(const struct life_box *walls)
{
    return memcmp(walls, &no_walls, sizeof no_walls) != 0;
}

/* A shape that moves towards a wall or from it is not the same when it comes back. */
static bool keeps_its_distance(const struct life_box *walls, struct live_cell shift)
{
    return (!shift.x || (walls->left == INT64_MIN && walls->right == INT64_MAX)) &&
           (!shift.y || (walls->top == INT64_MIN && walls->bottom == INT64_MAX));
}

static bool observe(const struct plain_rule *rule, struct conduct *conduct, struct effort *effort)
{
    struct cell_list phase = {0}, scratch = {0};
    cells_append(&phase, &conduct->cells, 0, 0);
    bool ok = true;
    for (int age = 1; ok && age <= conduct->horizon && !conduct->period && !conduct->dies; age++) {
        cells_unite(&conduct->envelope, &phase, &scratch);
        cells_swap(&conduct->envelope, &scratch);
        plain_rule_step(rule, &conduct->walls, &phase, &scratch);
        cells_swap(&phase, &scratch);
        struct live_cell shift;
        if (cells_match(&conduct->cells, &phase, &shift) &&
            keeps_its_distance(&conduct->walls, shift)) {
            conduct->period = age;
            conduct->shift = shift;
        }
        conduct->dies = !phase.count;
        ok = effort_spend(effort, phase.count + conduct->envelope.count / 4);
    }
    cells_free(&phase);
    cells_free(&scratch);
    /* Between whole periods, the mean position is up to one shift ahead. */
    struct life_box box = cells_bounds(&conduct->envelope);
    struct live_cell shift = conduct->shift;
    conduct->reach =
        (struct life_box){box.left - MAX_OF(shift.x, 0), box.top - MAX_OF(shift.y, 0),
                          box.right - MIN_OF(shift.x, 0), box.bottom - MIN_OF(shift.y, 0)};
    return ok;
}

/* `walls` are from the first cell. */
static struct conduct *find_conduct(struct catalogue *catalogue, const struct cell_list *cells,
                                    const struct life_box *walls, int horizon,
                                    struct effort *effort)
{
    struct live_cell origin = cells->items[0], shift;
    uint64_t hash = (uint64_t)horizon;
    for (size_t i = 1; i < cells->count; i++)
        hash = (hash << 5 | hash >> 59) * 0x9e3779b97f4a7c15u +
               (uint64_t)(cells->items[i].x - origin.x) +
               ((uint64_t)(cells->items[i].y - origin.y) << 20);
    uint64_t *slot = id_map_at(&catalogue->conducts_by_hash, hash / 2);
    struct conduct *first = (struct conduct *)(uintptr_t)*slot, *conduct = first;
    for (; conduct; conduct = conduct->next_with_hash)
        if (conduct->horizon == horizon && memcmp(&conduct->walls, walls, sizeof *walls) == 0 &&
            cells_match(&conduct->cells, cells, &shift))
            return conduct;

    if (catalogue->conduct_bytes > MOST_CONDUCT_BYTES) {
        effort->left = 0;
        return NULL;
    }
    conduct = xmalloc(sizeof *conduct);
    *conduct = (struct conduct){
        .walls = *walls, .horizon = horizon, .next_with_hash = first, .older = catalogue->newest};
    cells_append(&conduct->cells, cells, -origin.x, -origin.y);
    if (!observe(&catalogue->rule, conduct, effort)) {
        free_conduct(conduct);
        return NULL;
    }
    *slot = (uintptr_t)conduct;
    catalogue->conduct_bytes +=
        sizeof *conduct + (conduct->cells.capacity + conduct->envelope.capacity) * sizeof origin;
    return catalogue->newest = conduct;
}

/* Where a wall is from `origin`, or `none` if that is beyond `range`. */
static int64_t wall_from(int64_t wall, int64_t origin, int64_t range, int64_t none)
{
    return wall == none || llabs(wall - origin) > range ? none : wall - origin;
}

struct conduct *catalogue_conduct(struct catalogue *catalogue, const struct cell_list *cells,
                                  const struct life_box *walls, int horizon, struct effort *effort)
{
    struct conduct *unwalled = find_conduct(catalogue, cells, &no_walls, horizon, effort);
    if (!unwalled || !has_walls(walls))
        return unwalled;
    struct live_cell origin = cells->items[0];
    struct life_box box = cells_bounds(&unwalled->envelope);
    int64_t range = MAX_OF(box.right - box.left, box.bottom - box.top) + horizon;
    struct life_box near = {wall_from(walls->left, origin.x, range, INT64_MIN),
                            wall_from(walls->top, origin.y, range, INT64_MIN),
                            wall_from(walls->right, origin.x, range, INT64_MAX),
                            wall_from(walls->bottom, origin.y, range, INT64_MAX)};
    return box_encloses(&near, &box) ? unwalled
                                     : find_conduct(catalogue, cells, &near, horizon, effort);
}

static bool name_part(struct catalogue *catalogue, struct conduct *part, struct effort *effort)
{
    struct buffer code = {0};
    struct cell_list picture = {0};
    /* It is no object of the plane, so it must not pass for one. */
    buffer_append_text(&code, has_walls(&part->walls) ? "edge_" : "");
    bool ok = apgcode_write(&catalogue->rule, &part->walls, &part->cells, part->period, effort,
                            &code, &picture);
    if (ok) {
        struct species *species = part->species = catalogue_species(catalogue, code.data);
        species->kind = conduct_moves(part) ? KIND_SPACESHIP
                        : part->period > 1  ? KIND_OSCILLATOR
                                            : KIND_STILL_LIFE;
        species->period = part->period;
        species->far = MAX_OF(llabs(part->shift.x), llabs(part->shift.y));
        species->near = MIN_OF(llabs(part->shift.x), llabs(part->shift.y));
        cells_swap(&species->picture, &picture);
    }
    buffer_free(&code);
    cells_free(&picture);
    return ok;
}

bool catalogue_divide(struct catalogue *catalogue, struct conduct *conduct, struct effort *effort)
{
    if (conduct->parts)
        return true;
    struct clusters clusters = {0};
    bool ok = separate(&catalogue->rule, &conduct->walls, &conduct->cells, conduct->period, effort,
                       &clusters);
    struct conduct_part *parts = xcalloc(clusters.count, sizeof *parts);
    for (size_t i = 0; ok && i < clusters.count; i++) {
        struct cell_list cells = clusters_cells(&clusters, i);
        struct conduct *part =
            catalogue_conduct(catalogue, &cells, &conduct->walls, conduct->horizon, effort);
        parts[i] = (struct conduct_part){part, cells.items[0]};
        ok = part && part->period && (part->species || name_part(catalogue, part, effort));
    }
    if (ok) {
        conduct->parts = parts;
        conduct->part_count = clusters.count;
    } else {
        free(parts);
    }
    clusters_free(&clusters);
    return ok;
}

void conduct_predict(const struct plain_rule *rule, const struct conduct *conduct,
                     struct live_cell origin, int64_t generations, struct cell_list *cells)
{
    int64_t age = (generations % conduct->period + conduct->period) % conduct->period;
    int64_t periods = (generations - age) / conduct->period;
    struct cell_list phase = {0}, next = {0};
    const struct cell_list *now = &conduct->cells;
    for (; age > 0; age--, now = &phase) {
        plain_rule_step(rule, &conduct->walls, now, &next);
        cells_swap(&phase, &next);
    }
    cells_append(cells, now, origin.x + periods * conduct->shift.x,
                 origin.y + periods * conduct->shift.y);
    cells_free(&phase);
    cells_free(&next);
}
