/* The files that the crossword commands read. */
#pragma once

#include "engine/crossword/words/word_list.h"
#include "server/cli/cli.h"

/* How to read the files that a command names. */
struct crossword_file_flags {
    const char *encoding, *separator, *row_separator, *columns, *numbered, *html;
    int64_t header;
    bool keeps_accents;
};

extern const char *const yes_or_no[];
#define NO_FILE_FLAGS ((struct crossword_file_flags){.header = -1})

// clang-format off
#define FILE_OPTIONS(flags) \
    {"encoding", "of the files, such as gb18030 or big5; by default UTF-8", &(flags).encoding}, \
    {"separator", "between a list's cells, such as tab, comma, dash or none", &(flags).separator, \
     .choices = cell_separator_names}, \
    {"row-separator", "line, or the comma, semicolon or space between rows", \
     &(flags).row_separator, .choices = row_separator_names}, \
    {"header", "rows of titles and names above the words", .integer = &(flags).header, \
     .max = LIST_MAX_HEADER_ROWS}, \
    {"columns", "each one's role, such as ignore,answer,clue,score", &(flags).columns}, \
    {"numbered", "yes if rows start with numbers or bullets", &(flags).numbered, \
     .choices = yes_or_no}, \
    {"html", "yes if cells hold HTML", &(flags).html, .choices = yes_or_no}, \
    {"keep-accents", "treat accented letters as letters of their own", \
     .flag = &(flags).keeps_accents}
// clang-format on

/* Each returns an exit status, and tells standard error of a failure or of what it leaves out. */
int crossword_read_list(const char *path, const struct crossword_file_flags *flags,
                        struct word_list *list);
int crossword_read_grid(const char *path, const struct crossword_file_flags *flags,
                        struct crossword *puzzle);
