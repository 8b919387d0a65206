/* What a file says besides its cells: whom to credit, and what reading it left out. */
#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/life/formats/reader.h"

#include <stdarg.h>
#include <stdio.h>

void note_omission(struct note_taker *taker, const char *code, const char *format, ...)
{
    struct life_file_notes *notes = &taker->notes;
    for (int i = 0; i < notes->omission_count; i++)
        if (text_equal(notes->omissions[i].code, code))
            return;
    if (notes->omission_count == LIFE_MAX_OMISSIONS)
        return;
    struct life_omission *omission = &notes->omissions[notes->omission_count++];
    omission->code = code;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(omission->detail, sizeof omission->detail, format, arguments);
    va_end(arguments);
    text_make_printable(omission->detail);
}

static char *printable_copy(struct line line)
{
    char *copy = memcpy(xcalloc(line_length(line) + 1, 1), line.start, line_length(line));
    for (char *tab = copy; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    text_make_printable(copy);
    return copy;
}

static void add_remark(struct note_taker *taker, struct line line)
{
    struct buffer *comments = &taker->comments;
    if (comments->size + line_length(line) >= LIFE_MAX_COMMENT_BYTES) {
        note_omission(taker, "long_comments", "comments past the first %d kB were left out",
                      LIFE_MAX_COMMENT_BYTES >> 10);
    } else if (comments->size || !line_is_empty(line)) {
        char *copy = printable_copy(line);
        buffer_printf(comments, "%s\n", copy);
        free(copy);
    }
}

/* Comments often hold tables and drawings, so only the one space after the mark is dropped. */
static struct line without_mark(struct line line)
{
    if (*line.start == '#' || *line.start == '!')
        line.start++;
    else
        return line;
    if (line.start[-1] == '#' && line_length(line) && strchr("CcD", *line.start) &&
        (line_length(line) == 1 || line.start[1] < 'a'))
        line.start++;
    line.start += line_length(line) && is_blank(*line.start);
    return line;
}

void note_comment(struct note_taker *taker, struct line line)
{
    if (line_is_empty(line))
        return;
    struct life_credits *credits = &taker->notes.credits;
    struct line rest = line;
    bool is_name = line_take_whole(&rest, "#N") || line_take(&rest, "!Name:");
    const char **credit = is_name ? &credits->name : &credits->author;
    if (!is_name && !line_take_whole(&rest, "#O") && !line_take(&rest, "!Author:"))
        add_remark(taker, without_mark(line));
    else if (*credit || line_length(rest) >= LIFE_CREDIT_SIZE)
        add_remark(taker, rest);
    else if (!line_is_empty(rest))
        *credit = printable_copy(rest);
}

struct life_file_notes notes_finish(struct note_taker *taker)
{
    struct buffer *comments = &taker->comments;
    while (comments->size && comments->data[comments->size - 1] == '\n')
        comments->data[--comments->size] = '\0';
    taker->notes.credits.comments = comments->data;
    return taker->notes;
}

void life_file_notes_free(struct life_file_notes *notes)
{
    free((char *)notes->credits.name);
    free((char *)notes->credits.author);
    free((char *)notes->credits.comments);
    *notes = (struct life_file_notes){0};
}
