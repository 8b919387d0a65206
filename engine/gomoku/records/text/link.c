#include "engine/gomoku/records/text/link.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/gomoku/records/faults.h"
#include "engine/gomoku/records/text/moves.h"

#include <ctype.h>

static const char PATH[] = "gomoku/analysis?", AROUND[] = " \t\n\"<>()[]";

const char *link_find(const char *text)
{
    const char *path = strstr(text, PATH);
    return path ? path + strlen(PATH) : NULL;
}

static void unescape(char *value)
{
    char *out = value;
    for (; *value; value++) {
        if (*value == '%' && isxdigit((unsigned char)value[1]) &&
            isxdigit((unsigned char)value[2]) && (value[1] != '0' || value[2] != '0')) {
            *out++ = (char)strtol((char[]){value[1], value[2], '\0'}, NULL, 16);
            value += 2;
        } else {
            *out++ = (char)(*value == '+' ? ' ' : *value);
        }
    }
    *out = '\0';
}

static bool refuse_term(struct error *err, const char *name, const char *value)
{
    return record_unreadable(err, FAULT("link", .text = name), "the link's %s cannot be \"%.24s\"",
                             name, value);
}

static bool read_term(struct record *record, const char *name, const char *value, struct error *err)
{
    int64_t number = 0;
    int fouls = text_index(record_fouls_names, value);
    if (text_equal(name, "match"))
        return record_unreadable(err, FAULT("match_link"),
                                 "this link names a match and holds no moves; open it, or export "
                                 "the match");
    if (text_equal(name, "rule"))
        return record_set_rule(record, value) || refuse_term(err, name, value);
    if (text_equal(name, "size"))
        return text_to_int64(value, &number) ? record_set_size(record, number, number, err)
                                             : refuse_term(err, name, value);
    if (text_equal(name, "fouls")) {
        record->fouls = (enum record_fouls)MAX_OF(fouls, 0);
        return fouls >= 0 || refuse_term(err, name, value);
    }
    record_note_add(record->notes, NOTE_LEFT_OUT, name);
    return true;
}

/* The stones of a set-up position are read as moves first, which nothing is said about. */
static bool read_setup(struct record *record, const char *value, struct error *err)
{
    int64_t count;
    if (!text_to_int64(value, &count) || count < 0 || count > record->count ||
        record_main_length(record) < record->count)
        return refuse_term(err, "setup", value);
    record->setup = (int)count;
    return true;
}

static bool read_query(char *query, struct record *record, struct error *err)
{
    const char *moves = "", *setup = NULL;
    for (char *value; (value = strsep(&query, "&"));) {
        /* A link that was copied from HTML has "&amp;". */
        value += strncmp(value, "amp;", strlen("amp;")) == 0 ? strlen("amp;") : 0;
        const char *name = strsep(&value, "=");
        if (!value || !*value)
            continue;
        unescape(value);
        if (text_equal(name, "moves"))
            moves = value;
        else if (text_equal(name, "setup"))
            setup = value;
        else if (!read_term(record, name, value, err))
            return false;
    }
    struct text_reader reader = {plain_text_of(moves), record, err};
    bool is_read = !*moves || move_text_read(&reader);
    plain_text_free(&reader.plain);
    return is_read && (!setup || read_setup(record, setup, err));
}

bool link_read(struct text_reader *reader, const char *query)
{
    const char *start = query, *end = query + strcspn(query, AROUND);
    while (start > reader->plain.text && !strchr(AROUND, start[-1]))
        start--;
    if (link_find(end))
        return remark_refuse_second_game(reader, link_find(end));
    remark_leave_out(reader, reader->plain.text, start);
    remark_leave_out(reader, end, end + strlen(end));
    char *copy = xstrdup(query);
    copy[MIN_OF((size_t)(end - query), strcspn(query, "#"))] = '\0';
    bool is_read = read_query(copy, reader->record, reader->err);
    free(copy);
    return is_read;
}
