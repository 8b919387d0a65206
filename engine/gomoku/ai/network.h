/* The weights of the network that values positions and ranks moves.
 *
 * Each vacant cell sums one row of weights for each of its eight lines (four directions, two
 * colours) and drops the negative sums: these are its features. Their totals over the board feed
 * two small layers that give the value, and how far a search might move it. The first layer also
 * decides how a cell's features count towards playing there. Half of the features look from black's
 * side and half from white's.
 *
 * The likelier moves get a second look, at what a stone there would do for the cells in line with
 * it: the first features of each half are summed along each direction, and weighed by the gates of
 * the move's own two lines in that direction. */
#pragma once

#include "engine/gomoku/ai/cells.h"
#include "engine/gomoku/ai/shapes.h"

#include <stddef.h>

enum {
    AI_FEATURES = 64,
    AI_HALF = AI_FEATURES / 2,
    AI_HIDDEN = 32,
    AI_OFFSETS = 16,
    AI_SLANTS = 2, /* upright lines and diagonals have rows of their own */
    AI_GATES = 32,
    AI_GATE_HALF = AI_GATES / 2,
    AI_GATE_REACH = 3,
    AI_GATE_DIVISOR = 4,
    AI_SECOND_LOOK_BITS = 4, /* how far behind the likeliest move another may be to get one */

    AI_FEATURE_ONE = 128,     /* 1.0 in a row or a feature */
    AI_WEIGHT_ONE = 2048,     /* 1.0 in a head or a gate */
    AI_TOTAL_DIVISOR = 8,     /* brings the totals to about the size of a feature */
    AI_SCORE_PER_LOGIT = 200, /* the chance to win is 1 / (1 + exp(-score / this)) */
    AI_BIT = 64,              /* a move ranked this much higher is twice as likely */
};

/* A search ends more than the fall below the value one time in seven, and likewise above. */
enum ai_output { AI_VALUE, AI_FALL, AI_RISE, AI_OUTPUTS };

/* The layers above the features, for one role to move. Its own half of the features is first. A
 * policy has a weight for each feature, and then one for each gate. */
#define AI_HEAD_FIELDS(number)                                                                     \
    number first[AI_FEATURES][AI_HIDDEN], first_bias[AI_HIDDEN];                                   \
    number second[AI_HIDDEN][AI_HIDDEN], second_bias[AI_HIDDEN];                                   \
    number outputs[AI_OUTPUTS][AI_HIDDEN];                                                         \
    number policy[AI_HIDDEN][AI_FEATURES + AI_GATES], policy_bias[AI_FEATURES + AI_GATES];         \
    number offsets[2][AI_OFFSETS] /* from the last move and from the one before */

/* The file, little-endian: one of these for each role. */
struct ai_stored_role {
    int16_t rows[AI_ROWS][AI_SLANTS][AI_FEATURES]; /* its own half first; AI_ROW_BLANK is zero */
    int16_t gates[AI_ROWS][2]
                 [AI_GATES]; /* when it is to move, and when not; the mover's half first */
    int16_t bias[AI_HALF];   /* never positive, so that bare board adds nothing */
    struct {
        AI_HEAD_FIELDS(int16_t);
    } head;
};

struct ai_weights {
    struct ai_stored_role roles[AI_ROLES];
};

/* The weights of two inputs for each of a layer's outputs. */
struct ai_input_pair {
    _Alignas(64) int16_t weights[AI_HIDDEN][2];
};

enum { AI_POLICY_PARTS = (AI_FEATURES + AI_GATES) / AI_HIDDEN };

/* The same, arranged for inference: black's half of the features and gates is always first. */
struct ai_player_weights {
    _Alignas(64) int16_t rows[AI_ROWS][AI_SLANTS][AI_FEATURES];
    int16_t gates[AI_ROWS][2][AI_GATES];
    int16_t bias[AI_FEATURES];
    struct ai_input_pair first[AI_FEATURES / 2], second[AI_HIDDEN / 2];
    struct ai_input_pair policy[AI_POLICY_PARTS][AI_HIDDEN / 2];
    int16_t first_bias[AI_HIDDEN], second_bias[AI_HIDDEN], outputs[AI_OUTPUTS][AI_HIDDEN];
    int16_t policy_bias[AI_FEATURES + AI_GATES];
    int16_t offset_ranks[2][2 * AI_CELLS]; /* by AI_CELLS + the difference of two cells */
};

struct ai_network {
    struct ai_player_weights players[GOMOKU_STANDARD + 1][2]; /* by rule and colour */
};

void ai_network_load(struct ai_network *network, const struct ai_weights *weights);

/* The weights in the binary, loaded on first use, from any thread. */
const struct ai_network *ai_network_built_in(void);

/* Which of a head's `offsets` applies between two cells; 0 if they are far apart. */
int ai_offset_class(int difference);
