#include "server/games/games.h"
#include "server/games/gomoku/tactics/workbook.h"
#include "tests/support/rig.h"

/* Sends all of `book` in one letter, so that nothing is searched before the last game has come. */
static void hand_over(struct rig *rig, const char *id, json_t *book)
{
    struct command *cmd = rig_command(rig, NULL, id, "absorb", json_pack("{s:o}", "book", book));
    cmd->from_server = true;
    hall_submit(&rig->hall, cmd);
    rig_settle(rig);
    assert_int_equal(rig->status, 200);
}

static json_t *view_of(struct rig *rig, const char *id, const char *field)
{
    assert_int_equal(rig_query(rig, "ann", id, "", NULL), 200);
    return json_object_get(rig->body, field);
}

TEST(games_past_the_bound_are_counted_and_a_repeated_lesson_is_kept_once)
{
    struct rig *rig = rig_open();
    char id[ID_SIZE];
    json_t *games = json_array();
    assert_int_equal(rig_create(rig, &workbook_game, "ann", NULL, id), 201);
    for (int i = 0; i < WORKBOOK_MAX_GAMES + 3; i++)
        json_array_append_new(games, json_of("{'match':'m','color':'black','first':5,'size':15,"
                                             "'moves':['h8','h9','i8','i9','j8','j9','o15']}"));
    hand_over(rig, id, json_pack("{s:o}", "games", games));
    rig_pass(rig, 1000);
    assert_int_equal(json_integer_value(view_of(rig, id, "waiting_games")), 0);
    assert_int_equal(json_integer_value(view_of(rig, id, "skipped_games")), 3);
    assert_int_equal(json_array_size(view_of(rig, id, "problems")), 1);
    rig_close(rig);
}

TEST(a_solved_problem_makes_way_first_and_then_the_oldest)
{
    struct rig *rig = rig_open();
    char id[ID_SIZE];
    json_t *problems = json_array();
    assert_int_equal(rig_create(rig, &workbook_game, "ann", NULL, id), 201);
    for (int i = 0; i < WORKBOOK_MAX_PROBLEMS + 2; i++)
        json_array_append_new(problems,
                              json_of("{'id':'%d','solved':%s}", i, i == 2 ? "true" : "false"));
    hand_over(rig, id, json_pack("{s:o}", "problems", problems));
    rig_restart(rig, 0);
    const json_t *kept = view_of(rig, id, "problems");
    assert_int_equal(json_array_size(kept), WORKBOOK_MAX_PROBLEMS);
    assert_string_equal(field_text(json_array_get(kept, WORKBOOK_MAX_PROBLEMS - 1), "id", ""), "1");
    assert_string_equal(field_text(json_array_get(kept, WORKBOOK_MAX_PROBLEMS - 2), "id", ""), "3");
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(games_past_the_bound_are_counted_and_a_repeated_lesson_is_kept_once),
        cmocka_unit_test(a_solved_problem_makes_way_first_and_then_the_oldest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
