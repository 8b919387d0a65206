/* The frames that watchers of a world get.
 *
 * A tile is encoded once for each version of the world, however many viewports hold it, and knows
 * the version at which it last changed. Watchers with the same viewport and rate share a viewport
 * group, and those who also got the same last frame share one message. */
#pragma once

#include "server/games/life/world.h"

void watchers_add(struct room *room, struct client *client, void **stream, const json_t *args);
void watchers_remove(struct room *room, void *stream);

/* When a watcher next needs a frame, or INT64_MAX. */
int64_t watchers_due_ms(const struct room *room);
/* Lends to `due` the groups that need a frame now. */
void watchers_lend_due(struct room *room, struct link *due);
/* On a worker. */
void watchers_draw(struct link *due, struct life_world *cells, const struct cell_summary *summary,
                   uint64_t version);
/* Takes the groups back, and sends their frames if they `were_drawn`. */
void watchers_deliver(struct room *room, struct link *due, uint64_t version, bool were_drawn);
