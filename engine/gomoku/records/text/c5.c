#include "engine/gomoku/records/text/c5.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/gomoku/records/faults.h"

#include <ctype.h>
#include <strings.h>

static const char SIGN[] = "[C5]", BETWEEN[] = " \t\n;";

const char *c5_find(const char *text)
{
    while ((text = strchr(text, '{'))) {
        text += 1 + strspn(text + 1, " \t\n");
        if (strncasecmp(text, SIGN, strlen(SIGN)) == 0)
            return text;
    }
    return NULL;
}

static bool read_result(struct text_reader *reader, const char *start, const char *end)
{
    static const char *const results[][2] = {
        {"先手胜", "B+"}, {"后手胜", "W+"}, {"平局", "0"}, {"和棋", "0"}};
    for (size_t i = 0; i < COUNT_OF(results); i++)
        if (memmem(start, (size_t)(end - start), results[i][0], strlen(results[i][0])))
            return record_add_fact(reader->record, "RE", results[i][1], reader->err);
    return remark_add_fact(reader, "RE", start, end);
}

static bool read_heading(struct text_reader *reader, int index, const char *start, const char *end)
{
    const char *place = start + strspn(start, "0123456789.-/: ");
    switch (index) {
    case 0:
    case 1:
        return remark_add_fact(reader, index ? "PW" : "PB", start, end);
    case 2:
        return read_result(reader, start, end);
    case 3:
        place = place > start && place < end && place[-1] != ' ' ? end : place;
        return remark_add_fact(reader, "DT", start, place) &&
               remark_add_fact(reader, "PC", place, end);
    case 4:
        return remark_add_fact(reader, "EV", start, end);
    default:
        return remark_add_comment(reader, 0, start, end);
    }
}

/* Reads "B(H,8)", spaced in any way, and moves `at` past it. */
static bool read_move(struct text_reader *reader, const char **at)
{
    struct record *record = reader->record;
    const char *start = *at;
    char word[12] = {0}, *end = NULL;
    for (size_t size = 0; size + 1 < sizeof word && !strchr(";}\n", **at) && !strchr(word, ')');
         ++*at)
        if (**at != ' ')
            word[size++] = (char)toupper((unsigned char)**at);
    int move = record->count + 1;
    long row = strtol(word + strlen("B(H,"), &end, 10);
    if (!strchr("BW", word[0]) || word[1] != '(' || !isalpha((unsigned char)word[2]) ||
        word[3] != ',' || !isdigit((unsigned char)word[4]) || *end != ')')
        return remark_refuse_point(reader, move, start, start + strcspn(start, ";}\n"), "B(H,8)");
    if ((word[0] == 'W') != record->count % 2)
        return record_illegal(reader->err, FAULT("out_of_turn", move, .text = word),
                              "move %d: %s is played out of turn", move, word);
    return record_add_stone(record, record->count, word[2] - 'A', (int)row - 1, word, reader->err);
}

bool c5_read(struct text_reader *reader, const char *start)
{
    struct record *record = reader->record;
    const char *at = start + strlen(SIGN);
    remark_leave_out(reader, reader->plain.text, start);
    if (!record_set_size(record, RECORD_RENJU_SIZE, RECORD_RENJU_SIZE, reader->err))
        return false;
    for (int headings = 0; *(at += strspn(at, BETWEEN)) != '}';) {
        /* A program may rate its move, as in MARK[-1]. */
        bool is_mark = strncasecmp(at, "MARK[", strlen("MARK[")) == 0;
        bool is_heading = *at == '[' && !record->count;
        const char *end = is_mark || is_heading ? strchr(at, ']') : at;
        if (!*at || !end)
            return record_unreadable(reader->err, FAULT("cut_short"),
                                     "the record is cut short: a bracket is never closed");
        bool is_read = is_heading ? read_heading(reader, headings++, at + 1, end)
                       : is_mark  ? remark_add_comment(reader, record->count, at, end + 1)
                                  : read_move(reader, &at);
        if (!is_read)
            return false;
        at = is_mark || is_heading ? end + 1 : at;
    }
    if (c5_find(at))
        return remark_refuse_second_game(reader, c5_find(at));
    remark_leave_out(reader, at + 1, at + strlen(at));
    return true;
}
