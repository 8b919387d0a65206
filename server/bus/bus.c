#include "server/bus/bus.h"

#include "engine/base/text.h"
#include "server/runtime/log.h"

#include <nats/nats.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

enum { MAX_WAITING_BYTES = 256 << 20, CONGESTED_BYTES = 8 << 20, MAX_SERVERS = 16 };
enum { PATIENCE_MS = 2000, RECONNECT_WAIT_MS = 200, SUBJECT_SIZE = 32 };

/* A message on its way between the loop and the library's threads, in either direction. */
struct parcel {
    struct loop_message message;
    struct bus *bus;
    char subject[SUBJECT_SIZE];
    size_t size;
    char bytes[];
};

struct bus {
    struct loop *loop;
    bus_receiver *receive;
    void *context;
    natsConnection *connection;
    natsSubscription *subscription;
    atomic_bool is_connected, is_closing;
    atomic_size_t incoming_bytes, outgoing_bytes;

    /* The library writes on its caller's thread, and may block. */
    pthread_t sender;
    pthread_mutex_t lock; /* guards `outgoing` */
    pthread_cond_t filled;
    struct link outgoing;
};

static void deliver(struct loop_message *message)
{
    struct parcel *parcel = (struct parcel *)message;
    struct bus *bus = parcel->bus;
    bus->incoming_bytes -= parcel->size;
    if (!bus->is_closing)
        bus->receive(bus->context, parcel->bytes, parcel->size);
    free(parcel);
}

static void on_message(natsConnection *connection, natsSubscription *subscription, natsMsg *message,
                       void *context)
{
    (void)connection, (void)subscription;
    struct bus *bus = context;
    size_t size = (size_t)natsMsg_GetDataLength(message);
    if (bus->incoming_bytes < MAX_WAITING_BYTES) {
        struct parcel *parcel = xmalloc(sizeof *parcel + size);
        *parcel = (struct parcel){.message.deliver = deliver, .bus = bus, .size = size};
        memcpy(parcel->bytes, natsMsg_GetData(message), size);
        bus->incoming_bytes += size;
        loop_post(bus->loop, &parcel->message);
    }
    natsMsg_Destroy(message);
}

static void on_disconnect(natsConnection *connection, void *context)
{
    (void)connection;
    struct bus *bus = context;
    if (atomic_exchange(&bus->is_connected, false) && !bus->is_closing)
        log_error("the connection to NATS is lost");
}

static void on_reconnect(natsConnection *connection, void *context)
{
    (void)connection;
    ((struct bus *)context)->is_connected = true;
    log_info("the connection to NATS is back");
}

static void *send_parcels(void *context)
{
    struct bus *bus = context;
    for (;;) {
        pthread_mutex_lock(&bus->lock);
        while (list_is_empty(&bus->outgoing) && !bus->is_closing)
            pthread_cond_wait(&bus->filled, &bus->lock);
        struct parcel *parcel = (struct parcel *)list_take(&bus->outgoing);
        pthread_mutex_unlock(&bus->lock);
        if (!parcel)
            return NULL;
        if (bus->is_connected)
            natsConnection_Publish(bus->connection, parcel->subject, parcel->bytes,
                                   (int)parcel->size);
        bus->outgoing_bytes -= parcel->size;
        free(parcel);
    }
}

static natsStatus configure(natsOptions *options, struct bus *bus, const char *urls,
                            const char *authority)
{
    char *list = xstrdup(urls), *rest = list;
    const char *servers[MAX_SERVERS];
    int count = 0;
    while (count < MAX_SERVERS && (servers[count] = strtok_r(rest, ", ", &rest)))
        count++;
    natsStatus status = natsOptions_SetServers(options, servers, count);
    free(list);
    natsOptions_SetSecure(options, strstr(urls, "tls://") != NULL);
    natsOptions_SetName(options, "gridhall");
    natsOptions_SetSendAsap(options, true);
    natsOptions_SetMaxReconnect(options, -1);
    natsOptions_SetReconnectWait(options, RECONNECT_WAIT_MS);
    natsOptions_SetReconnectJitter(options, RECONNECT_WAIT_MS / 2, RECONNECT_WAIT_MS / 2);
    natsOptions_SetPingInterval(options, PATIENCE_MS);
    natsOptions_SetWriteDeadline(options, PATIENCE_MS);
    natsOptions_SetDisconnectedCB(options, on_disconnect, bus);
    natsOptions_SetReconnectedCB(options, on_reconnect, bus);
    return status || !authority ? status
                                : natsOptions_LoadCATrustedCertificates(options, authority);
}

static void name_subject(const char *node, char subject[SUBJECT_SIZE])
{
    snprintf(subject, SUBJECT_SIZE, "gridhall.%s", node);
}

/* Returns once the library's threads have ended, so that none can call back. */
static void close_library(struct bus *bus)
{
    natsSubscription_Destroy(bus->subscription);
    natsConnection_Destroy(bus->connection);
    nats_CloseAndWait(PATIENCE_MS);
}

struct bus *bus_open(struct loop *loop, const char *urls, const char *authority, const char *node,
                     bus_receiver *receive, void *context, struct error *err)
{
    struct bus *bus = xmalloc(sizeof *bus);
    *bus = (struct bus){loop, receive, context, .is_connected = true};
    char subject[SUBJECT_SIZE];
    name_subject(node, subject);
    natsOptions *options = NULL;
    natsStatus status = natsOptions_Create(&options);
    if (!status)
        status = configure(options, bus, urls, authority);
    if (!status)
        status = natsConnection_Connect(&bus->connection, options);
    if (!status)
        status =
            natsConnection_Subscribe(&bus->subscription, bus->connection, subject, on_message, bus);
    natsOptions_Destroy(options);
    if (status) {
        /* The library's fuller message may hold the URL, and so a password. */
        error_format(err, ERR_UNAVAILABLE, "cannot_listen", "cannot connect to NATS: %s",
                     natsStatus_GetText(status));
        bus->is_closing = true;
        close_library(bus);
        free(bus);
        return NULL;
    }
    list_init(&bus->outgoing);
    pthread_mutex_init(&bus->lock, NULL);
    pthread_cond_init(&bus->filled, NULL);
    if (pthread_create(&bus->sender, NULL, send_parcels, bus) != 0)
        abort();
    pthread_setname_np(bus->sender, "bus-send");
    return bus;
}

void bus_close(struct bus *bus)
{
    pthread_mutex_lock(&bus->lock);
    bus->is_closing = true;
    pthread_cond_signal(&bus->filled);
    pthread_mutex_unlock(&bus->lock);
    pthread_join(bus->sender, NULL);
    close_library(bus);
}

void bus_free(struct bus *bus)
{
    pthread_mutex_destroy(&bus->lock);
    pthread_cond_destroy(&bus->filled);
    free(bus);
}

void bus_send(struct bus *bus, const char *node, const struct buffer *head, const char *body,
              size_t body_size)
{
    if (bus->outgoing_bytes >= MAX_WAITING_BYTES || bus->is_closing)
        return;
    struct parcel *parcel = xmalloc(sizeof *parcel + head->size + body_size);
    *parcel = (struct parcel){.size = head->size + body_size};
    name_subject(node, parcel->subject);
    memcpy(parcel->bytes, head->data, head->size);
    if (body_size)
        memcpy(parcel->bytes + head->size, body, body_size);
    bus->outgoing_bytes += parcel->size;
    pthread_mutex_lock(&bus->lock);
    list_append(&bus->outgoing, &parcel->message.link);
    pthread_cond_signal(&bus->filled);
    pthread_mutex_unlock(&bus->lock);
}

bool bus_is_connected(struct bus *bus)
{
    return bus->is_connected;
}

bool bus_is_congested(struct bus *bus)
{
    return bus->outgoing_bytes > CONGESTED_BYTES;
}
