/* Finds what people put around the words of a list: separators, numbering and remarks. */
#pragma once

#include "engine/crossword/words/list_format.h"
#include "engine/crossword/words/span.h"

/* Where `separator` first splits `row`. Its text is NULL if it does not; it may be empty. A comma
 * or a semicolon stands for its full-width form in a row that has only that, and the reverse. */
struct span sign_find(struct span row, enum cell_separator separator);

/* The size of the number or bullet that `row` starts with, such as "1. ", "(a) " or "• "; or 0. */
size_t sign_numbering_size(struct span row);

/* Where the remarks that end `cell` start, such as "(adj.)", "[ˈɒtə]" or "n."; else its end. */
const char *sign_find_remarks(struct span cell);

/* Whether `cell` is only a part of speech or a pronunciation. */
bool sign_is_grammar(struct span cell);
