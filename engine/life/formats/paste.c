/* Patterns as they are passed around: in posts and mails, and together with their rule files. */
#include "engine/base/alloc.h"
#include "engine/life/formats/reader.h"

#include <string.h>

static const struct code_tags {
    const char *opening, *closing;
} code_tags[] = {{"[code]", "[/code]"},
                 {"[CODE]", "[/CODE]"},
                 {"<code>", "</code>"},
                 {"<pre>", "</pre>"},
                 {"```", "```"}};

static struct line whole(const struct buffer *text)
{
    return (struct line){text->data, text->data + text->size};
}

static void replace_text(struct buffer *text, struct buffer *replacement)
{
    buffer_append(replacement, "", 0);
    buffer_free(text);
    *text = *replacement;
}

/* Appends only the line breaks of `part`. Returns whether it had anything else to say. */
static bool append_blanked(struct buffer *out, struct line part)
{
    for (const char *at = part.start; at < part.end; at++)
        if (*at == '\n')
            buffer_append_byte(out, '\n');
    return !line_has_only(part, " \t\n");
}

static bool is_pattern_start(struct line line)
{
    return is_rle_header(line) || line_take(&line, "[M2]") || line_take(&line, "#MCell") ||
           line_take(&line, "#Life 1.0") || line_take(&line, "#CXRLE") ||
           (line_length(line) > 1 && line_has_any(line, "$!") &&
            line_has_only(line, "0123456789bo$!.A"));
}

/* Removes the ">" from each line, if the pattern itself is quoted. */
static void unquote(struct buffer *text)
{
    struct line rest = whole(text), line = rest;
    bool is_quoted = false;
    while (!is_quoted && !line_is_empty(rest) && !is_pattern_start(line = line_split_off(&rest)))
        is_quoted = line_take(&line, ">");
    if (!is_quoted)
        return;
    struct buffer plain = {0};
    for (rest = whole(text); !line_is_empty(rest); buffer_append_byte(&plain, '\n')) {
        for (line = line_split_off(&rest); line_length(line) && *line.start == '>';)
            line.start += 1 + (line_length(line) > 1 && line.start[1] == ' ');
        buffer_append(&plain, line.start, line_length(line));
    }
    replace_text(text, &plain);
}

/* The tags of the first block of code, unless a pattern starts before it. */
static const struct code_tags *find_tags(struct line rest)
{
    for (struct line line; !line_is_empty(rest) && !is_pattern_start(line = line_split_off(&rest));)
        for (size_t i = 0; !line_is_comment(line) && i < COUNT_OF(code_tags); i++)
            if (line_find(line, code_tags[i].opening))
                return &code_tags[i];
    return NULL;
}

static bool has_pattern_start(struct line rest)
{
    while (!line_is_empty(rest))
        if (is_pattern_start(line_split_off(&rest)))
            return true;
    return false;
}

void paste_unwrap(struct buffer *text, struct note_taker *notes)
{
    unquote(text);
    struct line rest = whole(text);
    const struct code_tags *tags = find_tags(rest);
    if (!tags)
        return;
    struct buffer code = {0};
    bool has_prose = false;
    for (const char *start; (start = line_find(rest, tags->opening));) {
        struct line prose = {rest.start, start};
        has_prose |= append_blanked(&code, prose);
        if (code.size && code.data[code.size - 1] != '\n')
            buffer_append_byte(&code, '\n');
        rest.start = start + strlen(tags->opening);
        /* A fence may name its language. */
        struct line after = rest, language = line_split_off(&after);
        if (*start == '`' && line_has_only(language, "abcdefghijklmnopqrstuvwxyzELR"))
            rest.start = language.end;
        const char *end = line_find(rest, tags->closing);
        buffer_append(&code, rest.start, (size_t)((end ? end : rest.end) - rest.start));
        rest.start = end ? end + strlen(tags->closing) : rest.end;
    }
    has_prose |= append_blanked(&code, rest);
    buffer_append(&code, "", 0);
    /* The tags were only part of a title. */
    if (!has_pattern_start(whole(&code)) && has_pattern_start(whole(text))) {
        buffer_free(&code);
        return;
    }
    if (has_prose)
        note_omission(notes, "text_around_code", "the text outside the code tags was left out");
    replace_text(text, &code);
}

/* Where a pattern starts after the table or tree in `rest`, with the credits just above it. */
static const char *end_of_leading_rule(struct line rest)
{
    bool has_transitions = false;
    for (const char *credits = NULL; !line_is_empty(rest);) {
        const char *start = rest.start;
        struct line line = line_split_off(&rest);
        if (has_transitions && is_pattern_start(line))
            return credits ? credits : start;
        has_transitions |= line_take(&line, "@TABLE") || line_take(&line, "@TREE");
        bool is_credit = line_take_whole(&line, "#N") || line_take_whole(&line, "#O") ||
                         line_take_whole(&line, "#C");
        credits = !is_credit ? NULL : credits ? credits : start;
    }
    return rest.end;
}

void paste_take_rule_file(struct buffer *text, struct buffer *rule)
{
    struct line rest = whole(text), section = {NULL, rest.end};
    if (!line_find(rest, "@RULE"))
        return;
    bool has_pattern = false;
    while (!section.start && !line_is_empty(rest)) {
        const char *start = rest.start;
        struct line line = line_split_off(&rest);
        has_pattern |= is_pattern_start(line);
        if (line_take_whole(&line, "@RULE")) {
            section.start = start;
        } else if (line_take_whole(&line, "#@")) {
            buffer_append(rule, line.start, line_length(line));
            buffer_append_byte(rule, '\n');
        }
    }
    if (!section.start)
        return;
    section.end = has_pattern ? rest.end : end_of_leading_rule(rest);
    rule->size = 0;
    buffer_append(rule, section.start, line_length(section));
    struct buffer pattern = {0};
    buffer_append(&pattern, text->data, (size_t)(section.start - text->data));
    append_blanked(&pattern, section);
    buffer_append(&pattern, section.end, (size_t)(rest.end - section.end));
    replace_text(text, &pattern);
}
