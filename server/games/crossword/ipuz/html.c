#include "server/games/crossword/ipuz/html.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/crossword/grid/puzzle.h"

#include <strings.h>
#include <utf8proc.h>

json_t *html_from_text(const char *text)
{
    struct buffer html = {0};
    for (; text && *text; text++) {
        if (strchr("&<>", *text))
            buffer_append_text(&html, *text == '&' ? "&amp;" : *text == '<' ? "&lt;" : "&gt;");
        else
            buffer_append_byte(&html, *text);
    }
    json_t *string = json_string(html.data);
    buffer_free(&html);
    return string;
}

/* The length of the tag at `at`, or 0. Many files leave a "<" that is text unescaped, so only the
 * names of formatting count. */
static size_t measure_tag(const char *at, bool *breaks_line)
{
    static const char *const names[] = {"br",  "p",    "div",   "b",      "i",      "u",
                                        "s",   "em",   "sub",   "sup",    "span",   "a",
                                        "big", "font", "small", "strong", "strike", "img"};
    enum { BREAKING_NAMES = 3 };
    const char *name = at + 1 + (at[1] == '/');
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t size = strlen(names[i]);
        if (strncasecmp(name, names[i], size) != 0 || !name[size] || !strchr(" />", name[size]))
            continue;
        const char *end = name + strcspn(name, "<>");
        *breaks_line = i < BREAKING_NAMES;
        return *end == '>' ? (size_t)(end + 1 - at) : 0;
    }
    return 0;
}

/* The length of the character reference at `at`, or 0. */
static size_t read_reference(const char *at, utf8proc_int32_t *code)
{
    static const struct {
        const char *name;
        utf8proc_int32_t code;
    } named[] = {
        {"&amp;", '&'},      {"&lt;", '<'},        {"&gt;", '>'},       {"&quot;", '"'},
        {"&apos;", '\''},    {"&nbsp;", ' '},      {"&ndash;", 0x2013}, {"&mdash;", 0x2014},
        {"&lsquo;", 0x2018}, {"&rsquo;", 0x2019},  {"&ldquo;", 0x201c}, {"&rdquo;", 0x201d},
        {"&copy;", 0xa9},    {"&hellip;", 0x2026}, {"&deg;", 0xb0},     {"&pound;", 0xa3},
        {"&eacute;", 0xe9},  {"&egrave;", 0xe8},   {"&agrave;", 0xe0},  {"&ccedil;", 0xe7},
        {"&ntilde;", 0xf1},  {"&auml;", 0xe4},     {"&ouml;", 0xf6},    {"&uuml;", 0xfc},
    };
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (strncmp(at, named[i].name, strlen(named[i].name)) == 0) {
            *code = named[i].code;
            return strlen(named[i].name);
        }
    }
    if (at[1] != '#')
        return 0;
    bool is_hex = at[2] == 'x' || at[2] == 'X';
    char *end;
    long value = strtol(at + 2 + is_hex, &end, is_hex ? 16 : 10);
    if (*end != ';' || value < 1 || value > 0x10ffff || !utf8proc_codepoint_valid((int)value))
        return 0;
    *code = (utf8proc_int32_t)value;
    return (size_t)(end + 1 - at);
}

char *ipuz_html_to_line(const char *html, bool *had_markup)
{
    struct buffer line = {0};
    bool wants_space = false;
    while (*html) {
        utf8proc_int32_t code = ' ';
        bool breaks_line = false;
        size_t size = *html == '<' ? measure_tag(html, &breaks_line) : 0;
        if (size) {
            *had_markup = true;
            wants_space |= breaks_line;
            html += size;
            continue;
        }
        size = *html == '&' ? read_reference(html, &code) : 0;
        html += size ? size : (size_t)utf8proc_iterate((const utf8proc_uint8_t *)html, -1, &code);
        char character[5] = {0};
        utf8proc_encode_char(code, (utf8proc_uint8_t *)character);
        if (!text_is_one_line(character)) {
            wants_space = true;
            continue;
        }
        if (wants_space && line.size && code != ' ' && line.data[line.size - 1] != ' ')
            buffer_append_byte(&line, ' ');
        wants_space = false;
        buffer_append_text(&line, character);
    }
    return line.data ? line.data : xstrdup("");
}
