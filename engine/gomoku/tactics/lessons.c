#include "engine/gomoku/tactics/lessons.h"

#include "engine/gomoku/rules.h"
#include "engine/gomoku/tactics/judge.h"
#include "engine/gomoku/tactics/windows.h"

enum {
    GLANCE_NODES = 5000, /* a win that takes more is nobody's fault to miss */
    PROOF_NODES = 60000,
    NODES_FOR_A_GAME = 1500000,
    CLOSER_LOOKS = 10,
};

struct lesson_search {
    struct judge judge;
    int looks_left;
};

static bool is_missed_win(struct lesson_search *search, const struct problem *lesson, int played)
{
    struct gomoku_board board = problem_board(lesson), after = board;
    enum gomoku_color color = problem_solver(lesson);
    int reply;
    after.stones[played] = (uint8_t)color;
    if ((color == GOMOKU_WHITE || !gomoku_foul_at(&board, played)) &&
        (gomoku_wins(&board, played, color, NULL) ||
         prover_defend(search->judge.prover, &after, color, PROOF_NODES, &reply) != PROOF_NO_WIN))
        return false;
    search->looks_left--;
    return judge_answer(&search->judge, &board, color, GOAL_WIN, played).verdict >= ANSWER_FOUL;
}

/* Sets the lesson's answer. */
static bool is_avoidable_loss(struct lesson_search *search, struct problem *lesson, int played)
{
    struct gomoku_board board = problem_board(lesson), after = board;
    enum gomoku_color color = problem_solver(lesson);
    int move, fives[2];
    after.stones[played] = (uint8_t)color;
    if (prover_attack(search->judge.prover, &after, gomoku_opponent(color), GLANCE_NODES, &move) <=
        0)
        return false;

    struct window_board windows;
    bool is_no_four[GOMOKU_POINTS];
    windows_set(&windows, &board);
    for (int point = 0; point < GOMOKU_POINTS; point++)
        is_no_four[point] =
            gomoku_is_vacant(&board, point) && !windows_fives_after(&windows, point, color, fives);
    struct gomoku_best_line best = judge_consult(&search->judge, &board, color, is_no_four);
    /* The moves of a game that is already lost take the AI no time. */
    search->looks_left -= !gomoku_plies_to_end(best.score);
    lesson->answers[0] = best.moves[0];
    return best.moves[0] != GOMOKU_PASS && best.score > -2 * JUDGE_CLEAR_LEAD &&
           judge_answer(&search->judge, &board, color, GOAL_DEFEND, best.moves[0]).verdict ==
               ANSWER_SOLVES;
}

static bool find_lesson(struct lesson_search *search, struct problem *lesson, int played)
{
    struct gomoku_board board = problem_board(lesson);
    bool has_win = prover_attack(search->judge.prover, &board, problem_solver(lesson), GLANCE_NODES,
                                 &lesson->answers[0]) > 0;
    lesson->goal = has_win ? GOAL_WIN : GOAL_DEFEND;
    lesson->answer_count = 1;
    return has_win ? is_missed_win(search, lesson, played)
                   : is_avoidable_loss(search, lesson, played);
}

int lessons_find(const struct problem *game, int first, enum gomoku_color color,
                 const struct budget *budget, struct problem lessons[LESSONS_IN_A_GAME])
{
    struct lesson_search search = {{prover_create(budget), budget, PROOF_NODES}, CLOSER_LOOKS};
    int count = 0;
    for (int at = game->move_count - 1;
         at >= first && count < LESSONS_IN_A_GAME && search.looks_left > 0 &&
         prover_nodes(search.judge.prover) < NODES_FOR_A_GAME && !budget_is_spent(budget);
         at--) {
        if (problem_color_of_move(at) != color || game->moves[at] == GOMOKU_PASS)
            continue;
        struct problem *lesson = &lessons[count];
        *lesson = *game;
        lesson->move_count = at;
        /* A point that was overlooked for several moves is one lesson. */
        count += find_lesson(&search, lesson, game->moves[at]) &&
                 !(count && lessons[count - 1].answers[0] == lesson->answers[0]);
    }
    prover_destroy(search.judge.prover);
    return count;
}
