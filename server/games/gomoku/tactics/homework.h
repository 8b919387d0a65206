/* What a match does for its players' workbooks. */
#pragma once

#include "server/games/gomoku/match.h"

/* Has the game, which has just ended, searched for each of its players. */
void homework_set(const struct room *room, const struct match *match, struct decision *out);
