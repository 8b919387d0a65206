#include "engine/crossword/generate/plan.h"

#include "engine/crossword/words/kinship.h"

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
