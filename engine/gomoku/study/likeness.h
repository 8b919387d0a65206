/* Recognises a position in a game, even turned, mirrored, shifted or with colours exchanged. */
#pragma once

#include "engine/gomoku/board.h"

/* A game's stones in the order of play. Its positions are its first so many stones. */
struct gomoku_stones {
    int count;
    int16_t points[GOMOKU_POINTS];
    uint8_t colors[GOMOKU_POINTS];
};

/* In the order of the points. */
struct gomoku_stones gomoku_stones_of(const struct gomoku_board *board);

/* Sets `shared[n]` to the most stones that `position` has in common with the first n of `game`.
 * Takes time in the product of their numbers of stones. */
void gomoku_count_shared(const struct gomoku_stones *position, const struct gomoku_stones *game,
                         int shared[GOMOKU_POINTS + 1]);

/* True if a position of `game` that has `least` stones or more holds all of `position`, and at most
 * `extra` other stones within two lines of those. Stones further off seldom change what wins.
 * Quick when false. */
bool gomoku_passes_through(const struct gomoku_stones *position, const struct gomoku_stones *game,
                           int least, int extra);
