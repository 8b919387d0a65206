/* The positions of a game as the network sees them, with what it should say about each. */
#pragma once

#include "engine/gomoku/ai/network.h"
#include "tools/trainer/games.h"

struct sample_cell {
    uint16_t rows[2 * AI_DIRECTIONS]; /* those not blank, as twice the row plus the colour */
    uint8_t count;
    bool is_candidate;
    uint8_t offsets[2];
};

struct sample {
    int turn;
    float expectation;
    int best; /* the cell of the best move, or -1 where no move is better than another */
    int count;
    struct sample_cell cells[GAME_MAX_MOVES];
};

/* Writes up to `room` of the game's searched positions, taking each with the chance `share`, and
 * returns their number. */
int samples_of(const struct played_game *game, double share, struct random *random,
               struct sample *samples, int room);
