/* The formats that spell out every cell: plaintext, Life 1.05, Life 1.06 and apgcodes. */
#include "engine/life/formats/reader.h"

#include <string.h>

/* Life 1.05's "#R 23/3" is a directive. The "!Rule: B36/S23" of plaintext is only a custom. */
static bool read_comment(struct reader *reader, struct line line)
{
    if (line_take_whole(&line, "#R") && !line_has_any(line, " "))
        return reader_take_rule(reader, line);
    if (line.start != reader->line.start || line_take(&line, "!Rule:"))
        reader_try_rule(reader, line);
    else if (!line_take(&line, "#Life 1.0"))
        note_comment(reader->notes, line);
    return true;
}

/* How a picture is drawn. Other characters than these are refused. */
struct picture_style {
    const char *live, *dead;
    const char *gaps; /* which only part the cells */
    bool is_tabbed;   /* a spreadsheet's, whose dead cells are empty: only a tab ends a cell */
};

/* Stops at a "!", or at a "#" that is no cell, and leaves the rest in `line`. */
static bool read_row(struct reader *reader, struct line *line, const struct picture_style *style,
                     int64_t x, int64_t y)
{
    for (const char *at; !line_is_empty(*line) && *(at = line->start) != '!'; line->start++) {
        if (strchr(style->live, *at)) {
            if (!reader_paint_run(reader, x, y, 1, 1))
                return false;
        } else if (*at == '#' && is_blank(at[-1])) {
            break;
        } else if (strchr(style->gaps, *at)) {
            continue;
        } else if (!strchr(style->dead, *at)) {
            return reader_fail_at_character(reader, at, "a picture of cells");
        }
        x += !style->is_tabbed || *at == '\t';
    }
    return true;
}

static bool is_row_of_hashes(struct line line)
{
    return !line_is_empty(line) && line_has_only(line_before(line, "!"), ".# \t") &&
           *line.start != '!';
}

bool is_drawn_with_hashes(struct reader reader)
{
    bool has_hashes = false, has_dots = false, has_comments = false;
    while (!reader.options.is_format_1_stamp && reader_next_line(&reader)) {
        if (is_row_of_hashes(reader.line)) {
            has_hashes |= line_has_any(reader.line, "#");
            has_dots |= line_has_any(reader.line, ".");
        } else if (line_is_comment(reader.line)) {
            has_comments |= !line_is_empty(reader.line) && *reader.line.start == '#';
        } else {
            return false;
        }
    }
    /* Among comments, a line of nothing but hashes is a ruler. */
    return has_hashes && (has_dots || !has_comments);
}

bool is_drawn_with_digits(struct reader reader)
{
    int rows = 0;
    while (!reader.options.is_format_1_stamp && reader_next_line(&reader)) {
        if (!line_is_comment(reader.line) && !line_has_only(reader.line, "01,; \t"))
            return false;
        rows += !line_is_comment(reader.line);
    }
    return rows > 1;
}

static bool has_cells_side_by_side(struct line row)
{
    for (const char *at = row.start; at + 1 < row.end; at++)
        if (!is_blank(at[0]) && !is_blank(at[1]))
            return true;
    return false;
}

static struct picture_style style_of(struct reader ahead)
{
    if (is_drawn_with_digits(ahead))
        return (struct picture_style){"1", "0", ",; \t"};
    bool has_hashes = is_drawn_with_hashes(ahead), has_dots = false, has_tabs = false;
    bool is_spaced = !ahead.options.is_format_1_stamp;
    while (reader_next_line(&ahead)) {
        if (has_hashes && !is_row_of_hashes(ahead.line))
            continue;
        struct line row = line_before(ahead.line, has_hashes ? "!" : "#!");
        has_dots |= line_has_any(row, ".");
        has_tabs |= line_has_any(row, "\t");
        is_spaced &= !has_cells_side_by_side(row);
    }
    return (struct picture_style){has_hashes ? "#" : "*OoXx", has_dots ? ". \t" : " \t",
                                  is_spaced && has_dots ? " \t" : "",
                                  is_spaced && has_tabs && !has_dots};
}

/* A picture with no dots draws its dead cells as blanks, so those before a row count. */
static struct line with_indent(const struct reader *reader, struct line line, char blank)
{
    while (line.start > reader->text && line.start[-1] == blank)
        line.start--;
    return line;
}

/* Life 1.05's "#P -3 4", unlike a comment that starts with the same letter. */
static bool take_block_start(struct line *line)
{
    struct line rest = *line;
    bool matches = line_take(&rest, "#P") && (line_is_empty(rest) || is_blank(line->start[2]) ||
                                              strchr("+-0123456789", *rest.start));
    *line = matches ? rest : *line;
    return matches;
}

bool read_picture_at(struct reader *reader, int64_t left, int64_t top)
{
    int64_t y = top;
    struct picture_style style = style_of(*reader);
    bool has_rows = false, has_hashes = *style.live == '#';
    while (reader_next_line(reader)) {
        struct line line = reader->line;
        if (line_is_empty(line)) {
            y += has_rows;
        } else if (take_block_start(&line)) {
            left = y = 0;
            has_rows = reader->wants_centring = false;
            if (!line_is_empty(line) &&
                (!line_take_integer(&line, &left) || !line_take_integer(&line, &y) ||
                 left > LIFE_MAX_COORDINATE || y > LIFE_MAX_COORDINATE))
                return reader_fail(reader, "a block must start like \"#P -3 4\"");
        } else if (line_is_comment(line) && !(has_hashes && is_row_of_hashes(line))) {
            if (!read_comment(reader, line))
                return false;
        } else {
            has_rows = true;
            if (*style.dead == ' ')
                line = with_indent(reader, line, style.is_tabbed ? '\t' : ' ');
            if (!reader_settle_rule(reader) || !read_row(reader, &line, &style, left, y++))
                return false;
            note_comment(reader->notes, line);
        }
    }
    return true;
}

bool read_picture(struct reader *reader)
{
    reader->wants_centring = true;
    return read_picture_at(reader, 0, 0);
}

bool is_coordinate_pair(struct line line, int64_t *x, int64_t *y)
{
    if (!line_take_integer(&line, x))
        return false;
    line_take(&line, ",");
    return line_take_integer(&line, y) && line_is_empty(line);
}

bool read_coordinates(struct reader *reader)
{
    while (reader_next_line(reader)) {
        struct line line = reader->line;
        if (line_is_comment(line)) {
            if (!read_comment(reader, line))
                return false;
            continue;
        }
        int64_t x, y;
        if (!is_coordinate_pair(line_before(line, "#"), &x, &y))
            return reader_fail(reader, "a cell must be two whole numbers, as in \"5 -7\"");
        if (!reader_settle_rule(reader) || !reader_paint_run(reader, x, y, 1, 1))
            return false;
    }
    return reader->world || reader_fail(reader, "there is no pattern: the file lists no cell");
}

/* "xs4_", "xp2_" or "xq4_": a still life, an oscillator or a spaceship. */
static bool take_apgcode_prefix(struct line *line)
{
    int64_t number;
    return (line_take(line, "xs") || line_take(line, "xp") || line_take(line, "xq")) &&
           line_take_integer(line, &number) && line_take(line, "_");
}

bool is_apgcode(struct line line)
{
    return take_apgcode_prefix(&line);
}

bool is_link(struct line line)
{
    return line_take(&line, "http://") || line_take(&line, "https://") ||
           line_take(&line, "catagolue.");
}

/* Leaves the "xq4_153/b3s23" of a link to an object's page on Catagolue. */
static bool take_link(struct reader *reader, struct line *line)
{
    static const char path[] = "/object/";
    const char *object = line_find(*line, path);
    if (object)
        *line = line_before((struct line){object + strlen(path), line->end}, "?# ");
    line->end -= !line_is_empty(*line) && line->end[-1] == '/';
    return (object && is_apgcode(*line)) ||
           reader_fail(reader, "this link does not spell out any cells, as one to a still life, "
                               "oscillator or spaceship on Catagolue does: open it, and paste the "
                               "pattern itself") ||
           error_cause(reader->err, "link");
}

static int base_36(char character)
{
    if (is_digit(character))
        return character - '0';
    return character >= 'a' && character <= 'z' ? character - 'a' + 10 : -1;
}

/* Each character below w is a column of five cells. w, x and y skip columns, and z starts the next
 * strip. */
static bool read_strips(struct reader *reader, struct line line)
{
    enum { STRIP_HEIGHT = 5 };
    int64_t x = 0, top = 0;
    for (const char *at = line.start; at < line.end; at++) {
        int column = base_36(*at);
        if (*at == '_')
            return reader_fail(reader, "apgcodes with more than two states are not supported");
        if (column < 0)
            return reader_fail_at_character(reader, at, "an apgcode");
        if (*at == 'z') {
            x = 0;
            top += STRIP_HEIGHT;
        } else if (*at == 'y') {
            if (++at == line.end || base_36(*at) < 0)
                return reader_fail(reader, "in an apgcode, y must be followed by a count");
            x += 4 + base_36(*at);
        } else if (*at >= 'w') {
            x += 2 + (*at - 'w');
        } else {
            for (int y = 0; y < STRIP_HEIGHT; y++)
                if (column >> y & 1 && !reader_paint_run(reader, x, top + y, 1, 1))
                    return false;
            x++;
        }
    }
    return true;
}

bool read_apgcode(struct reader *reader)
{
    bool has_code = false;
    reader->wants_centring = true;
    while (reader_next_line(reader)) {
        struct line line = reader->line;
        if (line_is_comment(line)) {
            note_comment(reader->notes, line);
            continue;
        }
        if (is_link(line) && !take_link(reader, &line))
            return false;
        if (has_code || !take_apgcode_prefix(&line) || line_is_empty(line))
            return reader_fail(reader, "give one whole apgcode, such as xq4_153");
        has_code = true;
        /* Catagolue writes the rule after a slash. */
        const char *slash = memchr(line.start, '/', (size_t)(line.end - line.start));
        if ((slash && !reader_take_rule(reader, (struct line){slash + 1, line.end})) ||
            !read_strips(reader, (struct line){line.start, slash ? slash : line.end}))
            return false;
    }
    return true;
}
