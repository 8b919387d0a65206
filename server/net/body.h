/* A request's body: how its end is known, and collecting it. */
#pragma once

#include "server/net/connection.h"

/* Reads the headers that frame the body, and sets the request's `expects_body` and `closes`. False
 * if the request must be refused at once, without reading further. */
bool body_expect(struct connection *connection, struct error *err);

bool body_awaits_continue(struct connection *connection);

/* Takes bytes as they came off the wire. A body that is refused sets the request's `refusal`, and
 * is read to its end all the same, so that the client gets to see why. True if these bytes ended a
 * chunked body; the library reports the end of any other. */
bool body_receive(struct connection *connection, const char *bytes, size_t size);

/* Call when the library reports the body's end. */
void body_complete(struct connection *connection);
