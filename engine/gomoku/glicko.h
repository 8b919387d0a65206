/* Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system", with τ = 0.5. */
#pragma once

struct glicko {
    double rating, deviation, volatility;
};

#define GLICKO_NEWCOMER ((struct glicko){1500, 350, 0.06})

/* A rating with a larger deviation is provisional. */
enum { GLICKO_SETTLED_DEVIATION = 110 };

struct glicko_game {
    struct glicko opponent;
    double score; /* 1, 0.5 or 0 */
};

/* The player after a rating period of `count` games, at least one. */
struct glicko glicko_update(struct glicko player, const struct glicko_game *games, int count);
