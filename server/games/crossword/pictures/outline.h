/* What `watch` gives of a crossword: its grid and clues, and which cells are filled, but no letter.
 * These are the game's hooks of the same names. */
#pragma once

#include "server/room/room.h"

void outline_watch(struct room *room, struct client *client, void **stream, const json_t *args);
void outline_unwatch(struct room *room, void *stream);
/* Plans nothing, and tells the watchers what has changed. */
struct plan outline_plan(struct room *room);
