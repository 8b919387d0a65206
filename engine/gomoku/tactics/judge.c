#include "engine/gomoku/tactics/judge.h"

#include "engine/base/alloc.h"
#include "engine/gomoku/ai/search.h"
#include "engine/gomoku/rules.h"
#include "engine/gomoku/tactics/windows.h"

enum {
    AI_TABLE_BYTES = 4 << 20,
    SECOND_LOOK = 8, /* times the nodes of the first */
};

struct gomoku_best_line judge_consult(const struct judge *judge, const struct gomoku_board *board,
                                      enum gomoku_color color, const bool *allowed)
{
    struct gomoku_findings findings;
    gomoku_search(&(struct gomoku_search){*board, color, .allowed = allowed,
                                          .max_nodes = (uint64_t)judge->proof_nodes / 4,
                                          .memory_bytes = AI_TABLE_BYTES, .budget = judge->budget},
                  &findings);
    return findings.count ? findings.lines[0]
                          : (struct gomoku_best_line){.count = 1, .moves = {GOMOKU_PASS}};
}

/* Adds to `line` the rest of a proven win, as far as the five. */
static void follow_proof(const struct judge *judge, struct gomoku_board board,
                         enum gomoku_color attacker, enum gomoku_color to_move,
                         struct answer_line *line)
{
    for (int move; line->count < JUDGE_MAX_LINE; to_move = gomoku_opponent(to_move)) {
        if ((to_move == attacker ? prover_attack : prover_defend)(judge->prover, &board, attacker,
                                                                  judge->proof_nodes, &move) <= 0)
            return;
        line->moves[line->count++] = move;
        if (move == GOMOKU_PASS)
            continue;
        if (gomoku_wins(&board, move, to_move, NULL))
            return;
        board.stones[move] = (uint8_t)to_move;
    }
}

static struct judgement proven(const struct judge *judge, enum answer_verdict verdict,
                               const struct gomoku_board *board, enum gomoku_color winner,
                               enum gomoku_color to_move)
{
    struct judgement judgement = {verdict};
    follow_proof(judge, *board, winner, to_move, &judgement.line);
    return judgement;
}

static struct judgement foreseen(enum answer_verdict verdict, const struct gomoku_best_line *best)
{
    struct judgement judgement = {verdict, {best->count}};
    for (int i = 0; i < best->count; i++)
        judgement.line.moves[i] = best->moves[i];
    return judgement;
}

/* In these two, `board` holds the answer. */

static struct judgement judge_attack(const struct judge *judge, struct gomoku_board board,
                                     enum gomoku_color solver)
{
    enum gomoku_color opponent = gomoku_opponent(solver);
    int reply, move;
    int result = prover_defend(judge->prover, &board, solver, judge->proof_nodes, &reply);
    if (result > 1 && reply != GOMOKU_PASS)
        return (struct judgement){ANSWER_CONTINUES, {1, {reply}}};
    if (result > 0)
        return proven(judge, ANSWER_SOLVES, &board, solver, opponent);
    if (prover_attack(judge->prover, &board, opponent, judge->proof_nodes, &move) > 0)
        return proven(judge, ANSWER_LOSES, &board, opponent, opponent);

    /* Where the game stays open, the AI gets longer to find that the move wins after all. */
    struct judge patient = {judge->prover, judge->budget, SECOND_LOOK * judge->proof_nodes};
    struct gomoku_best_line best = judge_consult(judge, &board, opponent, NULL);
    if (abs(best.score) < JUDGE_CLEAR_LEAD)
        best = judge_consult(&patient, &board, opponent, NULL);
    if (gomoku_plies_to_end(best.score) < 0)
        return foreseen(ANSWER_SOLVES, &best);
    if (result == PROOF_UNKNOWN || best.score <= -JUDGE_CLEAR_LEAD)
        return (struct judgement){ANSWER_UNCLEAR};
    if (reply == GOMOKU_PASS)
        reply = best.moves[0];
    if (reply != GOMOKU_PASS)
        board.stones[reply] = (uint8_t)opponent;
    if (prover_attack(judge->prover, &board, solver, judge->proof_nodes, &move) > 0)
        return (struct judgement){ANSWER_UNCLEAR};
    return (struct judgement){ANSWER_ESCAPES, {1, {reply}}};
}

static struct judgement judge_defence(const struct judge *judge, const struct gomoku_board *board,
                                      enum gomoku_color solver)
{
    enum gomoku_color opponent = gomoku_opponent(solver);
    int move, fives[2];
    int result = prover_attack(judge->prover, board, opponent, judge->proof_nodes, &move);
    if (result > 0)
        return proven(judge, ANSWER_LOSES, board, opponent, opponent);

    /* A four that can be blocked only puts the question off. */
    struct window_board windows;
    windows_set(&windows, board);
    if (windows_fives(&windows, solver, fives) == 1 &&
        (opponent == GOMOKU_WHITE || !gomoku_foul_at(board, fives[0])))
        return (struct judgement){ANSWER_CONTINUES, {1, {fives[0]}}};

    struct gomoku_best_line best = judge_consult(judge, board, opponent, NULL);
    if (gomoku_plies_to_end(best.score) > 0)
        return foreseen(ANSWER_LOSES, &best);
    return (struct judgement){result == PROOF_NO_WIN ? ANSWER_SOLVES : ANSWER_UNCLEAR};
}

struct judgement judge_answer(const struct judge *judge, const struct gomoku_board *board,
                              enum gomoku_color solver, enum problem_goal goal, int point)
{
    if (solver == GOMOKU_BLACK && gomoku_foul_at(board, point))
        return (struct judgement){ANSWER_FOUL};
    if (gomoku_wins(board, point, solver, NULL))
        return (struct judgement){ANSWER_SOLVES};
    struct gomoku_board after = *board;
    after.stones[point] = (uint8_t)solver;
    return goal == GOAL_WIN ? judge_attack(judge, after, solver)
                            : judge_defence(judge, &after, solver);
}

struct answer_line judge_solution(const struct judge *judge, const struct problem *problem)
{
    struct answer_line line = {1, {problem->answers[0]}};
    struct gomoku_board board = problem_board(problem);
    enum gomoku_color solver = problem_solver(problem);
    board.stones[problem->answers[0]] = (uint8_t)solver;
    if (problem->goal == GOAL_WIN && !gomoku_wins(&board, problem->answers[0], solver, NULL))
        follow_proof(judge, board, solver, gomoku_opponent(solver), &line);
    return line;
}
