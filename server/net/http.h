/* Reading HTTP requests and writing their answers. */
#pragma once

#include "server/net/connection.h"

enum request_stage {
    REQUEST_READING,
    REQUEST_READ, /* a chunked body has ended, and waits to be dispatched */
    REQUEST_WAITING,
    REQUEST_WRITING,
};

struct request {
    enum request_stage stage;
    const char *method; /* HEAD reads as GET */
    char *path;
    json_t *query;
    struct buffer body;
    struct error refusal; /* of a body that is still arriving; its kind is 0 if there is none */
    struct chunk_decoder *chunks; /* if the body is chunked */
    bool is_http_1_0, omits_body, closes, expects_body, has_received, was_completed;

    struct buffer extra_headers; /* added to whatever is answered */
    struct buffer output;        /* LWS_PRE spare bytes, then the whole response */
    size_t written;
};

struct response {
    int status;
    const char *content_type;
    const char *cache_control; /* NULL for no-store */
    const void *body;
    size_t size;
};

/* The library's callbacks, and so their results: non-zero closes the connection. */
int http_begin(struct connection *connection, const char *path);
int http_receive(struct connection *connection, const void *bytes, size_t size);
int http_complete(struct connection *connection);
int http_write(struct connection *connection);
void http_forget_request(struct connection *connection);
bool http_is_replying(const struct connection *connection);
/* True if the client of a waiting request has closed its end. */
bool http_has_hung_up(const struct connection *connection);

/* Answer the current request, once, now or later. */
void http_respond(struct connection *connection, const struct response *response);
void http_respond_json(struct connection *connection, int status, const json_t *json);
void http_respond_error(struct connection *connection, const struct error *err);
/* Adds a line to the coming answer. The value must hold no text from a user. */
#define http_add_header(connection, format, ...)                                                   \
    buffer_printf(&(connection)->request->extra_headers, format "\r\n", __VA_ARGS__)

/* Offers the coming answer as a download. `name` is any UTF-8. */
void http_offer_download(struct connection *connection, const char *name);

/* Writes `err` at once, after which the caller must close the connection. */
void http_refuse_and_close(struct connection *connection, const struct error *err);

/* Copies a header of the current request. False if it is absent or does not fit. */
bool http_header(struct connection *connection, enum lws_token_indexes token, char *value,
                 size_t size);
/* True if the header is `value`, in either case. */
bool http_header_is(struct connection *connection, enum lws_token_indexes token, const char *value);
