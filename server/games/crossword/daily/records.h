/* Keeps each player's record of a day's puzzle, in the transaction of the command that changes it.
 * A record is of the player and not of a room, so that deleting or copying one gives no fresh
 * start.
 *
 * Both take `also_write` of the decision, and do nothing for a puzzle that is not a daily. */
#pragma once

#include "server/room/room.h"

/* The sender is getting a room with the puzzle of `composition`. Their first starts their clock.
 * Any other is an aid, since it can be revealed. With `shows_answers`, so is the first. */
void daily_note_copy(const struct room *room, const json_t *composition, bool shows_answers,
                     const struct command *cmd, struct decision *out);

/* Call once `out` has all the events of a write, a check or a reveal. */
void daily_note_turn(const struct room *room, const struct command *cmd, struct decision *out);
