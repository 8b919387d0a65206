/* Proves or disproves a win by threats. It knows the rules and nothing else, so its verdicts do not
 * change with the AI.
 *
 * A threat is a four, or a three: a stone that puts three in an open window and leaves a four to be
 * made that cannot be stopped. A win by threats makes five against every defence, with a threat
 * standing after each of the winner's moves. It may be of any length. */
#pragma once

#include "engine/base/budget.h"
#include "engine/gomoku/board.h"

/* Otherwise a result is the length of a win: the winner's moves up to and including the five, not
 * counting those that only block a four. */
enum {
    PROOF_NO_WIN = 0,   /* every series of threats has been refuted */
    PROOF_UNKNOWN = -1, /* the nodes or the budget ran out */
};

struct threat_prover;

/* It takes about 2 MB and serves one thread. `budget` may be NULL. */
struct threat_prover *prover_create(const struct budget *budget);
void prover_destroy(struct threat_prover *prover);
/* The positions visited since its creation. */
int64_t prover_nodes(const struct threat_prover *prover);

/* With `attacker` to move. For a win, `*move` is its first move. */
int prover_attack(struct threat_prover *prover, const struct gomoku_board *board,
                  enum gomoku_color attacker, int64_t max_nodes, int *move);

/* With the other side to move. For a win, `*move` is the defence that lasts longest; otherwise it
 * is one that holds, or GOMOKU_PASS if there is no threat or none is known. */
int prover_defend(struct threat_prover *prover, const struct gomoku_board *board,
                  enum gomoku_color attacker, int64_t max_nodes, int *move);
