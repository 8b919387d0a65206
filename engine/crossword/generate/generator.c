/* Checks that a request can be met, picks the way to make it, and explains a failure. */
#include "engine/crossword/generate/generator.h"

#include "engine/base/alloc.h"
#include "engine/crossword/generate/layout.h"
#include "engine/crossword/generate/plan.h"
#include "engine/crossword/words/kinship.h"

const char *const crossword_style_names[] = {"lattice", "full", NULL};

/* A pattern can be filled only from a vocabulary of this many words, in an alphabet this small. */
enum { PATTERN_MIN_WORDS = 1500, PATTERN_MAX_ALPHABET = 100 };
/* Of its cells, the most that a pattern can be expected to give to the user's words. */
enum { PATTERN_USERS_PERCENT = 35 };

#define refuse(err, field, ...)                                                                    \
    (error_format(err, ERR_INVALID, "cannot_generate", __VA_ARGS__), error_blame(err, field))

struct grid_counts {
    size_t across, down, seam;
    int longest_seam;
    bool has_long, has_loop, has_bent;
};

static struct grid_counts take_census(struct puzzle_plan *plan)
{
    struct grid_counts census = {0};
    int length = plan->strip.length;
    for (struct word *word = plan->bank.words; word < plan->bank.words + plan->bank.count; word++) {
        /* A palindrome is its own reversal, which a strict reader would call a repeat. */
        if (!word_is_users(word) && kinship_is_reversal(word->letters, word->letters, word->length))
            word->places = 0;
        census.across += (word->places & PLACE_ACROSS) != 0;
        census.down += word->places & PLACE_DOWN && word->length <= plan->strip.width;
        if (!(word->places & PLACE_SEAM))
            continue;
        census.seam += word->length < 2 * length;
        census.longest_seam = MAX_OF(census.longest_seam, word->length);
        census.has_long |= word->length > length && word->length < 2 * length;
        census.has_loop |= plan_word_can_loop(plan->strip, word);
        census.has_bent |= word->length >= SHORTEST_BENT;
    }
    return census;
}

static int count_special(const struct crossword_request *request)
{
    return request->long_word + request->loop_word + request->bent_entries;
}

static bool check_seam_words(const struct crossword_request *request, struct strip strip,
                             struct error *err)
{
    int rows = plan_seam_rows(strip, request->style);
    /* A loop of two laps takes both rows of its track, and is also the long word. */
    int special = count_special(request) - (request->long_word && request->loop_word);
    if (request->style == CROSSWORD_FULL && strip.width < CROSSWORD_FULL_MIN_WIDTH)
        return refuse(err, "width", "style full needs a width of %d or more",
                      CROSSWORD_FULL_MIN_WIDTH);
    if (request->seam_words > rows)
        return refuse(err, "seam_words",
                      "a width of %d carries at most %d seam words in this style; lower seam_words "
                      "or raise width",
                      strip.width, rows);
    if (request->seam_words && request->seam_words < special)
        return refuse(
            err, "seam_words",
            "long, loop and bent entries all cross the seam; raise seam_words to %d or more",
            special);
    /* A bent entry comes down to its row, so the top row carries none. */
    if (special > rows || request->bent_entries >= rows)
        return refuse(err, "bent_entries",
                      "a width of %d carries at most %d bent entries beside the other requests; "
                      "lower bent_entries or raise width",
                      strip.width, MIN_OF(rows - 1, rows - special + request->bent_entries));
    return true;
}

static bool check_words(const struct puzzle_plan *plan, const struct grid_counts *census,
                        struct error *err)
{
    const struct crossword_request *request = plan->request;
    if (!census->down)
        return refuse(
            err, "width",
            "no word is short enough to go down; raise width, or add words of up to %d letters",
            plan->strip.width);
    if (!census->seam && !(request->loop_word && census->has_loop))
        return refuse(
            err, "words",
            "no word fits across the seam; add words of fewer than %d letters, or raise length",
            2 * plan->strip.length);
    if (request->seam_words > (int)census->seam + request->loop_word)
        return refuse(err, "seam_words",
                      "only %zu words may cross the seam; lower seam_words or add words",
                      census->seam);
    if (request->long_word && !census->has_long)
        return refuse(err, "length",
                      "long_word needs an answer longer than the strip, and the longest has %d "
                      "letters; lower length or add one",
                      census->longest_seam) ||
               error_cause(err, "long_word");
    if (request->loop_word && !census->has_loop)
        return refuse(err, "length",
                      "loop_word needs an answer of twice length letters, or of length letters "
                      "with an odd "
                      "width, and the longest has %d; change length or width, or add one",
                      census->longest_seam) ||
               error_cause(err, "loop_word");
    if (request->bent_entries && !census->has_bent)
        return refuse(err, "bent_entries",
                      "bent_entries needs answers of %d letters or more; set it to 0 or add some",
                      SHORTEST_BENT);
    return true;
}

static bool can_fill_patterns(const struct puzzle_plan *plan, const struct grid_counts *census)
{
    bool has_built_in = bank_built_in_places(&plan->request->words) & PLACE_DOWN;
    if (has_built_in && plan->request->words.language == CROSSWORD_CHINESE)
        return false;
    return census->across >= PATTERN_MIN_WORDS &&
           (has_built_in || (census->down >= PATTERN_MIN_WORDS / 10 &&
                             plan->index->alphabet_size <= PATTERN_MAX_ALPHABET));
}

/* A third of the across entries that such a grid will have; two or three for a beginner. */
static int default_seam_words(const struct puzzle_plan *plan, const struct grid_counts *census)
{
    const struct crossword_request *request = plan->request;
    int rows = plan_seam_rows(plan->strip, request->style);
    int across = rows * plan->strip.length * 10 / (request->style == CROSSWORD_FULL ? 54 : 68);
    /* The shortest strips have almost no grids with a single one. */
    int fewest = plan->strip.length < 8 ? 2 : 1;
    int wanted = MAX_OF(fewest, (MIN_OF(across, (int)plan->bank.count / 2) + 1) / 3);
    if (request->words.difficulty == CROSSWORD_EASY)
        wanted = MAX_OF(2, MIN_OF(wanted, 3));
    /* A loop or a long word may fill both rows of its track. */
    int room = rows - request->loop_word - request->long_word;
    /* The two columns at the seam need blocks too, or their down words grow too long. */
    room -= request->style == CROSSWORD_FULL && rows > CROSSWORD_FULL_MIN_WIDTH ? rows / 4 : 0;
    return MAX_OF(MAX_OF(1, MIN_OF(MIN_OF(wanted, room), (int)census->seam)),
                  MIN_OF(count_special(request), rows));
}

bool explain_failure(const struct puzzle_plan *plan, struct error *err)
{
    const struct crossword_request *request = plan->request;
    const struct {
        bool applies;
        const char *field, *advice;
    } suspects[] = {
        {request->style == CROSSWORD_FULL, "style", "use style lattice or a smaller size"},
        {request->loop_word, "loop_word",
         "turn loop_word off, or use a shorter length with a width of 5, 9 or 13"},
        {request->bent_entries > 0, "bent_entries", "lower bent_entries or raise width"},
        {request->long_word, "long_word", "turn long_word off or lower length"},
        {request->seam_words > 0, "seam_words", "lower seam_words"},
        {plan->users_words > 0, "words", "add words that share letters with these, or raise width"},
        {budget_is_spent(plan->budget), "seconds", "lower length"},
        {true, "seed", "change seed"},
    };
    size_t at = 0;
    while (!suspects[at].applies)
        at++;
    return refuse(err, suspects[at].field, "no puzzle was found%s %s",
                  budget_is_spent(plan->budget) ? " in time; raise seconds, or" : ";",
                  suspects[at].advice);
}

static bool is_sized_by_words(const struct crossword_request *request)
{
    return !request->strip.length || !request->strip.width;
}

bool make_grid(struct puzzle_plan *plan, struct crossword *puzzle, struct error *err)
{
    const struct crossword_request *request = plan->request;
    struct grid_counts census = take_census(plan);
    puzzle->strip = plan->strip;
    if (!check_seam_words(request, plan->strip, err) || !check_words(plan, &census, err))
        return false;
    bool has_patterns = can_fill_patterns(plan, &census),
         is_full = request->style == CROSSWORD_FULL;
    if (is_full && !has_patterns)
        return refuse(err, "style",
                      "style full needs thousands of words in an alphabet; use style lattice");
    plan->seam_words =
        request->seam_words ? request->seam_words : default_seam_words(plan, &census);
    /* A pattern is denser, but growth holds twice as many of the user's words. */
    bool wants_all =
        is_sized_by_words(request) && !is_full && plan->users_words < PATTERN_MIN_WORDS;
    bool is_crowded = wants_all && 100 * plan->users_letters >
                                       PATTERN_USERS_PERCENT * (size_t)strip_cells(plan->strip);
    bool may_grow = !is_full && (!has_patterns || wants_all || request->words.lists_are_vocabulary);
    bool made = has_patterns && !is_crowded && make_by_pattern(plan, puzzle);
    if (may_grow &&
        (!made || (wants_all && plan_count_users_words(plan, puzzle) < plan->users_words)))
        made = make_by_growth(plan, NULL, puzzle);
    if (!made)
        return explain_failure(plan, err);
    return !plan->users_words || plan_count_users_words(plan, puzzle) ||
           refuse(err, "words",
                  "none of the words could be crossed with built-in ones; change language or "
                  "the size, or set words_as to vocabulary");
}

bool crossword_generate(const struct crossword_request *request, const struct budget *budget,
                        struct crossword *puzzle, struct error *err)
{
    struct crossword_progress unwatched = {0};
    struct puzzle_plan plan = {request, budget, request->strip,
                               .random = random_from_text(request->seed),
                               .progress = request->progress ? request->progress : &unwatched};
    /* Otherwise one seed would open every size with the same word. */
    plan.random.state[0] ^=
        random_mix((uint64_t)request->strip.length << 8 | (uint64_t)request->strip.width);
    struct word_sources sources = request->words;
    sources.avoids_obscure_words = true;
    bank_gather(&sources, &plan.bank);
    plan_index_words(&plan);
    const char *side = request->strip.length ? "width" : "length";
    bool made = !is_sized_by_words(request) ? make_grid(&plan, puzzle, err)
                : plan.users_words
                    ? make_in_any_size(&plan, puzzle, err)
                    : error_field(err, side, "%s is required without a list of words", side) ||
                          error_cause(err, "required");
    if (made)
        make_clues(&plan, puzzle);
    word_index_destroy(plan.index);
    vocabulary_free(&plan.bank);
    return made;
}
