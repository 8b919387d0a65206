/* The first rows of a word list, and the two halves of a guess that go by them. */
#pragma once

#include "engine/crossword/words/guess/guess.h"

enum { SAMPLE_ROWS = 200 };

struct list_sample {
    int count;
    struct table_row rows[SAMPLE_ROWS]; /* without comments */
    char *unquoted[SAMPLE_ROWS];        /* owned: where the cells of a quoted row lie */
};

/* The caller frees it with list_sample_free(). */
struct list_sample *list_sample_take(const char *text, const struct list_format *format);
void list_sample_free(struct list_sample *sample);

/* Sets the separators and the numbering, unless they are given. */
struct list_doubt guess_separators(const char *text, struct list_format *format);

/* Sets the header and the columns, unless they are given. `reserved` has a bit for each column that
 * the file declares to hold something else. */
struct list_doubt guess_columns(const struct list_sample *sample, unsigned reserved,
                                struct list_format *format);
