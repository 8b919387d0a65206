/* What a WebSocket's messages mean. */
#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/net/embeds.h"
#include "server/net/websocket.h"

enum { HELD_MESSAGES = 4096, SIGNAL_MAX_BYTES = 512 };
/* A larger message is parsed on a worker. */
enum { SMALL_MESSAGE_BYTES = 32 << 10 };

static struct hall *hall_of(const struct socket *socket)
{
    return socket->connection->server->hall;
}

static void take_held(struct socket *socket);

static void authenticated(void *server, uint64_t connection_id, const struct identity *identity,
                          const struct error *err)
{
    struct connection *connection = connection_find(server, connection_id);
    if (!connection)
        return;
    struct socket *socket = connection->socket;
    socket->is_waiting = false;
    struct error refusal;
    if (identity && !hall_lets_in(hall_of(socket), &identity->standing, &refusal)) {
        client_send_error(&socket->client, NULL, &refusal);
        websocket_close(socket, LWS_CLOSE_STATUS_POLICY_VIOLATION);
        return;
    }
    if (identity) {
        const struct player *player = &identity->player;
        socket->client.standing = identity->standing;
        client_send_json(&socket->client,
                         json_pack("{s:s, s:o}", "op", "ready", "player", player_to_json(player)));
        client_set_player(&socket->client, player);
    } else if (socket->announces_failure) {
        client_send_error(&socket->client, NULL, err);
    }
    take_held(socket);
}

void operations_authenticate(struct socket *socket, const char *token, bool announces_failure)
{
    socket->is_waiting = true;
    socket->announces_failure = announces_failure;
    identities_resolve(&hall_of(socket)->identities, token, authenticated,
                       socket->connection->server, socket->connection->id);
}

static void perform_auth(struct socket *socket, json_t *message)
{
    operations_authenticate(socket, field_text(message, "token", ""), true);
}

static void perform_ping(struct socket *socket, json_t *message)
{
    (void)message;
    client_send_json(&socket->client, json_pack("{s:s, s:I}", "op", "pong", "now_ms",
                                                (json_int_t)hall_now_ms(hall_of(socket))));
}

static void perform_subscribe(struct socket *socket, json_t *message)
{
    client_subscribe(hall_of(socket), &socket->client, message);
}

static void perform_unsubscribe(struct socket *socket, json_t *message)
{
    client_unsubscribe(&socket->client, field_text(message, "room", ""));
}

static void perform_feed(struct socket *socket, json_t *message)
{
    client_follow_feed(hall_of(socket), &socket->client, message);
}

static void perform_watch(struct socket *socket, json_t *message)
{
    client_watch(hall_of(socket), &socket->client, message);
}

static void perform_unwatch(struct socket *socket, json_t *message)
{
    client_unwatch(&socket->client, field_text(message, "room", ""));
}

static void perform_signal(struct socket *socket, json_t *message)
{
    json_t *data = json_object_get(message, "data");
    const char *room = field_text(message, "room", "");
    struct hall *hall = hall_of(socket);
    struct error err;
    if (json_dumpb(data, NULL, 0, JSON_COMPACT) > SIGNAL_MAX_BYTES) {
        error_format(&err, ERR_TOO_LARGE, "too_large", "data may have at most %d bytes",
                     SIGNAL_MAX_BYTES);
        client_send_error(&socket->client, room, &err);
    } else if (socket->client.standing.is_read_only) {
        error_format(&err, ERR_FORBIDDEN, "read_only", "this token can only read");
        client_send_error(&socket->client, room, &err);
    } else if (!hall->limits.rates_apply ||
               rates_spend(&hall->rates, "signals", socket->client.player.id,
                           hall->limits.commands_per_minute, 1, hall_now_ms(hall), &err)) {
        client_signal(&socket->client, room, data);
    }
}

static void send_reply(struct socket *socket, const char *id, const struct reply *reply)
{
    client_send_json(&socket->client,
                     reply->error
                         ? json_pack("{s:s, s:s, s:b, s:o}", "op", "reply", "id", id, "ok", false,
                                     "error", error_to_json(reply->error))
                         : json_pack("{s:s, s:s, s:b, s:I, s:O*}", "op", "reply", "id", id, "ok",
                                     true, "seq", (json_int_t)reply->seq, "result", reply->result));
}

struct sender {
    struct server *server;
    char id[KEY_MAX_BYTES + 1];
};

static void command_answered(void *context, uint64_t connection_id, const struct reply *reply)
{
    struct sender *sender = context;
    struct connection *connection = connection_find(sender->server, connection_id);
    if (reply->received_at_ms)
        metrics_note_command(&sender->server->metrics,
                             loop_now_ms(sender->server->loop) - reply->received_at_ms);
    if (connection) {
        connection->socket->unanswered--;
        send_reply(connection->socket, sender->id, reply);
    }
    free(sender);
}

static void perform_command(struct socket *socket, json_t *message)
{
    json_t *args = json_object_get(message, "args");
    struct command *cmd =
        command_create(NULL, field_text(message, "room", ""), field_text(message, "name", ""),
                       json_is_object(args) ? json_incref(args) : NULL);
    struct sender *sender = xmalloc(sizeof *sender);
    sender->server = socket->connection->server;
    TEXT_COPY(sender->id, field_text(message, "id", ""));
    TEXT_COPY(cmd->key, sender->id);
    TEXT_COPY(cmd->address, socket->connection->address);
    cmd->actor = socket->client.player;
    cmd->standing = socket->client.standing;
    cmd->reply = command_answered;
    cmd->context = sender;
    cmd->ticket = socket->connection->id;
    socket->unanswered++;
    hall_submit(hall_of(socket), cmd);
}

static const struct field op_field[] = {{"op", FIELD_ANY}, {0}};

static const struct operation {
    const char *name;
    const struct field *fields;
    void (*perform)(struct socket *socket, json_t *message);
    bool has_more_fields; /* which the room's game checks */
    bool is_doorway;      /* open to those whom a private server has not admitted */
} operations[] = {
    {"auth", api_auth_message, perform_auth, .is_doorway = true},
    {"ping", NULL, perform_ping, .is_doorway = true},
    {"subscribe", api_subscribe_message, perform_subscribe},
    {"feed", api_feed_message, perform_feed},
    {"unsubscribe", api_room_message, perform_unsubscribe},
    {"watch", api_room_message, perform_watch, true},
    {"unwatch", api_room_message, perform_unwatch},
    {"signal", api_signal_message, perform_signal},
    {"command", api_command_message, perform_command},
};

static const struct operation *check(json_t *message, struct error *err)
{
    const char *name = field_text(message, "op", "");
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        const struct operation *operation = &operations[i];
        if (!text_equal(operation->name, name))
            continue;
        json_t *known = operation->has_more_fields
                            ? json_pack("{s:O*}", "room", json_object_get(message, "room"))
                            : json_incref(message);
        bool valid = fields_check(known, operation->fields, op_field, err);
        json_decref(known);
        return valid ? operation : NULL;
    }
    error_format(err, ERR_INVALID, "unknown_op", "op must name an operation, and \"%s\" is none",
                 name);
    error_name_field(err, "op");
    return NULL;
}

static void refuse(struct socket *socket, const json_t *message, const struct error *err)
{
    const char *id = field_text(message, "id", NULL);
    if (id && text_equal(field_text(message, "op", ""), "command"))
        send_reply(socket, id, &(struct reply){.error = err});
    else
        client_send_error(&socket->client, field_text(message, "room", NULL), err);
}

/* Takes `message`; if that is NULL, `err` says why. */
static void perform(struct socket *socket, json_t *message, struct error *err)
{
    const struct operation *operation =
        message && connection_spend(socket->connection, err) ? check(message, err) : NULL;
    if (operation &&
        (!socket->connection->is_embed || embeds_may_send(operation->name) || embeds_refuse(err)) &&
        (operation->is_doorway || hall_lets_in(hall_of(socket), &socket->client.standing, err)))
        operation->perform(socket, message);
    else
        refuse(socket, message, err);
    json_decref(message);
}

struct large_message {
    struct task task;
    struct server *server;
    uint64_t connection_id;
    struct buffer text;
    json_t *json;
    struct error error;
};

static void parse_large(struct task *task)
{
    struct large_message *large = (struct large_message *)task;
    large->json = fields_parse(large->text.data, large->text.size, &large->server->hall->limits,
                               &large->error);
}

static void large_parsed(struct task *task)
{
    struct large_message *large = (struct large_message *)task;
    struct connection *connection = connection_find(large->server, large->connection_id);
    large->server->arriving_bytes -= large->text.size;
    buffer_free(&large->text);
    if (connection && !task_is_cancelled(task) && !connection->socket->close_status) {
        connection->socket->is_waiting = false;
        perform(connection->socket, large->json, &large->error);
        take_held(connection->socket);
    } else {
        json_decref(large->json);
    }
    free(large);
}

static void take(struct socket *socket, const char *text, size_t size)
{
    struct connection *connection = socket->connection;
    struct error err;
    if (size <= SMALL_MESSAGE_BYTES) {
        perform(socket, fields_parse(text ? text : "", size, &hall_of(socket)->limits, &err), &err);
        return;
    }
    struct large_message large = {{parse_large, large_parsed}, connection->server, connection->id};
    TEXT_COPY(large.task.caller, connection->address);
    buffer_append(&large.text, text, size);
    connection->server->arriving_bytes += size;
    socket->is_waiting = true;
    pool_submit(hall_of(socket)->search, xmemdup(&large, sizeof large));
}

/* A message may make the socket wait, and its answer may come from inside the call. */
static void take_held(struct socket *socket)
{
    if (socket->is_taking_held)
        return;
    socket->is_taking_held = true;
    while (!socket->is_waiting && json_array_size(socket->held)) {
        json_t *text = json_incref(json_array_get(socket->held, 0));
        json_array_remove(socket->held, 0);
        socket->held_bytes -= json_string_length(text);
        socket->connection->server->arriving_bytes -= json_string_length(text);
        take(socket, json_string_value(text), json_string_length(text));
        json_decref(text);
    }
    socket->is_taking_held = false;
}

void operations_receive(struct socket *socket, const char *text, size_t size)
{
    if (!socket->is_waiting) {
        take(socket, text, size);
    } else if (json_array_size(socket->held) >= HELD_MESSAGES ||
               socket->held_bytes > (size_t)hall_of(socket)->limits.max_body_kb * 1024) {
        websocket_close(socket, LWS_CLOSE_STATUS_POLICY_VIOLATION);
    } else {
        if (!socket->held)
            socket->held = json_array();
        json_array_append_new(socket->held, json_stringn_nocheck(text ? text : "", size));
        socket->held_bytes += size;
        socket->connection->server->arriving_bytes += size;
    }
}
