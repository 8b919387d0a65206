/* A piece of UTF-8 text that is lent by a longer one, and what kind of thing it holds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct span {
    const char *text;
    size_t size;
};

static inline struct span span_of(const char *text)
{
    return (struct span){text, strlen(text)};
}

static inline const char *span_end(struct span span)
{
    return span.text + span.size;
}

/* The text from `start` to `end`, without the spaces of any kind around it. */
struct span span_trimmed(const char *start, const char *end);

/* Takes the first character off `span`. 0 if it is empty. */
uint32_t span_take(struct span *span);

/* The first character, or 0. */
static inline uint32_t span_first(struct span span)
{
    return span_take(&span);
}

/* Whether `character` is one of those in the UTF-8 string `set`. */
bool character_is_in(uint32_t character, const char *set);
bool character_is_space(uint32_t character);

bool span_ends_with_any(struct span span, const char *set);

/* Whether it is one of the words in `list`, which has "|" between them. ASCII's case is ignored. */
bool span_is_any(struct span span, const char *list);

/* Reads a number such as "50", "49,5", "5.0E+01" or "５０", without its fraction. */
bool span_to_number(struct span span, int *number);

bool span_has_letter(struct span span);

/* How long it is in half words: two for a word in an alphabet, and one for a Chinese character. */
int span_half_words(struct span span);

/* Copies as much as fits, as one printable line. */
void span_copy_printable(struct span span, char *target, size_t size);
