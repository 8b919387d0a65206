#include "engine/crossword/grid/validator.h"
#include "tests/engine/crossword/grids.h"
#include "tests/support/testing.h"

#define SOUND "EARSWETB/#S#I#A#Y/EHINDTHE"

/* Each finding but missing clues, as "code:first cell+count". */
static void assert_findings(const struct crossword *puzzle, const struct stated_answer *answers,
                            const char *expected)
{
    struct findings findings = {0};
    struct buffer text = {0};
    crossword_validate(puzzle, false, answers, &findings);
    bool has_error = false;
    for (size_t i = 0; i < findings.count; i++) {
        const struct finding *finding = &findings.items[i];
        has_error |= finding_is_error(finding);
        if (finding->kind != FINDING_MISSING_CLUE)
            buffer_printf(&text, "%s%s:%d+%d", text.size ? " " : "", finding_codes[finding->kind],
                          finding->cell_count ? finding->cells[0] : -1, finding->cell_count);
    }
    assert_string_equal(text.size ? text.data : "", expected);
    assert_int_equal(findings.is_valid, !has_error);
    buffer_free(&text);
    findings_free(&findings);
}

TEST(grids_get_the_findings_that_they_deserve)
{
    static const char *const cases[][2] = {
        {SOUND, ""},
        {"EARSWETB/#S#.#A#Y/EHINDTHE", "empty_cells:11+1"},
        {"######/######/######", "no_entries:-1+0 no_seam_word:0+6"},
        {"CAT###/A#####/BE####", "short_entry:12+2 no_seam_word:0+6"},
        {"CAT###/A#####/T#####", "repeated_answer:0+6 no_seam_word:0+6"},
        {"TOP###/##O###/##T###", "reversed_answer:0+6 no_seam_word:0+6"},
        {"CAT###/O###X#/W#####", "disconnected:10+1 no_seam_word:0+6"},
        {"CAT###/######/######", "uncrossed_entry:0+3 no_seam_word:0+6"},
        {"####CA/####O#/T###W#", "not_twisted:-1+0"},
        {"#B####/MURMUR/#N####", "periodic_loop:6+6"},
        {"#A####/SUMMER/#K####", ""},
        {"#####中/王#####/国#####", "not_twisted:-1+0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct crossword puzzle = grid_of(cases[i][0]);
        assert_findings(&puzzle, NULL, cases[i][1]);
        crossword_free(&puzzle);
    }
}

TEST(entries_must_be_the_runs)
{
    struct crossword puzzle = grid_of(SOUND);
    struct crossword_entry copy = puzzle.entries[1];
    *crossword_add_entry(&puzzle) = copy;
    assert_findings(&puzzle, NULL, "repeated_path:1+3");
    puzzle.entry_count -= 2;
    assert_findings(&puzzle, NULL, "run_without_entry:7+3");
    puzzle.entry_count++;
    puzzle.entries[1].count = 2;
    assert_findings(&puzzle, NULL, "bad_path:1+2 run_without_entry:1+3 short_entry:1+2");
    crossword_free(&puzzle);
}

TEST(a_loop_may_start_anywhere)
{
    struct crossword puzzle = grid_of(SOUND);
    for (int i = 0, cell = 4; i < 16; i++, cell = strip_right(puzzle.strip, cell))
        puzzle.entries[0].cells[i] = (int16_t)cell;
    crossword_complete_entries(&puzzle);
    assert_int_equal(puzzle.entry_count, 5);
    assert_int_equal(puzzle.entries[0].number, 3);
    assert_findings(&puzzle, NULL, "");
    crossword_free(&puzzle);
}

TEST(runs_inside_a_bent_entry_need_no_entries)
{
    struct crossword puzzle = grid_of("PHAN#SHE/#O#T#L#L/#ESSAY#E");
    crossword_free(&puzzle);
    *crossword_add_entry(&puzzle) =
        (struct crossword_entry){0, CROSSWORD_BENT, 9, {7, 15, 23, 0, 1, 2, 3, 11, 19}};
    crossword_complete_entries(&puzzle);
    assert_int_equal(puzzle.entry_count, 5);
    assert_findings(&puzzle, NULL, "");
    puzzle.entries[4].cells[8] = 18;
    assert_findings(&puzzle, NULL, "bad_path:7+9 run_without_entry:3+3");
    crossword_free(&puzzle);
}

TEST(stated_answers_and_clues_are_held_against_the_grid)
{
    struct crossword puzzle = grid_of(SOUND);
    struct stated_answer answers[5] = {[1] = {3, {'A', 'S', 'P'}}, [2] = {3, {'S', 'I', 'N'}}};
    puzzle.entries[2].clue = xstrdup("Original sin, say");
    puzzle.entries[3].clue = xstrdup("Defeat a meal");
    assert_findings(&puzzle, answers, "crossing_disagrees:17+1 clue_holds_answer:3+3");
    crossword_free(&puzzle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grids_get_the_findings_that_they_deserve),
        cmocka_unit_test(entries_must_be_the_runs),
        cmocka_unit_test(a_loop_may_start_anywhere),
        cmocka_unit_test(runs_inside_a_bent_entry_need_no_entries),
        cmocka_unit_test(stated_answers_and_clues_are_held_against_the_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
