#include "engine/base/text.h"
#include "engine/life/census/identify.h"
#include "engine/life/census/names.h"
#include "engine/life/files.h"
#include "tests/engine/census/patterns.h"

#include <inttypes.h>

static struct identification identify(const char *rule, const char *pattern)
{
    struct life_world *world = world_from(rule, pattern);
    struct identification found = identify_pattern(world, 8192, NULL);
    life_world_destroy(world);
    return found;
}

TEST(patterns_are_told_by_kind_period_and_code)
{
    static const struct {
        const char *rule, *pattern, *kind;
        int period, dx, dy, generations;
        const char *apgcode;
    } cases[] = {
        {"B3/S23", "2o$2o!", "still_life", 1, 0, 0, 0, "xs4_33"},
        {"B3/S23", "4o!", "still_life", 1, 0, 0, 2, "xs6_696"},
        {"B3/S23", "2o50b2o$2o50b2o!", "still_life", 1, 0, 0, 0, "xs8_33yzy733"},
        {"B3/S23", "3o!", "oscillator", 2, 0, 0, 0, "xp2_7"},
        {"B3/S23", "10o!", "oscillator", 15, 0, 0, 2, "xp15_4r4z4r4"},
        {"B3/S23", GLIDER, "spaceship", 4, 1, 1, 0, "xq4_153"},
        {"B3/S23", "bo2bo$o$o3bo$4o!", "spaceship", 4, -2, 0, 0, "xq4_6frc"},
        {"B3/S23:T20,20", GLIDER, "spaceship", 4, 1, 1, 0, "xq4_153"},
        {"B3/S23", "6bo$2o$bo3b3o!", "dies", 0, 0, 0, 130, NULL},
        {"B3/S23", "x = 1, y = 1\nb!", "dies", 0, 0, 0, 0, NULL},
        {"B3/S23", R_PENTOMINO, "unknown", 0, 0, 0, 2048, NULL},
        {"B3/S23", GOSPER_GUN "!", "gun", 30, 0, 0, 0, "yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03"},
        /* A glider that flies off the other way, and a blinker, change nothing. */
        {"B3/S23", "3o$o$bo20$" GOSPER_GUN "20$3o!", "gun", 30, 0, 0, 0,
         "yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03"},
        {"B3/S23", "6bo$4bob2o$4bobo$4bo$2bo$obo!", "puffer", 288, -24, -24, 0,
         "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"},
        {"B2/S", "b2o2$o2bo!", "spaceship", 1, 0, -1, 0, "xq1_609"},
        {"/2/3", "2A$2B!", "spaceship", 1, 0, -1, 0, NULL},
        {"B0/S", "x = 1, y = 1\no!", "oscillator", 2, 0, 0, 0, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct identification found = identify(cases[i].rule, cases[i].pattern);
        if (!text_equal(pattern_kind_name(found.kind), cases[i].kind) ||
            found.period != cases[i].period || found.shift.x != cases[i].dx ||
            found.shift.y != cases[i].dy || found.generations != cases[i].generations ||
            (cases[i].apgcode ? !text_equal(found.apgcode, cases[i].apgcode) : !!found.apgcode))
            fail_msg("%s: %s p%" PRId64 " (%" PRId64 ", %" PRId64 ") after %" PRId64 " %s",
                     cases[i].pattern, pattern_kind_name(found.kind), found.period, found.shift.x,
                     found.shift.y, found.generations, found.apgcode ? found.apgcode : "");
        free(found.apgcode);
    }
}

TEST(a_gun_whose_gliders_are_eaten_far_away_is_an_oscillator)
{
    struct life_world *world = world_from("B3/S23", GOSPER_GUN "!");
    struct life_world *eater = world_from("B3/S23", "2o$obo$2bo$2b2o!");
    struct life_box gun;
    struct error err;
    life_world_bounds(world, &gun);
    assert_true(life_world_stamp(world, eater, gun.left + 214, gun.top + 200, &err));
    struct identification found = identify_pattern(world, 8192, NULL);
    assert_int_equal(found.kind, KIND_OSCILLATOR);
    assert_int_equal(found.period, 30);
    assert_in_range(found.generations, 700, 900);
    free(found.apgcode);
    life_world_destroy(world);
    life_world_destroy(eater);
}

TEST(two_engines_that_part_are_a_puffer)
{
    struct identification found = identify("B3/S23", "8ob5o3b3o6b7ob5o!");
    assert_int_equal(found.kind, KIND_PUFFER);
    assert_int_equal(found.period, 288);
    free(found.apgcode);
}

TEST(the_puffer_train_has_its_engines_period_and_not_its_populations)
{
    struct life_world *world =
        world_from("B3/S23", "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!");
    struct identification found = identify_pattern(world, 16384, NULL);
    assert_int_equal(found.kind, KIND_PUFFER);
    assert_int_equal(found.period, 140);
    assert_int_equal(found.shift.x, 70);
    free(found.apgcode);
    life_world_destroy(world);
}

TEST(a_puffer_that_turns_into_its_mirror_image_has_its_whole_period)
{
    /* A cell goes east, and drops one to its north and to its south by turns. */
    static const char file[] = "x = 1, y = 1, rule = Sower\nA!\n@RULE Sower\n@TABLE\nn_states:4\n"
                               "neighborhood:vonNeumann\nsymmetries:none\n"
                               "000012\n000021\n000103\n020003\n100000\n200000\n";
    struct error err;
    struct life_world *world =
        life_file_read(file, sizeof file - 1, &(struct life_read_options){SIZE_MAX}, NULL, &err);
    struct identification found = identify_pattern(world, 512, NULL);
    assert_int_equal(found.kind, KIND_PUFFER);
    assert_int_equal(found.period, 2);
    assert_int_equal(found.shift.x, 2);
    life_world_destroy(world);
}

TEST(a_code_uses_only_the_symmetries_of_its_rule)
{
    static const struct {
        const char *rule;
        int symmetries;
    } cases[] = {{"B3/S23", 8}, {"B2-a/S12", 8}, {"B2/S013V", 8}, {"B2/S34H", 12}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct life_rule rule = rule_from(cases[i].rule);
        struct plain_rule plain;
        struct error err;
        assert_true(plain_rule_from(&rule, &plain, &err));
        assert_int_equal(plain.symmetry_count, cases[i].symmetries);
    }
    /* On hexagons these are one domino, though only the first two are mirror images. */
    static const char *const dominoes[] = {"2o!", "o$o!", "o$bo!"};
    for (size_t i = 0; i < COUNT_OF(dominoes); i++) {
        struct identification found = identify("B3/S1H", dominoes[i]);
        assert_string_equal(found.apgcode, "xs2_3");
        free(found.apgcode);
    }
}

TEST(every_name_has_the_code_that_its_own_cells_get)
{
    for (const struct object_name *name = object_names; name->apgcode; name++) {
        assert_ptr_equal(object_name_find(name->apgcode), name);
        if (name->apgcode[0] != 'x')
            continue;
        struct identification found = identify("B3/S23", name->apgcode);
        assert_string_equal(found.apgcode, name->apgcode);
        free(found.apgcode);
    }
    assert_string_equal(object_name_find("xs4_33")->english, "block");
    assert_null(object_name_find("xs4_333"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_are_told_by_kind_period_and_code),
        cmocka_unit_test(a_gun_whose_gliders_are_eaten_far_away_is_an_oscillator),
        cmocka_unit_test(two_engines_that_part_are_a_puffer),
        cmocka_unit_test(the_puffer_train_has_its_engines_period_and_not_its_populations),
        cmocka_unit_test(a_puffer_that_turns_into_its_mirror_image_has_its_whole_period),
        cmocka_unit_test(a_code_uses_only_the_symmetries_of_its_rule),
        cmocka_unit_test(every_name_has_the_code_that_its_own_cells_get),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
