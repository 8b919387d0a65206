/* Stand-ins for other nodes' sockets. To a room, each is a client like any other. */
#include "engine/base/text.h"
#include "server/room/audience.h"
#include "server/room/nodes/peer.h"

/* Slots are reused, so a higher one than this is a fault of the other node. */
enum { MAX_SLOTS = 1 << 26 };

struct proxy {
    struct client client;
    struct peer *peer;
    uint32_t slot;
    int64_t asked;
    bool is_congested, has_moved;
};

static uint32_t place_in_batch(struct delivery_batch *batch, struct message *message)
{
    uint32_t *place = &batch->places[(uintptr_t)message * 0x9e3779b97f4a7c15u >> 56];
    if (!*place || *place > batch->count || batch->messages[*place - 1] != message) {
        batch->messages =
            xgrow(batch->messages, &batch->capacity, batch->count + 1, sizeof(struct message *));
        batch->messages[batch->count++] = message_retain(message);
        *place = (uint32_t)batch->count;
    }
    return *place - 1;
}

static void add_delivery(struct client *client, struct message *message, bool is_for_crowd)
{
    struct proxy *proxy = (struct proxy *)client;
    struct delivery_batch *batch = &proxy->peer->deliveries;
    uint64_t place = (uint64_t)place_in_batch(batch, message) * 2 + is_for_crowd;
    buffer_append_le(&batch->recipients, place << 32 | proxy->slot, 8);
    peer_flush_soon(proxy->peer);
}

static void send_now(struct client *client, struct message *message)
{
    add_delivery(client, message, false);
}

static void send_to_crowd(struct client *client, struct message *message)
{
    add_delivery(client, message, true);
}

static bool is_congested(const struct client *client)
{
    const struct proxy *proxy = (const struct proxy *)client;
    return proxy->is_congested || bus_is_congested(proxy->peer->cluster->bus);
}

static void empty_batch(struct delivery_batch *batch)
{
    while (batch->count)
        message_release(batch->messages[--batch->count]);
    buffer_free(&batch->recipients);
}

void proxies_flush(struct peer *peer)
{
    struct delivery_batch *batch = &peer->deliveries;
    if (!batch->count)
        return;
    struct buffer head = {0};
    buffer_append_le(&head, batch->count, 4);
    for (size_t i = 0; i < batch->count; i++) {
        const struct message *message = batch->messages[i];
        buffer_append_byte(&head, (message->binary ? DELIVERY_IS_BINARY : 0) |
                                      (message->is_state ? DELIVERY_IS_STATE : 0));
        buffer_append_le(&head, (uint64_t)message->seq, 8);
        buffer_append_le(&head, message->size, 4);
        buffer_append(&head, message->bytes, message->size);
    }
    channel_add(&peer->channel, RECORD_DELIVERIES, &head, batch->recipients.data,
                batch->recipients.size);
    buffer_free(&head);
    empty_batch(batch);
}

static void report_ending(struct client *client, bool has_moved)
{
    struct proxy *proxy = (struct proxy *)client;
    proxy->has_moved |= has_moved;
    peer_send(proxy->peer, RECORD_FOLLOWING_ENDED,
              json_pack("{s:I, s:I, s:b}", "slot", (json_int_t)proxy->slot, "asked",
                        (json_int_t)proxy->asked, "moved", has_moved),
              NULL);
}

static struct proxy *proxy_at(struct peer *peer, uint32_t slot)
{
    size_t known = peer->proxy_capacity;
    peer->proxies =
        xgrow(peer->proxies, &peer->proxy_capacity, (size_t)slot + 1, sizeof(struct proxy *));
    memset(peer->proxies + known, 0, (peer->proxy_capacity - known) * sizeof(struct proxy *));
    if (!peer->proxies[slot]) {
        struct proxy *proxy = peer->proxies[slot] = xmalloc(sizeof *proxy);
        *proxy = (struct proxy){{send_now, send_to_crowd, is_congested}, peer, slot};
        proxy->client.stands_in = report_ending;
        list_init(&proxy->client.followings);
    }
    return peer->proxies[slot];
}

static void remove_proxy(struct proxy *proxy)
{
    proxy->client.stands_in = NULL;
    client_leave_all(&proxy->client);
    proxy->peer->proxies[proxy->slot] = NULL;
    free(proxy);
}

static void perform(struct proxy *proxy, const char *op, const json_t *request)
{
    struct cluster *cluster = proxy->peer->cluster;
    struct client *client = &proxy->client;
    const char *room = field_text(request, "room", "");
    json_t *args = json_object_get(request, "args");
    struct player player;
    identity_from_json(json_object_get(request, "sender"), &player, &client->standing);
    proxy->asked++;
    cluster_note_owner(cluster, room, NULL);
    if (!text_equal(player.id, client->player.id) || !text_equal(player.name, client->player.name))
        client_set_player(client, &player);
    if (text_equal(op, "subscribe"))
        client_subscribe(cluster->hall, client, args);
    else if (text_equal(op, "watch"))
        client_watch(cluster->hall, client, args);
    else if (text_equal(op, "unsubscribe"))
        client_unsubscribe(client, room);
    else if (text_equal(op, "unwatch"))
        client_unwatch(client, room);
    else if (text_equal(op, "signal"))
        client_signal(client, room, args);
}

void proxies_take_operation(struct peer *peer, const json_t *json, const struct buffer *body)
{
    (void)body;
    int64_t slot = field_integer(json, "slot", -1);
    if (slot < 0 || slot >= MAX_SLOTS)
        return;
    struct proxy *proxy = proxy_at(peer, (uint32_t)slot);
    const char *op = field_text(json, "op", "");
    if (text_equal(op, "close")) {
        remove_proxy(proxy);
        peer_send(peer, RECORD_FOLLOWING_ENDED,
                  json_pack("{s:I, s:b}", "slot", (json_int_t)slot, "closed", true), NULL);
    } else if (text_equal(op, "congested") || text_equal(op, "relieved")) {
        proxy->is_congested = text_equal(op, "congested");
    } else if (!proxy->has_moved) {
        perform(proxy, op, json_object_get(json, "args"));
    }
}

void proxies_reset(struct peer *peer)
{
    for (size_t slot = 0; slot < peer->proxy_capacity; slot++)
        if (peer->proxies[slot])
            remove_proxy(peer->proxies[slot]);
    free(peer->proxies);
    peer->proxies = NULL;
    peer->proxy_capacity = 0;
    empty_batch(&peer->deliveries);
    free(peer->deliveries.messages);
    peer->deliveries = (struct delivery_batch){0};
}
