/* An ordered stream of records in each direction between two nodes, on a bus that can lose
 * messages.
 *
 * Nothing is sent again. Messages are counted, and when one is missed both ends reset: each forgets
 * what it knew of the other's requests, and asks again for what it still wants. The two agree on a
 * generation, which each reset raises, so that nothing from before it is taken for new. */
#pragma once

#include "server/bus/bus.h"
#include "server/runtime/secret.h"

struct channel;

struct channel_listener {
    void (*received)(struct channel *channel, int type, const char *bytes, size_t size);
    void (*was_reset)(struct channel *channel);
};

/* Set the first group and zero the rest. */
struct channel {
    struct bus *bus;
    const struct channel_listener *listener;
    char self[ID_SIZE], node[ID_SIZE];

    uint64_t generation, sent, received;
    struct buffer outgoing, incoming;
};

void channel_free(struct channel *channel);

/* Queues a record, of any size, made of `head` and then `body`. */
void channel_add(struct channel *channel, int type, const struct buffer *head, const char *body,
                 size_t body_size);
/* Sends what is queued, in as few messages as it takes. */
void channel_flush(struct channel *channel);
/* Resets this end now, and the other when it next hears from this one. */
void channel_reset(struct channel *channel);

/* Reads which node sent a message of the bus. False if it is none of a channel's. */
bool channel_read_sender(const char *bytes, size_t size, char node[ID_SIZE]);
/* False if the message is from before a reset. */
bool channel_receive(struct channel *channel, const char *bytes, size_t size);

/* The reverse of buffer_append_le(). */
static inline uint64_t read_le(const char *bytes, size_t size)
{
    uint64_t value = 0;
    while (size--)
        value = value << 8 | (unsigned char)bytes[size];
    return value;
}
