/* Puzzles from a teacher's list, Chinese puzzles, and how soon a run notices that it should stop.
 */
#include "tests/bench/crossword_setting/bench.h"

#include <stdio.h>

/* Everyday single words, drawn at random: of 4 to 12 letters, or of 2 to 4 characters. */
static void draw_words(const struct vocabulary *bank, size_t count, struct random *random,
                       struct vocabulary *list)
{
    while (list->count < count) {
        const struct word *word = &bank->words[random_below(random, (uint32_t)bank->count)];
        bool is_new, is_chinese = crossword_is_syllable(word->letters[0]);
        if (word->level <= 2 && !word_is_phrase(word) && word->length >= (is_chinese ? 2 : 4) &&
            word->length <= (is_chinese ? 4 : 12))
            vocabulary_enter(list, word->letters, word->length, &is_new)->places = PLACE_ANY;
    }
}

static size_t count_placed(const struct crossword *puzzle, const struct vocabulary *list)
{
    size_t placed = 0;
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        uint32_t letters[CROSSWORD_MAX_ENTRY];
        crossword_read_answer(puzzle, &puzzle->entries[i], letters);
        placed += vocabulary_find(list, letters, puzzle->entries[i].count) != NULL;
    }
    return placed;
}

/* Without words it makes a puzzle of the request's size. */
static void measure(struct crossword_request request, size_t words, int runs)
{
    struct vocabulary bank = {0};
    struct timings timings = {0};
    int complete = 0, twisted = 0, cells = 0, letters = 0;
    size_t entries = 0, placed = 0;
    bank_gather(&(struct word_sources){request.words.language}, &bank);
    for (int run = 0; run < runs; run++) {
        struct random random = random_from_seed((uint64_t)run);
        struct vocabulary list = {0};
        struct crossword puzzle = {0};
        struct error err;
        char seed[16];
        snprintf(seed, sizeof seed, "%d", run);
        draw_words(&bank, words, &random, &list);
        request.seed = seed;
        request.words.lists[LIST_ANY] = words ? &list : NULL;
        double start_ms = cpu_ms();
        bool is_twisted, made = crossword_generate(&request, NULL, &puzzle, &err);
        timings.times_ms[timings.count++] = cpu_ms() - start_ms;
        if (made && is_valid(&puzzle, &is_twisted)) {
            placed += count_placed(&puzzle, &list);
            complete += count_placed(&puzzle, &list) == words;
            twisted += is_twisted;
            entries += puzzle.entry_count;
            cells += strip_cells(puzzle.strip);
            for (int cell = 0; cell < strip_cells(puzzle.strip); cell++)
                letters += puzzle.cells[cell] != CROSSWORD_BLOCK;
        }
        crossword_free(&puzzle);
        vocabulary_free(&list);
    }
    printf("| %d of %d ", complete, runs);
    if (words)
        printf("| %.1f | %d ", (double)placed / runs, cells / runs);
    printf("| %d | %.0f | %d%% ", twisted, (double)entries / runs,
           100 - 100 * letters / MAX_OF(cells, 1));
    print_timings(&timings);
    vocabulary_free(&bank);
}

void bench_lists(int runs)
{
    static const struct {
        enum crossword_language language;
        size_t words;
        bool is_vocabulary;
    } lists[] = {{CROSSWORD_ENGLISH, 5},        {CROSSWORD_ENGLISH, 19}, {CROSSWORD_ENGLISH, 30},
                 {CROSSWORD_ENGLISH, 30, true}, {CROSSWORD_ENGLISH, 45}, {CROSSWORD_CHINESE, 10},
                 {CROSSWORD_CHINESE, 30}};
    puts("| List | All placed | Words placed | Cells | Twisted | Entries | Blocks | Median ms | "
         "Slowest ms |\n"
         "| --- | --: | --: | --: | --: | --: | --: | --: | --: |");
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        printf("| %zu %s words%s ", lists[i].words, lists[i].language ? "Chinese" : "English",
               lists[i].is_vocabulary ? " and no others" : "");
        measure(
            (struct crossword_request){
                .words = {lists[i].language, .lists_are_vocabulary = lists[i].is_vocabulary}},
            lists[i].words, runs);
    }
}

void bench_chinese(int runs)
{
    static const struct strip sizes[] = {{6, 3},   {12, 4}, {16, 5}, {17, 7},
                                         {30, 11}, {40, 3}, {40, 15}};
    puts("| Size | Made | Twisted | Entries | Blocks | Median ms | Slowest ms |\n"
         "| --- | --: | --: | --: | --: | --: | --: |");
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        printf("| %d×%d ", sizes[i].length, sizes[i].width);
        measure((struct crossword_request){sizes[i], .words.language = CROSSWORD_CHINESE}, 0, runs);
    }
}

enum { PATIENCE_MS = 1500 };

struct gap_meter {
    struct budget budget;
    double start_ms, last_ms, longest_ms;
};

static bool note_gap(const struct budget *budget)
{
    struct gap_meter *meter = (struct gap_meter *)budget;
    double now_ms = cpu_ms();
    meter->longest_ms = MAX_OF(meter->longest_ms, now_ms - meter->last_ms);
    meter->last_ms = now_ms;
    return now_ms - meter->start_ms > PATIENCE_MS;
}

void bench_cancelling(int runs)
{
    struct vocabulary bank = {0}, few = {0}, many = {0};
    struct random random = random_from_seed(1);
    bank_gather(&(struct word_sources){0}, &bank);
    draw_words(&bank, 100, &random, &few);
    while (many.count < 200000) {
        uint32_t letters[12];
        bool is_new;
        for (size_t i = 0; i < COUNT_OF(letters); i++)
            letters[i] = 'A' + random_below(&random, 26);
        vocabulary_enter(&many, letters, 3 + (int)random_below(&random, 10), &is_new)->places =
            PLACE_ANY;
    }
    const struct {
        const char *name;
        struct crossword_request request;
    } cases[] = {
        {"40×15, full, 15 seam words, easy",
         {{40, 15}, .words.difficulty = CROSSWORD_EASY, .style = CROSSWORD_FULL, .seam_words = 15}},
        {"40×15, Chinese, 3 bent entries",
         {{40, 15}, .words.language = CROSSWORD_CHINESE, .bent_entries = 3}},
        {"100 words, any size", {.words.lists = {&few}}},
        {"200,000 words, any size", {.words.lists = {&many}}},
        {"200,000 words and no others, 40×15, full",
         {{40, 15}, .words = {.lists = {&many}, true}, CROSSWORD_FULL}},
    };
    puts("| Request | Longest time between two looks at the budget, ms |\n| --- | --: |");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct gap_meter meter = {{note_gap}};
        for (int run = 0; run < runs; run++) {
            struct crossword_request request = cases[i].request;
            struct crossword puzzle = {0};
            struct error err;
            char seed[16];
            snprintf(seed, sizeof seed, "%d", run);
            request.seed = seed;
            meter.start_ms = meter.last_ms = cpu_ms();
            crossword_generate(&request, &meter.budget, &puzzle, &err);
            note_gap(&meter.budget);
            crossword_free(&puzzle);
        }
        printf("| %s | %.0f |\n", cases[i].name, meter.longest_ms);
    }
    vocabulary_free(&bank);
    vocabulary_free(&few);
    vocabulary_free(&many);
}
