#include "server/webhooks/courier.h"

#include "engine/base/text.h"
#include "generated/libcurl.h"
#include "server/webhooks/reach.h"
#include "server/webhooks/signature.h"

#include <inttypes.h>
#include <netinet/in.h>
#include <pthread.h>
#include <stdio.h>

enum { LONGEST_ANSWER_BYTES = 64 << 10, IDLE_CONNECTIONS = 64 };

struct courier {
    struct loop *loop;
    const struct address_ranges *allowed;
    CURLM *transfers;
    pthread_t thread;
    struct link under_way; /* the thread's own */

    pthread_mutex_t lock; /* for the rest */
    struct link arrivals;
    bool stops;
};

/* Every connection starts here, after any look-up, so no name or spelling gets round it. */
static curl_socket_t open_socket(void *context, curlsocktype purpose, struct curl_sockaddr *target)
{
    (void)purpose;
    struct post *post = context;
    const char *raw = (const char *)&target->addr;
    struct ip_address address = {0};
    if (target->family == AF_INET)
        address = ip_address_from_ipv4(raw + offsetof(struct sockaddr_in, sin_addr));
    else if (target->family == AF_INET6)
        memcpy(&address, raw + offsetof(struct sockaddr_in6, sin6_addr), sizeof address);
    if (!webhook_may_reach(address, post->allowed)) {
        post->was_blocked = true;
        return CURL_SOCKET_BAD;
    }
    post->has_connected = true;
    return socket(target->family, target->socktype | SOCK_CLOEXEC, target->protocol);
}

/* The body is read only so that the connection can be used again. */
static size_t discard_answer(const char *bytes, size_t size, size_t count, void *context)
{
    (void)bytes;
    struct post *post = context;
    post->answer_bytes += size * count;
    return post->answer_bytes > LONGEST_ANSWER_BYTES ? 0 : size * count;
}

static struct curl_slist *add_header(struct curl_slist *headers, const char *name,
                                     const char *value)
{
    char line[128];
    snprintf(line, sizeof line, "%s: %s", name, value);
    headers = curl_slist_append(headers, line);
    if (!headers)
        abort();
    return headers;
}

static struct curl_slist *make_headers(const struct post *post, int64_t now_s)
{
    char timestamp[24], signature[WEBHOOK_SIGNATURE_SIZE];
    snprintf(timestamp, sizeof timestamp, "%" PRId64, now_s);
    webhook_sign(post->secret, post->id, now_s, post->body, signature);
    struct curl_slist *headers = add_header(NULL, "Content-Type", "application/json");
    headers = add_header(headers, "webhook-id", post->id);
    headers = add_header(headers, "webhook-timestamp", timestamp);
    return add_header(headers, "webhook-signature", signature);
}

static CURL *make_transfer(struct post *post)
{
    CURL *transfer = curl_easy_init();
    /* libcurl follows no redirect unless it is told to. A proxy from the environment would be the
     * address that is judged. Without QUICK_EXIT, a look-up that hangs would hold up all posts. */
    if (!transfer || curl_easy_setopt(transfer, CURLOPT_PROTOCOLS_STR, "http,https") ||
        curl_easy_setopt(transfer, CURLOPT_PROXY, "") ||
        curl_easy_setopt(transfer, CURLOPT_OPENSOCKETFUNCTION, open_socket) ||
        curl_easy_setopt(transfer, CURLOPT_OPENSOCKETDATA, post) ||
        curl_easy_setopt(transfer, CURLOPT_QUICK_EXIT, 1L) ||
        curl_easy_setopt(transfer, CURLOPT_NOSIGNAL, 1L) ||
        curl_easy_setopt(transfer, CURLOPT_TIMEOUT_MS, (long)POST_TIMEOUT_MS) ||
        curl_easy_setopt(transfer, CURLOPT_URL, post->url) ||
        curl_easy_setopt(transfer, CURLOPT_USERAGENT, "gridhall") ||
        curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, (struct curl_slist *)post->headers) ||
        curl_easy_setopt(transfer, CURLOPT_POSTFIELDS, post->body) ||
        curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, discard_answer) ||
        curl_easy_setopt(transfer, CURLOPT_WRITEDATA, post) ||
        curl_easy_setopt(transfer, CURLOPT_PRIVATE, post))
        abort();
    return transfer;
}

static const char *name_failure(const struct post *post, CURLcode code)
{
    switch (code) {
    case CURLE_ABORTED_BY_CALLBACK:
        return "stopped";
    case CURLE_COULDNT_RESOLVE_HOST:
        return "unknown_host";
    case CURLE_OPERATION_TIMEDOUT:
        return "timeout";
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CONNECT_ERROR:
        return "tls";
    default:
        return post->was_blocked && !post->has_connected ? "not_public" : "connection";
    }
}

static void report(struct loop_message *message)
{
    struct post *post = CONTAINER_OF(message, struct post, message);
    post->done(post);
}

static void finish(struct courier *courier, struct post *post, CURLcode code)
{
    long status = 0;
    curl_off_t duration_us = 0;
    curl_easy_getinfo(post->transfer, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(post->transfer, CURLINFO_TOTAL_TIME_T, &duration_us);
    post->status = (int)status;
    post->failure = status ? NULL : name_failure(post, code);
    post->duration_ms = duration_us / 1000;
    curl_multi_remove_handle(courier->transfers, post->transfer);
    curl_easy_cleanup(post->transfer);
    curl_slist_free_all(post->headers);
    list_remove(&post->message.link);
    loop_post(courier->loop, &post->message);
}

/* False once the courier is to stop. */
static bool start_arrivals(struct courier *courier)
{
    pthread_mutex_lock(&courier->lock);
    for (struct link *link; (link = list_take(&courier->arrivals));) {
        list_append(&courier->under_way, link);
        if (curl_multi_add_handle(courier->transfers,
                                  CONTAINER_OF(link, struct post, message.link)->transfer))
            abort();
    }
    bool stops = courier->stops;
    pthread_mutex_unlock(&courier->lock);
    return !stops;
}

static void *run(void *context)
{
    struct courier *courier = context;
    while (start_arrivals(courier)) {
        int count;
        curl_multi_perform(courier->transfers, &count);
        for (const CURLMsg *ended; (ended = curl_multi_info_read(courier->transfers, &count));) {
            char *post = NULL;
            curl_easy_getinfo(ended->easy_handle, CURLINFO_PRIVATE, &post);
            finish(courier, (void *)post, ended->data.result);
        }
        curl_multi_poll(courier->transfers, NULL, 0, 60000, NULL);
    }
    LIST_EACH (at, &courier->under_way)
        finish(courier, CONTAINER_OF(at, struct post, message.link), CURLE_ABORTED_BY_CALLBACK);
    return NULL;
}

struct courier *courier_create(struct loop *loop, const struct address_ranges *allowed)
{
    struct courier *courier = xmalloc(sizeof *courier);
    *courier = (struct courier){loop, allowed, .lock = PTHREAD_MUTEX_INITIALIZER};
    list_init(&courier->under_way);
    list_init(&courier->arrivals);
    if (curl_global_init(CURL_GLOBAL_DEFAULT) || !(courier->transfers = curl_multi_init()) ||
        curl_multi_setopt(courier->transfers, CURLMOPT_MAXCONNECTS, (long)IDLE_CONNECTIONS) ||
        pthread_create(&courier->thread, NULL, run, courier))
        abort();
    pthread_setname_np(courier->thread, "webhooks");
    return courier;
}

void courier_send(struct courier *courier, struct post *post)
{
    post->message.deliver = report;
    post->allowed = courier->allowed;
    post->headers = make_headers(post, loop_now_ms(courier->loop) / 1000);
    post->transfer = make_transfer(post);
    pthread_mutex_lock(&courier->lock);
    list_append(&courier->arrivals, &post->message.link);
    pthread_mutex_unlock(&courier->lock);
    curl_multi_wakeup(courier->transfers);
}

void courier_destroy(struct courier *courier)
{
    pthread_mutex_lock(&courier->lock);
    courier->stops = true;
    pthread_mutex_unlock(&courier->lock);
    curl_multi_wakeup(courier->transfers);
    pthread_join(courier->thread, NULL);
    curl_multi_cleanup(courier->transfers);
    curl_global_cleanup();
    free(courier);
}
