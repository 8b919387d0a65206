/* Making a room from a puzzle that exists. */
#pragma once

#include "server/room/game.h"

void copy_answer(struct hall *hall, struct command *cmd);

/* A new room's wait for the room that has its puzzle. */
struct copying {
    struct room *room;
    const struct command *cmd;
    json_t *composition;
};

/* A creation's `prepare` calls the first and then, now or later, the second, which takes the
 * arguments of the query below. The other two are its `decide` and `release`. */
struct copying *copying_start(struct room *room, struct command *cmd);
void copying_ask(struct copying *copying, const char *source, json_t *args);
bool copying_decide(const struct room *room, const struct command *cmd, struct decision *out,
                    struct error *err);
void copying_release(struct room *room, struct command *cmd, bool committed);

/* The internal query by which a new room gets its puzzle. */
extern const struct field composition_fields[];
void composition_answer(struct room *room, struct command *cmd);
