#include "engine/crossword/grid/cell.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"

#include <utf8proc.h>

bool crossword_is_letter(uint32_t code)
{
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)code);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

/* A digit, a mark of punctuation or a symbol. */
static bool is_sign(utf8proc_int32_t code)
{
    utf8proc_category_t category = utf8proc_category(code);
    return category >= UTF8PROC_CATEGORY_ND && category <= UTF8PROC_CATEGORY_SO &&
           crossword_is_filled((uint32_t)code);
}

bool crossword_normalise_cell(struct strip strip, const char *typed, char text[CROSSWORD_CELL_SIZE])
{
    bool has_trimmings = strip_rules_of(strip)->has_trimmings;
    utf8proc_uint8_t *normal = utf8proc_NFKC((const utf8proc_uint8_t *)typed);
    utf8proc_uint8_t *end = (utf8proc_uint8_t *)text;
    int count = 0, most = has_trimmings ? CROSSWORD_MAX_REBUS : 1;
    bool fits = normal != NULL;
    for (const utf8proc_uint8_t *at = normal; fits && *at;) {
        utf8proc_int32_t code;
        at += utf8proc_iterate(at, -1, &code);
        if (has_trimmings && code == ' ')
            continue;
        fits = count++ < most &&
               (crossword_is_letter((uint32_t)code) || (has_trimmings && is_sign(code)));
        if (fits)
            end += utf8proc_encode_char(utf8proc_toupper(code), end);
    }
    *end = '\0';
    free(normal);
    return fits && count > 0;
}

static size_t place_of_rebus(const uint32_t *cells, struct rebuses *rebuses, const char *text)
{
    for (size_t i = 0; i < rebuses->count; i++)
        if (text_equal(rebuses->texts[i], text))
            return i;
    bool is_used[STRIP_MAX_CELLS + 1] = {0};
    for (int cell = 0; cell < STRIP_MAX_CELLS; cell++)
        if (crossword_is_rebus(cells[cell]))
            is_used[cells[cell] - CROSSWORD_REBUS] = true;
    size_t place = 0;
    while (is_used[place])
        place++;
    if (place == rebuses->count)
        rebuses->texts =
            xgrow(rebuses->texts, &rebuses->capacity, ++rebuses->count, sizeof *rebuses->texts);
    TEXT_COPY(rebuses->texts[place], text);
    return place;
}

void crossword_put_cell(uint32_t cells[STRIP_MAX_CELLS], struct rebuses *rebuses, int cell,
                        const char *text)
{
    utf8proc_int32_t first;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &first);
    cells[cell] = !*text       ? CROSSWORD_OPEN
                  : text[size] ? CROSSWORD_REBUS + (uint32_t)place_of_rebus(cells, rebuses, text)
                               : (uint32_t)first;
}

char *crossword_cell_text(const struct rebuses *rebuses, uint32_t code,
                          char text[CROSSWORD_CELL_SIZE])
{
    if (crossword_is_rebus(code))
        text_copy(text, CROSSWORD_CELL_SIZE, rebuses->texts[code - CROSSWORD_REBUS]);
    else if (code == CROSSWORD_OPEN)
        text[0] = '\0';
    else
        text[utf8proc_encode_char((utf8proc_int32_t)code, (utf8proc_uint8_t *)text)] = '\0';
    return text;
}

void crossword_append_cell(struct buffer *text, uint32_t cell)
{
    utf8proc_uint8_t bytes[4];
    buffer_append(text, bytes, (size_t)utf8proc_encode_char((utf8proc_int32_t)cell, bytes));
}
