#include "engine/base/text.h"
#include "engine/life/census/history.h"
#include "engine/life/census/onset.h"
#include "engine/life/census/settle.h"
#include "engine/life/space.h"
#include "tests/engine/census/patterns.h"

static struct settling settling_of(struct life_world *world)
{
    struct error err;
    struct settling settling = {catalogue_create(life_world_rule(world), &err), 50000, 10000};
    assert_non_null(settling.catalogue);
    return settling;
}

static void end_settling(struct settling *settling, struct life_world *world)
{
    ash_free(&settling->ash);
    catalogue_destroy(settling->catalogue);
    life_world_destroy(world);
}

TEST(objects_that_stand_close_are_counted_apart_and_parts_of_one_are_not)
{
    static const char *const cases[][3] = {
        {"B3/S23", R_PENTOMINO,
         "xp2_7*4 xq4_153*6 xs4_33*8 xs5_253*1 xs6_356*1 xs6_696*4 xs7_2596*1"},
        {"B3/S23", "2ob2o$2ob2o!", "xs4_33*2"},
        {"B3/S23", "3o$bo!", "xp2_7*4"},
        {"B3/S23", "2o$o$3bo$2b2o!", "xp2_318c*1"},
        {"B3/S23", "2o$o2bo$2b2o!", "xs6_39c*1"},
        {"B3/S23", "2o$2o2$4o$o2bo!", "xs10_32qr*1"},
        {"B3/S23", "3b2o$bo4bo$o$o5bo$6o!", "xq4_27deee6*1"},
        {"B3/S23", "bo4bo$2bo4bo$3o2b3o!", "xq4_153*2"},
        {"B3/S23", "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!",
         "xp30_w33z8kqrqk8zzzw33*1"},
        {"B3/S23", GOSPER_GUN "!", "yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03*1"},
        {"B2/S", "3o$bo$o2bo!", "zz_EXPLOSIVE*1"},
        {"B3/S23:T32,32", GLIDER, "xq4_153*1"},
        {"B3/S23:M40,10", "bo2bo$o$o3bo$4o!", "xq4_6frc*1"},
        {"B3/S23:S20", "#CXRLE Pos=-10,-10\nx = 7, y = 7\n5b2o5$o$o!", "xs4_33*1"},
        {"B3/S23:P20,20", GLIDER, "xs4_33*1"},
        {"B3/S23:M20,10", "#CXRLE Pos=0,-5\nx = 4, y = 2\n4o$o2bo!", "edge_xs6_9f*1"},
        {"B3/S23:T8,8", "x = 8, y = 8\n8o2$8o2$8o2$8o!", "PATHOLOGICAL*1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct life_world *world = world_from(cases[i][0], cases[i][1]);
        struct settling settling = settling_of(world);
        settle_tally(settle_world(world, &settling), &settling, 0);
        if (!text_equal(counts_text(settling.catalogue), cases[i][2]))
            fail_msg("%s: %s", cases[i][1], counts_text(settling.catalogue));
        end_settling(&settling, world);
    }
}

static void take_stock(struct life_world *world, struct settling *settling)
{
    struct cell_list cells = {0};
    assert_true(cells_read(world, NULL, SIZE_MAX, &cells));
    ash_take_stock(&settling->ash, settling->catalogue, life_world_rule(world), &cells, NULL);
    cells_free(&cells);
}

TEST(a_ship_that_will_hit_something_however_late_is_not_settled)
{
    static const int64_t distances[] = {100, 1000000, INT64_C(1) << 45};
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        for (int aside = 0; aside <= 20; aside += 20) {
            struct life_world *world = world_from("B3/S23", GLIDER);
            struct life_world *block = world_from("B3/S23", "2o$2o!");
            struct settling settling = settling_of(world);
            struct error err;
            assert_true(life_world_stamp(world, block, distances[i] + aside, distances[i], &err));
            take_stock(world, &settling);
            assert_int_equal(settling.ash.count, 2);
            assert_int_equal(settling.ash.is_settled, aside > 0);
            life_world_destroy(block);
            end_settling(&settling, world);
        }
    }
}

TEST(an_object_across_any_seam_counts_once)
{
    static const char *const spaces[] = {"B3/S23:T12,10",  "B3/S23:T12+5,10", "B3/S23:T12,10-3",
                                         "B3/S23:K12*,10", "B3/S23:K12,10*",  "B3/S23:M12,10"};
    static const struct live_cell loaf[] = {{1, 0}, {2, 0}, {0, 1}, {3, 1}, {1, 2}, {3, 2}, {2, 3}};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        struct life_rule rule = rule_from(spaces[i]);
        for (int place = 0; place < (rule.space == LIFE_MOBIUS ? 12 * 7 : 12 * 10); place++) {
            struct life_world *world = life_world_create(&rule, SIZE_MAX);
            for (size_t j = 0; j < COUNT_OF(loaf); j++) {
                int64_t x = place % 12 - 6 + loaf[j].x, y = place / 12 - 5 + loaf[j].y;
                struct error err;
                assert_true(space_glue(&rule, &x, &y) && life_world_set(world, x, y, 1, &err));
            }
            struct settling settling = settling_of(world);
            take_stock(world, &settling);
            settle_tally(ENDING_SETTLED, &settling, 0);
            if (!text_equal(counts_text(settling.catalogue), "xs7_2596*1"))
                fail_msg("%s at %d: %s", spaces[i], place, counts_text(settling.catalogue));
            end_settling(&settling, world);
        }
    }
}

TEST(methuselahs_settle_at_their_known_generations)
{
    static const struct {
        const char *pattern;
        int generation;
    } cases[] = {{R_PENTOMINO, 1103}, {"bo$3bo$2o2b3o!", 5206}, {"ob2o$3o$bo!", 148}, {GLIDER, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct life_world *start = world_from("B3/S23", cases[i].pattern);
        struct life_world *world = life_world_clone(start);
        struct settling settling = settling_of(world);
        assert_int_equal(settle_world(world, &settling), ENDING_SETTLED);
        int64_t generation = life_world_generation(world);
        assert_true(
            onset_of_ash(&settling.ash, &settling.catalogue->rule, start, NULL, &generation));
        assert_int_equal(generation, cases[i].generation);
        life_world_destroy(start);
        end_settling(&settling, world);
    }
}

TEST(an_object_is_born_when_it_first_stands_clear)
{
    /* Ten cells in a row become a pentadecathlon in two generations. */
    struct life_world *start = world_from("B3/S23", "10o!"), *world = life_world_clone(start);
    struct settling settling = settling_of(world);
    assert_int_equal(settle_world(world, &settling), ENDING_SETTLED);
    int64_t generation = life_world_generation(world);
    assert_true(onset_of_object(settling.ash.objects[0], generation, &settling.catalogue->rule,
                                start, NULL, &generation));
    assert_int_equal(generation, 2);
    life_world_destroy(start);
    end_settling(&settling, world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_that_stand_close_are_counted_apart_and_parts_of_one_are_not),
        cmocka_unit_test(a_ship_that_will_hit_something_however_late_is_not_settled),
        cmocka_unit_test(an_object_across_any_seam_counts_once),
        cmocka_unit_test(methuselahs_settle_at_their_known_generations),
        cmocka_unit_test(an_object_is_born_when_it_first_stands_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
