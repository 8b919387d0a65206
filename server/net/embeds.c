#include "server/net/embeds.h"

#include "engine/base/text.h"

size_t embeds_note_path(struct connection *connection, const char *path)
{
    connection->is_embed = strncmp(path, EMBED_PREFIX "/", sizeof EMBED_PREFIX) == 0;
    return connection->is_embed ? strlen(EMBED_PREFIX) : 0;
}

bool embeds_may_query(const struct command *cmd)
{
    /* A world's view has its bounds. A crossword's has its solvers' letters. */
    return text_equal(cmd->name, "picture") ||
           (!cmd->name[0] && text_equal(cmd->game->kind, "world"));
}

bool embeds_may_send(const char *op)
{
    static const char *const ops[] = {"ping", "subscribe", "unsubscribe", "watch", "unwatch", NULL};
    return text_index(ops, op) >= 0;
}

bool embeds_refuse(struct error *err)
{
    return error_set(err, ERR_FORBIDDEN, "read_only",
                     "an embed can only look; leave " EMBED_PREFIX " out of the address");
}
