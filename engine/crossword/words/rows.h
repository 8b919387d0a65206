/* Splits delimited text into rows, and works out which column holds what. */
#pragma once

#include <stdbool.h>
#include <string.h>

enum { ROW_MAX_CELLS = 12, NO_COLUMN = -1 };

struct span {
    const char *text;
    size_t size;
};

/* Cells are lent by the text, without their outer spaces and quotes. */
struct row {
    size_t line; /* from 1 */
    int count;   /* up to the last cell that holds anything */
    struct span whole, cells[ROW_MAX_CELLS];
    bool is_quoted[ROW_MAX_CELLS]; /* so that two quotes inside stand for one */
};

struct row_reader {
    const char *at; /* in text as encoding_unify_lines() leaves it */
    char delimiter;
    size_t lines_read;
};

/* Passes over blank rows. False at the end. */
bool rows_next(struct row_reader *reader, struct row *row);

static inline bool row_is_comment(const struct row *row)
{
    return row->whole.text[0] == '#' || strncmp(row->whole.text, "```", 3) == 0;
}

/* Empty for NO_COLUMN and beyond the row's end. */
static inline struct span row_cell(const struct row *row, int column)
{
    return column >= 0 && column < row->count ? row->cells[column] : (struct span){"", 0};
}

/* Reads a number such as "50", "49,5", "5.0E+01" or "５０", without its fraction. */
bool span_to_number(struct span span, int *number);

struct columns {
    char delimiter;
    size_t header_line; /* 0 if there is none */
    int answer, clue, score;
    bool clue_is_last; /* so that it takes the rest of its row, delimiters included */
};

struct columns columns_detect(const char *text);
