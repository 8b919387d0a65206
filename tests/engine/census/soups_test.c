#include "engine/life/census/soups.h"
#include "tests/engine/census/patterns.h"

#include <math.h>
#include <string.h>

static struct soup_search *searched(const char *rule, enum soup_path path, int first, int end)
{
    struct life_rule parsed = rule_from(rule);
    struct error err;
    struct soup_search *search = soup_search_create(&parsed, "test", &err);
    assert_non_null(search);
    soup_search_force_path(search, path);
    for (int soup = first; soup < end; soup++)
        assert_true(soup_search_count(search, (uint64_t)soup, NULL));
    return search;
}

/* Set CENSUS_SOUPS to compare more. */
TEST(the_field_counts_what_worlds_do)
{
    static const struct {
        const char *rule;
        int share;
    } cases[] = {
        {"B3/S23", 1}, {"B36/S23", 4}, {"B368/S245", 4}, {"B3678/S34678", 4}, {"B38/S238", 4}};
    const char *wanted = getenv("CENSUS_SOUPS");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int soups = (wanted ? (int)strtol(wanted, NULL, 10) : 400) / cases[i].share;
        struct soup_search *worlds = searched(cases[i].rule, SOUP_IN_WORLDS, 0, soups);
        char *expected = xstrdup(counts_text(soup_search_catalogue(worlds)));
        assert_non_null(strstr(expected, "xs"));
        for (enum soup_path path = SOUP_FASTEST; path <= SOUP_PORTABLE; path++) {
            struct soup_search *search = searched(cases[i].rule, path, 0, soups);
            assert_string_equal(counts_text(soup_search_catalogue(search)), expected);
            soup_search_destroy(search);
        }
        free(expected);
        soup_search_destroy(worlds);
    }
}

TEST(searches_that_share_the_soups_add_up_to_one)
{
    struct soup_search *whole = searched("B3/S23", SOUP_FASTEST, 0, 200);
    struct soup_search *late = searched("B3/S23", SOUP_FASTEST, 80, 200);
    struct soup_search *early = searched("B3/S23", SOUP_FASTEST, 0, 80);
    soup_search_merge(late, early);
    struct catalogue *expected = soup_search_catalogue(whole),
                     *merged = soup_search_catalogue(late);
    char *counts = xstrdup(counts_text(expected));
    assert_string_equal(counts_text(merged), counts);
    for (size_t i = 0; i < expected->species_count; i++)
        assert_int_equal(catalogue_species(merged, expected->species[i]->apgcode)->first_soup,
                         expected->species[i]->first_soup);
    free(counts);
    soup_search_destroy(whole);
    soup_search_destroy(early);
    soup_search_destroy(late);
}

/* The table is Catagolue's census of B3/S23, by its contributors. */
TEST(shares_agree_with_catagolue)
{
    enum { SOUPS = 4000 };
    static const struct {
        const char *apgcode;
        double one_in;
    } table[] = {{"xs4_33", 3.24},   {"xp2_7", 3.49},   {"xs6_696", 6.11}, {"xq4_153", 11.4},
                 {"xs7_2596", 20.7}, {"xs5_253", 22.4}, {"xs6_356", 32.5}, {"xs4_252", 103},
                 {"xs8_6996", 106},  {"xs7_25ac", 319}, {"xp2_7e", 457}};
    struct soup_search *search = searched("B3/S23", SOUP_FASTEST, 0, SOUPS);
    struct catalogue *catalogue = soup_search_catalogue(search);
    double objects = 0;
    for (size_t i = 0; i < catalogue->species_count; i++)
        objects += (double)catalogue->species[i]->count;
    assert_true(fabs(objects / SOUPS - 21.85) < 1.5);
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        double count = (double)catalogue_species(catalogue, table[i].apgcode)->count;
        double expected = objects / table[i].one_in;
        if (fabs(count - expected) > 4 * sqrt(expected))
            fail_msg("%s: %.0f, not %.0f", table[i].apgcode, count, expected);
    }
    soup_search_destroy(search);
}

TEST(rules_without_a_census_are_refused_by_name)
{
    static const char *const rules[] = {"B03/S23", "345/2/4", "B3/S23:T10,40"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        struct life_rule rule = rule_from(rules[i]);
        struct error err;
        assert_null(soup_search_create(&rule, "", &err));
        assert_string_equal(err.code, "no_census");
        assert_non_null(strstr(err.detail, rule.text));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_field_counts_what_worlds_do),
        cmocka_unit_test(searches_that_share_the_soups_add_up_to_one),
        cmocka_unit_test(shares_agree_with_catagolue),
        cmocka_unit_test(rules_without_a_census_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
