/* Positions, correspondence, and the terms of a tournament's match. */
#include "engine/base/text.h"
#include "server/games/games.h"
#include "tests/server/gomoku/table.h"

enum { MINUTE_MS = 60000, HOUR_MS = 3600000, DAY_MS = 24 * HOUR_MS };

/* Black's j8 makes a double three, and is the last stone. */
#define AFTER_A_FOUL "'position':['h8','a1','i8','a3','j9','a5','j10','pass','j8']"

TEST(a_position_is_where_play_takebacks_and_restarts_begin)
{
    struct table_rig table = table_open("{'opponent':'self','position':['a1','pass','B2']}");
    table_expect(&table, "{'moves':['a1','pass','b2'],'turn':'white','opening':'free',"
                         "'opening_moves':3,'step':null}");
    table_send(&table, "ann", "takeback", "{}", "nothing_to_take_back");
    table_send(&table, "ann", "move", "{'point':'a1'}", "occupied");
    table_play(&table, "h8 h9");
    table_send(&table, "ann", "restart", "{}", NULL);
    rig_restart(table.rig, 0);
    table_expect(&table, "{'moves':['a1','pass','b2'],'turn':'white'}");
    rig_close(table.rig);
}

TEST(the_stones_of_a_position_are_not_judged_as_moves)
{
    struct table_rig table = table_open("{'fouls':'claim'," AFTER_A_FOUL "}");
    table_send(&table, "bob", "claim", "{}", "no_foul");
    table_arrange(&table, "{'position':['h8','a1','i8','a3','j9','a5','j10','pass']}", true);
    table_expect(&table, "{'forbidden':{'j8':'double-three'}}");
    table_play(&table, "pass");
    table_expect(&table, "{'status':'playing'}");
    table_play(&table, "pass");
    table_expect(&table, "{'result':{'reason':'passes'}}");
    rig_close(table.rig);
}

TEST(correspondence_gives_each_move_its_days_and_nobody_is_away)
{
    struct table_rig table = {rig_open()};
    table_arrange(&table, "{'clock':{'days_per_move':14},'visibility':'public'}", false);
    table_leap(&table, 3 * (int64_t)DAY_MS);
    table_send(&table, "bob", "join", "{}", NULL);
    for (const char *const *point = (const char *[]){"h8", "h9", "a1", "a2", NULL}; *point;
         point++) {
        table_leap(&table, 14 * (int64_t)DAY_MS - HOUR_MS);
        assert_int_equal(json_object_size(json_object_get(table_view(&table), "away")), 0);
        table_play(&table, *point);
    }
    table_send(&table, "bob", "claim_win", "{}", "too_early");
    table_leap(&table, 14 * (int64_t)DAY_MS + HOUR_MS);
    table_expect(&table, "{'result':{'winner':'white','reason':'time'}}");
    rig_close(table.rig);
}

TEST(a_correspondence_match_that_fair_play_guards_is_the_last_to_leave_memory)
{
    struct table_rig table = table_open("{'clock':{'days_per_move':3}}");
    table_play(&table, "h8 h9");
    rig_pass(table.rig, 90000);
    assert_int_equal(table.rig->hall.open_rooms, 0);
    table_play(&table, "a1 a3 c1 c3 e1 e3 g1 g3");
    table.rig->hall.limits.max_loaded_rooms = 8;
    for (int i = 0; i < 30; i++) {
        char id[ID_SIZE];
        json_t *terms =
            json_pack("{s:s, s:{s:i}}", "opponent", "self", "clock", "days_per_move", 14);
        assert_int_equal(rig_create(table.rig, &gomoku_game, "eve", terms, id), 201);
        rig_pass(table.rig, 8000);
    }
    rig_pass(table.rig, 90000);
    assert_int_equal(table.rig->hall.open_rooms, 1);
    table_send(&table, "bob", "resign", "{}", NULL);
    rig_pass(table.rig, 90000);
    assert_int_equal(table.rig->hall.open_rooms, 0);
    rig_close(table.rig);
}

static void seat_for_tournament(struct table_rig *table)
{
    struct command *cmd = rig_command(
        table->rig, "organiser", NULL, NULL,
        json_pack("{s:{s:{s:s, s:s}, s:{s:s, s:s}}, s:n, s:s, s:i, s:s}", "players", "black", "id",
                  "ann", "name", "ann", "white", "id", "bob", "name", "bob", "clock", "opening",
                  "swap2", "no_show_s", 300, "report_to", "tournament00"));
    cmd->game = &gomoku_game;
    cmd->spec = gomoku_game.creations;
    cmd->from_server = true;
    hall_create(&table->rig->hall, cmd);
    rig_settle(table->rig);
    TEXT_COPY(table->id, field_text(table->rig->body, "id", ""));
}

TEST(nobody_can_hold_up_a_tournament_or_slip_out_of_its_match)
{
    struct table_rig table = {rig_open()};
    seat_for_tournament(&table);
    table_send(&table, "bob", "abort", "{}", "tournament_match");
    table_send(&table, "bob", "delete", "{}", "match_running");
    rig_pass(table.rig, 4 * MINUTE_MS);
    table_play(&table, "h8 h9 h10");
    rig_pass(table.rig, 4 * MINUTE_MS);
    table_expect(&table, "{'status':'playing'}");
    rig_pass(table.rig, 2 * MINUTE_MS);
    table_expect(&table, "{'result':{'winner':'black','reason':'no_show'}}");
    for (const char *const *holder = (const char *[]){"ann", "bob", "organiser", NULL}; *holder;
         holder++)
        table_send(&table, *holder, "delete", "{}", NULL);
    table_expect(&table, "{'tournament':'tournament00'}");

    seat_for_tournament(&table);
    table_play(&table, "h8 h9 h10 a1");
    table_leap(&table, 23 * HOUR_MS);
    table_play(&table, "a2");
    table_leap(&table, 25 * HOUR_MS);
    table_expect(&table, "{'result':{'winner':'black','reason':'time'}}");
    rig_close(table.rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_position_is_where_play_takebacks_and_restarts_begin),
        cmocka_unit_test(the_stones_of_a_position_are_not_judged_as_moves),
        cmocka_unit_test(a_correspondence_match_that_fair_play_guards_is_the_last_to_leave_memory),
        cmocka_unit_test(correspondence_gives_each_move_its_days_and_nobody_is_away),
        cmocka_unit_test(nobody_can_hold_up_a_tournament_or_slip_out_of_its_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
