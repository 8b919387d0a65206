/* The form of a WebSocket's opening request (RFC 6455, 4.2), which the library barely checks. */
#pragma once

#include "server/net/connection.h"

/* The name to give the library's one protocol. The library drops a client that offers no name
 * that it knows, so for the length of each handshake this takes a name that was offered. */
extern char handshake_protocol_name[64];

bool handshake_check(struct connection *connection, struct error *err);

/* Call when the library has matched the name and is about to answer. */
void handshake_select_subprotocol(void);
