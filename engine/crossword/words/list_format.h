/* How the text of a word list becomes a table, and what its columns hold. */
#pragma once

#include <stdbool.h>

enum { LIST_MAX_COLUMNS = 12, LIST_MAX_HEADER_ROWS = 8, NO_COLUMN = -1 };

enum cell_separator {
    SEPARATOR_NONE,
    /* These split a row wherever they stand. */
    SEPARATOR_TAB,
    SEPARATOR_SEMICOLON,
    SEPARATOR_COMMA,
    SEPARATOR_WIDE_COMMA,
    SEPARATOR_BAR,
    SEPARATOR_SPACES, /* two or more */
    /* These are typed between an answer and its clue, so only the first counts. */
    SEPARATOR_DASH, /* a long one, or a hyphen beside a space or a Chinese character */
    SEPARATOR_COLON,
    SEPARATOR_EQUALS,
    SEPARATOR_BRACKETS, /* around the rest of the row */
    SEPARATOR_SCRIPT,   /* where Chinese starts, ends, or has a space */
    SEPARATOR_MIXED,    /* whichever of those above comes first, except spaces */
    SEPARATOR_HYPHEN,
    SEPARATOR_SPACE,
    SEPARATOR_LINE, /* the clue has the next line */
};

/* A line's end always ends a row too. */
enum row_separator { ROWS_BY_LINE, ROWS_BY_COMMA, ROWS_BY_SEMICOLON, ROWS_BY_SPACE };

enum column_role { COLUMN_IGNORED, COLUMN_ANSWER, COLUMN_CLUE, COLUMN_SCORE };

enum format_choice {
    CHOICE_SEPARATOR,
    CHOICE_ROW_SEPARATOR,
    CHOICE_HEADER,
    CHOICE_COLUMNS,
    CHOICE_NUMBERED,
    CHOICE_HTML,
    CHOICE_COUNT,
};

/* NULL-terminated. */
extern const char *const cell_separator_names[],
    *const row_separator_names[], *const column_role_names[], *const format_choice_names[];

/* Zero leaves every choice to be guessed. */
struct list_format {
    bool is_given[CHOICE_COUNT];
    enum cell_separator separator;
    enum row_separator row_separator;
    int header_rows; /* titles and the names of the columns; comments are not counted */
    int column_count;
    enum column_role roles[LIST_MAX_COLUMNS];
    bool is_numbered; /* rows start with numbers or bullets, which are left out */
    bool has_html;
};

/* The first column with `role`, or NO_COLUMN. */
int list_format_column(const struct list_format *format, enum column_role role);
