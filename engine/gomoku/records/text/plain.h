/* Text as it was meant: full-width and typographic characters as ASCII, and lines ended by "\n". */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct plain_text {
    char *text;
    const char *source;
    uint32_t *offsets; /* into `source`, for each byte of `text` and for its end */
};

/* `source` is UTF-8, and must outlast the result. */
struct plain_text plain_text_of(const char *source);
void plain_text_free(struct plain_text *plain);

/* A new copy of what was written between two places in `text`, without the space around it. Names
 * and comments come from here, so that they keep their own punctuation. */
char *plain_text_quote(const struct plain_text *plain, const char *start, const char *end);
