/* Guesses where the header of a table ends, and what each column holds. */
#include "engine/base/alloc.h"
#include "engine/crossword/grid/puzzle.h"
#include "engine/crossword/words/guess/sample.h"
#include "engine/crossword/words/signs.h"
#include "engine/crossword/words/vocabulary.h"

#include <utf8proc.h>

/* In half words. */
enum { LONGEST_TERM = 4, LONGEST_NAME = 8, SHORTEST_DEFINITION = 7 };

/* What a header calls a column. The first four are the roles. */
enum column_name { NAME_OTHER, NAME_ANSWER, NAME_CLUE, NAME_SCORE, NAME_OF_TEXT, NAME_UNKNOWN };

static enum column_name look_up(struct span word)
{
    static const char *const names[] = {
        [NAME_OTHER] = "#|no|no.|nr|number|id|pos|part of speech|type|category|topic|unit|level|"
                       "length|enumeration|direction|example|sentence|note|tag|pinyin|phonetic|"
                       "pronunciation|序号|编号|词性|拼音|音标|例句|备注|类别|单元",
        [NAME_ANSWER] = "answer|word|entry|entries|solution|term|phrase|vocabulary|vocab|keyword|"
                        "spelling|答案|词语|詞語|成语|成語|单词|單詞|單字|词汇|词条|生词|词|谜底",
        [NAME_CLUE] = "clue|hint|definition|question|meaning|description|explanation|translation|"
                      "提示|线索|線索|释义|釋義|解释|解釋|意思|含义|翻译|题目|題目|谜面",
        [NAME_SCORE] = "score|rating|weight|分数|权重",
        [NAME_OF_TEXT] = "front|back|english|chinese|spanish|french|german|japanese|name|country|"
                         "capital|synonym|正面|背面|英文|英语|中文|汉语|汉字",
    };
    word.size -= span_ends_with_any(word, ":");
    struct span singular = {word.text, word.size - span_ends_with_any(word, "sS")};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (span_is_any(word, names[i]) || span_is_any(singular, names[i]))
            return (enum column_name)i;
    return NAME_UNKNOWN;
}

/* "Vocabulary Word" and "中文释义" go by their last word. */
static enum column_name name_of(struct span cell)
{
    cell.size = (size_t)(sign_find_remarks(cell) - cell.text);
    if (!cell.size || span_half_words(cell) > LONGEST_NAME)
        return NAME_UNKNOWN;
    enum column_name name = look_up(cell);
    const char *space = memrchr(cell.text, ' ', cell.size);
    if (name == NAME_UNKNOWN && space)
        return look_up(span_trimmed(space, span_end(cell)));
    size_t last_two = strlen("释义");
    if (name == NAME_UNKNOWN && crossword_is_syllable(span_first(cell)) &&
        cell.size == 2 * last_two)
        return look_up((struct span){cell.text + last_two, last_two});
    return name;
}

enum cell_look { LOOK_EMPTY, LOOK_NUMBER, LOOK_CHINESE, LOOK_CAPITAL, LOOK_OTHER };

static enum cell_look look_of(struct span cell)
{
    int number;
    uint32_t first = span_first(cell);
    return !first                                                               ? LOOK_EMPTY
           : span_to_number(cell, &number)                                      ? LOOK_NUMBER
           : crossword_is_syllable(first)                                       ? LOOK_CHINESE
           : utf8proc_category((utf8proc_int32_t)first) == UTF8PROC_CATEGORY_LU ? LOOK_CAPITAL
                                                                                : LOOK_OTHER;
}

static int kept_cells(const struct table_row *row)
{
    return MIN_OF(row->count, (int)LIST_MAX_COLUMNS);
}

/* Whether the row at `at` is written unlike all below it: a word over numbers, Chinese over an
 * alphabet, or capitals over none in every column. */
static bool stands_out(const struct list_sample *sample, int at)
{
    const struct table_row *row = &sample->rows[at];
    int capitals = 0, below = sample->count - at - 1;
    for (int column = 0; column < kept_cells(row) && below >= 2; column++) {
        int looks[LOOK_OTHER + 1] = {0};
        for (int i = at + 1; i < sample->count; i++)
            looks[look_of(table_cell(&sample->rows[i], column))]++;
        enum cell_look look = look_of(row->cells[column]);
        if (look != LOOK_EMPTY && look != LOOK_NUMBER && !looks[look] &&
            (looks[LOOK_NUMBER] == below || look == LOOK_CHINESE || looks[LOOK_CHINESE] == below))
            return true;
        capitals += look == LOOK_CAPITAL && !looks[look];
    }
    return capitals > 1 && capitals == row->count;
}

static bool names_columns(const struct list_sample *sample, int at, bool is_first)
{
    const struct table_row *row = &sample->rows[at];
    int names[NAME_UNKNOWN + 1] = {0}, exact[NAME_UNKNOWN + 1] = {0}, longest = 0;
    for (int column = 0; column < kept_cells(row); column++) {
        names[name_of(row->cells[column])]++;
        exact[look_up(row->cells[column])]++;
        longest = MAX_OF(longest, span_half_words(row->cells[column]));
    }
    if (exact[NAME_ANSWER] && exact[NAME_CLUE] + exact[NAME_SCORE])
        return true;
    if (!is_first || longest > LONGEST_NAME)
        return false;
    /* One name is enough if the row is not a word and its clue, as "term,School period" is. */
    bool is_even = longest <= LONGEST_TERM && look_of(row->cells[0]) == look_of(row->cells[1]);
    return kept_cells(row) - names[NAME_UNKNOWN] >= 2 || stands_out(sample, at) ||
           (is_even && exact[NAME_ANSWER] + exact[NAME_CLUE]);
}

/* Of a list that has one column, such as "Words" or "Spelling list". */
static bool is_title(struct span cell)
{
    const char *space = memrchr(cell.text, ' ', cell.size);
    if (!space)
        return span_is_any(cell, "answer|answers|word|words|vocabulary|答案|词语|单词|生词|词表");
    return span_is_any(span_trimmed(space, span_end(cell)),
                       "words|list|vocabulary|terms|spellings");
}

static int count_header_rows(const struct list_sample *sample, const struct list_format *format)
{
    int first_wide = 0, wide = 0;
    while (first_wide < sample->count && sample->rows[first_wide].count == 1)
        first_wide++;
    for (int at = first_wide; at < sample->count; at++) {
        if (at < LIST_MAX_HEADER_ROWS && sample->rows[at].count > 1 &&
            !sample->rows[at].numbering.size && names_columns(sample, at, at == first_wide))
            return at + 1;
        wide += sample->rows[at].count > 1;
    }
    /* Lone rows above a table are titles, and so are those above the first number. */
    int first_numbered = 0;
    while (first_numbered < sample->count && !sample->rows[first_numbered].numbering.size)
        first_numbered++;
    if (format->is_numbered && first_numbered <= LIST_MAX_HEADER_ROWS &&
        first_numbered < sample->count)
        return first_numbered;
    if (wide >= 2 && first_wide + wide == sample->count && first_wide <= LIST_MAX_HEADER_ROWS &&
        (look_of(sample->rows[0].whole) != LOOK_OTHER ||
         span_half_words(sample->rows[0].whole) > 2))
        return first_wide;
    return sample->count > 1 && first_wide && is_title(sample->rows[0].cells[0]);
}

struct column_tally {
    int present, filled; /* rows that reach the column, and that have something in it */
    int numbers, large_numbers, grammar, letterless, repeats;
    int continuing; /* cells that follow their separator as prose does */
    int chinese, half_words;
};

static bool repeats_above(const struct table_row *first, const struct table_row *row, int column)
{
    struct span cell = table_cell(row, column);
    for (; first < row; first++)
        if (table_cell(first, column).size == cell.size &&
            memcmp(table_cell(first, column).text, cell.text, cell.size) == 0)
            return true;
    return false;
}

static struct column_tally tally_column(const struct table_row *rows, int count, int column)
{
    struct column_tally tally = {0};
    for (const struct table_row *row = rows; row < rows + count; row++) {
        struct span cell = table_cell(row, column);
        int number;
        tally.present += row->width > column;
        if (!cell.size)
            continue;
        bool is_number = span_to_number(cell, &number);
        tally.filled++;
        tally.numbers += is_number;
        tally.large_numbers += is_number && number > MERIT_MAX;
        tally.grammar += sign_is_grammar(cell);
        tally.letterless += !span_has_letter(cell);
        tally.repeats += repeats_above(rows, row, column);
        tally.continuing +=
            column && !row->is_quoted && (cell.text[-1] == ' ' || cell.text[-1] & 0x80);
        tally.chinese += crossword_is_syllable(span_first(cell));
        /* Pinyin in brackets does not make a word a sentence. */
        tally.half_words += span_half_words(span_trimmed(cell.text, sign_find_remarks(cell)));
    }
    return tally;
}

struct column_survey {
    int rows;
    struct column_tally tallies[LIST_MAX_COLUMNS];
    int texts[LIST_MAX_COLUMNS], text_count; /* columns of words that have no role yet */
};

static bool is_mostly(const struct column_tally *tally, int part)
{
    return 2 * part > tally->filled;
}

/* A column that is only the rest of some clues, cut at a comma, is no column. */
static int count_columns(const struct column_survey *survey, const struct list_format *format,
                         bool has_quotes)
{
    bool may_be_prose = format->separator == SEPARATOR_COMMA ||
                        format->separator == SEPARATOR_SEMICOLON ||
                        format->separator == SEPARATOR_WIDE_COMMA;
    int count = 1;
    for (int column = 0, texts = 0; column < LIST_MAX_COLUMNS; column++) {
        const struct column_tally *tally = &survey->tallies[column];
        bool is_text = tally->filled && !is_mostly(tally, tally->letterless + tally->grammar);
        if (is_text && texts >= 2 && may_be_prose &&
            (is_mostly(tally, tally->continuing) || (tally->present < survey->rows && !has_quotes)))
            break;
        texts += is_text;
        count = tally->filled ? column + 1 : count;
    }
    return count;
}

/* Leaves out the columns that sort the words, such as a topic, for as long as `wanted` remain. */
static void drop_labels(struct column_survey *survey, int wanted)
{
    for (int i = survey->text_count; i-- && survey->text_count > wanted;) {
        const struct column_tally *tally = &survey->tallies[survey->texts[i]];
        if (2 * tally->repeats >= tally->filled || (i > 1 && 2 * tally->filled <= survey->rows))
            memmove(&survey->texts[i], &survey->texts[i + 1],
                    (size_t)(--survey->text_count - i) * sizeof(int));
    }
}

static struct list_doubt doubt_columns(const char *code, const char *question)
{
    return (struct list_doubt){code, CHOICE_COLUMNS, question};
}

/* The answers come first, unless those cells are sentences and the next are terms. */
static struct list_doubt choose_answer_and_clue(const struct column_survey *survey,
                                                struct list_format *format)
{
    const struct column_tally *first = &survey->tallies[survey->texts[0]],
                              *second = &survey->tallies[survey->texts[1]];
    double left = (double)first->half_words / first->filled,
           right = (double)second->half_words / second->filled;
    bool is_bilingual = is_mostly(first, first->chinese) != is_mostly(second, second->chinese);
    bool may_swap = second->filled >= first->filled && right <= LONGEST_TERM;
    bool is_swapped = may_swap && left >= SHORTEST_DEFINITION - 1 && left >= 2 * right;
    bool is_unclear =
        may_swap && !is_swapped && !is_bilingual && survey->rows > 2 && left >= right + 1.5;
    format->roles[survey->texts[is_swapped || is_unclear]] = COLUMN_ANSWER;
    format->roles[survey->texts[!is_swapped && !is_unclear]] = COLUMN_CLUE;
    if (is_unclear)
        return doubt_columns("order", "either column may hold the answers; choose answer,clue or "
                                      "clue,answer");
    if (survey->text_count > 2 && !is_swapped && (right < left + 1.5 || is_bilingual))
        return doubt_columns("texts", "more than two columns hold words; give each a role, such as "
                                      "answer,ignore,clue");
    return (struct list_doubt){0};
}

static void assign(struct list_format *format, int column, enum column_role role)
{
    if (list_format_column(format, role) == NO_COLUMN)
        format->roles[column] = role;
}

/* Gives the roles that `header` names, and lists the other columns of words. */
static void sort_columns(struct column_survey *survey, const struct table_row *header,
                         unsigned reserved, struct list_format *format)
{
    for (int column = 0; column < format->column_count; column++) {
        const struct column_tally *tally = &survey->tallies[column];
        enum column_name name = header ? name_of(table_cell(header, column)) : NAME_UNKNOWN;
        bool follows_words =
            survey->text_count || list_format_column(format, COLUMN_ANSWER) != NO_COLUMN;
        if (reserved >> column & 1)
            continue;
        if (name < NAME_OF_TEXT &&
            (name == NAME_OTHER || list_format_column(format, (enum column_role)name) == NO_COLUMN))
            format->roles[column] = (enum column_role)name;
        else if (is_mostly(tally, tally->numbers) && follows_words && !header)
            assign(format, column, COLUMN_SCORE);
        else if (tally->filled && !is_mostly(tally, MAX_OF(tally->letterless, tally->numbers)) &&
                 !(follows_words && is_mostly(tally, tally->grammar)))
            survey->texts[survey->text_count++] = column;
    }
}

static struct list_doubt guess_roles(const struct list_sample *sample, unsigned reserved,
                                     struct list_format *format)
{
    int skipped = MIN_OF(format->header_rows, sample->count);
    const struct table_row *header =
        skipped && sample->rows[skipped - 1].count > 1 ? &sample->rows[skipped - 1] : NULL;
    struct column_survey survey = {sample->count - skipped};
    bool has_quotes = false;
    for (int column = 0; column < LIST_MAX_COLUMNS; column++)
        survey.tallies[column] = tally_column(sample->rows + skipped, survey.rows, column);
    for (int i = skipped; i < sample->count; i++)
        has_quotes |= sample->rows[i].is_quoted && sample->rows[i].count > 2;
    format->column_count = header ? kept_cells(header) : count_columns(&survey, format, has_quotes);
    sort_columns(&survey, header, reserved, format);
    bool has_answer = list_format_column(format, COLUMN_ANSWER) != NO_COLUMN,
         has_clue = list_format_column(format, COLUMN_CLUE) != NO_COLUMN;
    drop_labels(&survey, MAX_OF(1, !has_answer + !has_clue));
    if (!has_answer && !has_clue && survey.text_count > 1)
        return choose_answer_and_clue(&survey, format);
    if (survey.text_count)
        assign(format, survey.texts[0], has_answer ? COLUMN_CLUE : COLUMN_ANSWER);
    assign(format, 0, COLUMN_ANSWER);
    int score = list_format_column(format, COLUMN_SCORE);
    if (!header && score != NO_COLUMN &&
        is_mostly(&survey.tallies[score], survey.tallies[score].large_numbers))
        return doubt_columns("numbers", "its numbers are too large for scores; give each column a "
                                        "role, such as answer,clue or answer,ignore");
    return (struct list_doubt){0};
}

struct list_doubt guess_columns(const struct list_sample *sample, unsigned reserved,
                                struct list_format *format)
{
    bool counts_header = !format->is_given[CHOICE_HEADER] && !format->header_rows && !reserved;
    if (counts_header)
        format->header_rows = count_header_rows(sample, format);
    struct list_doubt doubt = format->is_given[CHOICE_COLUMNS]
                                  ? (struct list_doubt){0}
                                  : guess_roles(sample, reserved, format);
    /* The sample's rows then have two lines each, and a header's have one. */
    if (counts_header && format->separator == SEPARATOR_LINE)
        format->header_rows = MIN_OF(2 * format->header_rows, (int)LIST_MAX_HEADER_ROWS);
    return doubt;
}
