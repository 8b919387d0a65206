/* Piskvork's format: a header with the size, a line "x,y,milliseconds" for each move, counted
 * from 1 at the top left, and then perhaps the players' names and some codes. */
#pragma once

#include "engine/gomoku/records/text/remarks.h"

/* Where the header starts, or NULL. */
const char *psq_find(const char *text);
bool psq_read(struct text_reader *reader, const char *header);
/* False if the main line has a pass before its last stone. */
bool psq_write(const struct record *record, struct buffer *file, struct error *err);
