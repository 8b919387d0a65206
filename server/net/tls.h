/* The server's certificate, which can be replaced while it serves. */
#pragma once

#include "server/net/connection.h"

/* Reads the files that the options name. New connections use them; on failure, they go on using
 * the ones read before. */
bool tls_read_certificate(struct server *server, struct error *err);

/* Makes the library's `context` take each connection's certificate from `server`. */
void tls_attach(struct server *server, SSL_CTX *context);
