/* gridhall crossword generate, fill and words. */
#include "engine/base/text.h"
#include "engine/crossword/fill/filler.h"
#include "server/cli/crossword_files.h"
#include "server/games/crossword/generate/order.h"
#include "server/runtime/deadline.h"

#include <stdio.h>
#include <unistd.h>

enum { EXIT_NO_FILL = 3, EXIT_OUT_OF_TIME = 4 };
enum { REDRAW_US = 250000, CHOOSY_FAILURES = 3000, DAY_S = 86400 };

/* A deadline that also keeps a line of progress on the terminal. */
struct progress_line {
    struct budget budget;
    struct deadline deadline;
    struct crossword_progress progress;
    int64_t started_us, redraw_us;
    bool is_drawn;
};

static bool watch_is_spent(const struct budget *budget)
{
    struct progress_line *watch = (struct progress_line *)budget;
    int64_t now_us = monotonic_us();
    if (now_us >= watch->redraw_us) {
        fprintf(stderr, "\r%.1f s, attempt %d: %d of %d entries (Ctrl-C cancels)\033[K",
                (double)(now_us - watch->started_us) / 1e6, atomic_load(&watch->progress.attempts),
                atomic_load(&watch->progress.placed), atomic_load(&watch->progress.entries));
        watch->redraw_us = now_us + REDRAW_US;
        watch->is_drawn = true;
    }
    return budget_is_spent(&watch->deadline.budget);
}

static void watch_start(struct progress_line *watch, int64_t duration_ms)
{
    int64_t now_us = monotonic_us();
    *watch =
        (struct progress_line){{watch_is_spent},
                               deadline_after(duration_ms, NULL),
                               .started_us = now_us,
                               .redraw_us = isatty(STDERR_FILENO) ? now_us + REDRAW_US : INT64_MAX};
}

static void watch_stop(const struct progress_line *watch)
{
    if (watch->is_drawn)
        fputs("\r\033[K", stderr);
}

/* Zero if `text` is no time above zero and up to a day. */
static int64_t parse_seconds_ms(const char *text)
{
    char *end;
    double seconds = strtod(text, &end);
    if (!*end && seconds > 0 && seconds <= DAY_S)
        return (int64_t)(seconds * 1000) + 1;
    fprintf(stderr, "gridhall: --seconds must be a number above 0 and up to %d\n", DAY_S);
    return 0;
}

static int generate(const json_t *args, const char *const *paths,
                    const struct crossword_file_flags *flags, int64_t duration_ms)
{
    struct order order = {0};
    struct crossword puzzle = {0};
    struct progress_line watch;
    struct error err;
    watch_start(&watch, duration_ms);
    int status = 0;
    if (!order_from_json(&order, args, &err)) {
        cli_fail(&err);
        status = EXIT_BAD_USAGE;
    }
    order.request.progress = &watch.progress;
    for (enum crossword_list which = 0; !status && which < LIST_COUNT; which++) {
        if (paths[which] &&
            !(status = crossword_read_list(paths[which], flags, &order.lists[which])))
            order_use_list(&order, which, &err);
    }
    if (!status) {
        bool made = order_generate(&order, &watch.budget, &puzzle, &err);
        watch_stop(&watch);
        if (made)
            cli_print_json(order_result(&order, &puzzle));
        else
            status = cli_fail(&err) && text_equal(err.code, "invalid_field") ? EXIT_BAD_USAGE
                                                                             : EXIT_BAD_INPUT;
    }
    crossword_free(&puzzle);
    order_free(&order);
    return status;
}

static int generate_main(int argc, char **argv)
{
    int64_t length = 0, width = 0, seam_words = 0, bent_entries = 0;
    const char *seed = NULL, *day = NULL, *difficulty = "medium", *language = "en",
               *style = "lattice";
    const char *words_as = "theme", *seconds = "30", *paths[LIST_COUNT] = {0};
    bool long_word = false, loop_word = false;
    struct crossword_file_flags flags = NO_FILE_FLAGS;
    const struct cli_option options[] = {
        {"length", "columns; by default, enough for all your words", .integer = &length,
         .min = STRIP_MIN_LENGTH, .max = STRIP_MAX_LENGTH},
        {"width", "rows; likewise", .integer = &width, .min = STRIP_MIN_WIDTH,
         .max = STRIP_MAX_WIDTH},
        {"seed", "the same seed gives the same puzzle", &seed},
        {"day", "a date: its puzzle in the daily series that the seed names", &day},
        {"difficulty", "easy, medium or hard", &difficulty, .choices = crossword_difficulty_names},
        {"language", "en or zh", &language, .choices = crossword_language_names},
        {"style", "lattice, or full to cross every letter", &style,
         .choices = crossword_style_names},
        {"seam-words", "entries that cross the seam", .integer = &seam_words, .min = 1,
         .max = STRIP_MAX_WIDTH},
        {"long-word", "include a word longer than the strip", .flag = &long_word},
        {"loop-word", "include a word that closes a loop", .flag = &loop_word},
        {"bent-entries", "entries that turn two corners", .integer = &bent_entries,
         .max = CROSSWORD_MAX_BENT},
        {"words", "file of your own words and clues", &paths[LIST_ANY]},
        {"words-across", "likewise, for across entries only", &paths[LIST_ACROSS]},
        {"words-down", "likewise, for down entries only", &paths[LIST_DOWN]},
        {"words-seam", "likewise, for seam entries only", &paths[LIST_SEAM]},
        {"words-as", "theme, or vocabulary to use no others", &words_as,
         .choices = order_words_as_names},
        FILE_OPTIONS(flags),
        {"seconds", "give up after this long", &seconds},
        {0},
    };
    cli_parse(
        &(struct cli_syntax){"crossword generate [--length L --width W] [--words LIST]", options},
        argc, argv);
    int64_t duration_ms = parse_seconds_ms(seconds);
    json_t *args = json_pack("{s:I, s:I, s:s, s:s, s:s, s:I, s:b, s:b, s:I, s:s}", "length",
                             (json_int_t)length, "width", (json_int_t)width, "difficulty",
                             difficulty, "language", language, "style", style, "seam_words",
                             (json_int_t)seam_words, "long_word", long_word, "loop_word", loop_word,
                             "bent_entries", (json_int_t)bent_entries, "words_as", words_as);
    if (seed)
        json_object_set_new(args, "seed", json_string(text_is_one_line(seed) ? seed : ""));
    if (day)
        json_object_set_new(args, "day", json_string(text_is_one_line(day) ? day : ""));
    int status = duration_ms ? generate(args, paths, &flags, duration_ms) : EXIT_BAD_USAGE;
    json_decref(args);
    return status;
}

static void print_rows(const struct crossword *puzzle)
{
    struct buffer text = {0};
    for (int cell = 0; cell < strip_cells(puzzle->strip); cell++) {
        crossword_append_cell(&text, puzzle->cells[cell]);
        if (strip_x(puzzle->strip, cell) == puzzle->strip.length - 1)
            buffer_append_byte(&text, '\n');
    }
    fwrite(text.data, 1, text.size, stdout);
    buffer_free(&text);
}

static int fill(struct crossword *puzzle, struct word_list *list, int64_t seed,
                struct progress_line *watch)
{
    crossword_complete_entries(puzzle);
    fill_admit_given_words(puzzle, &list->vocabulary);
    struct word_index *index = word_index_create(&list->vocabulary, NULL);
    struct fill_options options = {.choosy_failures = list->has_scores ? CHOOSY_FAILURES : 0,
                                   .seed = (uint64_t)seed,
                                   .budget = &watch->budget,
                                   .progress = &watch->progress};
    enum fill_result result = crossword_fill(puzzle, index, &options);
    watch_stop(watch);
    word_index_destroy(index);
    if (result == FILL_DONE) {
        print_rows(puzzle);
        return 0;
    }
    fputs(result == FILL_IMPOSSIBLE
              ? "gridhall: no fill exists with these words\n"
              : "gridhall: time ran out; raise --seconds, or add words or blocks\n",
          stderr);
    return result == FILL_IMPOSSIBLE ? EXIT_NO_FILL : EXIT_OUT_OF_TIME;
}

static int fill_main(int argc, char **argv)
{
    const char *grid_path = NULL, *list_path = NULL, *seconds = "60";
    int64_t seed = 0;
    struct crossword_file_flags flags = NO_FILE_FLAGS;
    struct word_list list = {.takes_two_letters = true};
    const struct cli_option options[] = {
        {"words", "file with a word on each row", &list_path, .required = true},
        {"seconds", "give up after this long", &seconds},
        {"seed", "another seed gives another fill", .integer = &seed, .max = INT64_MAX},
        FILE_OPTIONS(flags),
        {0},
    };
    cli_parse(&(struct cli_syntax){"crossword fill FILE --words LIST", options, &grid_path}, argc,
              argv);
    int64_t duration_ms = parse_seconds_ms(seconds);
    struct progress_line watch;
    watch_start(&watch, duration_ms);
    struct crossword puzzle = {0};
    int status = duration_ms ? crossword_read_grid(grid_path, &flags, &puzzle) : EXIT_BAD_USAGE;
    if (!status)
        status = crossword_read_list(list_path, &flags, &list);
    if (!status)
        status = fill(&puzzle, &list, seed, &watch);
    crossword_free(&puzzle);
    word_list_free(&list);
    return status;
}

static void print_word(const struct word *word)
{
    json_t *answer = word_answer_to_json(word);
    printf("%s\t%s\t%d\t%s\n", json_string_value(answer), word->enumeration, word->merit,
           word->clues);
    json_decref(answer);
}

static int words_main(int argc, char **argv)
{
    const char *path = NULL;
    struct crossword_file_flags flags = NO_FILE_FLAGS;
    struct word_list list = {0};
    bool shows_format = false;
    const struct cli_option options[] = {
        {"show-format", "print how the list is split, in place of its words",
         .flag = &shows_format},
        FILE_OPTIONS(flags),
        {0},
    };
    cli_parse(&(struct cli_syntax){"crossword words FILE", options, &path}, argc, argv);
    int status = crossword_read_list(path, &flags, &list);
    if (!status && shows_format)
        cli_print_json(list_format_to_json(&list.format));
    for (size_t i = 0; !status && !shows_format && i < list.vocabulary.count; i++)
        print_word(&list.vocabulary.words[i]);
    word_list_free(&list);
    return status;
}

int crossword_main(int argc, char **argv)
{
    static const struct subcommand table[] = {
        {"generate", "make a puzzle", generate_main},
        {"fill", "fill a pattern from a word list", fill_main},
        {"words", "show how a word list is read", words_main},
        {0},
    };
    return cli_dispatch("gridhall crossword", table, argc, argv);
}
