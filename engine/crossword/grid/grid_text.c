#include "engine/crossword/grid/grid_text.h"

#include "engine/base/alloc.h"
#include "engine/base/encoding.h"
#include "engine/crossword/words/spelling.h"

#include <string.h>
#include <utf8proc.h>

enum { MAX_ROW_CHARACTERS = 8 * STRIP_MAX_LENGTH };

/* 0 if no cell can hold it. */
static uint32_t cell_of(struct strip strip, utf8proc_int32_t code, bool keeps_accents)
{
    if (code == CROSSWORD_BLOCK || code == CROSSWORD_OPEN)
        return (uint32_t)code;
    utf8proc_uint8_t bytes[5] = {0};
    size_t size = (size_t)utf8proc_encode_char(code, bytes);
    char text[CROSSWORD_CELL_SIZE];
    if (!crossword_is_letter((uint32_t)code))
        return crossword_normalise_cell(strip, (const char *)bytes, text) ? (uint32_t)code : 0;
    struct spelling spelling;
    bool is_letter =
        spelling_read((const char *)bytes, size, keeps_accents, &spelling) == SPELLING_OK;
    return is_letter && spelling.length == 1 ? spelling.letters[0] : 0;
}

bool grid_text_add_row(struct crossword *puzzle, const char *text, size_t size, bool keeps_accents,
                       struct error *err)
{
    struct strip *strip = &puzzle->strip;
    utf8proc_int32_t codes[MAX_ROW_CHARACTERS];
    utf8proc_option_t options = UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_STABLE;
    utf8proc_ssize_t count = utf8proc_decompose(
        (const utf8proc_uint8_t *)text, (utf8proc_ssize_t)size, codes, MAX_ROW_CHARACTERS, options);
    if (count > 0 && count <= MAX_ROW_CHARACTERS)
        count = utf8proc_normalize_utf32(codes, count, options);
    const struct strip_rules *rules = strip_rules_of(*strip);
    int row = strip->width + 1;
    if (row > rules->max_width || count < 1 || count > rules->max_length)
        return error_set(err, ERR_INVALID, "bad_grid",
                         "row %d: a grid has at most %d rows of 1 to %d cells", row,
                         rules->max_width, rules->max_length);
    if (strip->width && count != strip->length)
        return error_set(err, ERR_INVALID, "bad_grid", "row %d has %d cells, but the first has %d",
                         row, (int)count, strip->length);
    strip->length = (int)count;
    for (int x = 0; x < count; x++) {
        uint32_t cell = puzzle->cells[strip_cell(*strip, x, strip->width)] =
            cell_of(*strip, codes[x], keeps_accents);
        if (!cell)
            return error_set(err, ERR_INVALID, "bad_grid",
                             "row %d, cell %d must be '.', '#' or one letter", row, x + 1);
    }
    strip->width++;
    return true;
}

static void drop_spacing(struct buffer *text)
{
    char *out = text->data;
    for (const char *at = text->data; *at; at++) {
        if (at[0] == '\xc2' && at[1] == '\xa0')
            at++;
        else if (!strchr(" \t,;\"", *at))
            *out++ = *at;
    }
    *out = '\0';
}

bool grid_text_read(struct crossword *puzzle, const char *bytes, size_t size, bool keeps_accents,
                    struct error *err)
{
    struct buffer text = {0};
    bool ok = encoding_decode(bytes, size, NULL, &text, err);
    if (ok) {
        encoding_unify_lines(&text);
        drop_spacing(&text);
    }
    for (const char *at = text.data; ok && *(at += strspn(at, "\n")); at += strcspn(at, "\n"))
        ok = grid_text_add_row(puzzle, at, strcspn(at, "\n"), keeps_accents, err);
    buffer_free(&text);
    return ok && (puzzle->strip.length > 1 ||
                  error_set(err, ERR_INVALID, "bad_grid",
                            "a grid needs rows of two or more of '.', '#' and letters"));
}
