#include "engine/gomoku/records/text/tokens.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/gomoku/records/faults.h"

#include <ctype.h>
#include <strings.h>

enum { MAX_TOKENS = 4 * RECORD_MAX_STEPS, SHORTEST_WORD_BYTES = 3, LARGEST_NUMBER = 9999 };

static const char DIGITS[] = "0123456789";
static const char PUNCTUATION[] = " \t\f\v,;.:-/|<>\"'`!*+=\\_";

static size_t count_letters(const char *text)
{
    size_t count = 0;
    while (isalpha((unsigned char)text[count]))
        count++;
    return count;
}

static bool starts_with(const char *text, const char *word)
{
    return strncasecmp(text, word, strlen(word)) == 0;
}

/* The length of `word` if `text` starts with it and does not go on with more of its kind, or 0. */
static size_t measure_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    unsigned char last = (unsigned char)word[length - 1];
    return starts_with(text, word) && !(isalpha(last) && isalpha((unsigned char)text[length])) &&
                   !(isdigit(last) && isalnum((unsigned char)text[length]))
               ? length
               : 0;
}

static size_t measure_point(const char *text)
{
    return isalpha((unsigned char)text[0]) && isdigit((unsigned char)text[1])
               ? 1 + strspn(text + 1, DIGITS)
               : 0;
}

/* Moves may be unspaced, as in "h8passpassh9". */
static size_t measure_move(const char *text)
{
    if (!starts_with(text, "pass"))
        return measure_point(text);
    const char *next = text + strlen("pass");
    return !isalpha((unsigned char)*next) || measure_point(next) || starts_with(next, "pass")
               ? strlen("pass")
               : 0;
}

const char *move_tag_property(const char *text, size_t *length)
{
    static const char *const tags[][2] = {
        {"black", "PB"},     {"黑方", "PB"},       {"white", "PW"},    {"白方", "PW"},
        {"date", "DT"},      {"日期", "DT"},       {"event", "EV"},    {"比赛", "EV"},
        {"site", "PC"},      {"place", "PC"},      {"地点", "PC"},     {"round", "RO"},
        {"轮次", "RO"},      {"result", "RE"},     {"结果", "RE"},     {"rule", "RU"},
        {"rules", "RU"},     {"variant", "RU"},    {"规则", "RU"},     {"size", "SZ"},
        {"boardsize", "SZ"}, {"board size", "SZ"}, {"blackelo", "BR"}, {"whiteelo", "WR"},
        {"blackrank", "BR"}, {"whiterank", "WR"},  {"opening", "ON"},  {"annotator", "AN"},
    };
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if ((*length = measure_word(text, tags[i][0])))
            return tags[i][1];
    *length = count_letters(text);
    return *length > 1 ? "" : NULL;
}

/* [Black "Ann"] */
static bool take_tag(const char *at, struct move_token *token)
{
    size_t name = *at == '[' ? count_letters(at + 1) : 0;
    const char *quote = at + 1 + name;
    if (name < 2 || *(quote += strspn(quote, " ")) != '"')
        return false;
    const char *end = quote + 1;
    while (*end && *end != '\n' && (*end != '"' || end[1 + strspn(end + 1, " ")] != ']'))
        end++;
    token->value = quote + 1;
    token->end = *end == '"' ? strchr(end, ']') + 1 : end;
    token->kind = *end == '"' ? TOKEN_TAG : TOKEN_SCRAP;
    return true;
}

static bool has_move(const char *at, const char *end)
{
    for (const char *start = at; at < end; at++)
        if ((at == start || !isalpha((unsigned char)at[-1])) && measure_move(at))
            return true;
    return false;
}

/* A line such as "Rule: renju". After a colour there is a move, or before the first move a name. */
static bool take_tag_line(const char *at, struct move_token *token, bool has_moved)
{
    size_t length;
    const char *property = move_tag_property(at, &length), *end = strchrnul(at, '\n');
    const char *colon = at + length + strspn(at + length, " ");
    if (!property || !*property || *colon != ':')
        return false;
    const char *value = colon + 1 + strspn(colon + 1, PUNCTUATION);
    bool is_player = text_equal(property, "PB") || text_equal(property, "PW");
    if (value == end || (!text_equal(property, "SZ") && has_move(value, end)) ||
        (is_player && (has_moved || end - value < SHORTEST_WORD_BYTES)))
        return false;
    *token = (struct move_token){TOKEN_TAG, token->line, at, end, .value = value};
    return true;
}

static bool take_comment(const char *at, struct move_token *token, const char **next)
{
    /* "#1 h8" numbers a move. */
    const char *after_number = at + 1 + strspn(at + 1, DIGITS);
    if (*at == '#' && after_number > at + 1 &&
        measure_move(after_number + strspn(after_number, " \t.:,"))) {
        *token = (struct move_token){TOKEN_SETTLED, token->line, at, at + 1};
    } else if (*at == '{' || *at == '#' || starts_with(at, "//")) {
        *token = (struct move_token){TOKEN_COMMENT, token->line, at + 1 + (*at == '/'),
                                     strchrnul(at, *at == '{' ? '}' : '\n')};
        *next = token->end + (*at == '{' && *token->end);
    } else if (starts_with(at, "http://") || starts_with(at, "https://")) {
        *token = (struct move_token){TOKEN_WORD, token->line, at, at + strcspn(at, " \t\n")};
    } else {
        return false;
    }
    return true;
}

/* Turns the colour that `token` holds into a result, if it is said to have won or resigned. */
static void take_outcome(struct move_token *token)
{
    static const struct {
        const char *word, *of_black, *of_white;
    } outcomes[] = {
        {"wins", "B+", "W+"},      {"won", "B+", "W+"},      {"win", "B+", "W+"},
        {"胜", "B+", "W+"},        {"获胜", "B+", "W+"},     {"勝", "B+", "W+"},
        {"resigns", "W+R", "B+R"}, {"resign", "W+R", "B+R"}, {"resigned", "W+R", "B+R"},
        {"认输", "W+R", "B+R"},    {"负", "W+", "B+"},       {"loses", "W+", "B+"},
    };
    const char *at = token->end + strspn(token->end, " ");
    for (size_t i = 0; i < COUNT_OF(outcomes); i++) {
        size_t length = measure_word(at, outcomes[i].word);
        if (length) {
            token->kind = TOKEN_RESULT;
            token->end = at + length;
            token->value =
                token->color == GOMOKU_BLACK ? outcomes[i].of_black : outcomes[i].of_white;
            return;
        }
    }
}

static bool take_known_word(const char *at, struct move_token *token)
{
    /* Of two that start alike, the longer comes first. */
    static const struct {
        const char *word;
        enum move_token_kind kind;
        enum gomoku_color color;
        const char *value;
    } words[] = {
        // clang-format off
        {"1-0", TOKEN_RESULT, 0, "B+"}, {"1:0", TOKEN_RESULT, 0, "B+"},
        {"0-1", TOKEN_RESULT, 0, "W+"}, {"0:1", TOKEN_RESULT, 0, "W+"},
        {"B+R", TOKEN_RESULT, 0, "B+R"}, {"B+T", TOKEN_RESULT, 0, "B+T"},
        {"W+R", TOKEN_RESULT, 0, "W+R"}, {"W+T", TOKEN_RESULT, 0, "W+T"},
        {"B+", TOKEN_RESULT, 0, "B+"}, {"W+", TOKEN_RESULT, 0, "W+"},
        {"1/2-1/2", TOKEN_RESULT, 0, "0"}, {"½-½", TOKEN_RESULT, 0, "0"},
        {"0.5-0.5", TOKEN_RESULT, 0, "0"}, {"draw", TOKEN_RESULT, 0, "0"},
        {"和棋", TOKEN_RESULT, 0, "0"}, {"平局", TOKEN_RESULT, 0, "0"},
        {"resigns", TOKEN_RESULT}, {"resign", TOKEN_RESULT}, {"认输", TOKEN_RESULT},
        {"black", TOKEN_COLOR, GOMOKU_BLACK}, {"white", TOKEN_COLOR, GOMOKU_WHITE},
        {"b", TOKEN_COLOR, GOMOKU_BLACK}, {"w", TOKEN_COLOR, GOMOKU_WHITE},
        {"黑方", TOKEN_COLOR, GOMOKU_BLACK}, {"白方", TOKEN_COLOR, GOMOKU_WHITE},
        {"黑棋", TOKEN_COLOR, GOMOKU_BLACK}, {"白棋", TOKEN_COLOR, GOMOKU_WHITE},
        {"黑子", TOKEN_COLOR, GOMOKU_BLACK}, {"白子", TOKEN_COLOR, GOMOKU_WHITE},
        {"黑", TOKEN_COLOR, GOMOKU_BLACK}, {"白", TOKEN_COLOR, GOMOKU_WHITE},
        {"黒", TOKEN_COLOR, GOMOKU_BLACK},
        {"●", TOKEN_COLOR, GOMOKU_BLACK}, {"○", TOKEN_COLOR, GOMOKU_WHITE},
        {"swap2", TOKEN_SWAP}, {"swap", TOKEN_SWAP}, {"交换", TOKEN_SWAP}, {"--", TOKEN_GAP},
        {"moves", TOKEN_SETTLED}, {"move", TOKEN_SETTLED}, {"棋谱", TOKEN_SETTLED},
        {"第", TOKEN_SETTLED}, {"手", TOKEN_SETTLED}, {"步", TOKEN_SETTLED},
        {"(", TOKEN_OPEN}, {"[", TOKEN_OPEN}, {")", TOKEN_CLOSE}, {"]", TOKEN_CLOSE},
        // clang-format on
    };
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        size_t length = tolower((unsigned char)*at) == tolower((unsigned char)*words[i].word)
                            ? measure_word(at, words[i].word)
                            : 0;
        if (!length)
            continue;
        *token = (struct move_token){words[i].kind, token->line,    at,
                                     at + length,   words[i].color, .value = words[i].value};
        /* "b 8" is a mistyped point, and "B: h8" a colour. */
        if (isalpha((unsigned char)*at) && length == 1 &&
            isdigit((unsigned char)at[1 + strspn(at + 1, " -,")]))
            token->kind = TOKEN_SCRAP;
        if (token->kind == TOKEN_COLOR)
            take_outcome(token);
        return true;
    }
    return false;
}

static bool take_verdict(const char *at, struct move_token *token)
{
    static const char *const verdicts[][2] = {{"!?", "IT"}, {"?!", "DO"}, {"!", "TE"}, {"?", "BM"}};
    for (size_t i = 0; i < COUNT_OF(verdicts); i++) {
        if (starts_with(at, verdicts[i][0])) {
            *token = (struct move_token){TOKEN_VERDICT, token->line, at, at + strspn(at, "!?"),
                                         .value = verdicts[i][1]};
            return true;
        }
    }
    return false;
}

static void take_number(const char *at, struct move_token *token)
{
    const char *end = at + strspn(at, DIGITS), *times = end + strspn(end, " ");
    const char *height = times + (*times != '\0');
    height += strspn(height, " ");
    bool is_size = tolower((unsigned char)*times) == 'x' && isdigit((unsigned char)*height);
    token->number = (int)MIN_OF(strtol(at, NULL, 10), LARGEST_NUMBER);
    token->kind = is_size                            ? TOKEN_SIZE
                  : token->number > RECORD_MAX_MOVES ? TOKEN_WORD
                                                     : TOKEN_NUMBER;
    token->value = is_size ? at : NULL;
    token->end = is_size ? height + strspn(height, DIGITS) : end;
}

static void take_unknown(const char *at, struct move_token *token)
{
    const char *end = at + count_letters(at);
    while (!isascii(*at) && !isascii(*end))
        end++;
    token->kind = end - at >= SHORTEST_WORD_BYTES ? TOKEN_WORD : TOKEN_SCRAP;
    token->end = end == at ? at + 1 : end + strspn(end, DIGITS);
}

/* Fills `token` from the text at its start, and returns where the next one may begin. */
static const char *take(struct move_token *token, const struct move_token *previous, bool has_moved)
{
    const char *at = token->start, *next = NULL;
    bool follows_move = previous && previous->kind == TOKEN_MOVE && previous->end == at;
    bool starts_line = !previous || previous->line < token->line;
    if (take_tag(at, token) || take_comment(at, token, &next) ||
        (follows_move && take_verdict(at, token)))
        return next ? next : token->end;
    if (measure_move(at))
        *token = (struct move_token){TOKEN_MOVE, token->line, at, at + measure_move(at)};
    else if ((starts_line && (isalpha((unsigned char)*at) || !isascii(*at)) &&
              take_tag_line(at, token, has_moved)) ||
             take_known_word(at, token))
        return token->end;
    else if (isdigit((unsigned char)*at))
        take_number(at, token);
    else if (strchr(PUNCTUATION, *at))
        return at + 1;
    else
        take_unknown(at, token);
    return token->end;
}

bool move_tokens_split(struct text_reader *reader, struct move_tokens *tokens)
{
    int line = 1;
    bool has_moved = false;
    for (const char *at = reader->plain.text, *next; *at; at = next) {
        struct move_token token = {.line = line, .start = at};
        const struct move_token *previous =
            tokens->count ? &tokens->items[tokens->count - 1] : NULL;
        next = isspace((unsigned char)*at) ? at + 1 : take(&token, previous, has_moved);
        if (token.kind == TOKEN_COMMENT && *at == '{' && !*token.end)
            return record_unreadable(reader->err, FAULT("cut_short", .line = line),
                                     "a comment opens with { on line %d and is never closed", line);
        for (const char *passed = at; passed < next; passed++)
            line += *passed == '\n';
        if (!token.end)
            continue;
        if (tokens->count == MAX_TOKENS)
            return record_unreadable(reader->err, FAULT("too_long"),
                                     "move text may have %d words and signs", MAX_TOKENS);
        tokens->items =
            xgrow(tokens->items, &tokens->capacity, (size_t)tokens->count + 1, sizeof token);
        tokens->items[tokens->count++] = token;
        has_moved |= token.kind == TOKEN_MOVE;
    }
    return true;
}

int move_tokens_count_moves(const struct move_tokens *tokens, int index)
{
    int moves = 0;
    for (int i = 0; i < index; i++)
        moves += tokens->items[i].kind == TOKEN_MOVE;
    return moves;
}
