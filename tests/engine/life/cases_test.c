/* The expected results in tests/cases, which come from Golly. */
#include "tests/engine/life/worlds.h"

#include <stdio.h>

static void expect_population(struct life_world *world, const char *expected, const char *name)
{
    char text[LIFE_COUNT_SIZE];
    if (!text_equal(life_count_text(life_world_population(world), text), expected))
        fail_msg("%s: population %s, not %s", name, text, expected);
}

static int64_t item_of(json_t *row, const char *key, size_t index)
{
    return json_integer_value(json_array_get(json_object_get(row, key), index));
}

static void check_case(json_t *row, enum life_engine engine)
{
    const char *name = json_string_value(json_object_get(row, "name"));
    const char *expected_rle = json_string_value(json_object_get(row, "expect_rle"));
    struct life_world *world = world_of(json_string_value(json_object_get(row, "rle")));
    const struct life_rule *rule = life_world_rule(world);
    life_world_set_engine(world, engine);
    advance(world, json_integer_value(json_object_get(row, "generations")));
    expect_population(world, json_string_value(json_object_get(row, "population")), name);

    struct life_box box;
    if (!life_world_bounds(world, &box))
        box = (struct life_box){0, 0, -1, -1};
    if (box.right - box.left + 1 != item_of(row, "bbox", 0) ||
        box.bottom - box.top + 1 != item_of(row, "bbox", 1))
        fail_msg("%s: wrong size", name);
    if (json_is_array(json_object_get(row, "offset")) && life_world_population(world) &&
        (box.left + rule->width / 2 != item_of(row, "offset", 0) ||
         box.top + rule->height / 2 != item_of(row, "offset", 1)))
        fail_msg("%s: wrong place", name);
    if (expected_rle) {
        struct life_world *expected = world_of(expected_rle);
        char *cells = xstrdup(cells_of(world));
        if (!text_equal(cells, cells_of(expected)))
            fail_msg("%s: wrong cells", name);
        free(cells);
        life_world_destroy(expected);
    }
    life_world_destroy(world);
}

TEST(every_engine_passes_the_cases)
{
    json_t *cases = read_cases("life.jsonl"), *row;
    size_t index;
    assert_true(json_array_size(cases) >= 155);
    json_array_foreach (cases, index, row) {
        check_case(row, LIFE_AUTO);
        check_case(row, LIFE_HASHLIFE);
        if (!text_equal(json_string_value(json_object_get(row, "group")), "hashlife-long"))
            check_case(row, LIFE_TILES);
    }
    json_decref(cases);
}

/* `columns` reads a row's file, rule and two populations. Returns the number of files. */
static int run_golly_files(const char *path, const char *columns, int generations)
{
    FILE *table = fopen(path, "r");
    assert_non_null(table);
    char name[256], rule[256], before[64], after[64];
    int rows = 0;
    while (fscanf(table, columns, name, rule, before, after) == 4) {
        if (rows++ == 0)
            continue;
        struct life_world *world = read_golly_file(name);
        struct life_rule expected;
        if (life_rule_parse(rule, &expected, &(struct error){0}))
            TEXT_COPY(rule, expected.text);
        /* The table of MCell's Larger than Life files leaves out their boards. */
        assert_memory_equal(life_world_rule(world)->text, rule,
                            strlen(rule) + !strstr(name, ".mcl"));
        expect_population(world, before, name);
        advance(world, generations);
        expect_population(world, after, name);
        life_world_destroy(world);
    }
    fclose(table);
    return rows - 1;
}

TEST(the_files_of_golly_load_and_run)
{
    assert_int_equal(run_golly_files(GRIDHALL_TESTS_DIRECTORY "/cases/life-golly-files.tsv",
                                     "%255s %255s %*s %63s %63s", 256),
                     216);
}

TEST(the_files_of_golly_in_the_other_families_load_and_run)
{
    assert_int_equal(run_golly_files(GRIDHALL_TESTS_DIRECTORY "/cases/life-golly-more.tsv",
                                     "%255s %255s %*[^\t] %63s %63s", 100),
                     112);
}

TEST(files_as_people_save_them_are_read_rightly)
{
    json_t *cases = read_cases("saved-life.jsonl"), *row;
    size_t index;
    assert_int_equal(json_array_size(cases), 7);
    json_array_foreach (cases, index, row) {
        struct life_world *world = world_of(json_string_value(json_object_get(row, "text")));
        advance(world, json_integer_value(json_object_get(row, "generations")));
        expect_population(world, json_string_value(json_object_get(row, "population")),
                          json_string_value(json_object_get(row, "name")));
        life_world_destroy(world);
    }
    json_decref(cases);
}

TEST(an_mcell_pattern_sits_where_golly_puts_it)
{
    struct life_world *world = read_golly_file("Generations/What-a-mess.mcl");
    advance(world, 1000);
    expect_population(world, "8978", "What-a-mess.mcl");
    life_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_engine_passes_the_cases),
        cmocka_unit_test(the_files_of_golly_load_and_run),
        cmocka_unit_test(the_files_of_golly_in_the_other_families_load_and_run),
        cmocka_unit_test(files_as_people_save_them_are_read_rightly),
        cmocka_unit_test(an_mcell_pattern_sits_where_golly_puts_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
