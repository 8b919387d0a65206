/* The browser client, served from the pack that tools/web/pack.ts makes. */
#pragma once

#include "server/net/connection.h"

struct assets *assets_load(void);
void assets_free(struct assets *assets);

/* Answers with the file at `path`, or with the page itself if the client routes that path. False,
 * with nothing sent, if it is neither. */
bool assets_serve(struct connection *connection, const char *path);

/* True if the client routes `path`. */
bool assets_is_page(const struct assets *assets, const char *path);
/* Answers with the page. `head`, unless it is NULL, is HTML that takes the place of its title. */
void assets_serve_page(struct connection *connection, const char *path, const char *head);
