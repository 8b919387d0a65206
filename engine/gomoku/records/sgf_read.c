/* Reads SGF, in which a point is two letters: its column, and its row from the top. */
#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/gomoku/records/formats.h"

#include <ctype.h>
#include <strings.h>

enum { DEFAULT_SIZE = 15, LARGEST_SIZE_WITH_TT_PASS = 19, MAX_NESTING = 2 * RECORD_MAX_MOVES };

struct sgf_reader {
    const char *at;
    char name[8]; /* of the property that was read last */
    char value[RECORD_TEXT_SIZE + 4];
    const char *whole_value; /* in the text, as it is written */
    struct buffer comment;   /* of the current node, whose move may still follow */
    struct record *record;
    struct error *err;
    struct gomoku_board setup;
    enum gomoku_color first; /* to move after the set-up, if the file says */
    bool has_moved;
};

static const char *skip_space(const char *text)
{
    return text + strspn(text, " \t\r\n\f\v");
}

const char *sgf_find_game(const char *text)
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

static bool read_value(struct sgf_reader *reader)
{
    size_t size = 0;
    reader->whole_value = reader->at + 1;
    for (reader->at++; *reader->at != ']'; reader->at++) {
        bool is_escaped = *reader->at == '\\';
        reader->at += is_escaped;
        char byte = *reader->at;
        if (!byte)
            return record_unreadable(reader->err, FAULT("cut_short"),
                                     "the SGF is cut short: %s[ is never closed", reader->name);
        if (size + 1 < sizeof reader->value && !(is_escaped && byte == '\n'))
            reader->value[size++] = isspace((unsigned char)byte) ? ' ' : byte;
    }
    reader->at++;
    reader->value[size] = '\0';
    char trimmed[RECORD_TEXT_SIZE];
    record_set_text(trimmed, reader->value);
    TEXT_COPY(reader->value, trimmed);
    return true;
}

/* Old files spell SZ as "SiZe", and typed ones as "sz". */
static void read_name(struct sgf_reader *reader)
{
    size_t length = 0, size = 0;
    bool has_capitals = false;
    for (; isalpha((unsigned char)reader->at[length]); length++)
        has_capitals |= isupper((unsigned char)reader->at[length]) != 0;
    for (; length; length--, reader->at++)
        if (size + 1 < sizeof reader->name &&
            (!has_capitals || isupper((unsigned char)*reader->at)))
            reader->name[size++] = (char)toupper((unsigned char)*reader->at);
    reader->name[size] = '\0';
}

/* Reads one of `(`, `)` and `;`, or a property's value, which gives `[`. Gives 0 on failure. */
static char read_token(struct sgf_reader *reader)
{
    reader->at = skip_space(reader->at);
    if (*reader->at && strchr("();", *reader->at))
        return *reader->at++;
    const char *start = reader->at;
    if (isalpha((unsigned char)*start))
        read_name(reader);
    reader->at = skip_space(reader->at);
    if (*reader->at == '[')
        return read_value(reader) ? '[' : '\0';
    if (!*reader->at)
        return record_unreadable(reader->err, FAULT("cut_short"),
                                 "the SGF is cut short: a closing ) is missing");
    return record_unreadable(reader->err, FAULT("syntax", .text = start),
                             "the SGF makes no sense at \"%.20s\"", start);
}

/* Reads "hh", or "h8" as some programs write it. The place may be off the board. */
static bool read_place(const char *text, int size, int *x, int *y)
{
    int64_t row;
    if (!isalpha((unsigned char)text[0]))
        return false;
    *x = tolower((unsigned char)text[0]) - 'a';
    if (isalpha((unsigned char)text[1]) && (!text[2] || text[2] == ':'))
        *y = size - 1 - (tolower((unsigned char)text[1]) - 'a');
    else if (text_to_int64(text + 1, &row) && row >= 0 && row < 100)
        *y = (int)row - 1;
    else
        return false;
    return true;
}

/* A point, or a rectangle such as "aa:cc". */
static bool read_setup(struct sgf_reader *reader, enum gomoku_color color)
{
    const char *colon = strchr(reader->value, ':');
    int size = reader->record->size, left, top, right, bottom;
    if (reader->has_moved)
        return record_unreadable(reader->err, FAULT("late_setup"),
                                 "%s[%s] sets up stones after the first move", reader->name,
                                 reader->value);
    if (!read_place(reader->value, size, &left, &top) ||
        !read_place(colon ? colon + 1 : reader->value, size, &right, &bottom) || left > right ||
        bottom > top || right >= size || top >= size || bottom < 0)
        return record_illegal(reader->err, FAULT("off_board", .text = reader->value),
                              "the set-up stones: %s[%.20s] is off the %dx%d board", reader->name,
                              reader->value, size, size);
    for (int y = bottom; y <= top; y++)
        for (int x = left; x <= right; x++)
            reader->setup.stones[gomoku_point(x, y)] = (uint8_t)color;
    return true;
}

/* Turns the set-up stones into the record's first moves, leaving `first` to play. */
static bool finish_setup(struct sgf_reader *reader, enum gomoku_color first)
{
    struct record *record = reader->record;
    uint8_t *stones = reader->setup.stones;
    int left = gomoku_count_stones(&reader->setup);
    reader->has_moved = true;
    while (left || (first && record->count % 2 != (first == GOMOKU_WHITE))) {
        uint8_t *stone = memchr(stones, record->count % 2 ? GOMOKU_WHITE : GOMOKU_BLACK,
                                sizeof reader->setup.stones);
        int point = stone ? (int)(stone - stones) : GOMOKU_PASS;
        if (stone ? !record_add_stone(record, record->count, gomoku_x(point), gomoku_y(point), "",
                                      reader->err)
                  : !record_add_pass(record, record->count, reader->err))
            return false;
        if (stone) {
            *stone = GOMOKU_EMPTY;
            left--;
        }
    }
    record->setup = record->count;
    return true;
}

/* `played` counts the moves of this line since the set-up. */
static bool read_move(struct sgf_reader *reader, enum gomoku_color color, int *played)
{
    struct record *record = reader->record;
    const char *value = reader->value;
    if (strncasecmp(value, "resign", strlen("resign")) == 0 || strcasecmp(value, "swap") == 0)
        return true;
    if (!reader->has_moved && !finish_setup(reader, color))
        return false;
    int ply = record->setup + (*played)++, x, y;
    if ((color == GOMOKU_WHITE) != ply % 2)
        return record_illegal(reader->err, FAULT("out_of_turn", *played, .text = value),
                              "move %d: %s plays %s[%.20s] out of turn", *played,
                              gomoku_color_name(color), reader->name, value);
    if (!*value || strcasecmp(value, "pass") == 0 ||
        (strcasecmp(value, "tt") == 0 && record->size <= LARGEST_SIZE_WITH_TT_PASS))
        return record_add_pass(record, ply, reader->err);
    if (!read_place(value, record->size, &x, &y))
        return record_unreadable(reader->err, FAULT("not_a_point", *played, .text = value),
                                 "move %d: %s[%.20s] is not a point", *played, reader->name, value);
    return record_add_stone(record, ply, x, y, value, reader->err);
}

static void read_comment(struct sgf_reader *reader)
{
    if (reader->comment.size)
        buffer_append_text(&reader->comment, "\n\n");
    for (const char *at = reader->whole_value; *at != ']'; at++) {
        bool is_escaped = *at == '\\';
        at += is_escaped;
        if (is_escaped && (*at == '\r' || *at == '\n'))
            at += at[0] == '\r' && at[1] == '\n';
        else
            buffer_append_byte(&reader->comment, *at);
    }
}

/* A node without a move adds its comment to that of the move before it. */
static bool finish_node(struct sgf_reader *reader, int played)
{
    struct record *record = reader->record;
    if (!reader->comment.size)
        return true;
    bool added = record_add_comment(record, record_find_step(record, record->setup + played - 1),
                                    reader->comment.data, reader->err);
    buffer_free(&reader->comment);
    return added;
}

static bool read_play(struct sgf_reader *reader, int *played)
{
    static const char *const setups[] = {"AE", "AB", "AW", NULL}; /* in the order of the colours */
    const char *name = reader->name;
    if (text_equal(name, "B") || text_equal(name, "W"))
        return read_move(reader, *name == 'B' ? GOMOKU_BLACK : GOMOKU_WHITE, played);
    if (text_equal(name, "C") || text_equal(name, "GC"))
        read_comment(reader);
    if (text_equal(name, "PL"))
        reader->first = strpbrk(reader->value, "Ww2") ? GOMOKU_WHITE : GOMOKU_BLACK;
    int color = text_index(setups, name);
    return color < 0 || !*reader->value || read_setup(reader, (enum gomoku_color)color);
}

static bool read_moves(struct sgf_reader *reader)
{
    int played = 0, depth = 0, played_at[MAX_NESTING];
    do {
        char token = read_token(reader);
        if (token && token != '[' && !finish_node(reader, played))
            return false;
        if (token == '(' && depth == MAX_NESTING)
            return record_unreadable(reader->err, FAULT("too_long"),
                                     "the variations are nested too deeply");
        if (token == '(')
            played_at[depth++] = played;
        else if (token == ')' && depth)
            played = played_at[--depth];
        else if (!token || (token == '[' && !read_play(reader, &played)))
            return false;
    } while (depth);
    return reader->has_moved || finish_setup(reader, reader->first);
}

static bool read_fact(struct sgf_reader *reader, long *game_type)
{
    struct record *record = reader->record;
    const char *name = reader->name, *value = reader->value;
    if (text_equal(name, "SZ")) {
        char *end;
        long width = strtol(value, &end, 10);
        return record_set_size(record, width, *end ? strtol(end + 1, NULL, 10) : width,
                               reader->err);
    }
    if (text_equal(name, "GM"))
        *game_type = strtol(value, NULL, 10);
    else if (text_equal(name, "RU"))
        record_set_rule(record, value);
    else if (text_equal(name, "XF") && text_index(record_fouls_names, value) >= 0)
        record->fouls = (enum record_fouls)text_index(record_fouls_names, value);
    else if (text_equal(name, "PB") || text_equal(name, "PW"))
        record_set_text(record->players[name[1] == 'W'], value);
    else if (text_equal(name, "RE"))
        record_set_text(record->result, value);
    else if (text_equal(name, "DT"))
        record_set_text(record->date, value);
    return true;
}

/* Passes over one game. If it `is_wanted`, takes its size, rule and names, which may follow the
 * stones that they apply to. */
static bool read_facts(struct sgf_reader *reader, bool is_wanted)
{
    long game_type = 4;
    int depth = 0;
    do {
        char token = read_token(reader);
        depth += (token == '(') - (token == ')');
        if (!token || (token == '[' && is_wanted && !read_fact(reader, &game_type)))
            return false;
    } while (depth);
    /* People record Gomoku in Go editors, which write GM[1]; nobody plays Go on this size. */
    if (game_type == 4 || (game_type == 1 && reader->record->size == DEFAULT_SIZE))
        return true;
    return record_unreadable(reader->err, FAULT("other_game"),
                             "GM[%ld] is another game; Gomoku and Renju are GM[4]", game_type);
}

bool sgf_read(const char *text, int game, struct record *record, struct error *err)
{
    struct sgf_reader reader = {.at = text, .record = record, .err = err};
    for (const char *start; (start = sgf_find_game(reader.at));) {
        reader.at = start;
        if (!read_facts(&reader, ++record->games == game))
            return false;
        if (record->games == game) {
            reader.at = start;
            bool read = read_moves(&reader);
            buffer_free(&reader.comment);
            if (!read)
                return false;
        }
    }
    return true;
}
