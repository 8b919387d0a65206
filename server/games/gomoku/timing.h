/* A match's clocks against the server's time. */
#pragma once

#include "server/games/gomoku/match.h"

/* Whose clock runs, or GOMOKU_EMPTY. */
enum gomoku_color match_timed_color(const struct match *match);

/* When the running clock's flag falls, or INT64_MAX. */
int64_t match_flag_ms(const struct match *match, const struct room *room);

/* The clock of `color` as it stands at `now_ms`. */
struct gomoku_clock match_read_clock(const struct match *match, const struct room *room,
                                     enum gomoku_color color, int64_t now_ms);

/* Ends the running turn at `now_ms` and begins the next. `thought_ms` is the player's own measure
 * of it, or INT64_MAX. */
void match_charge_turn(struct match *match, const struct room *room, int64_t now_ms,
                       int64_t thought_ms);

/* The view's `times`. */
json_t *match_times_to_json(const struct match *match, const struct room *room, int64_t now_ms);

/* Writes into `event` the clocks of a match whose turn has just been charged, and reads them. */
void match_record_times(const struct match *match, const struct room *room, struct event *event);
void match_apply_times(struct match *match, const struct event *event);
