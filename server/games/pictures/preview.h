/* What a link to a room shows where it is pasted. server/net/previews.c asks for it by the internal
 * query "preview", which a game answers with preview_answer(). */
#pragma once

#include "server/room/room.h"

extern const struct field preview_fields[];

/* One of the two, by the language that `cmd` asks for. */
const char *preview_phrase(const struct command *cmd, const char *english, const char *chinese);

/* Finishes `cmd`, with a refusal if the room is private. `section` is the first segment of the
 * path of the room's page. Takes the references to the two strings. */
void preview_answer(const struct room *room, struct command *cmd, const char *section,
                    json_t *title, json_t *description);
