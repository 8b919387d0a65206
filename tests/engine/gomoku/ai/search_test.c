#include "engine/gomoku/ai/deepening.h"
#include "engine/gomoku/ai/pace.h"
#include "server/runtime/team.h"
#include "tests/engine/gomoku/ai/boards.h"

static struct gomoku_search quiet_position(void)
{
    return search_with(GOMOKU_RENJU, "h8 k11", "i5", GOMOKU_WHITE);
}

TEST(plain_positions_get_the_right_move_and_count)
{
    static const struct {
        const char *why;
        enum gomoku_rule rule;
        const char *black, *white;
        enum gomoku_color to_move;
        const char *move;
        int plies;
    } cases[] = {
        {"a five comes before a block", GOMOKU_FREESTYLE, "a1 b1 c1 d1", "a3 b3 c3 d3",
         GOMOKU_BLACK, "e1", 1},
        {"a four is blocked", GOMOKU_STANDARD, "a1 b1 c1 d1", "h8 a15 o15", GOMOKU_WHITE, "e1"},
        {"an overline wins in freestyle", GOMOKU_FREESTYLE, "a1 b1 c1 e1 f1", "a3 b3 c3 d3",
         GOMOKU_BLACK, "d1", 1},
        {"but not in standard", GOMOKU_STANDARD, "a1 b1 c1 e1 f1", "a15 b15 c15 d15", GOMOKU_BLACK,
         "e15"},
        {"white's overline wins in Renju", GOMOKU_RENJU, "a3 b3 c3 d3", "a1 b1 c1 e1 f1",
         GOMOKU_WHITE, "d1", 1},
        {"a five outranks a foul", GOMOKU_RENJU, "a8 b8 c8 d8 e5 e6 e7 e9 e10", "o1", GOMOKU_BLACK,
         "e8", 1},
        {"white drives black onto an overline", GOMOKU_RENJU, "e2 e3 e4 e6 e7", "a5 b5 c5",
         GOMOKU_WHITE, "d5", 3},
        {"a double four wins", GOMOKU_FREESTYLE, "a4 b4 c4 d1 d2 d3", "o15", GOMOKU_BLACK, "d4", 3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct gomoku_best_line line =
            findings_of(
                search_with(cases[i].rule, cases[i].black, cases[i].white, cases[i].to_move), 2000)
                .lines[0];
        if (line.moves[0] != point_named(cases[i].move) ||
            (cases[i].plies && gomoku_plies_to_end(line.score) != cases[i].plies))
            fail_msg("%s: point %d scores %d", cases[i].why, line.moves[0], line.score);
    }
}

TEST(black_plays_on_legally_when_the_only_defence_is_a_foul)
{
    struct gomoku_search search =
        search_with(GOMOKU_RENJU, "h8 f6 f7 h7 g2", "g6 g5 g4 g3 a1", GOMOKU_BLACK);
    assert_false(is_legal(&search, point_named("g7")));
    struct gomoku_best_line line = findings_of(search, 5000).lines[0];
    assert_true(is_legal(&search, line.moves[0]));
    assert_int_equal(gomoku_plies_to_end(line.score), -2);
}

TEST(each_proven_win_is_found_and_then_won_against_resistance)
{
    json_t *cases = read_cases("gomoku-tactics.jsonl");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        struct gomoku_search search = search_of_case(json_array_get(cases, i));
        enum gomoku_color winner = search.to_move;
        for (bool over = false; !over;) {
            bool attacks = search.to_move == winner;
            struct gomoku_best_line line = findings_of(search, attacks ? 1000000 : 300).lines[0];
            if (attacks && gomoku_plies_to_end(line.score) <= 0)
                fail_msg("case %zu scores %d", i + 1, line.score);
            over = play_move(&search, line.moves[0]) || i % 6;
            assert_true(attacks || !over);
        }
    }
    json_decref(cases);
}

TEST(a_win_by_fours_is_shown_up_to_its_five)
{
    struct gomoku_search search =
        search_with(GOMOKU_FREESTYLE, "a4 b4 c4 d1 d2 f1 g2", "h8 h9 h10", GOMOKU_BLACK);
    search.board.stones[point_named("e3")] = search.board.stones[point_named("f2")] = GOMOKU_BLACK;
    struct gomoku_best_line line = findings_of(search, 20000).lines[0];
    assert_int_equal(line.count, gomoku_plies_to_end(line.score));
    for (int i = 0; i < line.count; i++)
        assert_int_equal(play_move(&search, line.moves[i]), i == line.count - 1);
}

static int count_choices(const struct gomoku_search *search)
{
    int count = 0;
    for (int point = 0; point < GOMOKU_POINTS; point++)
        count += is_legal(search, point) && (!search->allowed || search->allowed[point]);
    return count;
}

TEST(any_position_gets_as_many_distinct_legal_lines_as_were_asked_for)
{
    struct random random = random_from_seed(3);
    for (int round = 0; round < 300; round++) {
        struct gomoku_search search = random_search(&random, round % 3 ? 25 : 130);
        bool allowed[GOMOKU_POINTS], seen[GOMOKU_POINTS] = {0};
        for (int point = 0; point < GOMOKU_POINTS; point++)
            allowed[point] = !random_below(&random, 30);
        search.allowed = round % 5 ? NULL : allowed;
        search.lines = 1 + random_below(&random, GOMOKU_MAX_LINES);
        search.level = round % 2 ? 0 : 1 + random_below(&random, GOMOKU_MAX_LEVEL);
        struct gomoku_findings findings = findings_of(search, 1 + random_below(&random, 1500));

        assert_int_equal(findings.count, MIN_OF(search.lines, count_choices(&search)));
        for (int i = 0; i < findings.count; i++) {
            const struct gomoku_best_line *line = &findings.lines[i];
            assert_true(line->count > 0 && !seen[line->moves[0]]);
            seen[line->moves[0]] = true;
            assert_true(!search.allowed || allowed[line->moves[0]]);
            assert_true(search.level || !i || line->score <= line[-1].score);
            assert_true(abs(line->score) <= AI_MAX_VALUE || gomoku_plies_to_end(line->score));
            struct gomoku_search played = search;
            for (int k = 0; k < line->count; k++)
                play_move(&played, line->moves[k]);
        }
    }
}

TEST(a_node_count_fixes_the_result_on_every_instruction_set)
{
    struct gomoku_search search = quiet_position();
    search.lines = 2;
    search.max_nodes = 10000;
    struct gomoku_findings expected = findings_of(search, search.max_nodes), findings;
    assert_int_equal(expected.nodes, search.max_nodes);
    struct ai_setup setup = ai_default_setup();
    for (setup.vectors = AI_PORTABLE; setup.vectors <= ai_vectors_available(); setup.vectors++) {
        ai_deepen(&search, &setup, &findings);
        assert_int_equal(findings.depth, expected.depth);
        assert_memory_equal(findings.lines, expected.lines, sizeof findings.lines);
    }
}

static bool always(const struct budget *budget)
{
    return budget;
}

TEST(a_spent_budget_ends_the_search_at_once_with_a_move)
{
    struct gomoku_search search = quiet_position();
    search.budget = &(struct budget){always};
    struct gomoku_findings findings = findings_of(search, 0);
    assert_true(findings.nodes <= 256);
    assert_true(is_legal(&search, findings.lines[0].moves[0]));

    search.soft_budget = search.budget;
    search.budget = NULL;
    assert_int_equal(findings_of(search, 0).depth, 1);
}

static void note_depth(void *context, const struct gomoku_findings *findings)
{
    assert_int_equal(findings->count, 3);
    assert_int_equal(findings->depth, ++*(int *)context);
}

TEST(every_pass_is_reported)
{
    int depth = 0;
    struct gomoku_search search = quiet_position();
    search.lines = 3;
    search.report = note_depth;
    search.context = &depth;
    int last_depth = findings_of(search, 10000).depth;
    assert_int_equal(last_depth, depth);
    assert_true(depth > 3);
}

TEST(threads_share_even_a_tiny_table)
{
    json_t *cases = read_cases("gomoku-tactics.jsonl");
    struct gomoku_search search = search_of_case(json_array_get(cases, 0));
    search.parallel = team_create(3);
    search.memory_bytes = 50000;
    struct gomoku_findings findings = findings_of(search, 3000000);
    assert_true(gomoku_plies_to_end(findings.lines[0].score) > 0);
    team_destroy(search.parallel);
    json_decref(cases);
}

TEST(threads_answer_a_quiet_position_with_a_legal_line_within_their_nodes)
{
    struct gomoku_search search = quiet_position();
    search.parallel = team_create(2);
    struct gomoku_findings findings = findings_of(search, 40000);
    team_destroy(search.parallel);
    assert_in_range(findings.nodes, 20000, 40000);
    assert_true(findings.depth > 4 && abs(findings.lines[0].score) <= AI_MAX_VALUE);
    for (int i = 0; i < findings.lines[0].count; i++)
        assert_false(play_move(&search, findings.lines[0].moves[i]));
}

/* The worth after ten passes, in which the best move is the same or changes each time. */
static int worth_of(bool is_steady, int best_percent, int score)
{
    struct ai_pace pace = {0};
    int worth = 0;
    for (int pass = 1; pass <= 10; pass++) {
        struct gomoku_best_line best = {score, 1, {is_steady ? 1 : pass}};
        worth = ai_pace_after_pass(&pace, &best, best_percent, 100);
    }
    return worth;
}

TEST(doubt_earns_time_and_a_plain_move_or_a_decided_game_saves_it)
{
    assert_true(worth_of(false, 40, 0) > 200);
    assert_in_range(worth_of(true, 95, 0), 20, 50);
    assert_true(worth_of(true, 40, 0) < worth_of(false, 40, 0));
    assert_true(2 * worth_of(false, 40, -900) < worth_of(false, 40, 0));
    assert_true(worth_of(true, 100, GOMOKU_SCORE_WIN - 9) > 0);
}

TEST(scores_tell_an_even_game_from_a_clear_lead)
{
    struct gomoku_search even = search_with(GOMOKU_FREESTYLE, "h8 k9", "g8 g7", GOMOKU_BLACK);
    struct gomoku_search ahead = search_with(GOMOKU_FREESTYLE, "h8 i9", "a1", GOMOKU_WHITE);
    assert_true(abs(findings_of(even, 20000).lines[0].score) < 200);
    assert_true(findings_of(ahead, 5000).lines[0].score < -400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_positions_get_the_right_move_and_count),
        cmocka_unit_test(black_plays_on_legally_when_the_only_defence_is_a_foul),
        cmocka_unit_test(each_proven_win_is_found_and_then_won_against_resistance),
        cmocka_unit_test(a_win_by_fours_is_shown_up_to_its_five),
        cmocka_unit_test(any_position_gets_as_many_distinct_legal_lines_as_were_asked_for),
        cmocka_unit_test(a_node_count_fixes_the_result_on_every_instruction_set),
        cmocka_unit_test(a_spent_budget_ends_the_search_at_once_with_a_move),
        cmocka_unit_test(every_pass_is_reported),
        cmocka_unit_test(threads_share_even_a_tiny_table),
        cmocka_unit_test(threads_answer_a_quiet_position_with_a_legal_line_within_their_nodes),
        cmocka_unit_test(doubt_earns_time_and_a_plain_move_or_a_decided_game_saves_it),
        cmocka_unit_test(scores_tell_an_even_game_from_a_clear_lead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
