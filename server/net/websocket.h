/* A WebSocket's life. What its messages mean is in operations.c. */
#pragma once

#include "server/net/connection.h"
#include "server/net/send_queue.h"

struct socket {
    struct client client;
    struct connection *connection;
    char *token; /* from the upgrade request, until the socket opens */
    int64_t heard_ms;

    struct buffer incoming;
    bool is_inside_frame;
    bool discards;   /* the rest of a message that is too large */
    bool is_waiting; /* for its player or a large message: later ones wait in `held` */
    bool is_taking_held;
    bool announces_failure; /* of the token being looked up */
    json_t *held;
    size_t held_bytes;

    int unanswered; /* commands */
    struct send_queue queue;
    bool open, wants_ping, doomed;
    enum lws_close_status close_status; /* when set, closes after the queue has drained */
};

/* The library's callbacks, and so their results. */
int websocket_confirm(struct connection *connection, char *protocol);
int websocket_open(struct connection *connection);
int websocket_receive(struct connection *connection, const void *bytes, size_t size);
int websocket_write(struct connection *connection);
void websocket_note_life(struct connection *connection);
void websocket_forget(struct connection *connection);

void websocket_close(struct socket *socket, enum lws_close_status status);
/* Drops the connection with no farewell, once the current callback has returned. */
void websocket_cut_off(struct socket *socket);
void websocket_close_all(struct server *server);
/* Closes the sockets that a token, or with NULL any token, of `player` opened; with no `player`,
 * all. */
void websocket_disconnect(void *server, const char *player, const char *token_id);
void websocket_start_pings(struct server *server);

/* In operations.c. */
void operations_receive(struct socket *socket, const char *text, size_t size);
void operations_authenticate(struct socket *socket, const char *token, bool announces_failure);
