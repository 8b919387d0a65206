/* What the bot must know to act, read from a match's view. */
#pragma once

#include "engine/gomoku/opening.h"

#include <jansson.h>

enum { BOT_MAX_MOVES = 2 * GOMOKU_POINTS + 2 }; /* with a pass between any two stones */

struct bot_turn {
    struct gomoku_board board;
    struct gomoku_opening opening;
    int move_count;
    int moves[BOT_MAX_MOVES];
    bool may_claim;   /* black's last move is a foul that white must claim */
    int64_t think_ms; /* what the move should take */
    int64_t end_us;   /* when to give up on the engine, by monotonic_us() */
};

/* For the side whose turn it is, which thinks for at most `most_ms`. False if the view makes no
 * sense to this release. */
bool bot_turn_read(struct bot_turn *turn, const json_t *view, int64_t most_ms);

static inline enum gomoku_color bot_next_stone(const struct bot_turn *turn)
{
    return turn->move_count % 2 ? GOMOKU_WHITE : GOMOKU_BLACK;
}
