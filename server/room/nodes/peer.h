/* What the files of a cluster share. */
#pragma once

#include "server/bus/channel.h"
#include "server/room/nodes/cluster.h"
#include "server/runtime/message.h"

/* Nodes of different versions meet in a rolling upgrade, so add to the end. */
enum record_type {
    RECORD_PING,
    RECORD_GOODBYE,
    RECORD_COMMAND,
    RECORD_HANG_UP,
    RECORD_REPLY,
    RECORD_QUESTION,
    RECORD_ANSWER,
    RECORD_FOLLOW,
    RECORD_FOLLOWING_ENDED,
    RECORD_DELIVERIES,
};

enum { DELIVERY_CACHE = 256 };

/* Messages for the other node's sockets, gathered for one turn of the loop. Each is listed once,
 * however many receive it. */
struct delivery_batch {
    struct message **messages;
    size_t count, capacity;
    uint32_t places[DELIVERY_CACHE]; /* by a hash of a message's address, counted from 1 */
    struct buffer recipients;
};

/* Another node. This node's own is there too, for the ping that shows the bus to be working. */
struct peer {
    struct channel channel;
    struct cluster *cluster;
    struct link in_cluster;
    int64_t heard_ms;
    bool is_reachable, is_serving, has_lease;
    int64_t rooms; /* in its memory */

    struct table forwarded; /* commands that wait for its reply, by number */
    struct table hosted;    /* its commands that are running here, likewise */
    struct table questions; /* gatherings that wait for its answer, likewise */

    /* Followings of this node's sockets that it serves. A slot is free once it has said so. */
    struct relay **relays;
    uint32_t *free_slots;
    size_t relay_count, relay_capacity, free_count, free_capacity;
    /* Stand-ins for its sockets, by its slots. */
    struct proxy **proxies;
    size_t proxy_capacity;
    struct delivery_batch deliveries;
};

struct cluster {
    struct hall *hall;
    struct bus *bus;
    struct table peers_by_id;
    struct link peers;
    struct peer *self;
    struct table hosted; /* other nodes' commands that are running here, by ticket */
    struct table owners; /* room id to node id */
    struct table names;  /* error codes and the like, which must outlive their message */
    int64_t serial, pinged_ms, messages_sent;
    struct timer flush_timer, congestion_timer;
    struct link congested; /* relays */
    struct link gatherings;
};

/* The body may not remove a peer. */
#define EACH_PEER(peer, cluster)                                                                   \
    for (struct peer * (peer) = CONTAINER_OF((cluster)->peers.next, struct peer, in_cluster);      \
         &(peer)->in_cluster != &(cluster)->peers;                                                 \
         (peer) = CONTAINER_OF((peer)->in_cluster.next, struct peer, in_cluster))

typedef char number_key[24];
const char *key_of_number(int64_t number, number_key key);

/* NULL unless it can be reached and is serving. */
struct peer *peer_find(const struct cluster *cluster, const char *node);
/* Queues a record of `json`, which it takes, and then `body`, which may be NULL. */
void peer_send(struct peer *peer, enum record_type type, json_t *json, const struct buffer *body);
void peer_flush_soon(struct peer *peer);

json_t *identity_to_json(const struct player *player, const struct standing *standing);
void identity_from_json(const json_t *json, struct player *player, struct standing *standing);

typedef void record_handler(struct peer *peer, const json_t *json, const struct buffer *body);

/* forwarding.c */
record_handler forwarding_take_command, forwarding_take_hang_up, forwarding_take_reply;
void forwarding_tick(struct peer *peer);
void forwarding_reset(struct peer *peer);
void forwarding_stop(struct peer *peer);

/* gathering.c */
record_handler gathering_take_question, gathering_take_answer;
void gathering_tick(struct cluster *cluster);
void gathering_reset(struct peer *peer);

/* relays.c, at the node that has the sockets. */
record_handler relays_take_ending;
void relays_take_deliveries(struct peer *peer, const char *bytes, size_t size);
void relays_reset(struct peer *peer);

/* proxies.c, at the node that has the room. */
record_handler proxies_take_operation;
/* Queues the batch as a record. */
void proxies_flush(struct peer *peer);
void proxies_reset(struct peer *peer);

/* A record of deliveries is a count of messages; each message's flags, `seq`, size and bytes; and
 * to its end, pairs of a slot and twice a message's place, plus one if it is for a crowd. */
enum { DELIVERY_IS_BINARY = 1, DELIVERY_IS_STATE = 2, DELIVERY_HEAD = 1 + 8 + 4 };
