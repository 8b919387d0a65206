#include "engine/crossword/words/guess/sample.h"

#include "engine/base/alloc.h"

enum { LONGEST_JUDGED = 2000 /* bytes of a row or a cell */ };

static void shorten(struct span *span)
{
    span->size = MIN_OF(span->size, (size_t)LONGEST_JUDGED);
}

struct list_sample *list_sample_take(const char *text, const struct list_format *format)
{
    struct list_sample *sample = xcalloc(1, sizeof *sample);
    struct table_reader reader = {text, format};
    for (struct table_row *row = sample->rows; sample->count < SAMPLE_ROWS &&

                                               table_next_row(&reader, row);) {
        if (row->is_comment)
            continue;
        char *copy = row->is_quoted
                         ? xmemdup(reader.unquoted, MIN_OF(row->whole.size, sizeof reader.unquoted))
                         : NULL;
        for (int column = 0; column < MIN_OF(row->width, (int)LIST_MAX_COLUMNS); column++) {
            struct span *cell = &row->cells[column];
            cell->text = copy ? copy + (cell->text - reader.unquoted) : cell->text;
            shorten(cell);
        }
        shorten(&row->whole);
        shorten(&row->body);
        sample->unquoted[sample->count++] = copy;
        row++;
    }
    return sample;
}

void list_sample_free(struct list_sample *sample)
{
    for (int i = 0; i < sample->count; i++)
        free(sample->unquoted[i]);
    free(sample);
}
