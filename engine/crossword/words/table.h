/* Splits the text of a word list into rows and cells, as its format says. */
#pragma once

#include "engine/crossword/words/list_format.h"
#include "engine/crossword/words/span.h"

enum { TABLE_LONGEST_QUOTED_ROW = 16000 /* bytes */ };

/* Its texts are without their outer spaces and quotes, and last until the reader's next row. */
struct table_row {
    size_t line; /* from 1 */
    struct span whole;
    struct span numbering; /* empty if there is none */
    struct span body;      /* what follows the numbering, with its spaces */
    bool is_comment;
    bool is_quoted; /* it is CSV with quotes, so that no separator in it is a clue's own */
    int width;      /* all its cells */
    int count;      /* up to the last that holds anything; only LIST_MAX_COLUMNS are kept */
    struct span cells[LIST_MAX_COLUMNS];
};

/* Set the first two and zero the rest. */
struct table_reader {
    const char *at; /* in text as encoding_unify_lines() leaves it */
    const struct list_format *format;
    size_t lines_read;
    int header_rows_read;
    char unquoted[TABLE_LONGEST_QUOTED_ROW];
};

/* Passes over blank rows. False at the end. */
bool table_next_row(struct table_reader *reader, struct table_row *row);

/* Empty for NO_COLUMN and beyond the row's end. */
static inline struct span table_cell(const struct table_row *row, int column)
{
    bool is_there = column >= 0 && column < row->count && column < LIST_MAX_COLUMNS;
    return is_there ? row->cells[column] : span_of("");
}
