/* Games as files: move text, SGF, Piskvork's .psq, C5 and links to the analysis board. */
#pragma once

#include "engine/gomoku/records/record.h"

/* Fills the empty `text` from a file's bytes, which are in the encoding of their byte order mark,
 * else in `encoding` unless that is NULL, else in the one that SGF's CA names, else UTF-8. */
bool record_decode(const char *bytes, size_t size, const char *encoding, struct buffer *text,
                   struct error *err);

/* Reads game number `game`, from 1, of UTF-8 `text` in any of the formats, and checks it.
 * `record` comes empty, with the terms to take where the text names none. Free it either way. */
bool record_read(const char *text, int game, struct record *record, struct error *err);

/* False if the format cannot hold the main line. Only SGF keeps the other lines and properties. */
bool record_write(const struct record *record, enum record_format format, struct buffer *file,
                  struct error *err);
