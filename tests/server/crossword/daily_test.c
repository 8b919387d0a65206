#include "engine/base/text.h"
#include "server/games/crossword/daily/originals.h"
#include "server/games/crossword/daily/services.h"
#include "server/games/crossword/solve/sheet.h"
#include "server/games/games.h"
#include "server/store/dailies.h"
#include "tests/support/rig.h"

enum { MINUTE_MS = 60 * 1000, HOUR_MS = 60 * MINUTE_MS, DAY_MS = 24 * HOUR_MS };

static bool add_players(struct store_op *op, struct db *db, struct error *err)
{
    (void)op;
    return db_insert_player(db, &(struct player){"ann", "ann"}, 0, 0, err) &&
           db_insert_player(db, &(struct player){"bob", "bob"}, 0, 0, err) &&
           db_set_lists_dailies(db, "ann", true, err) && db_set_lists_dailies(db, "bob", true, err);
}

/* It is 08:00 in UTC on Thursday 4 March 2027. Days are quick to make early in a run of the series,
 * and runs start on 2 January and 3 March. */
static struct rig *open_rig(void)
{
    struct rig *rig = rig_open();
    struct error err;
    rig_restart(rig, 48 * (int64_t)DAY_MS);
    assert_true(store_run_now(rig->hall.store, &(struct store_op){add_players}, true, &err));
    rig->hall.games = all_games; /* a service names the game itself, not the rig's copy of it */
    return rig;
}

static void wait_ms(struct rig *rig, int64_t duration_ms)
{
    rig_restart(rig, duration_ms);
    rig->hall.games = all_games;
}

typedef void service_answer(struct hall *hall, struct command *cmd);

static void start_service(struct rig *rig, service_answer *answer, struct command *cmd)
{
    const struct service_spec *service = crossword_game.services;
    while (service->answer != answer)
        service++;
    rig->status = 0;
    hall_serve(&rig->hall, service, cmd);
}

static int serve(struct rig *rig, service_answer *answer, const char *actor, json_t *args)
{
    start_service(rig, answer, rig_command(rig, actor, NULL, NULL, args));
    rig_settle(rig);
    return rig->status;
}

static json_t *dated(const char *date)
{
    return json_of("{'date':'%s'}", date);
}

static void expect(const struct rig *rig, const char *field, const char *wanted)
{
    json_t *json = json_of("%s", wanted), *found = json_object_get(rig->body, field);
    if (!json_equal(json, found))
        fail_msg("%s is %s, not %s", field, json_dumps(found, JSON_ENCODE_ANY), wanted);
    json_decref(json);
}

/* Opens the puzzle, reads it for `reading_ms`, and writes the answers in two goes a minute apart.
 */
static void solve(struct rig *rig, const char *actor, const char *date, int64_t reading_ms)
{
    char id[ID_SIZE];
    assert_int_equal(serve(rig, daily_answer, actor, dated(date)), 201);
    TEXT_COPY(id, field_text(rig->body, "id", ""));
    const struct sheet *sheet = ((struct room *)table_get(&rig->hall.rooms, id))->state;
    struct strip strip = sheet->puzzle.strip;
    json_t *cells = json_array();
    for (int cell = 0; cell < strip_cells(strip); cell++)
        if (sheet->puzzle.cells[cell] != CROSSWORD_BLOCK)
            json_array_append_new(cells,
                                  json_of("{'x':%d,'y':%d,'letter':'%c'}", strip_x(strip, cell),
                                          strip_y(strip, cell), (int)sheet->puzzle.cells[cell]));
    wait_ms(rig, reading_ms);
    rig_send(rig, actor, id, "write", json_pack("{s:[O]}", "cells", json_array_get(cells, 0)));
    wait_ms(rig, MINUTE_MS);
    rig_send(rig, actor, id, "write", json_pack("{s:o}", "cells", cells));
    assert_true(field_boolean(rig->body, "solved", false));
}

static void expect_streak(struct rig *rig, const char *wanted)
{
    assert_int_equal(serve(rig, daily_answer_archive, "ann", json_object()), 200);
    expect(rig, "streak", wanted);
}

static json_t *todays_entries(struct rig *rig, const char *actor, int status, const char *date)
{
    assert_int_equal(serve(rig, daily_answer, actor, json_object()), status);
    assert_string_equal(field_text(rig->body, "daily", ""), date);
    return json_incref(json_object_get(rig->body, "entries"));
}

TEST(each_day_has_one_puzzle_and_each_player_one_copy)
{
    struct rig *rig = open_rig();
    json_t *days[4];
    days[0] = todays_entries(rig, "ann", 201, "2027-03-04");
    wait_ms(rig, 1000);
    days[1] = todays_entries(rig, "ann", 200, "2027-03-04");
    days[2] = todays_entries(rig, "bob", 201, "2027-03-04");
    wait_ms(rig, DAY_MS);
    days[3] = todays_entries(rig, "ann", 201, "2027-03-05");
    assert_true(json_equal(days[0], days[1]) && json_equal(days[0], days[2]));
    assert_false(json_equal(days[0], days[3]));
    for (size_t i = 0; i < COUNT_OF(days); i++)
        json_decref(days[i]);
    assert_int_equal(serve(rig, daily_answer, "ann", dated("2027-03-04")), 200);
    rig_close(rig);
}

TEST(the_archive_runs_from_365_days_ago_to_tomorrow)
{
    static const struct {
        const char *date;
        int status;
    } cases[] = {{"2026-03-04", 201},  {"2026-03-03", 422}, {"2027-03-05", 201},
                 {"2027-03-06", 422},  {"2027-02-30", 422}, {"2027-3-4", 422},
                 {"2027-03-04T", 422}, {"today", 422}};
    struct rig *rig = open_rig();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (serve(rig, daily_answer, "ann", dated(cases[i].date)) != cases[i].status ||
            (rig->status == 422 && !text_equal(field_text(rig->body, "field", ""), "date")))
            fail_msg("%s: %d", cases[i].date, rig->status);
    rig_close(rig);
}

TEST(a_streak_lasts_while_its_next_day_is_today_somewhere)
{
    struct rig *rig = open_rig();
    solve(rig, "ann", "2027-03-03", 0);
    solve(rig, "ann", "2027-03-05", 0);
    expect_streak(rig, "{'current':1,'longest':1}");
    solve(rig, "ann", "2027-03-04", 0);
    expect_streak(rig, "{'current':3,'longest':3}");
    /* To 11:59 on the 7th, when it is still the 6th in the far west. */
    wait_ms(rig, 3 * DAY_MS + 3 * HOUR_MS + 56 * MINUTE_MS);
    expect_streak(rig, "{'current':3,'longest':3}");
    solve(rig, "ann", "2027-03-06", 0);
    expect_streak(rig, "{'current':0,'longest':3}");
    expect(rig, "solves", "4");
    serve(rig, daily_answer_fastest, NULL, dated("2027-03-06"));
    expect(rig, "items", "[]");
    rig_close(rig);
}

TEST(the_fastest_are_timed_from_the_opening_and_personal_times_by_the_timer)
{
    struct rig *rig = open_rig();
    solve(rig, "ann", "2027-03-04", HOUR_MS);
    solve(rig, "bob", "2027-03-04", 1000);
    serve(rig, daily_answer_fastest, NULL, json_object());
    expect(rig, "items",
           "[{'player':{'id':'bob','name':'bob'},'took_ms':61000},"
           "{'player':{'id':'ann','name':'ann'},'took_ms':3660000}]");
    serve(rig, daily_answer_archive, "ann", json_object());
    expect(rig, "weekdays",
           "[{'solves':0},{'solves':0},{'solves':0},{'solves':1,'best_ms':60000,'mean_ms':60000},"
           "{'solves':0},{'solves':0},{'solves':0}]");
    rig_close(rig);
}

static void settle_all_but_the_pools(struct rig *rig)
{
    while (loop_turn(rig->hall.loop) || store_run_queued(rig->hall.store))
        continue;
}

TEST(a_class_that_opens_the_daily_together_has_it_made_once_and_ahead_of_bulk_work)
{
    struct rig *rig = open_rig();
    static const char *const pupils[] = {"ann", "bob", "cat"};
    for (size_t i = 0; i < COUNT_OF(pupils); i++)
        start_service(rig, daily_answer, rig_command(rig, pupils[i], NULL, NULL, NULL));
    settle_all_but_the_pools(rig);
    assert_int_equal(pool_waiting(rig->hall.search), 1);
    assert_int_equal(pool_waiting_in_class(rig->hall.search, TASK_INTERACTIVE), 1);
    rig_settle(rig);
    assert_int_equal(rig->replies, COUNT_OF(pupils));
    assert_int_equal(rig->status, 201);
    rig_close(rig);
}

static bool has_left(void *context, uint64_t ticket)
{
    (void)context;
    return ticket;
}

TEST(someone_who_walks_the_calendar_has_one_day_made_at_a_time_in_their_own_turn)
{
    static const struct {
        const char *actor, *date;
        bool leaves;
    } asks[] = {{"ann", "2027-01-02"},
                {"ann", "2027-01-03"},
                {"ann", "2027-01-04"},
                {"ann", "2027-01-05", true},
                {"bob", "2027-01-04"}};
    struct rig *rig = open_rig();
    struct pool *pool = rig->hall.search;
    for (size_t i = 0; i < COUNT_OF(asks); i++) {
        struct command *cmd = rig_command(rig, asks[i].actor, NULL, NULL, dated(asks[i].date));
        cmd->has_hung_up = has_left;
        cmd->ticket = asks[i].leaves;
        start_service(rig, daily_answer, cmd);
    }
    settle_all_but_the_pools(rig);
    assert_int_equal(pool_waiting_in_class(pool, TASK_BULK), 2);
    assert_int_equal(pool_waiting_for_caller(pool, "ann"), 1);
    assert_int_equal(pool_waiting_for_caller(pool, "bob"), 1);
    rig_settle(rig);
    assert_int_equal(rig->replies, COUNT_OF(asks));
    serve(rig, daily_answer_archive, "ann", json_object());
    expect(rig, "days",
           "[{'date':'2027-01-02','aids':[]},{'date':'2027-01-03','aids':[]},"
           "{'date':'2027-01-04','aids':[]}]");
    rig_close(rig);
}

TEST(the_days_around_today_are_made_before_anyone_asks)
{
    struct rig *rig = open_rig();
    originals_start(&rig->hall);
    rig_pass(rig, 6 * MINUTE_MS);
    for (int day = 3; day <= 5; day++) {
        json_t *args = json_of("{'date':'2027-03-0%d','language':'zh'}", day);
        start_service(rig, daily_answer, rig_command(rig, "ann", NULL, NULL, args));
        settle_all_but_the_pools(rig);
        assert_int_equal(rig->status, 201);
    }
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_day_has_one_puzzle_and_each_player_one_copy),
        cmocka_unit_test(the_archive_runs_from_365_days_ago_to_tomorrow),
        cmocka_unit_test(a_streak_lasts_while_its_next_day_is_today_somewhere),
        cmocka_unit_test(the_fastest_are_timed_from_the_opening_and_personal_times_by_the_timer),
        cmocka_unit_test(
            a_class_that_opens_the_daily_together_has_it_made_once_and_ahead_of_bulk_work),
        cmocka_unit_test(
            someone_who_walks_the_calendar_has_one_day_made_at_a_time_in_their_own_turn),
        cmocka_unit_test(the_days_around_today_are_made_before_anyone_asks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
