#include "engine/gomoku/records/sgf/syntax.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/gomoku/records/faults.h"
#include "engine/gomoku/records/record.h"

#include <ctype.h>

enum { MAX_NESTING = 2 * RECORD_MAX_MOVES, MAX_NODES = 2 * RECORD_MAX_STEPS };

bool sgf_is_structural(const char *name)
{
    static const char *const names[] = {"FF", "GM", "SZ", "CA", "XR",  "XF",   "B",
                                        "W",  "AB", "AW", "AE", "QPR", "QSLW", NULL};
    return text_index(names, name) >= 0;
}

static const char *skip_space(const char *text)
{
    static const char *const wide_spaces[] = {"\xc2\xa0", "\xe3\x80\x80", "\xef\xbb\xbf"};
    for (const char *before = NULL; text != before;) {
        text += strspn(text, " \t\r\n\f\v");
        before = text;
        for (size_t i = 0; !isascii(*text) && i < COUNT_OF(wide_spaces); i++)
            if (strncmp(text, wide_spaces[i], strlen(wide_spaces[i])) == 0)
                text += strlen(wide_spaces[i]);
    }
    return text;
}

const char *sgf_find_tree(const char *text)
{
    for (text = strchr(text, '('); text; text = strchr(text + 1, '(')) {
        const char *next = skip_space(text + 1);
        /* Some programs leave out the first semicolon. */
        if (*next == ';' ||
            (isupper((unsigned char)next[0]) && isupper((unsigned char)next[1]) && next[2] == '['))
            return text;
    }
    return NULL;
}

static size_t measure_name(const char *text)
{
    size_t length = 0;
    while (isalpha((unsigned char)text[length]))
        length++;
    return length;
}

/* The closing bracket of the value that opens at `text`, or the end of the text. */
static const char *end_of_value(const char *text)
{
    while (*text && *text != ']')
        text += 1 + (*text == '\\' && text[1]);
    return text;
}

/* Moves past one property, with all its values. */
static bool skip_property(const char **text, struct error *err)
{
    const char *start = *text;
    size_t length = measure_name(start);
    const char *at = skip_space(start + length);
    if (!*at)
        return record_unreadable(err, FAULT("cut_short"),
                                 "the SGF is cut short: a closing ) is missing");
    if (!length || length >= PROPERTY_NAME_SIZE || *at != '[')
        return record_unreadable(err, FAULT("syntax", .text = start),
                                 "the SGF makes no sense at \"%.20s\"", start);
    for (; *at == '['; at = skip_space(at + 1))
        if (!*(at = end_of_value(at)))
            return record_unreadable(err, FAULT("cut_short"),
                                     "the SGF is cut short: %.*s[ is never closed", (int)length,
                                     start);
    *text = at;
    return true;
}

bool sgf_parse_tree(const char **text, struct sgf_tree *tree, struct error *err)
{
    int depth = 0, latest = SGF_NO_NODE, latest_at[MAX_NESTING];
    bool is_in_node = false;
    const char *at = *text;
    tree->count = 0;
    do {
        at = skip_space(at);
        if (depth == MAX_NESTING || tree->count > MAX_NODES)
            return record_unreadable(err, FAULT("too_long"),
                                     "a game may have %d nodes, in variations nested %d deep",
                                     MAX_NODES, MAX_NESTING);
        if (*at == '(' || *at == ')') {
            if (*at++ == '(')
                latest_at[depth++] = latest;
            else if (depth)
                latest = latest_at[--depth];
            is_in_node = false;
        } else if (*at == ';' || !is_in_node) {
            at += *at == ';';
            tree->nodes =
                xgrow(tree->nodes, &tree->capacity, (size_t)tree->count + 1, sizeof *tree->nodes);
            tree->nodes[tree->count] = (struct sgf_node){at, latest};
            if (latest != SGF_NO_NODE)
                tree->nodes[latest].children++;
            latest = tree->count++;
            is_in_node = true;
        } else if (!skip_property(&at, err)) {
            return false;
        }
    } while (depth);
    *text = at;
    return true;
}

/* Old files spell SZ as "SiZe", and typed ones as "sz". */
static void read_name(struct sgf_cursor *cursor, size_t length)
{
    size_t size = 0;
    bool has_capitals = false;
    for (size_t i = 0; i < length; i++)
        has_capitals |= isupper((unsigned char)cursor->at[i]) != 0;
    for (; length; length--, cursor->at++)
        if (!has_capitals || isupper((unsigned char)*cursor->at))
            cursor->name[size++] = (char)toupper((unsigned char)*cursor->at);
    cursor->name[size] = '\0';
}

bool sgf_next_value(struct sgf_cursor *cursor)
{
    cursor->at = skip_space(cursor->at);
    size_t length = measure_name(cursor->at);
    cursor->continues = !length;
    if (length)
        read_name(cursor, length);
    const char *at = skip_space(cursor->at);
    if (*at != '[')
        return false;
    cursor->value.size = 0;
    for (at++;;) {
        size_t run = strcspn(at, "\\]");
        buffer_append(&cursor->value, at, run);
        at += run;
        if (*at++ == ']')
            break;
        /* An escaped line break is only there to shorten the line. */
        if (*at == '\r' || *at == '\n')
            at += 1 + (at[0] == '\r' && at[1] == '\n');
        else
            buffer_append_byte(&cursor->value, *at++);
    }
    cursor->at = at;
    return true;
}
