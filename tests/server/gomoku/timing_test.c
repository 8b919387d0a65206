#include "tests/server/gomoku/table.h"

enum { SECOND_MS = 1000, MINUTE_MS = 60000, HOUR_MS = 3600000 };

#define BYOYOMI "{'clock':{'main_s':10,'byoyomi_s':5,'periods':3}}"

TEST(clocks_start_once_both_have_moved_and_overtime_begins_afresh)
{
    struct table_rig table = table_open(BYOYOMI);
    rig_pass(table.rig, MINUTE_MS);
    table_play(&table, "h8");
    rig_pass(table.rig, MINUTE_MS);
    table_play(&table, "h9");
    table_expect(
        &table,
        "{'times':{'running':'black','black':{'main_ms':10000},'white':{'main_ms':10000}}}");
    rig_pass(table.rig, 17 * SECOND_MS);
    table_expect(&table, "{'times':{'black':{'main_ms':0,'periods':2,'period_ms':3000}}}");
    table_play(&table, "a1 a2");
    table_expect(&table, "{'times':{'black':{'main_ms':0,'periods':2,'period_ms':5000}}}");
    rig_pass(table.rig, 11 * SECOND_MS);
    table_expect(&table, "{'result':{'winner':'white','reason':'time'},'times':{'running':null,'"
                         "black':{'periods':0}}}");
    rig_close(table.rig);
}

TEST(a_clock_follows_its_player_through_a_swap_and_gains_once_a_turn)
{
    struct table_rig table =
        table_open("{'opening':'soosyrv8','clock':{'main_s':60,'increment_s':2}}");
    table_play(&table, "h8 h9 h10");
    table_send(&table, "bob", "choose", "{'choice':'swap'}", NULL);
    rig_pass(table.rig, 10 * SECOND_MS);
    table_play(&table, "a1");
    table_send(&table, "ann", "declare", "{'count':1}", NULL);
    table_expect(
        &table,
        "{'times':{'running':'black','black':{'main_ms':60000},'white':{'main_ms':52000}}}");
    rig_pass(table.rig, 5 * SECOND_MS);
    table_send(&table, "bob", "choose", "{'choice':'swap'}", NULL);
    table_expect(&table, "{'players':{'black':{'id':'ann'}},'times':{'running':'black','black':{'"
                         "main_ms':52000},'white':{'main_ms':57000}}}");
    rig_close(table.rig);
}

TEST(lag_is_credited_within_a_bound)
{
    struct table_rig table = table_open("{'clock':{'main_s':10,'periods':0}}");
    table_play(&table, "h8 h9");
    rig_pass(table.rig, SECOND_MS);
    table_send(&table, "ann", "move", "{'point':'a1','thought_ms':800}", NULL);
    table_expect(&table, "{'times':{'black':{'main_ms':9200}}}");
    rig_pass(table.rig, 3 * SECOND_MS);
    table_send(&table, "bob", "move", "{'point':'a2','thought_ms':0}", NULL);
    table_expect(&table, "{'times':{'white':{'main_ms':7500}}}");
    rig_pass(table.rig, 9300);
    table_send(&table, "ann", "move", "{'point':'a3'}", NULL);
    table_expect(&table, "{'times':{'black':{'main_ms':1}}}");
    /* Too late even if it reaches the room before the timer does. */
    table.rig->now_ms += 7600;
    table_send(&table, "bob", "move", "{'point':'a4','thought_ms':0}", "match_over");
    table_expect(&table, "{'result':{'winner':'black','reason':'time'}}");
    rig_close(table.rig);
}

TEST(the_flag_falls_in_a_room_that_has_left_memory)
{
    struct table_rig table = table_open("{'clock':{'main_s':300,'periods':0}}");
    table_play(&table, "h8 h9");
    rig_pass(table.rig, 200 * SECOND_MS);
    assert_int_equal(table.rig->hall.rooms.count, 0);
    int64_t flag_ms = table.rig->now_ms + 100 * SECOND_MS + 500;
    rig_pass(table.rig, 200 * SECOND_MS);
    assert_int_equal(rig_query(table.rig, NULL, table.id, "events", NULL), 200);
    const json_t *events = json_object_get(table.rig->body, "events");
    assert_int_equal(field_integer(json_array_get(events, json_array_size(events) - 1), "at_ms", 0),
                     flag_ms);
    table_expect(&table, "{'result':{'winner':'white','reason':'time'}}");
    rig_close(table.rig);
}

TEST(downtime_is_charged_to_nobody_and_leaves_time_to_reconnect)
{
    struct table_rig table = table_open(BYOYOMI);
    table_play(&table, "h8 h9");
    rig_pass(table.rig, 4 * SECOND_MS);
    rig_restart(table.rig, HOUR_MS);
    rig_pass(table.rig, 15 * SECOND_MS);
    table_expect(&table, "{'times':{'black':{'main_ms':6000}}}");
    rig_pass(table.rig, SECOND_MS);
    table_play(&table, "a1");
    rig_pass(table.rig, 2 * SECOND_MS);
    table_expect(&table, "{'times':{'black':{'main_ms':5000},'white':{'main_ms':8000}}}");
    rig_close(table.rig);
}

static void subscribe(struct table_rig *table, struct listener *listener, const char *actor)
{
    json_t *args = json_pack("{s:s}", "room", table->id);
    listener_open(listener, actor);
    client_subscribe(&table->rig->hall, &listener->client, args);
    json_decref(args);
    rig_pass(table->rig, SECOND_MS);
}

TEST(a_player_who_leaves_can_be_claimed_against_after_the_countdown)
{
    struct table_rig table = table_open("{}");
    struct listener bob;
    table_play(&table, "h8 h9");
    subscribe(&table, &bob, "bob");
    listener_close(&bob);
    rig_pass(table.rig, 4 * SECOND_MS);
    table_send(&table, "ann", "claim_win", "{}", "opponent_present");
    rig_pass(table.rig, 30 * SECOND_MS);
    table_send(&table, "ann", "claim_win", "{}", "too_early");
    subscribe(&table, &bob, "bob");
    table_expect(&table, "{'away':{}}");
    listener_close(&bob);

    rig_pass(table.rig, 64 * SECOND_MS);
    rig_restart(table.rig, HOUR_MS);
    rig_pass(table.rig, 59 * SECOND_MS);
    table_send(&table, "ann", "claim_win", "{}", "too_early");
    rig_pass(table.rig, SECOND_MS);
    table_send(&table, "ann", "claim_win", "{}", NULL);
    table_expect(&table, "{'result':{'winner':'black','reason':'left'},'away':{}}");
    rig_close(table.rig);
}

TEST(requests_count_as_presence_and_without_clocks_the_countdown_is_long)
{
    struct table_rig table = table_open("{'clock':null}");
    table_play(&table, "h8 h9");
    for (int i = 0; i < 4; i++) {
        rig_pass(table.rig, MINUTE_MS);
        assert_int_equal(rig_query(table.rig, "bob", table.id, "", NULL), 200);
        table_send(&table, "ann", "claim_win", "{}", "opponent_present");
    }
    rig_pass(table.rig, 2 * MINUTE_MS);
    table_leap(&table, HOUR_MS - MINUTE_MS);
    table_send(&table, "ann", "claim_win", "{}", "too_early");
    rig_pass(table.rig, MINUTE_MS);
    table_send(&table, "ann", "claim_win", "{}", NULL);
    rig_close(table.rig);
}

TEST(leaving_is_judged_against_the_time_control)
{
    struct table_rig table = table_open("{'clock':{'main_s':3600,'increment_s':60}}");
    table_play(&table, "h8 h9 a1");
    rig_pass(table.rig, 70 * SECOND_MS + 4 * MINUTE_MS - SECOND_MS);
    table_send(&table, "ann", "claim_win", "{}", "too_early");
    rig_pass(table.rig, 2 * SECOND_MS);
    table_send(&table, "ann", "claim_win", "{}", NULL);

    table_arrange(&table, "{'clock':{'main_s':259200,'increment_s':86400}}", true);
    table_play(&table, "h8");
    table_leap(&table, 48 * HOUR_MS);
    table_play(&table, "h9 a1");
    table_leap(&table, 71 * HOUR_MS);
    table_send(&table, "ann", "claim_win", "{}", "too_early");
    table_expect(&table, "{'status':'playing','away':{}}");
    table_leap(&table, 2 * HOUR_MS);
    table_expect(&table, "{'result':{'winner':'black','reason':'time'}}");
    rig_close(table.rig);
}

TEST(a_match_with_a_long_log_comes_back_the_same_from_its_snapshot)
{
    struct table_rig table = table_open("{'opening':'soosyrv8','clock':{'main_s':600}}");
    table_play(&table, "h8 h9 h10");
    table_send(&table, "bob", "choose", "{'choice':'swap'}", NULL);
    table_play(&table, "a1");
    table_send(&table, "ann", "declare", "{'count':2}", NULL);
    table_send(&table, "bob", "offer", "{'points':['b2','c5']}", NULL);
    table_send(&table, "bob", "draw", "{}", NULL);
    for (int i = 0; i < 1100; i++)
        table_send(&table, "ann", "chat", "{'text':'hm'}", NULL);
    rig_pass(table.rig, 6 * SECOND_MS);
    rig_query(table.rig, "ann", table.id, "", NULL);
    json_t *before = json_incref(table.rig->body);
    rig_restart(table.rig, 0);
    rig_query(table.rig, "ann", table.id, "", NULL);
    assert_true(((struct room *)table_get(&table.rig->hall.rooms, table.id))->stored.snapshot_seq);
    json_object_del(json_object_get(before, "times"), "at_ms");
    json_object_del(json_object_get(table.rig->body, "times"), "at_ms");
    assert_true(json_equal(before, table.rig->body));
    json_decref(before);
    table_play(&table, "c5");
    rig_close(table.rig);
}

TEST(an_invitation_lasts_a_day_and_an_open_seat_while_its_host_stays)
{
    struct table_rig invited = {rig_open()}, open = invited;
    struct listener host;
    table_arrange(&invited, "{}", false);
    table_arrange(&open, "{'visibility':'public'}", false);
    subscribe(&open, &host, "ann");
    table_leap(&open, HOUR_MS);
    table_expect(&open, "{'status':'waiting','away':{}}");
    listener_close(&host);
    rig_pass(open.rig, 11 * MINUTE_MS);
    table_send(&open, "bob", "join", "{}", "match_over");
    table_leap(&invited, 22 * HOUR_MS);
    table_expect(&invited, "{'status':'waiting'}");
    table_leap(&invited, HOUR_MS);
    table_expect(&invited, "{'status':'over','result':{'winner':null,'reason':'expired'}}");
    rig_close(open.rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clocks_start_once_both_have_moved_and_overtime_begins_afresh),
        cmocka_unit_test(a_clock_follows_its_player_through_a_swap_and_gains_once_a_turn),
        cmocka_unit_test(lag_is_credited_within_a_bound),
        cmocka_unit_test(the_flag_falls_in_a_room_that_has_left_memory),
        cmocka_unit_test(downtime_is_charged_to_nobody_and_leaves_time_to_reconnect),
        cmocka_unit_test(a_player_who_leaves_can_be_claimed_against_after_the_countdown),
        cmocka_unit_test(requests_count_as_presence_and_without_clocks_the_countdown_is_long),
        cmocka_unit_test(leaving_is_judged_against_the_time_control),
        cmocka_unit_test(a_match_with_a_long_log_comes_back_the_same_from_its_snapshot),
        cmocka_unit_test(an_invitation_lasts_a_day_and_an_open_seat_while_its_host_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
