/* Random commands from both players and a stranger, with time passing and restarts between. */
#include "engine/base/random.h"
#include "tests/server/gomoku/table.h"

#include <stdio.h>

enum { GAMES = 60, STEPS = 160, BYOYOMI_MS = 4000, MOST_LAG_MS = 1000 };

#define PICK(random, list) (list)[random_below(random, COUNT_OF(list))]

struct match_trial {
    struct table_rig table;
    struct random random;
    json_t *view;    /* the latest */
    json_t *replica; /* the first view with every event folded in, as a client does */
    int restarts_in_turn;
    json_t *seen; /* the types of event that all the games have produced */
};

static const char *const colors[] = {"black", "white"};
static const char *const folded_fields[] = {"players", "turn",          "step",         "proposals",
                                            "begun",   "opening_moves", "opening_name", "forbidden",
                                            "result",  "next"};

static const char *holder_of(const json_t *view, const char *color)
{
    return field_text(json_object_get(json_object_get(view, "players"), color), "id", "");
}

static int64_t time_left_ms(const json_t *view, const char *color)
{
    const json_t *clock = json_object_get(json_object_get(view, "times"), color);
    int64_t periods = field_integer(clock, "periods", 0);
    return field_integer(clock, "main_ms", 0) + field_integer(clock, "period_ms", 0) +
           MAX_OF(periods - 1, 0) * BYOYOMI_MS;
}

static const char *running_color(const json_t *view)
{
    return field_text(json_object_get(view, "times"), "running", NULL);
}

static void fold(json_t *replica, const json_t *event)
{
    const char *type = field_text(event, "type", "");
    json_t *moves = json_object_get(replica, "moves");
    size_t kept =
        text_equal(type, "restarted") ? 0 : (size_t)field_integer(event, "move_count", INT32_MAX);
    while (json_array_size(moves) > kept)
        json_array_remove(moves, kept);
    if (text_equal(type, "moved")) {
        assert_string_equal(field_text(event, "color", ""), colors[json_array_size(moves) % 2]);
        json_array_append(moves, json_object_get(event, "point"));
    }
    for (size_t i = 0; i < COUNT_OF(folded_fields); i++)
        if (json_object_get(event, folded_fields[i]))
            json_object_set(replica, folded_fields[i], json_object_get(event, folded_fields[i]));
}

static void assert_same_game(const json_t *one, const json_t *other)
{
    assert_true(json_equal(json_object_get(one, "moves"), json_object_get(other, "moves")));
    for (size_t i = 0; i < COUNT_OF(folded_fields); i++)
        if (!json_equal(json_object_get(one, folded_fields[i]),
                        json_object_get(other, folded_fields[i])))
            fail_msg("%s differs: %s and %s", folded_fields[i], json_dumps(one, 0),
                     json_dumps(other, 0));
}

/* Takes the new view, checks what must always hold, and returns the one before it. */
static json_t *observe(struct match_trial *trial)
{
    struct rig *rig = trial->table.rig;
    json_t *before = trial->view;
    json_t *view = trial->view = json_incref(table_view(&trial->table));
    rig_query(rig, NULL, trial->table.id, "events",
              json_pack("{s:O}", "after", json_object_get(before, "seq")));
    const json_t *events = json_object_get(rig->body, "events");
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        fold(trial->replica, event);
        json_object_set_new(trial->seen, field_text(event, "type", ""), json_true());
        if (field_is_given(event, "times"))
            trial->restarts_in_turn = 0;
    }
    assert_same_game(trial->replica, view);
    assert_int_equal(field_is_given(view, "turn"), !field_is_given(view, "result"));
    if (running_color(view))
        assert_string_equal(running_color(view), field_text(view, "turn", ""));
    if (!field_is_given(view, "step") && field_is_given(view, "turn"))
        assert_string_equal(field_text(view, "turn", ""),
                            colors[json_array_size(json_object_get(view, "moves")) % 2]);
    if (field_is_given(before, "result"))
        assert_true(json_equal(json_object_get(before, "result"), json_object_get(view, "result")));
    return before;
}

static json_t *random_point(struct match_trial *trial, const json_t *step)
{
    const json_t *offered = json_object_get(step, "points");
    if (offered && random_below(&trial->random, 4))
        return json_incref(json_array_get(
            offered, random_below(&trial->random, (uint32_t)json_array_size(offered))));
    int radius = (int)field_integer(step, "radius", 3) + !random_below(&trial->random, 4);
    int x = 7 - radius + (int)random_below(&trial->random, 2 * (uint32_t)radius + 1);
    int y = 8 - radius + (int)random_below(&trial->random, 2 * (uint32_t)radius + 1);
    return random_below(&trial->random, 30) ? json_sprintf("%c%d", 'a' + x, y)
                                            : json_string("pass");
}

static json_t *random_args(struct match_trial *trial, const char *name)
{
    static const char *const choices[] = {"keep", "swap", "add_two", "offer_ten"};
    static const char *const proposals[] = {"draw", "takeback", "takeback", "takeback", "rematch"};
    const json_t *step = json_object_get(trial->view, "step");
    if (text_equal(name, "move"))
        return json_pack("{s:o}", "point", random_point(trial, step));
    if (text_equal(name, "choose"))
        return json_pack("{s:s}", "choice", PICK(&trial->random, choices));
    if (text_equal(name, "declare"))
        return json_pack("{s:i}", "count", 1 + (int)random_below(&trial->random, 8));
    if (text_equal(name, "accept") || text_equal(name, "decline"))
        return json_pack("{s:s}", "proposal", PICK(&trial->random, proposals));
    if (!text_equal(name, "offer"))
        return NULL;
    json_t *points = json_array();
    for (int i = 0; i < field_integer(step, "count", 1); i++)
        json_array_append_new(
            points, json_sprintf("%c%d", 'a' + i, 1 + (int)random_below(&trial->random, 15)));
    return json_pack("{s:o}", "points", points);
}

static const char *random_command(struct match_trial *trial)
{
    static const char *const actions[] = {"move", "choose", "declare", "offer", NULL};
    static const char *const others[] = {"move",     "choose",    "declare", "offer",   "takeback",
                                         "takeback", "accept",    "accept",  "decline", "draw",
                                         "claim",    "claim_win", "rematch"};
    static const char *const drastic[] = {"resign", "abort", "restart", "restart"};
    uint32_t roll = random_below(&trial->random, 100);
    int asked = text_index(actions, field_text(json_object_get(trial->view, "step"), "kind", NULL));
    return roll < 2    ? PICK(&trial->random, drastic)
           : roll < 40 ? PICK(&trial->random, others)
                       : actions[MAX_OF(asked, 0)];
}

static void send_something(struct match_trial *trial)
{
    static const char *const actors[] = {"ann", "ann", "ann", "bob", "bob", "bob", "eve"};
    const char *actor = PICK(&trial->random, actors), *name = random_command(trial);
    json_t *args = random_args(trial, name);
    bool is_action = args && !field_is_given(args, "proposal");
    int status = rig_send(trial->table.rig, actor, trial->table.id, name, args);
    json_t *before = observe(trial);
    bool is_seated = text_equal(holder_of(before, "black"), actor) ||
                     text_equal(holder_of(before, "white"), actor);
    assert_true(is_seated ? status == 200 || status == 409 || status == 422 : status == 403);
    if (status != 200)
        assert_same_game(before, trial->view);
    else if (is_action)
        assert_string_equal(holder_of(before, field_text(before, "turn", "")), actor);
    json_decref(before);
}

static void let_time_pass(struct match_trial *trial)
{
    struct rig *rig = trial->table.rig;
    rig_pass(rig,
             1 + random_below(&trial->random, random_below(&trial->random, 12) ? 3000 : 80000));
    json_t *before = observe(trial);
    int64_t from_ms = field_integer(json_object_get(before, "times"), "at_ms", rig->now_ms);
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        bool runs = text_equal(running_color(before), colors[i]);
        int64_t left_ms =
            time_left_ms(before, colors[i]) - (runs ? MAX_OF(rig->now_ms - from_ms, 0) : 0);
        assert_int_equal(time_left_ms(trial->view, colors[i]), MAX_OF(left_ms, 0));
        if (runs && (left_ms > 0 || left_ms <= -MOST_LAG_MS))
            assert_int_equal(field_is_given(trial->view, "result"), left_ms <= 0);
    }
    json_decref(before);
}

static void restart_server(struct match_trial *trial)
{
    rig_restart(trial->table.rig, 1 + random_below(&trial->random, 600000));
    json_t *before = observe(trial);
    assert_same_game(before, trial->view);
    assert_int_equal(field_integer(before, "seq", 0), field_integer(trial->view, "seq", 1));
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        int64_t lost_ms = time_left_ms(before, colors[i]) - time_left_ms(trial->view, colors[i]);
        assert_true(lost_ms >= -1 && lost_ms <= trial->restarts_in_turn * RECONNECT_MS);
    }
    trial->restarts_in_turn++;
    json_decref(before);
}

static void play_game(struct match_trial *trial, int number)
{
    static const char *const openings[] = {"center", "free", "swap2", "soosyrv8", "taraguchi10"};
    static const char *const fouls[] = {"block", "lose", "claim"};
    static const char *const clocks[] = {"null", "{'main_s':60,'increment_s':2}",
                                         "{'main_s':20,'byoyomi_s':4,'periods':9}"};
    char terms[200];
    trial->random = random_from_seed((uint64_t)number);
    snprintf(terms, sizeof terms, "{'opening':'%s','fouls':'%s','clock':%s,'opponent':'%s'}",
             openings[number % 5], fouls[number / 3 % 3], clocks[number % 3],
             number % 4 ? "human" : "self");
    table_arrange(&trial->table, terms, true);
    trial->view = json_incref(table_view(&trial->table));
    trial->replica = json_deep_copy(trial->view);
    for (int step = 0; step < STEPS; step += field_is_given(trial->view, "result") ? 5 : 1) {
        uint32_t roll = random_below(&trial->random, 100);
        (roll < 2 ? restart_server : roll < 20 ? let_time_pass : send_something)(trial);
    }
    restart_server(trial);
    json_decref(trial->view);
    json_decref(trial->replica);
}

TEST(turns_clocks_and_replay_hold_under_random_commands)
{
    static const char *const expected[] = {
        "moved",    "chose",    "declared", "offered",  "took_back", "restarted", "proposed",
        "declined", "withdrew", "left",     "returned", "ended",     "rematched"};
    struct match_trial trial = {{rig_open()}, .seen = json_object()};
    for (int number = 0; number < GAMES; number++)
        play_game(&trial, number);
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        if (!json_object_get(trial.seen, expected[i]))
            fail_msg("no game reached a %s event", expected[i]);
    json_decref(trial.seen);
    rig_close(trial.table.rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turns_clocks_and_replay_hold_under_random_commands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
