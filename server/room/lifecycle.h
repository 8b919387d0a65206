/* How rooms enter and leave memory, and how commands find them. For the room mechanism only. */
#pragma once

#include "server/room/room.h"

/* residence.c */

/* Resumes `waiter`, which may be NULL, once the room is loaded and ready; at once if it is. If it
 * is on another node or between nodes, the error is "room_moved". */
void rooms_await(struct hall *hall, const char *id, struct waiter *waiter);
/* The same after a pause. Later waiters for that room queue behind it. */
void rooms_await_later(struct hall *hall, const char *id, struct waiter *waiter);
void rooms_evict_idle(struct hall *hall);
void rooms_close_all(struct hall *hall, const struct error *why);
/* Ends every pause now. */
void rooms_resume_adrift(void *hall);
bool rooms_have_space(struct hall *hall, struct error *err);
node_question rooms_answer_deletion;

/* room.c */

/* A room in ROOM_CREATING that is in no table. It lives until room_close(). */
struct room *room_allocate(struct hall *hall, const char *id);
/* Takes over what the store says of it. */
void room_adopt_row(struct room *room, const struct room_row *row);
struct fence room_fence(const struct room *room);
/* For `store_op.order`. */
int64_t room_order(const struct room *room);
bool room_is_ready(const struct room *room);
bool room_apply(struct room *room, const struct event *event);

/* routing.c */

/* Takes an admitted command to where its `entry` says, on whichever node that is. */
void command_route(struct command *cmd);
/* True if it has taken a command that failed with `err`, to try it again. */
bool command_reroute(struct command *cmd, const struct error *err);
/* NULL unless the table, which may be NULL, has a command of that name that `cmd` may send. */
const struct command_spec *command_find(const struct command_spec *specs,
                                        const struct command *cmd);
struct error error_room_moved(void);
bool error_is_room_moved(const struct error *err);

/* questions.c: appends this node's answers. */
void hall_answer(struct hall *hall, const char *question, const json_t *args, json_t *answers);
/* Each is applied once, however often it is heard. */
void hall_apply_identity_changes(struct hall *hall, const json_t *changes);

/* sweep.c: the hall's housekeeping, which repeats every few seconds until it stops. */
void sweep_start(struct hall *hall);
/* loading.c */
void room_load(struct room *room);
/* listing.c: stores the summary, the wake time and, now and then, a snapshot. */
void room_store_listing(struct room *room);
void room_note_change(struct room *room);
int64_t room_wake_ms(const struct room *room);
json_t *room_summarise(const struct room *room);
/* lists.c, costs.c and feeds.c */
node_question lists_answer_summaries, costs_answer, feeds_answer_growth;
/* pipeline.c */
void room_enqueue(struct room *room, struct command *cmd);
void room_create(struct command *cmd);
void room_advance(struct room *room);
void room_fail_queue(struct room *room, const struct error *why);
/* queries.c */
void room_query(struct room *room, struct command *cmd);
