/* Finds where a player let a win by threats go, or allowed one that could have been stopped. */
#pragma once

#include "engine/base/budget.h"
#include "engine/gomoku/tactics/problem.h"

enum { LESSONS_IN_A_GAME = 3 };

/* Sets `lessons`, the latest first, and returns how many. The moves of `game` are those of a whole
 * game; those of `color` from index `first` on are judged. The work is bounded by a count of nodes,
 * to a few seconds. Once `budget` is spent, the result means nothing. */
int lessons_find(const struct problem *game, int first, enum gomoku_color color,
                 const struct budget *budget, struct problem lessons[LESSONS_IN_A_GAME]);
