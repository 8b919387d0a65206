/* Tries the pattern as it is; then with a few more blocks; then grows a new one round the letters.
 */
#include "engine/crossword/generate/around.h"

#include "engine/base/alloc.h"
#include "engine/crossword/generate/growth/growth.h"
#include "engine/crossword/grid/validator.h"

#include <string.h>

enum { FAILURES_AS_IT_IS = 8000, FAILURES_PER_BLOCK = 600, CELLS_PER_ADDED_BLOCK = 8 };

static bool may_move_blocks(const struct crossword *puzzle)
{
    uint32_t letters[CROSSWORD_MAX_ENTRY];
    for (int cell = 0; cell < strip_cells(puzzle->strip); cell++)
        if (puzzle->styles[cell] || puzzle->cells[cell] >= CROSSWORD_REBUS)
            return false;
    for (const struct crossword_entry *entry = puzzle->entries;
         entry < puzzle->entries + puzzle->entry_count; entry++)
        if (entry->direction == CROSSWORD_BENT ||
            (entry->loops && crossword_read_answer(puzzle, entry, letters)))
            return false;
    return !crossword_is_variety(puzzle);
}

/* Finds the entries afresh, and counts the faults that lie in the blocks. */
static int count_faults(struct crossword *grid)
{
    struct findings findings = {0};
    int faults = 0;
    crossword_free(grid);
    crossword_complete_entries(grid);
    crossword_validate(grid, false, NULL, &findings);
    for (size_t i = 0; i < findings.count; i++) {
        enum finding_kind kind = findings.items[i].kind;
        faults += kind == FINDING_SHORT_ENTRY || kind == FINDING_UNCROSSED_ENTRY ||
                  kind == FINDING_DISCONNECTED || kind == FINDING_NO_SEAM_WORD ||
                  kind == FINDING_NOT_TWISTED;
    }
    findings_free(&findings);
    return faults;
}

static bool passes_through(const struct crossword_entry *entry, int cell)
{
    for (int i = 0; i < entry->count; i++)
        if (entry->cells[i] == cell)
            return true;
    return false;
}

/* Shortens an entry that passes through `cell`, the longer by preference, without a new fault. */
static bool add_block_near(struct crossword *grid, int cell, struct random *random)
{
    int scores[STRIP_MAX_CELLS] = {0}, faults = count_faults(grid);
    for (const struct crossword_entry *entry = grid->entries;
         entry < grid->entries + grid->entry_count; entry++)
        for (int i = passes_through(entry, cell) ? entry->count : 0; i--;)
            if (grid->cells[entry->cells[i]] == CROSSWORD_OPEN)
                scores[entry->cells[i]] +=
                    entry->count + MIN_OF(i, entry->count - 1 - i) + (int)random_below(random, 4);
    for (;;) {
        int best = 0;
        for (int other = 0; other < strip_cells(grid->strip); other++)
            best = scores[other] > scores[best] ? other : best;
        if (!scores[best])
            return false;
        scores[best] = 0;
        grid->cells[best] = CROSSWORD_BLOCK;
        if (count_faults(grid) <= faults)
            return true;
        grid->cells[best] = CROSSWORD_OPEN;
    }
}

static bool fill_with_more_blocks(struct crossword *grid, int cell, struct word_index *index,
                                  struct fill_options options)
{
    struct random random = random_from_seed(options.seed);

    options.max_failures = FAILURES_PER_BLOCK;
    options.hardest_cell = &cell;
    for (int added = 0; added <= strip_cells(grid->strip) / CELLS_PER_ADDED_BLOCK; added++) {
        if (budget_is_spent(options.budget) || !add_block_near(grid, cell, &random))
            return false;
        if (crossword_fill(grid, index, &options) == FILL_DONE)
            return true;
    }
    return false;
}

/* The runs of letters in `puzzle` that are words rather than the start of one, in `words`. */
static void find_given_words(const struct crossword *puzzle, const struct vocabulary *bank,
                             struct word_index *index, struct crossword *words)
{
    struct crossword runs = {puzzle->strip};
    for (int cell = 0; cell < strip_cells(puzzle->strip); cell++)
        runs.cells[cell] =
            puzzle->cells[cell] == CROSSWORD_OPEN ? CROSSWORD_BLOCK : puzzle->cells[cell];
    memcpy(words->cells, runs.cells, sizeof runs.cells);
    crossword_find_entries(&runs);
    for (const struct crossword_entry *run = runs.entries;
         run && run < runs.entries + runs.entry_count; run++) {
        const struct crossword_entry *slot = puzzle->entries;
        while (slot->direction != run->direction || !passes_through(slot, run->cells[0]))
            slot++;
        uint32_t letters[CROSSWORD_MAX_ENTRY], pattern[CROSSWORD_MAX_ENTRY];
        crossword_read_answer(puzzle, run, letters);
        crossword_read_answer(puzzle, slot, pattern);
        if (vocabulary_find(bank, letters, run->count) ||
            (run->count >= crossword_shortest(letters[0]) &&
             !word_index_match(index, pattern, slot->count, NULL)))
            *crossword_add_entry(words) = *run;
    }
    crossword_free(&runs);
}

/* A cell of a given word that no other word can cross, or STRIP_NOWHERE. */
static int find_stranded(struct puzzle_plan *plan, const struct layout *given)
{
    struct growth growth;
    struct placement placement = {0};
    int stranded = STRIP_NOWHERE;
    growth_open(&growth, plan);
    growth.layout.given = given->given;
    growth_truncate(&growth, 0);
    for (size_t i = 0; i < given->count; i++)
        growth_add(&growth, &given->placements[i]);
    for (size_t i = 0; i < given->count && stranded == STRIP_NOWHERE; i++) {
        const struct crossword_entry *entry = &given->placements[i].entry;
        bool is_crossed = false;
        for (int k = 0; k < entry->count && !is_crossed; k++) {
            struct postings postings = growth_postings(&growth, given->letters[entry->cells[k]]);
            is_crossed = given->axes[entry->cells[k]] == (AXIS_ACROSS | AXIS_DOWN);
            for (int n = 0; n < postings.count && !is_crossed; n++)
                is_crossed = growth_try(&growth, postings.items[n], entry->cells[k],
                                        entry->direction == CROSSWORD_ACROSS, &placement);
        }
        stranded = is_crossed ? STRIP_NOWHERE : entry->cells[0];
    }
    growth_close(&growth);
    return stranded;
}

static enum fill_result grow_around(struct puzzle_plan *plan, const struct crossword *words,
                                    struct crossword *grid, int *hardest_cell)
{
    uint32_t letters[STRIP_MAX_CELLS] = {0};
    struct layout given = {plan->strip, .given = letters};
    for (int cell = 0; cell < strip_cells(plan->strip); cell++)
        letters[cell] = words->cells[cell] == CROSSWORD_BLOCK ? 0 : words->cells[cell];
    for (size_t i = 0; i < words->entry_count; i++) {
        const struct word *word = plan_word_of(plan, words, &words->entries[i]);
        layout_add(&given,
                   &(struct placement){
                       word, shape_straight(word, words->entries[i].direction == CROSSWORD_DOWN),
                       words->entries[i]});
    }
    plan->seam_words = given.seam_words + plan_seam_rows(plan->strip, CROSSWORD_LATTICE);
    int stranded = find_stranded(plan, &given);
    bool made = stranded == STRIP_NOWHERE && make_by_growth(plan, &given, grid);
    free(given.placements);
    if (stranded != STRIP_NOWHERE)
        *hardest_cell = stranded;
    /* Given letters that lie side by side may spell no word. */
    for (size_t i = 0; made && i < grid->entry_count; i++)
        made = plan_word_of(plan, grid, &grid->entries[i]);
    return made ? FILL_DONE : budget_is_spent(plan->budget) ? FILL_GAVE_UP : FILL_IMPOSSIBLE;
}

static void hand_on_clues(struct crossword *old, struct crossword *grid)
{
    uint32_t letters[CROSSWORD_MAX_ENTRY];
    for (struct crossword_entry *from = old->entries; from < old->entries + old->entry_count;
         from++) {
        for (struct crossword_entry *to = grid->entries; to < grid->entries + grid->entry_count;
             to++) {
            if (crossword_read_answer(old, from, letters) && crossword_entry_covers(from, to)) {
                to->clue = from->clue;
                from->clue = NULL;
                memcpy(to->enumeration, from->enumeration, sizeof to->enumeration);
            }
        }
    }
}

enum fill_result crossword_fill_around(struct crossword *puzzle, const struct word_sources *sources,
                                       struct vocabulary *bank, const struct fill_options *options)
{
    struct crossword_request request = {puzzle->strip, .words = *sources};
    struct crossword_progress unwatched = {0};
    struct puzzle_plan plan = {&request, options->budget, puzzle->strip,
                               .random = random_from_seed(options->seed),
                               .progress = options->progress ? options->progress : &unwatched};
    bool may_move = may_move_blocks(puzzle);
    int cell = STRIP_NOWHERE;
    struct fill_options first = *options;
    first.max_failures = may_move ? FAILURES_AS_IT_IS : options->max_failures;
    first.hardest_cell = &cell;
    struct word_index *index = word_index_create(bank, &plan.random);
    enum fill_result result = crossword_fill(puzzle, index, &first);
    struct crossword grid = {puzzle->strip}, words = {puzzle->strip};
    memcpy(grid.cells, puzzle->cells, sizeof grid.cells);
    bool moves = may_move && result != FILL_DONE && !budget_is_spent(options->budget);
    /* A few blocks never rescue a script of thousands of characters. */
    if (moves && index->digits <= 2 && fill_with_more_blocks(&grid, cell, index, *options))
        result = FILL_DONE;
    else if (moves)
        find_given_words(puzzle, bank, index, &words);
    word_index_destroy(index);
    if (moves && result != FILL_DONE) {
        fill_admit_given_words(&words, bank);
        plan.bank = *bank;
        plan_index_words(&plan);
        result = grow_around(&plan, &words, &grid, &cell);
        word_index_destroy(plan.index);
    }
    if (moves && result == FILL_DONE) {
        hand_on_clues(puzzle, &grid);
        crossword_swap(puzzle, &grid);
    }
    if (options->hardest_cell)
        *options->hardest_cell = cell;
    crossword_free(&grid);
    crossword_free(&words);
    return result;
}
