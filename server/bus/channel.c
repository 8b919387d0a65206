#include "server/bus/channel.h"

#include <string.h>

/* A message is the sender's id, the generation and a count, then a piece of the stream. A record is
 * its size and its type, then its bytes. Numbers are little-endian. */
enum { MESSAGE_HEAD = ID_SIZE + 8 + 8, RECORD_HEAD = 4 + 1 };

void channel_free(struct channel *channel)
{
    buffer_free(&channel->outgoing);
    buffer_free(&channel->incoming);
}

void channel_add(struct channel *channel, int type, const struct buffer *head, const char *body,
                 size_t body_size)
{
    buffer_append_le(&channel->outgoing, head->size + body_size, 4);
    buffer_append_byte(&channel->outgoing, type);
    buffer_append(&channel->outgoing, head->data, head->size);
    buffer_append(&channel->outgoing, body, body_size);
}

void channel_flush(struct channel *channel)
{
    const struct buffer *stream = &channel->outgoing;
    for (size_t start = 0; start < stream->size; start += BUS_MAX_BYTES) {
        struct buffer head = {0};
        buffer_append(&head, channel->self, ID_SIZE);
        buffer_append_le(&head, channel->generation, 8);
        buffer_append_le(&head, channel->sent++, 8);
        bus_send(channel->bus, channel->node, &head, stream->data + start,
                 MIN_OF(stream->size - start, (size_t)BUS_MAX_BYTES));
        buffer_free(&head);
    }
    buffer_free(&channel->outgoing);
}

static void enter_generation(struct channel *channel, uint64_t generation)
{
    channel->generation = generation;
    channel->sent = channel->received = 0;
    channel_free(channel);
    channel->listener->was_reset(channel);
}

void channel_reset(struct channel *channel)
{
    enter_generation(channel, channel->generation + 1);
}

bool channel_read_sender(const char *bytes, size_t size, char node[ID_SIZE])
{
    if (size < MESSAGE_HEAD || bytes[ID_SIZE - 1])
        return false;
    memcpy(node, bytes, ID_SIZE);
    return true;
}

static void take_records(struct channel *channel)
{
    struct buffer *stream = &channel->incoming;
    size_t start = 0;
    while (stream->size - start >= RECORD_HEAD) {
        const char *record = stream->data + start;
        size_t size = read_le(record, 4);
        if (stream->size - start - RECORD_HEAD < size)
            break;
        channel->listener->received(channel, record[4], record + RECORD_HEAD, size);
        start += RECORD_HEAD + size;
    }
    if (start == stream->size) {
        buffer_free(stream);
    } else if (start) {
        stream->size -= start;
        memmove(stream->data, stream->data + start, stream->size);
    }
}

bool channel_receive(struct channel *channel, const char *bytes, size_t size)
{
    uint64_t generation = read_le(bytes + ID_SIZE, 8), count = read_le(bytes + ID_SIZE + 8, 8);
    if (generation < channel->generation)
        return false;
    if (generation > channel->generation)
        enter_generation(channel, generation);
    if (count != channel->received++) {
        channel_reset(channel);
        return false;
    }
    buffer_append(&channel->incoming, bytes + MESSAGE_HEAD, size - MESSAGE_HEAD);
    take_records(channel);
    return true;
}
