/* Depth-first search with two-way branching, backjumping and restarts. */
#include "engine/crossword/fill/filler.h"

#include "engine/base/alloc.h"
#include "engine/crossword/fill/choices.h"

enum { STEPS_PER_CHECK = 16, FAILURES_BEFORE_RESTART = 100 };

struct fill_choice {
    struct choice choice;
    struct trail_mark mark;
};

struct search {
    struct network network;
    const struct fill_options *options;
    struct random random;
    struct fill_choice *decisions; /* the one at 0 opened level 1 */
    size_t decision_capacity;
    int64_t failures, steps;
};

static bool apply(struct network *network, struct choice choice, bool is_chosen,
                  const struct reason *reason)
{
    if (choice.slot)
        return network_settle_word(network, choice.slot, choice.value, is_chosen, reason);
    uint32_t symbol = 1u << choice.value;
    return network_keep_symbols(network, choice.variable, is_chosen ? symbol : ~symbol, reason);
}

static bool decide(struct search *search, struct choice choice)
{
    struct network *network = &search->network;
    search->decisions = xgrow(search->decisions, &search->decision_capacity,
                              (size_t)network->level + 1, sizeof *search->decisions);
    search->decisions[network->level++] = (struct fill_choice){choice, network->top};
    struct reason reason = {0};
    int bit = MIN_OF(network->level, (int)LAST_REASON);
    reason.levels[bit / 64] = (uint64_t)1 << bit % 64;
    return apply(network, choice, true, &reason);
}

/* Takes the deepest level out of `reason` and returns it; 0 if there is none. */
static int take_deepest(struct reason *reason, int current)
{
    for (int i = REASON_WORDS - 1; i >= 0; i--) {
        if (!reason->levels[i])
            continue;
        int bit = (63 - __builtin_clzll(reason->levels[i])) & 63, level = i * 64 + bit;
        if (level == LAST_REASON && current > level)
            return current;
        reason->levels[i] ^= (uint64_t)1 << bit;
        return level;
    }
    return 0;
}

/* Reverses the last decision that is to blame, until nothing fails. False if none is to blame. */
static bool recover(struct search *search)
{
    struct network *network = &search->network;
    for (;;) {
        search->failures++;
        struct reason reason = network->conflict;
        int level = take_deepest(&reason, network->level);
        if (!level)
            return false;
        struct fill_choice decision = search->decisions[level - 1];
        network_undo(network, level - 1, decision.mark);
        if (apply(network, decision.choice, false, &reason))
            return true;
    }
}

/* Keeps what was proved at the root, and lets old failures fade. */
static void restart(struct search *search)
{
    struct network *network = &search->network;
    if (network->level)
        network_undo(network, 0, search->decisions[0].mark);
    for (int slot = 0; slot < network->slot_count; slot++)
        network->slots[slot].weight = (network->slots[slot].weight + FAILURE_WEIGHT) / 2;
    if (search->options->progress && !search->options->max_failures)
        search->options->progress->attempts++;
}

static bool should_stop(struct search *search)
{
    const struct fill_options *options = search->options;
    if (options->max_failures && search->failures >= options->max_failures)
        return true;
    if (++search->steps % STEPS_PER_CHECK)
        return false;
    int placed = 0;
    for (int slot = 0; options->progress && slot < search->network.slot_count; slot++)
        placed += search->network.slots[slot].domain.size == 1;
    if (options->progress && placed > options->progress->placed)
        options->progress->placed = placed;
    return budget_is_spent(options->budget);
}

static enum fill_result run(struct search *search)
{
    for (int64_t span = FAILURES_BEFORE_RESTART, restart_at = span;;) {
        if (should_stop(search))
            return FILL_GAVE_UP;
        if (search->failures >= restart_at) {
            restart(search);
            span += span / 2; /* growing, so that a proof is reached in the end */
            restart_at = search->failures + span;
        }
        struct choice choice;
        bool is_choosy = search->failures < search->options->choosy_failures;
        if (!(is_choosy ? choose_best : choose_quickest)(&search->network, &search->random,
                                                         &choice))
            return FILL_DONE;
        if (!decide(search, choice) && !recover(search))
            return FILL_IMPOSSIBLE;
    }
}

/* In the entry that failed most: a given letter if it has one, where the other entry failed most or
 * has the fewest words. */
static int find_hardest_cell(const struct network *network, const struct crossword *puzzle,
                             int digits)
{
    int worst = 0, hardest = STRIP_NOWHERE;
    for (int slot = 0; slot < network->slot_count; slot++)
        worst = network->slots[slot].weight > network->slots[worst].weight ? slot : worst;
    int64_t most = INT64_MIN;
    for (int i = 0; network->slot_count && i < puzzle->entries[worst].count; i++) {
        int cell = puzzle->entries[worst].cells[i], variable = cell * digits;
        int64_t blame = puzzle->cells[cell] != CROSSWORD_OPEN ? INT64_MAX / 2 : 0;
        for (int use = network->first_use[variable]; use < network->first_use[variable + 1];
             use++) {
            const struct slot *other = &network->slots[network->uses[use].slot];
            blame += ((int64_t)other->weight << 24) - other->domain.size;
        }
        hardest = blame > most ? cell : hardest;
        most = MAX_OF(blame, most);
    }
    return hardest;
}

enum fill_result crossword_fill(struct crossword *puzzle, struct word_index *index,
                                const struct fill_options *options)
{
    if (options->progress) {
        options->progress->placed = 0;
        options->progress->entries = (int)puzzle->entry_count;
    }
    struct search search = {.options = options, .random = random_from_seed(options->seed)};
    struct network *network = &search.network;
    enum fill_result result =
        network_open(network, index, puzzle, options->is_puzzle) ? run(&search) : FILL_IMPOSSIBLE;
    for (size_t i = 0; result == FILL_DONE && i < puzzle->entry_count; i++) {
        const struct word *word = slot_first_word(network, &network->slots[i]);
        for (int k = 0; k < word->length; k++)
            puzzle->cells[puzzle->entries[i].cells[k]] = word->letters[k];
    }
    if (result != FILL_DONE && options->hardest_cell)
        *options->hardest_cell = find_hardest_cell(network, puzzle, index->digits);
    network_close(network);
    free(search.decisions);
    return result;
}

void fill_admit_given_words(const struct crossword *puzzle, struct vocabulary *vocabulary)
{
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        uint32_t letters[CROSSWORD_MAX_ENTRY];
        bool is_new;
        if (crossword_read_answer(puzzle, &puzzle->entries[i], letters))
            vocabulary_enter(vocabulary, letters, puzzle->entries[i].count, &is_new);
    }
}
