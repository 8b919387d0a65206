#include "server/room/command.h"

#include "engine/base/text.h"
#include "server/room/lifecycle.h"
#include "server/runtime/json_speed.h"

struct command *command_create(const struct game *game, const char *room, const char *name,
                               json_t *args)
{
    struct command *cmd = xcalloc(1, sizeof *cmd);
    cmd->game = game;
    /* A name that is too long must not be cut down to one that exists. */
    TEXT_COPY(cmd->room, room && strlen(room) >= sizeof cmd->room ? "?" : room);
    TEXT_COPY(cmd->name, name);
    cmd->args = args ? args : json_object();
    list_init(&cmd->waiter.link);
    list_init(&cmd->in_hall);
    return cmd;
}

void command_digest(struct command *cmd)
{
    if (cmd->digest[0])
        return;
    struct buffer text = {0};
    buffer_reserve(&text, 127);
    buffer_append_text(&text, "[\"");
    buffer_append_text(&text, cmd->name);
    buffer_append_text(&text, "\",");
    json_append(&text, cmd->args, JSON_SORT_KEYS);
    buffer_append_byte(&text, ']');
    secret_digest(text.data, cmd->digest);
    buffer_free(&text);
}

/* False if `reply` may go as it is. */
static bool overrule(const struct command *cmd, const struct reply *reply, struct error *err)
{
    if (cmd->revocation == ERR_FORBIDDEN)
        error_format(err, ERR_FORBIDDEN, "banned", "an admin has banned this player");
    else if (cmd->revocation)
        error_format(err, ERR_UNAUTHENTICATED, "bad_token", "the token has been revoked");
    else if (cmd->may_have_run && reply->error && reply->error->kind >= ERR_RATE_LIMITED)
        error_format(
            err, ERR_UNAVAILABLE, "outcome_unknown",
            "this may or may not have been stored; repeat it with the same idempotency key "
            "to settle it");
    else
        return false;
    return true;
}

void command_reply(struct command *cmd, const struct reply *reply)
{
    struct error err;
    list_remove(&cmd->in_hall);
    if (cmd->held_bytes)
        cmd->hall->held_bytes -= cmd->held_bytes;
    if (cmd->reply)
        cmd->reply(cmd->context, cmd->ticket,
                   overrule(cmd, reply, &err) ? &(struct reply){.error = &err} : reply);
    json_decref(cmd->args);
    free(cmd);
}

void command_fail(struct command *cmd, const struct error *err)
{
    if (!command_reroute(cmd, err))
        command_reply(cmd, &(struct reply){.error = err});
}

void command_answer(struct command *cmd, json_t *body)
{
    command_reply(cmd, &(struct reply){.status = 200, .body = body});
    json_decref(body);
}

void command_answer_file(struct command *cmd, struct buffer *bytes, const char *content_type,
                         const char *file_name)
{
    command_reply(cmd, &(struct reply){.status = 200,
                                       .file = bytes,
                                       .content_type = content_type,
                                       .file_name = file_name});
    buffer_free(bytes);
}

json_t *error_to_json(const struct error *err)
{
    json_t *facts = err->facts[0].name ? json_object() : NULL;
    for (size_t i = 0; i < COUNT_OF(err->facts) && err->facts[i].name; i++)
        json_object_set_new(facts, err->facts[i].name, json_string(err->facts[i].value));
    return json_pack("{s:s, s:s, s:s*, s:o*}", "code", err->code, "detail", err->detail, "field",
                     err->field[0] ? err->field : NULL, "facts", facts);
}
