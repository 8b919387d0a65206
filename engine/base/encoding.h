/* Turns the bytes of a text file into UTF-8. Nothing is guessed: the encoding is the one that a
 * byte order mark declares, else the one that the caller names, else UTF-8. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"

/* Fills the empty `text` with UTF-8 that has no NUL and no byte order mark at its start. `name` is
 * one that iconv knows, such as "gb18030", "big5" or "windows-1252", or NULL. Free `text` either
 * way. The codes of failure:
 *   bad_encoding      the bytes are not text in that encoding; facts `encoding` and `line`
 *   unknown_encoding  `name` is no encoding; fact `encoding`
 *   not_text          a workbook or an archive */
bool encoding_decode(const char *bytes, size_t size, const char *name, struct buffer *text,
                     struct error *err);

/* For formats whose meaning is all in ASCII. A byte that is not text becomes U+FFFD and is counted
 * in `replaced`, so that the caller can say so. Fails only with unknown_encoding or not_text. */
bool encoding_decode_replacing(const char *bytes, size_t size, const char *name,
                               struct buffer *text, size_t *replaced, struct error *err);

/* Ends every line of decoded text in "\n" alone. Also drops DOS's end-of-file sign, and the byte
 * order marks that stand inside files which were joined. */
void encoding_unify_lines(struct buffer *text);
