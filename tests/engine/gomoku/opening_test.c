#include "engine/gomoku/adviser.h"
#include "engine/gomoku/opening.h"
#include "tests/support/testing.h"

struct opening_game {
    struct gomoku_situation now;
    int moves[16];
};

static int point_of(const char *name)
{
    int point;
    assert_true(gomoku_point_from_name(name, 15, &point));
    return point;
}

static struct opening_game start(enum gomoku_procedure procedure, int size)
{
    return (struct opening_game){{{size == 15 ? GOMOKU_RENJU : GOMOKU_FREESTYLE, size},
                                  0,
                                  gomoku_opening_start(procedure),
                                  1}};
}

static bool act(struct opening_game *game, const struct gomoku_action *action)
{
    struct gomoku_situation *now = &game->now;
    struct error err;
    if (!gomoku_opening_check(&now->opening, &now->board, now->move_count, action, &err))
        return false;
    if (action->kind == GOMOKU_MOVE) {
        if (action->point != GOMOKU_PASS)
            now->board.stones[action->point] = now->move_count % 2 ? GOMOKU_WHITE : GOMOKU_BLACK;
        game->moves[now->move_count++] = action->point;
    }
    gomoku_opening_advance(&now->opening, action);
    return true;
}

/* "h8", "swap", "3" to declare, or "+g7+g8" to offer. */
static struct gomoku_action action_of(char *word)
{
    int choice = text_index(gomoku_choice_names, word);
    if (choice >= 0)
        return (struct gomoku_action){GOMOKU_CHOOSE, .choice = (enum gomoku_choice)choice};
    if (word[0] >= '0' && word[0] <= '9')
        return (struct gomoku_action){GOMOKU_DECLARE, .count = word[0] - '0'};
    if (word[0] != '+')
        return (struct gomoku_action){GOMOKU_MOVE, point_of(word)};
    struct gomoku_action action = {GOMOKU_OFFER};
    char *rest;
    for (char *name = strtok_r(word, "+", &rest); name; name = strtok_r(NULL, "+", &rest))
        action.points[action.count++] = point_of(name);
    return action;
}

#define TEN "+a1+a2+a3+a4+a5+a6+a7+a8+a9+a10"

/* Each word begins with who must act, B or W, and then ':' if that is allowed or '!' if not. */
TEST(procedures_allow_exactly_their_steps)
{
    static const struct {
        enum gomoku_procedure procedure;
        const char *script;
    } cases[] = {
        {GOMOKU_OPEN_CENTER, "B!h9 B!pass B:h8 W!h8 W!swap W:a1 B!pass B:o15 W:pass"},
        {GOMOKU_OPEN_FREE, "B:a1 W!keep W!pass W:b2"},
        {GOMOKU_OPEN_SWAP2, "B!swap B:a1 B:b2 B:c3 W!offer_ten W:swap W!swap W:d4 B:e5"},
        {GOMOKU_OPEN_SWAP2, "B:a1 B:b2 B:c3 W:d4 B!swap B:e5"},
        {GOMOKU_OPEN_SWAP2, "B:a1 B:b2 B:c3 W:add_two W!pass W:d4 W:e5 B!add_two B!f6 B:keep W:f6"},
        {GOMOKU_OPEN_SOOSYRV8,
         "B!g8 B:h8 B!h10 B:h9 B!k8 B:j10 W!add_two W:swap W:a15 W!g7 W!9 W!0 W:2 B!g7 "
         "B:swap B!+g7 B!+g7+g7 B!+g7+h8 B:+g7+o1 W!g8 W!pass W:o1 W:g7 B:g8"},
        {GOMOKU_OPEN_SOOSYRV8, "B:h8 B:h9 B:h10 W:h11 W:2 B!+g7+i7 B:+g7+g8 W:g8 W!swap W:pass"},
        /* The stones' axis lies between two rows. */
        {GOMOKU_OPEN_SOOSYRV8, "B:h8 B:h9 B:h7 W:h6 W:2 B!+g8+g7 B!+g8+i7 B:+g8+i9 W:i9"},
        /* A mirror that would exchange the colours is no symmetry. */
        {GOMOKU_OPEN_SOOSYRV8, "B:h8 B:h9 B:i8 W:i9 W:2 B!+g8+j8 B:+g8+g9 W:g9"},
        {GOMOKU_OPEN_TARAGUCHI10,
         "B:h8 W:swap W!swap W!j8 W:i9 B:keep B!k8 B:j8 W!offer_ten W!l8 W:k8 B:swap "
         "B!offer_ten B!" TEN " B!m8 B:l8 W:swap W:a1 B!swap B:a2"},
        {GOMOKU_OPEN_TARAGUCHI10,
         "B:h8 W:h9 B:j8 W:k8 B:offer_ten B!g7 B!+a1+a2 B:" TEN " W!swap W:a4 W!swap W:a5"},
        {GOMOKU_OPEN_TARAGUCHI10, "B:h8 W:h9 B:j8 W:k8 B:" TEN " W:a10 W:b1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct opening_game game = start(cases[i].procedure, 15);
        char script[400], *rest;
        TEXT_COPY(script, cases[i].script);
        for (char *word = strtok_r(script, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
            enum gomoku_color actor = gomoku_opening_actor(&game.now.opening, game.now.move_count);
            struct gomoku_action action = action_of(word + 2);
            if ((actor == GOMOKU_BLACK) != (word[0] == 'B') ||
                act(&game, &action) != (word[1] == ':'))
                fail_msg("case %zu, at %s", i, cases[i].script + (word - script));
        }
        assert_int_equal(game.now.opening.step, GOMOKU_STEP_PLAY);
    }
}

TEST(every_start_in_the_central_squares_is_one_of_26_openings)
{
    json_t *names = json_object();
    int center = gomoku_center(15);
    for (int second = 0; second < 9; second++) {
        for (int third = 0; third < 25; third++) {
            int moves[] = {center, gomoku_point(6 + second % 3, 6 + second / 3),
                           gomoku_point(5 + third % 5, 5 + third / 5)};
            if (moves[1] != center && moves[2] != center && moves[2] != moves[1])
                assert_int_equal(
                    json_object_set_new(names, gomoku_opening_name(15, moves, 3), json_null()), 0);
        }
    }
    assert_int_equal(json_object_size(names), 26);
    json_decref(names);

    static const char *const cases[][4] = {
        {"h8", "h9", "i9", "kagetsu"}, {"h8", "g8", "g7", "kagetsu"}, {"h8", "i9", "i7", "hogetsu"},
        {"h8", "g7", "j10", "suisei"}, {"h8", "h9", "h6", "zuisei"},  {"h8", "h10", "i9", "none"},
        {"h8", "h9", "k8", "none"},    {"g8", "h9", "i9", "none"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int moves[] = {point_of(cases[i][0]), point_of(cases[i][1]), point_of(cases[i][2])};
        const char *name = gomoku_opening_name(15, moves, 3);
        assert_string_equal(name ? name : "none", cases[i][3]);
    }
}

static bool always_spent(const struct budget *budget)
{
    (void)budget;
    return true;
}

TEST(the_adviser_gets_through_every_procedure_with_or_without_time)
{
    static const struct budget spent = {always_spent};
    for (int procedure = 0; gomoku_procedure_names[procedure]; procedure++) {
        for (uint64_t seed = 0; seed < 4; seed++) {
            struct opening_game game = start((enum gomoku_procedure)procedure, seed < 2 ? 15 : 9);
            game.now.budget = seed % 2 ? &spent : NULL;
            for (game.now.seed = seed * 100; game.now.move_count < 7; game.now.seed++) {
                struct gomoku_action action = gomoku_advise(&game.now);
                if (!act(&game, &action))
                    fail_msg("%s, seed %d: illegal advice", gomoku_procedure_names[procedure],
                             (int)seed);
            }
        }
    }
}

TEST(the_adviser_takes_the_winning_colour_and_the_harmless_fifth_move)
{
    struct opening_game game = start(GOMOKU_OPEN_SWAP2, 15);
    char script[] = "h8 a1 i8 add_two a15 j8", *rest;
    for (char *word = strtok_r(script, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        struct gomoku_action action = action_of(word);
        assert_true(act(&game, &action));
    }
    game.now.level = 3;
    assert_int_equal(gomoku_advise(&game.now).choice, GOMOKU_KEEP);

    game.now.move_count = 4;
    game.now.board.stones[point_of("j8")] = GOMOKU_EMPTY;
    game.now.opening = (struct gomoku_opening){GOMOKU_OPEN_SOOSYRV8,
                                               GOMOKU_STEP_PICK,
                                               4,
                                               false,
                                               3,
                                               {point_of("h9"), point_of("o15"), point_of("i9")}};
    assert_int_equal(gomoku_advise(&game.now).point, point_of("o15"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(procedures_allow_exactly_their_steps),
        cmocka_unit_test(every_start_in_the_central_squares_is_one_of_26_openings),
        cmocka_unit_test(the_adviser_gets_through_every_procedure_with_or_without_time),
        cmocka_unit_test(the_adviser_takes_the_winning_colour_and_the_harmless_fifth_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
