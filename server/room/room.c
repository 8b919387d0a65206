#include "engine/base/text.h"
#include "server/room/lifecycle.h"
#include "server/runtime/log.h"

#include <assert.h>

enum { IDLE_MS = 60000, RETRY_MS = 1000 };

struct room *room_allocate(struct hall *hall, const char *id)
{
    struct room *room = xcalloc(1, sizeof *room);
    room->hall = hall;
    TEXT_COPY(room->id, id);
    room->holds = 1;
    room->used_ms = hall_now_ms(hall);
    room->stored.visited_ms = hall_running_ms(hall, room->used_ms);
    list_init(&room->waiters);
    list_init(&room->queue);
    common_init(&room->common);
    audience_init(&room->audience);
    hall->open_rooms++;
    return room;
}

void room_hold(struct room *room)
{
    room->holds++;
}

void room_release(struct room *room)
{
    assert(room->holds > 0);
    if (--room->holds)
        return;
    if (room->state)
        room->game->close(room);
    common_free(&room->common);
    audience_free(&room->audience);
    room->hall->open_rooms--;
    free(room);
}

void room_submit_job(struct room *room, struct pool *pool, struct task *task)
{
    if (!task->caller[0])
        TEXT_COPY(task->caller, room->common.owner.id[0] ? room->common.owner.id : room->id);
    pool_submit_metered(pool, task, &room->cpu_us);
}

void room_close(struct room *room, const struct error *why)
{
    if (room->phase == ROOM_CLOSED)
        return;
    struct hall *hall = room->hall;
    if (room->phase != ROOM_CREATING)
        table_remove(&hall->rooms, room->id);
    room->phase = ROOM_CLOSED;
    timer_stop(hall->loop, &room->plan_timer);
    timer_stop(hall->loop, &room->listing_timer);
    for (struct link *link; (link = list_take(&room->waiters));) {
        struct waiter *waiter = CONTAINER_OF(link, struct waiter, link);
        waiter->resume(waiter, NULL, why);
    }
    audience_dismiss(room, why);
    room_fail_queue(room, why);
    if (room->state && room->game->stop)
        room->game->stop(room);
    room_advance(room);
    room_release(room);
}

void room_mark_damaged(struct room *room, const char *cause)
{
    if (!table_get(&room->hall->damaged, room->id)) {
        table_add(&room->hall->damaged, room->id, room->hall);
        log_error("room %s is damaged: %s", room->id, cause);
    }
    struct error why;
    error_format(&why, ERR_INTERNAL, "room_damaged", "this room's stored data is damaged: %s",
                 cause);
    room_close(room, &why);
}

bool room_is_ready(const struct room *room)
{
    return room->phase == ROOM_LIVE && (!room->game->is_ready || room->game->is_ready(room));
}

void room_wake(struct room *room)
{
    room_hold(room);
    for (struct link *link; room_is_ready(room) && (link = list_take(&room->waiters));) {
        struct waiter *waiter = CONTAINER_OF(link, struct waiter, link);
        waiter->resume(waiter, room, NULL);
    }
    room_advance(room);
    room_release(room);
}

bool room_apply(struct room *room, const struct event *event)
{
    if (event->seq != room->seq + 1)
        return false;
    room->seq = event->seq;
    return common_apply(&room->common, event) || room->game->apply(room, event);
}

json_t *room_view(const struct room *room, const struct player *viewer,
                  const struct standing *standing)
{
    json_t *view =
        json_pack("{s:s, s:s, s:I, s:I}", "id", room->id, "kind", room->game->kind, "seq",
                  (json_int_t)room->seq, "now_ms", (json_int_t)hall_now_ms(room->hall));
    common_view(&room->common, viewer, standing, view);
    room->game->view(room, viewer, view);
    return view;
}

static void plan_timer_fired(void *context)
{
    struct room *room = context;
    if (room->retry_at_ms) {
        room->retry_at_ms = 0;
        room_replan(room);
    } else {
        room_send(room, room->plan.command, NULL);
    }
}

void room_replan(struct room *room)
{
    if (room->phase != ROOM_LIVE || room->retry_at_ms)
        return;
    struct loop *loop = room->hall->loop;
    if (room->game->plan)
        room->plan = room->game->plan(room);
    if (room->phase != ROOM_LIVE)
        return;
    if (room->plan.command)
        timer_start(loop, &room->plan_timer, room->plan.due_ms, plan_timer_fired, room);
    else
        timer_stop(loop, &room->plan_timer);
    room_note_change(room);
}

static void server_command_answered(void *context, uint64_t seq_before, const struct reply *reply)
{
    struct room *room = context;
    /* Planning again at once after a failure would repeat it without pause. */
    bool changed =
        reply->error ? room->seq != (int64_t)seq_before : reply->seq != (int64_t)seq_before;
    if (!changed && room->phase == ROOM_LIVE) {
        room->retry_at_ms = hall_now_ms(room->hall) + RETRY_MS;
        timer_start(room->hall->loop, &room->plan_timer, room->retry_at_ms, plan_timer_fired, room);
    }
    room_release(room);
}

void room_send(struct room *room, const char *name, json_t *args)
{
    struct command *cmd = command_create(room->game, room->id, name, args);
    if (room->phase != ROOM_LIVE) {
        command_reply(cmd, NULL);
        return;
    }
    cmd->from_server = true;
    cmd->reply = server_command_answered;
    cmd->context = room;
    cmd->ticket = (uint64_t)room->seq;
    room_hold(room);
    hall_submit(room->hall, cmd);
}

bool rooms_have_space(struct hall *hall, struct error *err)
{
    return hall->open_rooms < (size_t)hall->limits.max_loaded_rooms ||
           error_set(err, ERR_UNAVAILABLE, "too_many_rooms",
                     "too many rooms are in use; try again shortly");
}

void rooms_await(struct hall *hall, const char *id, struct waiter *waiter)
{
    struct room *room = table_get(&hall->rooms, id);
    if (!room) {
        struct error err;
        if (hall->stopping ? error_set(&err, ERR_UNAVAILABLE, "stopping", "the server is stopping")
                           : rooms_have_space(hall, &err)) {
            room = room_allocate(hall, id);
            room->phase = ROOM_LOADING;
            table_add(&hall->rooms, id, room);
            room_load(room);
        } else {
            if (waiter)
                waiter->resume(waiter, NULL, &err);
            return;
        }
    }
    room->used_ms = hall_now_ms(hall);
    room->was_visited |= waiter != NULL;
    if (waiter && room_is_ready(room) && list_is_empty(&room->waiters))
        waiter->resume(waiter, room, NULL);
    else if (waiter)
        list_append(&room->waiters, &waiter->link);
}

struct selection {
    struct room **rooms;
    size_t count;
    bool only_idle;
};

static bool is_idle(const struct room *room)
{
    struct hall *hall = room->hall;
    int64_t now_ms = hall_now_ms(hall);
    bool crowded = hall->open_rooms > (size_t)hall->limits.max_loaded_rooms / 4 * 3;
    return room_is_ready(room) && room->holds == 1 && !room->turn &&
           audience_is_empty(&room->audience) && !timer_is_running(&room->listing_timer) &&
           (crowded || now_ms - room->used_ms >= IDLE_MS) && room_wake_ms(room) - now_ms > IDLE_MS;
}

static bool select_room(void *room, void *context)
{
    struct selection *selection = context;
    if (!selection->only_idle || is_idle(room)) {
        room_hold(room);
        selection->rooms[selection->count++] = room;
    }
    return false;
}

static void close_rooms(struct hall *hall, bool only_idle)
{
    struct selection selection = {xcalloc(hall->rooms.count + 1, sizeof(struct room *)), 0,
                                  only_idle};
    table_sweep(&hall->rooms, select_room, &selection);
    struct error why;
    error_format(&why, ERR_UNAVAILABLE, "stopping", "the server is stopping; try again shortly");
    for (size_t i = 0; i < selection.count; i++) {
        struct room *room = selection.rooms[i];
        if (timer_is_running(&room->listing_timer))
            room_store_listing(room);
        room_close(room, &why);
        room_release(room);
    }
    free(selection.rooms);
}

void rooms_evict_idle(struct hall *hall)
{
    close_rooms(hall, true);
}

void rooms_close_deleted(struct hall *hall, const json_t *ids)
{
    struct error why;
    error_format(&why, ERR_NOT_FOUND, "deleted", "the room has been deleted");
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        struct room *room = table_get(&hall->rooms, id);
        if (room)
            room_close(room, &why);
        table_remove(&hall->damaged, id);
    }
}

void rooms_close_all(struct hall *hall)
{
    close_rooms(hall, false);
}
