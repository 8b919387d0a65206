/* Messages between nodes, over core NATS. Any may be lost; those of one sender that arrive do so in
 * order. Call from the loop thread, which never waits for the network. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"
#include "server/runtime/loop.h"

/* Well below NATS's default of 1 MiB. */
enum { BUS_MAX_BYTES = 256 << 10 };

struct bus;

typedef void bus_receiver(void *context, const char *bytes, size_t size);

/* `urls` has commas between servers; `authority` is a PEM file that signs their certificates, or
 * NULL for the system's. `receive` runs on the loop for each message sent to `node`. The first
 * connection must succeed, and later ones are tried for ever. */
struct bus *bus_open(struct loop *loop, const char *urls, const char *authority, const char *node,
                     bus_receiver *receive, void *context, struct error *err);
/* Sends what waits, if it can. Turn the loop once more before bus_free(). */
void bus_close(struct bus *bus);
void bus_free(struct bus *bus);

/* Sends `head` and `body` as one message. It is dropped if 256 MB are waiting. */
void bus_send(struct bus *bus, const char *node, const struct buffer *head, const char *body,
              size_t body_size);

bool bus_is_connected(struct bus *bus);
/* True while so much waits that streams should skip frames. */
bool bus_is_congested(struct bus *bus);
