/* Lays the first words on a lattice, draws blocks around them, and fills in the rest. */
#include "engine/base/alloc.h"
#include "engine/crossword/fill/filler.h"
#include "engine/crossword/generate/first_words.h"
#include "engine/crossword/generate/pattern.h"
#include "engine/crossword/grid/validator.h"

enum {
    ATTEMPTS = 240,
    FULL_ATTEMPTS = 90,
    ATTEMPTS_AT_HALF_CROSSED = 40,
    ATTEMPTS_AT_FULL_DENSITY = 80,
    /* The search for more theme words ends after this many failures, or this many cells drawn. */
    THEME_PATIENCE = 48,
    THEME_CELLS = 20000,
    THEME_LAYOUTS = 4, /* tried for each pattern */
    THEME_ATTEMPT = 8, /* the number whose leeway it starts from */
};

static bool is_plain(const struct puzzle_plan *plan)
{
    const struct crossword_request *request = plan->request;
    return !plan->users_words && !request->loop_word && !request->long_word &&
           !request->bent_entries;
}

/* Plain puzzles keep to the density of a quick crossword. Others give it up in the end. */
static int max_blocks(const struct attempt *attempt)
{
    struct strip strip = attempt->plan->strip;
    bool resists =
        strip.length % 2 || strip.width % 4 == 2 || strip.length > 30 || strip.width > 11;
    int leeway = attempt->number - (is_plain(attempt->plan) ? ATTEMPTS_AT_FULL_DENSITY : 4);
    return strip_cells(strip) * MIN_OF(60, (resists ? 42 : 35) + MAX_OF(0, leeway)) / 100;
}

static bool draw_and_fill(struct attempt *attempt, struct crossword *puzzle)
{
    struct puzzle_plan *plan = attempt->plan;
    int ease = attempt->is_full ? MIN_OF(attempt->number / 2, 12) : attempt->number / 12 % 4;
    bool is_strict = is_plain(plan) && attempt->number < ATTEMPTS_AT_HALF_CROSSED;
    struct pattern_brief brief = {attempt->lanes, &attempt->layout, max_blocks(attempt), is_strict,
                                  ease};
    if (!pattern_draw(plan, &brief, puzzle))
        return false;
    layout_give_entries(&attempt->layout, puzzle);
    struct fill_options options = {
        .is_puzzle = true,
        .choosy_failures = attempt->is_full ? 1500 : 400,
        .max_failures = attempt->is_full ? 6000 : 800,
        .seed = random_next(&plan->random),
        .budget = plan->budget,
        .progress = plan->progress,
    };
    if (crossword_fill(puzzle, plan->index, &options) != FILL_DONE)
        return false;
    struct findings findings = {0};
    crossword_validate(puzzle, false, NULL, &findings);
    bool is_valid = findings.is_valid;
    findings_free(&findings);
    return is_valid;
}

static size_t count_laid_theme_words(const struct layout *layout)
{
    size_t count = 0;
    for (size_t i = 0; i < layout->count; i++)
        count += word_is_users(layout->placements[i].word);
    return count;
}

/* Replaces `puzzle` with ones that hold more of the user's words, for as long as it finds any. It
 * asks for more after a success, and for fewer after a failure. */
static void add_theme_words(struct attempt *attempt, struct crossword *puzzle)
{
    struct puzzle_plan *plan = attempt->plan;
    struct crossword other = {plan->strip};
    size_t held = plan_count_users_words(plan, puzzle), stride = plan->users_words;
    int rounds = THEME_CELLS / strip_cells(plan->strip) / (attempt->is_full ? 6 : 1);
    for (int failures = 0; rounds-- && failures < THEME_PATIENCE && held < plan->users_words &&
                           !budget_is_spent(plan->budget);) {
        plan->progress->attempts++;
        attempt->number = THEME_ATTEMPT + failures % 8;
        attempt->max_theme_words = held + stride;
        bool is_more = false;
        for (int i = 0; i < THEME_LAYOUTS && !is_more; i++)
            is_more = first_words_lay(attempt) && count_laid_theme_words(&attempt->layout) > held;
        if (is_more && draw_and_fill(attempt, &other)) {
            crossword_swap(puzzle, &other);
            held = plan_count_users_words(plan, puzzle);
            failures = 0;
        } else {
            size_t laid = count_laid_theme_words(&attempt->layout);
            stride = laid > held + 1 ? (laid - held) * 2 / 3 : 1;
            failures++;
        }
    }
    crossword_free(&other);
}

bool make_by_pattern(struct puzzle_plan *plan, struct crossword *puzzle)
{
    struct attempt attempt = {plan, .is_full = plan->request->style == CROSSWORD_FULL,
                              .layout.strip = plan->strip};
    int attempts = attempt.is_full ? FULL_ATTEMPTS : ATTEMPTS;
    bool made = false;
    for (; !made && attempt.number < attempts && !budget_is_spent(plan->budget); attempt.number++) {
        plan->progress->attempts++;
        attempt.max_theme_words =
            1 + (size_t)(strip_cells(plan->strip) / (attempt.is_full ? 90 : 20) /
                         (1 + attempt.number / 4));
        made = first_words_lay(&attempt) && draw_and_fill(&attempt, puzzle);
    }
    if (made && plan->users_words && !plan->request->words.lists_are_vocabulary)
        add_theme_words(&attempt, puzzle);
    free(attempt.layout.placements);
    return made && !budget_is_spent(plan->budget);
}
