#include "engine/gomoku/records/text/moves.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/gomoku/records/faults.h"
#include "engine/gomoku/records/text/layout.h"

#include <ctype.h>
#include <strings.h>

/* Numbers count the moves or the pairs of moves, with or without the places that a swap takes.
 * Each number rules out the ways that it does not fit, and one must remain. */
enum { BY_PAIRS = 1, WITH_SWAPS = 2, NUMBERINGS = 4 };

struct move_reader {
    struct text_reader *text;
    struct move_tokens tokens;
    bool is_ruled_out[NUMBERINGS];
};

/* One line of play, as far as it has been read. */
struct line_place {
    int first_ply, ply;
    int swap_places, latest_number;
    const struct move_token *result;
};

/* It replaces the move before it. */
struct bracketed_line {
    int bracket, ply;
};

static bool refuse_number(struct move_reader *reader, const struct move_token *number)
{
    return move_token_refuse(reader->text, number, "move_number",
                             "is not the number of the move that follows; a move may be missing");
}

/* "2..." and "2. ..." number the second move of a pair. */
static int count_dots(const struct move_token *number)
{
    int dots = 0;
    for (const char *at = number->end; *at == '.' || *at == ' '; at++)
        dots += *at == '.';
    return dots;
}

static bool read_number(struct move_reader *reader, const struct move_token *token,
                        struct line_place *line)
{
    bool may_split_pair = count_dots(token) > 1 || token->number == line->latest_number ||
                          line->ply == line->first_ply;
    bool fits = false;
    for (int way = 0; way < NUMBERINGS; way++) {
        int before = line->ply + (way & WITH_SWAPS ? line->swap_places : 0);
        reader->is_ruled_out[way] |=
            way & BY_PAIRS ? token->number != before / 2 + 1 || (before % 2 && !may_split_pair)
                           : token->number != before + 1;
        fits |= !reader->is_ruled_out[way];
    }
    line->latest_number = token->number;
    if (!fits && token->number == 1 && !line->first_ply && line->ply > 2)
        return remark_refuse_second_game(reader->text, token->start);
    /* At the end, a bare number is more likely half of a point. */
    bool is_last = token + 1 == reader->tokens.items + reader->tokens.count;
    return (fits && (!is_last || count_dots(token))) || refuse_number(reader, token);
}

static bool read_move(struct move_reader *reader, const struct move_token *token, int ply)
{
    struct record *record = reader->text->record;
    struct error *err = reader->text->err;
    char word[24];
    text_copy(word, MIN_OF(sizeof word, (size_t)(token->end - token->start) + 1), token->start);
    if (token->color && (token->color == GOMOKU_WHITE) != ply % 2)
        return record_illegal(err, FAULT("out_of_turn", ply + 1, token->line, word),
                              "move %d: %s plays %s out of turn", ply + 1,
                              gomoku_color_name(token->color), word);
    if (strcasecmp(word, "pass") == 0)
        return record_add_pass(record, ply, err);
    int row = (int)MIN_OF(strtol(word + 1, NULL, 10), GOMOKU_MAX_SIZE + 1);
    return record_add_stone(record, ply, tolower((unsigned char)*word) - 'a', row - 1, word, err);
}

static bool read_verdict(struct text_reader *text, const struct move_token *token, int ply)
{
    bool has_degree = text_equal(token->value, "TE") || text_equal(token->value, "BM");
    const char *degree = token->end - token->start > 1 ? "2" : "1";
    return record_add_value(text->record, record_step_after(text->record, ply), token->value,
                            has_degree ? degree : "", false, text->err);
}

static bool read_result(struct text_reader *text, const struct move_token *token,
                        const struct line_place *line)
{
    if (line->first_ply)
        return remark_add_comment(text, line->ply, token->start, token->end);
    const char *resignation = line->ply % 2 ? "B+R" : "W+R";
    return properties_find(&text->record->start, "RE") ||
           record_add_fact(text->record, "RE", token->value ? token->value : resignation,
                           text->err);
}

static bool read_token(struct move_reader *reader, const struct move_token *token,
                       struct line_place *line)
{
    struct text_reader *text = reader->text;
    switch (token->kind) {
    case TOKEN_MOVE:
        return line->result ? remark_refuse_second_game(text, token->start)
                            : read_move(reader, token, line->ply++);
    case TOKEN_NUMBER:
        return read_number(reader, token, line);
    case TOKEN_SWAP:
        line->swap_places += line->ply > 0;
        return remark_add_comment(text, line->ply, token->start, token->end);
    case TOKEN_GAP:
        line->swap_places += line->swap_places > 0;
        return true;
    case TOKEN_VERDICT:
        return read_verdict(text, token, line->ply);
    case TOKEN_RESULT:
        line->result = line->ply ? token : NULL;
        return read_result(text, token, line);
    case TOKEN_TAG:
        line->result = line->ply ? token : NULL;
        return true;
    case TOKEN_COMMENT:
        return remark_add_comment(text, line->ply, token->start, token->end);
    case TOKEN_TITLE:
        return remark_keep(text, line->ply, token->start, token->end);
    default:
        return true;
    }
}

static bool read_line(struct move_reader *reader, int from, int to, int ply);

/* They are added from the latest move back, as a record is depth first. */
static bool read_variations(struct move_reader *reader, const struct bracketed_line *variations,
                            int count)
{
    for (int end = count, start; end; end = start) {
        for (start = end; start && variations[start - 1].ply == variations[end - 1].ply;)
            start--;
        for (int i = start; i < end; i++) {
            int open = variations[i].bracket;
            if (!read_line(reader, open + 1, reader->tokens.items[open].number, variations[i].ply))
                return false;
        }
    }
    return true;
}

static bool read_line(struct move_reader *reader, int from, int to, int ply)
{
    struct line_place line = {ply, ply};
    struct bracketed_line *variations = NULL;
    int count = 0;
    size_t capacity = 0;
    bool is_read = true;
    for (int i = from; is_read && i < to; i++) {
        const struct move_token *token = &reader->tokens.items[i];
        if (token->kind != TOKEN_VARIATION) {
            is_read = read_token(reader, token, &line);
        } else if (line.ply == ply) {
            is_read = refuse_number(reader, token + 1);
        } else {
            variations = xgrow(variations, &capacity, (size_t)count + 1, sizeof *variations);
            variations[count++] = (struct bracketed_line){i, line.ply - 1};
            i = token->number;
        }
    }
    is_read = is_read && read_variations(reader, variations, count);
    free(variations);
    return is_read;
}

/* Takes each colour's moves in turn. A number before a move gives its place in its list or in the
 * game, and a comment goes with the move before it. */
static bool read_by_color(struct move_reader *reader)
{
    const struct move_token *items = reader->tokens.items;
    int count = reader->tokens.count, moves = move_tokens_count_moves(&reader->tokens, count);
    int next[2] = {0, 0};
    struct line_place line = {0};
    record_note_add(reader->text->record->notes, NOTE_BY_COLOR, "");
    for (int i = 0; items[i].kind != TOKEN_MOVE; i++)
        if (items[i].kind != TOKEN_NUMBER && !read_token(reader, &items[i], &line))
            return false;
    while (line.ply < moves) {
        int *at = &next[line.ply % 2];
        while (items[*at].kind != TOKEN_MOVE || (items[*at].color == GOMOKU_WHITE) != line.ply % 2)
            ++*at;
        line.latest_number = line.ply / 2 + 1;
        line.result = NULL;
        if (items[*at - 1].kind == TOKEN_NUMBER && !read_number(reader, &items[*at - 1], &line))
            return false;
        do {
            if (items[*at].kind != TOKEN_NUMBER && !read_token(reader, &items[*at], &line))
                return false;
            if (items[*at].kind == TOKEN_NUMBER &&
                (*at + 1 == count || items[*at + 1].kind != TOKEN_MOVE))
                return refuse_number(reader, &items[*at]);
        } while (++*at < count && items[*at].kind != TOKEN_MOVE);
    }
    return true;
}

static bool read_size(struct text_reader *text, const char *value)
{
    char *end;
    long width = strtol(value, &end, 10);
    end += strspn(end, " ");
    long height = tolower((unsigned char)*end) == 'x' ? strtol(end + 1, NULL, 10) : width;
    return record_set_size(text->record, width, height, text->err);
}

/* PGN's results, in which the first player is black. */
static const char *result_of_tag(const char *value)
{
    static const char *const results[][2] = {
        {"1-0", "B+"}, {"0-1", "W+"}, {"1/2-1/2", "0"}, {"*", ""}};
    for (size_t i = 0; i < COUNT_OF(results); i++)
        if (text_equal(value, results[i][0]))
            return results[i][1];
    return value;
}

static bool read_tag(struct text_reader *text, const struct move_token *tag)
{
    size_t length;
    bool has_brackets = *tag->start == '[';
    const char *property = move_tag_property(tag->start + has_brackets, &length);
    const char *end =
        has_brackets ? memrchr(tag->start, '"', (size_t)(tag->end - tag->start)) : tag->end;
    if (strncasecmp(tag->start, "[FEN ", strlen("[FEN ")) == 0)
        return move_token_refuse(text, tag, "position_tag", "sets up a position; give it as SGF");
    if (!*property)
        return remark_keep(text, 0, tag->start + 1, tag->end - 1);
    if (text_equal(property, "SZ"))
        return read_size(text, tag->value);
    char *value = plain_text_quote(&text->plain, tag->value, end);
    /* The rule's bare name is the record's rule, and says nothing more. */
    if (text_equal(property, "RU") && record_set_rule(text->record, value) &&
        strcasecmp(value, gomoku_rule_names[text->record->rule]) == 0)
        *value = '\0';
    bool is_read =
        record_add_fact(text->record, property,
                        text_equal(property, "RE") ? result_of_tag(value) : value, text->err);
    free(value);
    return is_read;
}

/* They come first, since the size decides what a point is. */
static bool read_tags(struct move_reader *reader)
{
    for (int i = 0; i < reader->tokens.count; i++) {
        const struct move_token *token = &reader->tokens.items[i];
        if ((token->kind == TOKEN_TAG && !read_tag(reader->text, token)) ||
            (token->kind == TOKEN_SIZE && !read_size(reader->text, token->start)))
            return false;
    }
    return true;
}

bool move_text_read(struct text_reader *text)
{
    struct move_reader reader = {text};
    bool is_by_color;
    bool is_read =
        move_tokens_split(text, &reader.tokens) &&
        move_layout_settle(text, &reader.tokens, &is_by_color) &&
        (move_tokens_count_moves(&reader.tokens, reader.tokens.count) ||
         record_unreadable(text->err, FAULT("no_moves"),
                           "no moves were found; give text such as \"h8 h9 i8\", SGF or .psq")) &&
        read_tags(&reader) &&
        (is_by_color ? read_by_color(&reader) : read_line(&reader, 0, reader.tokens.count, 0));
    free(reader.tokens.items);
    return is_read;
}

void move_text_write(const struct record *record, struct buffer *file)
{
    char name[GOMOKU_NAME_SIZE];
    for (int i = 0, count = record_main_length(record); i < count; i++)
        buffer_printf(file, "%s%s", i ? " " : "", gomoku_point_name(record->steps[i].point, name));
    buffer_append_byte(file, '\n');
}
