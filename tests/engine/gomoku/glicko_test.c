#include "engine/gomoku/glicko.h"
#include "tests/support/testing.h"

#include <math.h>

TEST(the_papers_example_comes_out)
{
    const struct glicko_game games[] = {{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}};
    struct glicko after = glicko_update((struct glicko){1500, 200, 0.06}, games, 3);
    assert_true(fabs(after.rating - 1464.06) < 0.01);
    assert_true(fabs(after.deviation - 151.52) < 0.01);
    assert_true(fabs(after.volatility - 0.05999) < 0.00001);
}

TEST(beating_newcomers_settles_no_rating)
{
    struct glicko farmer = GLICKO_NEWCOMER;
    double least_deviation = farmer.deviation;
    for (int i = 0; i < 10000; i++) {
        farmer = glicko_update(farmer, &(struct glicko_game){GLICKO_NEWCOMER, 1}, 1);
        least_deviation = fmin(least_deviation, farmer.deviation);
    }
    assert_true(least_deviation > 110);
}

TEST(runs_of_upsets_leave_ratings_in_range)
{
    struct glicko players[2] = {GLICKO_NEWCOMER, GLICKO_NEWCOMER};
    for (int i = 0; i < 50000; i++) {
        double score = i / (1 + i / 1000) % 2;
        struct glicko first = players[0];
        players[0] = glicko_update(first, &(struct glicko_game){players[1], score}, 1);
        players[1] = glicko_update(players[1], &(struct glicko_game){first, 1 - score}, 1);
        assert_true(fabs(players[0].rating - 1500) < 1000 && players[0].deviation > 30);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_papers_example_comes_out),
        cmocka_unit_test(beating_newcomers_settles_no_rating),
        cmocka_unit_test(runs_of_upsets_leave_ratings_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
