/* Rule files: where they are found, what is refused, and that a world keeps its own. */
#include "server/games/life/cells/rule_folder.h"
#include "tests/engine/life/worlds.h"

#define HEAD "@RULE Mine\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"
#define TREE "@RULE Mine\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n"

static struct life_rule opened(const char *text, const char *source,
                               const struct life_rule_shelf *shelf)
{
    struct life_rule rule = {0};
    struct error err;
    if (!life_rule_open(text, source, shelf, &rule, &err))
        fail_msg("%s", err.detail);
    return rule;
}

static void expect_refusal(const char *source, const char *cause)
{
    struct error err = {0};
    if (life_rule_open("", source, NULL, &(struct life_rule){0}, &err) ||
        !text_equal(err.code, "bad_rule") || !strstr(err.detail, cause))
        fail_msg("%.200s: %s", source, err.detail);
}

TEST(a_bad_file_gets_its_line_and_cause)
{
    static const char *const cases[][2] = {
        {"@TABLE\n", "starts with @RULE"},
        {"@RULE ../up\n@TABLE\n", "starts with @RULE"},
        {"@RULE Life\n@TABLE\n", "needs no file"},
        {"@RULE Mine\n@COLORS\n", "no @TABLE or @TREE"},
        {"@RULE Mine\n@TABLE\n000001\n", "line 3: a table starts with n_states"},
        {"@RULE Mine\n@TABLE\nn_states:257\n", "line 3: a rule has 2 to 256 states"},
        {"@RULE Mine\n@TABLE\nneighborhood:triangular\n", "line 3: give one neighborhood"},
        {HEAD "symmetries:rotate3\n", "line 6: this neighborhood has no such"},
        {HEAD "n_states:9\n", "line 6: the number of states is given twice"},
        {HEAD "# fine\n1,0,0,0,0\n", "line 7: a transition here needs 6 terms"},
        {HEAD "1,0,0,0,0,1,2\n", "line 6: a transition here needs 6 terms"},
        {HEAD "1,3,0,0,0,1\n", "\"3\" is neither a state nor a variable"},
        {HEAD "var a={0,1}\n1,0,0,0,0,a\n", "line 7: the new state is a variable"},
        {HEAD "000001\n", "state 0 must stay 0"},
        {TREE "1 0 2\n", "line 6: there is no state 2"},
        {TREE "1 0 1\n2 0 1\n", "line 7: node 1 is not an earlier one"},
        {TREE "1 0 1\n3 0 0\n", "line 7: node 0 is not an earlier one of depth 2"},
        {TREE "1 0\n", "line 6: a node needs"},
        {TREE "1 0 1\n2 0 0\n", "end with its root"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(cases[i][0], cases[i][1]);
}

/* Expanded, the first would have 256^4 × 2,520 transitions. */
TEST(a_table_that_is_too_large_is_refused_unexpanded)
{
    struct buffer text = {0};
    buffer_append_text(
        &text,
        "@RULE Vast\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\nvar a={0");
    for (int value = 1; value < 256; value++)
        buffer_printf(&text, ",%d", value);
    buffer_append_text(&text, "}\nvar b={a}\nvar c={a}\nvar d={a}\n1,a,a,b,b,c,c,d,d,2\n");
    expect_refusal(text.data, "over 32768 transitions");
    text.size = 0;
    buffer_append_text(&text, HEAD);
    while (text.size <= LIFE_MAX_RULE_FILE_BYTES / 2)
        buffer_append_text(&text, "var a={0,1}\n");
    expect_refusal(text.data, "at most 8192 variables");
    while (text.size <= LIFE_MAX_RULE_FILE_BYTES)
        buffer_append_text(&text, "var a={0,1}\n");
    expect_refusal(text.data, "at most 2 MB");
    buffer_free(&text);
}

TEST(a_file_gives_colours_and_names_however_it_was_saved)
{
    struct life_rule rule =
        opened("mine:T9",
               "\xef\xbb\xbf@RULE Mine\r\nBy Ren\xe9.\r\n@COLORS\r\n0 0 255 255 0 0 blue to "
               "red\r\n0 1 2 3 dark\r\n"
               "@NAMES\r\n2 尾 \r\n@TREE\r\nnum_states = 4\r\nnum_neighbors=4\r\nnum_nodes=5\r\n"
               "1 0 2 3 0\r\n2 0 0 0 0\r\n3 1 1 1 1\r\n4 2 2 2 2\r\n5 3 3 3 3 # the root",
               NULL);
    assert_string_equal(rule.text, "Mine:T9,9");
    static const int32_t colours[] = {0x010203, 0x0000ff, 0x7f0080, 0xff0000, -1};
    for (int i = 0; i < 5; i++)
        assert_int_equal(life_rule_colour(&rule, i), colours[i]);
    assert_string_equal(life_rule_state_name(&rule, 2), "尾");
    assert_null(life_rule_state_name(&rule, 1));
    life_rule_close(&rule);
}

TEST(the_built_in_rules_do_what_those_of_golly_do)
{
    static const char *const names[] = {"WireWorld", "Langtons-Ant", "BriansBrain", "Banks-I"};
    struct rule_folder folder;
    struct error err;
    assert_true(rule_folder_open(&folder, "/usr/share/golly/Rules", &err));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct life_rule gollys = opened(names[i], NULL, &folder.shelf);
        struct life_world *ours = soup_of(names[i], 200, i), *theirs = life_world_clone(ours);
        assert_string_not_equal(life_rule_source(&gollys), life_rule_source(life_world_rule(ours)));
        assert_true(life_world_set_rule(theirs, &gollys, &err));
        life_rule_close(&gollys);
        advance(ours, 5);
        advance(theirs, 5);
        assert_true(life_world_population(ours) &&
                    life_world_digest(ours) == life_world_digest(theirs));
        life_world_destroy(ours);
        life_world_destroy(theirs);
    }
    assert_false(
        life_rule_open("../Rules/Codd", NULL, &folder.shelf, &(struct life_rule){0}, &err));
}

TEST(a_checkpoint_keeps_a_table_by_its_content)
{
    /* Not the WireWorld that is built in: here a head fades at once. */
    struct life_world *world =
        world_of("x = 2, y = 1, rule = WireWorld:T99,99\nAB!\n@RULE WireWorld\n@TABLE\nn_states:3\n"
                 "neighborhood:vonNeumann\nsymmetries:rotate4\n120000\n");
    struct buffer saved = {0};
    life_world_save(world, &saved);
    struct life_world *loaded = life_world_load(saved.data, saved.size, ROOMY, &(struct error){0});
    assert_same_world(world, loaded);
    life_world_destroy(world);
    advance(loaded, 1);
    assert_string_equal(cells_of(loaded), "B!");
    life_world_destroy(loaded);
    buffer_free(&saved);
}

TEST(a_garbled_file_is_run_or_refused)
{
    static const char *const samples[] = {
        HEAD "var a={1,2}\nvar b={a,0}\na,b,0,a,b,b\n010002\n@COLORS\n1 2 3 4\n@NAMES\n1 on\n",
        TREE "1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"};
    static const char noise[] = "0123459ab@#{},:=- \n\xff";
    struct random random = random_from_seed(1);
    for (int round = 0; round < trial_count(1200); round++) {
        char *source = xstrdup(samples[round % 2]);
        for (uint32_t changes = 1 + random_below(&random, 2); changes; changes--)
            source[random_below(&random, (uint32_t)strlen(source))] =
                noise[random_below(&random, sizeof noise - 1)];
        struct error err = {0};
        struct life_world *world = life_file_read(
            "2o$o!", 5, &(struct life_read_options){ROOMY, .rule_source = source}, NULL, &err);
        assert_true(world ? life_world_advance(world, 3, NULL, NULL, &err) : *err.detail);
        life_world_destroy(world);
        free(source);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_file_gets_its_line_and_cause),
        cmocka_unit_test(a_table_that_is_too_large_is_refused_unexpanded),
        cmocka_unit_test(a_file_gives_colours_and_names_however_it_was_saved),
        cmocka_unit_test(the_built_in_rules_do_what_those_of_golly_do),
        cmocka_unit_test(a_checkpoint_keeps_a_table_by_its_content),
        cmocka_unit_test(a_garbled_file_is_run_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
