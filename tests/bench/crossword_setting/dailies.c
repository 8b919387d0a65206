/* Makes each day's puzzle by itself, in a shuffled order, and counts the answers that come again.
 */
#include "engine/crossword/generate/series.h"
#include "tests/bench/crossword_setting/bench.h"

#include <stdio.h>
#include <string.h>

enum { FIRST_DAY = 20822 /* Monday 4 January 2027 */, WEEK = 7 };

static double worst_repeats(const struct crossword *puzzles, int days)
{
    double worst = 0;
    for (int first = 0; !first || first + SERIES_FRESH_DAYS <= days; first++) {
        struct vocabulary seen = {0};
        size_t answers = 0;
        for (int day = first; day < MIN_OF(days, first + SERIES_FRESH_DAYS); day++) {
            for (size_t i = 0; i < puzzles[day].entry_count; i++, answers++) {
                uint32_t letters[CROSSWORD_MAX_ENTRY];
                bool is_new;
                crossword_read_answer(&puzzles[day], &puzzles[day].entries[i], letters);
                vocabulary_enter(&seen, letters, puzzles[day].entries[i].count, &is_new);
            }
        }
        worst = MAX_OF(worst,
                       100.0 * (double)(answers - seen.count) / (double)MAX_OF(answers, (size_t)1));
        vocabulary_free(&seen);
    }
    return worst;
}

static void print_weekdays(enum crossword_language language, const struct crossword *puzzles,
                           int days)
{
    struct vocabulary bank = {0};
    bank_gather(&(struct word_sources){language, CROSSWORD_HARD}, &bank);
    for (int weekday = 0; weekday < WEEK; weekday++) {
        double answers = 0, levels = 0, wordplay = 0, own = 0;
        for (int day = weekday; day < days; day += WEEK) {
            for (size_t i = 0; i < puzzles[day].entry_count; i++) {
                const struct crossword_entry *entry = &puzzles[day].entries[i];
                uint32_t letters[CROSSWORD_MAX_ENTRY];
                crossword_read_answer(&puzzles[day], entry, letters);
                const struct word *word = vocabulary_find(&bank, letters, entry->count);
                answers++;
                levels += word->level;
                own += word->own_clues > 0;
                wordplay += strlen(entry->clue) == word->hard_clue_size &&
                            !memcmp(entry->clue, word_hard_clue(word), word->hard_clue_size);
            }
        }
        printf("| %.2f, %.0f%%, %.0f%% ", levels / answers, 100 * wordplay / answers,
               100 * own / answers);
    }
    vocabulary_free(&bank);
}

static void measure(enum crossword_language language, int days)
{
    struct crossword *puzzles = xcalloc((size_t)days, sizeof *puzzles);
    struct random random = random_from_seed(1);
    struct timings timings = {0};
    int order[MAX_RUNS] = {0}, sound = 0;
    size_t answers = 0;
    for (int i = 1; i < days; i++) {
        uint32_t other = random_below(&random, (uint32_t)i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    for (int i = 0; i < days; i++) {
        struct crossword_request request = {{17, 7}, "a secret", {language}};
        struct crossword *puzzle = &puzzles[order[i]];
        struct error err;
        double start_ms = cpu_ms();
        bool is_twisted,
            made = crossword_generate_daily(&request, FIRST_DAY + order[i], NULL, puzzle, &err);
        timings.times_ms[timings.count++] = cpu_ms() - start_ms;
        if (!made)
            abort();
        sound += is_valid(puzzle, &is_twisted) && is_twisted;
        answers += puzzle->entry_count;
    }
    printf("| %s | %d of %d | %zu | %.1f%% ", language ? "Chinese" : "English", sound, days,
           answers, worst_repeats(puzzles, days));
    print_weekdays(language, puzzles, days);
    print_timings(&timings);
    for (int day = 0; day < days; day++)
        crossword_free(&puzzles[day]);
    free(puzzles);
}

void bench_dailies(int days)
{
    puts("A weekday has its answers' mean level, the clues with wordplay, and the clues of our "
         "own.\n\n"
         "| | Valid and twisted | Answers | Repeats in the worst 60 days | Mon | Tue | Wed | Thu | "
         "Fri | Sat | Sun "
         "| Median ms | Slowest ms |\n"
         "| --- | --: | --: | --: | --: | --: | --: | --: | --: | --: | --: | --: | --: |");
    measure(CROSSWORD_ENGLISH, MAX_OF(days, (int)WEEK));
    measure(CROSSWORD_CHINESE, MAX_OF(days, (int)WEEK));
}
