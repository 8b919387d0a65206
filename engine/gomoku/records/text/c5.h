/* The format of the Chinese computer games championships:
 * {[C5][black][white][result][date and place][event];B(H,8);W(I,9)} */
#pragma once

#include "engine/gomoku/records/text/remarks.h"

/* Where "[C5]" stands after an opening brace, or NULL. */
const char *c5_find(const char *text);
bool c5_read(struct text_reader *reader, const char *start);
