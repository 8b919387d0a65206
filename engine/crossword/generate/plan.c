#include "engine/crossword/generate/plan.h"

#include "engine/base/alloc.h"
#include "engine/crossword/words/kinship.h"

static size_t count_crossable(const struct puzzle_plan *plan)
{
    /* By letter: its one word, or `several`. */
    const struct word **holders = xcalloc((size_t)plan->index->alphabet_size + 1, sizeof *holders);
    const struct word *words = plan->bank.words, *several = words + plan->bank.count;
    for (const struct word *word = words; word < several; word++) {
        for (int i = 0; i < word->length; i++) {
            const struct word **holder = &holders[word_index_code(plan->index, word->letters[i])];
            *holder = !*holder || *holder == word ? word : several;
        }
    }
    size_t count = 0;
    for (const struct word *word = words; word < words + plan->users_words; word++) {
        int i = 0;
        while (i < word->length &&
               holders[word_index_code(plan->index, word->letters[i])] != several)
            i++;
        count += i < word->length;
    }
    free(holders);
    return count;
}

void plan_index_words(struct puzzle_plan *plan)
{
    for (const struct word *word = plan->bank.words;
         plan->users_words < plan->bank.count && word_is_users(word) && word->places; word++) {
        plan->users_words++;
        plan->users_letters += word->length;
    }
    plan->index = word_index_create(&plan->bank, &plan->random);
    plan->users_crossable = plan->users_words ? count_crossable(plan) : 0;
}

bool plan_word_can_loop(struct strip strip, const struct word *word)
{
    return (word->length == 2 * strip.length ||
            (word->length == strip.length && strip.width % 2)) &&
           !kinship_is_periodic(word->letters, word->length);
}

const struct word *plan_word_of(const struct puzzle_plan *plan, const struct crossword *puzzle,
                                const struct crossword_entry *entry)
{
    uint32_t letters[CROSSWORD_MAX_ENTRY];
    crossword_read_answer(puzzle, entry, letters);
    return vocabulary_find(&plan->bank, letters, entry->count);
}

size_t plan_count_users_words(const struct puzzle_plan *plan, const struct crossword *puzzle)
{
    size_t count = 0;
    for (size_t i = 0; i < puzzle->entry_count; i++)
        count += word_is_users(plan_word_of(plan, puzzle, &puzzle->entries[i]));
    return count;
}
