#include "engine/life/formats/line.h"

#include <string.h>
#include <strings.h>

struct line line_trimmed(struct line line)
{
    while (line.start < line.end && is_blank(*line.start))
        line.start++;
    while (line.start < line.end && is_blank(line.end[-1]))
        line.end--;
    return line;
}

bool line_has_any(struct line line, const char *characters)
{
    for (; *characters; characters++)
        if (memchr(line.start, *characters, (size_t)(line.end - line.start)))
            return true;
    return false;
}

bool line_has_only(struct line line, const char *characters)
{
    for (; line.start < line.end; line.start++)
        if (!*line.start || !strchr(characters, *line.start))
            return false;
    return true;
}

bool line_take(struct line *line, const char *word)
{
    size_t length = strlen(word);
    if ((size_t)(line->end - line->start) < length || strncasecmp(line->start, word, length) != 0)
        return false;
    *line = line_trimmed((struct line){line->start + length, line->end});
    return true;
}

bool line_take_integer(struct line *line, int64_t *value)
{
    const char *at = line->start;
    bool negative = at < line->end && *at == '-';
    at += at < line->end && (*at == '-' || *at == '+');
    if (at == line->end || !is_digit(*at))
        return false;
    for (*value = 0; at < line->end && is_digit(*at); at++)
        if (__builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, *at - '0', value))
            return false;
    *value = negative ? -*value : *value;
    *line = line_trimmed((struct line){at, line->end});
    return true;
}

bool line_take_whole(struct line *line, const char *word)
{
    size_t length = strlen(word);
    return (line_length(*line) <= length || is_blank(line->start[length])) && line_take(line, word);
}

struct line line_split_off(struct line *text)
{
    const char *start = text->start, *newline = memchr(start, '\n', line_length(*text));
    text->start = newline ? newline + 1 : text->end;
    return line_trimmed((struct line){start, newline ? newline : text->end});
}

struct line line_before(struct line line, const char *characters)
{
    for (; *characters; characters++) {
        const char *found = memchr(line.start, *characters, line_length(line));
        line.end = found ? found : line.end;
    }
    return line_trimmed(line);
}

const char *line_find(struct line line, const char *text)
{
    return memmem(line.start, line_length(line), text, strlen(text));
}
