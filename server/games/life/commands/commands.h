/* The parts of the commands, queries and services that routes.c lists. */
#pragma once

#include "server/games/life/world.h"

typedef bool decide_function(const struct room *room, const struct command *cmd,
                             struct decision *out, struct error *err);
typedef void room_function(struct room *room, struct command *cmd);
typedef void service_function(struct hall *hall, struct command *cmd);

extern const struct command_spec world_commands[];
extern const struct query_spec world_queries[];
extern const struct service_spec world_services[];

/* In creation.c. */
room_function prepare_creation;
decide_function decide_creation;

/* In edits.c. */
room_function prepare_edit, prepare_stamp, prepare_repaint, prepare_rule;
decide_function decide_edit, decide_stamp, decide_erase, decide_repaint, decide_clear, decide_rule;
/* Checks that optional BOX_FIELDS come all together. */
bool check_box(const json_t *args, struct error *err);
/* False with a 409 while the world is jumping. */
bool check_not_jumping(const struct room *room, struct error *err);

/* In controls.c. */
room_function prepare_step;
decide_function decide_step, decide_run, decide_pause, decide_pace, decide_rename;

/* In jump.c. */
room_function prepare_landing;
decide_function decide_jump, decide_cancel, decide_landing;

/* In history/overview.c. */
room_function answer_history;

/* In rewrites.c. */
room_function prepare_rewrite, prepare_undo;
void release_undo(struct room *room, struct command *cmd, bool committed);
decide_function decide_rollback, decide_removal, decide_undo, decide_keeping, decide_world_chat;
/* The moment that `args` name, by default the present. False if it has not come yet. */
bool read_moment(const struct room *room, const json_t *args, struct moment *moment,
                 struct error *err);

/* In files/export.c. */
room_function answer_cells;
/* Like an export by the sender of `cmd`, but of the checkpoint that `fork` names. Calls `reply`
 * with `context`; its `result` has the notes of that world. */
void export_for_fork(const struct command *cmd, const json_t *fork, reply_callback *reply,
                     void *context);

/* In files/evolve.c. */
service_function answer_evolve;

/* In first_world.c. */
decide_function decide_sowing;
