#include "server/net/handshake.h"

#include "engine/base/text.h"
#include "server/net/embeds.h"
#include "server/net/http.h"

#include <sodium.h>

enum { KEY_BYTES = 16, LIST_SIZE = 127 /* the most of a list that the library reads */ };

char handshake_protocol_name[64];

/* Both name the one protocol that the socket speaks. */
static const char *const subprotocols[] = {"gridhall", "json", NULL};

static bool has_key(struct connection *connection)
{
    char text[32];
    unsigned char key[KEY_BYTES];
    size_t size;
    return http_header(connection, WSI_TOKEN_KEY, text, sizeof text) &&
           sodium_base642bin(key, sizeof key, text, strlen(text), NULL, &size, NULL,
                             sodium_base64_VARIANT_ORIGINAL) == 0 &&
           size == KEY_BYTES;
}

/* Takes one of our names if it is offered, and else the first. Reads as the library will. */
static bool take_offered_name(struct connection *connection)
{
    char list[LIST_SIZE], name[sizeof handshake_protocol_name];
    if (!http_header(connection, WSI_TOKEN_PROTOCOL, list, sizeof list))
        return false;
    struct lws_tokenize tokens;
    lws_tokenize_init(&tokens, list,
                      LWS_TOKENIZE_F_COMMA_SEP_LIST | LWS_TOKENIZE_F_MINUS_NONTERM |
                          LWS_TOKENIZE_F_DOT_NONTERM | LWS_TOKENIZE_F_RFC7230_DELIMS);
    tokens.len = strlen(list);
    handshake_protocol_name[0] = '\0';
    while (text_index(subprotocols, handshake_protocol_name) < 0) {
        lws_tokenize_elem kind = lws_tokenize(&tokens);
        if (kind == LWS_TOKZE_DELIMITER)
            continue;
        if (kind != LWS_TOKZE_TOKEN || lws_tokenize_cstr(&tokens, name, sizeof name))
            break;
        if (!handshake_protocol_name[0] || text_index(subprotocols, name) >= 0)
            TEXT_COPY(handshake_protocol_name, name);
    }
    return handshake_protocol_name[0];
}

bool handshake_check(struct connection *connection, struct error *err)
{
    char path[64], options[LIST_SIZE];
    if (!http_header(connection, WSI_TOKEN_GET_URI, path, sizeof path) ||
        !text_equal(path + embeds_note_path(connection, path), "/api/v1/ws"))
        return error_set(err, ERR_NOT_FOUND, "not_found", "the WebSocket is at /api/v1/ws");
    if (!http_header_is(connection, WSI_TOKEN_VERSION, "13"))
        return error_set(err, ERR_UPGRADE_REQUIRED, "bad_upgrade",
                         "Sec-WebSocket-Version must be 13");
    http_header(connection, WSI_TOKEN_CONNECTION, options, sizeof options);
    if (!strcasestr(options, "upgrade") || !has_key(connection) ||
        !lws_hdr_total_length(connection->wsi, WSI_TOKEN_HOST) ||
        !http_header_is(connection, WSI_TOKEN_HTTP, "HTTP/1.1"))
        return error_set(err, ERR_MALFORMED, "bad_upgrade",
                         "a WebSocket opens with HTTP/1.1, Host, Connection: Upgrade and a "
                         "Sec-WebSocket-Key of 16 bytes");
    return !lws_hdr_total_length(connection->wsi, WSI_TOKEN_PROTOCOL) ||
           take_offered_name(connection) ||
           error_set(
               err, ERR_MALFORMED, "bad_upgrade",
               "Sec-WebSocket-Protocol must be a short list of names; offer gridhall, or none");
}

void handshake_select_subprotocol(void)
{
    /* With an empty name, the library answers without selecting any. */
    if (text_index(subprotocols, handshake_protocol_name) < 0)
        handshake_protocol_name[0] = '\0';
}
