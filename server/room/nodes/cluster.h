/* The other nodes of a site, as the room mechanism sees them. Loop thread only. */
#pragma once

#include "server/room/hall.h"

struct following;

/* Makes `hall`, which has not been started, one node of several. See bus_open() for the rest. */
bool cluster_join(struct hall *hall, const char *urls, const char *authority, struct error *err);
/* Tells the others that this node's rooms are free. */
void cluster_say_goodbye(struct cluster *cluster);
/* Refuses what only waits for news, such as a long poll, so that the hall can stop. */
void cluster_stop(struct cluster *cluster);
bool cluster_is_idle(const struct cluster *cluster);
/* Accepts NULL. */
void cluster_free(struct cluster *cluster);

/* Call a few times a second. */
void cluster_tick(struct cluster *cluster);
/* Takes note of which nodes hold a lease. */
void cluster_note_nodes(struct cluster *cluster, const json_t *ids);
/* False while this node cannot hear its own messages. */
bool cluster_is_connected(const struct cluster *cluster);
/* This node and those that it knows to be serving. */
size_t cluster_size(const struct cluster *cluster);
int64_t cluster_messages_sent(const struct cluster *cluster);

/* Where a room was last found, or NULL. It is a hint: that node will say if it is wrong. */
const char *cluster_owner_of(struct cluster *cluster, const char *room);
/* A NULL `node` forgets. */
void cluster_note_owner(struct cluster *cluster, const char *room, const char *node);

/* These give another node, or NULL for this one. */

/* The node on which all agree for `subject`, and which differs evenly with it. */
const char *cluster_node_for(const struct cluster *cluster, const char *subject);
/* The node that should hold a new room. */
const char *cluster_node_with_space(struct cluster *cluster);

/* Sends `cmd` to run on `node`, taking it, or is false if that node cannot be reached. */
bool cluster_forward(struct cluster *cluster, const char *node, struct command *cmd);

/* Asks every other node that holds a lease, as hall_gather() describes. Takes `answers`, and adds
 * to it. */
void cluster_gather(struct cluster *cluster, const char *question, const json_t *args,
                    json_t *answers, gather_callback *done, void *context);

/* The same, with no answers. */
void cluster_tell(struct cluster *cluster, const char *question, const json_t *args);

/* Has `node` serve a following from now on, or is false if that node cannot be reached. */
bool relay_open(struct cluster *cluster, const char *node, struct following *following);
/* Passes on one of the socket's operations, taking `args`. */
void relay_ask(struct following *following, const char *op, json_t *args);
void relay_close(struct following *following);
