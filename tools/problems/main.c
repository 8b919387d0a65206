/* Prints the tactics trainer's list: at most one problem from each game that the AI plays with
 * itself. The same seed and the same AI give the same list. */
#include "engine/base/alloc.h"
#include "engine/base/random.h"
#include "engine/gomoku/ai/search.h"
#include "engine/gomoku/rules.h"
#include "engine/gomoku/tactics/judge.h"
#include "server/cli/cli.h"

#include <math.h>
#include <stdio.h>

enum {
    SIZE = 15,
    FIRST_MOVE = 8, /* before it, positions recur */
    LAST_MOVE = 70,
    GLANCE_NODES = 5000,
    PROOF_NODES = 40000,
    MOST_FOR_ANOTHER_MOVE = 250, /* in the AI's score */
    LONGEST_CLASS = 6,
};

/* The most of the list, in per cent, that wins of each length may take. Short ones are the
 * commonest by far. */
static const int shares[LONGEST_CLASS + 1] = {[2] = 3, [3] = 24, [4] = 32, [5] = 32, [6] = 100};

struct problem_maker {
    struct judge judge;
    struct random random;
    int64_t places[LONGEST_CLASS + 1]; /* that are left for each length */
    json_t *ids;
};

/* Lists every move that wins by threats. False unless each of the others is refuted, both by the
 * prover and in the AI's opinion, so that none is a win of a slower kind. */
static bool find_answers(const struct judge *judge, struct problem *problem)
{
    struct gomoku_board board = problem_board(problem);
    enum gomoku_color solver = problem_solver(problem);
    bool is_other[GOMOKU_POINTS] = {0};
    for (int point = 0, reply; point < GOMOKU_POINTS; point++) {
        if (!gomoku_is_vacant(&board, point) || point == problem->answers[0] ||
            (solver == GOMOKU_BLACK && gomoku_foul_at(&board, point)))
            continue;
        board.stones[point] = (uint8_t)solver;
        int result = prover_defend(judge->prover, &board, solver, PROOF_NODES, &reply);
        board.stones[point] = GOMOKU_EMPTY;
        if (result == PROOF_UNKNOWN || (result > 0 && problem->answer_count == PROBLEM_MAX_ANSWERS))
            return false;
        if (result > 0)
            problem->answers[problem->answer_count++] = point;
        is_other[point] = result == PROOF_NO_WIN;
    }
    return judge_consult(judge, &board, solver, is_other).score <= MOST_FOR_ANOTHER_MOVE;
}

/* An estimate, fitted to nobody's results: a win is harder the longer it is, the more of its moves
 * leave the opponent a choice, and the more a search must look at to find it. */
static int estimate_rating(const struct judge *judge, const struct problem *problem, int length)
{
    struct gomoku_board board = problem_board(problem);
    enum gomoku_color solver = problem_solver(problem);
    struct threat_prover *fresh = prover_create(NULL);
    int move, threes = 0;
    prover_attack(fresh, &board, solver, PROOF_NODES, &move);
    double effort = log2(1 + (double)prover_nodes(fresh));

    struct answer_line line = judge_solution(judge, problem);
    for (int i = 0; i + 2 < line.count; i += 2) {
        board.stones[line.moves[i]] = (uint8_t)solver;
        threes += prover_attack(fresh, &board, solver, 0, &move) != 1;
        if (line.moves[i + 1] != GOMOKU_PASS)
            board.stones[line.moves[i + 1]] = (uint8_t)gomoku_opponent(solver);
    }
    prover_destroy(fresh);
    double rating =
        500 + 110 * length + 90 * threes + 40 * effort - 80 * (problem->answer_count - 1);
    return 10 * (int)lround(rating / 10);
}

/* Replaces `best` if the position is a problem with a longer win. */
static void consider(struct problem_maker *maker, struct problem position, struct problem *best,
                     int *best_length)
{
    struct gomoku_board board = problem_board(&position);
    int length = prover_attack(maker->judge.prover, &board, problem_solver(&position), GLANCE_NODES,
                               &position.answers[0]);
    position.answer_count = 1;
    if (length > *best_length && maker->places[MIN_OF(length, LONGEST_CLASS)] > 0 &&
        find_answers(&maker->judge, &position)) {
        *best = position;
        *best_length = length;
    }
}

/* Returns the length of the problem's win, or 0 if the game gave none. */
static int play_game(struct problem_maker *maker, struct problem *best)
{
    static const enum gomoku_rule rules[] = {GOMOKU_RENJU, GOMOKU_RENJU, GOMOKU_FREESTYLE,
                                             GOMOKU_FREESTYLE, GOMOKU_STANDARD};
    struct problem game = {rules[random_below(&maker->random, COUNT_OF(rules))], SIZE,
                           .move_count = 1, .moves = {gomoku_center(SIZE)}};
    int best_length = 0;
    while (game.move_count < LAST_MOVE) {
        struct gomoku_search search = {problem_board(&game), problem_solver(&game),
                                       .level = 3 + (int)random_below(&maker->random, 2),
                                       .memory_bytes = 1 << 16};
        struct gomoku_findings findings;
        search.seed = random_next(&maker->random);
        if (game.move_count >= FIRST_MOVE)
            consider(maker, game, best, &best_length);
        gomoku_search(&search, &findings);
        int move = findings.lines[0].moves[0];
        if (gomoku_wins(&search.board, move, search.to_move, NULL))
            break;
        game.moves[game.move_count++] = move;
    }
    return best_length;
}

int main(int argc, char **argv)
{
    int64_t count = 2400, seed = 1, games = 0;
    const struct cli_option options[] = {
        {"count", "how many problems to make", .integer = &count, .min = 1, .max = 100000},
        {"seed", "decides the games", .integer = &seed, .max = INT64_MAX},
        {0},
    };
    cli_parse(&(struct cli_syntax){.usage = "problems [OPTION...]", .options = options}, argc - 1,
              argv + 1);
    struct problem_maker maker = {{prover_create(NULL), NULL, PROOF_NODES},
                                  random_from_seed((uint64_t)seed),
                                  .ids = json_object()};
    for (int length = 0; length <= LONGEST_CLASS; length++)
        maker.places[length] = (count * shares[length] + 99) / 100;
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (; (int64_t)json_object_size(maker.ids) < count; games++) {
        struct problem problem;
        char id[PROBLEM_ID_SIZE];
        int length = play_game(&maker, &problem);
        if (!length)
            continue;
        problem_id(&problem, id);
        if (json_object_get(maker.ids, id))
            continue;
        json_object_set_new(maker.ids, id, json_true());
        maker.places[MIN_OF(length, LONGEST_CLASS)]--;
        problem.rating = estimate_rating(&maker.judge, &problem, length);
        struct buffer line = {0};
        problem_write(&problem, &line);
        fputs(line.data, stdout);
        buffer_free(&line);
    }
    fprintf(stderr, "%lld problems from %lld games\n", (long long)count, (long long)games);
    prover_destroy(maker.judge.prover);
    json_decref(maker.ids);
    return 0;
}
