/* Games as lines of text: a rule, then moves. "renju h8 h9 i8:35 g8:-20" is a game on 15 by 15
 * whose last two moves were searched, each with its score for the side that played it. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/random.h"
#include "engine/gomoku/ai/search.h"

enum { GAME_SIZE = 15, GAME_MAX_MOVES = GAME_SIZE * GAME_SIZE, GAME_NO_SCORE = INT16_MIN };

struct played_game {
    enum gomoku_rule rule;
    int count;
    int16_t moves[GAME_MAX_MOVES];
    int16_t scores[GAME_MAX_MOVES];
};

struct played_games {
    struct played_game *games;
    size_t count, capacity;
};

/* Exits on a line that is no game, naming it. */
struct played_games games_read(const char *path);

void game_add(struct played_game *game, int point, int score);
void game_write(const struct played_game *game, struct buffer *text);

/* A search of the game's last position, with no limit set. */
struct gomoku_search game_search(const struct played_game *game);

/* A few stones scattered round a point, which is most often near the centre. */
struct played_game game_random_opening(enum gomoku_rule rule, struct random *random);

/* The share of the point that a score promises. */
double game_expectation(int score);
