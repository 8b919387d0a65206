/* Where a request comes from, and the token that it carries. */
#pragma once

#include "server/net/connection.h"

struct credentials {
    char token[128]; /* empty if there is none */
    bool from_cookie;
};

/* Sets the connection's address for the request that has just begun. */
void credentials_note_address(struct connection *connection);

/* Appends the site's address as the client sees it, with no final slash. False if the request names
 * no sound host. */
bool credentials_site_url(struct connection *connection, struct buffer *url);

/* Adds the CORS headers to the coming answer if the request's Origin is an allowed one. */
void credentials_allow_origin(struct connection *connection);

/* A bearer token comes before the cookie. A page on another origin never gets the cookie's
 * player. Without a token it is refused, unless its origin is allowed or it `only_reads`.
 * An embed has no token, whatever it sends. */
bool credentials_read(struct connection *connection, bool only_reads, struct credentials *found,
                      struct error *err);

/* Adds the session cookie to the coming answer. An empty token removes it. */
void credentials_set_cookie(struct connection *connection, const char *token);
