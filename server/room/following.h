/* One client's interest in one room: its events, its stream, or both. For the room mechanism.
 *
 * It remembers what the client wants, so that it can ask again wherever the room turns up. */
#pragma once

#include "server/room/audience.h"

struct following {
    struct client *client;
    struct hall *hall;
    struct link in_client, in_room;
    char room_id[ID_SIZE];

    bool wants_events, wants_presence;
    bool is_subscription_due, is_watch_due; /* asked for, and not yet passed to the room */
    int64_t after;    /* where a subscription would resume; -1 for a fresh state */
    char *watch_args; /* JSON, or NULL if it wants no stream */

    /* It is with the room in this node's memory, or relayed to another node, or waiting. */
    struct room *room;
    struct relay *relay;
    struct waiter waiter;

    /* What the room is giving it. */
    bool is_subscribed, hears_presence;
    void *stream;
};

/* Ends it, and tells the client `why` unless that is NULL. */
void following_drop(struct following *following, const struct error *why);
/* Its room has closed, for the reason `why`. If the room has only moved, it is looked for. */
void following_dismiss(struct following *following, const struct error *why);
/* For one that is with no room and no node. */
void following_seek_again(struct following *following);
/* Ends it if its player may no longer watch the room. */
void following_check_access(struct following *following);
