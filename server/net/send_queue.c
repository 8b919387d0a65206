#include "server/net/websocket.h"

enum { WRITES_PER_TURN = 64, CROWD_SLACK = 2, KEPT_CAPACITY = 16, JOINED_BYTES = 4096 };
enum { CACHE_LINE = 64, WSI_BYTES = 1024 /* roughly, for the library hides its size */ };

_Static_assert(MESSAGE_HEADROOM >= LWS_PRE, "the library writes its frame header before a message");

bool send_queue_is_empty(const struct socket *socket)
{
    return !socket->queue.count && !lws_partial_buffered(socket->connection->wsi);
}

static bool awaits_turn(const struct send_queue *queue)
{
    return !list_is_empty(&queue->in_crowd);
}

/* For passes over a crowd, in which each look into the library would miss the cache. */
static bool is_backed_up(const struct socket *socket)
{
    return socket->queue.count || (socket->queue.was_cut_short && !send_queue_is_empty(socket));
}

/* Merely waiting for its turn does not make a reader slow. */
static bool is_congested(const struct client *client)
{
    const struct socket *socket = (const struct socket *)client;
    return awaits_turn(&socket->queue) ? socket->queue.count > CROWD_SLACK : is_backed_up(socket);
}

static void write_bytes(struct socket *socket, unsigned char *bytes, size_t size,
                        enum lws_write_protocol kind)
{
    struct lws *wsi = socket->connection->wsi;
    if (lws_write(wsi, bytes, size, kind) < 0)
        websocket_cut_off(socket);
    socket->queue.was_cut_short = lws_partial_buffered(wsi);
}

static void write_message(struct socket *socket, struct message *message)
{
    struct metrics *metrics = &socket->connection->server->metrics;
    metrics->messages_sent++;
    metrics->bytes_sent += (int64_t)message->size;
    write_bytes(socket, message->bytes, message->size,
                message->binary ? LWS_WRITE_BINARY : LWS_WRITE_TEXT);
}

/* A write costs the kernel the same for two small messages as for one. Returns how many of the next
 * `most` have gone, in frames of our own making. */
static size_t write_joined(struct socket *socket, struct message **messages, size_t most)
{
    unsigned char frames[LWS_PRE + JOINED_BYTES], *end = frames + LWS_PRE;
    struct metrics *metrics = &socket->connection->server->metrics;
    size_t count = 0;
    for (size_t total = 0; count < most && (total += 4 + messages[count]->size) <= JOINED_BYTES;)
        count++;
    if (count < 2) {
        write_message(socket, messages[0]);
        return 1;
    }
    for (size_t i = 0; i < count; i++) {
        size_t size = messages[i]->size;
        *end++ = messages[i]->binary ? 0x82 : 0x81;
        *end++ = size < 126 ? (unsigned char)size : 126;
        if (size >= 126)
            end = mempcpy(end, (unsigned char[]){size >> 8, size & 0xff}, 2);
        end = mempcpy(end, messages[i]->bytes, size);
        metrics->messages_sent++;
        metrics->bytes_sent += (int64_t)size;
    }
    write_bytes(socket, frames + LWS_PRE, (size_t)(end - frames - LWS_PRE), LWS_WRITE_HTTP);
    return count;
}

static void keep(struct socket *socket, struct message *message)
{
    struct send_queue *queue = &socket->queue;
    if (queue->bytes > (size_t)socket->connection->server->hall->limits.max_outbox_kb * 1024) {
        websocket_cut_off(socket);
        return;
    }
    queue->messages =
        xgrow(queue->messages, &queue->capacity, queue->count + 1, sizeof(struct message *));
    queue->messages[queue->count++] = message_retain(message);
    queue->bytes += message->size;
}

static void trim(struct send_queue *queue)
{
    size_t waiting = queue->count - queue->sent;
    if (waiting > queue->sent)
        return;
    if (waiting) {
        memmove(queue->messages, queue->messages + queue->sent, waiting * sizeof(struct message *));
    } else if (queue->capacity > KEPT_CAPACITY) {
        free(queue->messages);
        queue->messages = NULL;
        queue->capacity = 0;
    }
    queue->count = waiting;
    queue->sent = 0;
}

void send_queue_flush(struct socket *socket)
{
    struct send_queue *queue = &socket->queue;
    struct lws *wsi = socket->connection->wsi;
    list_remove(&queue->in_crowd);
    size_t end = MIN_OF(queue->count, queue->sent + WRITES_PER_TURN);
    while (queue->sent < end && !socket->doomed && !lws_partial_buffered(wsi)) {
        for (size_t left = write_joined(socket, queue->messages + queue->sent, end - queue->sent);
             left; left--) {
            struct message *message = queue->messages[queue->sent++];
            queue->bytes -= message->size;
            message_release(message);
        }
    }
    trim(queue);
    if (!send_queue_is_empty(socket))
        lws_callback_on_writable(wsi);
}

static void take_crowd_turn(uv_idle_t *handle);

static void send_now(struct client *client, struct message *message)
{
    struct socket *socket = (struct socket *)client;
    struct server *server = socket->connection->server;
    if (socket->doomed || socket->close_status)
        return;
    /* An event for a socket that awaits a reply is most likely its command's, and the reply is
     * about to follow. If it does not, this socket is the first of the crowd. */
    if (message->seq && socket->unanswered && send_queue_is_empty(socket)) {
        keep(socket, message);
        list_append(server->crowd.next, &socket->queue.in_crowd);
        uv_idle_start(&server->crowd_turn, take_crowd_turn);
        return;
    }
    /* Writing at once, outside the writable callback, costs 2.5 times less. */
    if (send_queue_is_empty(socket)) {
        write_message(socket, message);
        return;
    }
    keep(socket, message);
    if (awaits_turn(&socket->queue))
        send_queue_flush(socket);
    else
        lws_callback_on_writable(socket->connection->wsi);
}

/* A crowd's sockets have left the cache since its last message. Fetched together, they arrive
 * together. */
static void prefetch_turn(struct server *server)
{
    struct socket *sockets[WRITES_PER_TURN];
    size_t count = 0;
    for (struct link *at = server->crowd.next; at != &server->crowd && count < WRITES_PER_TURN;
         at = at->next) {
        struct socket *socket = sockets[count++] = CONTAINER_OF(at, struct socket, queue.in_crowd);
        __builtin_prefetch(socket->queue.messages);
        __builtin_prefetch(&socket->connection->wsi);
    }
    for (size_t i = 0; i < count; i++)
        for (size_t offset = 0; offset < WSI_BYTES; offset += CACHE_LINE)
            __builtin_prefetch((char *)sockets[i]->connection->wsi + offset);
}

static void take_crowd_turn(uv_idle_t *handle)
{
    struct server *server = handle->data;
    prefetch_turn(server);
    for (size_t writes = 0; writes < WRITES_PER_TURN && !list_is_empty(&server->crowd);) {
        struct socket *socket = CONTAINER_OF(server->crowd.next, struct socket, queue.in_crowd);
        writes += socket->queue.count;
        send_queue_flush(socket);
    }
    server->crowd_writes = 0;
    if (list_is_empty(&server->crowd))
        uv_idle_stop(handle);
}

static void send_to_crowd(struct client *client, struct message *message)
{
    struct socket *socket = (struct socket *)client;
    struct server *server = socket->connection->server;
    if (socket->doomed || socket->close_status)
        return;
    uv_idle_start(&server->crowd_turn, take_crowd_turn);
    if (awaits_turn(&socket->queue)) {
        keep(socket, message);
    } else if (is_backed_up(socket) || server->crowd_writes++ < WRITES_PER_TURN) {
        send_now(client, message);
    } else {
        keep(socket, message);
        list_append(&server->crowd, &socket->queue.in_crowd);
    }
}

void send_queue_open(struct socket *socket)
{
    list_init(&socket->queue.in_crowd);
    socket->client.send = send_now;
    socket->client.send_to_crowd = send_to_crowd;
    socket->client.is_congested = is_congested;
}

void send_queue_free(struct socket *socket)
{
    struct send_queue *queue = &socket->queue;
    list_remove(&queue->in_crowd);
    for (size_t i = queue->sent; i < queue->count; i++)
        message_release(queue->messages[i]);
    free(queue->messages);
}
