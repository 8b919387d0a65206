/* The Open Graph tags with which a link to a room unfurls. They are the same whoever asks. */
#pragma once

#include "server/net/connection.h"

/* If `path` could be a room's page, answers with that page, now or soon, and is true. */
bool previews_serve(struct connection *connection, const char *path);
