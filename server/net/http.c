#include "server/net/http.h"

#include "engine/base/text.h"
#include "server/net/body.h"
#include "server/net/credentials.h"
#include "server/net/routes.h"

#include <ctype.h>
#include <errno.h>
#include <strings.h>
#include <sys/socket.h>
#include <time.h>

enum {
    ANSWER_TIMEOUT_S = 180,
    TRANSFER_TIMEOUT_S = 30,
    WRITE_SIZE = 64 << 10,
};

static const char *reason_phrase(int status)
{
    static const struct {
        int status;
        const char *phrase;
    } phrases[] = {
        {200, "OK"},
        {201, "Created"},
        {202, "Accepted"},
        {204, "No Content"},
        {304, "Not Modified"},
        {400, "Bad Request"},
        {401, "Unauthorized"},
        {403, "Forbidden"},
        {404, "Not Found"},
        {405, "Method Not Allowed"},
        {409, "Conflict"},
        {413, "Content Too Large"},
        {415, "Unsupported Media Type"},
        {422, "Unprocessable Content"},
        {426, "Upgrade Required"},
        {429, "Too Many Requests"},
        {501, "Not Implemented"},
        {503, "Service Unavailable"},
    };
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        if (phrases[i].status == status)
            return phrases[i].phrase;
    return "Internal Server Error";
}

bool http_header(struct connection *connection, enum lws_token_indexes token, char *value,
                 size_t size)
{
    value[0] = '\0';
    if (lws_hdr_copy(connection->wsi, value, (int)size, token) <= 0)
        return false;
    size_t start = strspn(value, " \t"), end = strlen(value);
    while (end > start && isblank((unsigned char)value[end - 1]))
        end--;
    memmove(value, value + start, end - start);
    value[end - start] = '\0';
    return true;
}

bool http_header_is(struct connection *connection, enum lws_token_indexes token, const char *value)
{
    char found[32];
    return http_header(connection, token, found, sizeof found) && strcasecmp(found, value) == 0;
}

void http_forget_request(struct connection *connection)
{
    struct request *request = connection->request;
    if (!request)
        return;
    free(request->path);
    free(request->chunks);
    json_decref(request->query);
    connection_free_buffer(connection, &request->body);
    buffer_free(&request->extra_headers);
    buffer_free(&request->output);
    free(request);
    connection->request = NULL;
}

bool http_is_replying(const struct connection *connection)
{
    return connection->request && connection->request->stage != REQUEST_READING;
}

/* The library cannot tell, since a connection is not read while its request waits. */
bool http_has_hung_up(const struct connection *connection)
{
    char byte;
    ssize_t size = recv(lws_get_socket_fd(connection->wsi), &byte, 1, MSG_PEEK | MSG_DONTWAIT);
    return size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR);
}

void http_offer_download(struct connection *connection, const char *name)
{
    struct buffer plain = {0}, encoded = {0};
    for (const unsigned char *byte = (const unsigned char *)name; *byte; byte++) {
        bool is_plain = isalnum(*byte) || strchr("._-", *byte);
        buffer_append(&plain, is_plain ? (const char *)byte : "_", 1);
        buffer_printf(&encoded, is_plain ? "%c" : "%%%02X", *byte);
    }
    if (plain.size == encoded.size)
        http_add_header(connection, "Content-Disposition: attachment; filename=\"%s\"", name);
    else
        http_add_header(connection,
                        "Content-Disposition: attachment; filename=\"%s\"; filename*=UTF-8''%s",
                        plain.data, encoded.data);
    buffer_free(&plain);
    buffer_free(&encoded);
}

static const char *date_line(void)
{
    static time_t written;
    static char line[64];
    time_t now = time(NULL);
    if (now != written)
        strftime(line, sizeof line, "Date: %a, %d %b %Y %H:%M:%S GMT\r\n",
                 gmtime_r(&now, &(struct tm){0}));
    written = now;
    return line;
}

static void compose(struct request *request, const struct response *response)
{
    struct buffer *output = &request->output;
    buffer_append(output, (char[LWS_PRE]){0}, LWS_PRE);
    buffer_printf(output,
                  "HTTP/1.1 %d %s\r\nCache-Control: %s\r\nX-Content-Type-Options: nosniff\r\n",
                  response->status, reason_phrase(response->status),
                  response->cache_control ? response->cache_control : "no-store");
    buffer_append_text(output, date_line());
    if (response->content_type)
        buffer_printf(output, "Content-Type: %s\r\n", response->content_type);
    if (response->status != 204 && response->status != 304)
        buffer_printf(output, "Content-Length: %zu\r\n", response->size);
    if (request->closes)
        buffer_append_text(output, "Connection: close\r\n");
    buffer_append(output, request->extra_headers.data, request->extra_headers.size);
    buffer_append_text(output, "\r\n");
    if (!request->omits_body)
        buffer_append(output, response->body, response->size);
    request->written = LWS_PRE;
}

static void allow_reading(struct lws *wsi, bool allowed)
{
    lws_rx_flow_control(wsi, LWS_RXFLOW_REASON_USER_BOOL | LWS_RXFLOW_REASON_APPLIES |
                                 LWS_RXFLOW_REASON_FLAG_PROCESS_NOW |
                                 (allowed ? LWS_RXFLOW_REASON_APPLIES_ENABLE_BIT : 0));
}

void http_respond(struct connection *connection, const struct response *response)
{
    compose(connection->request, response);
    connection->server->metrics.responses[response->status / 100]++;
    connection->request->stage = REQUEST_WRITING;
    if (connection->socket)
        return;
    /* The library serves no writes on a connection that may not read. */
    allow_reading(connection->wsi, true);
    lws_set_timeout(connection->wsi, PENDING_TIMEOUT_HTTP_CONTENT, TRANSFER_TIMEOUT_S);
    lws_callback_on_writable(connection->wsi);
}

static void respond_with_json(struct connection *connection, int status, const char *type,
                              const json_t *json)
{
    char *text = json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(15));
    http_respond(connection, &(struct response){status, type, NULL, text, strlen(text)});
    free(text);
}

void http_respond_json(struct connection *connection, int status, const json_t *json)
{
    respond_with_json(connection, status, "application/json", json);
}

void http_respond_error(struct connection *connection, const struct error *err)
{
    int status = (int)err->kind;
    if (err->kind == ERR_RATE_LIMITED || err->kind == ERR_UNAVAILABLE)
        http_add_header(connection, "Retry-After: %d", MAX_OF(err->retry_after_s, 1));
    if (err->kind == ERR_UNAUTHENTICATED)
        http_add_header(connection, "WWW-Authenticate: %s", "Bearer");
    if (err->kind == ERR_UPGRADE_REQUIRED)
        http_add_header(connection, "Connection: Upgrade\r\nUpgrade: websocket\r\n%s",
                        "Sec-WebSocket-Version: 13");
    json_t *problem = json_pack("{s:s, s:s, s:i}", "type", "about:blank", "title",
                                reason_phrase(status), "status", status);
    json_object_update_new(problem, error_to_json(err));
    respond_with_json(connection, status, "application/problem+json", problem);
    json_decref(problem);
}

void http_refuse_and_close(struct connection *connection, const struct error *err)
{
    http_forget_request(connection);
    struct request *request = connection->request = xcalloc(1, sizeof *request);
    request->closes = true;
    http_respond_error(connection, err);
    lws_write(connection->wsi, (unsigned char *)request->output.data + LWS_PRE,
              request->output.size - LWS_PRE, LWS_WRITE_HTTP_HEADERS);
    http_forget_request(connection);
}

static void dispatch(struct connection *connection)
{
    struct request *request = connection->request;
    if (request->refusal.kind) {
        http_respond_error(connection, &request->refusal);
        return;
    }
    request->stage = REQUEST_WAITING;
    lws_set_timeout(connection->wsi, PENDING_TIMEOUT_HTTP_CONTENT, ANSWER_TIMEOUT_S);
    routes_dispatch(connection);
    /* Left readable, a connection whose client has gone would wake the loop without pause. */
    if (request->stage == REQUEST_WAITING)
        allow_reading(connection->wsi, false);
}

/* The library cannot read what is pipelined behind a body, so the answer says that the connection
 * ends. It tells only whether some connection has unread input, but a needless close is harmless.
 */
static void close_if_pipelined(struct connection *connection)
{
    static const char line[] = "Connection: close\r\n";
    struct request *request = connection->request;
    if (request->closes || !request->expects_body ||
        lws_service_adjust_timeout(connection->server->context, 1, 0))
        return;
    struct buffer *output = &request->output;
    size_t at = LWS_PRE + strcspn(output->data + LWS_PRE, "\n") + 1, rest = output->size - at;
    buffer_append_text(output, line);
    memmove(output->data + at + sizeof line - 1, output->data + at, rest);
    memcpy(output->data + at, line, sizeof line - 1);
    request->closes = true;
}

static bool write_output(struct connection *connection, size_t most)
{
    struct request *request = connection->request;
    /* Before close_if_pipelined(), whose call to the library acts on timeouts that are due. */
    lws_set_timeout(connection->wsi, PENDING_TIMEOUT_HTTP_CONTENT, TRANSFER_TIMEOUT_S);
    if (request->written == LWS_PRE)
        close_if_pipelined(connection);
    size_t size = MIN_OF(request->output.size - request->written, most);
    unsigned char *bytes = (unsigned char *)request->output.data + request->written;
    request->written += size;
    return !size || lws_write(connection->wsi, bytes, size, LWS_WRITE_HTTP) >= 0;
}

int http_write(struct connection *connection)
{
    struct request *request = connection->request;
    if (request && request->stage == REQUEST_READ) {
        dispatch(connection);
        return 0;
    }
    if (!request || request->stage != REQUEST_WRITING)
        return 0;
    struct lws *wsi = connection->wsi;
    if (!write_output(connection, WRITE_SIZE))
        return -1;
    /* A kept connection is handed back even with bytes unsent: the library then starts on the next
     * request as the last of them leaves, before the client can send one. */
    bool closes = request->closes;
    if (request->written < request->output.size || (closes && lws_partial_buffered(wsi))) {
        lws_callback_on_writable(wsi);
        return 0;
    }
    http_forget_request(connection);
    return closes || lws_http_transaction_completed(wsi) ? -1 : 0;
}

static const char *method_of(struct lws *wsi)
{
    static const struct {
        enum lws_token_indexes token;
        const char *name;
    } methods[] = {
        {WSI_TOKEN_GET_URI, "GET"},         {WSI_TOKEN_HEAD_URI, "GET"},
        {WSI_TOKEN_POST_URI, "POST"},       {WSI_TOKEN_PUT_URI, "PUT"},
        {WSI_TOKEN_PATCH_URI, "PATCH"},     {WSI_TOKEN_DELETE_URI, "DELETE"},
        {WSI_TOKEN_OPTIONS_URI, "OPTIONS"},
    };
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (lws_hdr_total_length(wsi, methods[i].token))
            return methods[i].name;
    return "CONNECT";
}

static json_t *read_query(struct lws *wsi)
{
    json_t *query = json_object();
    char pair[16384];
    for (int i = 0; lws_hdr_copy_fragment(wsi, pair, sizeof pair, WSI_TOKEN_HTTP_URI_ARGS, i) >= 0;
         i++) {
        text_make_printable(pair);
        char *value = pair + strcspn(pair, "=");
        if (*value)
            *value++ = '\0';
        if (*value)
            json_object_set_new(query, pair, json_string(value));
    }
    return query;
}

static bool check_host(struct connection *connection, struct error *err)
{
    struct lws *wsi = connection->wsi;
    bool is_missing =
        !lws_hdr_total_length(wsi, WSI_TOKEN_HOST) && !connection->request->is_http_1_0;
    return (!is_missing && !lws_hdr_fragment_length(wsi, WSI_TOKEN_HOST, 1)) ||
           error_set(err, ERR_MALFORMED, "bad_host", "send exactly one Host header");
}

int http_begin(struct connection *connection, const char *path)
{
    if (connection->request)
        return -1;
    struct lws *wsi = connection->wsi;
    struct request *request = connection->request = xcalloc(1, sizeof *request);
    request->method = method_of(wsi);
    request->omits_body = lws_hdr_total_length(wsi, WSI_TOKEN_HEAD_URI) > 0;
    request->is_http_1_0 = !http_header_is(connection, WSI_TOKEN_HTTP, "HTTP/1.1");
    request->closes =
        request->is_http_1_0 || http_header_is(connection, WSI_TOKEN_CONNECTION, "close");
    request->path = xstrdup(path);
    request->query = read_query(wsi);
    credentials_note_address(connection);
    credentials_allow_origin(connection);

    struct error err;
    if (!check_host(connection, &err) || !body_expect(connection, &err)) {
        request->closes = true;
        http_respond_error(connection, &err);
    } else if (!request->expects_body) {
        dispatch(connection);
    } else if (body_awaits_continue(connection)) {
        static const char line[] = "HTTP/1.1 100 Continue\r\n\r\n";
        unsigned char padded[LWS_PRE + sizeof line];
        memcpy(padded + LWS_PRE, line, sizeof line);
        return lws_write(wsi, padded + LWS_PRE, sizeof line - 1, LWS_WRITE_HTTP) < 0 ? -1 : 0;
    }
    return 0;
}

/* For a request that was pipelined behind another, the library passes the request's own first line
 * as the start of its body. */
static bool is_own_first_line(const struct request *request, const char *bytes, size_t size)
{
    char start[16];
    size_t length = (size_t)snprintf(start, sizeof start, "%s /", request->method);
    return memcmp(bytes, start, MIN_OF(size, length)) == 0;
}

int http_receive(struct connection *connection, const void *bytes, size_t size)
{
    struct request *request = connection->request;
    if (!request)
        return -1;
    if (request->stage != REQUEST_READING)
        return 0;
    if (!request->has_received && is_own_first_line(request, bytes, size)) {
        struct error err;
        error_format(&err, ERR_UNAVAILABLE, "pipelined_body",
                     "a request with a body cannot be pipelined; send it again by itself");
        http_refuse_and_close(connection, &err);
        return -1;
    }
    request->has_received = true;
    if (body_receive(connection, bytes, size)) {
        /* Not dispatched from here, since the library then shortens the time for an answer. */
        request->stage = REQUEST_READ;
        lws_callback_on_writable(connection->wsi);
    }
    return 0;
}

int http_complete(struct connection *connection)
{
    struct request *request = connection->request;
    if (!request)
        return -1;
    /* With another request pipelined behind this body, the library repeats this call for ever.
     * This one has run, so its answer goes out before the connection closes. */
    if (request->was_completed) {
        if (request->stage == REQUEST_WRITING)
            write_output(connection, SIZE_MAX);
        return -1;
    }
    request->was_completed = true;
    if (request->stage == REQUEST_READING) {
        body_complete(connection);
        dispatch(connection);
    }
    return 0;
}
