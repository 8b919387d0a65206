/* A draft as a room. It holds answers, so whatever its visibility, only its members can read it. */
#pragma once

#include "server/room/room.h"

struct draft_room {
    json_t *manuscript;
    int64_t revision; /* how many saves have changed it */
    char writer[64];  /* what the latest of them called its sender */
    json_t
        *published; /* {id, revision, at_ms} of the latest crosswords made from it, oldest first */
};

/* POST /crosswords/publish, in publishing.c. */
void publish_answer(struct hall *hall, struct command *cmd);
/* The internal query by which it gets the draft. */
void publish_answer_manuscript(struct room *room, struct command *cmd);
