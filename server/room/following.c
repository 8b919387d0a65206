#include "server/room/following.h"

#include "engine/base/text.h"
#include "server/room/lifecycle.h"
#include "server/room/nodes/cluster.h"

static void end_subscription(struct following *following)
{
    if (!following->is_subscribed)
        return;
    struct audience *audience = &following->room->audience;
    audience->subscribed--;
    audience->wanting_presence -= following->hears_presence;
    following->is_subscribed = following->hears_presence = false;
    audience_note_socket(following->room, &following->client->player, -1);
}

static void end_stream(struct following *following)
{
    if (following->stream)
        following->room->game->unwatch(following->room, following->stream);
    following->stream = NULL;
}

static void leave_room(struct following *following)
{
    if (following->room) {
        end_subscription(following);
        end_stream(following);
        following->room->used_ms = hall_now_ms(following->hall);
    }
    following->room = NULL;
    list_remove(&following->in_room);
    list_remove(&following->waiter.link);
    if (following->relay)
        relay_close(following);
}

static void destroy(struct following *following, bool has_moved)
{
    struct client *client = following->client;
    leave_room(following);
    list_remove(&following->in_client);
    client->following_count--;
    free(following->watch_args);
    free(following);
    if (client->stands_in)
        client->stands_in(client, has_moved);
}

void following_drop(struct following *following, const struct error *why)
{
    if (why)
        client_send_error(following->client, following->room_id, why);
    destroy(following, false);
}

void following_check_access(struct following *following)
{
    struct error why;
    if (following->room &&
        !access_may_watch(&following->room->common, &following->client->player, &why))
        following_drop(following, &why);
}

void following_seek_again(struct following *following)
{
    following->is_subscription_due = following->wants_events;
    following->is_watch_due = following->watch_args != NULL;
    if (!following->hall->stopping)
        rooms_await_later(following->hall, following->room_id, &following->waiter);
}

void following_dismiss(struct following *following, const struct error *why)
{
    /* The other node looks for the room itself, also when it is this node that is at fault. */
    if (following->client->stands_in && why->kind == ERR_UNAVAILABLE) {
        destroy(following, true);
    } else if (error_is_room_moved(why) || text_equal(why->code, "cut_off")) {
        if (following->room && following->is_subscribed && !following->is_subscription_due)
            following->after = following->room->seq;
        leave_room(following);
        following_seek_again(following);
    } else {
        following_drop(following, why);
    }
}

static void start_subscription(struct following *following)
{
    struct room *room = following->room;
    struct audience *audience = &room->audience;
    struct client *client = following->client;
    if (!audience_resume(room, client, following->after)) {
        struct message *state = message_from_json(json_pack(
            "{s:s, s:s, s:I, s:o}", "op", "state", "room", room->id, "seq", (json_int_t)room->seq,
            "state", room_view(room, &client->player, &client->standing)));
        state->seq = room->seq;
        state->is_state = true;
        client->send(client, state);
        message_release(state);
    } else if (following->wants_presence && room->game->clocks) {
        /* No event tells of the time that an outage has given back. */
        json_t *clocks = room->game->clocks(room);
        if (clocks)
            client_send_json(client, notice_to_json(room, "clocks", clocks));
    }
    audience->wanting_presence += (size_t)following->wants_presence - following->hears_presence;
    following->hears_presence = following->wants_presence;
    bool is_new = !following->is_subscribed;
    following->is_subscribed = true;
    audience->subscribed += is_new;
    audience_note_socket(room, &client->player, is_new);
}

static void start_watch(struct following *following)
{
    struct room *room = following->room;
    struct error err;
    json_t *args = json_loads(following->watch_args, 0, NULL);
    json_object_del(args, "room");
    if (room->game->watch ? fields_check(args, room->game->watch_fields, NULL, &err)
                          : error_set(&err, ERR_INVALID, "no_frames",
                                      "a %s has no frames to watch; subscribe", room->game->kind))
        room->game->watch(room, following->client, &following->stream, args);
    else
        client_send_error(following->client, room->id, &err);
    json_decref(args);
    if (!following->stream) {
        free(following->watch_args);
        following->watch_args = NULL;
    }
}

static void relay_what_is_due(struct following *following)
{
    if (following->is_subscription_due)
        relay_ask(following, "subscribe",
                  json_pack("{s:s, s:I, s:b}", "room", following->room_id, "after",
                            (json_int_t)following->after, "presence", following->wants_presence));
    if (following->is_watch_due)
        relay_ask(following, "watch", json_loads(following->watch_args, 0, NULL));
    following->is_subscription_due = following->is_watch_due = false;
}

static void drop_if_unwanted(struct following *following)
{
    if (!following->wants_events && !following->watch_args)
        destroy(following, false);
}

static void room_arrived(struct waiter *waiter, struct room *room, const struct error *err)
{
    struct following *following = CONTAINER_OF(waiter, struct following, waiter);
    struct cluster *cluster = following->hall->cluster;
    struct error refusal;
    if (err) {
        const char *node =
            cluster && error_is_room_moved(err) && !following->client->stands_in && !following->room
                ? cluster_owner_of(cluster, following->room_id)
                : NULL;
        if (node && relay_open(cluster, node, following))
            relay_what_is_due(following);
        else
            following_dismiss(following, err);
        return;
    }
    if (!access_may_watch(&room->common, &following->client->player, &refusal)) {
        following_drop(following, &refusal);
        return;
    }
    if (!following->room)
        list_append(&room->audience.followers, &following->in_room);
    following->room = room;
    if (following->is_subscription_due)
        start_subscription(following);
    if (following->is_watch_due)
        start_watch(following);
    following->is_subscription_due = following->is_watch_due = false;
    drop_if_unwanted(following);
}

static struct following *find(struct client *client, const char *room)
{
    LIST_EACH (at, &client->followings) {
        struct following *following = CONTAINER_OF(at, struct following, in_client);
        if (text_equal(following->room_id, room))
            return following;
    }
    return NULL;
}

static struct following *find_or_add(struct hall *hall, struct client *client, const json_t *args)
{
    const char *room = field_text(args, "room", "");
    struct following *following = find(client, room);
    struct error err;
    if (following)
        return following;
    if (strlen(room) >= ID_SIZE) {
        error_format(&err, ERR_NOT_FOUND, "not_found", "there is no such room");
    } else if (client->following_count >= (size_t)hall->limits.max_socket_rooms) {
        error_format(&err, ERR_RATE_LIMITED, "too_many_rooms",
                     "one socket follows at most %zu rooms", client->following_count);
    } else {
        following = xmalloc(sizeof *following);
        *following = (struct following){client, hall, .waiter.resume = room_arrived};
        TEXT_COPY(following->room_id, room);
        list_init(&following->in_room);
        list_init(&following->waiter.link);
        list_append(&client->followings, &following->in_client);
        client->following_count++;
        return following;
    }
    client_send_error(client, room, &err);
    return NULL;
}

static void ask(struct following *following)
{
    if (following->relay) {
        relay_what_is_due(following);
    } else {
        list_remove(&following->waiter.link);
        rooms_await(following->hall, following->room_id, &following->waiter);
    }
}

void client_subscribe(struct hall *hall, struct client *client, const json_t *args)
{
    struct following *following = find_or_add(hall, client, args);
    if (!following)
        return;
    following->wants_events = following->is_subscription_due = true;
    following->wants_presence = field_boolean(args, "presence", false);
    following->after = field_integer(args, "after", -1);
    ask(following);
}

void client_watch(struct hall *hall, struct client *client, const json_t *args)
{
    /* Far more than any game's fields take, and little to keep for each watcher. */
    char text[1024];
    json_t *own = json_copy((json_t *)args);
    json_object_del(own, "op");
    size_t size = json_dumpb(own, text, sizeof text, JSON_COMPACT);
    json_decref(own);
    if (!size || size >= sizeof text) {
        struct error err;
        error_format(&err, ERR_TOO_LARGE, "too_large", "a watch may have at most %zu bytes",
                     sizeof text - 1);
        client_send_error(client, field_text(args, "room", ""), &err);
        return;
    }
    struct following *following = find_or_add(hall, client, args);
    if (!following)
        return;
    text[size] = '\0';
    free(following->watch_args);
    following->watch_args = xstrdup(text);
    following->is_watch_due = true;
    ask(following);
}

void client_unsubscribe(struct client *client, const char *room)
{
    struct following *following = find(client, room);
    if (!following)
        return;
    following->wants_events = following->is_subscription_due = false;
    end_subscription(following);
    if (following->relay && following->watch_args)
        relay_ask(following, "unsubscribe", NULL);
    drop_if_unwanted(following);
}

void client_unwatch(struct client *client, const char *room)
{
    struct following *following = find(client, room);
    if (!following)
        return;
    free(following->watch_args);
    following->watch_args = NULL;
    following->is_watch_due = false;
    end_stream(following);
    if (following->relay && following->wants_events)
        relay_ask(following, "unwatch", NULL);
    drop_if_unwanted(following);
}

void client_signal(struct client *client, const char *room, json_t *data)
{
    struct following *following = find(client, room);
    if (!following || !following->wants_events || !client->player.id[0])
        return;
    if (following->relay)
        relay_ask(following, "signal", json_incref(data));
    else if (following->is_subscribed)
        audience_tell(following->room,
                      json_pack("{s:s, s:s, s:o, s:O}", "op", "signal", "room", room, "player",
                                player_to_json(&client->player), "data", data),
                      client);
}

void client_leave_all(struct client *client)
{
    client_leave_feed(client);
    LIST_EACH (at, &client->followings)
        destroy(CONTAINER_OF(at, struct following, in_client), false);
}

void client_set_player(struct client *client, const struct player *player)
{
    struct player previous = client->player;
    client->player = *player;
    if (!text_equal(previous.id, player->id))
        client_leave_feed(client);
    LIST_EACH (at, &client->followings) {
        struct following *following = CONTAINER_OF(at, struct following, in_client);
        if (following->relay)
            relay_ask(following, "identify", NULL);
        if (following->is_subscribed) {
            audience_note_socket(following->room, player, 1);
            audience_note_socket(following->room, &previous, -1);
        }
        following_check_access(following);
    }
}
