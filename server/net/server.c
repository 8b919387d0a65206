/* The event loop: its clock, its signals, and the order in which the server stops. */
#include "server/net/http.h"
#include "server/net/listener.h"
#include "server/net/websocket.h"
#include "server/runtime/log.h"

#include <signal.h>

enum { STOP_GRACE_MS = 4000, FAREWELL_MS = 500 };

static int64_t now_ms(void *context)
{
    return ((struct server *)context)->epoch_ms + monotonic_us() / 1000;
}

static void wake(void *context)
{
    uv_async_send(&((struct server *)context)->wakeup);
}

static void on_wakeup(uv_async_t *handle)
{
    loop_turn(((struct server *)handle->data)->loop);
}

static void on_alarm(uv_timer_t *handle)
{
    loop_turn(((struct server *)handle->data)->loop);
}

static void before_sleep(uv_prepare_t *handle)
{
    struct server *server = handle->data;
    int64_t delay_ms = MIN_OF(loop_next_deadline_ms(server->loop) - now_ms(server),
                              (int64_t)(server->stop_requested ? 10 : 60000));
    uv_update_time(&server->uv);
    uv_timer_start(&server->alarm, on_alarm, (uint64_t)MAX_OF(delay_ms, (int64_t)0), 0);
}

static void on_signal(uv_signal_t *handle, int number)
{
    struct server *server = handle->data;
    if (number != SIGHUP)
        server->stop_requested = true;
    else if (!server->stop_requested)
        listener_reload(server);
}

struct server *server_create(void)
{
    struct server *server = xcalloc(1, sizeof *server);
    struct timespec wall;
    clock_gettime(CLOCK_REALTIME, &wall);
    server->epoch_ms = wall.tv_sec * INT64_C(1000) + wall.tv_nsec / 1000000 - monotonic_us() / 1000;
    server->loop = loop_create((struct loop_driver){now_ms, wake, server});

    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN); /* a write past a file size limit then fails like any other */
    if (uv_loop_init(&server->uv) != 0 || uv_async_init(&server->uv, &server->wakeup, on_wakeup))
        abort();
    uv_timer_init(&server->uv, &server->alarm);
    uv_prepare_init(&server->uv, &server->before_sleep);
    uv_prepare_start(&server->before_sleep, before_sleep);
    uv_idle_init(&server->uv, &server->crowd_turn);
    list_init(&server->crowd);
    server->wakeup.data = server->crowd_turn.data = server->alarm.data = server->before_sleep.data =
        server;
    const int numbers[COUNT_OF(server->signals)] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        uv_signal_init(&server->uv, &server->signals[i]);
        server->signals[i].data = server;
        uv_signal_start(&server->signals[i], on_signal, numbers[i]);
    }
    return server;
}

struct loop *server_loop(struct server *server)
{
    return server->loop;
}

static bool is_answering(const struct server *server)
{
    for (size_t i = 0; i < server->slot_count; i++)
        if (server->slots[i] && (server->slots[i]->socket || http_is_replying(server->slots[i])))
            return true;
    return false;
}

void server_await_service(struct server *server)
{
    while (!server->stop_requested && !hall_is_serving(server->hall))
        uv_run(&server->uv, UV_RUN_ONCE);
}

void server_run(struct server *server)
{
    while (!server->stop_requested)
        uv_run(&server->uv, UV_RUN_ONCE);

    int64_t give_up_ms = now_ms(server) + STOP_GRACE_MS;
    hall_stop(server->hall);
    while (!hall_has_stopped(server->hall)) {
        if (now_ms(server) > give_up_ms) {
            log_error("storage did not answer in time; everything acknowledged is on disk");
            _exit(1);
        }
        uv_run(&server->uv, UV_RUN_ONCE);
    }
    websocket_close_all(server);
    give_up_ms = now_ms(server) + FAREWELL_MS;
    while (is_answering(server) && now_ms(server) < give_up_ms)
        uv_run(&server->uv, UV_RUN_ONCE);
    /* Requests that came in meanwhile may have left reads in the store. */
    while (!hall_has_stopped(server->hall))
        uv_sleep(1);
}

static void close_handle(uv_handle_t *handle, void *context)
{
    (void)context;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

void server_close_connections(struct server *server)
{
    uv_prepare_stop(&server->before_sleep);
    uv_timer_stop(&server->alarm);
    listener_close(server);
}

void server_destroy(struct server *server)
{
    uv_walk(&server->uv, close_handle, NULL);
    uv_run(&server->uv, UV_RUN_DEFAULT);
    uv_loop_close(&server->uv);
    loop_destroy(server->loop);
    table_clear(&server->sockets_by_address, free);
    free(server->slots);
    free(server->vacant_slots);
    free(server);
}
