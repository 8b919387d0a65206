#include "engine/crossword/words/table.h"

#include "engine/base/alloc.h"
#include "engine/crossword/words/signs.h"

#include <csv.h>
#include <strings.h>

/* The next row's text, which ends at a line's end or at the row separator. */
static struct span take_row_text(struct table_reader *reader)
{
    static const char *const enders[] = {[ROWS_BY_COMMA] = "\n,，、",
                                         [ROWS_BY_SEMICOLON] = "\n;；",
                                         [ROWS_BY_SPACE] = "\n \t\u00a0\u3000"};
    const char *start = reader->at, *end = start, *set = enders[reader->format->row_separator];
    if (set) {
        for (struct span rest; *end; end = reader->at) {
            rest = (struct span){end, strnlen(end, 4)};
            uint32_t character = span_take(&rest);
            reader->at = rest.text;
            if (character_is_in(character, set))
                break;
        }
    } else {
        end = strchrnul(start, '\n');
        reader->at = end + (*end == '\n');
    }
    reader->lines_read += *end == '\n';
    return (struct span){start, (size_t)(end - start)};
}

static void add_cell(struct table_row *row, struct span cell)
{
    if (row->width < LIST_MAX_COLUMNS)
        row->cells[row->width] = cell;
    row->width++;
    row->count = cell.size ? row->width : row->count;
}

struct csv_reading {
    struct table_row *row;
    char *free_space;
    bool has_ended;
};

static void take_csv_cell(void *text, size_t size, void *context)
{
    struct csv_reading *reading = context;
    char *copy = reading->free_space;
    if (size)
        memcpy(copy, text, size);
    reading->free_space += size;
    add_cell(reading->row, span_trimmed(copy, copy + size));
}

static void end_csv_row(int terminator, void *context)
{
    (void)terminator;
    ((struct csv_reading *)context)->has_ended = true;
}

static int is_plain_space(unsigned char byte)
{
    return byte == ' ';
}

/* False if the row is not CSV, as when a clue only starts with a quotation. Its quotes are then
 * text. A quoted cell may go on over the next lines. */
static bool read_csv(struct table_reader *reader, struct table_row *row, char delimiter)
{
    struct csv_parser parser;
    struct csv_reading reading = {row, reader->unquoted};
    const char *at = row->body.text;
    size_t lines = 0;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_space_func(&parser, is_plain_space);
    for (bool ok = true; ok && !reading.has_ended;) {
        size_t room = sizeof reader->unquoted - (size_t)(at - row->body.text);
        const char *newline = strchr(at, '\n');
        size_t size = newline ? (size_t)(newline + 1 - at) : strlen(at);
        ok = size < room &&
             csv_parse(&parser, at, size, take_csv_cell, end_csv_row, &reading) == size;
        if (ok && !newline)
            csv_fini(&parser, take_csv_cell, end_csv_row, &reading), ok = false;
        at += size;
        lines += newline != NULL;
    }
    csv_free(&parser);
    if (reading.has_ended) {
        reader->at = at;
        reader->lines_read = row->line - 1 + lines;
        row->whole = span_trimmed(row->whole.text, at);
    } else {
        row->width = row->count = 0;
    }
    return reading.has_ended;
}

/* Takes away quotes that stand only around the whole of a typed cell. */
static struct span unquoted(struct span cell)
{
    bool is_quoted = cell.size > 1 && cell.text[0] == '"' &&
                     memchr(cell.text + 1, '"', cell.size - 1) == span_end(cell) - 1;
    return is_quoted ? span_trimmed(cell.text + 1, span_end(cell) - 1) : cell;
}

static void split_at_signs(struct table_row *row, enum cell_separator separator)
{
    const char *at = row->body.text,
               *end = span_end(separator == SEPARATOR_SPACES ? row->whole : row->body);
    struct span first = sign_find(row->body, separator);
    for (struct span sign = first; sign.text;) {
        add_cell(row, unquoted(span_trimmed(at, sign.text)));
        at = span_end(sign);
        if (separator == SEPARATOR_SPACES)
            sign = sign_find((struct span){at, (size_t)(end - at)}, separator);
        else if (separator < SEPARATOR_SPACES)
            sign.text = memmem(at, (size_t)(end - at), first.text, first.size);
        else
            break;
    }
    struct span last = span_trimmed(at, end);
    if (first.size && character_is_in(span_first(first), "(（"))
        last =
            span_trimmed(at, span_end(last) - (span_ends_with_any(last, ")") ? 1 : strlen("）")));
    add_cell(row, unquoted(last));
}

static void add_next_line(struct table_reader *reader, struct table_row *row)
{
    struct span clue = span_of("");
    while (!clue.size && *reader->at) {
        clue = take_row_text(reader);
        clue = span_trimmed(clue.text, span_end(clue));
    }
    add_cell(row, clue);
}

/* Also Excel's "sep=;", and the fences and rules of Markdown. "#" alone names a column. */
static bool is_comment(struct span line)
{
    if (line.text[0] == '#')
        return line.size == 1 || !strchr("\t,;|", line.text[1]);
    if (strncmp(line.text, "```", 3) == 0 || (line.size <= 5 && !strncasecmp(line.text, "sep=", 4)))
        return true;
    size_t signs = 0;
    while (signs < line.size && strchr("-=_|:+ ", line.text[signs]))
        signs++;
    return signs == line.size && memmem(line.text, line.size, "--", 2);
}

static void split(struct table_reader *reader, struct table_row *row)
{
    static const char delimiters[] = {[SEPARATOR_TAB] = '\t',
                                      [SEPARATOR_SEMICOLON] = ';',
                                      [SEPARATOR_COMMA] = ',',
                                      [SEPARATOR_BAR] = '|',
                                      [SEPARATOR_LINE] = '\0'};
    const struct list_format *format = reader->format;
    char delimiter = format->row_separator == ROWS_BY_LINE ? delimiters[format->separator] : '\0';
    size_t numbering = format->is_numbered ? sign_numbering_size(row->body) : 0;
    row->numbering = span_trimmed(row->body.text, row->body.text + numbering);
    row->body = (struct span){row->body.text + numbering, row->body.size - numbering};
    row->is_quoted = delimiter && memchr(row->body.text, '"', row->body.size) &&
                     read_csv(reader, row, delimiter);
    if (!row->is_quoted)
        split_at_signs(row, format->separator);
    /* A title has no clue below it. */
    if (reader->header_rows_read < format->header_rows)
        reader->header_rows_read += row->count > 0;
    else if (format->separator == SEPARATOR_LINE)
        add_next_line(reader, row);
}

bool table_next_row(struct table_reader *reader, struct table_row *row)
{
    for (row->count = 0; !row->count && *reader->at;) {
        row->line = reader->lines_read + 1;
        row->body = take_row_text(reader);
        row->whole = span_trimmed(row->body.text, span_end(row->body));
        row->width = 0;
        row->is_comment = row->whole.size && is_comment(row->whole);
        if (row->is_comment)
            add_cell(row, row->whole);
        else if (row->whole.size)
            split(reader, row);
    }
    return row->count;
}
