#include "engine/gomoku/records/text/remarks.h"

#include "engine/base/alloc.h"
#include "engine/gomoku/records/faults.h"

#include <ctype.h>

bool remark_add_comment(struct text_reader *reader, int moves, const char *start, const char *end)
{
    char *text = plain_text_quote(&reader->plain, start, end);
    bool added = record_add_value(reader->record, record_step_after(reader->record, moves), "C",
                                  text, false, reader->err);
    free(text);
    return added;
}

static void add_note(struct text_reader *reader, enum record_note_cause cause, const char *start,
                     const char *end)
{
    char *text = plain_text_quote(&reader->plain, start, end);
    record_note_add(reader->record->notes, cause, text);
    free(text);
}

bool remark_keep(struct text_reader *reader, int moves, const char *start, const char *end)
{
    add_note(reader, NOTE_KEPT_AS_COMMENT, start, end);
    return remark_add_comment(reader, moves, start, end);
}

void remark_leave_out(struct text_reader *reader, const char *start, const char *end)
{
    for (const char *at = start; at < end; at++) {
        if (!isspace((unsigned char)*at) && !ispunct((unsigned char)*at)) {
            add_note(reader, NOTE_LEFT_OUT, start, end);
            return;
        }
    }
}

bool remark_add_fact(struct text_reader *reader, const char *name, const char *start,
                     const char *end)
{
    char *value = plain_text_quote(&reader->plain, start, end);
    bool added = record_add_fact(reader->record, name, value, reader->err);
    free(value);
    return added;
}

int remark_line_of(const struct text_reader *reader, const char *at)
{
    int line = 1;
    for (const char *before = reader->plain.text; before < at; before++)
        line += *before == '\n';
    return line;
}

bool remark_refuse_second_game(struct text_reader *reader, const char *at)
{
    int line = remark_line_of(reader, at);
    return record_unreadable(reader->err, FAULT("second_game", .line = line),
                             "line %d starts a second game; give one at a time", line);
}

bool remark_refuse_point(struct text_reader *reader, int move, const char *at, const char *end,
                         const char *expected)
{
    char *text = plain_text_quote(&reader->plain, at, end);
    int line = remark_line_of(reader, at);
    (void)record_unreadable(reader->err, FAULT("not_a_point", move, line, text),
                            "move %d: \"%.24s\" on line %d is not a point such as %s", move, text,
                            line, expected);
    free(text);
    return false;
}
