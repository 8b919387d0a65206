#include "engine/base/text.h"
#include "server/room/lifecycle.h"
#include "server/runtime/log.h"

#include <assert.h>
#include <zlib.h>

/* How long a room waits to plan again after a command of its own came to nothing. */
enum { RETRY_MS = 1000 };

struct room *room_allocate(struct hall *hall, const char *id)
{
    struct room *room = xcalloc(1, sizeof *room);
    room->hall = hall;
    TEXT_COPY(room->id, id);
    room->holds = 1;
    room->used_ms = hall_now_ms(hall);
    list_init(&room->waiters);
    list_init(&room->queue);
    common_init(&room->common);
    audience_init(&room->audience);
    hall->open_rooms++;
    return room;
}

void room_adopt_row(struct room *room, const struct room_row *row)
{
    room->number = row->fence.number;
    room->epoch = row->fence.epoch;
    room->downtime = row->downtime;
    room->log_bytes = row->log_bytes;
    room->trimmed_seq = row->trimmed_seq;
    room->stored.wake_ms = row->wake_ms;
    room->stored.is_marked = row->wake_ms == 0;
    room->stored.visited_ms = row->visited_ms;
}

struct fence room_fence(const struct room *room)
{
    return (struct fence){room->number, room->epoch, room->seq};
}

int64_t room_order(const struct room *room)
{
    return 1 + (int64_t)crc32(0, (const unsigned char *)room->id, ID_SIZE - 1);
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
    /* Closed first, so that nothing which the farewells set off can find it or plan for it. */
    room->phase = ROOM_CLOSED;
    timer_stop(hall->loop, &room->plan_timer);
    timer_stop(hall->loop, &room->listing_timer);
    /* Oldest first: if the room has only moved, they keep this order. */
    audience_dismiss(room, why);
    room_fail_queue(room, why);
    for (struct link *link; (link = list_take(&room->waiters));) {
        struct waiter *waiter = CONTAINER_OF(link, struct waiter, link);
        waiter->resume(waiter, NULL, why);
    }
    if (room->state && room->game->stop)
        room->game->stop(room);
    /* A command that has been committed is still owed its answer. */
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
    /* Such an event may have taken someone out of the room's members. */
    if (common_apply(room, event)) {
        if (!text_equal(event->type, "chat"))
            memset(room->stored.actors, 0, sizeof room->stored.actors);
        return true;
    }
    return room->game->apply(room, event);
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

/* The one timer either sends the planned command, or ends the pause after a failed one. */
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
    /* Planning may have found the room damaged. */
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
        command_reply(cmd, &(struct reply){0});
        return;
    }
    cmd->from_server = true;
    cmd->reply = server_command_answered;
    cmd->context = room;
    cmd->ticket = (uint64_t)room->seq;
    room_hold(room);
    /* It was worked out from this state, so it must not follow the room to another node. */
    if (hall_admit(room->hall, cmd))
        room_enqueue(room, cmd);
}

struct fenced_write {
    struct store_op op;
    struct store_op *inner;
    struct fence fence;
};

static bool write_fenced(struct store_op *op, struct db *db, struct error *err)
{
    const struct fenced_write *write = (struct fenced_write *)op;
    return db_hold_room(db, write->fence, err) && write->inner->run(write->inner, db, err);
}

static void fenced_written(struct store_op *op, const struct error *err)
{
    struct store_op *inner = ((struct fenced_write *)op)->inner;
    free(op);
    inner->done(inner, err);
}

void room_write(const struct room *room, struct store_op *op)
{
    struct fenced_write write = {
        {write_fenced, fenced_written, room_order(room)}, op, room_fence(room)};
    store_write(room->hall->store, xmemdup(&write, sizeof write));
}
