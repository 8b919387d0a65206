#include "engine/crossword/words/list_format.h"

#include <stddef.h>

const char *const cell_separator_names[] = {
    "none",   "tab",      "semicolon", "comma", "wide_comma", "bar",   "spaces", "dash", "colon",
    "equals", "brackets", "script",    "mixed", "hyphen",     "space", "line",   NULL};
const char *const row_separator_names[] = {"line", "comma", "semicolon", "space", NULL};
const char *const column_role_names[] = {"ignore", "answer", "clue", "score", NULL};
const char *const format_choice_names[] = {"separator", "row_separator", "header", "columns",
                                           "numbered",  "html",          NULL};

int list_format_column(const struct list_format *format, enum column_role role)
{
    for (int column = 0; column < format->column_count; column++)
        if (format->roles[column] == role)
            return column;
    return NO_COLUMN;
}
