#include "engine/gomoku/records/text/psq.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/gomoku/records/faults.h"

#include <ctype.h>
#include <strings.h>

static const char SEPARATORS[] = ",; \t\"";
/* Piskvork takes any other name for a program, which it would start in that player's place. */
static const char HUMAN[] = "homo-";

struct psq_reader {
    struct text_reader *text;
    bool second_player_began;
    int names;
    const char *trailer; /* the first line after the moves */
};

static bool is_header(const char *line)
{
    return strncasecmp(line, "piskvork", strlen("piskvork")) == 0 &&
           isdigit((unsigned char)line[strcspn(line, "0123456789\n")]);
}

const char *psq_find(const char *text)
{
    for (const char *line = text; line; line = strchr(line, '\n')) {
        line += strspn(line, " \t\n\",;");
        if (is_header(line))
            return line;
    }
    return NULL;
}

/* "Piskvorky 15x15, 0:0, 1": the size, each player's level or 0 for a person, and who began. */
static bool read_header(struct psq_reader *reader, const char *line)
{
    char *end;
    long width = strtol(line + strcspn(line, "0123456789"), &end, 10);
    end += strspn(end, " ");
    if (tolower((unsigned char)*end) != 'x')
        return record_unreadable(reader->text->err, FAULT("board_size"),
                                 "the header must give a size, as in \"Piskvorky 15x15\"");
    long height = strtol(end + 1, &end, 10);
    end += strcspn(end, ":\n");
    end += strspn(end, ":0123456789");
    reader->second_player_began = end[strspn(end, SEPARATORS)] == '1';
    return record_set_size(reader->text->record, width, height, reader->text->err);
}

/* How many whole numbers `line` consists of, or 0. The first three go in `numbers`. */
static int read_numbers(const char *line, long numbers[3])
{
    int count = 0;
    for (char *end; *line && *line != '\n'; line = end + strspn(end, SEPARATORS), count++) {
        if (!isdigit((unsigned char)line[*line == '-']))
            return 0;
        long number = strtol(line, &end, 10);
        if (count < 3)
            numbers[count] = MAX_OF(-1, MIN_OF(number, GOMOKU_MAX_SIZE + 1));
    }
    return count;
}

static bool read_name(struct psq_reader *reader, const char *line, const char *end)
{
    bool is_white = reader->names++ != reader->second_player_began;
    if (strncasecmp(line, HUMAN, strlen(HUMAN)) == 0) {
        line += strlen(HUMAN);
        if (end - line == 1 && strchr("12", *line))
            return true;
    }
    return remark_add_fact(reader->text, is_white ? "PW" : "PB", line, end);
}

/* What follows the moves: names, a code for how the game stopped, and in tournaments a line such
 * as "1,Renju". */
static bool read_trailer(struct psq_reader *reader, const char *line, const char *end)
{
    const char *rest = line + strspn(line, "-0123456789");
    if (rest != line && (rest >= end || strchr(SEPARATORS, *rest))) {
        char rule[24];
        rest = MIN_OF(rest + strspn(rest, SEPARATORS), end);
        text_copy(rule, MIN_OF(sizeof rule, (size_t)(end - rest) + 1), rest);
        if (isalpha((unsigned char)*rule) && !record_set_rule(reader->text->record, rule))
            remark_leave_out(reader->text, line, end);
        return true;
    }
    if (reader->names < 2)
        return read_name(reader, line, end);
    remark_leave_out(reader->text, line, end);
    return true;
}

/* "8,x,0" is a damaged move, and "2,Renju" is not. */
static bool is_damaged_move(const char *line, const char *end)
{
    const char *comma = memchr(line, ',', (size_t)(end - line));
    return isdigit((unsigned char)*line) && comma &&
           (end - comma <= 3 || memchr(comma + 1, ',', (size_t)(end - comma - 1)));
}

static bool read_line(struct psq_reader *reader, const char *line, const char *end)
{
    struct text_reader *text = reader->text;
    struct record *record = text->record;
    long numbers[3] = {0};
    if (*line == '#')
        return remark_add_comment(text, record->count, line + 1, end);
    if (is_header(line))
        return !record->count || remark_refuse_second_game(text, line);
    bool is_move = read_numbers(line, numbers) >= 2;
    if (is_move && reader->trailer && numbers[0] > 0 && numbers[1] > 0)
        return remark_refuse_point(text, record->count + 1, reader->trailer,
                                   strchrnul(reader->trailer, '\n'), "8,8,0");
    if (!is_move && !reader->trailer && is_damaged_move(line, end))
        return remark_refuse_point(text, record->count + 1, line, end, "8,8,0");
    if (!is_move || reader->trailer) {
        reader->trailer = reader->trailer ? reader->trailer : line;
        return read_trailer(reader, line, end);
    }
    if (numbers[2] > 0)
        record_note_add(record->notes, NOTE_TIMES, "");
    char written[24];
    text_copy(written, MIN_OF(sizeof written, (size_t)(end - line) + 1), line);
    return record_add_stone(record, record->count, (int)numbers[0] - 1,
                            record->size - (int)numbers[1], written, text->err);
}

bool psq_read(struct text_reader *text, const char *header)
{
    struct psq_reader reader = {text};
    remark_leave_out(text, text->plain.text, header);
    if (!read_header(&reader, header))
        return false;
    for (const char *line = strchrnul(header, '\n'); *line; line = strchrnul(line, '\n')) {
        line += 1 + strspn(line + 1, SEPARATORS);
        const char *end = strchrnul(line, '\n');
        while (end > line && strchr(SEPARATORS, end[-1]))
            end--;
        if (end > line && !read_line(&reader, line, end))
            return false;
    }
    return true;
}

static void write_name(const struct record *record, int player, struct buffer *file)
{
    buffer_append_text(file, HUMAN);
    size_t start = file->size;
    record_write_fact(record, player == 1 ? "PB" : "PW", file);
    if (file->size == start)
        buffer_printf(file, "%d", player);
    buffer_append_text(file, "\r\n");
}

bool psq_write(const struct record *record, struct buffer *file, struct error *err)
{
    int count = record_main_length(record);
    while (count && record->steps[count - 1].point == GOMOKU_PASS)
        count--;
    for (int i = 0; i < count; i++)
        if (record->steps[i].point == GOMOKU_PASS)
            return record_refuse(err, "invalid_field", FAULT("pass_in_psq", i + 1),
                                 "move %d is a pass, which .psq cannot hold; use SGF", i + 1) ||
                   error_blame(err, "format");
    buffer_printf(file, "Piskvorky %dx%d, 0:0, 0\r\n", record->size, record->size);
    for (int i = 0; i < count; i++)
        buffer_printf(file, "%d,%d,0\r\n", gomoku_x(record->steps[i].point) + 1,
                      record->size - gomoku_y(record->steps[i].point));
    write_name(record, 1, file);
    write_name(record, 2, file);
    buffer_printf(file, "-1\r\n0,%s\r\n", gomoku_rule_names[record->rule]);
    return true;
}
