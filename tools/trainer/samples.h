/* The positions of a game as the network sees them, with what it should say about each. */
#pragma once

#include "engine/gomoku/ai/network.h"
#include "tools/trainer/games.h"

struct sample_cell {
    uint16_t rows[AI_DIRECTIONS][2]; /* by direction and colour */
    uint16_t cell;
    uint8_t lines; /* a bit for each of `rows` that is not blank */
    bool is_candidate;
    uint8_t offsets[2];
};

struct sample {
    int turn;
    float expectation; /* with hindsight */
    float logit;       /* the score of this position's own search */
    int best;          /* the index of the best move, or -1 where no move is better than another */
    int count;
    struct sample_cell cells[GAME_MAX_MOVES]; /* the vacant ones that are not bare board */
};

/* Writes up to `room` of the game's searched positions, taking each with the chance `share`, and
 * returns their number. `hindsight` is how much of a target comes from the later searches: the
 * lambda of TD(lambda). */
int samples_of(const struct played_game *game, double share, double hindsight,
               struct random *random, struct sample *samples, int room);
