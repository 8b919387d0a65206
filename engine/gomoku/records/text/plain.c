#include "engine/gomoku/records/text/plain.h"

#include "engine/base/alloc.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

enum { ELLIPSIS = 0x2026, DOS_END_OF_FILE = 0x1a };

/* The ASCII that a keyboard, an input method or a word processor meant by `code`, or 0. */
static char plain_form(int code)
{
    if (code >= 0xff01 && code <= 0xff5e)
        return (char)(code - 0xff00 + ' ');
    if (code == 0xa0 || code == 0x3000 || code == 0xfeff || code == 0x202f ||
        code == DOS_END_OF_FILE || (code >= 0x2000 && code <= 0x200f))
        return ' ';
    if (code == '\r' || code == 0x2028 || code == 0x2029)
        return '\n';
    if ((code >= 0x2010 && code <= 0x2015) || code == 0x2192 || code == 0x2212)
        return '-';
    if (code >= 0x2018 && code <= 0x201f)
        return '"';
    if (code == 0x3001 || code == 0x2022 || code == 0xb7)
        return ',';
    if (code == 0x3002 || code == ELLIPSIS)
        return '.';
    if (code == 0x3010 || code == 0x3011)
        return code == 0x3010 ? '[' : ']';
    return code == 0xd7 ? 'x' : '\0';
}

struct plain_text plain_text_of(const char *source)
{
    size_t size = strlen(source), end = 0;
    struct plain_text plain = {xmalloc(size + 1), source, xcalloc(size + 1, sizeof(uint32_t))};
    for (size_t at = 0; at < size;) {
        utf8proc_int32_t code;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)source + at,
                                                   (utf8proc_ssize_t)(size - at), &code);
        char form = plain_form(code);
        for (int copies = code == ELLIPSIS ? 3 : 1; copies; copies--) {
            plain.offsets[end] = (uint32_t)at;
            plain.text[end++] = (char)(form ? form : source[at]);
        }
        at += form ? (size_t)length + (code == '\r' && source[at + 1] == '\n') : 1;
    }
    plain.offsets[end] = (uint32_t)size;
    plain.text[end] = '\0';
    return plain;
}

void plain_text_free(struct plain_text *plain)
{
    free(plain->text);
    free(plain->offsets);
}

char *plain_text_quote(const struct plain_text *plain, const char *start, const char *end)
{
    while (start < end && isspace((unsigned char)*start))
        start++;
    while (start < end && isspace((unsigned char)end[-1]))
        end--;
    size_t from = plain->offsets[start - plain->text];
    size_t size = plain->offsets[end - plain->text] - from;
    char *copy = xmemdup(plain->source + from, size + 1);
    copy[size] = '\0';
    return copy;
}
