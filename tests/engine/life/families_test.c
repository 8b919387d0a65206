/* History, Super, table and long-range rules, on every kernel path and engine. */
#include "engine/life/kernel/kernel.h"
#include "engine/life/space.h"
#include "tests/engine/life/worlds.h"

/* Seeded soups, and what bgolly 5.1b1 made of them. */
TEST(every_path_and_engine_agrees_with_golly)
{
    json_t *cases = read_cases("life-families.jsonl"), *row;
    size_t index;
    assert_true(json_array_size(cases) > 50);
    for (const struct kernel_path *const *path = kernel_paths; *path; path++) {
        kernel_force_path((*path)->is_supported() ? *path : NULL);
        json_array_foreach (cases, index, row)
            for (enum life_engine engine = LIFE_TILES; engine <= LIFE_HASHLIFE; engine++) {
                struct life_world *world = world_of(json_string_value(json_object_get(row, "rle")));
                life_world_set_engine(world, engine);
                advance_in_slices(world, json_integer_value(json_object_get(row, "generations")),
                                  NULL);
                if (!text_equal(cells_of(world), json_string_value(json_object_get(row, "cells"))))
                    fail_msg("%s, %s, engine %d", life_world_rule(world)->text, (*path)->name,
                             engine);
                life_world_destroy(world);
            }
    }
    kernel_force_path(NULL);
    json_decref(cases);
}

enum { REACH = 128, SIDE = 2 * REACH };

struct picture_of_cells {
    uint8_t states[SIDE][SIDE];
};

static void draw(struct life_world *world, struct picture_of_cells *picture)
{
    life_world_render(world, &(struct life_viewport){0, -REACH, -REACH, SIDE, SIDE},
                      picture->states[0]);
}

/* Life in other colours: long enough for tiles to sleep, and across every kind of seam. */
TEST(marks_and_colours_never_change_who_lives)
{
    static const char *const names[] = {"LifeHistory", "LifeSuper", "QuadLife"};
    static const char *const spaces[] = {"",        ":S129",    ":S64",      ":K70*,130",
                                         ":C65,64", ":M130,20", ":T128,128", ":T70+9,66"};
    static struct picture_of_cells plain, marked;
    for (size_t i = 0; i < COUNT_OF(names) * COUNT_OF(spaces); i++) {
        char text[2][40];
        snprintf(text[0], sizeof text[0], "B3/S23%s", spaces[i / 3]);
        snprintf(text[1], sizeof text[1], "%s%s", names[i % 3], spaces[i / 3]);
        struct life_rule rule = rule_of(text[1]);
        struct life_world *life = soup_of(text[0], 130, i),
                          *world = life_world_create(&rule, ROOMY);
        bool is_quad = rule.family == LIFE_TABLE;
        life_world_set_engine(world, LIFE_HASHLIFE);
        draw(life, &plain);
        for (int at = 0; at < SIDE * SIDE; at++)
            if (plain.states[at / SIDE][at % SIDE])
                set_cell(world, at % SIDE - REACH, at / SIDE - REACH,
                         is_quad ? 1 + at % 4 : 1 + at % (rule.states / 2) * 2);
        advance(life, 150);
        advance_in_slices(world, 150, NULL);
        draw(life, &plain);
        draw(world, &marked);
        for (int at = 0; at < SIDE * SIDE; at++) {
            int cell = marked.states[at / SIDE][at % SIDE];
            if ((is_quad ? cell > 0 : cell % 2) != plain.states[at / SIDE][at % SIDE])
                fail_msg("%s at %d, %d", text[1], at % SIDE - REACH, at / SIDE - REACH);
        }
        life_world_destroy(life);
        life_world_destroy(world);
        life_rule_close(&rule);
    }
}

TEST(a_sphere_joins_top_to_left_and_bottom_to_right)
{
    static const char around[] = "AADGC"
                                 "AABCG"
                                 "BDEFH"
                                 "CGHII"
                                 "GCFII";
    struct life_rule rule = rule_of("B3/S23:S3");
    for (int i = 0; i < 25; i++) {
        int64_t x = i % 5 - 2, y = i / 5 - 2;
        assert_true(space_glue(&rule, &x, &y));
        assert_int_equal('A' + 3 * (y + 1) + x + 1, around[i]);
    }
}

static bool is_among(const struct count_set *set, int count)
{
    bool found = false;
    for (int i = 0; i < set->size; i++)
        found |= count >= set->intervals[i].low && count <= set->intervals[i].high;
    return found;
}

/* Adds each live cell, inside the space or glued outside it, to the count of all that see it. */
static void step_naively(const struct life_rule *rule, struct picture_of_cells *cells)
{
    static int counts[SIDE][SIDE];
    struct range_rule read = range_rule_of(rule);
    struct life_box space = space_box(rule);
    memset(counts, 0, sizeof counts);
    for (int y = rule->range; y < SIDE - rule->range; y++)
        for (int x = rule->range; x < SIDE - rule->range; x++) {
            int64_t from_x = x - REACH, from_y = y - REACH;
            if ((!box_contains(&space, from_x, from_y) && !space_glue(rule, &from_x, &from_y)) ||
                cells->states[from_y + REACH][from_x + REACH] != 1)
                continue;
            for (int dy = -rule->range; dy <= rule->range; dy++)
                for (int dx = -rule->range; dx <= rule->range; dx++) {
                    bool flips = range_rule_has_triangles(&read) && (x - dx + y - dy) % 2;
                    counts[y - dy][x - dx] += range_rule_weight(&read, dx, flips ? -dy : dy);
                }
        }
    for (int at = 0; at < SIDE * SIDE; at++) {
        uint8_t *cell = &cells->states[at / SIDE][at % SIDE];
        int count = counts[at / SIDE][at % SIDE] - (*cell == 1 ? range_rule_self_excess(&read) : 0);
        if (*cell < 2 && box_contains(&space, at % SIDE - REACH, at / SIDE - REACH) &&
            is_among(&read.sets[*cell], count))
            *cell = 1;
        else if (*cell)
            *cell = (uint8_t)((*cell + 1) % rule->states);
    }
}

static void run_range_trial(int seed)
{
    static const char shapes[] = "MMNC2BD+X*#HA3L";
    static const char *const spaces[] = {"",         ":T%d,%d", ":P%d,%d", ":K%d*,%d",
                                         ":K%d,%d*", ":C%d,%d", ":M%d,%d"};
    static struct picture_of_cells expected, actual;
    struct random random = random_from_seed((uint64_t)seed);
    /* The first is a Gaussian whose counts need sums of 32 bits. */
    int radius = seed ? 1 + (int)random_below(&random, 4) : 16,
        low = seed ? 1 + (int)random_below(&random, 3 * (uint32_t)radius) : 20000;
    struct buffer text = {0};
    buffer_printf(&text, "R%d,C%u,S%d-%d,B%d-%d,%d,N%c", radius, 2 + random_below(&random, 3), low,
                  4 * low, low + 1, 2 * low, 3 * low, seed ? shapes[seed % 15] : 'G');
    buffer_printf(&text, spaces[seed % 7], 4 * radius + (int)random_below(&random, 130),
                  4 * radius + (int)random_below(&random, 130));
    const struct kernel_path *const *last = kernel_paths;
    while (last[1])
        last++;
    kernel_force_path(seed % 2 ? NULL : *last);
    struct life_world *world = soup_of(text.data, seed % 7 ? 150 : 50, (uint64_t)seed);
    kernel_force_path(NULL);
    for (int round = 0; round < 3; round++) {
        draw(world, &expected);
        for (int i = 0; i <= (seed ? round : 0); i++)
            step_naively(life_world_rule(world), &expected);
        advance_in_slices(world, 1 + (seed ? round : 0), NULL);
        draw(world, &actual);
        if (memcmp(&expected, &actual, sizeof actual) != 0)
            fail_msg("seed %d, %s, round %d", seed, text.data, round);
        assert_true(life_world_clear(world, &(struct life_box){-99, -9 * round, 3, 99},
                                     &(struct error){0}));
    }
    life_world_destroy(world);
    buffer_free(&text);
}

TEST(long_ranges_agree_with_plain_counting)
{
    for (int seed = 0; seed < trial_count(60); seed++)
        run_range_trial(seed);
}

/* Soups of Life settle, so this tries the sleeping and waking of tiles at glued edges. */
TEST(life_written_as_a_range_rule_is_life)
{
    static const char *const spaces[] = {"", ":T70,130", ":K66,70*", ":M130,20", ":P65,65"};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        char text[2][40];
        snprintf(text[0], sizeof text[0], "B3/S23%s", spaces[i]);
        snprintf(text[1], sizeof text[1], "R1,C2,S2-3,B3%s", spaces[i]);
        struct life_world *life = soup_of(text[0], 100, i), *world = soup_of(text[1], 100, i);
        advance(life, 3001);
        advance_in_slices(world, 3001, NULL);
        assert_true(life_world_digest(life) == life_world_digest(world));
        life_world_destroy(life);
        life_world_destroy(world);
    }
}

/* From range 32 the rows with too few cells in reach are left out. The count is bgolly 5.1b1's. */
TEST(a_very_long_range_agrees_with_golly_across_glued_edges)
{
    struct life_world *world = world_of("#CXRLE Pos=20,30\nx = 60, y = 4, rule = "
                                        "R40,C3,S100-700,B150-400,NN:T200,170\n60A$60A$60A$60A!");
    advance_in_slices(world, 9, NULL);
    assert_int_equal((int)life_world_population(world), 8172);
    life_world_destroy(world);
}

TEST(a_long_range_stops_at_the_memory_cap)
{
    struct life_rule rule = rule_of("R500,C2,S,B1");
    struct life_world *world = life_world_create(&rule, 8 << 20);
    struct error err;
    for (int i = 0; i < 1000; i++)
        set_cell(world, 5000 * i, 0, 1);
    assert_false(life_world_advance(world, 1, NULL, NULL, &err));
    assert_string_equal(err.code, "memory_cap");
    assert_true(life_world_memory(world) < 17 << 20 && life_world_population(world) == 1000);
    life_world_destroy(world);
}

TEST(a_stamp_wraps_as_a_spaceship_would)
{
    static const char *const spaces[] = {"T20,20",   "K20*,20", "K20,20*",
                                         "T20+3,20", "M20,60",  "S20"};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        char text[40];
        snprintf(text, sizeof text, "B3/S23:%s", spaces[i]);
        struct life_rule rule = rule_of(text);
        struct life_world *glider = world_of(GLIDER);
        struct error err;
        for (int steps = 0; steps < 8; steps++) {
            struct life_world *flown = life_world_create(&rule, ROOMY),
                              *placed = life_world_create(&rule, ROOMY);
            /* Across the right edge, and then across the bottom. */
            int x = i % 2 ? -6 : 5, y = i % 2 ? 5 : -6;
            assert_true(life_world_stamp(flown, glider, x, y, &err));
            advance(flown, 4 * steps);
            assert_true(life_world_stamp_wrapped(placed, glider, x + steps, y + steps, &err));
            life_world_set_generation(placed, 4 * steps);
            assert_same_world(flown, placed);
            life_world_destroy(flown);
            life_world_destroy(placed);
        }
        struct life_world *world = life_world_create(&rule, ROOMY), *gun = world_of(GOSPER_GUN);
        assert_false(life_world_stamp_wrapped(world, gun, 0, 0, &err));
        assert_true(life_world_population(world) == 0);
        life_world_destroy(gun);
        life_world_destroy(world);
        life_world_destroy(glider);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_and_engine_agrees_with_golly),
        cmocka_unit_test(marks_and_colours_never_change_who_lives),
        cmocka_unit_test(a_sphere_joins_top_to_left_and_bottom_to_right),
        cmocka_unit_test(long_ranges_agree_with_plain_counting),
        cmocka_unit_test(life_written_as_a_range_rule_is_life),
        cmocka_unit_test(a_very_long_range_agrees_with_golly_across_glued_edges),
        cmocka_unit_test(a_long_range_stops_at_the_memory_cap),
        cmocka_unit_test(a_stamp_wraps_as_a_spaceship_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
