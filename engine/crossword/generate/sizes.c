/* Finds the smallest strip that holds all of the user's words. */
#include "engine/base/alloc.h"
#include "engine/crossword/generate/plan.h"

enum {
    /* About the most letters of the user's that 100 cells hold. Chinese words seldom share a
     * character, so they need built-in ones between them. */
    LETTERS_PER_100_CELLS = 58,
    SYLLABLES_PER_100_CELLS = 16,
    PATIENCE = 3, /* sizes in a row that hold no more words */
};

static const struct strip sizes[] = {{16, 5},  {14, 7},  {16, 9},  {20, 9},  {20, 11}, {24, 11},
                                     {24, 13}, {28, 13}, {28, 15}, {34, 15}, {40, 15}};

bool make_in_any_size(struct puzzle_plan *plan, struct crossword *puzzle, struct error *err)
{
    struct strip asked = plan->request->strip;
    size_t per_100 = crossword_is_syllable(plan->bank.words[0].letters[0]) ? SYLLABLES_PER_100_CELLS
                                                                           : LETTERS_PER_100_CELLS;
    size_t most = 0;
    struct crossword other = {0};
    for (size_t i = 0, misses = 0;
         i < COUNT_OF(sizes) && (!most || most < plan->users_crossable) && misses < PATIENCE; i++) {
        plan->strip = (struct strip){asked.length ? asked.length : sizes[i].length,
                                     asked.width ? asked.width : sizes[i].width};
        if (i + 1 < COUNT_OF(sizes) &&
            (size_t)strip_cells(plan->strip) * per_100 < 100 * plan->users_letters)
            continue;
        size_t held = make_grid(plan, &other, err) ? plan_count_users_words(plan, &other) : 0;
        misses = held > most || !most ? 0 : misses + 1;
        if (held > most) {
            crossword_swap(puzzle, &other);
            most = held;
        }
        if (budget_is_spent(plan->budget)) {
            most = 0;
            explain_failure(plan, err);
            break;
        }
    }
    crossword_free(&other);
    return most;
}
