/* Those who wait on a feed, by long poll or on a socket. Loop thread only.
 *
 * A node is told only that some feed has grown, and reads whose. So a message that is lost delays
 * an item until the next one, or the next sweep, and never loses it. */
#pragma once

#include "server/runtime/table.h"

#include <jansson.h>
#include <stdint.h>

struct client;
struct command;
struct hall;

struct feeds {
    struct table readers; /* player id to those who wait for them */
    int64_t seen;         /* the cursor up to which they have been woken, or 0 if unknown */
    bool is_placing, places_again, is_looking, looks_again;
};

/* Call after notices have been written, and now and then for those that others have left. */
void feeds_note_items(struct hall *hall);
/* Wakes those who have new items. */
void feeds_look(struct hall *hall);
void feeds_stop(struct hall *hall);

/* GET /feed. */
void feeds_answer(struct hall *hall, struct command *cmd);
/* The socket's `feed`, with the same arguments but for `wait`. It replaces an earlier one. */
void client_follow_feed(struct hall *hall, struct client *client, const json_t *args);
void client_leave_feed(struct client *client);
