/* Who a request is really from, when it may have come through a reverse proxy. */
#pragma once

#include "server/runtime/ranges.h"

bool proxies_trust(const struct address_ranges *proxies, const char *address);

/* Writes the name under which a client's rates are counted: the nearest address that is not a
 * trusted proxy's, going back from `peer` through `forwarded_for`, which is cut up in place. An
 * IPv6 address stands for its /64, since one machine usually has them all. */
void proxies_find_client(const struct address_ranges *proxies, const char *peer,
                         char *forwarded_for, char *client, size_t size);
