/* The census of soups: 16 by 16 cells about the origin, each alive with probability one half. */
#pragma once

#include "engine/life/census/settle.h"

enum { SOUP_SIDE = 16 };

/* Life if `text` is NULL. History and Super rules lose their marks. */
bool soup_rule_parse(const char *text, struct life_rule *rule, struct error *err);

/* For one thread. Several may share a census, each with soups of its own. */
struct soup_search;

/* NULL if the rule is not plain, or its space is too small for a soup. */
struct soup_search *soup_search_create(const struct life_rule *rule, const char *seed,
                                       struct error *err);
/* Accepts NULL. */
void soup_search_destroy(struct soup_search *search);

/* For tests and benchmarks: how a search runs the soups that it can. All count the same. */
enum soup_path { SOUP_FASTEST, SOUP_PORTABLE, SOUP_IN_WORLDS };
void soup_search_force_path(struct soup_search *search, enum soup_path path);

/* Counts the objects of one soup. False, with nothing counted, if `budget` runs out. */
bool soup_search_count(struct soup_search *search, uint64_t soup, const struct budget *budget);
/* Its species hold the counts. */
struct catalogue *soup_search_catalogue(struct soup_search *search);
/* Adds the counts of `other`. */
void soup_search_merge(struct soup_search *search, const struct soup_search *other);

/* Replaces `cells` with a soup, which is the same for the same seed and number everywhere. */
void soup_search_cells(const struct soup_search *search, uint64_t soup, struct cell_list *cells);
