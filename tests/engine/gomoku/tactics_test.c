#include "engine/gomoku/rules.h"
#include "engine/gomoku/tactics/judge.h"
#include "engine/gomoku/tactics/lessons.h"
#include "tests/support/testing.h"

#include <stdio.h>

enum { PROOF_NODES = 200000, PROVED_EVERY = 10, REFEREED_EVERY = 200, HARDEST_REFEREED = 1400 };

static struct problem problem_of(const char *rule, const char *moves)
{
    char line[400];
    struct problem problem;
    snprintf(line, sizeof line, "%s 15 0 %s a1\n", rule, moves);
    problem_read(line, &problem);
    return problem;
}

static int point_of(const char *name)
{
    int point;
    assert_true(gomoku_point_from_name(name, GOMOKU_MAX_SIZE, &point));
    return point;
}

static bool is_legal(const struct gomoku_board *board, int point, enum gomoku_color color)
{
    return gomoku_is_vacant(board, point) &&
           (color == GOMOKU_WHITE || !gomoku_foul_at(board, point));
}

static int find_five(const struct gomoku_board *board, enum gomoku_color color)
{
    for (int point = 0; point < GOMOKU_POINTS; point++)
        if (gomoku_is_vacant(board, point) && gomoku_wins(board, point, color, NULL))
            return point;
    return GOMOKU_PASS;
}

/* Takes only the attacker's moves from the prover. The referee tries every defence. */
static bool wins_against_all(struct threat_prover *prover, struct gomoku_board board,
                             enum gomoku_color attacker, int move)
{
    enum gomoku_color defender = gomoku_opponent(attacker);
    if (!is_legal(&board, move, attacker))
        return false;
    if (gomoku_wins(&board, move, attacker, NULL))
        return true;
    board.stones[move] = (uint8_t)attacker;
    if (find_five(&board, defender) != GOMOKU_PASS)
        return false;
    int five = find_five(&board, attacker);
    for (int point = 0; point < GOMOKU_POINTS; point++) {
        if ((five != GOMOKU_PASS && point != five) || !is_legal(&board, point, defender))
            continue;
        board.stones[point] = (uint8_t)defender;
        if (prover_attack(prover, &board, attacker, PROOF_NODES, &move) <= 0 ||
            !wins_against_all(prover, board, attacker, move))
            return false;
        board.stones[point] = GOMOKU_EMPTY;
    }
    return true;
}

static void check_answers(struct threat_prover *prover, const struct problem *problem,
                          const char *id)
{
    struct gomoku_board board = problem_board(problem);
    enum gomoku_color solver = problem_solver(problem);
    for (int point = 0, reply; point < GOMOKU_POINTS; point++) {
        bool is_answer = false;
        for (int i = 0; i < problem->answer_count; i++)
            is_answer |= problem->answers[i] == point;
        if (is_answer && !wins_against_all(prover, board, solver, point))
            fail_msg("%s: point %d does not win", id, point);
        if (is_answer || !is_legal(&board, point, solver))
            continue;
        board.stones[point] = (uint8_t)solver;
        if (prover_defend(prover, &board, solver, PROOF_NODES, &reply) != PROOF_NO_WIN)
            fail_msg("%s: point %d is not refuted", id, point);
        board.stones[point] = GOMOKU_EMPTY;
    }
}

TEST(the_listed_problems_are_distinct_wins)
{
    struct threat_prover *prover = prover_create(NULL);
    struct problem problem;
    json_t *ids = json_object();
    size_t count = 0;
    for (const char *line = problem_list(); (line = problem_read(line, &problem)); count++) {
        char id[PROBLEM_ID_SIZE];
        int move;
        struct gomoku_board board = problem_board(&problem);
        problem_id(&problem, id);
        json_object_set_new(ids, id, json_true());
        assert_int_equal(gomoku_count_stones(&board), problem.move_count);
        if (count % PROVED_EVERY == 0 &&
            prover_attack(prover, &board, problem_solver(&problem), PROOF_NODES, &move) < 2)
            fail_msg("%s is no problem", id);
        if (count % REFEREED_EVERY == 0 && problem.rating < HARDEST_REFEREED)
            check_answers(prover, &problem, id);
    }
    assert_true(count >= 2000);
    assert_int_equal(json_object_size(ids), count);
    json_decref(ids);
    prover_destroy(prover);
}

TEST(answers_get_their_verdicts)
{
    static const struct {
        const char *why, *rule, *moves, *answer;
        enum problem_goal goal;
        enum answer_verdict verdict;
        const char *reply;
    } cases[] = {
        {"a straight four", "renju", "h8a1i8a3j8a7", "k8", GOAL_WIN, ANSWER_SOLVES},
        {"a slower win, by a spare four", "renju", "h8a1i8a3j8a7c3b3d3a9e3a13", "f3", GOAL_WIN,
         ANSWER_CONTINUES, "g3"},
        {"a four that spoils the three", "renju", "h8h9i8i9j8h7", "l8", GOAL_WIN, ANSWER_ESCAPES,
         "k8"},
        {"a quiet move in a race", "renju", "h8c3i8d3j8e3", "o15", GOAL_WIN, ANSWER_LOSES},
        {"a double three", "renju", "f8a1g8a4h9a8h10a12", "h8", GOAL_WIN, ANSWER_FOUL},
        {"the same, where it is allowed", "freestyle", "f8a1g8a4h9a8h10a12", "h8", GOAL_WIN,
         ANSWER_CONTINUES},
        {"a four whose block is a foul", "renju", "f8g7g8f6h9e5h10a12d4", "i9", GOAL_WIN,
         ANSWER_SOLVES, "pass"},
        {"six, which wins", "freestyle", "c8a1d8a4e8a8g8a12h8a15", "f8", GOAL_WIN, ANSWER_SOLVES},
        {"six, which does not", "standard", "c8b8d8i8e8d9g8e9h8e7", "f8", GOAL_WIN, ANSWER_ESCAPES},
        {"blocking a three", "renju", "h8h9i8i9j8", "g8", GOAL_DEFEND, ANSWER_SOLVES},
        {"ignoring it", "renju", "h8h9i8i9j8", "j9", GOAL_DEFEND, ANSWER_LOSES},
        {"putting it off", "renju", "h8a1i8a2o15a3j8", "a4", GOAL_DEFEND, ANSWER_CONTINUES, "a5"},
    };
    struct judge judge = {prover_create(NULL), NULL, PROOF_NODES / 10};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct problem problem = problem_of(cases[i].rule, cases[i].moves);
        struct gomoku_board board = problem_board(&problem);
        struct judgement judgement = judge_answer(&judge, &board, problem_solver(&problem),
                                                  cases[i].goal, point_of(cases[i].answer));
        if (judgement.verdict != cases[i].verdict ||
            (cases[i].reply && judgement.line.moves[0] != point_of(cases[i].reply)))
            fail_msg("%s: verdict %d, reply %d", cases[i].why, judgement.verdict,
                     judgement.line.moves[0]);
    }
    prover_destroy(judge.prover);
}

TEST(a_game_gives_each_player_their_own_lessons)
{
    /* White lets a three stand. Black overlooks that, and white then wins a race. */
    struct problem game = problem_of("renju", "h8h9i8i9j8j9o15k9g9l9"), lessons[LESSONS_IN_A_GAME];
    assert_int_equal(lessons_find(&game, 5, GOMOKU_BLACK, NULL, lessons), 1);
    assert_int_equal(lessons[0].goal, GOAL_WIN);
    assert_int_equal(lessons[0].move_count, 6);
    assert_int_equal(lessons_find(&game, 5, GOMOKU_WHITE, NULL, lessons), 1);
    assert_int_equal(lessons[0].goal, GOAL_DEFEND);
    assert_int_equal(lessons[0].move_count, 5);
    assert_int_equal(lessons_find(&game, 7, GOMOKU_BLACK, NULL, lessons), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_listed_problems_are_distinct_wins),
        cmocka_unit_test(answers_get_their_verdicts),
        cmocka_unit_test(a_game_gives_each_player_their_own_lessons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
