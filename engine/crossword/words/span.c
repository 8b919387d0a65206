#include "engine/crossword/words/span.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/crossword/grid/puzzle.h"

#include <strings.h>
#include <utf8proc.h>

enum { LONGEST_NUMBER = 40, FIRST_WIDE = 0xff01, LAST_WIDE = 0xff5e };

uint32_t span_take(struct span *span)
{
    if (!span->size)
        return 0;
    utf8proc_int32_t code = (unsigned char)*span->text;
    utf8proc_ssize_t size = code < 0x80 ? 1
                                        : utf8proc_iterate((const utf8proc_uint8_t *)span->text,
                                                           (utf8proc_ssize_t)span->size, &code);
    size = MAX_OF(size, 1);
    *span = (struct span){span->text + size, span->size - (size_t)size};
    return (uint32_t)code;
}

static struct span last_character(struct span span)
{
    const char *end = span_end(span), *at = end;
    while (at > span.text && (*--at & 0xc0) == 0x80)
        continue;
    return (struct span){at, (size_t)(end - at)};
}

bool character_is_in(uint32_t character, const char *set)
{
    if (character < 0x80)
        return character && strchr(set, (int)character);
    for (struct span rest = span_of(set); rest.size;)
        if (span_take(&rest) == character)
            return true;
    return false;
}

bool character_is_space(uint32_t character)
{
    return character < 0x80
               ? character && character <= ' '
               : utf8proc_category((utf8proc_int32_t)character) == UTF8PROC_CATEGORY_ZS;
}

struct span span_trimmed(const char *start, const char *end)
{
    struct span span = {start, (size_t)(end - start)};
    for (struct span rest = span; character_is_space(span_take(&rest));)
        span = rest;
    for (struct span last; character_is_space(span_first(last = last_character(span)));)
        span.size -= last.size;
    return span;
}

bool span_ends_with_any(struct span span, const char *set)
{
    return character_is_in(span_first(last_character(span)), set);
}

bool span_is_any(struct span span, const char *list)
{
    for (size_t size; *list; list += size + (list[size] == '|')) {
        size = strcspn(list, "|");
        if (size == span.size && strncasecmp(list, span.text, size) == 0)
            return true;
    }
    return false;
}

bool span_to_number(struct span span, int *number)
{
    char plain[LONGEST_NUMBER + 1], *end;
    size_t size = 0;
    for (uint32_t sign; (sign = span_take(&span));) {
        sign -= sign >= FIRST_WIDE && sign <= LAST_WIDE ? FIRST_WIDE - '!' : 0;
        if (size == LONGEST_NUMBER || !character_is_in(sign, "0123456789+-.,eE"))
            return false;
        plain[size++] = (char)(sign == ',' ? '.' : sign);
    }
    plain[size] = '\0';
    double value = strtod(plain, &end);
    *number = (int)MAX_OF(-1e9, MIN_OF(value, 1e9));
    return size && !*end;
}

bool span_has_letter(struct span span)
{
    while (span.size)
        if (crossword_is_letter(span_take(&span)))
            return true;
    return false;
}

int span_half_words(struct span span)
{
    int halves = 0;
    for (bool is_in_word = false; span.size;) {
        uint32_t character = span_take(&span);
        if (character_is_space(character)) {
            is_in_word = false;
        } else if (crossword_is_letter(character)) {
            halves += crossword_is_syllable(character) ? 1 : is_in_word ? 0 : 2;
            is_in_word = !crossword_is_syllable(character);
        }
    }
    return halves;
}

void span_copy_printable(struct span span, char *target, size_t size)
{
    size_t kept = MIN_OF(span.size, size - 1);
    while (kept && kept < span.size && (span.text[kept] & 0xc0) == 0x80)
        kept--;
    for (size_t i = 0; i < kept; i++)
        target[i] = (unsigned char)span.text[i] < ' ' ? ' ' : span.text[i];
    target[kept] = '\0';
    text_make_printable(target);
}
