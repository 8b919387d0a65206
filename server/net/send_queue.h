/* A WebSocket's outgoing messages, which always leave in the order that they were sent.
 *
 * A write takes about 10 µs, so telling a crowd in one go would hold up every other room. Past the
 * first few, a crowd's sockets queue, and are written in small turns between looks for input. */
#pragma once

#include "server/room/audience.h"

struct socket;

struct send_queue {
    struct message **messages; /* those from `sent` to `count` wait */
    size_t sent, count, capacity, bytes;
    struct link in_crowd;
    bool was_cut_short; /* the last write left bytes with the library */
};

/* Also gives the socket's client its functions. */
void send_queue_open(struct socket *socket);
void send_queue_free(struct socket *socket);
/* True once the kernel has every byte. */
bool send_queue_is_empty(const struct socket *socket);
/* Writes some of what waits, and asks for a writable callback if more does. */
void send_queue_flush(struct socket *socket);
