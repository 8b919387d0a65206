/* Writes a whole record as SGF in UTF-8. */
#pragma once

#include "engine/gomoku/records/record.h"

void sgf_write(const struct record *record, struct buffer *file);
