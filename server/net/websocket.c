#include "server/net/websocket.h"

#include "engine/base/text.h"
#include "server/net/credentials.h"
#include "server/net/handshake.h"
#include "server/net/http.h"

#include <strings.h>

enum {
    PING_AFTER_MS = 20000,
    DEAD_AFTER_MS = 60000,
    PING_TICK_MS = 500,
    PING_TICKS_PER_ROUND = 40,
    MASK_BYTES = 4,
};

void websocket_cut_off(struct socket *socket)
{
    if (socket->doomed)
        return;
    lws_set_timeout(socket->connection->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
    socket->connection->server->metrics.sockets_cut_off++;
    socket->doomed = true;
}

/* On libuv, the library drops the connection before it has sent what lws_close_reason() set. */
static void write_close_frame(struct lws *wsi, enum lws_close_status status)
{
    unsigned char frame[] = {[LWS_PRE] = 0x88, 2, status >> 8, status & 0xff};
    lws_write(wsi, frame + LWS_PRE, sizeof frame - LWS_PRE, LWS_WRITE_HTTP);
}

int websocket_write(struct connection *connection)
{
    struct socket *socket = connection->socket;
    struct lws *wsi = connection->wsi;
    if (!socket || socket->doomed)
        return -1;
    if (socket->wants_ping && !lws_partial_buffered(wsi)) {
        /* A pong repeats its ping's bytes, and the library reports no pong that is empty. */
        unsigned char frame[LWS_PRE + 1] = {[LWS_PRE] = '.'};
        socket->wants_ping = false;
        if (lws_write(wsi, frame + LWS_PRE, 1, LWS_WRITE_PING) < 0)
            return -1;
    }
    send_queue_flush(socket);
    if (socket->close_status && !socket->doomed && send_queue_is_empty(socket)) {
        write_close_frame(wsi, socket->close_status);
        socket->doomed = true;
    }
    return socket->doomed ? -1 : 0;
}

void websocket_close(struct socket *socket, enum lws_close_status status)
{
    socket->close_status = status;
    lws_callback_on_writable(socket->connection->wsi);
}

void websocket_close_all(struct server *server)
{
    timer_stop(server->loop, &server->ping_timer);
    for (size_t i = 0; i < server->slot_count; i++)
        if (server->slots[i] && server->slots[i]->socket && server->slots[i]->socket->open)
            websocket_close(server->slots[i]->socket, LWS_CLOSE_STATUS_GOINGAWAY);
}

void websocket_disconnect(void *context, const char *player, const char *token_id)
{
    struct server *server = context;
    for (size_t i = 0; i < server->slot_count; i++) {
        struct socket *socket = server->slots[i] ? server->slots[i]->socket : NULL;
        /* A managed player's standing follows their manager's, and is read again on return. */
        if (socket && socket->open &&
            (!player || (!token_id && text_equal(socket->client.standing.manager, player))))
            websocket_close(socket, LWS_CLOSE_STATUS_GOINGAWAY);
        else if (socket && text_equal(socket->client.player.id, player) &&
                 (!token_id || text_equal(socket->client.standing.token_id, token_id)))
            websocket_close(socket, LWS_CLOSE_STATUS_POLICY_VIOLATION);
    }
}

static bool admit(struct connection *connection, struct credentials *credentials, struct error *err)
{
    struct hall *hall = connection->server->hall;
    if (!hall_check_serving(hall, err))
        return false;
    const size_t *count = table_get(&connection->server->sockets_by_address, connection->address);
    if (hall->limits.rates_apply && count && *count >= (size_t)hall->limits.max_address_sockets)
        return error_set(err, ERR_RATE_LIMITED, "too_many_sockets",
                         "one address may have %zu sockets open; close one", *count);
    return connection_spend(connection, err) &&
           credentials_read(connection, false, credentials, err);
}

static void count_socket(struct connection *connection, int change)
{
    struct server *server = connection->server;
    size_t *count = table_get(&server->sockets_by_address, connection->address);
    if (!count)
        table_add(&server->sockets_by_address, connection->address,
                  count = xcalloc(1, sizeof *count));
    *count += (size_t)change;
    server->socket_count += (size_t)change;
    if (!*count)
        free(table_remove(&server->sockets_by_address, connection->address));
}

int websocket_confirm(struct connection *connection, char *protocol)
{
    struct credentials credentials;
    struct error err;
    /* The library has itself refused an upgrade that it does not know, and freed `protocol`. */
    if (connection->socket || connection->request ||
        !lws_hdr_total_length(connection->wsi, WSI_TOKEN_UPGRADE))
        return -1;
    if (strcasecmp(protocol, "h2c") == 0) {
        /* The library then sees no upgrade that it knows, and serves the request as HTTP/1.1. */
        protocol[0] = '\0';
        return 0;
    }
    if (strcasecmp(protocol, "websocket") != 0)
        return -1;
    credentials_note_address(connection);
    if (!handshake_check(connection, &err) || !admit(connection, &credentials, &err)) {
        http_refuse_and_close(connection, &err);
        return -1;
    }
    struct socket *socket = connection->socket = xcalloc(1, sizeof *socket);
    socket->connection = connection;
    send_queue_open(socket);
    list_init(&socket->client.followings);
    socket->token = credentials.token[0] ? xstrdup(credentials.token) : NULL;
    socket->announces_failure = !credentials.from_cookie;
    count_socket(connection, 1);
    return 0;
}

int websocket_open(struct connection *connection)
{
    struct socket *socket = connection->socket;
    if (!socket)
        return -1;
    socket->open = true;
    websocket_note_life(connection);
    if (socket->token)
        operations_authenticate(socket, socket->token, socket->announces_failure);
    free(socket->token);
    socket->token = NULL;
    return 0;
}

void websocket_forget(struct connection *connection)
{
    struct socket *socket = connection->socket;
    if (!socket)
        return;
    socket->doomed = true;
    client_leave_all(&socket->client);
    send_queue_free(socket);
    count_socket(connection, -1);
    free(socket->token);
    json_decref(socket->held);
    connection->server->arriving_bytes -= socket->held_bytes;
    connection_free_buffer(connection, &socket->incoming);
    free(socket);
    connection->socket = NULL;
}

void websocket_note_life(struct connection *connection)
{
    if (connection->socket)
        connection->socket->heard_ms = loop_now_ms(connection->server->loop);
}

static bool take_fragment(struct socket *socket, const void *bytes, size_t size, struct error *err)
{
    struct connection *connection = socket->connection;
    size_t most = (size_t)connection->server->hall->limits.max_message_kb * 1024;
    if (lws_frame_is_binary(connection->wsi))
        return error_set(err, ERR_MALFORMED, "bad_message", "send JSON in text messages");
    if (socket->incoming.size + size > most)
        return error_set(err, ERR_TOO_LARGE, "too_large", "a message may have at most %zu bytes",
                         most);
    return connection_buffer(connection, &socket->incoming, bytes, size, err);
}

/* True if the bytes before `end` read as the header of a data frame, up to its mask. */
static bool follows_header(const unsigned char *end, size_t length, unsigned mask_bit)
{
    size_t extra = length < 126 ? 0 : length <= UINT16_MAX ? 2 : 8;
    for (size_t i = 0; i < extra; i++)
        if (*--end != (unsigned char)(length >> 8 * i))
            return false;
    unsigned opcode = end[-2] & 0x7f;
    return end[-1] == (mask_bit | (extra == 0 ? length : extra == 2 ? 126 : 127)) && opcode <= 2;
}

/* The library takes frames with or without a mask and does not say which. But it passes a payload
 * where it was read, with spare bytes before the buffer, so the header lies just before it. */
static bool is_unmasked(struct socket *socket, const unsigned char *payload, size_t size)
{
    size_t remaining = lws_remaining_packet_payload(socket->connection->wsi);
    bool starts_frame = size && !socket->is_inside_frame;
    socket->is_inside_frame = remaining;
    return starts_frame && follows_header(payload, size + remaining, 0) &&
           !follows_header(payload - MASK_BYTES, size + remaining, 0x80);
}

int websocket_receive(struct connection *connection, const void *bytes, size_t size)
{
    struct socket *socket = connection->socket;
    struct lws *wsi = connection->wsi;
    if (!socket)
        return -1;
    if (socket->close_status || socket->doomed)
        return 0;
    if (is_unmasked(socket, bytes, size)) {
        websocket_close(socket, LWS_CLOSE_STATUS_PROTOCOL_ERR);
        return 0;
    }
    websocket_note_life(connection);
    struct error err;
    if (!socket->discards && !take_fragment(socket, bytes, size, &err)) {
        client_send_error(&socket->client, NULL, &err);
        socket->discards = true;
    }
    if (!lws_is_final_fragment(wsi) || lws_remaining_packet_payload(wsi))
        return 0;
    if (!socket->discards)
        operations_receive(socket, socket->incoming.data, socket->incoming.size);
    socket->discards = false;
    connection->server->metrics.messages_received++;
    connection_free_buffer(connection, &socket->incoming);
    return 0;
}

/* Visits a slice of the sockets each tick, so that no tick takes long. */
static void ping_some(void *context)
{
    struct server *server = context;
    int64_t now_ms = loop_now_ms(server->loop);
    size_t share = (server->slot_count + PING_TICKS_PER_ROUND - 1) / PING_TICKS_PER_ROUND;
    for (; share; share--) {
        server->ping_cursor = (server->ping_cursor + 1) % server->slot_count;
        struct connection *connection = server->slots[server->ping_cursor];
        struct socket *socket = connection ? connection->socket : NULL;
        if (!socket || !socket->open || now_ms - socket->heard_ms < PING_AFTER_MS)
            continue;
        if (now_ms - socket->heard_ms > DEAD_AFTER_MS) {
            websocket_cut_off(socket);
        } else {
            socket->wants_ping = true;
            lws_callback_on_writable(connection->wsi);
        }
    }
    websocket_start_pings(server);
}

void websocket_start_pings(struct server *server)
{
    timer_start(server->loop, &server->ping_timer, loop_now_ms(server->loop) + PING_TICK_MS,
                ping_some, server);
}
