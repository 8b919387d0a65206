#include "server/net/body.h"

#include "engine/base/text.h"
#include "server/net/chunks.h"
#include "server/net/http.h"

enum { DRAINED_EXCESS = 256 << 20 };

static int64_t most_bytes(const struct connection *connection)
{
    return connection->server->hall->limits.max_body_kb * 1024;
}

static void refuse_size(struct connection *connection)
{
    error_format(&connection->request->refusal, ERR_TOO_LARGE, "too_large",
                 "the body may have at most %lld bytes", (long long)most_bytes(connection));
}

static void collect(void *context, const char *bytes, size_t size)
{
    struct connection *connection = context;
    struct request *request = connection->request;
    if (!request->refusal.kind && (int64_t)(request->body.size + size) > most_bytes(connection))
        refuse_size(connection);
    if (request->refusal.kind ||
        !connection_buffer(connection, &request->body, bytes, size, &request->refusal))
        connection_free_buffer(connection, &request->body);
}

static bool expect_chunks(struct connection *connection, struct error *err)
{
    struct request *request = connection->request;
    if (lws_hdr_total_length(connection->wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH) ||
        request->is_http_1_0)
        return error_set(err, ERR_MALFORMED, "bad_length",
                         "Transfer-Encoding needs HTTP/1.1, and no Content-Length");
    if (!http_header_is(connection, WSI_TOKEN_HTTP_TRANSFER_ENCODING, "chunked"))
        return error_set(err, ERR_NOT_IMPLEMENTED, "bad_coding",
                         "the only Transfer-Encoding that is read is chunked");
    /* The library never learns where the chunks end, so it cannot find a next request. */
    request->closes = true;
    request->expects_body = request->method[0] == 'P';
    if (request->expects_body)
        request->chunks = chunks_create(collect, connection);
    return true;
}

static bool expect_length(struct connection *connection, struct error *err)
{
    char text[32];
    int64_t length;
    if (!http_header(connection, WSI_TOKEN_HTTP_CONTENT_LENGTH, text, sizeof text) ||
        !text_to_int64(text, &length) || length < 0)
        return error_set(err, ERR_MALFORMED, "bad_length", "Content-Length must be one number");
    connection->request->expects_body = length > 0;
    if (length <= most_bytes(connection))
        return true;
    refuse_size(connection);
    *err = connection->request->refusal;
    return length - most_bytes(connection) < DRAINED_EXCESS && !body_awaits_continue(connection);
}

bool body_expect(struct connection *connection, struct error *err)
{
    struct request *request = connection->request;
    if (lws_hdr_total_length(connection->wsi, WSI_TOKEN_HTTP_CONTENT_ENCODING) &&
        !http_header_is(connection, WSI_TOKEN_HTTP_CONTENT_ENCODING, "identity")) {
        http_add_header(connection, "Accept-Encoding: %s", "identity");
        error_format(&request->refusal, ERR_UNSUPPORTED_CODING, "bad_coding",
                     "send the body uncompressed, with no Content-Encoding");
    }
    if (lws_hdr_total_length(connection->wsi, WSI_TOKEN_HTTP_TRANSFER_ENCODING))
        return expect_chunks(connection, err);
    if (lws_hdr_total_length(connection->wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH))
        return expect_length(connection, err);
    /* The library would take what follows a POST without a length as its body. */
    request->closes |= request->method[0] == 'P';
    return true;
}

bool body_awaits_continue(struct connection *connection)
{
    return !connection->request->is_http_1_0 &&
           http_header_is(connection, WSI_TOKEN_HTTP_EXPECT, "100-continue");
}

bool body_receive(struct connection *connection, const char *bytes, size_t size)
{
    struct request *request = connection->request;
    if (request->chunks)
        return chunks_decode(request->chunks, bytes, size, &request->refusal);
    collect(connection, bytes, size);
    return false;
}

void body_complete(struct connection *connection)
{
    /* The library reads at most 100 MB of a body that has no length. */
    struct request *request = connection->request;
    if (request->chunks && !request->refusal.kind)
        error_format(&request->refusal, ERR_TOO_LARGE, "too_large",
                     "a body of over 100 MB needs a Content-Length");
}
