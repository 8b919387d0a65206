#include "engine/crossword/words/bank.h"

#include "engine/base/alloc.h"
#include "engine/base/embedded.h"
#include "engine/base/random.h"
#include "engine/crossword/words/kinship.h"

#include <string.h>
#include <utf8proc.h>

const char *const crossword_language_names[] = {"en", "zh", NULL};
const char *const crossword_difficulty_names[] = {"medium", "easy", "hard", NULL};

/* By language. Their columns are described in tools/lexicon/table.ts. */
extern const struct embedded_file crossword_lexicon_files[];

enum {
    LEVELS = 4,
    BYTES_PER_LINE = 64,
    MERIT_OF_USERS = 90,
    MERIT_UNCLUED = 20,
    PLURAL_PENALTY = 4,
    LONGEST_OBSCURE = 8,
    WORDPLAY_BONUS = 4,
    LONGEST_WITH_WORDPLAY = 8,
};

/* By difficulty, by whether the word has a clue of our own, and by level. 0 leaves it out. */
static const uint8_t merits[][2][LEVELS] = {
    [CROSSWORD_EASY] = {{42, 32, 8, 0}, {84, 78, 44, 0}},
    [CROSSWORD_MEDIUM] = {{40, 36, 26, 4}, {80, 80, 68, 62}},
    [CROSSWORD_HARD] = {{30, 38, 40, 28}, {66, 78, 84, 84}},
};

static unsigned places_of_list(const struct word_sources *sources, enum crossword_list list)
{
    unsigned seam = sources->lists[LIST_SEAM] ? 0 : PLACE_SEAM;
    const unsigned places[] = {PLACE_ACROSS | PLACE_DOWN | seam, PLACE_ACROSS | seam, PLACE_DOWN,
                               PLACE_SEAM};
    return sources->lists[list] ? places[list] : 0;
}

unsigned bank_built_in_places(const struct word_sources *sources)
{
    unsigned places = PLACE_ANY;
    for (enum crossword_list list = 0; sources->lists_are_vocabulary && list < LIST_COUNT; list++)
        places &= ~places_of_list(sources, list);
    return places;
}

static void add_list(const struct vocabulary *list, unsigned places, struct vocabulary *bank)
{
    vocabulary_reserve(bank, list->count);
    for (const struct word *given = list->words; given < list->words + list->count; given++) {
        bool is_new;
        struct word *word = vocabulary_enter(bank, given->letters, given->length, &is_new);
        word->places |= (uint8_t)places;
        if (word_has_clue(word))
            continue;
        word->clues = given->clues;
        word->enumeration = given->enumeration;
        word->own_clues = word_has_clue(word);
        word->merit = given->merit;
    }
}

/* Reads a line of a built-in table, whose answer goes to `letters`. */
static struct word read_line(const char *at, uint32_t *letters)
{
    struct word word = {letters};
    while (*at != '\t' && word.length < CROSSWORD_MAX_ENTRY) {
        utf8proc_int32_t letter = (unsigned char)*at;
        at += letter < 0x80 ? 1 : utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &letter);
        letters[word.length++] = (uint32_t)letter;
    }
    word.level = (uint8_t)(at[1] - '0');
    word.enumeration = at + 3;
    for (at = strchr(word.enumeration, '\t') + 1; *at != '\t'; at++)
        word.own_clues = (uint8_t)(word.own_clues * 10 + *at - '0');
    word.clues = strchr(at + 1, '\t') + 1;
    word.hard_clue_size = (uint8_t)(word.clues - at - 2);
    return word;
}

/* An S at the end crosses so easily that such words would crowd out the others. */
static bool looks_plural(const struct word *word)
{
    return word->length > 3 && word->letters[word->length - 1] == 'S' &&
           word->letters[word->length - 2] != 'S' && !word_is_phrase(word);
}

static uint8_t merit_of(const struct word_sources *sources, const struct word *word)
{
    if (sources->avoids_obscure_words && word->level == LEVELS && !word->own_clues &&
        word->length <= LONGEST_OBSCURE)
        return 0;
    int merit = merits[sources->difficulty][word->own_clues > 0][word->level - 1];
    /* What makes an English puzzle hard is above all its clues. */
    if (sources->difficulty == CROSSWORD_HARD && sources->language == CROSSWORD_ENGLISH &&
        word->own_clues && word->length <= LONGEST_WITH_WORDPLAY)
        merit = word->hard_clue_size ? MAX_OF(merit, 78) + WORDPLAY_BONUS : merit * 2 / 3;
    return (uint8_t)(merit > PLURAL_PENALTY && looks_plural(word) ? merit - PLURAL_PENALTY : merit);
}

static bool is_in_share(const struct word_share *share, const struct word *word)
{
    uint64_t lot = random_mix(kinship_hash(word->letters, word->length) ^ share->salt);
    return (int)(lot % (uint64_t)share->shares) == share->number &&
           !vocabulary_find(share->except, word->letters, word->length);
}

static void add_built_in(const struct word_sources *sources, struct vocabulary *bank)
{
    const struct embedded_file *table = &crossword_lexicon_files[sources->language];
    unsigned places = bank_built_in_places(sources);
    if (places)
        vocabulary_reserve(bank, (size_t)(table->end - table->start) / BYTES_PER_LINE);
    for (const char *line = table->start; *line; line = strchr(line, '\n') + 1) {
        uint32_t letters[CROSSWORD_MAX_ENTRY];
        struct word known = read_line(line, letters);
        known.merit = merit_of(sources, &known);
        if (sources->share && !(known.merit && is_in_share(sources->share, &known)))
            continue;
        bool is_new = false;
        struct word *word = places && known.merit
                                ? vocabulary_enter(bank, letters, known.length, &is_new)
                                : vocabulary_find(bank, letters, known.length);
        if (is_new) {
            known.letters = word->letters;
            known.places = (uint8_t)places;
            *word = known;
        } else if (word && !word_has_clue(word)) {
            word->clues = known.clues;
            word->own_clues = known.own_clues;
            word->hard_clue_size = known.hard_clue_size;
            word->enumeration = word_is_phrase(word) ? word->enumeration : known.enumeration;
        }
    }
}

void bank_gather(const struct word_sources *sources, struct vocabulary *bank)
{
    for (enum crossword_list list = 0; list < LIST_COUNT; list++)
        if (sources->lists[list])
            add_list(sources->lists[list], places_of_list(sources, list), bank);
    size_t users = bank->count;
    add_built_in(sources, bank);
    for (size_t i = 0; i < users; i++) {
        struct word *word = &bank->words[i];
        if (!sources->lists_are_vocabulary)
            word->merit = (uint8_t)(MERIT_OF_USERS + word->merit / 10);
        else if (word_has_clue(word))
            word->merit = (uint8_t)((word->own_clues ? 40 : 25) + word->merit * 3 / 5);
        else
            word->merit = (uint8_t)(1 + word->merit * MERIT_UNCLUED / MERIT_MAX);
    }
}
