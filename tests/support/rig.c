#include "tests/support/rig.h"

#include "server/games/games.h"

#include <ftw.h>
#include <sodium.h>
#include <stdio.h>

static int64_t read_clock(void *rig)
{
    return ((struct rig *)rig)->now_ms;
}

static void start(struct rig *rig)
{
    /* Without the games' standing rooms, which would keep every test's pools busy. */
    static struct game games[16];
    static const struct game *list[COUNT_OF(games) + 1];
    for (size_t i = 0; all_games[i]; i++) {
        games[i] = *all_games[i];
        games[i].start = NULL;
        list[i] = &games[i];
    }
    struct error err;
    struct loop *loop = loop_create((struct loop_driver){read_clock, NULL, rig});
    rig->hall =
        (struct hall){.loop = loop,
                      .store = store_open(loop, (struct store_place){rig->directory}, false, &err),
                      .simulation = pool_create(loop, "simulation", 0, 1024),
                      .search = pool_create(loop, "search", 0, 1024),
                      .games = list,
                      .limits = limits_default()};
    rig->hall.limits.rates_apply = false;
    if (!rig->hall.store || !hall_start(&rig->hall, &err))
        fail_msg("the hall did not start: %s", err.detail);
    rig_settle(rig);
}

static void stop(struct rig *rig)
{
    struct hall *hall = &rig->hall;
    hall_stop(hall);
    rig_settle(rig);
    assert_true(hall_has_stopped(hall));
    pool_destroy(hall->simulation);
    pool_destroy(hall->search);
    hall_free(hall);
    store_close(hall->store);
    loop_destroy(hall->loop);
}

struct rig *rig_open(void)
{
    assert_true(sodium_init() >= 0);
    struct rig *rig = xcalloc(1, sizeof *rig);
    rig->now_ms = INT64_C(1800000000000);
    /* In memory, so that no commit waits for a disk. */
    TEXT_COPY(rig->directory, "/dev/shm/gridhall-test-XXXXXX");
    if (!mkdtemp(rig->directory)) {
        TEXT_COPY(rig->directory, "/tmp/gridhall-test-XXXXXX");
        assert_non_null(mkdtemp(rig->directory));
    }
    start(rig);
    return rig;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void rig_close(struct rig *rig)
{
    stop(rig);
    nftw(rig->directory, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    json_decref(rig->body);
    free(rig);
}

void rig_restart(struct rig *rig, int64_t downtime_ms)
{
    stop(rig);
    rig->now_ms += downtime_ms;
    start(rig);
}

void rig_settle(struct rig *rig)
{
    struct hall *hall = &rig->hall;
    while (loop_turn(hall->loop) || store_run_queued(hall->store) ||
           pool_run_queued(hall->simulation) || pool_run_queued(hall->search))
        continue;
}

void rig_pass(struct rig *rig, int64_t duration_ms)
{
    for (int64_t end_ms = rig->now_ms + duration_ms; rig->now_ms < end_ms; rig_settle(rig)) {
        int64_t next_ms = loop_next_deadline_ms(rig->hall.loop);
        rig->now_ms = MAX_OF(MIN_OF(next_ms, end_ms), rig->now_ms + 1);
    }
}

static void record_reply(void *context, uint64_t ticket, const struct reply *reply)
{
    (void)ticket;
    struct rig *rig = context;
    json_decref(rig->body);
    rig->replies++;
    rig->status = reply->error ? (int)reply->error->kind : reply->status;
    rig->body = reply->error ? error_to_json(reply->error)
                : text_equal(reply->content_type, "application/json")
                    ? json_loadb(reply->file->data, reply->file->size, 0, NULL)
                : reply->file ? json_stringn(reply->file->data, reply->file->size)
                              : json_deep_copy(reply->body);
    if (!reply->error && reply->result)
        json_object_set(rig->body, "reply", reply->result);
}

struct command *rig_command(struct rig *rig, const char *actor, const char *room, const char *name,
                            json_t *args)
{
    struct command *cmd = command_create(NULL, room, name, args);
    TEXT_COPY(cmd->actor.id, actor);
    TEXT_COPY(cmd->actor.name, actor);
    cmd->wants_view = true;
    cmd->reply = record_reply;
    cmd->context = rig;
    return cmd;
}

static int await_reply(struct rig *rig, void (*enter)(struct hall *, struct command *),
                       struct command *cmd)
{
    int replies = rig->replies;
    enter(&rig->hall, cmd);
    rig_settle(rig);
    for (int i = 0; i < 100 && rig->replies == replies; i++)
        rig_pass(rig, 10);
    assert_int_equal(rig->replies, replies + 1);
    return rig->status;
}

int rig_create(struct rig *rig, const struct game *game, const char *actor, json_t *args,
               char id[ID_SIZE])
{
    struct command *cmd = rig_command(rig, actor, NULL, NULL, args);
    cmd->game = game;
    await_reply(rig, hall_create, cmd);
    text_copy(id, ID_SIZE, field_text(rig->body, "id", ""));
    return rig->status;
}

int rig_send(struct rig *rig, const char *actor, const char *room, const char *name, json_t *args)
{
    return await_reply(rig, hall_submit, rig_command(rig, actor, room, name, args));
}

int rig_query(struct rig *rig, const char *actor, const char *room, const char *name, json_t *args)
{
    return await_reply(rig, hall_query, rig_command(rig, actor, room, name, args));
}

static void record_message(struct client *client, struct message *message)
{
    json_array_append_new(((struct listener *)client)->messages,
                          message->binary
                              ? json_integer((json_int_t)message->size)
                              : json_loadb((const char *)message->bytes, message->size, 0, NULL));
}

static bool is_congested(const struct client *client)
{
    return ((const struct listener *)client)->is_congested;
}

void listener_open(struct listener *listener, const char *actor)
{
    *listener = (struct listener){{record_message, record_message, is_congested}, json_array()};
    TEXT_COPY(listener->client.player.id, actor);
    TEXT_COPY(listener->client.player.name, actor);
    list_init(&listener->client.followings);
}

void listener_close(struct listener *listener)
{
    client_leave_all(&listener->client);
    json_decref(listener->messages);
}
