#include "engine/gomoku/records/text/layout.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/gomoku/records/faults.h"

#include <ctype.h>

enum { MAX_DEPTH = 64, NAMED_OPENINGS = 13 };

bool move_token_refuse(struct text_reader *reader, const struct move_token *token,
                       const char *cause, const char *explanation)
{
    char *text = plain_text_quote(&reader->plain, token->start, token->end);
    (void)record_unreadable(reader->err, FAULT(cause, .line = token->line, .text = text),
                            "\"%.24s\" on line %d %s", text, token->line, explanation);
    free(text);
    return false;
}

static int count_kind(const struct move_tokens *tokens, int from, int to, enum move_token_kind kind)
{
    int count = 0;
    for (int i = from; i < to; i++)
        count += tokens->items[i].kind == kind;
    return count;
}

static int find_kind(const struct move_tokens *tokens, int from, enum move_token_kind kind)
{
    while (from < tokens->count && tokens->items[from].kind != kind)
        from++;
    return from;
}

static int end_of_line(const struct move_tokens *tokens, int first)
{
    int end = first;
    while (end < tokens->count && tokens->items[end].line == tokens->items[first].line)
        end++;
    return end;
}

/* Makes one token of several. */
static void merge(struct move_tokens *tokens, int from, int to, enum move_token_kind kind)
{
    tokens->items[from].end = tokens->items[to - 1].end;
    for (int i = from; i < to; i++)
        tokens->items[i].kind = i == from ? kind : TOKEN_SETTLED;
}

/* Renju's openings go by D1 to D13 and I1 to I13. */
static bool is_opening_code(const struct move_token *token)
{
    return token->kind == TOKEN_MOVE && strchr("DI", *token->start) &&
           strtol(token->start + 1, NULL, 10) <= NAMED_OPENINGS;
}

/* True if the first thing that looks like a move is part of a title, as in "D4" or "Group B2",
 * which shows in that the numbering of the moves starts on a later line. */
static bool is_false_start(const struct move_tokens *tokens, int from, int to)
{
    int first = find_kind(tokens, from, TOKEN_MOVE), number = find_kind(tokens, to, TOKEN_NUMBER);
    int second = find_kind(tokens, first + 1, TOKEN_MOVE);
    return (count_kind(tokens, from, to, TOKEN_WORD) ||
            (to - from == 1 && is_opening_code(&tokens->items[first]))) &&
           number < second && second < tokens->count && tokens->items[number].number == 1 &&
           tokens->items[number].line == tokens->items[second].line;
}

/* The colour of the first of two columns, if the line heads a table with one for each. */
static enum gomoku_color first_column(const struct move_tokens *tokens, int from, int to)
{
    const struct move_token *items = tokens->items;
    for (int i = from; i + 1 < to; i++)
        if (items[i].kind == TOKEN_COLOR && items[i + 1].kind == TOKEN_COLOR &&
            items[i].color != items[i + 1].color && items[i].end < items[i + 1].start)
            return items[i].color;
    return GOMOKU_EMPTY;
}

static bool is_title(const struct move_tokens *tokens, int from, int to)
{
    return !count_kind(tokens, from, to, TOKEN_TAG) &&
           (count_kind(tokens, from, to, TOKEN_WORD) ||
            count_kind(tokens, from, to, TOKEN_COLOR) > 1);
}

/* A title may still give the size, and a last line the result. */
static void make_title(struct move_tokens *tokens, int from, int to, bool follows_moves)
{
    struct move_token kept = {TOKEN_SETTLED};
    for (int i = from; i < to; i++)
        if (tokens->items[i].kind == (follows_moves ? TOKEN_RESULT : TOKEN_SIZE))
            kept = tokens->items[i];
    merge(tokens, from, to, TOKEN_TITLE);
    if (to - from > 1)
        tokens->items[to - 1] = kept;
}

/* Titles stand before the first move and after the last. Between moves, words could be anything. */
static bool settle_titles(struct text_reader *reader, struct move_tokens *tokens)
{
    int moves_left = count_kind(tokens, 0, tokens->count, TOKEN_MOVE), moves_passed = 0;
    bool has_false_start = false, has_columns = false;
    for (int from = 0, to; from < tokens->count; from = to) {
        to = end_of_line(tokens, from);
        int moves = count_kind(tokens, from, to, TOKEN_MOVE);
        moves_left -= moves;
        if (moves == 1 && !moves_passed && !has_false_start && is_false_start(tokens, from, to)) {
            has_false_start = true;
            make_title(tokens, from, to, false);
        } else if (!moves && (!moves_passed || !moves_left) && is_title(tokens, from, to)) {
            enum gomoku_color column = moves_passed ? GOMOKU_EMPTY : first_column(tokens, from, to);
            if (column == GOMOKU_WHITE)
                return move_token_refuse(
                    reader, &tokens->items[find_kind(tokens, from, TOKEN_COLOR)], "color_label",
                    "heads the first column, but black moves first");
            has_columns |= column == GOMOKU_BLACK;
            make_title(tokens, from, to, moves_passed);
        } else {
            /* So that an empty cell cannot shift the moves after it to the other colour. */
            if (moves && has_columns)
                tokens->items[find_kind(tokens, from, TOKEN_MOVE)].color = GOMOKU_BLACK;
            moves_passed += moves;
        }
    }
    return true;
}

/* A bracket that closes none, as in "1) h8", is punctuation. */
static bool match_brackets(struct text_reader *reader, struct move_tokens *tokens)
{
    int open[MAX_DEPTH], depth = 0;
    for (int i = 0; i < tokens->count; i++) {
        struct move_token *token = &tokens->items[i];
        if (token->kind == TOKEN_OPEN && depth == MAX_DEPTH)
            return move_token_refuse(reader, token, "too_long", "nests the brackets too deeply");
        if (token->kind == TOKEN_OPEN) {
            open[depth++] = i;
        } else if (token->kind == TOKEN_CLOSE && depth) {
            tokens->items[open[--depth]].number = i;
        } else if (token->kind == TOKEN_CLOSE) {
            token->kind = TOKEN_SETTLED;
        }
    }
    return !depth ||
           move_token_refuse(reader, &tokens->items[open[0]], "cut_short", "is never closed");
}

static bool refuse_brackets(struct text_reader *reader, const struct move_token *start,
                            const struct move_token *end)
{
    return move_token_refuse(
        reader, &(struct move_token){.line = start->line, start->start, end->end}, "brackets",
        "may be moves or a variation; remove the brackets, or start a "
        "variation with its move's number");
}

/* In ["h8", "h9"] or (h8) (h9) the brackets are decoration, provided that every move has them. */
static bool settle_decoration(struct text_reader *reader, struct move_tokens *tokens)
{
    int depth = 0, depth_of_moves = -1;
    for (struct move_token *token = tokens->items; token < tokens->items + tokens->count; token++) {
        if (token->kind == TOKEN_MOVE && depth_of_moves >= 0 && depth != depth_of_moves)
            return refuse_brackets(reader, token, token);
        if (token->kind == TOKEN_MOVE)
            depth_of_moves = depth;
        if (token->kind == TOKEN_OPEN || token->kind == TOKEN_CLOSE) {
            depth += token->kind == TOKEN_OPEN ? 1 : -1;
            token->kind = TOKEN_SETTLED;
        }
    }
    return true;
}

/* Among bare moves, brackets hold a variation, a remark, or a number or colour. */
static bool settle_brackets(struct text_reader *reader, struct move_tokens *tokens)
{
    int first_move = find_kind(tokens, 0, TOKEN_MOVE);
    if (count_kind(tokens, 0, first_move, TOKEN_OPEN) >
        count_kind(tokens, 0, first_move, TOKEN_CLOSE))
        return settle_decoration(reader, tokens);
    for (int i = 0; i < tokens->count; i++) {
        struct move_token *open = &tokens->items[i];
        if (open->kind != TOKEN_OPEN)
            continue;
        int end = open->number;
        if (count_kind(tokens, i, end, TOKEN_MOVE)) {
            if (open[1].kind != TOKEN_NUMBER)
                return refuse_brackets(reader, open, &tokens->items[end]);
            open->kind = TOKEN_VARIATION;
        } else if (count_kind(tokens, i, end, TOKEN_WORD) ||
                   count_kind(tokens, i, end, TOKEN_NUMBER) > 1 ||
                   (open[1].kind == TOKEN_NUMBER && open[2].kind == TOKEN_SCRAP)) {
            merge(tokens, i, end + 1, TOKEN_COMMENT);
            open->start++;
            open->end--;
        } else {
            open->kind = TOKEN_SETTLED;
        }
        tokens->items[end].kind = TOKEN_SETTLED;
    }
    return true;
}

static bool refuse_strays(struct text_reader *reader, const struct move_tokens *tokens)
{
    int stray = MIN_OF(find_kind(tokens, 0, TOKEN_WORD), find_kind(tokens, 0, TOKEN_SCRAP));
    return stray == tokens->count ||
           remark_refuse_point(reader, move_tokens_count_moves(tokens, stray) + 1,
                               tokens->items[stray].start, tokens->items[stray].end, "h8");
}

/* The next move or colour from `from` on, or the count. */
static int next_player(const struct move_tokens *tokens, int from)
{
    while (from < tokens->count && tokens->items[from].kind != TOKEN_MOVE &&
           tokens->items[from].kind != TOKEN_COLOR)
        from++;
    return from;
}

/* Servers record Swap2 as "1. h8 h9 2. i10 white 3. -- j8": the colour that was chosen stands in
 * the place of a move. The numbers then vouch for that reading. */
static bool is_choice(const struct move_tokens *tokens, int label)
{
    const struct move_token *token = &tokens->items[label];
    int moves = move_tokens_count_moves(tokens, label);
    return (moves == 3 || moves == 5) && token->end - token->start > 1 && *token->end != ':' &&
           islower((unsigned char)*token->start) && token[-1].kind == TOKEN_MOVE &&
           count_kind(tokens, 0, label, TOKEN_NUMBER);
}

/* "Black: h8 j9, White: i8" */
static bool is_listed_by_color(const struct move_tokens *tokens, int first)
{
    int second = find_kind(tokens, first + 1, TOKEN_COLOR);
    int lead = count_kind(tokens, first, second, TOKEN_MOVE) -
               count_kind(tokens, second, tokens->count, TOKEN_MOVE);
    lead = tokens->items[first].color == GOMOKU_BLACK ? lead : -lead;
    return next_player(tokens, 0) == first &&
           tokens->items[first].color != tokens->items[second].color && (lead == 0 || lead == 1) &&
           count_kind(tokens, 0, tokens->count, TOKEN_MOVE) > 2 &&
           !count_kind(tokens, 0, tokens->count, TOKEN_VARIATION);
}

/* True of "h8 (black) h9 (white)". */
static bool do_labels_follow(const struct move_tokens *tokens)
{
    enum move_token_kind expected = TOKEN_MOVE;
    for (int i = next_player(tokens, 0); i < tokens->count; i = next_player(tokens, i + 1)) {
        if (tokens->items[i].kind != expected)
            return false;
        expected = expected == TOKEN_MOVE ? TOKEN_COLOR : TOKEN_MOVE;
    }
    return expected == TOKEN_MOVE;
}

static bool settle_colors(struct text_reader *reader, struct move_tokens *tokens, bool *is_by_color)
{
    struct move_token *items = tokens->items;
    int labels = count_kind(tokens, 0, tokens->count, TOKEN_COLOR);
    int first = find_kind(tokens, 0, TOKEN_COLOR);
    if (labels == 1 && is_choice(tokens, first))
        items[first].kind = TOKEN_SWAP;
    *is_by_color = labels == 2 && is_listed_by_color(tokens, first);
    bool do_follow = do_labels_follow(tokens);
    for (int i = next_player(tokens, 0), before = 0, next; i < tokens->count;
         before = i, i = next) {
        next = next_player(tokens, i + 1);
        if (items[i].kind != TOKEN_COLOR)
            continue;
        int moves = count_kind(tokens, i, find_kind(tokens, i + 1, TOKEN_COLOR), TOKEN_MOVE);
        if (!do_follow && !*is_by_color && moves != 1)
            return move_token_refuse(reader, &items[i], "color_label",
                                     "must label one move, or one of two lists that take turns");
        if (do_follow)
            items[before].color = items[i].color;
        for (int move = next; !do_follow && moves; moves--, move = next_player(tokens, move + 1))
            items[move].color = items[i].color;
        items[i].kind = TOKEN_SETTLED;
    }
    return true;
}

bool move_layout_settle(struct text_reader *reader, struct move_tokens *tokens, bool *is_by_color)
{
    return settle_titles(reader, tokens) && match_brackets(reader, tokens) &&
           settle_brackets(reader, tokens) && refuse_strays(reader, tokens) &&
           settle_colors(reader, tokens, is_by_color);
}
