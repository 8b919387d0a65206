/* A link to the analysis board: .../gomoku/analysis?rule=renju&size=15&setup=0&moves=h8i9 */
#pragma once

#include "engine/gomoku/records/text/remarks.h"

/* Where the link's query starts, or NULL. */
const char *link_find(const char *text);
bool link_read(struct text_reader *reader, const char *query);
