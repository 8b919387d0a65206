/* What the files of server/net share. Loop thread only. */
#pragma once

#include "server/net/metrics.h"
#include "server/net/server.h"
#include "server/room/room.h"

#include <libwebsockets.h>
#include <uv.h>

/* A TCP connection: a run of HTTP requests, and perhaps then a WebSocket. */
struct connection {
    struct server *server;
    struct lws *wsi;
    uint64_t id;                /* what deferred work holds in place of a pointer */
    char address[ADDRESS_SIZE]; /* of the current request's client */
    bool is_proxy;
    bool is_embed; /* of the current request, or the socket: see embeds.h */
    struct request *request;
    struct socket *socket;
};

struct server {
    const struct server_options *options;
    struct hall *hall;
    struct loop *loop;
    struct lws_context *context;
    struct lws_vhost *vhost;
    struct assets *assets;
    SSL_CTX *certificate; /* holds only the certificate and its key; NULL for plain HTTP */

    uv_loop_t uv;
    uv_async_t wakeup;
    uv_timer_t alarm;
    uv_prepare_t before_sleep;
    uv_signal_t signals[3];
    int64_t epoch_ms; /* Unix time less monotonic time */
    bool stop_requested;
    int first_reserved_descriptor;

    struct connection **slots; /* the low half of a connection's id is its slot */
    uint32_t *vacant_slots;
    size_t slot_count, slot_capacity, vacant_count, vacant_capacity;
    uint32_t serial;

    struct table sockets_by_address; /* to a size_t */
    size_t socket_count, ping_cursor;
    struct timer ping_timer;
    uv_idle_t crowd_turn;
    struct link crowd;     /* send queues that wait for their turn */
    size_t crowd_writes;   /* since the loop last looked for input */
    size_t arriving_bytes; /* of all unfinished bodies and messages */
    struct metrics metrics;
};

/* The connection of `wsi`, made at the first call. */
struct connection *connection_of(struct lws *wsi);
/* NULL once that connection has closed. */
struct connection *connection_find(struct server *server, uint64_t id);
void connection_destroy(struct connection *connection);

/* Appends to an unfinished body or message, unless all of those together would take too much. */
bool connection_buffer(struct connection *connection, struct buffer *arriving, const void *bytes,
                       size_t size, struct error *err);
void connection_free_buffer(struct connection *connection, struct buffer *arriving);

/* Counts one request or message against the connection's address. */
bool connection_spend(struct connection *connection, struct error *err);
