/* Commands that run on another node than the one that received them. */
#include "engine/base/text.h"
#include "server/room/lifecycle.h"
#include "server/room/nodes/peer.h"

struct forward {
    struct command *cmd;
    int64_t number;
    bool has_hung_up;
};

/* Another node's command, while it runs here. */
struct hosted {
    struct peer *peer; /* NULL once nobody waits for the reply */
    int64_t number;
    bool has_hung_up;
};

bool cluster_forward(struct cluster *cluster, const char *node, struct command *cmd)
{
    struct peer *peer = peer_find(cluster, node);
    if (!peer)
        return false;
    /* With a key, it can be sent again if no reply comes. A letter is its own key. */
    if (!cmd->key[0] && !cmd->letter && (cmd->entry == ENTRY_SUBMIT || cmd->entry == ENTRY_CREATE))
        secret_generate(cmd->key, SECRET_SIZE);
    number_key key;
    struct forward forward = {cmd, ++cluster->serial};
    table_add(&peer->forwarded, key_of_number(forward.number, key),
              xmemdup(&forward, sizeof forward));
    peer_send(peer, RECORD_COMMAND,
              json_pack("{s:I, s:i, s:s*, s:s, s:s, s:s*, s:O, s:o, s:s, s:s, s:I, s:i, s:b, s:b}",
                        "number", (json_int_t)forward.number, "entry", cmd->entry, "kind",
                        cmd->game ? cmd->game->kind : NULL, "room", cmd->room, "name", cmd->name,
                        "service", cmd->service ? cmd->service->path : NULL, "args", cmd->args,
                        "sender", identity_to_json(&cmd->actor, &cmd->standing), "address",
                        cmd->address, "key", cmd->key, "letter", (json_int_t)cmd->letter, "repeats",
                        cmd->repeated_status, "from_server", cmd->from_server, "wants_view",
                        cmd->wants_view),
              NULL);
    return true;
}

static void send_reply(void *context, uint64_t ticket, const struct reply *reply)
{
    struct cluster *cluster = context;
    number_key key;
    struct hosted *hosted = table_remove(&cluster->hosted, key_of_number((int64_t)ticket, key));
    struct peer *peer = hosted->peer;
    json_int_t number = hosted->number;
    free(hosted);
    if (!peer)
        return;
    table_remove(&peer->hosted, key_of_number(number, key));
    const struct error *err = reply->error;
    json_t *json =
        err ? json_pack("{s:I, s:i, s:i, s:o}", "number", number, "status", err->kind,
                        "retry_after_s", err->retry_after_s, "error", error_to_json(err))
            : json_pack("{s:I, s:i, s:I, s:b, s:O*, s:O*, s:s*, s:s*}", "number", number, "status",
                        reply->status, "seq", (json_int_t)reply->seq, "ran",
                        reply->received_at_ms != 0, "body", reply->body, "result", reply->result,
                        "content_type", reply->content_type, "file_name", reply->file_name);
    peer_send(peer, RECORD_REPLY, json, reply->file);
}

/* A task may ask after the reply has gone, so this holds a number rather than the command. */
static bool has_hung_up(void *context, uint64_t ticket)
{
    const struct cluster *cluster = context;
    number_key key;
    const struct hosted *hosted = table_get(&cluster->hosted, key_of_number((int64_t)ticket, key));
    return !hosted || hosted->has_hung_up;
}

static const struct service_spec *find_service(const struct hall *hall, const char *path)
{
    for (const struct game *const *game = hall->games; *game; game++)
        for (const struct service_spec *service = (*game)->services; service && service->path;
             service++)
            if (service->runs_on_one_node && text_equal(service->path, path))
                return service;
    return NULL;
}

void forwarding_take_command(struct peer *peer, const json_t *json, const struct buffer *body)
{
    (void)body;
    struct cluster *cluster = peer->cluster;
    struct hall *hall = cluster->hall;
    struct command *cmd = command_create(hall_find_game(hall, field_text(json, "kind", NULL)),
                                         field_text(json, "room", ""), field_text(json, "name", ""),
                                         json_incref(json_object_get(json, "args")));
    identity_from_json(json_object_get(json, "sender"), &cmd->actor, &cmd->standing);
    TEXT_COPY(cmd->address, field_text(json, "address", ""));
    TEXT_COPY(cmd->key, field_text(json, "key", ""));
    cmd->entry = (enum command_entry)field_integer(json, "entry", ENTRY_QUERY);
    cmd->service = find_service(hall, field_text(json, "service", NULL));
    cmd->letter = field_integer(json, "letter", 0);
    cmd->repeated_status = (int)field_integer(json, "repeats", 0);
    cmd->from_server = field_boolean(json, "from_server", false);
    cmd->wants_view = field_boolean(json, "wants_view", false);
    cmd->is_forwarded = true;

    number_key key;
    struct hosted *hosted = xmalloc(sizeof *hosted);
    *hosted = (struct hosted){peer, field_integer(json, "number", 0)};
    table_add(&peer->hosted, key_of_number(hosted->number, key), hosted);
    table_add(&cluster->hosted, key_of_number(++cluster->serial, key), hosted);
    cmd->reply = send_reply;
    cmd->has_hung_up = has_hung_up;
    cmd->context = cluster;
    cmd->ticket = (uint64_t)cluster->serial;
    cluster_note_owner(cluster, cmd->room, NULL);
    if (hall_admit(hall, cmd))
        command_route(cmd);
}

void forwarding_take_hang_up(struct peer *peer, const json_t *json, const struct buffer *body)
{
    (void)body;
    number_key key;
    struct hosted *hosted =
        table_get(&peer->hosted, key_of_number(field_integer(json, "number", 0), key));
    if (hosted)
        hosted->has_hung_up = true;
}

static const char *lasting_name(struct cluster *cluster, const char *name)
{
    char *kept = table_get(&cluster->names, name);
    if (!kept)
        table_add(&cluster->names, name, kept = xstrdup(name));
    return kept;
}

static struct error error_of_reply(struct cluster *cluster, const json_t *reply)
{
    json_t *json = json_object_get(reply, "error"), *value;
    const char *name;
    struct error err;
    error_format(&err, (enum error_kind)field_integer(reply, "status", ERR_INTERNAL),
                 lasting_name(cluster, field_text(json, "code", "")), "%s",
                 field_text(json, "detail", ""));
    error_name_field(&err, field_text(json, "field", ""));
    err.retry_after_s = (int)field_integer(reply, "retry_after_s", 0);
    json_object_foreach (json_object_get(json, "facts"), name, value)
        error_add_fact(&err, lasting_name(cluster, name), json_string_value(value));
    return err;
}

void forwarding_take_reply(struct peer *peer, const json_t *json, const struct buffer *body)
{
    number_key key;
    struct forward *forward =
        table_remove(&peer->forwarded, key_of_number(field_integer(json, "number", 0), key));
    if (!forward)
        return;
    struct command *cmd = forward->cmd;
    free(forward);
    if (field_is_given(json, "error")) {
        struct error err = error_of_reply(peer->cluster, json);
        /* To its sender, a node that stops or is cut off is only a room that moves. */
        if (text_equal(err.code, "stopping") || text_equal(err.code, "cut_off"))
            err = error_room_moved();
        if (error_is_room_moved(&err))
            cluster_note_owner(peer->cluster, cmd->room, NULL);
        command_fail(cmd, &err);
        return;
    }
    const char *content_type = field_text(json, "content_type", NULL);
    command_reply(cmd,
                  &(struct reply){.status = (int)field_integer(json, "status", 200),
                                  .seq = field_integer(json, "seq", 0),
                                  .received_at_ms =
                                      field_boolean(json, "ran", false) ? cmd->received_at_ms : 0,
                                  .body = json_object_get(json, "body"),
                                  .result = json_object_get(json, "result"),
                                  .file = content_type ? body : NULL,
                                  .content_type = content_type,
                                  .file_name = field_text(json, "file_name", NULL)});
}

/* A long poll costs its owner nothing, and asking after every one would. */
static bool is_long_poll(const struct command *cmd)
{
    return cmd->entry == ENTRY_QUERY && text_equal(cmd->name, "events");
}

static bool report_hang_up(void *value, void *peer)
{
    struct forward *forward = value;
    const struct command *cmd = forward->cmd;
    if (!forward->has_hung_up && !is_long_poll(cmd) && cmd->has_hung_up &&
        cmd->has_hung_up(cmd->context, cmd->ticket)) {
        forward->has_hung_up = true;
        peer_send(peer, RECORD_HANG_UP, json_pack("{s:I}", "number", (json_int_t)forward->number),
                  NULL);
    }
    return false;
}

void forwarding_tick(struct peer *peer)
{
    table_sweep(&peer->forwarded, report_hang_up, peer);
}

struct recall {
    struct forward **forwards;
    size_t count;
    bool spares_commands;
};

static bool take_back(void *value, void *context)
{
    struct forward *forward = value;
    struct recall *recall = context;
    if (recall->spares_commands && forward->cmd->entry == ENTRY_SUBMIT)
        return false;
    recall->forwards[recall->count++] = forward;
    return true;
}

static int compare_numbers(const void *a, const void *b)
{
    int64_t first = (*(struct forward *const *)a)->number,
            second = (*(struct forward *const *)b)->number;
    return (first > second) - (first < second);
}

/* Has them find their rooms again, in the order in which they were sent. */
static void recall_forwarded(struct peer *peer, bool spares_commands)
{
    struct recall recall = {xcalloc(peer->forwarded.count, sizeof(struct forward *)), 0,
                            spares_commands};
    table_sweep(&peer->forwarded, take_back, &recall);
    qsort(recall.forwards, recall.count, sizeof(struct forward *), compare_numbers);
    struct error moved = error_room_moved();
    for (size_t i = 0; i < recall.count; i++) {
        struct command *cmd = recall.forwards[i]->cmd;
        cmd->may_have_run |= cmd->entry != ENTRY_QUERY;
        command_fail(cmd, &moved);
        free(recall.forwards[i]);
    }
    free(recall.forwards);
}

static void abandon(void *value)
{
    struct hosted *hosted = value;
    hosted->peer = NULL;
    hosted->has_hung_up = true;
}

void forwarding_reset(struct peer *peer)
{
    table_clear(&peer->hosted, abandon);
    recall_forwarded(peer, false);
    table_clear(&peer->forwarded, NULL);
}

void forwarding_stop(struct peer *peer)
{
    recall_forwarded(peer, true);
}
