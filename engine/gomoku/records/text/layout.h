/* Settles how a move text is laid out: which lines are titles, what its brackets hold, and which
 * moves its colours label. What could be meant in two ways is refused. */
#pragma once

#include "engine/gomoku/records/text/tokens.h"

/* Leaves no word, scrap, colour or bracket but those of variations. `is_by_color` is set if one
 * list has black's moves and another white's; every move then has its colour. */
bool move_layout_settle(struct text_reader *reader, struct move_tokens *tokens, bool *is_by_color);

/* Fails with a `cause` whose explanation follows the token's text and line. */
bool move_token_refuse(struct text_reader *reader, const struct move_token *token,
                       const char *cause, const char *explanation);
