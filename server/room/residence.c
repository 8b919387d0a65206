/* Which rooms are in this process's memory. */
#include "engine/base/text.h"
#include "server/room/lifecycle.h"
#include "server/room/nodes/cluster.h"

enum { IDLE_MS = 60000, ADRIFT_MS = 60 };

/* Those who wait for a room that is between nodes, or is about to be made. */
struct adrift {
    struct link waiters;
    char room[ID_SIZE];
};

bool rooms_have_space(struct hall *hall, struct error *err)
{
    return hall->open_rooms < (size_t)hall->limits.max_loaded_rooms ||
           error_set(err, ERR_UNAVAILABLE, "too_many_rooms",
                     "too many rooms are in use; try again shortly");
}

static struct room *find_or_load(struct hall *hall, const char *id, struct error *err)
{
    /* A node that is cut off may no longer own what it has in memory. */
    if (!hall_check_serving(hall, err))
        return NULL;
    struct room *room = table_get(&hall->rooms, id);
    if (room)
        return room;
    if (hall->cluster && cluster_owner_of(hall->cluster, id)) {
        *err = error_room_moved();
        return NULL;
    }
    if (!rooms_have_space(hall, err))
        return NULL;
    room = room_allocate(hall, id);
    room->phase = ROOM_LOADING;
    table_add(&hall->rooms, id, room);
    room_load(room);
    return room;
}

void rooms_await(struct hall *hall, const char *id, struct waiter *waiter)
{
    struct adrift *adrift = waiter ? table_get(&hall->adrift, id) : NULL;
    if (adrift) {
        list_append(&adrift->waiters, &waiter->link);
        return;
    }
    struct error err;
    struct room *room = find_or_load(hall, id, &err);
    if (!room) {
        if (waiter)
            waiter->resume(waiter, NULL, &err);
        return;
    }
    room->used_ms = hall_now_ms(hall);
    room->was_visited |= waiter != NULL;
    if (waiter && room_is_ready(room) && list_is_empty(&room->waiters))
        waiter->resume(waiter, room, NULL);
    else if (waiter)
        list_append(&room->waiters, &waiter->link);
}

void rooms_await_later(struct hall *hall, const char *id, struct waiter *waiter)
{
    struct adrift *adrift = table_get(&hall->adrift, id);
    if (!adrift) {
        adrift = xmalloc(sizeof *adrift);
        list_init(&adrift->waiters);
        TEXT_COPY(adrift->room, id);
        table_add(&hall->adrift, id, adrift);
    }
    list_append(&adrift->waiters, &waiter->link);
    if (!timer_is_running(&hall->adrift_timer))
        timer_start(hall->loop, &hall->adrift_timer, hall_now_ms(hall) + ADRIFT_MS,
                    rooms_resume_adrift, hall);
}

/* One with no room is a command that goes to a node, and is routed afresh. */
static bool resume_waiters(void *value, void *hall)
{
    struct adrift *adrift = value;
    for (struct link *link; (link = list_take(&adrift->waiters));) {
        struct waiter *waiter = CONTAINER_OF(link, struct waiter, link);
        if (adrift->room[0])
            rooms_await(hall, adrift->room, waiter);
        else
            waiter->resume(waiter, NULL, NULL);
    }
    return false;
}

void rooms_resume_adrift(void *context)
{
    struct hall *hall = context;
    struct table adrift = hall->adrift;
    hall->adrift = (struct table){0};
    timer_stop(hall->loop, &hall->adrift_timer);
    table_sweep(&adrift, resume_waiters, hall);
    table_clear(&adrift, free);
}

struct selection {
    struct room **rooms;
    size_t count;
};

static bool select_room(void *room, void *context)
{
    struct selection *selection = context;
    room_hold(room);
    selection->rooms[selection->count++] = room;
    return false;
}

/* Visits a copy of the table, so that `visit` may open and close rooms. */
static void each_room_in_memory(struct hall *hall, void (*visit)(struct room *, void *),
                                void *context)
{
    struct selection selection = {xcalloc(hall->rooms.count, sizeof(struct room *))};
    table_sweep(&hall->rooms, select_room, &selection);
    for (size_t i = 0; i < selection.count; i++) {
        visit(selection.rooms[i], context);
        room_release(selection.rooms[i]);
    }
    free(selection.rooms);
}

struct live_visit {
    const struct game *game;
    void (*visit)(struct room *room, void *context);
    void *context;
};

static void visit_if_live(struct room *room, void *context)
{
    const struct live_visit *live = context;
    if (room->phase == ROOM_LIVE && (!live->game || live->game == room->game))
        live->visit(room, live->context);
}

void hall_each_room(struct hall *hall, const struct game *game,
                    void (*visit)(struct room *room, void *context), void *context)
{
    each_room_in_memory(hall, visit_if_live, &(struct live_visit){game, visit, context});
}

static bool is_crowded(const struct hall *hall)
{
    return hall->open_rooms > (size_t)hall->limits.max_loaded_rooms / 4 * 3;
}

static bool is_idle(const struct room *room, bool takes_lingering)
{
    struct hall *hall = room->hall;
    int64_t now_ms = hall_now_ms(hall);
    bool crowded = is_crowded(hall);
    /* The two holds are the table's and the visit's. */
    return room_is_ready(room) && room->holds == 2 && !room->turn && !room->queued &&
           audience_is_empty(&room->audience) && !timer_is_running(&room->listing_timer) &&
           (room->plan.lingers ? crowded && takes_lingering
                               : crowded || now_ms - room->used_ms >= IDLE_MS) &&
           room_wake_ms(room) - now_ms > IDLE_MS;
}

struct release {
    struct store_op op;
    struct fence fence;
};

static bool write_release(struct store_op *op, struct db *db, struct error *err)
{
    return db_release_room(db, ((struct release *)op)->fence, err);
}

/* If it failed, the room stays this node's, which loads it when it is wanted. */
static void release_written(struct store_op *op, const struct error *err)
{
    (void)err;
    free(op);
}

static void evict_if_idle(struct room *room, void *takes_lingering)
{
    if (!is_idle(room, *(bool *)takes_lingering))
        return;
    struct release release = {{write_release, release_written, room_order(room), true},
                              room_fence(room)};
    if (room->hall->cluster)
        store_write(room->hall->store, xmemdup(&release, sizeof release));
    struct error moved = error_room_moved();
    room_close(room, &moved);
}

void rooms_evict_idle(struct hall *hall)
{
    hall_each_room(hall, NULL, evict_if_idle, &(bool){false});
    if (is_crowded(hall))
        hall_each_room(hall, NULL, evict_if_idle, &(bool){true});
}

static void store_and_close(struct room *room, void *why)
{
    if (timer_is_running(&room->listing_timer))
        room_store_listing(room);
    room_close(room, why);
}

void rooms_close_all(struct hall *hall, const struct error *why)
{
    each_room_in_memory(hall, store_and_close, (void *)why);
}

void rooms_answer_deletion(struct hall *hall, const json_t *ids, json_t *answers)
{
    (void)answers;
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
