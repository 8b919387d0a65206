/* Stretches of text, for the readers of patterns and of rule files. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct line {
    const char *start, *end;
};

static inline bool line_is_empty(struct line line)
{
    return line.start == line.end;
}

static inline size_t line_length(struct line line)
{
    return (size_t)(line.end - line.start);
}

static inline bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static inline bool is_blank(char character)
{
    return character == ' ' || character == '\t' || character == '\f' || character == '\v';
}

struct line line_trimmed(struct line line);
/* Takes the first line off `text`, and returns it trimmed. */
struct line line_split_off(struct line *text);
/* All that comes before the first of the `characters`, trimmed. */
struct line line_before(struct line line, const char *characters);
bool line_has_any(struct line line, const char *characters);
bool line_has_only(struct line line, const char *characters);
/* NULL if it is not there. */
const char *line_find(struct line line, const char *text);

/* These consume what they match, and the blank space after it. Words match in either case. */
bool line_take(struct line *line, const char *word);
/* The same, unless the word goes on. */
bool line_take_whole(struct line *line, const char *word);
bool line_take_integer(struct line *line, int64_t *value);
