#include "engine/crossword/print/pages.h"

#include "engine/base/alloc.h"

#include <string.h>
#include <utf8proc.h>

#define LINE_SPACING 1.3

void pages_turn(struct pages *pages)
{
    pages->items = xgrow(pages->items, &pages->capacity, pages->count + 1, sizeof *pages->items);
    pages->items[pages->count++] = (struct buffer){0};
}

void pages_free(struct pages *pages)
{
    for (size_t i = 0; i < pages->count; i++)
        buffer_free(&pages->items[i]);
    free(pages->items);
}

/* Reads one character, and returns what follows. A stray byte reads as U+FFFD. */
static const char *read_character(const char *text, int32_t *character)
{
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, character);
    if (size <= 0)
        *character = 0xFFFD;
    return text + MAX_OF(size, 1);
}

static void append_escaped(struct buffer *svg, const char *text, const char *end)
{
    while (text < end) {
        int32_t character;
        const char *next = read_character(text, &character);
        /* XML has no way to write control characters, U+FFFE or U+FFFF. */
        if (character < ' ' || (character >= 0xFFFD && character <= 0xFFFF))
            buffer_append_byte(svg, ' ');
        else if (character < 0x80 && strchr("<>&", character))
            buffer_printf(svg, "&#%d;", character);
        else
            buffer_append(svg, text, (size_t)(next - text));
        text = next;
    }
}

static void write_span(struct pages *pages, double x, double y, struct lettering style,
                       const char *text, const char *end)
{
    struct buffer *svg = pages_current(pages);
    buffer_printf(svg, "<text x=\"%.2f\" y=\"%.2f\" font-size=\"%.2f\" %s>", x, y, style.size,
                  style.attributes ? style.attributes : "");
    append_escaped(svg, text, end);
    buffer_append_text(svg, "</text>\n");
}

void pages_write(struct pages *pages, double x, double y, struct lettering style, const char *text)
{
    write_span(pages, x, y, style, text, text + strlen(text));
}

/* SVG does not wrap text and the reader's font is unknown, so this errs on the wide side. */
static double width_in_ems(int32_t character)
{
    if (character >= 0x80)
        return utf8proc_charwidth(character) == 1 ? 0.7 : 0.51 * utf8proc_charwidth(character);
    if (strchr(" fijlrtI.,:;'!()-", character))
        return 0.33;
    if (strchr("mwMW@%", character))
        return 0.95;
    return character >= 'A' && character <= 'Z' ? 0.75 : 0.58;
}

double pages_text_ems(const char *text)
{
    double ems = 0;
    for (int32_t character; *text; ems += width_in_ems(character))
        text = read_character(text, &character);
    return ems;
}

/* Lines break after a space, and before a Chinese character but not before its punctuation. */
static const char *end_of_line(const char *text, double ems)
{
    const char *at = text, *last_break = NULL;
    for (int32_t character, previous = 0; *at; previous = character) {
        const char *next = read_character(at, &character);
        bool is_ideograph = utf8proc_charwidth(character) == 2 &&
                            utf8proc_category(character) == UTF8PROC_CATEGORY_LO;
        if (at > text && (previous == ' ' || is_ideograph))
            last_break = at;
        ems -= width_in_ems(character);
        if (ems < 0 && at > text && character != ' ')
            return last_break ? last_break : at;
        at = next;
    }
    return at;
}

double pages_paragraph(struct pages *pages, double x, double top, double width,
                       struct lettering style, const char *text)
{
    double height = 0;
    for (const char *end; *text; text = end) {
        end = end_of_line(text, width / style.size);
        if (pages)
            write_span(pages, x, top + height + style.size, style, text, end);
        height += style.size * LINE_SPACING;
    }
    return height;
}

void pages_bind(const struct pages *pages, size_t first, size_t count, struct buffer *svg)
{
    double width = pages->width, height = pages->height, total = height * (double)count;
    buffer_printf(svg,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%gmm\" height=\"%gmm\" "
                  "viewBox=\"0 0 %g %g\">\n",
                  width, total, width, total);
    for (size_t i = 0; i < count; i++) {
        buffer_printf(svg,
                      "<svg class=\"page\" y=\"%g\" width=\"%g\" height=\"%g\" "
                      "viewBox=\"0 0 %g %g\" font-family=\"Helvetica, Arial, 'Liberation Sans', "
                      "'Noto Sans CJK SC', sans-serif\">\n"
                      "<rect width=\"%g\" height=\"%g\" fill=\"#fff\"/>\n",
                      height * (double)i, width, height, width, height, width, height);
        buffer_append(svg, pages->items[first + i].data, pages->items[first + i].size);
        buffer_append_text(svg, "</svg>\n");
    }
    buffer_append_text(svg, "</svg>\n");
}
