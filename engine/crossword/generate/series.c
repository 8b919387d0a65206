/* The built-in words are dealt into shares, and each share serves a run of days in its turn. So a
 * share rests for long enough before it comes again, and a day need only avoid the earlier days of
 * its own run, which it makes again to learn their answers. More shares would mean fewer such days,
 * but fewer words to make them from. */
#include "engine/crossword/generate/series.h"

#include "engine/base/random.h"

enum { TRIES = 3, FIRST_WEEKDAY = 3 };

/* From Monday. */
static const struct {
    enum crossword_difficulty difficulty;
    int wordplay_percent;
} week[] = {{CROSSWORD_EASY, 0},    {CROSSWORD_EASY, 15},   {CROSSWORD_MEDIUM, 25},
            {CROSSWORD_MEDIUM, 45}, {CROSSWORD_MEDIUM, 70}, {CROSSWORD_HARD, 90},
            {CROSSWORD_HARD, 100}};

/* The last try takes any word, since a repeat is better than no puzzle. */
static bool make_day(struct crossword_request *series, int day, const struct word_share *share,
                     const struct budget *budget, struct crossword *puzzle, struct error *err)
{
    series->words.difficulty = week[(day + FIRST_WEEKDAY) % 7].difficulty;
    series->wordplay_percent = week[(day + FIRST_WEEKDAY) % 7].wordplay_percent;
    bool made = false;
    for (int i = 0; i < TRIES && !made && (!i || !budget_is_spent(budget)); i++) {
        struct crossword_request request = *series;
        struct buffer seed = {0};
        buffer_printf(&seed, "%d %d %s", day, i, series->seed);
        request.seed = seed.data;
        request.words.share = i + 1 < TRIES ? share : NULL;
        crossword_free(puzzle);
        made = crossword_generate(&request, budget, puzzle, err);
        buffer_free(&seed);
    }
    return made;
}

bool crossword_generate_daily(struct crossword_request *request, int day,
                              const struct budget *budget, struct crossword *puzzle,
                              struct error *err)
{
    struct random random = random_from_text(request->seed);
    struct vocabulary used = {0};
    /* A Chinese puzzle uses more words, and one of a long run would find too few left to close on.
     */
    int shares = request->words.language == CROSSWORD_CHINESE ? 3 : 2,
        run_days = SERIES_FRESH_DAYS / (shares - 1);
    struct word_share share = {random_next(&random), shares, day / run_days % shares, &used};
    bool made = true, is_new;
    for (int earlier = day - day % run_days; made && earlier <= day; earlier++) {
        made = make_day(request, earlier, &share, budget, puzzle, err);
        for (size_t i = 0; made && i < puzzle->entry_count; i++) {
            uint32_t letters[CROSSWORD_MAX_ENTRY];
            crossword_read_answer(puzzle, &puzzle->entries[i], letters);
            vocabulary_enter(&used, letters, puzzle->entries[i].count, &is_new);
        }
    }
    vocabulary_free(&used);
    return made;
}
