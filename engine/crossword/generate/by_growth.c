/* Starts from a seam word and adds one crossing word at a time. Then it keeps cutting the grid back
 * to its first words and growing it again, and holds on to the best that it has seen. */
#include "engine/base/alloc.h"
#include "engine/crossword/bits.h"
#include "engine/crossword/generate/layout.h"
#include "engine/crossword/generate/plan.h"

#include <string.h>

enum {
    ROUNDS = 400,
    TRACES_WHEN_CONTENT = 1200000,
    MAX_TRACES = 20000000,
    FRESH_ROUNDS = 40,
    WORDS_PER_ANCHOR = 48,
    ANCHORS_PER_STEP = 5,
    FIRST_WORD_TRIES = 2000,
    REQUIREMENT_SCORE = 100000,
};

/* A letter of a word. */
struct posting {
    const struct word *word;
    int at;
};

/* What is still missing of what the request demands. */
struct needs {
    int seam_words, bent_entries;
    bool long_word, loop_word;
};

struct growth {
    struct puzzle_plan *plan;
    struct layout layout;
    struct needs needs;
    struct posting *postings; /* by letter, the user's words first */
    int *first_posting;       /* by the letter's code, and one more */
    int64_t traces;
};

struct candidate {
    struct placement placement;
    int score;
};

static void index_letters(struct growth *growth)
{
    const struct puzzle_plan *plan = growth->plan;
    int *firsts = growth->first_posting =
        xcalloc((size_t)plan->index->alphabet_size + 1, sizeof *firsts);
    const struct word *words = plan->bank.words, *end = words + plan->bank.count;
    for (const struct word *word = words; word < end; word++)
        for (int at = 0; at < word->length; at++)
            firsts[word_index_code(plan->index, word->letters[at])]++;
    for (int code = 1; code <= plan->index->alphabet_size; code++)
        firsts[code] += firsts[code - 1];
    growth->postings =
        xcalloc((size_t)firsts[plan->index->alphabet_size] + 1, sizeof(struct posting));
    for (const struct word *word = end; word-- > words;)
        for (int at = 0; at < word->length; at++)
            growth->postings[--firsts[word_index_code(plan->index, word->letters[at])]] =
                (struct posting){word, at};
}

static struct needs find_needs(const struct puzzle_plan *plan, const struct layout *layout)
{
    const struct crossword_request *request = plan->request;
    struct needs needs = {plan->seam_words - layout->seam_words, request->bent_entries,
                          request->long_word, request->loop_word};
    for (size_t i = 0; i < layout->count; i++) {
        const struct crossword_entry *entry = &layout->placements[i].entry;
        needs.bent_entries -= entry->direction == CROSSWORD_BENT;
        needs.long_word &= entry->count <= plan->strip.length;
        needs.loop_word &= !entry->loops;
    }
    return needs;
}

static int count_unmet(const struct puzzle_plan *plan, const struct layout *layout)
{
    struct needs needs = find_needs(plan, layout);
    return needs.bent_entries + needs.long_word + needs.loop_word + (layout->count < 2) +
           (plan->request->seam_words ? needs.seam_words : 0);
}

/* True if a new letter would lie beside one that it forms no word with. */
static bool touches_others(const struct layout *layout, const struct placement *placement)
{
    struct strip strip = layout->strip;
    const struct crossword_entry *entry = &placement->entry;
    for (int i = 0; i < entry->count; i++) {
        int cell = entry->cells[i];
        unsigned axes = shape_axes(placement->shape, i);
        if (layout_has_letter(layout, cell) || axes == (AXIS_ACROSS | AXIS_DOWN))
            continue;
        int before = axes == AXIS_ACROSS ? strip_up(strip, cell) : strip_left(strip, cell);
        int after = axes == AXIS_ACROSS ? strip_down(strip, cell) : strip_right(strip, cell);
        if (layout_has_letter(layout, before) || layout_has_letter(layout, after))
            return true;
        for (int k = 0; k < i && entry->count > strip.length; k++)
            if (entry->cells[k] == before || entry->cells[k] == after)
                return true;
    }
    return false;
}

static int worth_of(const struct puzzle_plan *plan, const struct word *word)
{
    bool is_theme = word_is_users(word) && plan->users_words < plan->bank.count;
    return 30 + 6 * MIN_OF(word->length, 8) + word->merit / 2 + (is_theme ? 300 : 0);
}

static int rate_placement(struct growth *growth, const struct placement *placement)
{
    struct puzzle_plan *plan = growth->plan;
    const struct crossword_entry *entry = &placement->entry;
    struct needs needs = growth->needs;
    int special = entry->loops + (entry->direction == CROSSWORD_BENT) +
                  (needs.long_word && entry->count > plan->strip.length);
    int score = worth_of(plan, placement->word) + 1000 * special, offshoots = 0;
    if (crossword_crosses_seam(plan->strip, entry)) {
        int reserved = special ? 0 : needs.bent_entries + needs.long_word + needs.loop_word;
        if (needs.seam_words <= reserved)
            return 0;
        score += 200;
    }
    for (int i = 0; i < entry->count; i++) {
        int code = word_index_code(plan->index, placement->word->letters[i]);
        int holders = growth->first_posting[code + 1] - growth->first_posting[code];
        if (layout_has_letter(&growth->layout, entry->cells[i]))
            score += 70;
        else
            offshoots += bits_log((uint32_t)MIN_OF(holders, 16));
    }
    return score + MIN_OF(offshoots, 12 * LOG_ONE) * 4 / LOG_ONE +
           (int)random_below(&plan->random, 50);
}

static struct shape pick_shape(struct growth *growth, const struct word *word, bool is_down)
{
    struct random *random = &growth->plan->random;
    if (growth->needs.bent_entries && word->length >= SHORTEST_BENT && random_below(random, 2))
        return shape_bent(word, random);
    struct shape shape = shape_straight(word, is_down);
    shape.loops =
        !is_down && growth->needs.loop_word && plan_word_can_loop(growth->plan->strip, word);
    return shape;
}

static bool consider(struct growth *growth, struct posting posting, int cell, bool is_down,
                     struct candidate *best)
{
    struct placement placement;
    placement.word = posting.word;
    placement.shape = pick_shape(growth, posting.word, is_down);
    growth->traces++;
    if (!layout_trace(&growth->layout, &placement, posting.at, cell) ||
        touches_others(&growth->layout, &placement) ||
        layout_has_kin(&growth->layout, posting.word))
        return false;
    int score = rate_placement(growth, &placement);
    if (score > best->score) {
        placement.entry.clue = NULL;
        placement.entry.enumeration[0] = '\0';
        *best = (struct candidate){placement, score};
    }
    return score > 0;
}

/* Tries the first words that have the anchor's letter, and a sample of the rest. */
static bool try_anchor(struct growth *growth, int cell, struct candidate *best)
{
    int code = word_index_code(growth->plan->index, growth->layout.letters[cell]);
    const struct posting *postings = &growth->postings[growth->first_posting[code]];
    int count = growth->first_posting[code + 1] - growth->first_posting[code];
    bool is_down = growth->layout.axes[cell] == AXIS_ACROSS, has_word = false;
    for (int i = 0; i < MIN_OF(count, (int)WORDS_PER_ANCHOR); i++) {
        bool is_in_turn = count <= WORDS_PER_ANCHOR ||
                          (i < WORDS_PER_ANCHOR / 2 && word_is_users(postings[i].word));
        int pick = is_in_turn ? i : (int)random_below(&growth->plan->random, (uint32_t)count);
        has_word |= consider(growth, postings[pick], cell, is_down, best);
    }
    return has_word;
}

static bool lay_first_word(struct growth *growth)
{
    struct puzzle_plan *plan = growth->plan;
    struct candidate best = {0};
    bool needs_special =
        growth->needs.long_word || growth->needs.loop_word || growth->needs.bent_entries;
    for (int i = 0, found = 0;
         i < FIRST_WORD_TRIES && (found < 6 || (needs_special && best.score < 1000)); i++) {
        size_t among = plan->users_words && i % 2 ? plan->users_words : plan->bank.count;
        const struct word *word = &plan->bank.words[random_below(&plan->random, (uint32_t)among)];
        int y = (int)random_below(&plan->random, (uint32_t)plan->strip.width);
        struct posting posting = {word, 1 + (int)random_below(&plan->random, word->length - 1u)};
        found += consider(growth, posting, strip_cell(plan->strip, 0, y), false, &best);
    }
    if (best.score)
        layout_add(&growth->layout, &best.placement);
    return growth->layout.seam_words;
}

static int list_anchors(const struct layout *layout, size_t from, int16_t *anchors, int count)
{
    for (size_t i = from; i < layout->count; i++) {
        const struct crossword_entry *entry = &layout->placements[i].entry;
        for (int k = 0; k < entry->count; k++)
            if (layout->axes[entry->cells[k]] != (AXIS_ACROSS | AXIS_DOWN))
                anchors[count++] = entry->cells[k];
    }
    return count;
}

static void grow(struct growth *growth)
{
    struct layout *layout = &growth->layout;
    growth->needs = find_needs(growth->plan, layout);
    if (!layout->count && !lay_first_word(growth))
        return;
    int16_t anchors[STRIP_MAX_CELLS];
    for (int count = list_anchors(layout, 0, anchors, 0); count;) {
        struct candidate best = {0};
        growth->needs = find_needs(growth->plan, layout);
        for (int live = 0; count && live < ANCHORS_PER_STEP;) {
            int pick = (int)random_below(&growth->plan->random, (uint32_t)count);
            if (layout->axes[anchors[pick]] != (AXIS_ACROSS | AXIS_DOWN) &&
                try_anchor(growth, anchors[pick], &best))
                live++;
            else
                anchors[pick] = anchors[--count];
        }
        if (best.score) {
            layout_add(layout, &best.placement);
            count = list_anchors(layout, layout->count - 1, anchors, count);
        }
    }
}

/* Rewards words, crossings, seam words, and reaching every column. */
static int rate_layout(const struct puzzle_plan *plan, const struct layout *layout)
{
    int score = 120 * layout->seam_words - REQUIREMENT_SCORE * count_unmet(plan, layout);
    uint64_t columns = 0;
    for (size_t i = 0; i < layout->count; i++)
        score += worth_of(plan, layout->placements[i].word);
    for (int cell = 0; cell < strip_cells(plan->strip); cell++) {
        score += layout->axes[cell] == (AXIS_ACROSS | AXIS_DOWN) ? 50 : 0;
        columns |= (uint64_t)layout_has_letter(layout, cell) << strip_x(plan->strip, cell);
    }
    return score + 25 * bits_count(columns);
}

static void copy_words(struct layout *target, const struct layout *source, size_t count)
{
    layout_truncate(target, 0);
    for (size_t i = 0; i < count; i++)
        layout_add(target, &source->placements[i]);
}

bool make_by_growth(struct puzzle_plan *plan, struct crossword *puzzle)
{
    struct growth growth = {plan, .layout.strip = plan->strip};
    struct layout best = {plan->strip};
    index_letters(&growth);
    bool is_met = false;
    for (int round = 0, most = INT32_MIN; !budget_is_spent(plan->budget); round++) {
        if (is_met ? round >= ROUNDS || growth.traces > TRACES_WHEN_CONTENT
                   : round >= 20 * ROUNDS || growth.traces > MAX_TRACES)
            break;
        bool is_fresh = round < FRESH_ROUNDS || !best.count || (!is_met && round % 2);
        copy_words(&growth.layout, &best,
                   is_fresh ? 0 : 1 + random_below(&plan->random, (uint32_t)best.count));
        grow(&growth);
        int score = rate_layout(plan, &growth.layout);
        if (score >= most && growth.layout.seam_words) {
            copy_words(&best, &growth.layout, growth.layout.count);
            most = score;
            is_met = !count_unmet(plan, &best);
        }
        plan->progress->attempts++;
        plan->progress->entries = plan->progress->placed = (int)best.count;
    }
    for (int cell = 0; cell < strip_cells(plan->strip); cell++)
        puzzle->cells[cell] = layout_has_letter(&best, cell) ? best.letters[cell] : CROSSWORD_BLOCK;
    layout_give_entries(&best, puzzle);
    free(best.placements);
    free(growth.layout.placements);
    free(growth.postings);
    free(growth.first_posting);
    return is_met && !budget_is_spent(plan->budget);
}
