/* The text of an ipuz file is HTML, and ours is plain. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* A string that shows `text` as it is. NULL for NULL or "". */
json_t *html_from_text(const char *text);

/* One line that reads as `html` does; the caller frees it. Sets `*had_markup` if it drops a tag. */
char *ipuz_html_to_line(const char *html, bool *had_markup);
