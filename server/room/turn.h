/* One command's turn in its room. For pipeline.c, and for commit.c, which writes it. */
#pragma once

#include "server/room/room.h"
#include "server/store/members.h"
#include "server/store/receipts.h"

enum turn_stage { STAGE_WORKING, STAGE_AWAITING_GAME, STAGE_AWAITING_LISTING };

/* Holds the room. */
struct turn {
    struct store_op op;
    struct room *room;
    struct command *cmd;
    enum turn_stage stage;
    bool creates, was_prepared, was_retried;
    struct receipt earlier;
    struct decision decision;

    /* What the store's thread needs to know of the room, which it may not look at. */
    struct fence fence;
    struct room_row row; /* of a room that it has made */
    const char *kind;
    char owner[ID_SIZE];
    enum stake stake;
    bool notes_actor, marks_change;
    int64_t log_bytes, quota_bytes, running_ms, submitted_ms;
};

struct receipt_key turn_receipt_key(const struct turn *turn);
/* Writes the decision in one transaction, and then calls `done`. */
void turn_commit(struct turn *turn, void (*done)(struct store_op *op, const struct error *err));
/* Call once it has been written: notes in the room what the store now holds. */
void turn_note_commit(const struct turn *turn);
