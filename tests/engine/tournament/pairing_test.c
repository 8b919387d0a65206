/* Matchings and pairings against brute force, and standings against a worked example. */
#include "engine/base/random.h"
#include "engine/tournament/matching.h"
#include "engine/tournament/pairing.h"
#include "engine/tournament/ranking.h"
#include "tests/support/testing.h"

enum { SMALL = 14, IMPOSSIBLE = 1 << 29 };

static int64_t heaviest_by_subsets(int count, const int64_t *weights)
{
    static int64_t best[1 << SMALL];
    for (unsigned set = 1; set < 1u << count; set++) {
        int first = __builtin_ctz(set);
        unsigned rest = set & (set - 1);
        best[set] = best[rest];
        for (int other = first + 1; other < count; other++)
            if (rest >> other & 1)
                best[set] =
                    MAX_OF(best[set], weights[first * count + other] + best[rest ^ 1u << other]);
    }
    return best[(1u << count) - 1];
}

TEST(a_matching_is_as_heavy_as_any)
{
    static const uint32_t spreads[] = {1, 3, 12, 1000000};
    for (uint64_t seed = 0; seed < 12000; seed++) {
        struct random random = random_from_seed(seed);
        int count = (int)random_below(&random, seed % 8 ? 11 : SMALL + 1), mates[SMALL];
        uint32_t percent = 15 + random_below(&random, 86), spread = spreads[seed / 8 % 4];
        int64_t weights[SMALL * SMALL] = {0}, total = 0;
        int64_t least = seed % 3 == 0 ? MATCHING_MAX_WEIGHT - spread : seed % 3 == 1 ? spread : 1;
        for (int a = 0; a < count; a++)
            for (int b = 0; b < a; b++)
                if (random_below(&random, 100) < percent)
                    weights[a * count + b] = weights[b * count + a] =
                        least + random_below(&random, spread);
        matching_solve(count, weights, mates);
        for (int a = 0; a < count; a++) {
            if (mates[a] != UNMATCHED && (mates[mates[a]] != a || !weights[a * count + mates[a]]))
                fail_msg("seed %d: not a matching", (int)seed);
            total += mates[a] > a ? weights[a * count + mates[a]] : 0;
        }
        if (total != heaviest_by_subsets(count, weights))
            fail_msg("seed %d: too light", (int)seed);
    }
}

static struct tournament_record new_record(enum tournament_system system, int count)
{
    struct tournament_record record = {system, count, count};
    for (int i = 0; i < TOURNAMENT_MAX_ENTRANTS; i++)
        record.entrants[i].person = i;
    record.meetings = xcalloc(2500, sizeof *record.meetings);
    return record;
}

/* Checks what holds in either system, and plays the round. */
static void play(struct tournament_record *record, const struct paired_round *round,
                 struct random *random)
{
    struct tournament_tally *tally = tournament_tally(record);
    bool is_busy[TOURNAMENT_MAX_ENTRANTS] = {0};
    for (int i = 0; i < round->count; i++) {
        struct meeting meeting = round->meetings[i];
        for (int side = 0; side < (meeting.is_bye ? 1 : 2); side++) {
            int entrant = side ? meeting.white : meeting.black;
            assert_false(is_busy[entrant] || record->entrants[entrant].has_withdrawn);
            is_busy[entrant] = true;
        }
        assert_false(meeting.white == NO_ENTRANT ? tally->entrants[meeting.black].has_had_bye
                                                 : tally->have_met[meeting.black][meeting.white]);
        if (!meeting.is_bye)
            meeting.score = (enum game_score)random_below(random, 3);
        record->meetings[record->meeting_count++] = meeting;
    }
    record->round_count++;
    free(tally);
}

static int meeting_cost(const struct tournament_tally *tally, int a, int b)
{
    int points = tally->entrants[a].half_points;
    if (b == NO_ENTRANT)
        return tally->entrants[a].has_had_bye ? IMPOSSIBLE : points * 100000;
    int gap = points - tally->entrants[b].half_points;
    return tally->have_met[a][b] ? IMPOSSIBLE : gap * gap;
}

/* The bye's score first, and then the gaps, over every way to pair the set. */
static int least_cost(const struct tournament_tally *tally, unsigned set)
{
    if (!set)
        return 0;
    int first = __builtin_ctz(set), least = IMPOSSIBLE;
    unsigned rest = set & (set - 1);
    for (int other = NO_ENTRANT; other < SMALL; other++) {
        bool is_option = other == NO_ENTRANT ? __builtin_parity(set) : (int)(rest >> other & 1);
        int cost = is_option ? meeting_cost(tally, first, other) : IMPOSSIBLE;
        if (cost >= least)
            continue;
        cost += least_cost(tally, other == NO_ENTRANT ? rest : rest ^ 1u << other);
        least = MIN_OF(least, cost);
    }
    return least;
}

static void change_field(struct tournament_record *record, int most, struct random *random)
{
    if (random_below(random, 4) == 0)
        record->entrants[random_below(random, (uint32_t)record->entrant_count)].has_withdrawn ^= 1;
    if (random_below(random, 6) == 0 && record->entrant_count < most)
        record->entrant_count++;
}

TEST(a_swiss_round_is_the_best_there_is_and_is_found_whenever_one_exists)
{
    int dead_ends = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        struct random random = random_from_seed(seed);
        struct tournament_record record = new_record(SYSTEM_SWISS, 2 + (int)(seed % 9));
        for (bool is_paired = true; is_paired;) {
            struct tournament_tally *tally = tournament_tally(&record);
            struct paired_round round;
            unsigned playing = 0;
            for (int i = 0; i < record.entrant_count; i++)
                playing |= (unsigned)!record.entrants[i].has_withdrawn << i;
            int players = __builtin_popcount(playing), cost = 0;
            is_paired = swiss_pair(&record, false, &round);
            for (int i = 0; i < round.count; i++)
                cost += meeting_cost(tally, round.meetings[i].black, round.meetings[i].white);
            if ((is_paired ? cost : IMPOSSIBLE) !=
                    (players < 2 ? IMPOSSIBLE : least_cost(tally, playing)) ||
                (is_paired && round.count != (players + 1) / 2))
                fail_msg("seed %d, round %d", (int)seed, record.round_count + 1);
            dead_ends += !is_paired && record.round_count < players - 1;
            free(tally);
            play(&record, &round, &random);
            change_field(&record, 11, &random);
        }
        free(record.meetings);
    }
    assert_true(dead_ends > 10);
}

TEST(six_players_get_all_five_rounds_of_a_swiss)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct random random = random_from_seed(seed);
        struct tournament_record record = new_record(SYSTEM_SWISS, 5 + (int)(seed % 2));
        for (struct paired_round round; record.round_count < 5; play(&record, &round, &random))
            if (!swiss_pair(&record, record.round_count < 4, &round))
                fail_msg("seed %d, round %d", (int)seed, record.round_count + 1);
        free(record.meetings);
    }
}

static int widest_color_lead(const struct tournament_record *record)
{
    struct tournament_tally *tally = tournament_tally(record);
    int widest = 0;
    for (int i = 0; i < record->entrant_count; i++)
        widest = MAX_OF(widest, abs(tally->entrants[i].color_lead));
    free(tally);
    return widest;
}

TEST(a_full_swiss_starts_with_halves_by_rating_and_keeps_colours_even)
{
    struct random random = random_from_seed(1);
    struct tournament_record record = new_record(SYSTEM_SWISS, TOURNAMENT_MAX_ENTRANTS);
    for (int i = 0; i < record.entrant_count; i++)
        record.entrants[i].rating = 1000 + i;
    for (struct paired_round round; record.round_count < 6; play(&record, &round, &random)) {
        assert_true(swiss_pair(&record, true, &round));
        assert_int_equal(round.count, 128);
        for (int i = 0; !record.round_count && i < round.count; i++) {
            assert_int_equal(i % 2 ? round.meetings[i].white : round.meetings[i].black, 255 - i);
            assert_int_equal(i % 2 ? round.meetings[i].black : round.meetings[i].white, 127 - i);
        }
    }
    assert_true(widest_color_lead(&record) <= 2);
    free(record.meetings);
}

TEST(an_undisturbed_round_robin_is_as_short_and_even_as_can_be)
{
    static const int counts[] = {2, 3, 4, 5, 6, 7, 8, 9, 15, 16, 63, 64};
    struct random random = random_from_seed(2);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        int count = counts[i], rounds = count - 1 + count % 2;
        struct tournament_record record = new_record(SYSTEM_ROUND_ROBIN, count);
        assert_int_equal(round_robin_rounds_left(&record), rounds);
        for (struct paired_round round; round_robin_pair(&record, &round);)
            play(&record, &round, &random);
        assert_int_equal(record.round_count, rounds);
        assert_int_equal(record.meeting_count, rounds * ((count + 1) / 2));
        assert_int_equal(widest_color_lead(&record), 1 - count % 2);
        free(record.meetings);
    }
}

TEST(a_disturbed_round_robin_gives_everyone_the_same_chances)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        struct random random = random_from_seed(seed);
        struct tournament_record record = new_record(SYSTEM_ROUND_ROBIN, 2 + (int)(seed % 9));
        for (struct paired_round round; round_robin_pair(&record, &round);) {
            assert_false(round.meetings[0].is_bye);
            play(&record, &round, &random);
            change_field(&record, SMALL, &random);
        }
        assert_int_equal(round_robin_rounds_left(&record), 0);
        size_t count;
        struct meeting *byes = round_robin_owed_byes(&record, &count);
        for (size_t i = 0; i < count; i++)
            record.meetings[record.meeting_count++] = byes[i];
        for (int entrant = 0; entrant < record.entrant_count; entrant++) {
            int meetings = 0;
            for (size_t i = 0; i < record.meeting_count; i++)
                meetings +=
                    record.meetings[i].black == entrant || record.meetings[i].white == entrant;
            if (!record.entrants[entrant].has_withdrawn &&
                meetings != record.entrant_count - 1 + record.starter_count % 2)
                fail_msg("seed %d: entrant %d has %d", (int)seed, entrant, meetings);
        }
        free(byes);
        free(record.meetings);
    }
}

TEST(ties_are_broken_by_the_opponents_points)
{
    struct meeting meetings[] = {
        {0, 1, .score = SCORE_BLACK}, {2, 3, .score = SCORE_DRAW},  meeting_as_bye(4, NO_ENTRANT),
        {4, 0, .score = SCORE_WHITE}, {1, 2, .score = SCORE_BLACK}, meeting_as_bye(3, NO_ENTRANT),
        {3, 0, .score = SCORE_OPEN},
    };
    static const struct ranked_entrant expected[] = {
        {0, 1, 2, 2, 2, 2},     {3, 2, 1.5, 2, 1.75, 0},   {4, 3, 1, 3, 1, 0},
        {1, 4, 1, 2.5, 0.5, 1}, {2, 5, 0.5, 2.5, 0.75, 0},
    };
    struct tournament_record record = new_record(SYSTEM_SWISS, 5);
    struct ranked_entrant rows[5];
    tournament_rank(&record, rows);
    assert_int_equal(rows[4].rank, 1);
    memcpy(record.meetings, meetings, sizeof meetings);
    record.meeting_count = COUNT_OF(meetings);
    tournament_rank(&record, rows);
    for (int i = 0; i < 5; i++)
        if (rows[i].entrant != expected[i].entrant || rows[i].rank != expected[i].rank ||
            rows[i].points != expected[i].points || rows[i].buchholz != expected[i].buchholz ||
            rows[i].sonneborn_berger != expected[i].sonneborn_berger ||
            rows[i].wins != expected[i].wins)
            fail_msg("row %d", i);
    /* In a round robin, 1's win against 2 counts for more than 4's bye. */
    record.system = SYSTEM_ROUND_ROBIN;
    tournament_rank(&record, rows);
    assert_int_equal(rows[2].entrant, 1);
    free(record.meetings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_matching_is_as_heavy_as_any),
        cmocka_unit_test(a_swiss_round_is_the_best_there_is_and_is_found_whenever_one_exists),
        cmocka_unit_test(six_players_get_all_five_rounds_of_a_swiss),
        cmocka_unit_test(a_full_swiss_starts_with_halves_by_rating_and_keeps_colours_even),
        cmocka_unit_test(an_undisturbed_round_robin_is_as_short_and_even_as_can_be),
        cmocka_unit_test(a_disturbed_round_robin_gives_everyone_the_same_chances),
        cmocka_unit_test(ties_are_broken_by_the_opponents_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
