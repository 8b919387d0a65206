/* The census's results as JSON, for the routes and the command line alike. For any thread. */
#pragma once

#include "engine/life/census/identify.h"
#include "engine/life/census/soups.h"

#include <jansson.h>

/* {kind, period, dx, dy, apgcode, name, name_zh, generations, rule} */
json_t *report_identification(const struct identification *found, const struct life_rule *rule);

/* {apgcode, kind, period, dx, dy, name, name_zh, pattern} */
json_t *report_species(const struct species *species, const struct catalogue *catalogue);

/* The species that were counted, commonest first, and then NULL. Free the array. */
struct species **report_ranking(const struct catalogue *catalogue);
/* {APGCODE: count}, commonest first. */
json_t *report_counts(const struct catalogue *catalogue);

/* A soup as RLE, with its rule. */
json_t *report_soup(const struct soup_search *search, uint64_t soup, const struct life_rule *rule);
