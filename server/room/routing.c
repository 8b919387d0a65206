/* The ways into the hall, and how a command reaches the node and the room that it is for. */
#include "engine/base/text.h"
#include "server/room/lifecycle.h"
#include "server/room/nodes/cluster.h"

/* Longer than it takes for a dead node's rooms to be taken over. */
enum { PATIENCE_MS = LEASE_MS + 5000 };

struct error error_room_moved(void)
{
    struct error err;
    error_format(&err, ERR_UNAVAILABLE, "room_moved",
                 "the room is changing hands; try again shortly");
    return err;
}

bool error_is_room_moved(const struct error *err)
{
    return text_equal(err->code, "room_moved");
}

const struct command_spec *command_find(const struct command_spec *specs, const struct command *cmd)
{
    for (; specs && specs->name; specs++)
        if (text_equal(specs->name, cmd->name))
            return specs->access != ACCESS_SERVER || cmd->from_server ? specs : NULL;
    return NULL;
}

static void arrive(struct waiter *waiter, struct room *room, const struct error *err)
{
    struct command *cmd = CONTAINER_OF(waiter, struct command, waiter);
    if (err)
        command_fail(cmd, err);
    else if (!room)
        command_route(cmd);
    else if (cmd->entry == ENTRY_QUERY)
        room_query(room, cmd);
    else
        room_enqueue(room, cmd);
}

static bool is_for_a_room(const struct command *cmd)
{
    return cmd->entry == ENTRY_SUBMIT || cmd->entry == ENTRY_QUERY;
}

void command_route(struct command *cmd)
{
    struct hall *hall = cmd->hall;
    struct error err;
    cmd->waiter.resume = arrive;
    if (cmd->entry == ENTRY_QUERY && list_is_empty(&cmd->in_hall))
        list_append(&hall->queries, &cmd->in_hall);
    if (is_for_a_room(cmd)) {
        rooms_await(hall, cmd->room, &cmd->waiter);
    } else if (!hall_check_serving(hall, &err)) {
        command_fail(cmd, &err);
    } else if (cmd->entry == ENTRY_CREATE) {
        room_create(cmd);
    } else if (!cmd->service) {
        command_refuse(cmd, ERR_UNAVAILABLE, "busy",
                       "the nodes are being upgraded; try again shortly");
    } else {
        const char *node = hall->cluster && !cmd->is_forwarded
                               ? cluster_node_for(hall->cluster, cmd->service->path)
                               : NULL;
        if (!node || !cluster_forward(hall->cluster, node, cmd))
            cmd->service->answer(hall, cmd);
    }
}

bool command_reroute(struct command *cmd, const struct error *err)
{
    struct hall *hall = cmd->hall;
    if (cmd->entry == ENTRY_NONE || !error_is_room_moved(err) || cmd->is_forwarded ||
        cmd->revocation || hall->stopping ||
        hall_now_ms(hall) - cmd->admitted_ms > PATIENCE_MS + cmd->waits_ms)
        return false;
    const char *node =
        hall->cluster && is_for_a_room(cmd) ? cluster_owner_of(hall->cluster, cmd->room) : NULL;
    /* A creation that was sent straight to another node has not been routed here. */
    cmd->waiter.resume = arrive;
    /* It must not overtake those that wait for the same room. */
    if (!node || table_get(&hall->adrift, cmd->room) || !cluster_forward(hall->cluster, node, cmd))
        rooms_await_later(hall, is_for_a_room(cmd) ? cmd->room : "", &cmd->waiter);
    return true;
}

static void enter(struct command *cmd, enum command_entry entry)
{
    cmd->entry = entry;
    command_route(cmd);
}

void hall_submit(struct hall *hall, struct command *cmd)
{
    struct error err;
    if (!hall_admit(hall, cmd))
        return;
    if ((cmd->from_server || access_may_write(cmd, &err)) &&
        hall_spend(hall, cmd, "commands", hall->limits.commands_per_minute, 1, &err))
        enter(cmd, ENTRY_SUBMIT);
    else
        command_fail(cmd, &err);
}

void hall_query(struct hall *hall, struct command *cmd)
{
    if (!hall_admit(hall, cmd))
        return;
    cmd->waits_ms =
        (int64_t)(MIN_OF(MAX_OF(field_number(cmd->args, "wait", 0), 0), LONGEST_POLL_S) * 1000);
    enter(cmd, ENTRY_QUERY);
}

void hall_create(struct hall *hall, struct command *cmd)
{
    struct error err;
    if (!hall_admit(hall, cmd))
        return;
    if (!cmd->from_server && !access_may_write(cmd, &err)) {
        command_fail(cmd, &err);
        return;
    }
    cmd->entry = ENTRY_CREATE;
    const char *node = hall->cluster && !cmd->spec && !cmd->from_server && hall_is_serving(hall)
                           ? cluster_node_with_space(hall->cluster)
                           : NULL;
    /* Past the rate it stays here, to be refused unless it is a repeat. */
    if (!node || !hall_spend(hall, cmd, "new rooms", hall->limits.rooms_per_minute, 1, &err) ||
        !cluster_forward(hall->cluster, node, cmd))
        command_route(cmd);
}

void hall_serve(struct hall *hall, const struct service_spec *service, struct command *cmd)
{
    struct error err;
    if (!hall_admit(hall, cmd))
        return;
    bool allowed = !service->needs_player ||
                   (text_equal(service->method, "GET") ? access_needs_player(&cmd->actor, &err)
                                                       : access_may_write(cmd, &err));
    cmd->service = service;
    if (!allowed || !fields_check(cmd->args, service->fields, NULL, &err))
        command_fail(cmd, &err);
    else if (service->runs_on_one_node)
        enter(cmd, ENTRY_SERVICE);
    else
        service->answer(hall, cmd);
}

void hall_ask(const struct command *asker, const struct game *game, const char *room,
              const char *query, json_t *args, reply_callback *reply, void *context)
{
    struct command *cmd = command_create(game, room, query, args);
    cmd->actor = asker->actor;
    cmd->standing = asker->standing;
    cmd->from_server = true;
    cmd->reply = reply;
    cmd->context = context;
    hall_query(asker->hall, cmd);
}
