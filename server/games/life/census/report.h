/* The census's results as JSON, for the routes and the command line alike. For any thread. */
#pragma once

#include "engine/life/census/identify.h"
#include "engine/life/census/soups.h"

#include <jansson.h>

/* {kind, period, dx, dy, apgcode, name, name_zh, generations, rule} */
json_t *report_identification(const struct identification *found, const struct life_rule *rule);

/* {apgcode, kind, period, dx, dy, name, name_zh, pattern} */
json_t *report_species(const struct species *species, const struct catalogue *catalogue);

/* {x, y, width, height} */
json_t *report_place(struct life_box box);

/* In an answer of the server. */
enum { REPORT_MOST_KINDS = 1000 };

/* {objects: {APGCODE: count}, details: [species with its count], kinds}, commonest first. `kinds`
 * also counts those past `most_kinds`, which are left out. */
json_t *report_census(const struct catalogue *catalogue, size_t most_kinds);
/* Gives each of the details a `soup` that makes it, as RLE. */
void report_add_soups(json_t *census, struct soup_search *search, const struct life_rule *rule);
/* Just the `objects`. */
json_t *report_counts(const struct catalogue *catalogue);
