/* A study is an analysis board as a room: a tree of moves that its editors change, and the position
 * that they are showing. */
#pragma once

#include "server/games/gomoku/studies/tree.h"
#include "server/room/room.h"

/* Everything is done on the loop, so a study is smaller than the largest record. */
enum { STUDY_MAX_MOVES = 5000, STUDY_MAX_TEXT_BYTES = 512 << 10 };

struct shared_study {
    json_t *name;
    json_t *facts; /* a record's fields other than its lines: the rule, the size and so on */
    struct move_node root;
    json_t *position; /* a line of the tree */
};

extern const struct command_spec study_commands[];
bool study_decide_creation(const struct room *room, const struct command *cmd, struct decision *out,
                           struct error *err);

/* Fills an empty study from {name, record, position}. */
void study_fill(struct shared_study *study, const json_t *whole);
void study_empty(struct shared_study *study);
/* What study_fill() takes. It shares nothing that changes. */
json_t *study_to_json(const struct shared_study *study);
