/* What a world's events do to its cells, live and on replay alike. For any thread. */
#pragma once

#include "server/games/life/cells/evolution.h"
#include "server/store/events.h"

/* Makes the change of an event that has one, to cells that are at its generation. Fails if
 * `budget`, which may be NULL, runs out first. */
bool change_carry_out(struct evolution *evolution, const struct event *event, size_t memory_cap,
                      const struct budget *budget, struct error *err);

/* These read [x, y] or [x, y, state]. A state that is no number reads as -1. */
bool change_read_cell(const json_t *pair, int64_t *x, int64_t *y);
int64_t change_read_state(const json_t *cell, int64_t otherwise);
/* Reads `x`, `y`, `width` and `height`. */
struct life_box change_read_box(const json_t *fields);

/* The secret of an `edited` event, from arguments whose pairs have been checked. A list becomes one
 * string of steps from cell to cell, which takes a fortieth of the memory. */
json_t *change_pack_edit(const json_t *args);

/* About what an event with this data and secret takes in the log. */
int64_t change_logged_bytes(const json_t *data, const json_t *secret);
