#include "tests/engine/crossword/grids.h"

#include "engine/crossword/grid/grid_text.h"
#include "tests/support/testing.h"

struct crossword grid_of(const char *rows)
{
    struct crossword puzzle = {0};
    struct error err;
    for (size_t size; *rows; rows += size + (rows[size] == '/')) {
        size = strcspn(rows, "/");
        if (!grid_text_add_row(&puzzle, rows, size, true, &err))
            fail_msg("%s", err.detail);
    }
    crossword_complete_entries(&puzzle);
    return puzzle;
}

struct word_list list_of(const char *text)
{
    struct word_list list = {.max_rows = 1000};
    struct error err;
    if (!word_list_read(&list, text, strlen(text), &err))
        fail_msg("%s", err.detail);
    return list;
}

const char *text_of(const uint32_t *letters, int length)
{
    static char kept[4 * STRIP_MAX_CELLS + 1];
    struct buffer text = {0};
    for (int i = 0; i < length; i++)
        crossword_append_cell(&text, letters[i]);
    TEXT_COPY(kept, text.data);
    buffer_free(&text);
    return kept;
}
