/* The event loop and the listening socket. server/net is the only user of libwebsockets. */
#pragma once

#include "server/net/proxies.h"
#include "server/room/hall.h"

struct server;

struct server_options {
    const char *host;
    int port;                 /* 0 picks a free one */
    const char *cors_origins; /* separated by commas; "*" for any */
    struct address_ranges proxies;
    const char *tls_certificate, *tls_key; /* paths of PEM files, or NULL for plain HTTP */
};

/* Makes the event loop, on which the store and the pools are then built. */
struct server *server_create(void);
struct loop *server_loop(struct server *server);

/* `options` and `hall` must outlive the server. */
bool server_listen(struct server *server, const struct server_options *options, struct hall *hall,
                   struct error *err);
int server_port(const struct server *server);

/* Serves until SIGINT or SIGTERM, then stops the hall and tells the clients. SIGHUP reads the
 * certificate again. */
/* Turns the loop until a node has joined the others, or has been told to stop. */
void server_await_service(struct server *server);
void server_run(struct server *server);
/* Call while the hall still exists, and server_destroy() after the store and pools have gone. */
void server_close_connections(struct server *server);
void server_destroy(struct server *server);
