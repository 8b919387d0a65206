/* Guesses what parts the rows of a list, and the cells of a row. */
#include "engine/base/alloc.h"
#include "engine/crossword/grid/puzzle.h"
#include "engine/crossword/words/guess/sample.h"
#include "engine/crossword/words/signs.h"

/* In half words. */
enum { ONE_WORD = 2, LONGEST_TERM = 4, SHORTEST_SENTENCE = 6 };

/* In letters. */
enum { SHORTEST_WORD = 3, LONGEST_ABBREVIATION = 4 };

static const struct list_doubt SURE = {0};

static struct list_doubt doubt_separator(const char *code, const char *question)
{
    return (struct list_doubt){code, CHOICE_SEPARATOR, question};
}

/* The rows as `format` parts them, each in one cell. */
static struct list_sample *sample_rows(const char *text, struct list_format *format)
{
    struct list_format unsplit = *format;
    unsplit.separator = SEPARATOR_NONE;
    if (!format->is_given[CHOICE_NUMBERED]) {
        unsplit.is_numbered = true;
        struct list_sample *sample = list_sample_take(text, &unsplit);
        int numbered = 0;
        for (int i = 0; i < sample->count; i++)
            numbered += sample->rows[i].numbering.size > 0;
        format->is_numbered = unsplit.is_numbered = numbered && 5 * numbered >= 2 * sample->count;
        list_sample_free(sample);
    }
    return list_sample_take(text, &unsplit);
}

/* What stands in quotes at the start of a row is one cell, whatever it holds. */
static struct span find_sign(const struct table_row *row, enum cell_separator separator)
{
    struct span body = row->body;
    const char *quote = span_first(body) == '"' ? body.text : NULL;
    while (quote && (quote = memchr(quote + 1, '"', (size_t)(span_end(body) - quote - 1))) &&
           quote[1] == '"' && quote + 1 < span_end(body))
        quote++;
    if (quote)
        body = (struct span){quote, (size_t)(span_end(body) - quote)};
    struct span sign = sign_find(body, separator);
    /* A colon that ends a row marks a title. */
    bool ends_row = sign.text && span_end(sign) == span_end(row->whole);
    return separator > SEPARATOR_SPACES && ends_row ? (struct span){0} : sign;
}

static int count_split(const struct list_sample *sample, enum cell_separator separator)
{
    int count = 0;
    for (int i = 0; i < sample->count; i++)
        count += find_sign(&sample->rows[i], separator).text != NULL;
    return count;
}

struct separator_poll {
    enum cell_separator commonest, earliest;
    int splits; /* rows that have the commonest */
};

/* Among the signs that no answer holds. In a tie the one that comes first in most rows wins, since
 * a clue may hold any of them. */
static struct separator_poll poll_signs(const struct list_sample *sample)
{
    int splits[SEPARATOR_MIXED] = {0}, leads[SEPARATOR_MIXED] = {0};
    for (int i = 0; i < sample->count; i++) {
        const char *first = NULL, *places[SEPARATOR_MIXED] = {0};
        for (enum cell_separator it = SEPARATOR_TAB; it < SEPARATOR_MIXED; it++) {
            places[it] = it == SEPARATOR_SPACES ? NULL : find_sign(&sample->rows[i], it).text;
            first = places[it] && (!first || places[it] < first) ? places[it] : first;
        }
        for (enum cell_separator it = SEPARATOR_TAB; first && it < SEPARATOR_MIXED; it++) {
            splits[it] += places[it] != NULL;
            leads[it] += places[it] == first;
        }
    }
    struct separator_poll poll = {0};
    for (enum cell_separator it = SEPARATOR_TAB; it < SEPARATOR_MIXED; it++) {
        if (splits[it] > poll.splits ||
            (splits[it] == poll.splits && leads[it] > leads[poll.commonest]))
            poll.commonest = it, poll.splits = splits[it];
        if (leads[it] > leads[poll.earliest])
            poll.earliest = it;
    }
    if (leads[poll.earliest] == leads[poll.commonest])
        poll.earliest = poll.commonest;
    /* Nobody types these in a clue. */
    enum cell_separator plain =
        splits[SEPARATOR_BAR] > splits[SEPARATOR_TAB] ? SEPARATOR_BAR : SEPARATOR_TAB;
    if (2 * splits[plain] > sample->count)
        poll = (struct separator_poll){plain, plain, splits[plain]};
    return poll;
}

/* Whether a row below the first that `separator` splits has only some other sign. */
static bool changes_sign(const struct list_sample *sample, enum cell_separator separator)
{
    bool has_started = false;
    for (const struct table_row *row = sample->rows; row < sample->rows + sample->count; row++) {
        bool is_split = find_sign(row, separator).text;
        if (has_started && !is_split && find_sign(row, SEPARATOR_MIXED).text)
            return true;
        has_started |= is_split;
    }
    return false;
}

static bool starts_in_chinese(const struct table_row *row)
{
    return crossword_is_syllable(span_first(row->cells[0]));
}

/* A term, then a sentence or a gloss in another script, and so on from row `first`. */
static bool alternates(const struct list_sample *sample, int first)
{
    int pairs = (sample->count - first) / 2, fitting = 0;
    for (const struct table_row *row = sample->rows + first; row + 1 < sample->rows + sample->count;
         row += 2) {
        int term = span_half_words(row[0].body), clue = span_half_words(row[1].body);
        fitting += term <= LONGEST_TERM &&
                   (clue > MAX_OF(term, starts_in_chinese(row) ? LONGEST_TERM : 0) ||
                    starts_in_chinese(row) != starts_in_chinese(row + 1));
    }
    return pairs >= 2 && count_split(sample, SEPARATOR_SPACE) < sample->count &&
           5 * fitting >= 4 * pairs;
}

static bool alternates_below_a_title(const struct list_sample *sample)
{
    return sample->count > 5 && !alternates(sample, 0) && alternates(sample, 1);
}

/* Such as "cat 60". */
static int count_scored_words(const struct list_sample *sample)
{
    int count = 0, number;
    for (const struct table_row *row = sample->rows; row < sample->rows + sample->count; row++) {
        struct span space = sign_find(row->body, SEPARATOR_SPACE);
        count +=
            space.text && span_to_number(span_trimmed(space.text, span_end(row->body)), &number);
    }
    return count;
}

/* Such as "OTTER Swimmer". */
static bool starts_in_capitals(struct span row)
{
    size_t capitals = strspn(row.text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return capitals >= 3 && capitals + 2 < row.size && row.text[capitals] == ' ' &&
           row.text[capitals + 2] >= 'a';
}

/* A list of answers has some single words and few long phrases. */
static bool may_hold_clues(const struct list_sample *sample)
{
    int sentences = 0, phrases = 0;
    for (const struct table_row *row = sample->rows; row < sample->rows + sample->count; row++) {
        int halves = starts_in_chinese(row) ? 0 : span_half_words(row->body);
        sentences += halves >= SHORTEST_SENTENCE || starts_in_capitals(row->cells[0]);
        phrases += halves > ONE_WORD;
    }
    return (sample->count > 1 && 5 * sentences >= 3 * sample->count) ||
           (sample->count > 2 && 10 * phrases >= 9 * sample->count);
}

/* For rows that mostly have no sign: what an answer may hold too. False if nothing fits. */
static bool guess_weak_separator(const struct list_sample *sample, struct list_format *format,
                                 struct list_doubt *doubt)
{
    int rows = sample->count;
    if (2 * count_split(sample, SEPARATOR_SPACES) > rows && rows > 1) {
        format->separator = SEPARATOR_SPACES;
    } else if (2 * count_scored_words(sample) > rows) {
        format->separator = SEPARATOR_SPACE;
    } else if (rows > 1 && 4 * count_split(sample, SEPARATOR_HYPHEN) >= 3 * rows) {
        format->separator = SEPARATOR_HYPHEN;
        *doubt = doubt_separator("hyphens", "a hyphen may end each answer or be part of it; "
                                            "choose hyphen or none");
    } else if (alternates(sample, 0) || alternates_below_a_title(sample)) {
        format->separator = SEPARATOR_LINE;
        *doubt = doubt_separator("lines", "every other line may be a clue or an answer; "
                                          "choose line or none");
    } else if (may_hold_clues(sample)) {
        format->separator = SEPARATOR_SPACE;
        *doubt = doubt_separator("spaces", "each row may be a word and its clue, or one phrase; "
                                           "choose space or none");
    } else {
        return false;
    }
    return true;
}

/* Whether a Chinese gloss is followed by another word with one, as in "苹果 pear 梨". */
static bool has_second_gloss(struct span clue)
{
    int changes = 0, letters = 0;
    for (bool follows_gloss = false; clue.size;) {
        uint32_t character = span_take(&clue);
        if (!crossword_is_letter(character)) {
            letters = character == '.' && letters <= LONGEST_ABBREVIATION ? 0 : letters;
        } else if (crossword_is_syllable(character)) {
            changes += follows_gloss && letters >= SHORTEST_WORD;
            follows_gloss = true, letters = 0;
        } else {
            letters++;
        }
    }
    return changes;
}

/* Such as "6. stoat", but neither "n. a weasel" nor a cell with a score. */
static bool starts_with_numbered_word(struct span rest)
{
    const char *tab = memchr(rest.text, '\t', rest.size);
    struct span cell = {rest.text, tab ? (size_t)(tab - rest.text) : rest.size};
    return character_is_in(span_first(cell), "123456789") && sign_numbering_size(cell);
}

/* A page set in two columns has the second where a clue would be. */
static bool is_set_in_columns(const struct list_sample *sample, const struct list_format *format)
{
    bool is_by_gaps = format->separator == SEPARATOR_TAB || format->separator == SEPARATOR_SPACES;
    int count = 0;
    for (const struct table_row *row = sample->rows; row < sample->rows + sample->count; row++) {
        struct span sign = find_sign(row, format->separator);
        if (!sign.text)
            continue;
        struct span rest = span_trimmed(span_end(sign), span_end(row->body));
        if (format->separator == SEPARATOR_SCRIPT)
            count += !starts_in_chinese(row) && has_second_gloss(rest);
        else
            count += is_by_gaps && row->numbering.size && starts_with_numbered_word(rest);
    }
    return 2 * count > sample->count;
}

static struct list_doubt guess_cell_separator(const struct list_sample *sample,
                                              struct list_format *format)
{
    struct separator_poll poll = poll_signs(sample);
    struct list_doubt doubt = SURE;
    bool is_typed = poll.commonest > SEPARATOR_SPACES || poll.earliest > SEPARATOR_SPACES;
    int any = count_split(sample, SEPARATOR_MIXED);
    bool is_mixed =
        (is_typed && changes_sign(sample, poll.earliest)) || (any >= 2 * poll.splits && any > 2);
    int splits = is_mixed ? any : poll.splits;
    if (2 * splits <= sample->count && guess_weak_separator(sample, format, &doubt))
        return doubt;
    format->separator = is_mixed ? SEPARATOR_MIXED : poll.commonest;
    if (poll.commonest != poll.earliest)
        return doubt_separator("signs", "the rows have more than one sign that may end an answer; "
                                        "choose one, such as comma, semicolon, dash or mixed");
    if (is_set_in_columns(sample, format))
        return doubt_separator("several", "a line seems to hold several answers; give each its own "
                                          "line, or name the separator if the rest is a clue");
    return SURE;
}

/* What the lines fall into when a sign in them ends rows too. */
struct list_pieces {
    int count, pairs; /* all, and those with a separator of their own */
    int words, terms; /* those that are one word, and those no longer than a term */
    int numbers, chinese;
    bool has_spaces_between;
};

static struct list_pieces cut_up(const char *text, struct list_format format,
                                 enum row_separator sign)
{
    format.row_separator = sign;
    struct list_sample *sample = sample_rows(text, &format);
    struct list_pieces pieces = {sample->count, poll_signs(sample).splits};
    for (const struct table_row *row = sample->rows; row < sample->rows + sample->count; row++) {
        int halves = span_half_words(row->body), number;
        pieces.words += halves && halves <= ONE_WORD;
        pieces.terms += halves && halves <= LONGEST_TERM;
        pieces.chinese += starts_in_chinese(row);
        pieces.numbers += span_to_number(row->whole, &number);
        pieces.has_spaces_between |= row > sample->rows && row->whole.text[-1] == ' ';
    }
    list_sample_free(sample);
    return pieces;
}

static struct list_doubt part_rows(struct list_format *format, enum row_separator sign,
                                   bool is_sure)
{
    format->row_separator = sign;
    return is_sure ? SURE
                   : (struct list_doubt){"rows", CHOICE_ROW_SEPARATOR,
                                         "a line may be one row or hold several; choose line, or "
                                         "the comma, semicolon or space between them"};
}

/* Such as "cat, dog, emu", or Quizlet's "cat,Pet;dog,Barker". */
static struct list_doubt guess_in_one_line(const char *text, const struct list_sample *line,
                                           struct list_format *format)
{
    static const enum row_separator signs[] = {ROWS_BY_SEMICOLON, ROWS_BY_COMMA};
    struct span start = line->rows[0].body, first_sign = sign_find(start, SEPARATOR_MIXED);
    if (first_sign.text &&
        span_is_any(span_trimmed(start.text, first_sign.text), "word|answer|答案|词语"))
        return SURE; /* a header with nothing below it */
    bool is_enumerated =
        memmem(line->rows[0].body.text, line->rows[0].body.size, "、", strlen("、"));
    for (size_t i = 0;
         i < COUNT_OF(signs) && !memchr(line->rows[0].body.text, '"', line->rows[0].body.size);
         i++) {
        struct list_pieces pieces = cut_up(text, *format, signs[i]);
        if (pieces.pairs >= 2)
            return part_rows(format, signs[i],
                             pieces.pairs == pieces.count &&
                                 (pieces.count > 2 || !pieces.has_spaces_between));
        if (pieces.pairs || pieces.numbers || pieces.count < (is_enumerated ? 2 : 3) ||
            2 * pieces.terms <= pieces.count)
            continue;
        bool is_plain = pieces.words == pieces.count && !pieces.chinese;
        if (is_plain || is_enumerated || pieces.terms == pieces.count || pieces.count > 4)
            return part_rows(format, signs[i],
                             is_plain || is_enumerated ||
                                 (pieces.count > 3 && pieces.terms == pieces.count));
    }
    struct list_pieces pieces = cut_up(text, *format, ROWS_BY_SPACE);
    if (pieces.count >= 3 && pieces.terms == pieces.count && !pieces.pairs && !first_sign.size &&
        pieces.chinese % pieces.count == 0)
        return part_rows(format, ROWS_BY_SPACE, pieces.chinese);
    return SURE;
}

/* Several lines of words with no clues look much like a table. */
static struct list_doubt guess_in_lines(const char *text, const struct list_sample *lines,
                                        struct list_format *format)
{
    int enumerated = 0, spaced = 0;
    for (const struct table_row *row = lines->rows; row < lines->rows + lines->count; row++) {
        struct span sign = sign_find(row->body, SEPARATOR_MIXED);
        enumerated += character_is_in(span_first(sign), "、");
        spaced += character_is_in(span_first(sign), "，") ||
                  (span_first(sign) == ',' && sign.text[1] == ' ');
    }
    bool has_commas = 2 * (enumerated + spaced) >= lines->count;
    if (count_split(lines, SEPARATOR_TAB) || (!has_commas && !starts_in_chinese(lines->rows)))
        return SURE;
    enum row_separator sign = has_commas ? ROWS_BY_COMMA : ROWS_BY_SPACE;
    struct list_pieces pieces = cut_up(text, *format, sign);
    bool is_many = 2 * pieces.count > 5 * lines->count;
    if (2 * enumerated >= lines->count)
        return part_rows(format, sign, is_many && pieces.terms == pieces.count);
    bool is_bare = pieces.chinese == pieces.count ? pieces.terms == pieces.count
                                                  : has_commas && pieces.words == pieces.count;
    return is_many && is_bare && !pieces.pairs ? part_rows(format, sign, false) : SURE;
}

struct list_doubt guess_separators(const char *text, struct list_format *format)
{
    struct list_sample *sample = sample_rows(text, format);
    struct list_doubt rows = SURE, cells = SURE;
    /* Someone who names the separator expects rows to be lines, unless they say otherwise. */
    if (!format->is_given[CHOICE_ROW_SEPARATOR] && !format->is_given[CHOICE_SEPARATOR] &&
        sample->count) {
        rows = (sample->count == 1 ? guess_in_one_line : guess_in_lines)(text, sample, format);
        list_sample_free(sample);
        sample = sample_rows(text, format);
    }
    if (!format->is_given[CHOICE_SEPARATOR])
        cells = guess_cell_separator(sample, format);
    if (!format->is_given[CHOICE_HEADER])
        format->header_rows =
            format->separator == SEPARATOR_LINE && alternates_below_a_title(sample);
    list_sample_free(sample);
    return rows.code ? rows : cells;
}
