/* The listening socket: sets libwebsockets up, and hands its events to HTTP and the WebSockets.
 * It opens with server_listen(). */
#pragma once

#include "server/net/connection.h"

/* Reads the certificate again, if there is one. */
void listener_reload(struct server *server);

/* Closes the socket and every connection. Does nothing if it never opened. */
void listener_close(struct server *server);
