#include "engine/crossword/generate/first_words.h"

#include "engine/base/alloc.h"

enum {
    ATTEMPTS_WITH_IDIOMS = 8,
    ATTEMPTS_AT_TWO_LAPS = 24,
    SPOTS_TRIED = 600,
    WORDS_TRIED = 12,
    MAX_MISSES = 60,
    CELLS_PER_IDIOM = 170,
    LONGEST_IDIOM = 17,
};

enum word_role { ROLE_THEME, ROLE_SEAM, ROLE_IDIOM, ROLE_LONG, ROLE_LOOP, ROLE_BENT };

/* Alternate rows. An even width needs one double gap, which goes in the middle. */
static bool is_across_row(int width, int y, bool has_odd_rows)
{
    if (width % 2)
        return y % 2 == has_odd_rows;
    int last_even = (width / 2 - 1) & ~1;
    return y <= last_even ? y % 2 == 0 : y % 2 && y > last_even + 1;
}

/* The lattice starts at a random column, so that its own joint is not at the seam. There an odd
 * length has its double gap, and widths such as 6 shift their middle rows by one. */
static void set_lanes(struct attempt *attempt, bool has_odd_rows)
{
    struct strip strip = attempt->plan->strip;
    int shift = 2 + (int)random_below(&attempt->plan->random, (uint32_t)strip.length - 3);
    bool is_mirrored = random_below(&attempt->plan->random, 2);
    for (int cell = 0; cell < strip_cells(strip); cell++) {
        int x = strip_x(strip, cell) - shift, y = strip_y(strip, cell);
        y = (x < 0) != is_mirrored ? strip.width - 1 - y : y;
        x += x < 0 ? strip.length : 0;
        bool is_across = attempt->is_full || is_across_row(strip.width, y, has_odd_rows);
        bool is_down = attempt->is_full || (x % 2 == 0 && x < strip.length - 1);
        attempt->lanes[cell] = (uint8_t)(is_across * AXIS_ACROSS | is_down * AXIS_DOWN);
    }
}

/* Letters of other words close by, which would leave few choices for the entries between. */
static int count_crowding(const struct layout *layout, int cell, unsigned axes)
{
    int crowding = 0;
    for (int way = 0; way < 2 && !layout_has_letter(layout, cell); way++) {
        for (int distance = 1, at = cell; distance <= 4 && at != STRIP_NOWHERE; distance++) {
            at = axes == AXIS_ACROSS ? (way ? strip_up : strip_down)(layout->strip, at)
                                     : (way ? strip_left : strip_right)(layout->strip, at);
            if (layout_has_letter(layout, at))
                crowding += distance == 1 ? 12 : distance == 2 ? 2 : 1;
        }
    }
    return crowding;
}

/* Higher is better; INT32_MIN for a spot that will not do. */
static int rate_spot(const struct attempt *attempt, const struct placement *placement,
                     enum word_role role)
{
    const struct layout *layout = &attempt->layout;
    const struct crossword_entry *entry = &placement->entry;
    int score = 0, on_left = 0, crossings = 0;
    for (int i = 0; i < entry->count; i++) {
        unsigned axes = shape_axes(placement->shape, i), lanes = attempt->lanes[entry->cells[i]];
        if (axes & ~lanes)
            return INT32_MIN;
        crossings += lanes != axes;
        score += 7 * layout_has_letter(layout, entry->cells[i]) -
                 (lanes != axes ? count_crowding(layout, entry->cells[i], axes) : 0);
        on_left +=
            strip_x(layout->strip, entry->cells[i]) < strip_x(layout->strip, entry->cells[0]);
    }
    bool crosses = crossword_crosses_seam(layout->strip, entry);
    if (crossings < MIN_OF(2, entry->count / 2) ||
        (crosses ? layout->seam_words >= attempt->plan->seam_words : role != ROLE_THEME))
        return INT32_MIN;
    /* Sharing a block with the word before or after leaves the most room for others. */
    int fences[6];
    for (int i = layout_fences(layout->strip, placement, fences); i--;)
        score += layout->letters[fences[i]] == CROSSWORD_BLOCK ? 4 : 0;
    /* A seam word should show on both sides. */
    return score + 3 * crossings +
           (crosses ? 2 * MIN_OF(3, MIN_OF(on_left, entry->count - on_left)) : 0);
}

static struct shape shape_for(const struct word *word, enum word_role role, struct random *random)
{
    if (role == ROLE_BENT)
        return shape_bent(word, random);
    struct shape shape = shape_straight(word, role == ROLE_THEME && random_below(random, 2));
    shape.loops = role == ROLE_LOOP;
    return shape;
}

static bool lay_word(struct attempt *attempt, const struct word *word, enum word_role role)
{
    struct puzzle_plan *plan = attempt->plan;
    struct strip strip = plan->strip;
    struct placement spot = {word}, best;
    int most = INT32_MIN;
    if (layout_has_kin(&attempt->layout, word))
        return false;
    for (int i = 0; i < SPOTS_TRIED; i++) {
        int cell = (int)random_below(&plan->random, (uint32_t)strip_cells(strip));
        if (role != ROLE_THEME || word->places == PLACE_SEAM)
            cell -= strip_x(strip, cell);
        spot.shape = shape_for(word, role, &plan->random);
        if (!layout_trace(&attempt->layout, &spot, (int)random_below(&plan->random, word->length),
                          cell))
            continue;
        int score = rate_spot(attempt, &spot, role);
        if (score > most)
            best = spot, most = score;
    }
    if (most > INT32_MIN)
        layout_add(&attempt->layout, &best);
    return most > INT32_MIN;
}

static bool suits_role(const struct attempt *attempt, const struct word *word, enum word_role role)
{
    int length = attempt->plan->strip.length;
    int longest = attempt->is_full ? MAX_OF(7, 11 - attempt->number / 3) : LONGEST_IDIOM;
    /* On a narrow strip, a lone seam word must leave room for the others to link its two ends. */
    bool is_alone = attempt->plan->seam_words == 1 && attempt->plan->strip.width <= 4;
    longest = MIN_OF(longest, is_alone ? length - 3 : length);
    if (role == ROLE_IDIOM)
        return word->length >= MIN_OF(longest - 1, 9) && word->length <= longest;
    if (role == ROLE_LONG)
        return word->length > length && word->length < 2 * length;
    if (role == ROLE_LOOP)
        return plan_word_can_loop(attempt->plan->strip, word);
    if (role == ROLE_BENT)
        return word->length >= (word_is_users(word) ? SHORTEST_BENT : 7) && word->length <= 13;
    return word->length < 2 * length;
}

/* At random, but the user's words before others, and idioms with our own clues next. */
static const struct word *pick_seam_word(struct attempt *attempt, enum word_role role,
                                         bool spares_users)
{
    struct puzzle_plan *plan = attempt->plan;
    const struct word *picked = NULL;
    uint64_t total = 0;
    for (const struct word *word = plan->bank.words; word < plan->bank.words + plan->bank.count;
         word++) {
        if (!(word->places & PLACE_SEAM) || !suits_role(attempt, word, role))
            continue;
        uint64_t weight = word->merit < MERIT_FAVOURED ? word->merit
                          : word_is_phrase(word)       ? 200000
                                                       : 8000;
        weight <<= word_is_users(word) && !spares_users ? 16 : 0;
        total += weight;
        if (random_next(&plan->random) % total < weight)
            picked = word;
    }
    return picked;
}

static bool lay_seam_word(struct attempt *attempt, enum word_role role)
{
    for (int i = 0; i < WORDS_TRIED && !budget_is_spent(attempt->plan->budget); i++) {
        const struct word *word =
            pick_seam_word(attempt, role, i >= WORDS_TRIED / 2 || attempt->number % 8 == 7);
        if (!word)
            return false;
        if (lay_word(attempt, word, role))
            return true;
    }
    return false;
}

static bool lay_special_words(struct attempt *attempt)
{
    const struct crossword_request *request = attempt->plan->request;
    struct layout *layout = &attempt->layout;
    if (request->loop_word && !lay_seam_word(attempt, ROLE_LOOP))
        return false;
    bool has_long = layout->count && layout->placements[0].entry.count > layout->strip.length;
    if (request->long_word && !has_long && !lay_seam_word(attempt, ROLE_LONG))
        return false;
    for (int i = 0; i < request->bent_entries; i++)
        if (!lay_seam_word(attempt, ROLE_BENT))
            return false;
    return true;
}

/* A sample of the user's words, longest first, and then whichever others still fit. */
static void lay_theme_words(struct attempt *attempt)
{
    struct puzzle_plan *plan = attempt->plan;
    struct layout *layout = &attempt->layout;
    size_t most = layout->count + attempt->max_theme_words, misses = 0;
    for (size_t i = 0; i < layout->count; i++)
        most -= word_is_users(layout->placements[i].word);
    for (int pass = 0; pass < 2; pass++) {
        for (int length = CROSSWORD_MAX_ENTRY; length >= 3; length--) {
            const struct shelf *shelf = &plan->index->shelves[length];
            for (int i = 0; i < shelf->favoured && layout->count < most && misses < MAX_MISSES;
                 i++) {
                const struct word *word = shelf->words[i];
                if (!word_is_users(word) || layout_has_kin(layout, word) ||
                    (!pass && random_below(&plan->random, (uint32_t)plan->users_words) >=
                                  attempt->max_theme_words))
                    continue;
                misses += !lay_word(attempt, word, ROLE_THEME);
            }
        }
    }
}

static bool lay_words(struct attempt *attempt)
{
    struct puzzle_plan *plan = attempt->plan;
    const struct word_sources *sources = &plan->request->words;
    struct layout *layout = &attempt->layout;
    if (!lay_special_words(attempt))
        return false;
    if (sources->lists[LIST_SEAM] && sources->lists_are_vocabulary) {
        while (layout->seam_words < plan->seam_words)
            if (!lay_seam_word(attempt, ROLE_SEAM))
                return false;
        return true;
    }
    if (plan->users_words && !sources->lists_are_vocabulary) {
        if (!layout->count &&
            (sources->lists[LIST_ANY] || sources->lists[LIST_ACROSS] || sources->lists[LIST_SEAM]))
            lay_seam_word(attempt, ROLE_SEAM);
        lay_theme_words(attempt);
        return true;
    }
    int idioms = attempt->is_full ? 1 : 1 + strip_cells(plan->strip) / CELLS_PER_IDIOM;
    if (attempt->number >= ATTEMPTS_WITH_IDIOMS && attempt->number % 2)
        return true;
    while (layout->seam_words < MIN_OF(idioms, plan->seam_words) &&
           lay_seam_word(attempt, ROLE_IDIOM))
        continue;
    return true;
}

bool first_words_lay(struct attempt *attempt)
{
    struct puzzle_plan *plan = attempt->plan;
    /* A loop of one lap needs the middle row, which the usual lattice of these widths lacks. */
    bool needs_middle = plan->request->loop_word && plan->strip.width % 4 == 3;
    bool has_tried_two_laps = attempt->number >= ATTEMPTS_AT_TWO_LAPS || plan->strip.length > 10;
    set_lanes(attempt, needs_middle && has_tried_two_laps && attempt->number % 3);
    layout_truncate(&attempt->layout, 0);
    return lay_words(attempt);
}
