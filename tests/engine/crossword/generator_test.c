#include "engine/crossword/generate/series.h"
#include "engine/crossword/grid/validator.h"
#include "engine/crossword/words/kinship.h"
#include "tests/engine/crossword/grids.h"
#include "tests/support/testing.h"

struct traits {
    int seam_words, bent, loops, longest, blocks, crossed, letters;
    bool is_twisted;
};

/* Generates a puzzle that must be valid, with a seam word and every clue. */
static struct traits generate(struct crossword_request request, struct crossword *puzzle)
{
    struct error err;
    request.seed = request.seed ? request.seed : "1";
    if (!crossword_generate(&request, NULL, puzzle, &err))
        fail_msg("%dx%d: %s", request.strip.length, request.strip.width, err.detail);
    struct findings findings = {0};
    crossword_validate(puzzle, false, NULL, &findings);
    for (size_t i = 0; i < findings.count; i++)
        if (findings.items[i].kind != FINDING_NOT_TWISTED)
            fail_msg("%dx%d: %s", request.strip.length, request.strip.width,
                     findings.items[i].detail);
    struct traits traits = {.is_twisted = findings.is_twisted};
    findings_free(&findings);
    int users[STRIP_MAX_CELLS] = {0};
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        const struct crossword_entry *entry = &puzzle->entries[i];
        traits.seam_words += crossword_crosses_seam(puzzle->strip, entry);
        traits.bent += entry->direction == CROSSWORD_BENT;
        traits.loops += entry->loops;
        traits.longest = MAX_OF(traits.longest, entry->count);
        traits.letters += entry->count;
        for (int k = 0; k < entry->count; k++)
            traits.crossed += 2 * (users[entry->cells[k]]++ > 0);
    }
    for (int cell = 0; cell < strip_cells(puzzle->strip); cell++)
        traits.blocks += !users[cell];
    return traits;
}

static struct traits traits_of(struct crossword_request request)
{
    struct crossword puzzle = {0};
    struct traits traits = generate(request, &puzzle);
    crossword_free(&puzzle);
    return traits;
}

static const char *answer_of(const struct crossword *puzzle, size_t at)
{
    uint32_t letters[CROSSWORD_MAX_ENTRY];
    crossword_read_answer(puzzle, &puzzle->entries[at], letters);
    return text_of(letters, puzzle->entries[at].count);
}

TEST(default_puzzles_are_dense_twisted_and_half_crossed)
{
    static const int sizes[][3] = {{6, 3, 35},  {8, 3, 35},   {7, 4, 42},   {12, 4, 35},
                                   {16, 5, 35}, {14, 6, 42},  {6, 8, 35},   {20, 7, 35},
                                   {9, 10, 42}, {30, 11, 35}, {10, 14, 42}, {40, 15, 42}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct strip strip = {sizes[i][0], sizes[i][1]};
        struct traits traits = traits_of((struct crossword_request){strip});
        assert_true(traits.is_twisted);
        assert_in_range(traits.blocks * 100, 0, sizes[i][2] * strip_cells(strip));
        assert_in_range(traits.crossed * 100 / traits.letters, 44, 70);
    }
}

TEST(fully_crossed_grids_avoid_obscure_words)
{
    struct word_sources words = {.difficulty = CROSSWORD_HARD};
    struct vocabulary bank = {0};
    struct crossword puzzle = {0};
    bank_gather(&words, &bank);
    generate((struct crossword_request){{14, 7}, .words = words, .style = CROSSWORD_FULL}, &puzzle);
    for (size_t i = 0; i < puzzle.entry_count; i++) {
        uint32_t letters[CROSSWORD_MAX_ENTRY];
        crossword_read_answer(&puzzle, &puzzle.entries[i], letters);
        const struct word *word = vocabulary_find(&bank, letters, puzzle.entries[i].count);
        assert_true(word->own_clues || word->level < 4 || word->length > 8);
    }
    crossword_free(&puzzle);
    vocabulary_free(&bank);
}

TEST(a_seed_decides_the_puzzle)
{
    struct crossword puzzles[3] = {0};
    for (int i = 0; i < 3; i++)
        generate((struct crossword_request){{16, 5}, i == 2 ? "other" : "same"}, &puzzles[i]);
    int other_blocks = 0;
    for (int cell = 0; cell < 80; cell++)
        other_blocks += (puzzles[0].cells[cell] == '#') != (puzzles[2].cells[cell] == '#');
    assert_true(other_blocks > 0);
    assert_memory_equal(puzzles[0].cells, puzzles[1].cells, sizeof puzzles[0].cells);
    for (size_t i = 0; i < puzzles[0].entry_count; i++)
        assert_string_equal(puzzles[0].entries[i].clue, puzzles[1].entries[i].clue);
    for (int i = 0; i < 3; i++)
        crossword_free(&puzzles[i]);
}

TEST(most_clues_are_ours_and_no_word_has_two_forms)
{
    struct crossword puzzle = {0};
    struct vocabulary bank = {0};
    generate((struct crossword_request){{30, 11}}, &puzzle);
    bank_gather(&(struct word_sources){0}, &bank);
    uint64_t families[STRIP_MAX_CELLS];
    size_t own = 0;
    for (size_t i = 0; i < puzzle.entry_count; i++) {
        uint32_t letters[CROSSWORD_MAX_ENTRY];
        crossword_read_answer(&puzzle, &puzzle.entries[i], letters);
        own += vocabulary_find(&bank, letters, puzzle.entries[i].count)->own_clues > 0;
        families[i] = kinship_family(letters, puzzle.entries[i].count);
        for (size_t k = 0; k < i; k++)
            assert_true(families[k] != families[i]);
    }
    assert_true(4 * own > 3 * puzzle.entry_count);
    vocabulary_free(&bank);
    crossword_free(&puzzle);
}

TEST(requested_twists_are_there)
{
    for (int count = 1; count <= 4; count += 3)
        assert_int_equal(
            traits_of((struct crossword_request){{20, 7}, .seam_words = count}).seam_words, count);
    assert_in_range(
        traits_of((struct crossword_request){{30, 11}, .words.difficulty = CROSSWORD_EASY})
            .seam_words,
        2, 3);
    assert_true(traits_of((struct crossword_request){{16, 5}, .long_word = true}).longest > 16);
    assert_int_equal(traits_of((struct crossword_request){{8, 3}, .loop_word = true}).loops, 1);
    assert_int_equal(traits_of((struct crossword_request){{13, 7}, .loop_word = true}).loops, 1);
    assert_int_equal(traits_of((struct crossword_request){{20, 7}, .bent_entries = 2}).bent, 2);
    struct traits full = traits_of((struct crossword_request){{12, 7}, .style = CROSSWORD_FULL});
    assert_true(full.is_twisted && full.crossed == full.letters);
}

TEST(chinese_puzzles_are_twisted_and_have_a_character_in_each_cell)
{
    static const struct strip sizes[] = {{6, 3}, {12, 5}, {17, 7}, {40, 4}, {40, 15}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct crossword puzzle = {0};
        struct traits traits = generate(
            (struct crossword_request){sizes[i], .words.language = CROSSWORD_CHINESE}, &puzzle);
        assert_true(traits.is_twisted && 100 * traits.blocks < 60 * strip_cells(sizes[i]));
        for (int cell = 0; cell < strip_cells(sizes[i]); cell++)
            assert_true(puzzle.cells[cell] == '#' || crossword_is_syllable(puzzle.cells[cell]));
        crossword_free(&puzzle);
    }
}

static size_t count_from(const struct vocabulary *words, const struct crossword *puzzle)
{
    size_t count = 0;
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        uint32_t letters[CROSSWORD_MAX_ENTRY];
        crossword_read_answer(puzzle, &puzzle->entries[i], letters);
        count += vocabulary_find(words, letters, puzzle->entries[i].count) != NULL;
    }
    return count;
}

TEST(without_a_size_every_word_is_placed)
{
    static const char biology[] =
        "cell, nucleus, membrane, enzyme, protein, osmosis, mitosis, tissue, organ, "
        "bacteria, virus, fungus, habitat, predator, species, oxygen, glucose, chlorophyll, gene";
    static const struct {
        const char *words;
        struct crossword_request request;
    } cases[] = {
        {biology},
        {biology, {.words.lists_are_vocabulary = true}},
        {biology, {{.width = 11}}},
        {"comet, planet, orbit"},
        {"春节、熊猫、长城、月饼、书法、孔子", {.words.language = CROSSWORD_CHINESE}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct word_list list = list_of(cases[i].words);
        struct crossword_request request = cases[i].request;
        struct crossword puzzle = {0};
        request.words.lists[LIST_ANY] = &list.vocabulary;
        struct traits traits = generate(request, &puzzle);
        assert_int_equal(count_from(&list.vocabulary, &puzzle), list.vocabulary.count);
        assert_true(traits.is_twisted || request.words.lists_are_vocabulary);
        assert_true(!request.strip.width || puzzle.strip.width == request.strip.width);
        assert_in_range(strip_cells(puzzle.strip), 1, 100 + 20 * list.vocabulary.count);
        crossword_free(&puzzle);
        word_list_free(&list);
    }
}

TEST(hard_puzzles_take_the_harder_clues_and_easy_ones_never_do)
{
    struct vocabulary bank = {0};
    bank_gather(&(struct word_sources){.difficulty = CROSSWORD_HARD}, &bank);
    for (enum crossword_difficulty level = CROSSWORD_EASY; level <= CROSSWORD_HARD; level++) {
        struct crossword puzzle = {0};
        size_t hard = 0;
        generate((struct crossword_request){{30, 11}, .words.difficulty = level}, &puzzle);
        for (size_t i = 0; i < puzzle.entry_count; i++) {
            const struct crossword_entry *entry = &puzzle.entries[i];
            uint32_t letters[CROSSWORD_MAX_ENTRY];
            crossword_read_answer(&puzzle, entry, letters);
            const struct word *word = vocabulary_find(&bank, letters, entry->count);
            hard += strlen(entry->clue) == word->hard_clue_size &&
                    !memcmp(entry->clue, word_hard_clue(word), word->hard_clue_size);
        }
        assert_true(level == CROSSWORD_EASY ? !hard : 2 * hard > puzzle.entry_count);
        crossword_free(&puzzle);
    }
    vocabulary_free(&bank);
}

TEST(dailies_rise_through_the_week_and_share_no_answer)
{
    /* Out of order: the first days of one run, which starts on a Saturday, and of the next. */
    enum { FIRST_OF_RUN = 347 * SERIES_FRESH_DAYS };
    static const struct {
        int day;
        enum crossword_difficulty difficulty;
    } days[] = {{FIRST_OF_RUN + 2, CROSSWORD_EASY},
                {FIRST_OF_RUN, CROSSWORD_HARD},
                {FIRST_OF_RUN + 4, CROSSWORD_MEDIUM},
                {FIRST_OF_RUN + 3, CROSSWORD_EASY},
                {FIRST_OF_RUN + SERIES_FRESH_DAYS, CROSSWORD_MEDIUM}};
    for (enum crossword_language language = 0; language <= CROSSWORD_CHINESE; language++) {
        struct vocabulary seen = {0};
        for (size_t i = 0; i < COUNT_OF(days); i++) {
            struct crossword_request request = {{17, 7}, "secret", {language}};
            struct crossword puzzle = {0};
            struct error err;
            assert_true(crossword_generate_daily(&request, days[i].day, NULL, &puzzle, &err));
            assert_int_equal(request.words.difficulty, days[i].difficulty);
            assert_true(crossword_is_one_twisted_region(&puzzle));
            for (size_t k = 0; k < puzzle.entry_count; k++) {
                uint32_t letters[CROSSWORD_MAX_ENTRY];
                bool is_new;
                crossword_read_answer(&puzzle, &puzzle.entries[k], letters);
                vocabulary_enter(&seen, letters, puzzle.entries[k].count, &is_new);
                assert_true(is_new);
            }
            crossword_free(&puzzle);
        }
        vocabulary_free(&seen);
    }
}

TEST(theme_words_go_in_with_their_clues)
{
    struct word_list list = list_of("comet,Tailed\nMilky Way,Home\nquasar,Bright\nzorblax");
    struct crossword puzzle = {0};
    generate((struct crossword_request){{20, 7}, .words.lists = {&list.vocabulary}}, &puzzle);
    int found = 0;
    for (size_t i = 0; i < puzzle.entry_count; i++) {
        const struct crossword_entry *entry = &puzzle.entries[i];
        const char *answer = answer_of(&puzzle, i);
        found += text_equal(answer, "COMET") && text_equal(entry->clue, "Tailed");
        found += text_equal(answer, "QUASAR") && text_equal(entry->clue, "Bright");
        found += text_equal(answer, "MILKYWAY") && text_equal(entry->enumeration, "5,3");
        found += text_equal(answer, "ZORBLAX") && strncmp(entry->clue, "Anagram of ", 11) == 0;
    }
    assert_int_equal(found, 4);
    crossword_free(&puzzle);
    word_list_free(&list);
}

TEST(separate_vocabularies_keep_to_their_entries)
{
    struct word_list across = list_of("stone,a\ntrain,a\nonset,a\nnotes,a\nrates,a");
    struct word_list down = list_of("tea,d\nsea,d\none,d\nant,d\near,d\ntoe,d\nrat,d");
    struct word_list seam = list_of("senator,s\ntreason,s");
    for (int with_built_in = 0; with_built_in < 2; with_built_in++) {
        struct crossword_request request = {{14, 5}, .words.lists_are_vocabulary = true};
        request.words.lists[LIST_SEAM] = &seam.vocabulary;
        request.words.lists[LIST_ACROSS] = with_built_in ? NULL : &across.vocabulary;
        request.words.lists[LIST_DOWN] = with_built_in ? NULL : &down.vocabulary;
        struct crossword puzzle = {0};
        generate(request, &puzzle);
        assert_true(puzzle.entry_count >= 8);
        for (size_t i = 0; i < puzzle.entry_count; i++) {
            const struct crossword_entry *entry = &puzzle.entries[i];
            if (crossword_crosses_seam(puzzle.strip, entry))
                assert_string_equal(entry->clue, "s");
            else if (!with_built_in)
                assert_string_equal(entry->clue, entry->direction == CROSSWORD_DOWN ? "d" : "a");
        }
        crossword_free(&puzzle);
    }
    word_list_free(&across);
    word_list_free(&down);
    word_list_free(&seam);
}

static bool always(const struct budget *budget)
{
    (void)budget;
    return true;
}

struct counted_budget {
    struct budget budget;
    int looks_left;
};

static bool count_look(const struct budget *budget)
{
    return --((struct counted_budget *)budget)->looks_left < 0;
}

TEST(a_spent_budget_stops_the_drawing_of_a_pattern)
{
    struct counted_budget counted = {{count_look}, 20};
    struct crossword_progress progress = {0};
    struct crossword_request request = {
        {40, 15}, "1", .style = CROSSWORD_FULL, .progress = &progress};
    struct crossword puzzle = {0};
    struct error err;
    assert_false(crossword_generate(&request, &counted.budget, &puzzle, &err));
    /* One attempt, which never got as far as filling. */
    assert_true(progress.attempts == 1 && progress.entries == 0);
    crossword_free(&puzzle);
}

TEST(a_refusal_names_what_to_change)
{
    struct word_list strangers = list_of("abc\nxyz"), giants = list_of("elephant\nantelope");
    const struct {
        struct crossword_request request;
        const char *field;
    } cases[] = {
        {{{12, 5}, .style = CROSSWORD_FULL}, "width"},
        {{{12, 5}, .seam_words = 4}, "seam_words"},
        {{{12, 5}, .seam_words = 1, .bent_entries = 2}, "seam_words"},
        {{{12, 3}, .bent_entries = 3}, "bent_entries"},
        {{{40, 5}, .long_word = true}, "length"},
        {{{40, 4}, .loop_word = true}, "length"},
        {{{12, 7}, .words.language = CROSSWORD_CHINESE, .style = CROSSWORD_FULL}, "style"},
        {{{12, 5}, .words = {.lists = {&strangers.vocabulary}, .lists_are_vocabulary = true}},
         "words"},
        {{{12, 5}, .words = {.lists = {&giants.vocabulary}, .lists_are_vocabulary = true}},
         "width"},
        {{{12, 5}}, "seconds"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct crossword_request request = cases[i].request;
        struct crossword puzzle = {0};
        struct error err;
        request.seed = "1";
        const struct budget spent = {always};
        assert_false(
            crossword_generate(&request, i + 1 == COUNT_OF(cases) ? &spent : NULL, &puzzle, &err));
        assert_string_equal(err.field, cases[i].field);
        assert_non_null(strstr(err.detail, cases[i].field));
        crossword_free(&puzzle);
    }
    word_list_free(&strangers);
    word_list_free(&giants);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(default_puzzles_are_dense_twisted_and_half_crossed),
        cmocka_unit_test(fully_crossed_grids_avoid_obscure_words),
        cmocka_unit_test(a_seed_decides_the_puzzle),
        cmocka_unit_test(most_clues_are_ours_and_no_word_has_two_forms),
        cmocka_unit_test(requested_twists_are_there),
        cmocka_unit_test(chinese_puzzles_are_twisted_and_have_a_character_in_each_cell),
        cmocka_unit_test(without_a_size_every_word_is_placed),
        cmocka_unit_test(hard_puzzles_take_the_harder_clues_and_easy_ones_never_do),
        cmocka_unit_test(dailies_rise_through_the_week_and_share_no_answer),
        cmocka_unit_test(theme_words_go_in_with_their_clues),
        cmocka_unit_test(separate_vocabularies_keep_to_their_entries),
        cmocka_unit_test(a_spent_budget_stops_the_drawing_of_a_pattern),
        cmocka_unit_test(a_refusal_names_what_to_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
