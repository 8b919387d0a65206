/* Where a webhook may go. Anyone with an account chooses its address, so it must not become a way
 * into the networks that only the server can reach. */
#pragma once

#include "server/runtime/ranges.h"

/* True for an address on the public internet, or in `allowed`. */
bool webhook_may_reach(struct ip_address address, const struct address_ranges *allowed);

/* Refuses what is not an http or https URL, or spells out an address that may not be reached. A
 * name is judged later, by each address that is connected to. */
bool webhook_check_url(const char *url, const struct address_ranges *allowed, struct error *err);
