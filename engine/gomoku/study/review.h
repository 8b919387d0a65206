/* Judges the moves of a game from searches of its positions.
 *
 * A review runs from the last move to the first. Each position is searched without the move that
 * was played, whose worth is already known from the positions after it. So a forced win that is
 * too deep for a short search is still found by following the game. */
#pragma once

#include "engine/gomoku/ai/request.h"

enum gomoku_mark { MARK_NONE, MARK_MISTAKE, MARK_BLUNDER, MARK_MISSED_WIN, MARK_LOSING_MOVE };

/* One move. Scores are for its player. */
struct gomoku_verdict {
    int played;
    struct gomoku_best_line alternative; /* the best other move; `count` is 0 if there is none */
};

/* The worth of the position before the move. */
int gomoku_verdict_score(const struct gomoku_verdict *verdict);

/* The worth of a move that leaves the opponent a position worth `reply_score`. */
int gomoku_score_before(int reply_score);

/* Sets `marks[i]` for each of `count` consecutive moves that end the game. */
void gomoku_mark_moves(const struct gomoku_verdict *verdicts, int count, enum gomoku_mark *marks);
