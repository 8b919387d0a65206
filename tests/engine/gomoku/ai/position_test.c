#include "engine/gomoku/ai/evaluator.h"
#include "engine/gomoku/ai/moves.h"
#include "engine/gomoku/rules.h"
#include "tests/engine/gomoku/ai/boards.h"

static struct ai_position position, fresh;
static struct ai_evaluator evaluator, fresh_evaluator;

static void assert_agrees_with_referee(const struct gomoku_board *board)
{
    for (int point = 0; point < GOMOKU_POINTS; point++) {
        if (!gomoku_is_vacant(board, point))
            continue;
        int cell = ai_cell_of(point);
        for (int color = 0; color < 2; color++)
            assert_int_equal(position.threats[color][cell] == AI_FIVE,
                             gomoku_wins(board, point, GOMOKU_BLACK + color, NULL));
        assert_int_equal(ai_position_is_foul(&position, 0, cell),
                         gomoku_foul_at(board, point) != GOMOKU_NO_FOUL);
    }
}

TEST(fouls_are_the_referees_in_every_case)
{
    json_t *cases = read_cases("renju-forbidden.jsonl");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        struct gomoku_board board = {GOMOKU_RENJU, 15};
        for (enum gomoku_color color = GOMOKU_BLACK; color <= GOMOKU_WHITE; color++) {
            const json_t *names =
                json_object_get(json_array_get(cases, i), gomoku_color_name(color));
            for (size_t k = 0; k < json_array_size(names); k++)
                board.stones[point_named(json_string_value(json_array_get(names, k)))] = color;
        }
        ai_position_set(&position, &board, GOMOKU_BLACK + i % 2);
        assert_agrees_with_referee(&board);
    }
    json_decref(cases);
}

static void assert_same_as_fresh(const struct gomoku_board *board, enum ai_vectors vectors)
{
    ai_position_set(&fresh, board, GOMOKU_BLACK + position.turn);
    ai_evaluator_start(&fresh_evaluator, ai_network_built_in(), board->rule, vectors);
    assert_int_equal(ai_position_key(&position), ai_position_key(&fresh));
    assert_memory_equal(position.threats, fresh.threats, sizeof fresh.threats);
    assert_memory_equal(position.frames[position.ply].tallies, fresh.frames[0].tallies,
                        sizeof fresh.frames[0].tallies);
    struct ai_appraisal followed = ai_evaluate(&evaluator, &position);
    struct ai_appraisal expected = ai_evaluate(&fresh_evaluator, &fresh);
    assert_memory_equal(&followed, &expected, sizeof expected);
}

/* The totals are kept in 16 bits, which other weights might overflow. */
TEST(the_totals_of_features_have_room_to_spare_on_the_largest_board)
{
    struct random random = random_from_seed(2);
    for (int round = 0; round < 600; round++) {
        struct gomoku_board board = {round % 3, GOMOKU_MAX_SIZE};
        for (int stones = 0; stones < round / 3; stones++)
            board.stones[random_below(&random, GOMOKU_POINTS)] = GOMOKU_BLACK + stones % 2;
        ai_position_set(&position, &board, GOMOKU_BLACK);
        ai_evaluator_start(&evaluator, ai_network_built_in(), board.rule, ai_vectors_available());
        ai_evaluate(&evaluator, &position);
        for (int i = 0; i < AI_FEATURES; i++) {
            int total = 0;
            for (int view = 0; view < position.frames[0].views_end; view++)
                total += MAX_OF(evaluator.sums[view][i], 0);
            assert_int_equal(total, evaluator.totals[0][i]);
            assert_in_range(total, 0, UINT16_MAX / 8 * 7);
        }
    }
}

TEST(moves_and_takebacks_leave_what_a_fresh_start_computes_with_any_instruction_set)
{
    struct random random = random_from_seed(1);
    for (int round = 0; round < 30; round++) {
        struct gomoku_search search = random_search(&random, 50);
        struct gomoku_board *board = &search.board;
        ai_position_set(&position, board, search.to_move);
        ai_evaluator_start(&evaluator, ai_network_built_in(), board->rule, ai_vectors_available());
        for (int step = 0; step < 100; step++) {
            int point = random_below(&random, GOMOKU_POINTS);
            if (position.ply && step % 4 == 3) {
                board->stones[ai_point_of(ai_position_recent(&position, 0))] = GOMOKU_EMPTY;
                ai_position_undo(&position);
            } else if (gomoku_is_vacant(board, point)) {
                board->stones[point] = GOMOKU_BLACK + position.turn;
                ai_position_play(&position, ai_cell_of(point));
            }
            if (!random_below(&random, 8))
                assert_same_as_fresh(board, random_below(&random, ai_vectors_available() + 1));
        }
        assert_agrees_with_referee(board);
    }
}

TEST(the_defences_to_a_three_are_fours_and_just_the_moves_that_stop_it)
{
    struct random random = random_from_seed(2);
    for (int checked = 0; checked < 100;) {
        struct gomoku_search search = random_search(&random, 30);
        ai_position_set(&position, &search.board, search.to_move);
        int us = position.turn;
        if (ai_position_has_fouls(&position, !us) || ai_position_count(&position, !us, AI_FIVE) ||
            !ai_open_four_cell(&position, !us))
            continue;
        struct ai_cells defences = ai_candidates(&position);
        uint16_t cells[GOMOKU_POINTS];
        for (int i = ai_cells_list(&position.vacant, cells); i-- > 0;) {
            bool is_four = position.threats[us][cells[i]] >= AI_FOUR;
            ai_position_play(&position, cells[i]);
            assert_int_equal(ai_cells_have(&defences, cells[i]),
                             is_four || !ai_open_four_cell(&position, !us));
            ai_position_undo(&position);
        }
        checked++;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fouls_are_the_referees_in_every_case),
        cmocka_unit_test(the_totals_of_features_have_room_to_spare_on_the_largest_board),
        cmocka_unit_test(
            moves_and_takebacks_leave_what_a_fresh_start_computes_with_any_instruction_set),
        cmocka_unit_test(the_defences_to_a_three_are_fours_and_just_the_moves_that_stop_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
