/* Services that make a room from a puzzle that exists: a fresh copy, and the puzzle of the day. */
#pragma once

#include "server/room/game.h"

void copy_answer(struct hall *hall, struct command *cmd);

void daily_answer(struct hall *hall, struct command *cmd);

/* The internal query by which a new room gets its puzzle. */
extern const struct field composition_fields[];
void composition_answer(struct room *room, struct command *cmd);
