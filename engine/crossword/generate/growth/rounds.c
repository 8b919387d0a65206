/* Grows a grid in rounds. Each cuts the best grid so far back to its first words, or starts afresh.
 * The first rounds seek a frame: one twisted region with the user's words. The last fill its gaps.
 */
#include "engine/base/alloc.h"
#include "engine/crossword/bits.h"
#include "engine/crossword/generate/growth/growth.h"

enum {
    /* In traces. */
    EFFORT_FOR_DEMANDS = 12000000,
    EFFORT_FOR_WISHES = 1000000,
    EFFORT_PER_CELL_FOR_GAPS = 300,
    ROUND_EFFORT = 200, /* what a round costs even if it lays nothing */

    FIRST_WORD_TRIES = 2000,
    BRIDGE_TRIES = 6,

    MAX_STRAYS = 6,         /* words of the user's for which a round may fail to find a link */
    MOST_USERS_WORDS = 150, /* that a grid could hold */

    DEMAND_SCORE = 1000000,
    USERS_WORD_SCORE = 4000,
    TWIST_SCORE = 3000,
};

struct grid_rating {
    int score;
    bool meets_demands, meets_wishes;
};

struct growth_run {
    struct growth growth;
    const struct layout *given; /* may be NULL */
    bool has_built_in;          /* so that bridges can be counted on */
    struct layout best;
    struct grid_rating rating; /* of the best */
};

static bool lay_first_word(struct growth *growth)
{
    struct puzzle_plan *plan = growth->plan;
    struct placement placement = {0}, best;
    bool needs_special =
        growth->needs.long_word || growth->needs.loop_word || growth->needs.bent_entries;
    int most = 0;
    for (int i = 0, found = 0;
         i < FIRST_WORD_TRIES && (found < 6 || (needs_special && most < 1000)); i++) {
        size_t among = plan->users_words && i % 2 ? plan->users_words : plan->bank.count;
        const struct word *word = &plan->bank.words[random_below(&plan->random, (uint32_t)among)];
        int cell = (int)random_below(&plan->random, (uint32_t)strip_cells(plan->strip));
        cell -= strip_rules_of(plan->strip)->has_seam ? strip_x(plan->strip, cell) : 0;
        struct posting posting = {word, 1 + (int)random_below(&plan->random, word->length - 1u)};
        int score = growth_try(growth, posting, cell, false, &placement);
        found += score > 0;
        if (score > most)
            most = score, best = placement;
    }
    if (most)
        growth_add(growth, &best);
    return most;
}

/* Lays a word through each given letter that has none. */
static bool cover_loose_letters(struct growth *growth)
{
    const struct layout *layout = &growth->layout;
    for (int cell = 0; layout->given && cell < strip_cells(layout->strip); cell++) {
        if (!layout_shows_letter(layout, cell) || layout_has_letter(layout, cell))
            continue;
        struct postings postings = growth_postings(growth, layout->letters[cell]);
        struct placement placement = {0}, best;
        int most = 0;
        for (int turn = 0; turn < 2 * postings.count; turn++) {
            int score = growth_try(growth, postings.items[turn / 2], cell, turn % 2, &placement);
            score += score ? (int)random_below(&growth->plan->random, 200) : 0;
            if (score > most)
                most = score, best = placement;
        }
        if (!most)
            return false;
        growth_add(growth, &best);
    }
    return true;
}

static int first_cell(const struct layout *layout, size_t word)
{
    return layout->placements[word].entry.cells[0];
}

/* A few words more give a bridge other letters to start from and to end at. */
static bool bridge_somehow(struct growth *growth, int start, int other_end, bool goes_around)
{
    size_t laid = growth->layout.count;
    for (int i = 0; i < BRIDGE_TRIES; i++) {
        growth_spread(growth, false, (size_t)i);
        struct region region;
        growth_find_region(&growth->layout, start, &region);
        if ((goes_around ? region.is_twisted : region.sides[other_end]) ||
            growth_bridge(growth, i % 2 ? other_end : start, goes_around))
            return true;
        growth_truncate(growth, laid);
    }
    return false;
}

static bool join_regions(struct growth *growth, struct region *region)
{
    int start = first_cell(&growth->layout, 0);
    while (growth_find_region(&growth->layout, start, region), region->outsider != STRIP_NOWHERE)
        if (!bridge_somehow(growth, start, region->outsider, false))
            return false;
    return true;
}

static void lay_users_words(struct growth_run *run)
{
    struct growth *growth = &run->growth;
    struct puzzle_plan *plan = growth->plan;
    growth_spread(growth, true, SIZE_MAX);
    size_t first = random_below(&plan->random, (uint32_t)plan->users_words);
    for (size_t i = 0, strays = 0;
         run->has_built_in && i < plan->users_words && strays < MAX_STRAYS; i++) {
        const struct word *word = &plan->bank.words[(first + i) % plan->users_words];
        if (budget_is_spent(plan->budget))
            return;
        if (layout_has_kin(&growth->layout, word))
            continue;
        if (growth_link(growth, word))
            growth_spread(growth, true, SIZE_MAX);
        else
            strays++;
    }
}

static bool lacks_special(const struct growth *growth)
{
    const struct needs *needs = &growth->needs;
    return needs->bent_entries || needs->long_word || needs->loop_word ||
           (growth->plan->request->seam_words && needs->seam_words);
}

/* False if the words that are laid cannot be made one region. */
static bool lay_frame(struct growth_run *run)
{
    struct growth *growth = &run->growth;
    struct region region;
    if (!cover_loose_letters(growth) || (!growth->layout.count && !lay_first_word(growth)))
        return false;
    if (lacks_special(growth))
        growth_spread(growth, false, random_below(&growth->plan->random, 8));
    if (!join_regions(growth, &region))
        return false;
    int start = first_cell(&growth->layout, 0);
    if (!region.is_twisted && strip_rules_of(growth->layout.strip)->has_seam)
        bridge_somehow(growth, start, start, true);
    if (growth->plan->users_words)
        lay_users_words(run);
    if (lacks_special(growth) || growth->layout.count < 2)
        growth_spread(growth, false, SIZE_MAX);
    return true;
}

/* Rewards words, the user's above all; then crossings, seam words, and reaching every column. */
static struct grid_rating rate_grid(const struct growth_run *run)
{
    const struct growth *growth = &run->growth;
    const struct puzzle_plan *plan = growth->plan;
    const struct layout *layout = &growth->layout;
    bool has_seam = strip_rules_of(plan->strip)->has_seam;
    bool wants_all = plan->users_words <= MOST_USERS_WORDS;
    struct region region;
    growth_find_region(layout, first_cell(layout, 0), &region);
    int unmet = growth->needs.bent_entries + growth->needs.long_word + growth->needs.loop_word +
                (plan->request->seam_words ? growth->needs.seam_words : 0) + (layout->count < 2) +
                (region.outsider != STRIP_NOWHERE) +
                (!run->given && (run->has_built_in ? !region.is_twisted : !layout->seam_words));
    int score = 120 * layout->seam_words + TWIST_SCORE * region.is_twisted - DEMAND_SCORE * unmet;
    size_t users = 0;
    for (size_t i = 0; i < layout->count; i++) {
        users += layout->placements[i].word < plan->bank.words + plan->users_words;
        score += growth_worth(plan, layout->placements[i].word);
    }
    uint64_t columns = 0;
    for (int cell = 0; cell < strip_cells(plan->strip); cell++) {
        score += layout->axes[cell] == (AXIS_ACROSS | AXIS_DOWN) ? 50 : 0;
        columns |= (uint64_t)layout_has_letter(layout, cell) << strip_x(plan->strip, cell);
    }
    score += 25 * bits_count(columns) +
             (wants_all || run->has_built_in ? USERS_WORD_SCORE * (int)users : 0);
    return (struct grid_rating){score, !unmet,
                                !unmet && users >= plan->users_crossable &&
                                    (region.is_twisted || !has_seam)};
}

static void resume(struct growth *growth, const struct layout *source, size_t count)
{
    growth_truncate(growth, 0);
    growth->traces += ROUND_EFFORT;
    for (size_t i = 0; i < count; i++)
        growth_add(growth, &source->placements[i]);
}

static void keep_if_better(struct growth_run *run)
{
    const struct layout *layout = &run->growth.layout;
    struct crossword_progress *progress = run->growth.plan->progress;
    struct grid_rating rating = rate_grid(run);
    if (rating.score >= run->rating.score) {
        run->rating = rating;
        layout_truncate(&run->best, 0);
        for (size_t i = 0; i < layout->count; i++)
            layout_add(&run->best, &layout->placements[i]);
    }
    progress->attempts++;
    progress->entries = progress->placed = (int)run->best.count;
}

static void seek_frame(struct growth_run *run)
{
    struct growth *growth = &run->growth;
    struct puzzle_plan *plan = growth->plan;
    size_t given = run->given ? run->given->count : 0;
    for (int round = 0;
         !run->rating.meets_wishes && !budget_is_spent(plan->budget) &&
         growth->traces < (run->rating.meets_demands ? EFFORT_FOR_WISHES : EFFORT_FOR_DEMANDS);
         round++) {
        if (run->best.count <= given || round % (run->rating.meets_demands ? 8 : 2) == 0)
            resume(growth, run->given, given);
        else
            resume(growth, &run->best,
                   given + 1 + random_below(&plan->random, (uint32_t)(run->best.count - given)));
        if (lay_frame(run))
            keep_if_better(run);
    }
}

static void fill_gaps(struct growth_run *run)
{
    struct growth *growth = &run->growth;
    size_t frame = run->best.count;
    for (int64_t end =
             growth->traces + (int64_t)EFFORT_PER_CELL_FOR_GAPS * strip_cells(growth->layout.strip);
         growth->traces < end && !budget_is_spent(growth->plan->budget);) {
        resume(growth, &run->best,
               frame +
                   random_below(&growth->plan->random, (uint32_t)(run->best.count - frame + 1)));
        growth_spread(growth, false, SIZE_MAX);
        keep_if_better(run);
    }
}

bool make_by_growth(struct puzzle_plan *plan, const struct layout *given, struct crossword *puzzle)
{
    struct growth_run run = {.given = given,
                             .has_built_in =
                                 bank_built_in_places(&plan->request->words) == PLACE_ANY,
                             .best.strip = plan->strip,
                             .rating.score = INT32_MIN};
    growth_open(&run.growth, plan);
    run.growth.layout.given = given ? given->given : NULL;
    seek_frame(&run);
    if (run.rating.meets_demands)
        fill_gaps(&run);
    for (int cell = 0; cell < strip_cells(plan->strip); cell++)
        puzzle->cells[cell] =
            layout_has_letter(&run.best, cell) ? run.best.letters[cell] : CROSSWORD_BLOCK;
    layout_give_entries(&run.best, puzzle);
    free(run.best.placements);
    growth_close(&run.growth);
    return run.rating.meets_demands && !budget_is_spent(plan->budget);
}
