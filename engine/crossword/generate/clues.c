/* Picks a clue for each answer. */
#include "engine/base/alloc.h"
#include "engine/crossword/generate/plan.h"
#include "engine/crossword/words/glossary.h"
#include "engine/crossword/words/kinship.h"

#include <string.h>

/* What is held against a clue. Chance breaks ties. */
enum { DERIVED = 30, HOLDS_SHORT_ANSWER = 10, HOLDS_ANSWER = 50, REPEATED = 80, CHANCE = 8 };

static int rate_clue(const struct crossword *puzzle, const struct word *const *words,
                     const char *clue, size_t size)
{
    int flaws = 0;
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        const struct word *word = words[i];
        const char *other = puzzle->entries[i].clue;
        if (kinship_clue_holds(clue, (int)size, word->letters, word->length))
            flaws += word->length > 3 || crossword_is_syllable(word->letters[0])
                         ? HOLDS_ANSWER
                         : HOLDS_SHORT_ANSWER;
        if (other && strlen(other) == size && memcmp(other, clue, size) == 0)
            flaws += REPEATED;
    }
    return flaws;
}

/* For a user's word that has no clue anywhere. */
static void write_anagram(struct puzzle_plan *plan, const struct word *word, struct buffer *text)
{
    uint32_t letters[CROSSWORD_MAX_ENTRY];
    size_t size = word->length * sizeof *letters;
    memcpy(letters, word->letters, size);
    for (int tries = 0; tries < 64 && memcmp(letters, word->letters, size) == 0; tries++) {
        for (uint32_t i = 1; i < word->length; i++) {
            uint32_t other = random_below(&plan->random, i + 1), letter = letters[i];
            letters[i] = letters[other];
            letters[other] = letter;
        }
    }
    bool is_chinese = plan->request->words.language == CROSSWORD_CHINESE;
    buffer_append_text(text, is_chinese ? "重新排列：" : "Anagram of ");
    for (int i = 0; i < word->length; i++)
        crossword_append_cell(text, letters[i]);
}

/* A user's own words are there to be learned, so their clues stay plain. */
static bool takes_wordplay(struct puzzle_plan *plan, const struct word *word)
{
    static const int percents[] = {
        [CROSSWORD_EASY] = 0, [CROSSWORD_MEDIUM] = 30, [CROSSWORD_HARD] = 100};
    const struct crossword_request *request = plan->request;
    int percent =
        request->wordplay_percent ? request->wordplay_percent : percents[request->words.difficulty];
    return word->hard_clue_size && !word_is_users(word) &&
           (int)random_below(&plan->random, 100) < percent;
}

static char *pick_clue(struct puzzle_plan *plan, const struct crossword *puzzle,
                       const struct word *const *words, const struct word *word)
{
    struct word defined = *word;
    if (!word_has_clue(word) && plan->request->words.language == CROSSWORD_ENGLISH) {
        defined.clues = glossary_define(word, &plan->bank);
        word = &defined;
    }
    const char *clue = NULL, *best = NULL;
    size_t size = 0, best_size = 0;
    for (int number = 0, least = INT32_MAX; word_next_clue(word, &clue, &size); number++) {
        /* Derived clues come with the most frequent sense first. */
        int flaws = rate_clue(puzzle, words, clue, size) +
                    (number < word->own_clues ? (int)random_below(&plan->random, CHANCE)
                                              : DERIVED + number);
        if (flaws < least)
            best = clue, best_size = size, least = flaws;
    }
    if (takes_wordplay(plan, word) &&
        rate_clue(puzzle, words, word_hard_clue(word), word->hard_clue_size) < HOLDS_ANSWER)
        best = word_hard_clue(word), best_size = word->hard_clue_size;
    struct buffer text = {0};
    if (best)
        buffer_append(&text, best, best_size);
    else
        write_anagram(plan, word, &text);
    return text.data;
}

void make_clues(struct puzzle_plan *plan, struct crossword *puzzle)
{
    const struct word **words = xcalloc(puzzle->entry_count, sizeof *words);
    for (size_t i = 0; i < puzzle->entry_count; i++)
        words[i] = plan_word_of(plan, puzzle, &puzzle->entries[i]);
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        puzzle->entries[i].clue = pick_clue(plan, puzzle, words, words[i]);
        word_copy_enumeration(words[i], &puzzle->entries[i]);
    }
    free(words);
}
