/* A tactics problem, and the list of them that is linked into the binary. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/gomoku/board.h"

enum {
    PROBLEM_MAX_MOVES = 2 * GOMOKU_POINTS + 2, /* a pass can follow every stone */
    PROBLEM_MAX_ANSWERS = 3,
    PROBLEM_ID_SIZE = 9,
};

enum problem_goal {
    GOAL_WIN,    /* by threats, as prover.h defines it */
    GOAL_DEFEND, /* leave the opponent no such win */
};

struct problem {
    enum gomoku_rule rule;
    int size;
    enum problem_goal goal;
    int rating; /* 0 for none */
    int move_count;
    int moves[PROBLEM_MAX_MOVES]; /* from the empty board, black first; may hold passes */
    int answer_count;
    int answers[PROBLEM_MAX_ANSWERS]; /* right first moves, the quickest first */
};

static inline enum gomoku_color problem_color_of_move(int index)
{
    return index % 2 ? GOMOKU_WHITE : GOMOKU_BLACK;
}

static inline enum gomoku_color problem_solver(const struct problem *problem)
{
    return problem_color_of_move(problem->move_count);
}

struct gomoku_board problem_board(const struct problem *problem);
/* Follows from the position, so a problem keeps it when the list is made again. */
void problem_id(const struct problem *problem, char id[PROBLEM_ID_SIZE]);

/* A line of the list: "RULE SIZE RATING MOVES ANSWERS", the points unspaced. */
void problem_write(const struct problem *problem, struct buffer *text);
/* Reads the line at `text`, and returns the next, or NULL at the end of the list. */
const char *problem_read(const char *text, struct problem *problem);
/* The first line. Each of these problems is to win, and its answers are all that do. */
const char *problem_list(void);
