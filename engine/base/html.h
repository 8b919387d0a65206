/* Reads the HTML that other programs put in short texts, such as clues. For any thread. */
#pragma once

#include "engine/base/buffer.h"

/* What a reading left out. The functions below add these bits to `*losses`. */
enum html_loss {
    HTML_LOST_FORMATTING = 1 << 0, /* such as italics; the words are all there */
    HTML_LOST_CONTENT = 1 << 1,    /* a script, an image or the like */
};

/* Each of these takes UTF-8 and returns a string that the caller frees. A "<" that starts no tag of
 * HTML is text, since many files leave it unescaped. Time and memory are linear in the input. */

/* What `html` reads as, with "\n" between its lines. 10<sup>2</sup> becomes "10²". */
char *html_to_text(const char *html, unsigned *losses);

/* The same with a space between the lines, so that it passes text_is_one_line(). */
char *html_to_line(const char *html, unsigned *losses);

/* HTML with the same words, and no markup but line breaks and bare tags such as <i> and <sup>. */
char *html_make_safe(const char *html, unsigned *losses);

/* Appends HTML that shows `text` as it is. */
void html_append_escaped(struct buffer *html, const char *text);
