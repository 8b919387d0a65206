/* Under EMBED_PREFIX the site is served again for other sites' frames: one page, its files, the
 * socket, and what little of the API that page reads. No cookie or token counts there, and nothing
 * can be changed, so a frame can do no more than a stranger who looks. */
#pragma once

#include "server/net/connection.h"

#define EMBED_PREFIX "/embed"

/* Sets the connection's `is_embed` for the request to `path`, and returns how much of `path` is the
 * prefix. */
size_t embeds_note_path(struct connection *connection, const char *path);

/* Whether an embed may make this query of a room. */
bool embeds_may_query(const struct command *cmd);
/* Whether an embed's socket may send this operation. */
bool embeds_may_send(const char *op);
/* False, with the error for whatever else is asked. */
bool embeds_refuse(struct error *err);
