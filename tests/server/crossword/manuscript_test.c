#include "engine/base/random.h"
#include "server/games/crossword/edit/difference.h"
#include "server/games/crossword/edit/manuscript.h"
#include "tests/support/testing.h"

static json_t *manuscript_of(json_t *args)
{
    struct error err;
    json_t *notes = json_array(), *manuscript = manuscript_create(args, notes, &err);
    assert_non_null(manuscript);
    json_decref(notes);
    json_decref(args);
    return manuscript;
}

/* Takes `args`. Replaces `*manuscript` as a save would, and returns the size of what is logged. */
static size_t save(json_t **manuscript, json_t *args)
{
    struct error err;
    json_t *revised = manuscript_revise(*manuscript, args, &err);
    json_t *difference = manuscript_difference(*manuscript, revised);
    json_t *patched = manuscript_patch(*manuscript, difference);
    assert_true(json_equal(patched, revised));
    size_t size = json_dumpb(difference, NULL, 0, JSON_COMPACT);
    json_decref(*manuscript);
    json_decref(difference);
    json_decref(revised);
    json_decref(args);
    *manuscript = patched;
    return size;
}

TEST(a_change_to_a_long_word_list_logs_only_the_change)
{
    enum { LINES = 9000, CHANGES = 3 };
    static const char *const characters[] = {"熊", "猫", "熋", "é"};
    static uint32_t lines[LINES];
    struct random random = random_from_seed(1);
    for (uint32_t i = 0; i < LINES; i++)
        lines[i] = i;
    json_t *manuscript = manuscript_of(json_of("{'length':8,'width':3}"));
    for (int round = 0; round < 20; round++) {
        struct buffer words = {0};
        for (int i = 0; i < CHANGES; i++)
            lines[random_below(&random, LINES)] += 1 + random_below(&random, 99999);
        for (int i = 0; i < LINES; i++)
            buffer_printf(&words, "%s%u,A clue for it %s\n", characters[lines[i] % 4], lines[i],
                          characters[lines[i] / 4 % 4]);
        size_t size = save(&manuscript, json_pack("{s:s}", "words", words.data));
        assert_in_range(size, 1, round ? 100 * CHANGES : 2 * words.size);
        buffer_free(&words);
    }
    save(&manuscript, json_of("{'words':'cat'}"));
    save(&manuscript, json_of("{'words':''}"));
    json_decref(manuscript);
}

TEST(entries_that_are_only_renumbered_are_not_logged_again)
{
    json_t *manuscript = manuscript_of(
        json_of("{'rows':['....................','....................','....................']}"));
    size_t whole = json_dumpb(manuscript, NULL, 0, JSON_COMPACT);
    size_t size = save(&manuscript, json_of("{'rows':['....................','#...................'"
                                            ",'....................'],'entries':[]}"));
    assert_in_range(size, 1, whole / 4);
    json_decref(manuscript);
}

TEST(a_script_that_format_1_stored_is_not_exported)
{
    json_t *manuscript = manuscript_of(json_of("{'length':8,'width':3}"));
    json_object_set_new(manuscript, "extras",
                        json_of("{'fields':{'intro':'Hi<script>x()</script>'}}"));
    struct crossword puzzle = {0};
    struct puzzle_export job = manuscript_export(manuscript, &puzzle);
    struct buffer file = {0};
    ipuz_write(&job, &file);
    assert_non_null(strstr(file.data, "\"intro\":\"Hi\""));
    buffer_free(&file);
    crossword_free(&puzzle);
    json_decref(manuscript);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_to_a_long_word_list_logs_only_the_change),
        cmocka_unit_test(entries_that_are_only_renumbered_are_not_logged_again),
        cmocka_unit_test(a_script_that_format_1_stored_is_not_exported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
