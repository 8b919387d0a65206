#include "server/net/listener.h"

#include "server/net/assets.h"
#include "server/net/handshake.h"
#include "server/net/http.h"
#include "server/net/tls.h"
#include "server/net/websocket.h"
#include "server/runtime/log.h"

#include <errno.h>
#include <netdb.h>
#include <sys/resource.h>

enum {
    OWN_DESCRIPTORS = 24,      /* about what the database and the loop hold */
    RESERVED_DESCRIPTORS = 16, /* so that accepting and opening files never fail */
};

/* Non-zero makes the library close the descriptor that it has just accepted. */
static int turn_away_if_full(struct server *server, int descriptor)
{
    static const char refusal[] =
        "HTTP/1.1 503 Service Unavailable\r\nRetry-After: 5\r\nConnection: close\r\n"
        "Content-Type: application/problem+json\r\n\r\n"
        "{\"status\":503,\"code\":\"too_many_connections\",\"detail\":\"the server is full; try "
        "again shortly\"}";
    if (descriptor < server->first_reserved_descriptor)
        return 0;
    char request[4096]; /* left unread, it would turn the close into a reset */
    recv(descriptor, request, sizeof request, MSG_DONTWAIT);
    if (!server->options->tls_key)
        send(descriptor, refusal, sizeof refusal - 1, MSG_DONTWAIT | MSG_NOSIGNAL);
    server->metrics.responses[5]++;
    return 1;
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    switch (reason) {
    case LWS_CALLBACK_FILTER_NETWORK_CONNECTION:
        return turn_away_if_full(lws_context_user(lws_get_context(wsi)), (int)(intptr_t)in);
    case LWS_CALLBACK_OPENSSL_LOAD_EXTRA_SERVER_VERIFY_CERTS:
        tls_attach(lws_context_user(lws_get_context(wsi)), user);
        return 0;
    case LWS_CALLBACK_RAW_ADOPT: /* what the library makes of CONNECT, and would keep for ever */
        return -1;
    case LWS_CALLBACK_HTTP:
        return http_begin(connection_of(wsi), in);
    case LWS_CALLBACK_HTTP_BODY:
        return http_receive(connection_of(wsi), in, size);
    case LWS_CALLBACK_HTTP_BODY_COMPLETION:
        return http_complete(connection_of(wsi));
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return http_write(connection_of(wsi));
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return websocket_confirm(connection_of(wsi), in);
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION:
        handshake_select_subprotocol();
        return 0;
    case LWS_CALLBACK_ESTABLISHED:
        return websocket_open(connection_of(wsi));
    case LWS_CALLBACK_RECEIVE:
        return websocket_receive(connection_of(wsi), in, size);
    case LWS_CALLBACK_RECEIVE_PONG:
        websocket_note_life(connection_of(wsi));
        return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return websocket_write(connection_of(wsi));
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY:
        connection_destroy(lws_get_opaque_user_data(wsi));
        return 0;
    default:
        return 0;
    }
}

static const struct lws_protocols protocols[] = {
    {.name = handshake_protocol_name,
     .callback = on_event,
     .rx_buffer_size = 512,
     .tx_packet_size = 128 << 10},
    {0},
};

/* Raises the limit on descriptors as far as needed, and returns the first that no connection may
 * have. The library's fd_limit_per_thread would do the same, but makes it search a list of all
 * connections on every event. */
static int reserve_descriptors(int64_t wanted)
{
    struct rlimit limit = {1024, 1024};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur =
        MIN_OF(limit.rlim_max, (rlim_t)wanted + OWN_DESCRIPTORS + RESERVED_DESCRIPTORS);
    setrlimit(RLIMIT_NOFILE, &limit);
    getrlimit(RLIMIT_NOFILE, &limit);
    return (int)limit.rlim_cur - RESERVED_DESCRIPTORS;
}

/* Resolves `host` and tries the port, because libwebsockets gives no reason when it cannot bind. */
static bool probe_address(const struct server_options *options, char numeric[NI_MAXHOST],
                          struct error *err)
{
    char port[16];
    snprintf(port, sizeof port, "%d", options->port);
    struct addrinfo *found;
    struct addrinfo hints = {.ai_family = strchr(options->host, ':') ? AF_INET6 : AF_INET,
                             .ai_socktype = SOCK_STREAM};
    int status = getaddrinfo(options->host, port, &hints, &found);
    if (status)
        return error_set(err, ERR_INVALID, "bad_host", "cannot resolve the host %s: %s",
                         options->host, gai_strerror(status));
    getnameinfo(found->ai_addr, found->ai_addrlen, numeric, NI_MAXHOST, NULL, 0, NI_NUMERICHOST);
    int probe = socket(found->ai_family, SOCK_STREAM, 0);
    bool ok = probe >= 0 &&
              setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
              bind(probe, found->ai_addr, found->ai_addrlen) == 0;
    if (!ok)
        error_format(err, ERR_UNAVAILABLE, "cannot_listen",
                     "cannot listen on %s port %s: %s; choose another with --host or --port",
                     options->host, port, strerror(errno));
    if (probe >= 0)
        close(probe);
    freeaddrinfo(found);
    return ok;
}

static void log_library_line(int level, const char *line)
{
    (void)level;
    log_error("libwebsockets: %.*s", (int)strcspn(line, "\n"), line);
}

bool server_listen(struct server *server, const struct server_options *options, struct hall *hall,
                   struct error *err)
{
    /* The library's own pings walk every connection each time, so the server sends its own. */
    static const lws_retry_bo_t no_library_pings = {0};
    static char host[NI_MAXHOST];
    server->options = options;
    if (!probe_address(options, host, err) ||
        (options->tls_key && !tls_read_certificate(server, err)))
        return false;
    hall->disconnect = websocket_disconnect;
    hall->context = server;
    server->hall = hall;
    server->assets = assets_load();
    server->first_reserved_descriptor = reserve_descriptors(hall->limits.max_connections);
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN | LWS_SERVER_OPTION_VALIDATE_UTF8 |
                   (strchr(host, ':') ? 0 : LWS_SERVER_OPTION_DISABLE_IPV6) |
                   (options->tls_key ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .ssl_cert_filepath = options->tls_certificate,
        .ssl_private_key_filepath = options->tls_key,
        .alpn = "http/1.1",
        .foreign_loops = (void *[]){&server->uv},
        .iface = strspn(host, "0.:") == strlen(host) ? NULL : host,
        .port = options->port,
        .protocols = protocols,
        .retry_and_idle_policy = &no_library_pings,
        .max_http_header_data = 16384,
        .keepalive_timeout = 60,
        .timeout_secs = 20,
        .gid = -1,
        .uid = -1,
        .user = server,
    };
    lws_set_log_level(LLL_ERR, log_library_line);
    server->context = lws_create_context(&info);
    server->vhost = server->context ? lws_create_vhost(server->context, &info) : NULL;
    if (!server->vhost)
        return error_set(err, ERR_UNAVAILABLE, "cannot_listen",
                         "libwebsockets did not start; is libwebsockets-evlib-uv installed?");
    /* From here on its errors are about clients' malformed requests, and could flood the log. */
    lws_set_log_level(0, NULL);
    websocket_start_pings(server);
    return true;
}

void listener_reload(struct server *server)
{
    struct error err;
    if (server->certificate && !tls_read_certificate(server, &err))
        log_error("%s; the certificate that was read before stays in use", err.detail);
}

int server_port(const struct server *server)
{
    return lws_get_vhost_listen_port(server->vhost);
}

void listener_close(struct server *server)
{
    if (server->context) {
        /* On a foreign loop, the first call closes the library's handles and the second frees it.
         */
        lws_context_destroy(server->context);
        for (int i = 0; i < 4; i++)
            uv_run(&server->uv, UV_RUN_NOWAIT);
        lws_context_destroy(server->context);
        server->context = NULL;
    }
    assets_free(server->assets);
    SSL_CTX_free(server->certificate);
}
