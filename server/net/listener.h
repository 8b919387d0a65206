/* The listening socket: sets libwebsockets up, and hands its events to HTTP and the WebSockets.
 * It opens with server_listen(). */
#pragma once

#include "server/net/connection.h"

/* Closes the socket and every connection. Does nothing if it never opened. */
void listener_close(struct server *server);
