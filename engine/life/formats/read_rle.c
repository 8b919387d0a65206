/* RLE, with Golly's extensions. */
#include "engine/base/alloc.h"
#include "engine/life/formats/runs.h"

#include <ctype.h>

bool is_rle_header(struct line line)
{
    return line_take(&line, "x") && line_take(&line, "=");
}

/* "#CXRLE Pos=0,-1377 Gen=3480". */
static bool read_extension(struct runs *runs, struct line line, bool *has_position)
{
    while (!line_is_empty(line)) {
        if (line_take(&line, "Pos") && line_take(&line, "=")) {
            if (!line_take_integer(&line, &runs->left) || !line_take(&line, ",") ||
                !line_take_integer(&line, &runs->y) ||
                MAX_OF(llabs(runs->left), llabs(runs->y)) > LIFE_MAX_COORDINATE)
                return reader_fail(runs->reader,
                                   "Pos must be two numbers below 2^62, as in Pos=3,-4");
            *has_position = true;
        } else if (line_take(&line, "Gen") && line_take(&line, "=")) {
            if (!reader_take_generation(runs->reader, &line))
                return false;
        } else if (!line_is_empty(line)) {
            line.start++;
        }
    }
    return true;
}

static bool take_field(struct line *line, const char *name, int64_t *value)
{
    bool ok = line_take(line, name) && line_take(line, "=") && line_take_integer(line, value);
    line_take(line, ",");
    return ok;
}

/* Where the cells start if line breaks were lost, as in "x = 3, y = 1, rule = B3/S23 3o!". */
static const char *cells_after_rule(struct line line)
{
    const char *at = line.start;
    while (line_has_any(line, "$!") && at < line.end && *at != ' ' && *at != '\t')
        at++;
    return at == line.start ? line.end : at;
}

struct rle_file {
    struct runs runs;
    bool has_position;
    int64_t width, height; /* in the header, or 0 */
    int64_t top;
    struct line rule; /* in a "#R" line, if there is one */
};

/* Such as the "h = -1, v = -1" of older programs. */
static void skip_other_fields(struct reader *reader, struct line *line)
{
    for (;;) {
        struct line rest = *line;
        int64_t value;
        while (!line_is_empty(rest) && isalpha((unsigned char)*rest.start))
            rest.start++;
        bool has_name = rest.start > line->start;
        rest = line_trimmed(rest);
        if (!has_name || line_take(&(struct line){line->start, line->end}, "rule") ||
            !take_field(&rest, "", &value))
            return;
        note_omission(reader->notes, "header_fields",
                      "the header's fields besides x, y and rule were left out");
        *line = rest;
    }
}

/* No rule has an "=", so one belongs to a later field, which starts at the comma before it. */
static const char *end_of_rule(struct line line)
{
    const char *end = cells_after_rule(line), *at = line_find(line, "=");
    while (at && at > line.start && *at != ',')
        at--;
    return at && at > line.start ? MIN_OF(at, end) : end;
}

/* Leaves in `line` any cells that follow the header. */
static bool read_header(struct rle_file *file, struct line *line)
{
    struct reader *reader = file->runs.reader;
    if (!take_field(line, "x", &file->width) || !take_field(line, "y", &file->height))
        return reader_fail(reader, "the header must be like \"x = 3, y = 3, rule = B3/S23\"");
    skip_other_fields(reader, line);
    if (line_take(line, "rule")) {
        line_take(line, "=");
        struct line rule = {line->start, reader->options.is_format_1_stamp ? cells_after_rule(*line)
                                                                           : end_of_rule(*line)};
        /* A "#" straight after the N of a neighbourhood is the name of one. */
        const char *comment = line_find(rule, " #");
        line->start = rule.end = comment && !reader->options.is_format_1_stamp ? comment : rule.end;
        rule.end -= !line_is_empty(rule) && rule.end[-1] == ',';
        line_take(line, ",");
        skip_other_fields(reader, line);
        if (!line_is_empty(rule))
            file->rule.start = NULL;
        if (!reader_take_rule(reader, rule))
            return false;
    }
    return true;
}

/* Takes the rule and the place of the first cell, now that all that could give them is read. */
static bool begin_cells(struct rle_file *file)
{
    struct runs *runs = &file->runs;
    struct reader *reader = runs->reader;
    struct line line = reader->line, rule = file->rule;
    if (rule.start && line_has_any(rule, " ")) {
        reader_try_rule(reader, rule);
    } else if (rule.start) {
        reader->line = rule;
        if (!reader_take_rule(reader, rule))
            return false;
        reader->line = line;
    }
    if (!reader_settle_rule(reader))
        return false;
    if (!file->has_position && reader_final_rule(reader)->space != LIFE_UNBOUNDED) {
        /* As in Golly, the header's rectangle is centred in a bounded space. */
        reader->wants_centring = MIN_OF(file->width, file->height) <= 0;
        runs->left = -(file->width / 2);
        runs->y = -(file->height / 2);
    }
    runs->x = runs->left;
    return true;
}

bool has_rle_header(struct reader reader)
{
    while (reader_next_line(&reader)) {
        if (is_rle_header(reader.line))
            return true;
        if (line_has_any(reader.line, "$!") && line_has_only(reader.line, "0123456789bo$!") &&
            (line_length(reader.line) > 1 || reader.options.is_format_1_stamp))
            break;
    }
    return false;
}

static bool read_leading_comment(struct rle_file *file, struct line line)
{
    struct reader *reader = file->runs.reader;
    struct line rest = line;
    int64_t x, y;
    if (line_take(&rest, "#CXRLE"))
        return read_extension(&file->runs, rest, &file->has_position);
    bool may_be_rule = line_take_whole(&rest, "#R");
    /* XLife gives the pattern's corner under either letter. */
    if ((may_be_rule || line_take_whole(&rest, "#P")) && is_coordinate_pair(rest, &x, &y))
        note_omission(reader->notes, "position",
                      "the position in the file's #P or #R line was left out");
    else if (may_be_rule)
        file->rule = rest;
    else if (line_take_whole(&rest, "#H") && !line_has_any(rest, " "))
        reader->own_spelling = rest;
    else
        note_comment(reader->notes, line);
    return true;
}

enum rle_layout { RUNS, RUNS_BY_LINE, PICTURE };

/* Cells with no "$" at all may still have rows: people draw a picture under a header. */
static enum rle_layout layout_of(struct reader ahead, int64_t height)
{
    bool has_counts = false, has_b = false, is_picture = true;
    int64_t rows = 0;
    if (is_drawn_with_hashes(ahead))
        return PICTURE;
    for (bool has_ended = false; !has_ended && reader_next_line(&ahead);) {
        struct line line = line_before(ahead.line, "#"), cells = line_before(line, "!");
        if (line_has_any(cells, "$") || ahead.options.is_format_1_stamp)
            return RUNS;
        has_ended = cells.end != line.end;
        rows += !line_is_empty(cells);
        has_counts |= line_has_any(cells, "0123456789");
        has_b |= line_has_any(cells, "b");
        is_picture &= line_has_only(cells, ".*OoXx \t");
    }
    if (rows < 2 || height == 1 || ((has_counts || (has_b && height <= 0)) && rows != height))
        return RUNS;
    return is_picture && ahead.rule.states == 2 ? PICTURE : RUNS_BY_LINE;
}

static void read_afterword(struct reader *reader, struct line line)
{
    note_comment(reader->notes, line_trimmed(line));
    while (reader_next_line(reader)) {
        if (is_rle_header(reader->line)) {
            note_omission(reader->notes, "more_patterns",
                          "the text has more than one pattern, and only the first was read");
            return;
        }
        note_comment(reader->notes, reader->line);
    }
}

/* `line` has whatever follows the header on its own line. */
static bool read_cells(struct rle_file *file, struct line line)
{
    struct runs *runs = &file->runs;
    struct reader *reader = runs->reader;
    enum rle_layout layout =
        line_is_empty(line_before(line, "#")) ? layout_of(*reader, file->height) : RUNS;
    if (layout == PICTURE)
        return read_picture_at(reader, runs->left, runs->y);
    for (;;) {
        bool has_cells = !line_is_empty(line) && *line.start != '#';
        if (has_cells && !read_runs(runs, &line))
            return false;
        if (runs->has_ended)
            break;
        note_comment(reader->notes, line);
        if (has_cells && layout == RUNS_BY_LINE && !runs->count) {
            runs->x = runs->left;
            runs->y++;
        }
        if (!reader_next_line(reader))
            break;
        line = reader->line;
    }
    if (runs->count)
        return reader_fail(reader, "the pattern ends with a number, so it has been cut short");
    if (runs->has_ended) {
        read_afterword(reader, line);
    } else if (!reader->world) {
        return reader_fail(reader, "there is no pattern: the text ends before any cell");
    } else if (runs->y - file->top < file->height - 1) {
        note_omission(reader->notes, "cut_short",
                      "the pattern has no \"!\" and fewer rows than its header says, so its end "
                      "may be missing");
    }
    return true;
}

/* Text ahead of a header is a title. Without a header, only a marked line is no row of cells. */
bool read_rle(struct reader *reader)
{
    struct rle_file file = {{reader}};
    bool has_header = has_rle_header(*reader);
    struct line line = reader->line;
    for (const char *start = reader->next; reader_next_line(reader); start = reader->next) {
        line = reader->line;
        if (has_header && is_rle_header(line)) {
            if (!read_header(&file, &line))
                return false;
            break;
        }
        if (!has_header && (!line_is_comment(line) ||
                            (reader->options.is_format_1_stamp && line_take(&line, "!")))) {
            reader->next = line.start = line.end = start;
            break;
        }
        if (!read_leading_comment(&file, line))
            return false;
    }
    if (!begin_cells(&file))
        return false;
    file.top = file.runs.y;
    return read_cells(&file, line);
}
