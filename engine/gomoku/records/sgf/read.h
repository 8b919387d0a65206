/* Reads SGF, in which a point is two letters: its column, and its row from the top.
 *
 * A record has one set-up position, before its first move. So stones that are set up in a variation
 * or after a move, as in a collection of problems, start a game of their own. */
#pragma once

#include "engine/gomoku/records/record.h"

/* Reads game number `game`, from 1, if there is one, and counts them all. */
bool sgf_read(const char *text, int game, struct record *record, struct error *err);
