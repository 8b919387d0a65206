/* Gumbo does the parsing. It sees only a few simple tags, and a bounded number of them, because its
 * time and stack grow faster than the input on deep nesting and on long lists of attributes. */
#include "engine/base/html.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"

#include <gumbo.h>
#include <utf8proc.h>

enum { MAX_NESTING_TAGS = 200 };

enum tag_role { TAG_IGNORED, TAG_STYLES_TEXT, TAG_BREAKS_LINE, TAG_HIDES_TEXT, TAG_EMBEDS };

// clang-format off
static const uint8_t tag_roles[GUMBO_TAG_LAST] = {
    [GUMBO_TAG_B] = TAG_STYLES_TEXT, [GUMBO_TAG_STRONG] = TAG_STYLES_TEXT,
    [GUMBO_TAG_I] = TAG_STYLES_TEXT, [GUMBO_TAG_EM] = TAG_STYLES_TEXT,
    [GUMBO_TAG_U] = TAG_STYLES_TEXT, [GUMBO_TAG_S] = TAG_STYLES_TEXT,
    [GUMBO_TAG_SUP] = TAG_STYLES_TEXT, [GUMBO_TAG_SUB] = TAG_STYLES_TEXT,
    [GUMBO_TAG_BR] = TAG_BREAKS_LINE, [GUMBO_TAG_HR] = TAG_BREAKS_LINE,
    [GUMBO_TAG_P] = TAG_BREAKS_LINE, [GUMBO_TAG_DIV] = TAG_BREAKS_LINE,
    [GUMBO_TAG_LI] = TAG_BREAKS_LINE, [GUMBO_TAG_BLOCKQUOTE] = TAG_BREAKS_LINE,
    [GUMBO_TAG_DT] = TAG_BREAKS_LINE, [GUMBO_TAG_DD] = TAG_BREAKS_LINE,
    [GUMBO_TAG_TD] = TAG_BREAKS_LINE, [GUMBO_TAG_TH] = TAG_BREAKS_LINE,
    [GUMBO_TAG_H1] = TAG_BREAKS_LINE, [GUMBO_TAG_H2] = TAG_BREAKS_LINE,
    [GUMBO_TAG_H3] = TAG_BREAKS_LINE, [GUMBO_TAG_H4] = TAG_BREAKS_LINE,
    [GUMBO_TAG_SCRIPT] = TAG_HIDES_TEXT, [GUMBO_TAG_STYLE] = TAG_HIDES_TEXT,
    [GUMBO_TAG_IMG] = TAG_EMBEDS, [GUMBO_TAG_SVG] = TAG_EMBEDS, [GUMBO_TAG_IFRAME] = TAG_EMBEDS,
    [GUMBO_TAG_OBJECT] = TAG_EMBEDS, [GUMBO_TAG_EMBED] = TAG_EMBEDS,
    [GUMBO_TAG_AUDIO] = TAG_EMBEDS, [GUMBO_TAG_VIDEO] = TAG_EMBEDS,
};
// clang-format on

void html_append_escaped(struct buffer *html, const char *text)
{
    for (; *text; text++) {
        if (strchr("&<>", *text))
            buffer_append_text(html, *text == '&' ? "&amp;" : *text == '<' ? "&lt;" : "&gt;");
        else
            buffer_append_byte(html, *text);
    }
}

/* The length of the tag at `at`, or 0 if there is none. */
static size_t measure_tag(const char *at, GumboTag *tag)
{
    const char *name = at + 1 + (at[1] == '/'), *end = name + strcspn(name, " \t\r\n/<>");
    *tag = gumbo_tagn_enum(name, (unsigned)(end - name));
    end += strcspn(end, "<>");
    return *tag != GUMBO_TAG_UNKNOWN && *end == '>' ? (size_t)(end + 1 - at) : 0;
}

/* `html` with only the tags that affect how it reads, less their attributes. */
static void simplify(const char *html, struct buffer *simple, unsigned *losses)
{
    for (int nesting_tags = 0; *html;) {
        GumboTag tag = GUMBO_TAG_UNKNOWN;
        size_t size = strcspn(html, "<");
        if (size) {
            buffer_append(simple, html, size);
        } else if (strncmp(html, "<!--", 4) == 0) {
            const char *end = strstr(html, "-->");
            size = end ? (size_t)(end + 3 - html) : strlen(html);
            *losses |= end ? 0 : HTML_LOST_CONTENT;
        } else if (!(size = measure_tag(html, &tag))) {
            buffer_append_text(simple, "&lt;");
            size = 1;
        } else if (tag_roles[tag] == TAG_BREAKS_LINE) {
            buffer_append_byte(simple, '\n');
        } else if (tag_roles[tag] == TAG_HIDES_TEXT ||
                   (tag_roles[tag] == TAG_STYLES_TEXT && nesting_tags++ < MAX_NESTING_TAGS)) {
            buffer_printf(simple, "<%s%s>", html[1] == '/' ? "/" : "",
                          gumbo_normalized_tagname(tag));
        } else {
            *losses |= tag_roles[tag] == TAG_EMBEDS ? HTML_LOST_CONTENT : HTML_LOST_FORMATTING;
        }
        html += size;
    }
}

struct html_output {
    struct buffer text;
    bool is_html;
    char line_break;  /* what stands between two lines of plain text */
    bool wants_break; /* it is written only if more text follows */
    unsigned losses;
};

static const char *next_character(const char *text, utf8proc_int32_t *code)
{
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, code);
    bool is_noncharacter = (*code & 0xfffe) == 0xfffe || (*code >= 0xfdd0 && *code <= 0xfdef);
    if (size <= 0 || is_noncharacter)
        *code = 0xfffd;
    return text + MAX_OF(size, 1);
}

static void write_text(struct html_output *out, const char *text)
{
    while (*text) {
        utf8proc_int32_t code;
        char character[5] = {0};
        text = next_character(text, &code);
        utf8proc_encode_char(code == 0xa0 ? ' ' : code, (utf8proc_uint8_t *)character);
        if (!text_is_one_line(character)) {
            out->wants_break = out->text.size > 0;
            continue;
        }
        if (out->wants_break && character[0] == ' ')
            continue;
        if (out->wants_break && out->is_html)
            buffer_append_text(&out->text, "<br>");
        else if (out->wants_break && out->text.data[out->text.size - 1] != out->line_break)
            buffer_append_byte(&out->text, out->line_break);
        out->wants_break = false;
        (out->is_html ? html_append_escaped : buffer_append_text)(&out->text, character);
    }
}

/* The character that is `code` raised or lowered, or 0. Unicode's decompositions say which. */
static utf8proc_int32_t shifted(utf8proc_int32_t code, bool is_raised)
{
    const char *forms =
        is_raised ? "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ" : "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕₖₗₘₙₒₚₛₜₓ";
    while (*forms) {
        utf8proc_int32_t form, plain[4];
        forms = next_character(forms, &form);
        utf8proc_decompose_char(form, plain, COUNT_OF(plain), UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT,
                                NULL);
        if (plain[0] == (code == '-' ? 0x2212 : code))
            return form;
    }
    return 0;
}

/* Rewrites the text from `start` on as a superscript or subscript: "²", or failing that "^(2A)". */
static void shift_text(struct html_output *out, size_t start, bool is_raised)
{
    enum { LONGEST_BYTES = 64 };
    if (out->text.size == start || out->text.size - start > LONGEST_BYTES) {
        out->losses |= out->text.size > start ? HTML_LOST_FORMATTING : 0;
        return;
    }
    char *plain = xstrdup(out->text.data + start);
    out->text.size = start;
    for (const char *at = plain; *at;) {
        utf8proc_int32_t code;
        utf8proc_uint8_t bytes[4];
        at = next_character(at, &code);
        if (!(code = shifted(code, is_raised))) {
            out->text.size = start;
            buffer_printf(&out->text, text_count_characters(plain) > 1 ? "%c(%s)" : "%c%s",
                          is_raised ? '^' : '_', plain);
            break;
        }
        buffer_append(&out->text, bytes, (size_t)utf8proc_encode_char(code, bytes));
    }
    free(plain);
}

// NOLINTNEXTLINE(misc-no-recursion): simplify() bounds the depth.
static void write_node(struct html_output *out, const GumboNode *node)
{
    if (node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE)
        write_text(out, node->v.text.text);
    if (node->type != GUMBO_NODE_ELEMENT)
        return;
    const GumboElement *element = &node->v.element;
    if (tag_roles[element->tag] == TAG_HIDES_TEXT) {
        out->losses |= HTML_LOST_CONTENT;
        return;
    }
    bool is_style = tag_roles[element->tag] == TAG_STYLES_TEXT;
    if (is_style && out->is_html)
        buffer_printf(&out->text, "<%s>", gumbo_normalized_tagname(element->tag));
    size_t start = out->text.size;
    for (unsigned i = 0; i < element->children.length; i++)
        write_node(out, element->children.data[i]);
    if (is_style && out->is_html)
        buffer_printf(&out->text, "</%s>", gumbo_normalized_tagname(element->tag));
    else if (element->tag == GUMBO_TAG_SUP || element->tag == GUMBO_TAG_SUB)
        shift_text(out, start, element->tag == GUMBO_TAG_SUP);
    else if (is_style)
        out->losses |= HTML_LOST_FORMATTING;
}

static char *convert(const char *html, struct html_output out, unsigned *losses)
{
    if (strpbrk(html, "<&")) {
        struct buffer simple = {0};
        buffer_append_text(&simple, "<body>");
        simplify(html, &simple, &out.losses);
        GumboOptions options = kGumboDefaultOptions;
        options.max_errors = 0;
        GumboOutput *tree = gumbo_parse_with_options(&options, simple.data, simple.size);
        write_node(&out, tree->root);
        gumbo_destroy_output(&options, tree);
        buffer_free(&simple);
    } else {
        write_text(&out, html);
    }
    *losses |= out.losses;
    return out.text.data ? out.text.data : xstrdup("");
}

char *html_to_text(const char *html, unsigned *losses)
{
    return convert(html, (struct html_output){.line_break = '\n'}, losses);
}

char *html_to_line(const char *html, unsigned *losses)
{
    return convert(html, (struct html_output){.line_break = ' '}, losses);
}

char *html_make_safe(const char *html, unsigned *losses)
{
    return convert(html, (struct html_output){.is_html = true}, losses);
}
