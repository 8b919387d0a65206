/* Judges an answer to a problem. The prover decides; the AI only chooses a reply where no threat
 * dictates one, and speaks for a move that may win in some other way. */
#pragma once

#include "engine/gomoku/ai/request.h"
#include "engine/gomoku/tactics/problem.h"
#include "engine/gomoku/tactics/prover.h"

enum {
    JUDGE_MAX_LINE = 80,
    JUDGE_CLEAR_LEAD = 400, /* in the AI's score */
};

enum answer_verdict {
    ANSWER_CONTINUES, /* right so far; the line is the reply */
    ANSWER_SOLVES,    /* the line is how the game would end, if the goal is to win */
    ANSWER_UNCLEAR,   /* not proved right, but may be as good */
    /* These are wrong. */
    ANSWER_FOUL,
    ANSWER_LOSES,   /* the line is the opponent's win */
    ANSWER_ESCAPES, /* the line is a reply that leaves no win by threats to be found */
};

/* In it a pass stands for a block that would be a foul. */
struct answer_line {
    int count;
    int moves[JUDGE_MAX_LINE];
};

struct judgement {
    enum answer_verdict verdict;
    struct answer_line line; /* starts with the opponent's move */
};

struct judge {
    struct threat_prover *prover;
    const struct budget *budget; /* once it is spent, verdicts mean nothing */
    int64_t proof_nodes; /* for one proof; the AI gets a quarter, or at most twice as many */
};

/* Judges a stone of `solver` on the vacant `point`. */
struct judgement judge_answer(const struct judge *judge, const struct gomoku_board *board,
                              enum gomoku_color solver, enum problem_goal goal, int point);

/* The problem's first answer, and for a win the best play from there to the five. */
struct answer_line judge_solution(const struct judge *judge, const struct problem *problem);

/* The AI's choice for `color` among the `allowed` points, or with NULL among all. */
struct gomoku_best_line judge_consult(const struct judge *judge, const struct gomoku_board *board,
                                      enum gomoku_color color, const bool *allowed);
