/* Which nodes there are, and the records that pass between them. */
#include "engine/base/text.h"
#include "server/room/nodes/peer.h"
#include "server/runtime/json_speed.h"

#include <inttypes.h>
#include <stdio.h>

enum { PING_INTERVAL_MS = 400, SILENCE_MS = 2500, FORGET_MS = 60000, MAX_OWNERS = 200000 };
/* A new room stays where it was asked for unless another node has this many fewer. */
enum { TOLERATED_IMBALANCE = 2 };

const char *key_of_number(int64_t number, number_key key)
{
    snprintf(key, sizeof(number_key), "%" PRId64, number);
    return key;
}

static void flush_all(void *context)
{
    struct cluster *cluster = context;
    EACH_PEER (peer, cluster) {
        uint64_t before = peer->channel.sent;
        proxies_flush(peer);
        channel_flush(&peer->channel);
        cluster->messages_sent += (int64_t)(peer->channel.sent - before);
    }
}

void peer_flush_soon(struct peer *peer)
{
    struct cluster *cluster = peer->cluster;
    if (!timer_is_running(&cluster->flush_timer))
        timer_start(cluster->hall->loop, &cluster->flush_timer, 0, flush_all, cluster);
}

/* JSON has no NUL of its own, so one ends it. */
void peer_send(struct peer *peer, enum record_type type, json_t *json, const struct buffer *body)
{
    struct buffer head = {0};
    buffer_reserve(&head, 511);
    json_append(&head, json, 0);
    json_decref(json);
    buffer_append_byte(&head, '\0');
    /* A command's events go before its reply. */
    proxies_flush(peer);
    channel_add(&peer->channel, (int)type, &head, body ? body->data : NULL, body ? body->size : 0);
    buffer_free(&head);
    peer_flush_soon(peer);
}

static void ping(struct peer *peer)
{
    struct hall *hall = peer->cluster->hall;
    peer_send(peer, RECORD_PING,
              json_pack("{s:b, s:I}", "serving", hall_is_serving(hall), "rooms",
                        (json_int_t)hall->open_rooms),
              NULL);
}

static void take_ping(struct peer *peer, const json_t *json, const struct buffer *body)
{
    (void)body;
    peer->is_serving = field_boolean(json, "serving", false);
    peer->rooms = field_integer(json, "rooms", 0);
}

static void take_goodbye(struct peer *peer, const json_t *json, const struct buffer *body)
{
    (void)json, (void)body;
    peer->is_serving = peer->has_lease = false;
    forwarding_reset(peer);
    gathering_reset(peer);
    relays_reset(peer);
    proxies_reset(peer);
}

static void take_record(struct channel *channel, int type, const char *bytes, size_t size)
{
    static record_handler *const handlers[] = {
        [RECORD_PING] = take_ping,
        [RECORD_GOODBYE] = take_goodbye,
        [RECORD_COMMAND] = forwarding_take_command,
        [RECORD_HANG_UP] = forwarding_take_hang_up,
        [RECORD_REPLY] = forwarding_take_reply,
        [RECORD_QUESTION] = gathering_take_question,
        [RECORD_ANSWER] = gathering_take_answer,
        [RECORD_FOLLOW] = proxies_take_operation,
        [RECORD_FOLLOWING_ENDED] = relays_take_ending,
    };
    struct peer *peer = (struct peer *)channel;
    if (type == RECORD_DELIVERIES) {
        relays_take_deliveries(peer, bytes, size);
        return;
    }
    size_t length = strnlen(bytes, size);
    json_t *json = length < size ? json_loadb(bytes, length, 0, NULL) : NULL;
    if (json && (size_t)type < COUNT_OF(handlers))
        handlers[type](peer, json, &(struct buffer){(char *)bytes + length + 1, size - length - 1});
    json_decref(json);
}

static void forget_exchanges(struct channel *channel)
{
    struct peer *peer = (struct peer *)channel;
    /* Until it is heard in the new generation, what is sent to it could be lost again. */
    peer->is_reachable = false;
    proxies_reset(peer);
    forwarding_reset(peer);
    gathering_reset(peer);
    relays_reset(peer);
    ping(peer);
}

static struct peer *meet(struct cluster *cluster, const char *node)
{
    static const struct channel_listener listener = {take_record, forget_exchanges};
    struct peer *peer = table_get(&cluster->peers_by_id, node);
    if (peer)
        return peer;
    peer = xmalloc(sizeof *peer);
    *peer =
        (struct peer){{cluster->bus, &listener}, cluster, .heard_ms = hall_now_ms(cluster->hall)};
    TEXT_COPY(peer->channel.self, cluster->hall->node);
    TEXT_COPY(peer->channel.node, node);
    table_add(&cluster->peers_by_id, node, peer);
    list_append(&cluster->peers, &peer->in_cluster);
    ping(peer);
    return peer;
}

static void forget(struct peer *peer)
{
    forget_exchanges(&peer->channel);
    channel_free(&peer->channel);
    table_remove(&peer->cluster->peers_by_id, peer->channel.node);
    list_remove(&peer->in_cluster);
    free(peer);
}

static void receive(void *context, const char *bytes, size_t size)
{
    struct cluster *cluster = context;
    char node[ID_SIZE];
    if (!channel_read_sender(bytes, size, node))
        return;
    struct peer *peer = meet(cluster, node);
    if (channel_receive(&peer->channel, bytes, size)) {
        peer->heard_ms = hall_now_ms(cluster->hall);
        peer->is_reachable = true;
    }
}

bool cluster_join(struct hall *hall, const char *urls, const char *authority, struct error *err)
{
    struct cluster *cluster = xcalloc(1, sizeof *cluster);
    cluster->hall = hall;
    list_init(&cluster->peers);
    list_init(&cluster->congested);
    list_init(&cluster->gatherings);
    secret_generate(hall->node, sizeof hall->node);
    cluster->bus = bus_open(hall->loop, urls, authority, hall->node, receive, cluster, err);
    if (!cluster->bus) {
        free(cluster);
        return false;
    }
    hall->cluster = cluster;
    cluster->self = meet(cluster, hall->node);
    return true;
}

void cluster_say_goodbye(struct cluster *cluster)
{
    EACH_PEER (peer, cluster)
        peer_send(peer, RECORD_GOODBYE, json_object(), NULL);
    flush_all(cluster);
}

void cluster_stop(struct cluster *cluster)
{
    EACH_PEER (peer, cluster) {
        ping(peer);
        forwarding_stop(peer);
    }
}

bool cluster_is_idle(const struct cluster *cluster)
{
    EACH_PEER (peer, cluster)
        if (peer->forwarded.count)
            return false;
    return list_is_empty(&cluster->gatherings);
}

void cluster_free(struct cluster *cluster)
{
    if (!cluster)
        return;
    struct loop *loop = cluster->hall->loop;
    bus_close(cluster->bus);
    loop_turn(loop);
    LIST_EACH (at, &cluster->peers)
        forget(CONTAINER_OF(at, struct peer, in_cluster));
    timer_stop(loop, &cluster->flush_timer);
    timer_stop(loop, &cluster->congestion_timer);
    bus_free(cluster->bus);
    table_clear(&cluster->peers_by_id, NULL);
    table_clear(&cluster->hosted, free);
    table_clear(&cluster->owners, free);
    table_clear(&cluster->names, free);
    cluster->hall->cluster = NULL;
    free(cluster);
}

void cluster_tick(struct cluster *cluster)
{
    int64_t now_ms = hall_now_ms(cluster->hall);
    bool pings = now_ms - cluster->pinged_ms >= PING_INTERVAL_MS;
    if (pings)
        cluster->pinged_ms = now_ms;
    LIST_EACH (at, &cluster->peers) {
        struct peer *peer = CONTAINER_OF(at, struct peer, in_cluster);
        int64_t silent_ms = now_ms - peer->heard_ms;
        if (silent_ms > FORGET_MS && !peer->has_lease && peer != cluster->self) {
            forget(peer);
            continue;
        }
        if (peer->is_reachable && (silent_ms > SILENCE_MS || !bus_is_connected(cluster->bus)))
            channel_reset(&peer->channel);
        else if (pings)
            ping(peer);
        forwarding_tick(peer);
    }
    gathering_tick(cluster);
}

void cluster_note_nodes(struct cluster *cluster, const json_t *ids)
{
    EACH_PEER (peer, cluster)
        peer->has_lease = false;
    for (size_t i = 0; i < json_array_size(ids); i++)
        meet(cluster, json_string_value(json_array_get(ids, i)))->has_lease = true;
    /* A node that has just begun to serve says so at once. */
    if (cluster->self->is_serving != hall_is_serving(cluster->hall))
        EACH_PEER (peer, cluster)
            ping(peer);
}

bool cluster_is_connected(const struct cluster *cluster)
{
    return cluster->self && cluster->self->is_reachable && bus_is_connected(cluster->bus);
}

static bool can_take_work(const struct peer *peer)
{
    return peer->is_reachable && peer->is_serving && peer != peer->cluster->self;
}

size_t cluster_size(const struct cluster *cluster)
{
    size_t size = 1;
    EACH_PEER (peer, cluster)
        size += can_take_work(peer);
    return size;
}

int64_t cluster_messages_sent(const struct cluster *cluster)
{
    return cluster->messages_sent;
}

struct peer *peer_find(const struct cluster *cluster, const char *node)
{
    struct peer *peer = table_get(&cluster->peers_by_id, node);
    return peer && can_take_work(peer) ? peer : NULL;
}

/* A silent node keeps its rooms for as long as its lease, so asking the database would be in vain.
 */
const char *cluster_owner_of(struct cluster *cluster, const char *room)
{
    const char *node = table_get(&cluster->owners, room);
    const struct peer *peer = node ? table_get(&cluster->peers_by_id, node) : NULL;
    return peer && (peer->has_lease || can_take_work(peer)) ? node : NULL;
}

void cluster_note_owner(struct cluster *cluster, const char *room, const char *node)
{
    free(table_remove(&cluster->owners, room));
    if (cluster->owners.count >= MAX_OWNERS)
        table_clear(&cluster->owners, free);
    if (node) {
        table_add(&cluster->owners, room, xstrdup(node));
        meet(cluster, node)->has_lease = true;
    }
}

/* Rendezvous hashing: when a node comes or goes, only its own share of the subjects moves. */
const char *cluster_node_for(const struct cluster *cluster, const char *subject)
{
    const struct peer *best = NULL;
    char best_digest[DIGEST_SIZE] = "";
    EACH_PEER (peer, cluster) {
        char pair[128], digest[DIGEST_SIZE];
        snprintf(pair, sizeof pair, "%s %s", peer->channel.node, subject);
        secret_digest(pair, digest);
        if ((can_take_work(peer) || peer == cluster->self) && strcmp(digest, best_digest) > 0) {
            best = peer;
            TEXT_COPY(best_digest, digest);
        }
    }
    return !best || best == cluster->self ? NULL : best->channel.node;
}

const char *cluster_node_with_space(struct cluster *cluster)
{
    struct peer *best = NULL;
    int64_t fewest = (int64_t)cluster->hall->open_rooms - TOLERATED_IMBALANCE;
    EACH_PEER (peer, cluster) {
        if (can_take_work(peer) && peer->rooms < fewest) {
            best = peer;
            fewest = peer->rooms;
        }
    }
    if (!best)
        return NULL;
    best->rooms++; /* until its next ping says so */
    return best->channel.node;
}

json_t *identity_to_json(const struct player *player, const struct standing *standing)
{
    return json_pack("[s, s, s, b, b, b, b, b, b, b]", player->id, player->name, standing->token_id,
                     standing->is_api_token, standing->is_read_only, standing->has_account,
                     standing->is_admin, standing->is_admitted, standing->is_managed,
                     player->is_bot);
}

void identity_from_json(const json_t *json, struct player *player, struct standing *standing)
{
    *standing = (struct standing){.is_api_token = json_is_true(json_array_get(json, 3)),
                                  .is_read_only = json_is_true(json_array_get(json, 4)),
                                  .has_account = json_is_true(json_array_get(json, 5)),
                                  .is_admin = json_is_true(json_array_get(json, 6)),
                                  .is_admitted = json_is_true(json_array_get(json, 7)),
                                  .is_managed = json_is_true(json_array_get(json, 8))};
    TEXT_COPY(player->id, json_string_value(json_array_get(json, 0)));
    TEXT_COPY(player->name, json_string_value(json_array_get(json, 1)));
    player->is_bot = json_is_true(json_array_get(json, 9));
    TEXT_COPY(standing->token_id, json_string_value(json_array_get(json, 2)));
}
