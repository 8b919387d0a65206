#include "engine/crossword/words/signs.h"

#include "engine/base/alloc.h"
#include "engine/crossword/grid/puzzle.h"

#include <ctype.h>

enum { LONGEST_NUMBERING = 4, LONGEST_REMARKED = 400, MAX_REMARKS = 3, SHORTEST_GLOSS = 3 };

enum { ELLIPSIS = 0x2026, FIRST_HANGUL = 0xac00 };

static const struct span NOT_FOUND = {0};
static const char SHORT_PARTS_OF_SPEECH[] = "n|v|vt|vi|adj|adv|prep|conj|pron|num|art|int|pl|phr";

/* The first run of characters that are in `set`. */
static struct span find_run(struct span row, const char *set)
{
    struct span run = NOT_FOUND;
    for (const char *at = row.text; row.size; at = row.text) {
        if (character_is_in(span_take(&row), set))
            run = (struct span){run.text ? run.text : at, run.size + (size_t)(row.text - at)};
        else if (run.text)
            break;
    }
    return run;
}

static struct span find_text(struct span row, const char *sign, const char *otherwise)
{
    const char *at = memmem(row.text, row.size, sign, strlen(sign));
    if (!at && otherwise)
        at = memmem(row.text, row.size, sign = otherwise, strlen(otherwise));
    return (struct span){at, at ? strlen(sign) : 0};
}

/* Not that of a time, which a form's export puts in its first column. */
static struct span find_colon(struct span row)
{
    for (struct span rest = row, colon; (colon = find_run(rest, ":：")).text;) {
        rest = (struct span){span_end(colon), (size_t)(span_end(row) - span_end(colon))};
        if (colon.text == row.text || !isdigit((unsigned char)colon.text[-1]) || !rest.size ||
            !isdigit((unsigned char)rest.text[0]))
            return colon;
    }
    return NOT_FOUND;
}

static bool sets_off_a_hyphen(uint32_t character)
{
    return character_is_space(character) || crossword_is_syllable(character);
}

/* Also what stands in for one: a row of dots, or a slash or tilde between spaces. */
static struct span find_dash(struct span row)
{
    static const char dashes[] = "-–—―－‒−";
    uint32_t before = 0;
    for (struct span rest = row; rest.size; before = span_take(&rest)) {
        uint32_t character = span_first(rest);
        if (character_is_in(character, "/~") && before == ' ' && rest.size > 1 &&
            rest.text[1] == ' ')
            return (struct span){rest.text, 1};
        if (before &&
            (character == ELLIPSIS || (rest.size > 3 && memcmp(rest.text, "...", 3) == 0)))
            return find_run(rest, ".…");
        if (!before || !character_is_in(character, dashes))
            continue;
        struct span run = find_run(rest, dashes);
        struct span after = {span_end(run), rest.size - run.size};
        run.size += span_first(after) == '>';
        if (run.size > 1 || sets_off_a_hyphen(before) || sets_off_a_hyphen(span_first(after)))
            return run;
    }
    return NOT_FOUND;
}

/* A run of `fewest` spaces or more between other things. A full-width one counts for two. */
static struct span find_spaces(struct span row, int fewest)
{
    const char *start = NULL;
    int width = 0;
    for (row = span_trimmed(row.text, span_end(row)); row.size;) {
        const char *at = row.text;
        uint32_t character = span_take(&row);
        if (character_is_space(character)) {
            start = width ? start : at;
            width += 1 + crossword_is_syllable(character);
        } else if (width >= fewest) {
            return (struct span){start, (size_t)(at - start)};
        } else {
            width = 0;
        }
    }
    return NOT_FOUND;
}

static struct span find_brackets(struct span row)
{
    row = span_trimmed(row.text, span_end(row));
    struct span opening = span_ends_with_any(row, ")）") ? find_run(row, "(（") : NOT_FOUND;
    return opening.text == row.text ? NOT_FOUND : opening;
}

static struct span earlier(struct span a, struct span b)
{
    return !a.text || (b.text && b.text < a.text) ? b : a;
}

static struct span find_punctuation(struct span row)
{
    struct span sign = earlier(find_run(row, "\t,，、;；|:：=＝→"), find_dash(row));
    return earlier(sign, find_brackets(row));
}

/* Korean, unlike these, has spaces in its phrases. */
static bool is_ideograph(uint32_t letter)
{
    return crossword_is_syllable(letter) && letter < FIRST_HANGUL;
}

/* As dictionaries print it: "【春节】农历新年" or "春节（chūn jié）农历新年". */
static struct span find_end_of_headword(struct span row)
{
    row = span_trimmed(row.text, span_end(row));
    const char *start = row.text;
    while (is_ideograph(span_first(row)) && crossword_is_letter(span_first(row)))
        span_take(&row);
    if (!character_is_in(span_first(row), row.text == start ? "【" : "(（[【"))
        return NOT_FOUND;
    struct span closing = find_run(row, ")）]】");
    if (!closing.text)
        return NOT_FOUND;
    struct span gloss = {span_end(closing), (size_t)(span_end(row) - span_end(closing))};
    while (character_is_in(span_first(gloss), " \u3000"))
        span_take(&gloss);
    return crossword_is_letter(span_first(gloss)) ? (struct span){span_end(closing), 0} : NOT_FOUND;
}

/* Words such as T恤 and 卡拉OK are not split. */
static struct span find_change_of_script(struct span row)
{
    struct span after_headword = find_end_of_headword(row);
    if (after_headword.text)
        return after_headword;
    const char *change = NULL;
    int alphabetic = 0;
    uint32_t first = 0, before = 0;
    bool is_spaced = false;
    for (struct span rest = row; rest.size;) {
        const char *at = rest.text;
        uint32_t character = span_take(&rest);
        if (crossword_is_letter(character)) {
            bool follows_space = is_ideograph(first) && character_is_space(before);
            first = first ? first : character;
            alphabetic += !crossword_is_syllable(character);
            if (!change &&
                (follows_space || crossword_is_syllable(character) != crossword_is_syllable(first)))
                change = at, is_spaced = character_is_space(before);
        }
        before = character;
    }
    if (!change || (!is_spaced && alphabetic < SHORTEST_GLOSS))
        return NOT_FOUND;
    struct span left = {row.text, (size_t)(change - row.text)};
    if (find_punctuation(left).text)
        return NOT_FOUND;
    struct span opening = find_run(left, "(（[【");
    if (opening.text && crossword_is_syllable(first))
        return NOT_FOUND; /* it is pinyin */
    left.size = opening.text ? (size_t)(opening.text - left.text) : left.size;
    left = span_trimmed(left.text, span_end(left));
    return left.size ? (struct span){sign_find_remarks(left), 0} : NOT_FOUND;
}

struct span sign_find(struct span row, enum cell_separator separator)
{
    switch (separator) {
    case SEPARATOR_TAB:
        return find_text(row, "\t", NULL);
    case SEPARATOR_SEMICOLON:
        return find_text(row, ";", "；");
    case SEPARATOR_COMMA:
        return find_text(row, ",", "，");
    case SEPARATOR_WIDE_COMMA:
        return find_text(row, "，", ",");
    case SEPARATOR_BAR:
        return find_text(row, "|", NULL);
    case SEPARATOR_SPACES:
        return find_spaces(row, 2);
    case SEPARATOR_DASH:
        return find_dash(row);
    case SEPARATOR_COLON:
        return find_colon(row);
    case SEPARATOR_EQUALS:
        return earlier(find_text(row, "=>", NULL), find_run(row, "=＝→"));
    case SEPARATOR_BRACKETS:
        return find_brackets(row);
    case SEPARATOR_SCRIPT:
        return find_change_of_script(row);
    case SEPARATOR_MIXED:
        return earlier(find_punctuation(row), find_change_of_script(row));
    case SEPARATOR_HYPHEN:
        return earlier(find_dash(row), find_text(row, "-", NULL));
    case SEPARATOR_SPACE:
        return find_spaces(row, 1);
    default:
        return NOT_FOUND;
    }
}

/* Takes up to `most` characters of `set` off `rest`, and counts them. */
static int take_any(struct span *rest, const char *set, int most)
{
    int count = 0;
    for (; count < most && character_is_in(span_first(*rest), set); count++)
        span_take(rest);
    return count;
}

static bool take_spaces(struct span *rest)
{
    /* A tab is left, as it ends the numbers' own column. */
    return take_any(rest, " \u00a0\u3000", INT32_MAX) || span_first(*rest) == '\t';
}

size_t sign_numbering_size(struct span row)
{
    static const char digits[] = "0123456789０１２３４５６７８９";
    struct span rest = row;
    bool is_found;
    take_spaces(&rest);
    if (take_any(&rest, "•·‣▪▫■□●○◦◆►➢✓☐★\uf0b7①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳", 1)) {
        is_found = true;
    } else if (take_any(&rest, "-–—*+>", 1)) {
        is_found = take_spaces(&rest) || crossword_is_letter(span_first(rest));
    } else {
        take_any(&rest, "(（[", 1);
        if (take_any(&rest, digits, LONGEST_NUMBERING)) {
            is_found = take_any(&rest, ".．)）]、:：", 2) + take_spaces(&rest) &&
                       !character_is_in(span_first(rest), digits);
            take_any(&rest, "-–—", 1);
        } else if (take_any(&rest, "一二三四五六七八九十", LONGEST_NUMBERING)) {
            is_found = take_any(&rest, "、.．)）", 1) && !find_text(rest, "、", NULL).text;
        } else {
            is_found = (take_any(&rest, "ivx", LONGEST_NUMBERING) ||
                        ((span_first(rest) | 0x20) - 'a' < 26 && span_take(&rest))) &&
                       take_any(&rest, ".)", 1) && take_spaces(&rest);
        }
    }
    take_spaces(&rest);
    return is_found && span_has_letter(rest) ? row.size - rest.size : 0;
}

/* NULL if `cell` does not end in one. */
static const char *find_last_remark(struct span cell)
{
    static const char *const pairs[][2] = {
        {"(", ")"}, {"（", "）"}, {"[", "]"}, {"【", "】"}, {" /", "/"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        for (size_t at = cell.size - 1; span_ends_with_any(cell, pairs[i][1]) && at--;)
            if (strncmp(cell.text + at, pairs[i][0], strlen(pairs[i][0])) == 0)
                return cell.text + at;
    const char *space = memrchr(cell.text, ' ', cell.size);
    bool is_abbreviation =
        space && span_ends_with_any(cell, ".") &&
        span_is_any(span_trimmed(space, span_end(cell) - 1), SHORT_PARTS_OF_SPEECH) &&
        space[1] >= 'a';
    return is_abbreviation ? space : NULL;
}

const char *sign_find_remarks(struct span cell)
{
    for (int i = 0; i < MAX_REMARKS && cell.size && cell.size < LONGEST_REMARKED; i++) {
        const char *remark = find_last_remark(cell);
        if (!remark || remark == cell.text)
            break;
        cell = span_trimmed(cell.text, remark);
    }
    return span_end(cell);
}

bool sign_is_grammar(struct span cell)
{
    if (character_is_in(span_first(cell), "/[") && span_ends_with_any(cell, "/]"))
        return true;
    /* Such as "n." or "(vt. & vi.)". */
    static const char between[] = "()./,& ";
    bool is_grammar = false;
    while (take_any(&cell, between, INT32_MAX), cell.size) {
        struct span gap = find_run(cell, between), word = cell;
        word.size = gap.text ? (size_t)(gap.text - cell.text) : cell.size;
        if (!span_is_any(word, SHORT_PARTS_OF_SPEECH) &&
            !span_is_any(word, "noun|verb|adjective|adverb|preposition|名词|动词|形容词|副词"))
            return false;
        cell = (struct span){span_end(word), cell.size - word.size};
        is_grammar = true;
    }
    return is_grammar;
}
