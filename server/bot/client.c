#include "server/bot/client.h"

#include "engine/base/alloc.h"
#include "engine/base/buffer.h"
#include "engine/base/text.h"
#include "generated/libcurl.h"
#include "server/runtime/fields.h"
#include "server/runtime/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

enum {
    CONNECT_MS = 5000,
    POST_MS = 10000,
    GET_MS = 45000, /* a long poll, and time to spare */
    FIRST_RETRY_MS = 50,
    LONGEST_RETRY_MS = 2000, /* well inside the time for which clocks stand after a restart */
    PAUSE_STEP_MS = 50,
    MAX_ANSWER_BYTES = 16 << 20,
    PATH_SIZE = 256,
};

struct bot_client {
    struct bot *bot;
    CURLM *connections;
    CURL *transfer;
    struct curl_slist *headers;
    struct buffer answer;
};

static size_t keep_answer(char *bytes, size_t one, size_t size, void *context)
{
    (void)one;
    struct buffer *answer = context;
    if (answer->size + size > MAX_ANSWER_BYTES)
        return 0;
    buffer_append(answer, bytes, size);
    return size;
}

struct bot_client *bot_client_create(struct bot *bot)
{
    struct bot_client *client = xmalloc(sizeof *client);
    *client = (struct bot_client){bot, curl_multi_init(), curl_easy_init(),
                                  curl_slist_append(NULL, "Content-Type: application/json")};
    CURL *transfer = client->transfer;
    if (!client->connections || !transfer ||
        curl_easy_setopt(transfer, CURLOPT_PROTOCOLS_STR, "http,https") ||
        curl_easy_setopt(transfer, CURLOPT_NOSIGNAL, 1L) ||
        curl_easy_setopt(transfer, CURLOPT_CONNECTTIMEOUT_MS, (long)CONNECT_MS) ||
        curl_easy_setopt(transfer, CURLOPT_USERAGENT, "gridhall-bot") ||
        curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, client->headers) ||
        curl_easy_setopt(transfer, CURLOPT_HTTPAUTH, CURLAUTH_BEARER) ||
        curl_easy_setopt(transfer, CURLOPT_XOAUTH2_BEARER, bot->options.token) ||
        curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, keep_answer) ||
        curl_easy_setopt(transfer, CURLOPT_WRITEDATA, &client->answer))
        abort();
    return client;
}

void bot_client_destroy(struct bot_client *client)
{
    curl_easy_cleanup(client->transfer);
    curl_multi_cleanup(client->connections);
    curl_slist_free_all(client->headers);
    buffer_free(&client->answer);
    free(client);
}

void bot_pause(const struct bot *bot, int64_t ms)
{
    for (; ms > 0 && !atomic_load(bot->stopping); ms -= PAUSE_STEP_MS)
        usleep(PAUSE_STEP_MS * 1000);
}

/* curl_easy_perform(), but for ending when the bot stops. */
static CURLcode perform(struct bot_client *client)
{
    int running = 1, queued;
    client->answer.size = 0;
    curl_multi_add_handle(client->connections, client->transfer);
    while (!atomic_load(client->bot->stopping) &&
           curl_multi_perform(client->connections, &running) == CURLM_OK && running)
        curl_multi_poll(client->connections, NULL, 0, 4 * PAUSE_STEP_MS, NULL);
    const CURLMsg *done = curl_multi_info_read(client->connections, &queued);
    CURLcode code = done ? done->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl_multi_remove_handle(client->connections, client->transfer);
    return code;
}

static bool is_lasting(CURLcode code)
{
    return code == CURLE_UNSUPPORTED_PROTOCOL || code == CURLE_URL_MALFORMAT ||
           code == CURLE_PEER_FAILED_VERIFICATION;
}

/* Fails with ERR_UNAVAILABLE if it is worth trying again. */
static json_t *try_once(struct bot_client *client, struct error *err)
{
    const char *server = client->bot->options.server;
    CURLcode code = perform(client);
    if (code) {
        error_format(err, is_lasting(code) ? ERR_INVALID : ERR_UNAVAILABLE, "unreachable", "%s: %s",
                     server, curl_easy_strerror(code));
        return NULL;
    }
    long status = 0;
    curl_easy_getinfo(client->transfer, CURLINFO_RESPONSE_CODE, &status);
    json_t *answer =
        client->answer.size ? json_loadb(client->answer.data, client->answer.size, 0, NULL) : NULL;
    if (status / 100 == 2 && json_is_object(answer))
        return answer;
    const char *detail = field_text(answer, "detail", NULL);
    enum error_kind kind = status == ERR_RATE_LIMITED || status >= ERR_INTERNAL ? ERR_UNAVAILABLE
                           : detail ? (enum error_kind)status
                                    : ERR_MALFORMED;
    if (detail)
        error_format(err, kind, "refused", "%s", detail);
    else
        error_format(err, kind, "no_api", "%s answers with status %ld, and not as gridhall does",
                     server, status);
    json_decref(answer);
    return NULL;
}

static void prepare(struct bot_client *client, const char *path, json_t *body)
{
    const char *server = client->bot->options.server;
    size_t length = strlen(server);
    while (length && server[length - 1] == '/')
        length--;
    struct buffer url = {0};
    buffer_printf(&url, "%.*s/api/v1/%s", (int)length, server, path);
    char *text = body ? json_dumps(body, JSON_COMPACT) : NULL;
    if (curl_easy_setopt(client->transfer, CURLOPT_URL, url.data) ||
        curl_easy_setopt(client->transfer, CURLOPT_TIMEOUT_MS, (long)(body ? POST_MS : GET_MS)) ||
        (body ? curl_easy_setopt(client->transfer, CURLOPT_COPYPOSTFIELDS, text)
              : curl_easy_setopt(client->transfer, CURLOPT_HTTPGET, 1L)))
        abort();
    free(text);
    json_decref(body);
    buffer_free(&url);
}

json_t *bot_request(struct bot_client *client, json_t *body, struct error *err, const char *format,
                    ...)
{
    struct bot *bot = client->bot;
    char path[PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    prepare(client, path, body);

    json_t *answer;
    for (int64_t wait_ms = FIRST_RETRY_MS;
         !(answer = try_once(client, err)) && err->kind == ERR_UNAVAILABLE;
         wait_ms = MIN_OF(2 * wait_ms, LONGEST_RETRY_MS)) {
        if (atomic_load(bot->stopping))
            return NULL;
        if (!atomic_exchange(&bot->is_cut_off, true))
            log_error("%s; trying again", err->detail);
        bot_pause(bot, wait_ms);
    }
    if (atomic_exchange(&bot->is_cut_off, false))
        log_info("the server answers again");
    if (!answer && err->kind == ERR_UNAUTHENTICATED) {
        atomic_store(&bot->is_dismissed, true);
        atomic_store(bot->stopping, true);
    }
    return answer;
}
