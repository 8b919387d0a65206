#include "server/games/life/census/rarity.h"

#include "engine/life/census/frequencies.h"

#include <math.h>

enum { SAMPLE_SOUPS = 2000 };

struct rarity rarity_measure(const struct life_rule *rule, const struct catalogue *catalogue,
                             const struct budget *budget)
{
    if (catalogue->rule.is_conway)
        return (struct rarity){0};
    struct life_rule plane = life_rule_unbounded(rule);
    struct error cannot_fail;
    struct rarity rarity = {soup_search_create(&plane, "rarity", &cannot_fail)};
    for (uint64_t soup = 0; soup < SAMPLE_SOUPS && !budget_is_spent(budget); soup++)
        soup_search_count(rarity.sample, soup, budget);
    const struct catalogue *found = soup_search_catalogue(rarity.sample);
    /* Soups that explode tell nothing of objects. */
    for (size_t i = 0; i < found->species_count; i++)
        rarity.objects += found->species[i]->kind ? (double)found->species[i]->count : 0;
    return rarity;
}

void rarity_free(struct rarity *rarity)
{
    soup_search_destroy(rarity->sample);
}

/* Three digits are more than most counts bear out. */
static json_t *rounded(double number)
{
    if (number < 1)
        return json_null();
    double unit = pow(10, floor(log10(number)) - 2);
    return unit < 1 ? json_real(round(number / unit) / round(1 / unit))
                    : json_integer((json_int_t)(round(number / unit) * unit));
}

void rarity_describe(const struct rarity *rarity, const char *apgcode, json_t *json)
{
    double one_in = frequency_one_in(apgcode), limit = frequency_limit();
    if (rarity->sample) {
        uint64_t count = catalogue_species(soup_search_catalogue(rarity->sample), apgcode)->count;
        limit = rarity->objects;
        one_in = count ? limit / (double)count : 0;
    }
    json_object_set_new(json, "one_in", rounded(one_in));
    json_object_set_new(json, "rarer_than", rounded(one_in >= 1 ? 0 : limit));
}
