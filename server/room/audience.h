/* Who follows a room, and everything that is pushed to them. Loop thread only. */
#pragma once

#include "server/room/game.h"
#include "server/runtime/loop.h"
#include "server/runtime/message.h"
#include "server/runtime/table.h"

enum { RESUME_EVENTS = 1024, RESUME_BYTES = 1 << 20 };

/* One socket, as rooms see it. Neither function ever calls back into a room. */
struct client {
    /* Retains `message` if it has to wait. A client that falls too far behind is cut off later. */
    void (*send)(struct client *client, struct message *message);
    /* The same for one of many receivers, who may be made to wait while other work goes first. */
    void (*send_to_crowd)(struct client *client, struct message *message);
    /* True while earlier messages wait, so that a stream should skip this frame. */
    bool (*is_congested)(const struct client *client);
    struct player player;
    struct standing standing;
    struct link followings;
    size_t following_count;
    struct feed_wait *feed;
    /* Set only for a stand-in for another node's socket, which is told when its following ends. */
    void (*stands_in)(struct client *client, bool has_moved);
};

struct audience {
    struct link followers;
    size_t subscribed, wanting_presence;
    struct link pollers;
    struct table attendance; /* player id to struct attendee */
    struct timer presence_timer;

    /* The latest events as they were sent, oldest first, in a ring. */
    struct message **recent;
    size_t recent_first, recent_count, recent_capacity, recent_bytes;
};

/* These answer the socket's operations of the same names, with `args` the whole message. */
void client_subscribe(struct hall *hall, struct client *client, const json_t *args);
void client_unsubscribe(struct client *client, const char *room);
void client_watch(struct hall *hall, struct client *client, const json_t *args);
void client_unwatch(struct client *client, const char *room);
void client_signal(struct client *client, const char *room, json_t *data);
/* Call before the client goes. */
void client_leave_all(struct client *client);
/* Rooms that `player` may not watch are left with an error. */
void client_set_player(struct client *client, const struct player *player);
/* `room` may be NULL. */
void client_send_error(struct client *client, const char *room, const struct error *err);
/* Takes the reference to `json`. */
void client_send_json(struct client *client, json_t *json);

/* Sends {op: "notice", room, type, ...data} to the subscribers who asked for presence, taking
 * `data`. For passing news such as progress: it is not logged, and a slow client misses it. */
void room_notify(struct room *room, const char *type, json_t *data);
/* Now if the player is subscribed; else when they left or last made a request to the room; else 0
 * if they have not been here since it was loaded. */
int64_t room_last_seen_ms(const struct room *room, const char *player);
bool room_is_subscribed(const struct room *room, const char *player);

/* For the room mechanism. */
void audience_init(struct audience *audience);
void audience_free(struct audience *audience);
bool audience_is_empty(const struct audience *audience);
/* Takes the reference to `message`, which is the room's next event. */
void audience_remember(struct audience *audience, struct message *message);
void audience_forget_events(struct audience *audience);
/* Sends the events after `after`, or is false if they are not all remembered. */
bool audience_resume(struct room *room, struct client *client, int64_t after);
void audience_publish(struct room *room, const struct event *event);
void audience_dismiss(struct room *room, const struct error *why);
/* Sends to those who asked for presence and are keeping up, except `sender`. Takes `json`. */
void audience_tell(struct room *room, json_t *json, const struct client *sender);

/* In presence.c. */
/* Takes `data`. */
json_t *notice_to_json(const struct room *room, const char *type, json_t *data);
void audience_note_request(struct room *room, const struct player *player);
void audience_note_socket(struct room *room, const struct player *player, int change);
