/* Posts each feed to its owner's webhooks. Loop thread only.
 *
 * A webhook is a cursor in the store. A node claims one that has work for a while, posts its items
 * one by one, and moves the cursor only after the receiver's 2xx. So a crash repeats an item and
 * never loses one, and a slow receiver holds up nothing but its own cursor. */
#pragma once

#include "server/room/hall.h"
#include "server/runtime/ranges.h"

struct dispatcher;

/* Call before hall_start(). */
void dispatcher_start(struct hall *hall, const struct address_ranges *allowed);
/* Call once the hall has stopped. */
void dispatcher_stop(struct hall *hall);

/* Refuses an address that no delivery could reach. */
bool dispatcher_check_url(const struct hall *hall, const char *url, struct error *err);
/* Posts an item of the type "test" to `webhook`, a row of db_list_webhooks(), and answers `cmd`
 * with the delivery. */
void dispatcher_test(struct command *cmd, json_t *webhook);
