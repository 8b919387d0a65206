#include "engine/crossword/generate/growth/growth.h"

#include "engine/base/alloc.h"
#include "engine/crossword/bits.h"

enum { ANCHORS_PER_STEP = 5, ANCHORS_PER_USERS_STEP = 24 };

static void index_letters(struct growth *growth)
{
    const struct puzzle_plan *plan = growth->plan;
    int *firsts = growth->first_posting =
        xcalloc((size_t)plan->index->alphabet_size + 1, sizeof *firsts);
    growth->users_postings = xcalloc((size_t)plan->index->alphabet_size + 1, sizeof *firsts);
    const struct word *words = plan->bank.words, *end = words + plan->bank.count;
    for (const struct word *word = words; word < end; word++)
        for (int at = 0; word->places && at < word->length; at++) {
            int code = word_index_code(plan->index, word->letters[at]);
            firsts[code]++;
            growth->users_postings[code] += word < words + plan->users_words;
        }
    for (int code = 1; code <= plan->index->alphabet_size; code++)
        firsts[code] += firsts[code - 1];
    growth->postings =
        xcalloc((size_t)firsts[plan->index->alphabet_size] + 1, sizeof(struct posting));
    for (const struct word *word = end; word-- > words;)
        for (int at = 0; word->places && at < word->length; at++)
            growth->postings[--firsts[word_index_code(plan->index, word->letters[at])]] =
                (struct posting){word, at};
}

static void count_toward_needs(struct growth *growth, const struct crossword_entry *entry)
{
    growth->needs.seam_words = growth->plan->seam_words - growth->layout.seam_words;
    growth->needs.bent_entries -= entry->direction == CROSSWORD_BENT;
    growth->needs.long_word &= entry->count <= growth->plan->strip.length;
    growth->needs.loop_word &= !entry->loops;
}

void growth_add(struct growth *growth, const struct placement *placement)
{
    layout_add(&growth->layout, placement);
    count_toward_needs(growth, &placement->entry);
}

void growth_truncate(struct growth *growth, size_t count)
{
    const struct crossword_request *request = growth->plan->request;
    layout_truncate(&growth->layout, count);
    growth->traces += (int64_t)count;
    growth->needs = (struct needs){growth->plan->seam_words, request->bent_entries,
                                   request->long_word, request->loop_word};
    for (size_t i = 0; i < count; i++)
        count_toward_needs(growth, &growth->layout.placements[i].entry);
}

void growth_open(struct growth *growth, struct puzzle_plan *plan)
{
    *growth = (struct growth){plan, .layout.strip = plan->strip};
    index_letters(growth);
    growth_truncate(growth, 0);
}

void growth_close(struct growth *growth)
{
    free(growth->layout.placements);
    free(growth->postings);
    free(growth->first_posting);
    free(growth->users_postings);
}

struct postings growth_postings(const struct growth *growth, uint32_t letter)
{
    int code = word_index_code(growth->plan->index, letter);
    if (code < 0)
        return (struct postings){0};
    return (struct postings){&growth->postings[growth->first_posting[code]],
                             growth->first_posting[code + 1] - growth->first_posting[code],
                             growth->users_postings[code]};
}

struct posting growth_pick(struct growth *growth, struct postings postings, int turn)
{
    bool is_users = turn < MIN_OF(postings.users, GROWTH_TURNS / 2);
    if (postings.count <= GROWTH_TURNS || (is_users && postings.users <= GROWTH_TURNS / 2))
        return postings.items[turn];
    return postings.items[random_below(&growth->plan->random,
                                       (uint32_t)(is_users ? postings.users : postings.count))];
}

/* Whether a word along `axis` could put a letter on `cell` without touching another. */
static bool is_clear(const struct layout *layout, int cell, unsigned axis)
{
    struct strip strip = layout->strip;
    if (cell == STRIP_NOWHERE || layout->letters[cell] == CROSSWORD_BLOCK)
        return false;
    bool is_across = axis == AXIS_ACROSS;
    return layout_has_letter(layout, cell) ||
           !(layout_shows_letter(layout, (is_across ? strip_up : strip_left)(strip, cell)) ||
             layout_shows_letter(layout, (is_across ? strip_down : strip_right)(strip, cell)));
}

bool growth_is_anchor(const struct layout *layout, int cell)
{
    struct strip strip = layout->strip;
    if (layout->axes[cell] == AXIS_ACROSS)
        return is_clear(layout, strip_up(strip, cell), AXIS_DOWN) ||
               is_clear(layout, strip_down(strip, cell), AXIS_DOWN);
    return layout->axes[cell] == AXIS_DOWN &&
           (is_clear(layout, strip_left(strip, cell), AXIS_ACROSS) ||
            is_clear(layout, strip_right(strip, cell), AXIS_ACROSS));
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
        if (layout_shows_letter(layout, before) || layout_shows_letter(layout, after))
            return true;
        for (int k = 0; k < i && entry->count > strip.length; k++)
            if (entry->cells[k] == before || entry->cells[k] == after)
                return true;
    }
    return false;
}

int growth_worth(const struct puzzle_plan *plan, const struct word *word)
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
    int score = growth_worth(plan, placement->word) + 1000 * special, offshoots = 0;
    if (crossword_crosses_seam(plan->strip, entry)) {
        int reserved = special ? 0 : needs.bent_entries + needs.long_word + needs.loop_word;
        if (needs.seam_words <= reserved)
            return 0;
        score += 200;
    }
    for (int i = 0; i < entry->count; i++) {
        if (layout_has_letter(&growth->layout, entry->cells[i]))
            score += 70;
        else
            offshoots += bits_log(
                (uint32_t)MIN_OF(growth_postings(growth, placement->word->letters[i]).count, 16));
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

int growth_try(struct growth *growth, struct posting posting, int cell, bool is_down,
               struct placement *placement)
{
    placement->word = posting.word;
    placement->shape = pick_shape(growth, posting.word, is_down);
    growth->traces++;
    bool fits = layout_trace(&growth->layout, placement, posting.at, cell) &&
                !touches_others(&growth->layout, placement) &&
                !layout_has_kin(&growth->layout, posting.word);
    return fits ? rate_placement(growth, placement) : 0;
}

struct candidate {
    struct placement placement;
    int score;
};

/* False if no word was found for the anchor. */
static bool try_anchor(struct growth *growth, int cell, bool only_users, struct candidate *best)
{
    struct postings postings = growth_postings(growth, growth->layout.letters[cell]);
    bool is_down = growth->layout.axes[cell] == AXIS_ACROSS, has_word = false;
    struct placement placement = {0};
    postings.count = only_users ? postings.users : postings.count;
    for (int turn = 0; turn < MIN_OF(postings.count, (int)GROWTH_TURNS); turn++) {
        int score =
            growth_try(growth, growth_pick(growth, postings, turn), cell, is_down, &placement);
        if (score > best->score)
            *best = (struct candidate){placement, score};
        has_word |= score > 0;
    }
    return has_word;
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

void growth_spread(struct growth *growth, bool only_users, size_t most)
{
    struct layout *layout = &growth->layout;
    int16_t anchors[STRIP_MAX_CELLS];
    for (int count = list_anchors(layout, 0, anchors, 0); count && most;) {
        struct candidate best = {0};
        int wanted = only_users ? ANCHORS_PER_USERS_STEP : ANCHORS_PER_STEP;
        /* The live ones gather at the front, so that none is tried twice in a step. */
        for (int live = 0; live < MIN_OF(count, wanted);) {
            int pick = live + (int)random_below(&growth->plan->random, (uint32_t)(count - live));
            int16_t cell = anchors[pick];
            if (growth_is_anchor(layout, cell) && try_anchor(growth, cell, only_users, &best))
                anchors[pick] = anchors[live], anchors[live++] = cell;
            else
                anchors[pick] = anchors[--count];
        }
        if (best.score) {
            growth_add(growth, &best.placement);
            count = list_anchors(layout, layout->count - 1, anchors, count);
            most--;
        }
    }
}
