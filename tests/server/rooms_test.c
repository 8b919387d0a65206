#include "server/games/games.h"
#include "tests/support/rig.h"

static void open_room(struct rig *rig, char id[ID_SIZE])
{
    assert_int_equal(rig_create(rig, &gomoku_game, "ann", json_of("{'opponent':'self'}"), id), 201);
}

static void submit_keyed(struct rig *rig, const char *id, const char *key, const char *text)
{
    struct command *cmd = rig_command(rig, "ann", id, "chat", json_of("{'text':'%s'}", text));
    TEXT_COPY(cmd->key, key);
    hall_submit(&rig->hall, cmd);
    rig_settle(rig);
}

static size_t chat_lines(const struct rig *rig)
{
    return json_array_size(json_object_get(rig->body, "chat"));
}

static void subscribe(struct rig *rig, struct listener *listener, json_t *args)
{
    listener_open(listener, "bob");
    client_subscribe(&rig->hall, &listener->client, args);
    json_decref(args);
    rig_settle(rig);
}

TEST(nothing_is_acknowledged_or_published_before_the_store_has_run)
{
    struct rig *rig = rig_open();
    char id[ID_SIZE];
    struct listener listener;
    open_room(rig, id);
    subscribe(rig, &listener, json_of("{'room':'%s'}", id));
    int replies = rig->replies;

    hall_submit(&rig->hall, rig_command(rig, "ann", id, "chat", json_of("{'text':'hello'}")));
    while (loop_turn(rig->hall.loop))
        continue;
    assert_int_equal(rig->replies, replies);
    assert_int_equal(json_array_size(listener.messages), 1);

    rig_settle(rig);
    assert_int_equal(rig->replies, replies + 1);
    assert_string_equal(field_text(json_array_get(listener.messages, 1), "text", ""), "hello");
    listener_close(&listener);
    rig_close(rig);
}

TEST(a_key_works_once_across_restarts_for_a_day)
{
    struct rig *rig = rig_open();
    char id[ID_SIZE];
    open_room(rig, id);
    submit_keyed(rig, id, "k", "one");
    rig_restart(rig, INT64_C(23) * 3600 * 1000);
    submit_keyed(rig, id, "k", "one");
    assert_int_equal(rig->status, 200);
    assert_int_equal(chat_lines(rig), 1);
    submit_keyed(rig, id, "k", "two");
    assert_string_equal(field_text(rig->body, "code", ""), "key_reused");
    rig_restart(rig, INT64_C(2) * 3600 * 1000);
    submit_keyed(rig, id, "k", "two");
    assert_int_equal(chat_lines(rig), 2);
    rig_close(rig);
}

TEST(a_subscriber_resumes_with_each_missed_event_once_or_a_fresh_state)
{
    struct rig *rig = rig_open();
    char id[ID_SIZE];
    struct listener listener;
    open_room(rig, id);
    for (int i = 0; i < RESUME_EVENTS + 10; i++)
        assert_int_equal(rig_send(rig, "ann", id, "chat", json_of("{'text':'%d'}", i)), 200);
    int64_t seq = field_integer(rig->body, "seq", 0);
    rig_restart(rig, 0);

    subscribe(rig, &listener, json_of("{'room':'%s','after':%d}", id, (int)seq - 300));
    assert_int_equal(json_array_size(listener.messages), 300);
    for (size_t i = 0; i < 300; i++)
        assert_int_equal(field_integer(json_array_get(listener.messages, i), "seq", 0),
                         seq - 299 + i);
    listener_close(&listener);

    subscribe(rig, &listener, json_of("{'room':'%s','after':1}", id));
    assert_string_equal(field_text(json_array_get(listener.messages, 0), "op", ""), "state");
    listener_close(&listener);
    rig_close(rig);
}

TEST(an_idle_room_leaves_memory_and_comes_back_the_same)
{
    struct rig *rig = rig_open();
    char id[ID_SIZE];
    assert_int_equal(rig_create(rig, &crossword_game, "ann", json_of("{'length':8,'width':3}"), id),
                     201);
    json_t *before = json_incref(rig->body);
    rig_pass(rig, 90000);
    assert_int_equal(rig->hall.open_rooms, 0);
    assert_int_equal(rig_query(rig, "ann", id, "", NULL), 200);
    json_object_del(before, "now_ms");
    json_object_del(rig->body, "now_ms");
    assert_true(json_equal(before, rig->body));
    json_decref(before);
    rig_close(rig);
}

TEST(a_write_behind_the_fence_is_made_again_on_what_the_store_holds)
{
    struct rig *rig = rig_open();
    char id[ID_SIZE];
    struct listener listener;
    open_room(rig, id);
    subscribe(rig, &listener, json_of("{'room':'%s'}", id));
    ((struct room *)table_get(&rig->hall.rooms, id))->epoch--;
    assert_int_equal(rig_send(rig, "ann", id, "chat", json_of("{'text':'once'}")), 200);
    assert_int_equal(chat_lines(rig), 1);
    assert_int_equal(store_counts(rig->hall.store).failed_writes, 1);
    assert_int_equal(json_array_size(listener.messages), 2);
    listener_close(&listener);
    rig_close(rig);
}

TEST(a_running_world_wakes_by_itself_after_a_restart)
{
    struct rig *rig = rig_open();
    char id[ID_SIZE];
    assert_int_equal(
        rig_create(rig, &life_game, "ann", json_of("{'pattern':'bo$2bo$3o!','running':true}"), id),
        201);
    rig_restart(rig, 0);
    rig_pass(rig, 2000);
    assert_int_equal(rig_query(rig, NULL, id, "", NULL), 200);
    assert_true(field_integer(rig->body, "generation", 0) > 10);
    assert_int_equal(field_integer(rig->body, "population", 0), 5);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_acknowledged_or_published_before_the_store_has_run),
        cmocka_unit_test(a_key_works_once_across_restarts_for_a_day),
        cmocka_unit_test(a_subscriber_resumes_with_each_missed_event_once_or_a_fresh_state),
        cmocka_unit_test(an_idle_room_leaves_memory_and_comes_back_the_same),
        cmocka_unit_test(a_write_behind_the_fence_is_made_again_on_what_the_store_holds),
        cmocka_unit_test(a_running_world_wakes_by_itself_after_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
