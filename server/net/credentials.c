#include "server/net/credentials.h"

#include "engine/base/text.h"
#include "server/net/http.h"

#include <strings.h>

#define SESSION_COOKIE "gridhall"
#define URL_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/:._~[]-"

enum {
    COOKIE_LIFETIME_S = 400 * 24 * 60 * 60,
    COOKIE_NAME_SIZE = sizeof SESSION_COOKIE + ID_SIZE,
    ORIGIN_SIZE = 300,
    PREFIX_SIZE = 200,
};

/* `name` is in lower case and ends in a colon. False unless the peer is a trusted proxy. */
static bool read_forwarded(struct connection *connection, const char *name, char *value,
                           size_t size)
{
    return connection->is_proxy &&
           lws_hdr_custom_copy(connection->wsi, value, (int)size, name, (int)strlen(name)) > 0;
}

void credentials_note_address(struct connection *connection)
{
    if (connection->address[0] && !connection->is_proxy)
        return;
    const struct address_ranges *proxies = &connection->server->options->proxies;
    char peer[ADDRESS_SIZE] = "", forwarded_for[16384];
    lws_get_peer_simple(connection->wsi, peer, sizeof peer);
    connection->is_proxy = proxies_trust(proxies, peer);
    http_header(connection, WSI_TOKEN_X_FORWARDED_FOR, forwarded_for, sizeof forwarded_for);
    proxies_find_client(proxies, peer, forwarded_for, connection->address,
                        sizeof connection->address);
}

static void read_host(struct connection *connection, char host[ORIGIN_SIZE])
{
    if (!read_forwarded(connection, "x-forwarded-host:", host, ORIGIN_SIZE))
        http_header(connection, WSI_TOKEN_HOST, host, ORIGIN_SIZE);
}

static bool is_secure(struct connection *connection)
{
    char scheme[16];
    return read_forwarded(connection, "x-forwarded-proto:", scheme, sizeof scheme)
               ? text_equal(scheme, "https")
               : lws_is_ssl(connection->wsi);
}

/* The path under which a proxy serves the site, or else "/". */
static const char *read_prefix(struct connection *connection, char prefix[PREFIX_SIZE])
{
    return read_forwarded(connection, "x-forwarded-prefix:", prefix, PREFIX_SIZE) &&
                   prefix[0] == '/' && !prefix[strspn(prefix, URL_CHARACTERS)]
               ? prefix
               : "/";
}

bool credentials_site_url(struct connection *connection, struct buffer *url)
{
    char host[ORIGIN_SIZE], forwarded[PREFIX_SIZE];
    read_host(connection, host);
    if (!host[0] || host[strspn(host, URL_CHARACTERS)] || strchr(host, '/'))
        return false;
    const char *prefix = read_prefix(connection, forwarded);
    int length = (int)strlen(prefix);
    buffer_printf(url, "%s://%s%.*s", is_secure(connection) ? "https" : "http", host,
                  length - (prefix[length - 1] == '/'), prefix);
    return true;
}

static bool is_from_another_origin(struct connection *connection)
{
    if (!lws_hdr_total_length(connection->wsi, WSI_TOKEN_ORIGIN))
        return false;
    char origin[ORIGIN_SIZE], host[ORIGIN_SIZE];
    http_header(connection, WSI_TOKEN_ORIGIN, origin, sizeof origin);
    read_host(connection, host);
    const char *authority = strstr(origin, "://");
    return !authority || strcasecmp(authority + 3, host) != 0;
}

static bool is_from_allowed_origin(struct connection *connection, char origin[ORIGIN_SIZE])
{
    if (!http_header(connection, WSI_TOKEN_ORIGIN, origin, ORIGIN_SIZE) ||
        origin[strspn(origin, URL_CHARACTERS)])
        return false;
    const char *list = connection->server->options->cors_origins;
    for (size_t length; list += strspn(list, ", "), (length = strcspn(list, ", "));
         list += length) {
        size_t compared = length - (list[length - 1] == '/');
        if (list[0] == '*' ||
            (strlen(origin) == compared && strncasecmp(list, origin, compared) == 0))
            return true;
    }
    return false;
}

void credentials_allow_origin(struct connection *connection)
{
    char origin[ORIGIN_SIZE];
    if (!connection->server->options->cors_origins[0])
        return;
    http_add_header(connection, "Vary: %s", "Origin");
    if (!is_from_allowed_origin(connection, origin))
        return;
    http_add_header(connection, "Access-Control-Allow-Origin: %s", origin);
    http_add_header(
        connection, "%s",
        text_equal(connection->request->method, "OPTIONS")
            ? "Access-Control-Allow-Methods: GET, POST\r\nAccess-Control-Max-Age: 7200\r\n"
              "Access-Control-Allow-Headers: Authorization, Content-Type, Idempotency-Key"
            : "Access-Control-Expose-Headers: Retry-After, Content-Disposition");
}

/* Browsers send a host's cookies to all its ports, so each site names its own. */
static void name_cookie(const struct connection *connection, char name[COOKIE_NAME_SIZE])
{
    snprintf(name, COOKIE_NAME_SIZE, SESSION_COOKIE "-%s", connection->server->hall->site_id);
}

/* A cookie with the bare name, from format 1, is all that its holder has to their games. */
static void read_cookie(struct connection *connection, struct credentials *found)
{
    char cookies[16384], own_name[COOKIE_NAME_SIZE], *rest = cookies;
    http_header(connection, WSI_TOKEN_HTTP_COOKIE, cookies, sizeof cookies);
    name_cookie(connection, own_name);
    bool is_own = false;
    for (char *value; !is_own && (value = strtok_r(rest, "; ,", &rest));) {
        const char *name = strsep(&value, "=");
        is_own = text_equal(name, own_name);
        if (is_own || (!found->token[0] && text_equal(name, SESSION_COOKIE)))
            TEXT_COPY(found->token, value);
    }
    found->from_cookie = found->token[0];
}

bool credentials_read(struct connection *connection, bool only_reads, struct credentials *found,
                      struct error *err)
{
    *found = (struct credentials){0};
    char authorization[256], origin[ORIGIN_SIZE];
    http_header(connection, WSI_TOKEN_HTTP_AUTHORIZATION, authorization, sizeof authorization);
    /* Another scheme, such as Basic, is meant for a proxy in front. */
    if (!connection->is_embed && strncasecmp(authorization, "Bearer ", 7) == 0)
        TEXT_COPY(found->token, authorization + 7 + strspn(authorization + 7, " "));
    bool is_foreign = is_from_another_origin(connection);
    if (found->token[0] || (is_foreign && is_from_allowed_origin(connection, origin)))
        return true;
    if (!connection->is_embed)
        read_cookie(connection, found);
    return !is_foreign || (only_reads && !found->from_cookie) ||
           error_set(err, ERR_FORBIDDEN, "bad_origin",
                     "Origin does not match Host: a proxy must pass on the Host header, and "
                     "another site must be in --cors-origins");
}

void credentials_set_cookie(struct connection *connection, const char *token)
{
    char prefix[PREFIX_SIZE], name[COOKIE_NAME_SIZE];
    name_cookie(connection, name);
    http_add_header(connection, "Set-Cookie: %s=%s; Path=%s; Max-Age=%d; HttpOnly; SameSite=Lax%s",
                    name, token, read_prefix(connection, prefix), token[0] ? COOKIE_LIFETIME_S : 0,
                    is_secure(connection) ? "; Secure" : "");
}
