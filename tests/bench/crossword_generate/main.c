/* Generates puzzles of every size and prints their time, density and clues as a Markdown table.
 *
 * usage: bench_crossword_generate [SEEDS [OPTIONS [STEP]]]
 * OPTIONS is a JSON object of generator inputs, and STEP skips lengths. */
#include "engine/base/alloc.h"
#include "engine/crossword/grid/validator.h"
#include "engine/crossword/words/kinship.h"
#include "server/games/crossword/generate/order.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { SLOW_MS = 500 };

struct generator_tally {
    double *times_ms;
    size_t runs, capacity, failures, over_cap, mostly_derived;
    double blocks;
    struct vocabulary answers;
    size_t entries, own, across, seam, letters, crossed, undercrossed, leaking;
};

static double cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static bool has_own_clue(const struct word *word, const char *text)
{
    const char *clue = NULL;
    size_t size = 0;
    for (int i = 0; word && i < word->own_clues && word_next_clue(word, &clue, &size); i++)
        if (strlen(text) == size && memcmp(text, clue, size) == 0)
            return true;
    return word && strlen(text) == word->hard_clue_size &&
           memcmp(text, word_hard_clue(word), word->hard_clue_size) == 0;
}

/* Answers of three letters are left out: most are words that any sentence needs. */
static bool holds_an_answer(const struct crossword *puzzle, const char *clue)
{
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        uint32_t letters[CROSSWORD_MAX_ENTRY];
        int length = puzzle->entries[i].count;
        crossword_read_answer(puzzle, &puzzle->entries[i], letters);
        if (length > 3 && kinship_clue_holds(clue, (int)strlen(clue), letters, length))
            return true;
    }
    return false;
}

static void measure(const struct crossword *puzzle, const struct vocabulary *bank,
                    struct generator_tally *tally)
{
    struct strip strip = puzzle->strip;
    int users[STRIP_MAX_CELLS] = {0}, blocks = 0;
    size_t own = 0;
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        const struct crossword_entry *entry = &puzzle->entries[i];
        uint32_t letters[CROSSWORD_MAX_ENTRY];
        crossword_read_answer(puzzle, entry, letters);
        bool is_new;
        vocabulary_enter(&tally->answers, letters, entry->count, &is_new);
        own += has_own_clue(vocabulary_find(bank, letters, entry->count), entry->clue);
        tally->across += entry->direction != CROSSWORD_DOWN;
        tally->seam += crossword_crosses_seam(strip, entry);
        for (int k = 0; k < entry->count; k++)
            users[entry->cells[k]]++;
    }
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        const struct crossword_entry *entry = &puzzle->entries[i];
        int crossed = 0;
        for (int k = 0; k < entry->count; k++)
            crossed += users[entry->cells[k]] > 1;
        tally->letters += (size_t)entry->count;
        tally->crossed += (size_t)crossed;
        tally->undercrossed += crossed < entry->count / 2;
        tally->leaking += holds_an_answer(puzzle, entry->clue);
    }
    for (int cell = 0; cell < strip_cells(strip); cell++)
        blocks += !users[cell];
    bool resists =
        strip.length % 2 || strip.width % 4 == 2 || strip.length > 30 || strip.width > 11;
    double share = 100.0 * blocks / strip_cells(strip);
    tally->over_cap += share > (resists ? 42 : 35);
    tally->blocks += share;
    tally->entries += puzzle->entry_count;
    tally->own += own;
    tally->mostly_derived += 2 * own <= puzzle->entry_count;
}

static void run_once(const struct crossword_request *request, const struct vocabulary *bank,
                     struct generator_tally *tallies[2])
{
    struct crossword puzzle = {0};
    struct findings findings = {0};
    struct error err = {.detail = "it is not valid"};
    double start_ms = cpu_ms();
    bool made = crossword_generate(request, NULL, &puzzle, &err);
    double time_ms = cpu_ms() - start_ms;
    if (made)
        crossword_validate(&puzzle, false, NULL, &findings);
    if (!findings.is_valid || time_ms > SLOW_MS)
        fprintf(stderr, "%dx%d, seed %s: %s\n", request->strip.length, request->strip.width,
                request->seed, findings.is_valid ? "slow" : err.detail);
    for (int i = 0; i < 2; i++) {
        struct generator_tally *tally = tallies[i];
        tally->times_ms = xgrow(tally->times_ms, &tally->capacity, tally->runs + 1, sizeof(double));
        tally->times_ms[tally->runs++] = time_ms;
        tally->failures += !findings.is_valid;
        if (findings.is_valid)
            measure(&puzzle, bank, tally);
    }
    findings_free(&findings);
    crossword_free(&puzzle);
}

static int compare_times(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static double percent(size_t part, size_t whole)
{
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

static void print_row(const char *label, struct generator_tally *tally)
{
    if (!tally->runs)
        return;
    qsort(tally->times_ms, tally->runs, sizeof(double), compare_times);
    double made = (double)MAX_OF(tally->runs - tally->failures, (size_t)1);
    printf("| %s | %zu | %zu | %.0f | %.0f | %.0f ", label, tally->runs, tally->failures,
           tally->times_ms[tally->runs / 2], tally->times_ms[tally->runs * 95 / 100],
           tally->times_ms[tally->runs - 1]);
    printf("| %.1f%% | %zu | %.0f%% | %.1f%% | %.0f%% ", tally->blocks / made, tally->over_cap,
           percent(tally->crossed, tally->letters), percent(tally->undercrossed, tally->entries),
           percent(tally->seam, tally->across));
    printf("| %.0f%% | %zu | %.1f%% | %zu of %zu |\n", percent(tally->own, tally->entries),
           tally->mostly_derived, percent(tally->leaking, tally->entries), tally->answers.count,
           tally->entries);
    vocabulary_free(&tally->answers);
    fflush(stdout);
    free(tally->times_ms);
}

int main(int argc, char **argv)
{
    long seeds = argc > 1 ? strtol(argv[1], NULL, 10) : 5;
    long step = argc > 3 ? strtol(argv[3], NULL, 10) : 1;
    json_t *options = json_loads(argc > 2 ? argv[2] : "{}", 0, NULL);
    struct order order = {0};
    struct error err;
    if (!options || seeds < 1 || step < 1 || !order_from_json(&order, options, &err)) {
        fputs("usage: bench_crossword_generate [SEEDS [OPTIONS [STEP]]]\n", stderr);
        return 2;
    }
    struct vocabulary bank = {0};
    bank_gather(&order.request.words, &bank);
    puts("| Width | Puzzles | Failed | Median ms | 95th percentile ms | Slowest ms | Blocks "
         "| Over the cap | Letters crossed | Entries under half | Across over the seam "
         "| Our clues | Not mostly ours | Clues with an answer | Distinct answers |\n"
         "| --- | --: | --: | --: | --: | --: | --: | --: | --: | --: | --: | --: | --: | --: | "
         "--: |");
    struct generator_tally all = {0};
    int narrowest =
        order.request.style == CROSSWORD_FULL ? CROSSWORD_FULL_MIN_WIDTH : STRIP_MIN_WIDTH;
    for (int width = narrowest; width <= STRIP_MAX_WIDTH; width++) {
        struct generator_tally tally = {0};
        for (long length = STRIP_MIN_LENGTH; length <= STRIP_MAX_LENGTH; length += step) {
            order.request.strip = (struct strip){(int)length, width};
            for (long seed = 1; seed <= seeds; seed++) {
                snprintf(order.seed, sizeof order.seed, "%ld", seed);
                run_once(&order.request, &bank, (struct generator_tally *[]){&tally, &all});
            }
        }
        char label[16];
        snprintf(label, sizeof label, "%d", width);
        print_row(label, &tally);
    }
    print_row("All", &all);
    vocabulary_free(&bank);
    order_free(&order);
    json_decref(options);
    return all.failures != 0;
}
