#include "engine/crossword/print/print.h"
#include "tests/support/testing.h"

#include <math.h>
#include <stdio.h>

enum { MARGIN = 12 };

/* Every cell has a Chinese character of its own, so a printed letter tells which cell it is in. */
enum { FIRST_LETTER = 0x4E00 };

static struct crossword lettered_puzzle(int length, int width, const char *clue)
{
    struct crossword puzzle = {.strip = {length, width}};
    for (int cell = 0; cell < strip_cells(puzzle.strip); cell++)
        puzzle.cells[cell] = cell % length == 2 ? CROSSWORD_BLOCK : FIRST_LETTER + (uint32_t)cell;
    crossword_find_entries(&puzzle);
    for (size_t i = 0; i < puzzle.entry_count; i++)
        puzzle.entries[i].clue = xstrdup(clue);
    return puzzle;
}

static char *print(struct print_job job)
{
    struct buffer svg = {0};
    struct error err;
    assert_true(crossword_print(&job, &svg, &err));
    return svg.data;
}

static double attribute(const char *element, const char *name)
{
    char start[32];
    int size = snprintf(start, sizeof start, " %s=\"", name);
    while (strncmp(element, start, (size_t)size) != 0)
        assert_int_not_equal(*element++, '\n');
    return strtod(element + size, NULL);
}

static int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (size_t size = strlen(part); *text; text++)
        count += *text == *part && strncmp(text, part, size) == 0;
    return count;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Fails for a cell or a clue outside the margins. Returns the number of cells, and their shape. */
static int check_margins(const char *svg, double *cell_width, double *cell_height)
{
    double right = 0, bottom = 0;
    int cells = 0;
    for (const char *line = svg; *line; line += strcspn(line, "\n") + 1) {
        if (starts_with(line, "<svg class=\"page\"")) {
            right = attribute(line, "width") - MARGIN + 0.02;
            bottom = attribute(line, "height") - MARGIN + 0.02;
        } else if (starts_with(line, "<text")) {
            assert_true(attribute(line, "x") < right && attribute(line, "y") < bottom);
        } else if (starts_with(line, "<rect class=")) {
            double x = attribute(line, "x"), y = attribute(line, "y");
            *cell_width = attribute(line, "width");
            *cell_height = attribute(line, "height");
            assert_true(x >= MARGIN && x + *cell_width < right);
            assert_true(y >= MARGIN && y + *cell_height < bottom);
            cells++;
        }
    }
    return cells;
}

TEST(every_shape_fits_both_papers_and_every_strip_can_bend)
{
    static const struct strip shapes[] = {{6, 3},   {6, 15}, {12, 5}, {17, 7},
                                          {24, 15}, {25, 9}, {40, 3}, {40, 15}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        struct strip strip = shapes[i];
        struct crossword puzzle = lettered_puzzle(
            strip.length, strip.width, "A clue so long that it cannot be set on one line alone");
        for (enum print_paper paper = PRINT_A4; paper <= PRINT_LETTER; paper++) {
            for (enum print_layout layout = PRINT_FLAT; layout <= PRINT_STRIP; layout++) {
                char *svg = print((struct print_job){&puzzle, .layout = layout, .paper = paper});
                double width = 0, height = 0;
                int cells = check_margins(svg, &width, &height);
                bool is_shaped = layout == PRINT_FLAT
                                     ? fabs(width - height) < 0.01
                                     : width * strip.length > 5.99 * height * strip.width;
                if (cells != strip_cells(strip) * (layout == PRINT_FLAT ? 1 : 2) || !is_shaped ||
                    height < 5.5 || occurrences(svg, "A clue") != (int)puzzle.entry_count)
                    fail_msg("%dx%d %s on %s: %d cells of %g by %g", strip.length, strip.width,
                             print_layout_names[layout], print_paper_names[paper], cells, width,
                             height);
                free(svg);
            }
        }
        crossword_free(&puzzle);
    }
}

static const char *element_with_letter(const char *svg, const char *from, uint32_t letter)
{
    struct buffer text = {0};
    crossword_append_cell(&text, letter);
    const char *at = strstr(from, text.data);
    buffer_free(&text);
    assert_non_null(at);
    while (at > svg && at[-1] != '\n')
        at--;
    return at;
}

TEST(folding_puts_each_cell_back_to_back_with_itself)
{
    struct crossword puzzle = lettered_puzzle(18, 3, "");
    char *svg = print((struct print_job){&puzzle, puzzle.cells, .layout = PRINT_STRIP});
    assert_int_equal(occurrences(svg, "class=\"fold\""), 1);
    double fold = 0;
    for (int cell = 0; cell < strip_cells(puzzle.strip); cell++) {
        if (puzzle.cells[cell] == CROSSWORD_BLOCK)
            continue;
        const char *front = element_with_letter(svg, svg, puzzle.cells[cell]);
        const char *back = element_with_letter(svg, strchr(front, '\n'), puzzle.cells[cell]);
        double middle = (attribute(front, "y") + attribute(back, "y")) / 2;
        fold = cell ? fold : middle;
        assert_float_equal(attribute(front, "x"), attribute(back, "x"), 0.01);
        assert_float_equal(middle, fold, 0.01);
    }
    /* The 17 down words have an arrow on each face, and on the second it points up. */
    assert_int_equal(occurrences(svg, "rotate(90)scale"), 17);
    assert_int_equal(occurrences(svg, "rotate(-90)scale"), 17);
    free(svg);
    crossword_free(&puzzle);
}

TEST(a_blank_print_does_not_depend_on_the_answers)
{
    struct crossword puzzle = lettered_puzzle(12, 5, "Clue"), other = puzzle;
    for (int cell = 0; cell < strip_cells(other.strip); cell++)
        other.cells[cell] = other.cells[cell] == CROSSWORD_BLOCK ? CROSSWORD_BLOCK : 'Q';
    for (enum print_layout layout = PRINT_FLAT; layout <= PRINT_STRIP; layout++) {
        char *svg = print((struct print_job){&puzzle, .layout = layout});
        char *other_svg = print((struct print_job){&other, .layout = layout});
        assert_string_equal(svg, other_svg);
        free(svg);
        free(other_svg);
    }
    crossword_free(&puzzle);
}

TEST(clues_stay_text_and_say_where_they_cross)
{
    struct crossword puzzle = lettered_puzzle(12, 5, "<b>R&D</b>\x01\xff\xef\xbf\xbf%s");
    char *svg = print((struct print_job){&puzzle, .title = "</svg><script>"});
    assert_null(strstr(svg, "<b>"));
    assert_null(strstr(svg, "<script"));
    assert_non_null(strstr(svg, "&#60;b&#62;R&#38;D&#60;/b&#62;   %s (11)"));
    assert_non_null(strstr(svg, "From row 1, column 4, over the seam into row 5."));
    free(svg);
    svg = print((struct print_job){&puzzle, .language = PRINT_CHINESE});
    assert_non_null(strstr(svg, "从第 1 行第 4 列起，越过接缝进入第 5 行。"));
    free(svg);
    crossword_free(&puzzle);
}

TEST(one_page_can_be_asked_for)
{
    struct crossword puzzle = lettered_puzzle(18, 3, "Clue");
    struct print_job job = {&puzzle, .layout = PRINT_STRIP, .paper = PRINT_LETTER, .page = 2};
    char *svg = print(job);
    assert_non_null(strstr(svg, "width=\"279.4mm\" height=\"215.9mm\""));
    assert_non_null(strstr(svg, "Piece 1 of 1"));
    assert_int_equal(occurrences(svg, "class=\"page\""), 1);
    free(svg);

    struct buffer nothing = {0};
    struct error err;
    job.page = 3;
    assert_false(crossword_print(&job, &nothing, &err));
    assert_string_equal(err.detail, "page must be from 1 to 2");
    crossword_free(&puzzle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_fits_both_papers_and_every_strip_can_bend),
        cmocka_unit_test(folding_puts_each_cell_back_to_back_with_itself),
        cmocka_unit_test(a_blank_print_does_not_depend_on_the_answers),
        cmocka_unit_test(clues_stay_text_and_say_where_they_cross),
        cmocka_unit_test(one_page_can_be_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
