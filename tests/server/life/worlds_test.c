/* Worlds through time, on a clock that only the test moves. */
#include "server/games/games.h"
#include "server/games/life/world.h"
#include "tests/support/rig.h"

#include <stdio.h>

static char id[ID_SIZE];

static struct rig *open_world(const char *args)
{
    struct rig *rig = rig_open();
    /* No budget may end by the real clock. */
    rig->hall.limits.replay_ms = rig->hall.limits.step_ms = 600000;
    rig->hall.limits.unwatched_cpu_percent = 25600;
    assert_int_equal(rig_create(rig, &life_game, "ann", json_of("%s", args), id), 201);
    return rig;
}

static int64_t look_up(struct rig *rig, const char *field)
{
    assert_int_equal(rig_query(rig, NULL, id, "", NULL), 200);
    return field_integer(rig->body, field, -1);
}

static void order(struct rig *rig, const char *actor, const char *name, const char *args)
{
    if (rig_send(rig, actor, id, name, json_of("%s", args)) >= 300)
        fail_msg("%s: %s", name, field_text(rig->body, "detail", ""));
}

static struct world *world_of(struct rig *rig)
{
    return ((struct room *)table_get(&rig->hall.rooms, id))->state;
}

TEST(the_pace_is_speed_times_stride)
{
    struct rig *rig = open_world("{'preset':'glider', 'running':true, 'speed':10, 'stride':4}");
    rig_pass(rig, 3020);
    assert_int_equal(look_up(rig, "generation"), 120);
    int64_t seq = look_up(rig, "seq");
    rig_pass(rig, 60000);
    assert_in_range(look_up(rig, "generation"), 2520 - 40, 2520);
    assert_int_equal(look_up(rig, "seq"), seq);
    rig_close(rig);
}

TEST(a_running_world_tells_its_fate_exactly)
{
    static const struct {
        const char *args, *kind;
        int period, generation;
    } cases[] = {
        {"'preset':'diehard'", "died", 1, 130},
        {"'preset':'diehard', 'stride':64", "died", 1, 130},
        {"'pattern':'4o!'", "still", 1, 2},
        {"'preset':'pulsar'", "periodic", 3, 0},
        {"'preset':'pi-heptomino', 'stride':7", "periodic", 2, 173},
        {"'preset':'glider', 'rule':'B3/S23:T256,256', 'stride':16", "periodic", 1024, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char args[200];
        snprintf(args, sizeof args, "{%s, 'running':true}", cases[i].args);
        struct rig *rig = open_world(args);
        rig_pass(rig, 9000);
        rig_restart(rig, 0);

        look_up(rig, "seq");
        const json_t *fate = json_object_get(rig->body, "fate");
        if (!text_equal(field_text(fate, "kind", ""), cases[i].kind) ||
            field_integer(fate, "period", 0) != cases[i].period ||
            field_integer(fate, "generation", -1) != cases[i].generation ||
            !field_boolean(fate, "exact", false))
            fail_msg("%s: %s", args, json_dumps(fate, JSON_ENCODE_ANY));
        order(rig, "bob", "stamp", "{'pattern':'b2o$2o$bo!', 'x':60, 'y':-60}");
        assert_true(json_is_null(json_object_get(rig->body, "fate")));
        rig_close(rig);
    }
}

TEST(a_glider_on_the_plane_has_settled)
{
    struct rig *rig = open_world("{'preset':'glider'}");
    order(rig, "ann", "step", "{'generations':5000}");
    const json_t *fate = json_object_get(rig->body, "fate");
    assert_string_equal(field_text(fate, "kind", ""), "settled");
    assert_int_equal(field_integer(fate, "period", 0), 4);
    assert_int_equal(field_integer(fate, "generation", -1), 0);
    rig_close(rig);
}

TEST(a_paused_world_is_not_surveyed_again_when_it_is_loaded)
{
    struct rig *rig = open_world("{'preset':'r-pentomino'}");
    order(rig, "ann", "step", "{'generations':2000}");
    rig_pass(rig, 6000);
    rig_restart(rig, 0);
    look_up(rig, "seq");
    assert_int_equal(field_integer(json_object_get(rig->body, "fate"), "generation", 0), 1103);
    assert_int_equal(world_of(rig)->survey.due_ms, 0);

    order(rig, "ann", "stamp", "{'pattern':'b2o$2o$bo!', 'x':0, 'y':200}");
    rig_restart(rig, 0);
    look_up(rig, "seq");
    assert_true(json_is_null(json_object_get(rig->body, "fate")));
    rig_close(rig);
}

/* One turn of all but the search pool. */
static bool take_turn(struct rig *rig)
{
    return loop_turn(rig->hall.loop) || store_run_queued(rig->hall.store) ||
           pool_run_queued(rig->hall.simulation);
}

TEST(a_world_that_settles_during_a_survey_is_surveyed_once_more)
{
    struct rig *rig = open_world("{'pattern':'5ob5o!', 'rule':'B3/S23:T64,64'}");
    struct hall *hall = &rig->hall;
    hall_submit(hall, rig_command(rig, "ann", id, "step", json_of("{'generations':1}")));
    while (!world_of(rig)->survey.looking)
        assert_true(take_turn(rig));
    /* The survey takes its copy, and is then held up in another pool. */
    struct pool *simulation = hall->simulation;
    pool_run_queued(simulation);
    hall->simulation = hall->search;
    loop_turn(hall->loop);
    hall->simulation = simulation;
    hall_submit(hall, rig_command(rig, "ann", id, "step", json_of("{'generations':100}")));
    while (take_turn(rig))
        continue;
    assert_true(world_of(rig)->survey.looking && world_of(rig)->summary.fate.period);

    rig_settle(rig);
    look_up(rig, "seq");
    const json_t *find = json_array_get(json_object_get(rig->body, "finds"), 0);
    assert_string_equal(field_text(find, "name", ""), "pulsar");
    rig_close(rig);
}

TEST(a_settled_world_stops_writing_its_cells)
{
    struct rig *rig = open_world("{'preset':'pulsar', 'running':true}");
    rig_pass(rig, 20000);
    rig_query(rig, NULL, id, "history", NULL);
    size_t kept = json_array_size(json_object_get(rig->body, "kept"));
    rig_pass(rig, 11000);
    uint64_t version = world_of(rig)->version;
    rig_pass(rig, 100000);
    assert_in_range(world_of(rig)->version - version, 1, 21);
    assert_in_range(look_up(rig, "generation"), 2620 - 100, 2620);
    rig_query(rig, NULL, id, "history", NULL);
    assert_int_equal(json_array_size(json_object_get(rig->body, "kept")), kept);
    rig_close(rig);
}

TEST(a_shutdown_loses_no_generation)
{
    struct rig *rig = open_world("{'preset':'glider', 'running':true}");
    rig_pass(rig, 2000);
    int64_t generation = look_up(rig, "generation");
    rig_restart(rig, 3600000);
    assert_int_equal(look_up(rig, "generation"), generation);
    rig_pass(rig, 1000);
    assert_int_equal(look_up(rig, "generation"), generation + 20);
    rig_close(rig);
}

TEST(history_thins_with_age_and_keeps_the_start)
{
    struct rig *rig = open_world("{'preset':'glider', 'running':true, 'speed':1}");
    rig_pass(rig, 1000000);
    rig_query(rig, NULL, id, "history", NULL);
    const json_t *kept = json_object_get(rig->body, "kept");
    assert_int_equal(json_array_size(kept), KEPT_CHECKPOINTS);
    int64_t generations[KEPT_CHECKPOINTS];
    for (size_t i = 0; i < KEPT_CHECKPOINTS; i++)
        generations[i] = field_integer(json_array_get(kept, i), "generation", -1);
    assert_int_equal(generations[0], 0);
    assert_in_range(generations[63], 990, 1000);
    assert_in_range(generations[63] - generations[62], 1, 6);
    assert_true(generations[1] > 12);
    assert_int_equal(rig_query(rig, NULL, id, "export", json_of("{'generation':8}")), 200);
    assert_non_null(strstr(json_string_value(rig->body), "Pos=2,2"));
    rig_close(rig);
}

TEST(a_world_at_its_memory_cap_pauses_whole)
{
    struct rig *rig = rig_open();
    rig->hall.limits.world_memory_mb = 1;
    json_t *args = json_of("{'rule':'B2/S', 'soup':{'seed':1}, 'running':true, 'stride':64}");
    assert_int_equal(rig_create(rig, &life_game, "ann", args, id), 201);
    for (int i = 0; i < 10000 && field_boolean(rig->body, "running", false); i++) {
        rig_pass(rig, 100);
        look_up(rig, "seq");
    }
    assert_string_equal(field_text(rig->body, "pause_reason", ""), "memory_cap");
    int64_t generation = look_up(rig, "generation"), population = look_up(rig, "population");
    rig_restart(rig, 0);
    assert_int_equal(look_up(rig, "generation"), generation);
    assert_int_equal(look_up(rig, "population"), population);
    assert_string_equal(field_text(rig->body, "pause_reason", ""), "memory_cap");
    rig_close(rig);
}

TEST(all_worlds_together_have_a_memory_cap)
{
    struct rig *rig = rig_open();
    rig->hall.limits.all_worlds_memory_mb = 1;
    int made = 0;
    while (made < 200 &&
           rig_create(rig, &life_game, "ann", json_of("{'soup':{'width':512}}"), id) == 201)
        made++;
    assert_in_range(made, 1, 199);
    assert_string_equal(field_text(rig->body, "code", ""), "server_memory");
    rig_pass(rig, 70000);
    assert_int_equal(rig_create(rig, &life_game, "ann", NULL, id), 201);
    rig_close(rig);
}

TEST(a_world_that_finds_no_memory_is_not_taken_for_damaged)
{
    struct rig *rig = open_world("{'preset':'pulsar'}");
    char large[ID_SIZE];
    json_t *args = json_of("{'soup':{'width':2048, 'height':2048}}");
    assert_int_equal(rig_create(rig, &life_game, "ann", args, large), 201);
    rig_restart(rig, 0);
    rig->hall.limits.all_worlds_memory_mb = 1;
    assert_int_equal(rig_query(rig, NULL, large, "", NULL), 200);
    assert_int_equal(rig_query(rig, NULL, id, "", NULL), 503);
    assert_string_equal(field_text(rig->body, "code", ""), "server_memory");
    rig_pass(rig, 70000);
    assert_int_equal(look_up(rig, "population"), 48);
    rig_close(rig);
}

static void watch(struct rig *rig, struct listener *listener, int x)
{
    json_t *args = json_of("{'room':'%s', 'x':%d, 'y':0, 'width':128, 'height':64}", id, x);
    listener_open(listener, "bob");
    client_watch(&rig->hall, &listener->client, args);
    json_decref(args);
    rig_settle(rig);
}

TEST(watchers_share_tiles_and_the_slow_skip_frames)
{
    struct rig *rig = open_world("{'preset':'gosper-glider-gun', 'running':true}");
    struct listener quick, slow, far;
    watch(rig, &quick, 0);
    watch(rig, &slow, -64);
    watch(rig, &far, 6400);
    assert_int_equal(json_array_size(quick.messages), 1); /* before the clock has moved */
    assert_int_equal(world_of(rig)->tiles.count, 5);
    slow.is_congested = true;
    rig_pass(rig, 2000);
    assert_in_range(json_array_size(quick.messages), 39, 41);
    assert_in_range(json_array_size(far.messages), 2, 11);
    assert_int_equal(json_integer_value(json_array_get(far.messages, 1)), 70);
    assert_int_equal(json_array_size(slow.messages), 1);
    order(rig, "ann", "pause", "{}");
    slow.is_congested = false;
    rig_pass(rig, 2000);
    assert_int_equal(json_array_size(slow.messages), 2);
    listener_close(&quick);
    listener_close(&slow);
    listener_close(&far);
    assert_int_equal(world_of(rig)->tiles.count, 0);
    rig_close(rig);
}

TEST(the_first_world_is_sown_only_while_watched)
{
    struct rig *rig = rig_open();
    struct command *cmd =
        rig_command(rig, NULL, NULL, NULL, json_of("{'rule':'B3/S23:T64,64', 'running':true}"));
    cmd->game = &life_game;
    cmd->from_server = true;
    hall_create(&rig->hall, cmd);
    rig_settle(rig);
    TEXT_COPY(id, field_text(rig->body, "id", ""));
    rig_pass(rig, 60000);
    assert_int_equal(look_up(rig, "seq"), 2);
    struct listener listener;
    watch(rig, &listener, 0);
    rig_pass(rig, 520);
    assert_true(look_up(rig, "population") > 0);
    assert_int_equal(rig_send(rig, "bob", id, "pause", NULL), 403);
    listener_close(&listener);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pace_is_speed_times_stride),
        cmocka_unit_test(a_running_world_tells_its_fate_exactly),
        cmocka_unit_test(a_glider_on_the_plane_has_settled),
        cmocka_unit_test(a_paused_world_is_not_surveyed_again_when_it_is_loaded),
        cmocka_unit_test(a_world_that_settles_during_a_survey_is_surveyed_once_more),
        cmocka_unit_test(a_settled_world_stops_writing_its_cells),
        cmocka_unit_test(a_shutdown_loses_no_generation),
        cmocka_unit_test(history_thins_with_age_and_keeps_the_start),
        cmocka_unit_test(a_world_at_its_memory_cap_pauses_whole),
        cmocka_unit_test(all_worlds_together_have_a_memory_cap),
        cmocka_unit_test(a_world_that_finds_no_memory_is_not_taken_for_damaged),
        cmocka_unit_test(watchers_share_tiles_and_the_slow_skip_frames),
        cmocka_unit_test(the_first_world_is_sown_only_while_watched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
