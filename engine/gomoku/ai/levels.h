/* The eight opponents. */
#pragma once

#include "engine/gomoku/ai/request.h"

/* How long an opponent of `level` thinks at most. */
int gomoku_level_think_ms(int level);

/* Chooses a move as the opponent of `search->level`, which is above 0. */
void ai_play_level(const struct gomoku_search *search, struct gomoku_findings *findings);
