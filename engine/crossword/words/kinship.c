#include "engine/crossword/words/kinship.h"

#include "engine/base/alloc.h"
#include "engine/crossword/grid/puzzle.h"

#include <string.h>
#include <utf8proc.h>

enum { SHORTEST_STEM = 3 };

/* The length that is left without the first of `endings` that the word has. */
static int cut_ending(const uint32_t *letters, int length, const char *const *endings)
{
    for (; *endings; endings++) {
        int size = (int)strlen(*endings), same = 0;
        if (length - size < SHORTEST_STEM)
            continue;
        while (same < size && letters[length - size + same] == (uint32_t)(*endings)[same])
            same++;
        if (same == size)
            return length - size;
    }
    return length;
}

uint64_t kinship_family(const uint32_t *letters, int length)
{
    static const char *const plural[] = {"S", NULL}, *const silent[] = {"E", NULL};
    static const char *const endings[] = {"ING", "EST", "NESS", "ED", "ER", "LY", NULL};
    if (length < 2 || letters[length - 2] != 'S')
        length = cut_ending(letters, length, plural);
    length = cut_ending(letters, cut_ending(letters, length, endings), silent);
    if (length > SHORTEST_STEM && letters[length - 1] == letters[length - 2])
        length--;
    uint32_t last = letters[length - 1] == 'I' ? 'Y' : letters[length - 1];
    return kinship_hash(letters, length - 1) + last;
}

uint64_t kinship_mirror(const uint32_t *letters, int length)
{
    uint32_t reversed[CROSSWORD_MAX_ENTRY];
    for (int i = 0; i < length; i++)
        reversed[i] = letters[length - 1 - i];
    return kinship_hash(letters, length) + kinship_hash(reversed, length);
}

bool kinship_is_reversal(const uint32_t *a, const uint32_t *b, int length)
{
    for (int i = 0; i < length; i++)
        if (a[i] != b[length - 1 - i])
            return false;
    return true;
}

bool kinship_is_periodic(const uint32_t *letters, int length)
{
    for (int period = 1; period <= length / 2; period++)
        if (length % period == 0 &&
            memcmp(letters, letters + period, (size_t)(length - period) * sizeof *letters) == 0)
            return true;
    return false;
}

/* Reads one character and gives its capital, or 0 if it is no letter. */
static uint32_t read_letter(const char **at, const char *end)
{
    utf8proc_int32_t code = (unsigned char)**at;
    if (code < 0x80) {
        ++*at;
        return (unsigned)((code | 0x20) - 'a') < 26 ? (uint32_t)code & ~0x20u : 0;
    }
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)*at, end - *at, &code);
    *at += MAX_OF(size, 1);
    return size > 0 && crossword_is_letter((uint32_t)code) ? (uint32_t)utf8proc_toupper(code) : 0;
}

static bool answer_starts_at(const char *at, const char *end, const uint32_t *letters, int length)
{
    for (int matched = 0; matched < length;) {
        if (at == end)
            return false;
        uint32_t letter = read_letter(&at, end);
        if (letter && letter != letters[matched++])
            return false;
    }
    return at == end || crossword_is_syllable(letters[0]) || !read_letter(&at, end);
}

bool kinship_clue_holds(const char *clue, int size, const uint32_t *letters, int length)
{
    const char *end = clue + size;
    for (uint32_t before = 0; clue < end;) {
        const char *start = clue;
        uint32_t letter = read_letter(&clue, end);
        if (letter == letters[0] && (!before || crossword_is_syllable(letter)) &&
            answer_starts_at(start, end, letters, length))
            return true;
        before = letter;
    }
    return false;
}
