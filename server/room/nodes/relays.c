/* Followings of this node's sockets whose rooms are on other nodes. */
#include "server/room/following.h"
#include "server/room/nodes/peer.h"

enum { CONGESTION_CHECK_MS = 50 };

struct relay {
    struct following *following; /* NULL once it has been closed at this end */
    struct peer *peer;
    uint32_t slot;
    int64_t asked; /* how many operations have been sent */
    struct link in_congested;
};

static void send_operation(struct relay *relay, const char *op, json_t *args)
{
    peer_send(
        relay->peer, RECORD_FOLLOW,
        json_pack("{s:I, s:s, s:o*}", "slot", (json_int_t)relay->slot, "op", op, "args", args),
        NULL);
}

void relay_ask(struct following *following, const char *op, json_t *args)
{
    const struct client *client = following->client;
    following->relay->asked++;
    send_operation(following->relay, op,
                   json_pack("{s:s, s:o, s:o*}", "room", following->room_id, "sender",
                             identity_to_json(&client->player, &client->standing), "args", args));
}

bool relay_open(struct cluster *cluster, const char *node, struct following *following)
{
    struct peer *peer = peer_find(cluster, node);
    if (!peer)
        return false;
    size_t slot = peer->free_count ? peer->free_slots[--peer->free_count] : peer->relay_count++;
    peer->relays =
        xgrow(peer->relays, &peer->relay_capacity, peer->relay_count, sizeof(struct relay *));
    struct relay *relay = peer->relays[slot] = following->relay = xmalloc(sizeof *relay);
    *relay = (struct relay){following, peer, (uint32_t)slot};
    list_init(&relay->in_congested);
    return true;
}

static struct following *detach(struct relay *relay)
{
    struct following *following = relay->following;
    list_remove(&relay->in_congested);
    relay->following = NULL;
    if (following)
        following->relay = NULL;
    return following;
}

void relay_close(struct following *following)
{
    send_operation(following->relay, "close", NULL);
    detach(following->relay);
}

static struct relay *relay_at(const struct peer *peer, uint64_t slot)
{
    return slot < peer->relay_count ? peer->relays[slot] : NULL;
}

void relays_take_ending(struct peer *peer, const json_t *json, const struct buffer *body)
{
    (void)body;
    struct relay *relay = relay_at(peer, (uint64_t)field_integer(json, "slot", -1));
    if (!relay)
        return;
    struct following *following = relay->following;
    if (field_boolean(json, "closed", false)) {
        peer->free_slots =
            xgrow(peer->free_slots, &peer->free_capacity, peer->free_count + 1, sizeof(uint32_t));
        peer->free_slots[peer->free_count++] = relay->slot;
        peer->relays[relay->slot] = NULL;
        detach(relay);
        free(relay);
    } else if (following && field_boolean(json, "moved", false)) {
        relay_close(following);
        cluster_note_owner(peer->cluster, following->room_id, NULL);
        following_seek_again(following);
    } else if (following && field_integer(json, "asked", 0) == relay->asked) {
        /* Otherwise a later operation has crossed this news, and has begun a new following there.
         */
        following_drop(following, NULL);
    }
}

/* A delivery follows three pointers, each to memory that has left the cache. This starts fetching
 * one of them for each of three deliveries to come. */
static void prefetch_deliveries(const struct peer *peer, const char *pairs, size_t size)
{
    const size_t stage = 32; /* bytes: four deliveries */
    if (size <= 3 * stage + 8)
        return;
    const struct relay *near = relay_at(peer, read_le(pairs + stage, 4)),
                       *middle = relay_at(peer, read_le(pairs + 2 * stage, 4));
    __builtin_prefetch(relay_at(peer, read_le(pairs + 3 * stage, 4)));
    if (middle && middle->following)
        __builtin_prefetch(&middle->following->client);
    if (near && near->following)
        __builtin_prefetch(near->following->client);
}

static void report_relief(void *context)
{
    struct cluster *cluster = context;
    LIST_EACH (at, &cluster->congested) {
        struct relay *relay = CONTAINER_OF(at, struct relay, in_congested);
        const struct client *client = relay->following->client;
        if (!client->is_congested(client)) {
            list_remove(at);
            send_operation(relay, "relieved", NULL);
        }
    }
    if (!list_is_empty(&cluster->congested))
        timer_start(cluster->hall->loop, &cluster->congestion_timer,
                    hall_now_ms(cluster->hall) + CONGESTION_CHECK_MS, report_relief, cluster);
}

/* Frames are differences, so only the room may skip one: this end passes on all that it gets. */
static void deliver(struct relay *relay, struct message *message, bool is_for_crowd)
{
    struct following *following = relay->following;
    struct client *client = following->client;
    struct cluster *cluster = relay->peer->cluster;
    if (message->is_state || (message->seq && following->after >= 0))
        following->after = message->seq;
    (is_for_crowd ? client->send_to_crowd : client->send)(client, message);
    /* Events are never skipped, so the room need not know how they fare. */
    if (message->seq || !client->is_congested(client) || !list_is_empty(&relay->in_congested))
        return;
    send_operation(relay, "congested", NULL);
    list_append(&cluster->congested, &relay->in_congested);
    if (!timer_is_running(&cluster->congestion_timer))
        timer_start(cluster->hall->loop, &cluster->congestion_timer,
                    hall_now_ms(cluster->hall) + CONGESTION_CHECK_MS, report_relief, cluster);
}

void relays_take_deliveries(struct peer *peer, const char *bytes, size_t size)
{
    if (size < 4)
        return;
    const char *end = bytes + size;
    size_t listed = MIN_OF((size_t)read_le(bytes, 4), size / DELIVERY_HEAD), count = 0;
    struct message **messages = xcalloc(listed, sizeof(struct message *));
    for (bytes += 4; count < listed && end - bytes >= DELIVERY_HEAD;) {
        size_t length =
            MIN_OF((size_t)read_le(bytes + 9, 4), (size_t)(end - bytes - DELIVERY_HEAD));
        struct message *message = messages[count++] =
            message_from_bytes(bytes + DELIVERY_HEAD, length, bytes[0] & DELIVERY_IS_BINARY);
        message->is_state = bytes[0] & DELIVERY_IS_STATE;
        message->seq = (int64_t)read_le(bytes + 1, 8);
        bytes += DELIVERY_HEAD + length;
    }
    for (; end - bytes >= 8; bytes += 8) {
        prefetch_deliveries(peer, bytes, (size_t)(end - bytes));
        struct relay *relay = relay_at(peer, read_le(bytes, 4));
        uint64_t place = read_le(bytes + 4, 4);
        if (relay && relay->following && place / 2 < count)
            deliver(relay, messages[place / 2], place % 2);
    }
    for (size_t i = 0; i < count; i++)
        message_release(messages[i]);
    free(messages);
}

void relays_reset(struct peer *peer)
{
    for (size_t slot = 0; slot < peer->relay_count; slot++) {
        struct following *following = peer->relays[slot] ? detach(peer->relays[slot]) : NULL;
        free(peer->relays[slot]);
        if (following)
            following_seek_again(following);
    }
    free(peer->relays);
    free(peer->free_slots);
    peer->relays = NULL;
    peer->free_slots = NULL;
    peer->relay_count = peer->relay_capacity = peer->free_count = peer->free_capacity = 0;
}
