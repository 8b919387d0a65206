/* Moves as people type them: "h8 h9", "H8H9", "1. h8, 2. h9", or with tags as in PGN. Every token
 * is checked against the game that results, kept as a comment, or refused by name. */
#pragma once

#include "engine/gomoku/records/text/remarks.h"

bool move_text_read(struct text_reader *reader);
/* The main line alone. */
void move_text_write(const struct record *record, struct buffer *file);
