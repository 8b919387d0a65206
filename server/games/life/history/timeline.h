/* What a world's events do to its cells, live and on replay alike. For any thread.
 *
 * The log is never rewritten. A rollback or a removal is an event that takes earlier ones off the
 * timeline, and deletes the checkpoints that contained them. */
#pragma once

#include "server/games/life/cells/evolution.h"
#include "server/store/events.h"

/* A place on the timeline: `generation`, after those of its events that are not later than `seq`.
 */
struct moment {
    int64_t generation, seq;
};

bool timeline_is_change(const struct event *event);
/* Keeps the events that bear a generation, are on the timeline, come no later than `end`, and are
 * no edits by `without`, which may be NULL. */
void timeline_select(struct events *events, struct moment end, const char *without);
/* Makes the event's change, if it has one, to cells that are at its generation. */
bool timeline_carry_out(struct evolution *evolution, const struct event *event, size_t memory_cap,
                        struct error *err);

/* Reads an [x, y] pair. */
bool timeline_read_cell(const json_t *pair, int64_t *x, int64_t *y);
/* Reads `x`, `y`, `width` and `height`. */
struct life_box timeline_read_box(const json_t *fields);
/* Reads a pattern for a world of `rule`, whatever rule and space its file names. */
struct life_world *timeline_read_stamp(const char *text, const struct life_rule *rule,
                                       size_t memory_cap, struct error *err);
