/* Questions that every node answers. */
#include "server/room/lifecycle.h"
#include "server/room/nodes/peer.h"

enum { PATIENCE_MS = 2000 };

struct gathering {
    struct link link;
    int64_t number, until_ms;
    size_t awaited;
    bool is_whole;
    json_t *answers;
    gather_callback *done;
    void *context;
};

static void finish(struct gathering *gathering)
{
    list_remove(&gathering->link);
    gathering->done(gathering->context, gathering->answers, gathering->is_whole);
    json_decref(gathering->answers);
    free(gathering);
}

void cluster_gather(struct cluster *cluster, const char *question, const json_t *args,
                    json_t *answers, gather_callback *done, void *context)
{
    struct gathering *gathering = xmalloc(sizeof *gathering);
    *gathering = (struct gathering){.number = ++cluster->serial,
                                    .until_ms = hall_now_ms(cluster->hall) + PATIENCE_MS,
                                    .is_whole = true,
                                    .answers = answers,
                                    .done = done,
                                    .context = context};
    list_append(&cluster->gatherings, &gathering->link);
    EACH_PEER (peer, cluster) {
        number_key key;
        if (peer == cluster->self || !(peer->has_lease || peer_find(cluster, peer->channel.node)))
            continue;
        gathering->is_whole &= peer->is_reachable;
        if (!peer->is_reachable)
            continue;
        gathering->awaited++;
        table_add(&peer->questions, key_of_number(gathering->number, key), gathering);
        peer_send(peer, RECORD_QUESTION,
                  json_pack("{s:I, s:s, s:O}", "number", (json_int_t)gathering->number, "name",
                            question, "args", args),
                  NULL);
    }
    if (!gathering->awaited)
        finish(gathering);
}

void cluster_tell(struct cluster *cluster, const char *question, const json_t *args)
{
    EACH_PEER (peer, cluster)
        if (peer_find(cluster, peer->channel.node))
            peer_send(peer, RECORD_QUESTION,
                      json_pack("{s:s, s:O}", "name", question, "args", args), NULL);
}

void gathering_take_question(struct peer *peer, const json_t *json, const struct buffer *body)
{
    (void)body;
    json_t *answers = json_array();
    hall_answer(peer->cluster->hall, field_text(json, "name", ""), json_object_get(json, "args"),
                answers);
    json_t *number = json_object_get(json, "number");
    if (number)
        peer_send(peer, RECORD_ANSWER,
                  json_pack("{s:O, s:O}", "number", number, "answers", answers), NULL);
    json_decref(answers);
}

void gathering_take_answer(struct peer *peer, const json_t *json, const struct buffer *body)
{
    (void)body;
    number_key key;
    struct gathering *gathering =
        table_remove(&peer->questions, key_of_number(field_integer(json, "number", 0), key));
    if (!gathering)
        return;
    json_array_extend(gathering->answers, json_object_get(json, "answers"));
    if (!--gathering->awaited)
        finish(gathering);
}

void gathering_tick(struct cluster *cluster)
{
    while (!list_is_empty(&cluster->gatherings)) {
        struct gathering *oldest = CONTAINER_OF(cluster->gatherings.next, struct gathering, link);
        number_key key;
        if (oldest->until_ms > hall_now_ms(cluster->hall))
            return;
        EACH_PEER (peer, cluster)
            table_remove(&peer->questions, key_of_number(oldest->number, key));
        oldest->is_whole = false;
        finish(oldest);
    }
}

static void do_without(void *value)
{
    struct gathering *gathering = value;
    gathering->is_whole = false;
    if (!--gathering->awaited)
        finish(gathering);
}

void gathering_reset(struct peer *peer)
{
    /* A callback may ask again. */
    struct table questions = peer->questions;
    peer->questions = (struct table){0};
    table_clear(&questions, do_without);
}
