#include "engine/crossword/fill/index.h"

#include "engine/base/alloc.h"
#include "engine/crossword/bits.h"

#include <string.h>

enum { RANKS = 256, MERIT_NOISE = 8 };

static void find_alphabet(struct word_index *index, const struct vocabulary *vocabulary)
{
    const struct word *words = vocabulary->words;
    size_t beyond_ascii = vocabulary->has_letter[ASCII_SIZE] ? vocabulary->count : 0;
    index->code_count = ASCII_SIZE;
    for (size_t i = 0; i < beyond_ascii; i++)
        for (int k = 0; k < words[i].length; k++)
            index->code_count = MAX_OF(index->code_count, words[i].letters[k] + 1);
    index->codes = xcalloc(index->code_count, sizeof *index->codes);
    for (int letter = 0; letter < ASCII_SIZE; letter++)
        index->codes[letter] = vocabulary->has_letter[letter];
    for (size_t i = 0; i < beyond_ascii; i++)
        for (int k = 0; k < words[i].length; k++)
            index->codes[words[i].letters[k]] = 1;
    size_t capacity = 0, size = 0;
    for (uint32_t letter = 0; letter < index->code_count; letter++) {
        if (!index->codes[letter])
            continue;
        index->alphabet = xgrow(index->alphabet, &capacity, size + 1, sizeof letter);
        index->alphabet[size++] = letter;
        index->codes[letter] = (int)size;
    }
    index->alphabet_size = (int)size;
    for (index->digits = 1; size > (size_t)1 << 5 * index->digits;)
        index->digits++;
}

/* A counting sort by length and then by falling merit. */
static void shelve(struct word_index *index, const struct vocabulary *vocabulary,
                   struct random *shuffle)
{
    enum { KEYS = (CROSSWORD_MAX_ENTRY + 1) * RANKS };
    size_t count = vocabulary->count;
    uint32_t *ends = xcalloc(KEYS, sizeof *ends);
    uint16_t *keys = xcalloc(count + 1, sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        const struct word *word = &vocabulary->words[i];
        bool is_favoured = word->merit >= MERIT_FAVOURED;
        int noise = shuffle ? (int)random_below(shuffle, MERIT_NOISE) : 0;
        keys[i] = (uint16_t)((word->length + 1) * RANKS - 1 - is_favoured * RANKS / 2 -
                             word->merit - noise);
        ends[keys[i]]++;
        index->shelves[word->length].count++;
        index->shelves[word->length].favoured += is_favoured;
    }
    for (uint32_t key = 0, start = 0; key < KEYS; key++) {
        if (key % RANKS == 0)
            index->shelves[key / RANKS].words = index->words + start;
        start += ends[key];
        ends[key] = start - ends[key];
    }
    for (size_t i = 0; i < count; i++)
        index->words[ends[keys[i]]++] = &vocabulary->words[i];
    for (uint32_t key = 0, start = 0; shuffle && key < KEYS; start = ends[key++]) {
        for (uint32_t at = start + 1; at < ends[key]; at++) {
            uint32_t other = start + random_below(shuffle, at - start + 1);
            const struct word *word = index->words[at];
            index->words[at] = index->words[other];
            index->words[other] = word;
        }
    }
    free(keys);
    free(ends);
}

struct word_index *word_index_create(const struct vocabulary *vocabulary, struct random *shuffle)
{
    struct word_index *index = xcalloc(1, sizeof *index);
    index->words = xcalloc(vocabulary->count + 1, sizeof *index->words);
    find_alphabet(index, vocabulary);
    shelve(index, vocabulary, shuffle);
    return index;
}

void word_index_destroy(struct word_index *index)
{
    for (size_t length = 0; length < COUNT_OF(index->shelves); length++) {
        free(index->shelves[length].symbols);
        free(index->shelves[length].holders);
    }
    free(index->words);
    free(index->alphabet);
    free(index->codes);
    free(index);
}

static void index_block(const struct word_index *index, struct shelf *shelf, int length, int block)
{
    uint64_t holders[MAX_POSITIONS][SYMBOLS];
    memset(holders, 0, (size_t)shelf->positions * sizeof holders[0]);
    const int digits = index->digits, count = MIN_OF(64, shelf->count - 64 * block);
    for (int i = 0; i < count; i++) {
        size_t word = (size_t)block * 64 + (size_t)i;
        const uint32_t *letters = shelf->words[word]->letters;
        uint32_t *symbols = (uint32_t *)&shelf->symbols[word * (size_t)shelf->stride];
        for (int k = 0, position = 0; k < length; k++) {
            int code = word_index_code(index, letters[k]), digit = 0;
            do {
                symbols[position] = 1u << symbol_of(code, digit);
                holders[position++][symbol_of(code, digit)] |= (uint64_t)1 << i;
            } while (++digit < digits);
        }
    }
    for (int position = 0; position < shelf->positions; position++)
        for (int symbol = 0; symbol < SYMBOLS; symbol++)
            shelf->holders[(position * SYMBOLS + symbol) * shelf->blocks + block] =
                holders[position][symbol];
}

const struct shelf *word_index_shelf(struct word_index *index, int length)
{
    struct shelf *shelf = &index->shelves[length];
    if (shelf->holders)
        return shelf;
    int positions = shelf->positions = length * index->digits;
    int stride = shelf->stride = (positions + QUAD - 1) / QUAD;
    int blocks = shelf->blocks = (shelf->count + 63) / 64;
    shelf->symbols = xcalloc((size_t)shelf->count * (size_t)stride + 1, sizeof(quad));
    shelf->holders = xcalloc((size_t)positions * SYMBOLS * (size_t)blocks + 1, sizeof(uint64_t));
    for (int block = 0; block < shelf->blocks; block++)
        index_block(index, shelf, length, block);
    return shelf;
}

int word_index_match(struct word_index *index, const uint32_t *pattern, int length,
                     uint64_t *matches)
{
    const struct shelf *shelf = word_index_shelf(index, length);
    const uint64_t *rows[MAX_POSITIONS];
    int row_count = 0, count = 0;
    bool is_possible = true;
    for (int k = 0; k < length; k++) {
        if (pattern[k] == CROSSWORD_OPEN)
            continue;
        int code = word_index_code(index, pattern[k]);
        is_possible &= code >= 0;
        for (int digit = 0; digit < index->digits && is_possible; digit++)
            rows[row_count++] =
                shelf_holders(shelf, k * index->digits + digit, symbol_of(code, digit));
    }
    for (int block = 0; block < shelf->blocks; block++) {
        int left = shelf->count - block * 64;
        uint64_t bits = !is_possible ? 0 : left >= 64 ? UINT64_MAX : ((uint64_t)1 << left) - 1;
        for (int row = 0; row < row_count; row++)
            bits &= rows[row][block];
        count += bits_count(bits);
        if (matches)
            matches[block] = bits;
    }
    return count;
}
