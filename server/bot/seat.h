/* The engine at one match. Whatever it does, the seat answers with a legal action in time. */
#pragma once

#include "server/bot/bot.h"
#include "server/bot/turn.h"
#include "server/gomocup/engine.h"

enum { BOT_SWAP2_STONES = 5 };

/* Zero it but for the first two fields. */
struct bot_seat {
    const struct bot *bot;
    const char *match;
    struct engine engine;
    int failures; /* turns in a row in which the engine gave no legal move */

    int known_count; /* the moves that the engine has on its board */
    int known[BOT_MAX_MOVES + 1];

    bool lacks_swap2;
    int planned_count; /* Swap2's stones come all at once, and are played one by one */
    int planned[BOT_SWAP2_STONES];
};

/* Starts the engine, unless it is running, and has it set up an empty board by `end_us`. */
bool bot_seat_wake(struct bot_seat *seat, const struct gomoku_board *board, int64_t end_us,
                   struct error *err);
/* Stops the engine until it is next needed. */
void bot_seat_rest(struct bot_seat *seat);

/* False once the engine has failed so often that the match should be resigned. */
bool bot_seat_act(struct bot_seat *seat, const struct bot_turn *turn, struct gomoku_action *action);
