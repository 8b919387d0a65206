/* What `watch` gives of a crossword: its grid and clues, and which cells are filled, but no letter.
 * The first two are the game's hooks of the same names. */
#pragma once

#include "server/room/room.h"

void outline_watch(struct room *room, struct client *client, void **stream, const json_t *args);
void outline_unwatch(struct room *room, void *stream);
/* Tells the watchers what has changed. */
void outline_tell_progress(struct room *room);
