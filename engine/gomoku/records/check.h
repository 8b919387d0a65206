/* Holds a record to the rules. */
#pragma once

#include "engine/gomoku/records/record.h"

/* Replays every line. A failure names the move's number and the rule that it breaks. */
bool record_check(const struct record *record, struct error *err);

/* The same for a record that was read. If no rule was named, takes the first of Renju, freestyle
 * and standard under which the game is legal, and notes it. */
bool record_settle_rule(struct record *record, struct error *err);
