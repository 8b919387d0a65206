#include "server/net/routes.h"

#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/net/assets.h"
#include "server/net/credentials.h"
#include "server/net/embeds.h"
#include "server/net/http.h"
#include "server/net/previews.h"
#include "server/room/queries.h"
#include "server/site/site.h"

#include <assert.h>

#define API_PREFIX "/api/v1"

/* A larger body is parsed on a worker, and counts against the memory for bodies until it is
 * answered. */
enum { SMALL_BODY_BYTES = 32 << 10 };

/* A matched request while its body is parsed and its sender is looked up. */
struct call {
    struct task task;
    struct buffer body;
    struct error error; /* of parsing */
    struct server *server;
    struct command *cmd;
    void (*enter)(struct hall *hall, struct command *cmd);
    const struct service_spec *service; /* in place of `enter` */
    char id[ID_SIZE];                   /* in the service's path, which becomes `cmd->room` */
    const struct field *fields;
    struct credentials credentials;
};

static void send_file(struct connection *connection, const struct reply *reply)
{
    /* A file may hold users' text, so nothing in it may run. */
    http_add_header(connection, "Content-Security-Policy: %s",
                    "default-src 'none'; style-src 'unsafe-inline'");
    if (reply->file_name)
        http_offer_download(connection, reply->file_name);
    http_respond(connection, &(struct response){reply->status, reply->content_type, NULL,
                                                reply->file->data, reply->file->size});
}

static void send_reply(void *server, uint64_t connection_id, const struct reply *reply)
{
    struct connection *connection = connection_find(server, connection_id);
    if (!connection)
        return;
    if (reply->error) {
        http_respond_error(connection, reply->error);
        return;
    }
    if (reply->received_at_ms)
        metrics_note_command(&connection->server->metrics,
                             loop_now_ms(connection->server->loop) - reply->received_at_ms);
    if (reply->file) {
        send_file(connection, reply);
        return;
    }
    if (reply->session_token)
        credentials_set_cookie(connection, reply->session_token);
    /* Not `result`, which is a field of a match's view. */
    if (reply->result)
        json_object_set(reply->body, "reply", reply->result);
    http_respond_json(connection, reply->status, reply->body);
}

static bool has_hung_up(void *server, uint64_t connection_id)
{
    const struct connection *connection = connection_find(server, connection_id);
    return !connection || http_has_hung_up(connection);
}

static void enter_hall(void *context, uint64_t ticket, const struct identity *identity,
                       const struct error *err)
{
    (void)ticket;
    struct call *call = context;
    struct hall *hall = call->server->hall;
    struct error refusal;
    if (identity) {
        call->cmd->actor = identity->player;
        call->cmd->standing = identity->standing;
    }
    const struct service_spec *service = call->service;
    bool is_doorway = service && service->is_doorway &&
                      (!call->cmd->standing.is_banned || service->serves_banned);
    /* A cookie that has outlived its player must not lock the browser out, nor a guest's token the
     * repeat of the sign-in that ended it. */
    bool needs_no_token =
        call->credentials.from_cookie || (service && text_equal(service->path, "/sessions"));
    if (err && !(err->kind == ERR_UNAUTHENTICATED && needs_no_token))
        command_fail(call->cmd, err);
    else if (!is_doorway && !hall_lets_in(hall, &call->cmd->standing, &refusal))
        command_fail(call->cmd, &refusal);
    else if (call->service)
        hall_serve(hall, call->service, call->cmd);
    else
        call->enter(hall, call->cmd);
    free(call);
}

/* For a method that the address does not take; OPTIONS is always one. */
static bool refuse_method(struct connection *connection, bool takes_get, bool takes_post,
                          struct error *err)
{
    http_add_header(connection, "Allow: %s%sOPTIONS", takes_get ? "GET, HEAD, " : "",
                    takes_post ? "POST, " : "");
    return error_set(err, ERR_METHOD, "bad_method", "this address takes %s",
                     !takes_post ? "GET"
                     : takes_get ? "GET and POST"
                                 : "POST");
}

static bool refuse_path(struct error *err)
{
    return error_set(err, ERR_NOT_FOUND, "not_found",
                     "there is no such route; " API_PREFIX "/openapi.json lists them");
}

struct methods {
    bool get, post;
};

/* A service's path may have one segment "{id}", which is then copied to `id`. */
static bool path_fits(const char *pattern, const char *path, char id[ID_SIZE])
{
    const char *hole = strstr(pattern, "{id}");
    if (!hole)
        return text_equal(pattern, path);
    size_t start = (size_t)(hole - pattern);
    if (strncmp(pattern, path, start) != 0)
        return false;
    size_t length = strcspn(path + start, "/");
    if (!length || length >= ID_SIZE || !text_equal(hole + strlen("{id}"), path + start + length))
        return false;
    *(char *)mempcpy(id, path + start, length) = '\0';
    text_make_printable(id);
    return true;
}

/* Sets `call->service` on a match, and notes in `taken` the methods that `path` has. */
static void match_service(const struct service_spec *services, const char *method, const char *path,
                          struct call *call, struct methods *taken)
{
    for (; services && services->path; services++) {
        if (!path_fits(services->path, path, call->id))
            continue;
        if (text_equal(services->method, method))
            call->service = services;
        taken->get |= text_equal(services->method, "GET");
        taken->post |= text_equal(services->method, "POST");
    }
}

static bool has_command(const struct game *game, const char *name)
{
    const struct command_spec *const tables[] = {game->commands, common_commands};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const struct command_spec *spec = tables[i]; spec->name; spec++)
            if (spec->access != ACCESS_SERVER && text_equal(spec->name, name))
                return true;
    return false;
}

/* `rest` is what follows the collection: "", "ID" or "ID/NAME". It is cut up in place. */
static bool match_room(struct connection *connection, const struct game *game, char *rest,
                       struct call *call, struct error *err)
{
    bool gets = text_equal(connection->request->method, "GET");
    bool posts = text_equal(connection->request->method, "POST");
    char *name = rest + strcspn(rest, "/");
    if (*name)
        *name++ = '\0';
    text_make_printable(rest);
    text_make_printable(name);
    const struct query_spec *query = query_find(game, name);
    if (query && query->is_internal)
        query = NULL;
    if (!*rest) {
        if (!gets && !posts)
            return refuse_method(connection, true, true, err);
        call->enter = gets ? hall_list : hall_create;
        call->fields = api_list_rooms;
    } else if (gets && query) {
        call->enter = hall_query;
        call->fields = query->fields;
    } else if (posts && has_command(game, name)) {
        call->enter = hall_submit;
    } else if (query || has_command(game, name)) {
        return refuse_method(connection, query, has_command(game, name), err);
    } else {
        return error_set(err, ERR_NOT_FOUND, posts ? "unknown_command" : "not_found",
                         "a %s has nothing named \"%s\"", game->kind, name);
    }
    call->cmd = command_create(game, rest, name, NULL);
    return true;
}

static bool match(struct connection *connection, char *path, struct call *call, struct error *err)
{
    const struct game *const *games = connection->server->hall->games;
    const char *method = connection->request->method;
    struct methods taken = {0};
    for (size_t i = 0; site_services[i]; i++)
        match_service(site_services[i], method, path, call, &taken);
    for (size_t i = 0; games[i]; i++)
        match_service(games[i]->services, method, path, call, &taken);
    if (call->service) {
        call->fields = call->service->fields;
        call->cmd = command_create(NULL, call->id, NULL, NULL);
        return true;
    }
    if (taken.get || taken.post)
        return refuse_method(connection, taken.get, taken.post, err);
    for (size_t i = 0; games[i]; i++) {
        size_t length = strlen(games[i]->collection);
        if (strncmp(path + 1, games[i]->collection, length) != 0)
            continue;
        char *rest = path + 1 + length;
        if (!*rest || *rest == '/')
            return match_room(connection, games[i], rest + (*rest == '/'), call, err);
    }
    return refuse_path(err);
}

/* A query string has only text, so read it as the types that its fields declare. */
static void type_query(json_t *query, const struct field *fields)
{
    for (; fields && fields->name; fields++) {
        const char *text = field_text(query, fields->name, NULL);
        if (!text || (fields->type != FIELD_BOOLEAN && fields->type != FIELD_NUMBER))
            continue;
        json_t *value = json_loads(text, JSON_DECODE_ANY, NULL);
        if (value)
            json_object_set_new(query, fields->name, value);
    }
}

static bool take_large_body(struct connection *connection, struct call *call, struct error *err)
{
    struct server *server = connection->server;
    struct buffer *body = &connection->request->body;
    if (server->hall->held_bytes + body->size > (size_t)server->hall->limits.max_bodies_mb << 20)
        return error_set(err, ERR_UNAVAILABLE, "busy",
                         "too many large requests are waiting; try again shortly");
    call->body = *body;
    *body = (struct buffer){0};
    server->arriving_bytes -= call->body.size;
    call->cmd->hall = server->hall;
    call->cmd->held_bytes = call->body.size;
    server->hall->held_bytes += call->body.size;
    return true;
}

static void identify_sender(struct call *call)
{
    if (call->credentials.token[0])
        identities_resolve(&call->server->hall->identities, call->credentials.token, enter_hall,
                           call, 0);
    else
        enter_hall(call, 0, NULL, NULL);
}

static void parse_body(struct task *task)
{
    struct call *call = (struct call *)task;
    json_decref(call->cmd->args);
    call->cmd->args =
        fields_parse(call->body.data, call->body.size, &call->cmd->hall->limits, &call->error);
    if (call->cmd->args && call->cmd->key[0])
        command_digest(call->cmd);
}

static void body_parsed(struct task *task)
{
    struct call *call = (struct call *)task;
    buffer_free(&call->body);
    if (task_is_cancelled(task))
        error_format(&call->error, ERR_UNAVAILABLE, "stopping", "the server is stopping");
    if (!call->error.kind) {
        identify_sender(call);
        return;
    }
    command_fail(call->cmd, &call->error);
    free(call);
}

static bool read_arguments(struct connection *connection, struct call *call, struct error *err)
{
    struct request *request = connection->request;
    json_t *args;
    if (text_equal(request->method, "GET")) {
        args = json_incref(request->query);
        type_query(args, call->fields);
    } else if (json_object_size(request->query)) {
        return error_field(err, json_object_iter_key(json_object_iter(request->query)),
                           "send arguments in the JSON body, not in the address");
    } else if (request->body.size > SMALL_BODY_BYTES) {
        return take_large_body(connection, call, err);
    } else if (request->body.size) {
        args = fields_parse(request->body.data, request->body.size,
                            &connection->server->hall->limits, err);
        connection_free_buffer(connection, &request->body);
    } else {
        return true;
    }
    json_decref(call->cmd->args);
    call->cmd->args = args;
    return args;
}

static bool read_key(struct connection *connection, struct command *cmd, struct error *err)
{
    static const char name[] = "idempotency-key:";
    int length = lws_hdr_custom_length(connection->wsi, name, sizeof name - 1);
    if (length <= 0)
        return true;
    char key[KEY_MAX_BYTES + 8];
    if (lws_hdr_custom_copy(connection->wsi, key, sizeof key, name, sizeof name - 1) < 0 ||
        length > KEY_MAX_BYTES || !text_is_one_line(key))
        return error_field(err, "Idempotency-Key",
                           "Idempotency-Key must be at most %d printable characters",
                           KEY_MAX_BYTES);
    TEXT_COPY(cmd->key, key);
    return true;
}

static bool call_api(struct connection *connection, char *path, struct error *err)
{
    struct server *server = connection->server;
    struct call call = {.server = server};
    bool only_reads = text_equal(connection->request->method, "GET");
    if (!match(connection, path, &call, err))
        return false;
    struct command *cmd = call.cmd;
    assert(cmd);
    bool may_enter = !connection->is_embed || (call.enter == hall_query && embeds_may_query(cmd)) ||
                     embeds_refuse(err);
    if (!may_enter || !credentials_read(connection, only_reads, &call.credentials, err) ||
        !read_key(connection, cmd, err) || !read_arguments(connection, &call, err)) {
        command_fail(cmd, err);
        return false;
    }
    TEXT_COPY(cmd->address, connection->address);
    cmd->wants_view = true;
    cmd->reply = send_reply;
    cmd->has_hung_up = has_hung_up;
    cmd->context = server;
    cmd->ticket = connection->id;
    struct call *pending = xmemdup(&call, sizeof call);
    if (call.body.size) {
        pending->task = (struct task){parse_body, body_parsed};
        TEXT_COPY(pending->task.caller, cmd->address);
        pool_submit(server->hall->search, &pending->task);
    } else {
        identify_sender(pending);
    }
    return true;
}

static bool route(struct connection *connection, struct error *err)
{
    char *path = connection->request->path;
    path += embeds_note_path(connection, path);
    if (connection->server->hall->stopping)
        return error_set(err, ERR_UNAVAILABLE, "stopping", "the server is stopping");
    if (!connection_spend(connection, err))
        return false;
    if (text_equal(path, API_PREFIX "/ws"))
        return error_set(err, ERR_MALFORMED, "upgrade_required",
                         "open this address as a WebSocket");
    bool is_description = text_equal(path, API_PREFIX "/openapi.json");
    /* A node that is cut off may have missed a revocation. */
    if (!is_description && strncmp(path, API_PREFIX "/", sizeof API_PREFIX) == 0)
        return (heartbeat_has_lease(connection->server->hall) ||
                hall_check_serving(connection->server->hall, err)) &&
               call_api(connection, path + sizeof API_PREFIX - 1, err);
    if (!text_equal(connection->request->method, "GET"))
        return refuse_method(connection, true, false, err);
    /* A proxy may hide /metrics, so that has no second address. */
    if (connection->is_embed)
        return assets_serve(connection, path) || refuse_path(err);
    if (text_equal(path, "/healthz")) {
        if (!hall_check_serving(connection->server->hall, err))
            return false;
        http_respond(connection, &(struct response){200, "text/plain", NULL, "ok\n", 3});
        return true;
    }
    if (text_equal(path, "/metrics")) {
        struct buffer text = {0};
        metrics_write(connection->server, &text);
        http_respond(connection, &(struct response){200, "text/plain; version=0.0.4", NULL,
                                                    text.data, text.size});
        buffer_free(&text);
        return true;
    }
    return previews_serve(connection, path) ||
           assets_serve(connection, is_description ? "/openapi.json" : path) || refuse_path(err);
}

void routes_dispatch(struct connection *connection)
{
    struct error err;
    if (route(connection, &err))
        return;
    /* A preflight must succeed even where the request will not, or its page cannot read why. */
    bool is_preflight = lws_hdr_total_length(connection->wsi, WSI_TOKEN_ORIGIN) > 0;
    if (text_equal(connection->request->method, "OPTIONS") &&
        (err.kind == ERR_METHOD || is_preflight))
        http_respond(connection, &(struct response){204, .body = ""});
    else
        http_respond_error(connection, &err);
}
