#include "server/games/life/census/report.h"

#include "engine/life/census/names.h"
#include "engine/life/files.h"
#include "server/runtime/fields.h"

#include <string.h>

static void add_names(json_t *json, const char *apgcode, bool is_conway)
{
    const struct object_name *name = apgcode && is_conway ? object_name_find(apgcode) : NULL;
    json_object_update_new(json, json_pack("{s:s?, s:s?}", "name", name ? name->english : NULL,
                                           "name_zh", name ? name->chinese : NULL));
}

json_t *report_identification(const struct identification *found, const struct life_rule *rule)
{
    json_t *json = json_pack("{s:s, s:I, s:I, s:I, s:s?}", "kind", pattern_kind_name(found->kind),
                             "period", (json_int_t)found->period, "dx", (json_int_t)found->shift.x,
                             "dy", (json_int_t)found->shift.y, "apgcode", found->apgcode);
    add_names(json, found->apgcode, plain_rule_is_conway(rule));
    json_object_update_new(json, json_pack("{s:I, s:s}", "generations",
                                           (json_int_t)found->generations, "rule", rule->text));
    return json;
}

/* With no `rule`, only the runs, on one line. */
static json_t *cells_to_rle(const struct cell_list *cells, const struct life_rule *rule)
{
    struct life_rule conway;
    struct error err;
    struct buffer text = {0};
    life_rule_parse("B3/S23", &conway, &err);
    struct life_world *world = cells_to_world(cells, rule ? rule : &conway, SIZE_MAX, &err);
    json_t *json = json_null();
    if (cells->count && world && life_world_write(world, LIFE_RLE, NULL, SIZE_MAX, &text, &err))
        json = json_string(rule ? text.data : strchr(strstr(text.data, "rule ="), '\n') + 1);
    life_world_destroy(world);
    buffer_free(&text);
    return json;
}

json_t *report_species(const struct species *species, const struct catalogue *catalogue)
{
    json_t *json =
        json_pack("{s:s, s:s, s:I, s:I, s:I}", "apgcode", species->apgcode, "kind",
                  pattern_kind_name(species->kind), "period", (json_int_t)species->period, "dx",
                  (json_int_t)species->far, "dy", (json_int_t)species->near);
    add_names(json, species->apgcode, catalogue->rule.is_conway);
    json_object_set_new(json, "pattern", cells_to_rle(&species->picture, NULL));
    return json;
}

static int compare_counts(const void *a, const void *b)
{
    const struct species *first = *(struct species *const *)a,
                         *second = *(struct species *const *)b;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return strcmp(first->apgcode, second->apgcode);
}

/* The species that were counted, commonest first, and then NULL. */
static struct species **rank(const struct catalogue *catalogue)
{
    struct species **ranking = xcalloc(catalogue->species_count + 1, sizeof *ranking);
    size_t count = 0;
    for (size_t i = 0; i < catalogue->species_count; i++)
        if (catalogue->species[i]->count)
            ranking[count++] = catalogue->species[i];
    qsort(ranking, count, sizeof *ranking, compare_counts);
    return ranking;
}

json_t *report_counts(const struct catalogue *catalogue)
{
    json_t *counts = json_object();
    struct species **ranking = rank(catalogue);
    for (struct species **species = ranking; *species; species++)
        json_object_set_new(counts, (*species)->apgcode,
                            json_integer((json_int_t)(*species)->count));
    free(ranking);
    return counts;
}

json_t *report_census(const struct catalogue *catalogue, size_t most_kinds)
{
    json_t *counts = json_object(), *details = json_array();
    struct species **ranking = rank(catalogue);
    size_t kinds = 0;
    for (; ranking[kinds]; kinds++) {
        if (kinds >= most_kinds)
            continue;
        json_t *item = report_species(ranking[kinds], catalogue);
        json_t *count = json_integer((json_int_t)ranking[kinds]->count);
        json_object_set(counts, ranking[kinds]->apgcode, count);
        json_object_set_new(item, "count", count);
        json_array_append_new(details, item);
    }
    free(ranking);
    return json_pack("{s:o, s:o, s:I}", "objects", counts, "details", details, "kinds",
                     (json_int_t)kinds);
}

void report_add_soups(json_t *census, struct soup_search *search, const struct life_rule *rule)
{
    struct cell_list cells = {0};
    size_t index;
    json_t *item;
    json_array_foreach (json_object_get(census, "details"), index, item) {
        const struct species *species =
            catalogue_species(soup_search_catalogue(search), field_text(item, "apgcode", ""));
        soup_search_cells(search, species->first_soup, &cells);
        json_object_set_new(item, "soup", cells_to_rle(&cells, rule));
    }
    cells_free(&cells);
}

json_t *report_place(struct life_box box)
{
    json_int_t width = box.right - box.left + 1, height = box.bottom - box.top + 1;
    return json_pack("{s:o, s:o, s:I, s:I}", "x", json_decimal(box.left), "y",
                     json_decimal(box.top), "width", width, "height", height);
}
