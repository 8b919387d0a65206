/* What a world keeps of its past, with a history of 1 MB. */
#include "engine/base/random.h"
#include "server/games/games.h"
#include "server/games/life/world.h"
#include "tests/support/rig.h"

#include <stdio.h>

static char id[ID_SIZE];

static void set_limits(struct rig *rig)
{
    rig->hall.limits.replay_ms = rig->hall.limits.step_ms = 600000;
    rig->hall.limits.world_history_mb = 1;
    rig->hall.limits.rates_apply = false;
}

static void restart(struct rig *rig, int64_t downtime_ms)
{
    rig_restart(rig, downtime_ms);
    set_limits(rig);
}

static struct rig *open_world(void)
{
    struct rig *rig = rig_open();
    set_limits(rig);
    assert_int_equal(rig_create(rig, &life_game, "ann", json_of("{'preset':'pulsar'}"), id), 201);
    return rig;
}

static int64_t look_up(struct rig *rig, const char *field)
{
    assert_int_equal(rig_query(rig, NULL, id, "", NULL), 200);
    return field_integer(rig->body, field, -1);
}

static int stamp(struct rig *rig, const char *actor, struct buffer *file, int place)
{
    json_t *args = json_pack("{s:s, s:i, s:i}", "pattern", file->data, "x", 100, "y", 2000 * place);
    buffer_free(file);
    return rig_send(rig, actor, id, "stamp", args);
}

/* 1,024 cells square from 256 different leaves: 20 kB as a file, and 150 kB in a checkpoint. */
static int stamp_mosaic(struct rig *rig, const char *actor, int place)
{
    struct random random = random_from_seed((uint64_t)place);
    struct buffer file = {0};
    buffer_append_text(&file, "[M2]\n");
    for (int leaf = 0; leaf < 32; leaf++)
        for (int i = 0; i < 72; i++)
            buffer_append_text(&file, i % 9 < 8 ? random_below(&random, 2) ? "*" : "."
                                      : i < 71  ? "$"
                                                : "$\n");
    static const int counts[] = {32, 64, 128, 128, 64, 16, 4, 1};
    for (int level = 1, first = 1; level < 8; first += counts[level++ - 1]) {
        for (int node = 0; node < counts[level]; node++) {
            buffer_printf(&file, "%d", level + 3);
            for (int i = 0; i < 4; i++)
                buffer_printf(&file, " %u",
                              first + random_below(&random, (uint32_t)counts[level - 1]));
            buffer_append_byte(&file, '\n');
        }
    }
    return stamp(rig, actor, &file, place);
}

/* Some 50 kB in the log, whatever the format. */
static int stamp_noise(struct rig *rig, const char *actor, int seed)
{
    struct random random = random_from_seed((uint64_t)seed);
    struct buffer file = {0};
    for (int i = 0; i < 250 * 250; i++)
        buffer_append_byte(&file, i % 250 == 249 ? '$' : random_below(&random, 2) ? 'o' : 'b');
    buffer_append_byte(&file, '!');
    return stamp(rig, actor, &file, 1);
}

static int64_t oldest_kept_seq(struct rig *rig)
{
    assert_int_equal(rig_query(rig, NULL, id, "history", NULL), 200);
    return field_integer(json_array_get(json_object_get(rig->body, "kept"), 0), "seq", -1);
}

static const struct retention *retention_of(struct rig *rig)
{
    const struct room *room = table_get(&rig->hall.rooms, id);
    return &((const struct world *)room->state)->retention;
}

TEST(a_visitors_huge_checkpoints_evict_nothing_of_the_owners)
{
    static const char *const cures[][2] = {{"remove_edits", "{'player':'eve'}"},
                                           {"rollback", "{'generation':0}"}};
    for (size_t i = 0; i < COUNT_OF(cures); i++) {
        struct rig *rig = open_world();
        rig_send(rig, "ann", id, "step", json_of("{'generations':3}"));
        for (int place = 1; place <= 14; place++)
            assert_int_equal(stamp_mosaic(rig, "eve", place), 200);
        rig_pass(rig, 6000);
        restart(rig, 0);
        assert_int_equal(oldest_kept_seq(rig), 2);
        /* They were too large to keep them all. */
        assert_in_range(json_array_size(json_object_get(rig->body, "kept")), 2, 8);
        assert_int_equal(rig_send(rig, "ann", id, cures[i][0], json_of("%s", cures[i][1])), 200);
        assert_int_equal(look_up(rig, "population"), 48);
        rig_close(rig);
    }
}

static int fill_allowance(struct rig *rig, const char *visitor)
{
    int stamps = 0;
    while (stamps < 100 && stamp_noise(rig, visitor, stamps) == 200)
        stamps++;
    assert_string_equal(field_text(rig->body, "code", ""), "edits_await_owner");
    return stamps;
}

TEST(visitors_have_an_allowance_until_the_owner_has_judged)
{
    struct rig *rig = open_world();
    assert_in_range(fill_allowance(rig, "eve"), 3, 30);
    assert_in_range(fill_allowance(rig, "fay"), 3, 30);
    restart(rig, 0);
    assert_in_range(fill_allowance(rig, "gus"), 0, 1);
    assert_int_equal(stamp_noise(rig, "ann", 0), 200);
    assert_int_equal(oldest_kept_seq(rig), 2);

    assert_int_equal(rig_send(rig, "ann", id, "remove_edits", json_of("{'player':'fay'}")), 200);
    assert_in_range(fill_allowance(rig, "hal"), 3, 30);
    assert_int_equal(rig_send(rig, "eve", id, "keep_edits", NULL), 403);
    assert_int_equal(rig_send(rig, "ann", id, "keep_edits", NULL), 200);
    assert_int_equal(stamp_noise(rig, "eve", 0), 200);
    rig_close(rig);
}

static bool is_closed(struct rig *rig)
{
    assert_int_equal(rig_query(rig, NULL, id, "history", NULL), 200);
    return field_boolean(json_object_get(rig->body, "awaiting_owner"), "closed", false);
}

TEST(removed_edits_neither_push_the_past_out_nor_grow_without_end)
{
    static const char *const cures[][2] = {{"remove_edits", "{'player':'eve'}"},
                                           {"rollback", "{'generation':4}"}};
    for (size_t i = 0; i < COUNT_OF(cures); i++) {
        struct rig *rig = open_world();
        int rounds = 0;
        for (; rounds < 20 && !is_closed(rig); rounds++) {
            assert_int_equal(rig_send(rig, "ann", id, "step", json_of("{'generations':5}")), 200);
            assert_in_range(fill_allowance(rig, "eve"), 3, 30);
            assert_int_equal(rig_send(rig, "ann", id, cures[i][0], json_of("%s", cures[i][1])),
                             200);
            rig_pass(rig, 6000);
        }
        assert_in_range(rounds, 4, 6);
        restart(rig, 0);
        assert_int_equal(fill_allowance(rig, "fay"), 0);
        assert_int_equal(rig_send(rig, "ann", id, "rollback", json_of("{'generation':0}")), 200);
        assert_int_equal(oldest_kept_seq(rig), 2);

        if (i)
            restart(rig, INT64_C(31) * 24 * 3600 * 1000);
        else
            assert_int_equal(rig_send(rig, "ann", id, "keep_edits", NULL), 200);
        assert_false(is_closed(rig));
        assert_in_range(fill_allowance(rig, "fay"), 3, 30);
        assert_in_range(retention_of(rig)->bytes + retention_of(rig)->removed_bytes, 1, 1 << 20);
        assert_int_equal(rig_send(rig, "ann", id, "remove_edits", json_of("{'player':'fay'}")),
                         200);
        rig_close(rig);
    }
}

TEST(finds_that_a_visitor_brings_about_count_as_theirs)
{
    struct rig *rig = open_world();
    rig_send(rig, "eve", id, "stamp", json_of("{'pattern':'10o!', 'x':100, 'y':0}"));
    rig_send(rig, "ann", id, "run", NULL);
    const struct retention *retention = retention_of(rig);
    int64_t owners = retention->bytes - retention->visitor_bytes;
    rig_pass(rig, 30000);
    look_up(rig, "seq");
    assert_int_equal(json_array_size(json_object_get(rig->body, "finds")), 1);
    assert_int_equal(retention->bytes - retention->visitor_bytes, owners);
    rig_close(rig);
}

TEST(a_month_old_allowance_makes_way_for_new_visitors)
{
    struct rig *rig = open_world();
    fill_allowance(rig, "eve");
    fill_allowance(rig, "fay");
    restart(rig, INT64_C(31) * 24 * 3600 * 1000);
    assert_in_range(fill_allowance(rig, "gus"), 3, 30);
    assert_in_range(retention_of(rig)->bytes, 1, 1 << 20);
    rig_close(rig);
}

TEST(a_visitors_chat_neither_pushes_the_past_out_nor_grows_without_end)
{
    for (int draws = 0; draws < 2; draws++) {
        struct rig *rig = open_world();
        assert_int_equal(rig_send(rig, "ann", id, "step", json_of("{'generations':5}")), 200);
        if (draws)
            assert_int_equal(rig_send(rig, "eve", id, "edit", json_of("{'set':[[50,50]]}")), 200);
        int lines = 0;
        while (lines < 1500 && rig_send(rig, "eve", id, "chat", json_of("{'text':'hi'}")) == 200)
            lines++;
        assert_string_equal(field_text(rig->body, "code", ""), "chat_full");
        assert_int_equal(lines, 512);
        assert_int_equal(rig_send(rig, "ann", id, "chat", json_of("{'text':'hush'}")), 200);
        restart(rig, 0);
        assert_int_equal(rig_send(rig, "fay", id, "chat", json_of("{'text':'hi'}")), 409);
        assert_int_equal(oldest_kept_seq(rig), 2);

        restart(rig, INT64_C(31) * 24 * 3600 * 1000);
        assert_int_equal(rig_send(rig, "fay", id, "chat", json_of("{'text':'hi'}")), 200);
        assert_int_equal(rig_send(rig, "ann", id, "rollback", json_of("{'generation':0}")), 200);
        rig_close(rig);
    }
}

TEST(the_owners_own_edits_push_the_oldest_out)
{
    struct rig *rig = open_world();
    for (int i = 0; i < 60; i++) {
        assert_int_equal(stamp_noise(rig, "ann", i), 200);
        rig_pass(rig, 5000);
    }
    int64_t population = look_up(rig, "population"), seq = look_up(rig, "seq");
    assert_in_range(retention_of(rig)->bytes, 1 << 18, 1 << 19);
    int64_t oldest_seq = oldest_kept_seq(rig);
    assert_in_range(oldest_seq, seq - 50, seq - 5);
    rig_pass(rig, 10000);
    const struct room *room = table_get(&rig->hall.rooms, id);
    assert_in_range(room->log_bytes, 1, 1 << 20);
    restart(rig, 0);
    assert_int_equal(rig_query(rig, NULL, id, "export", json_of("{'seq':%d}", (int)oldest_seq + 1)),
                     200);
    assert_int_equal(look_up(rig, "population"), population);
    assert_int_equal(rig_send(rig, "ann", id, "undo", NULL), 200);
    rig_close(rig);
}

TEST(what_a_stamps_file_says_besides_its_cells_is_not_logged)
{
    struct rig *rig = open_world();
    struct buffer file = {0};
    for (int i = 0; i < 20000; i++)
        buffer_append_text(&file, "#C a very long story\n");
    buffer_append_text(&file, "2o$2o!");
    assert_int_equal(stamp(rig, "eve", &file, 1), 200);
    assert_in_range(retention_of(rig)->bytes, 1, 1000);
    rig_close(rig);
}

TEST(a_visitor_can_undo_for_ten_minutes)
{
    struct rig *rig = open_world();
    rig_send(rig, "eve", id, "edit", json_of("{'set':[[50,50]]}"));
    rig_send(rig, "ann", id, "edit", json_of("{'set':[[60,60]]}"));
    restart(rig, 601000);
    assert_int_equal(rig_send(rig, "eve", id, "undo", NULL), 409);
    assert_int_equal(rig_send(rig, "ann", id, "undo", NULL), 200);
    assert_int_equal(look_up(rig, "population"), 49);
    rig_close(rig);
}

TEST(a_visitors_undos_have_a_rate_even_when_they_fail)
{
    struct rig *rig = open_world();
    rig->hall.limits.rates_apply = true;
    int refused = 0;
    while (refused < 100 && rig_send(rig, "eve", id, "undo", NULL) == 409)
        refused++;
    assert_int_equal(rig->status, 429);
    assert_in_range(refused, 1, 60);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_visitors_huge_checkpoints_evict_nothing_of_the_owners),
        cmocka_unit_test(visitors_have_an_allowance_until_the_owner_has_judged),
        cmocka_unit_test(removed_edits_neither_push_the_past_out_nor_grow_without_end),
        cmocka_unit_test(finds_that_a_visitor_brings_about_count_as_theirs),
        cmocka_unit_test(a_month_old_allowance_makes_way_for_new_visitors),
        cmocka_unit_test(a_visitors_chat_neither_pushes_the_past_out_nor_grows_without_end),
        cmocka_unit_test(the_owners_own_edits_push_the_oldest_out),
        cmocka_unit_test(what_a_stamps_file_says_besides_its_cells_is_not_logged),
        cmocka_unit_test(a_visitor_can_undo_for_ten_minutes),
        cmocka_unit_test(a_visitors_undos_have_a_rate_even_when_they_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
