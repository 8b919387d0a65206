#include "engine/crossword/words/word_list.h"

#include "engine/base/alloc.h"
#include "engine/base/encoding.h"
#include "engine/base/html.h"
#include "engine/base/text.h"
#include "engine/crossword/words/signs.h"
#include "engine/crossword/words/spelling.h"

#include <strings.h>

enum { ROWS_PER_CHECK = 1024, LONGEST_HTML = 16000 };

const struct list_note skip_notes[] = {
    [SKIP_HEADING] = {"heading", "it is a title or names the columns"},
    [SKIP_COMMENT] = {"comment", "it is a comment"},
    [SKIP_NO_ANSWER] = {"no_answer", "it has no answer"},
    [SKIP_NOT_LETTERS] = {"not_letters", "its answer has digits or signs that no cell can hold"},
    [SKIP_TOO_SHORT] = {"too_short", "its answer is too short for an entry"},
    [SKIP_TOO_LONG] = {"too_long", "its answer has more than 80 letters"},
    [SKIP_LONG_CLUE] = {"long_clue", "its clue has more than 300 characters"},
    [SKIP_DUPLICATE] = {"duplicate", "an earlier row has the same answer"},
    [SKIP_UNSPLIT] = {"unsplit", "its answer seems to run on into a clue, after another separator"},
    [SKIP_EXTRA_CELLS] = {"extra_cells",
                          "it has more cells than the table; put its clue in quotes"},
};

const struct list_note omission_notes[] = {
    [OMITTED_NUMBERING] = {"numbering", "the number or bullet before a row"},
    [OMITTED_REMARK] = {"remark", "a remark after an answer"},
    [OMITTED_MARKUP] = {"markup", "formatting, such as bold type"},
    [OMITTED_MEDIA] = {"media", "a picture or a sound"},
    [OMITTED_CELL] = {"cell", "a cell whose column has no role"},
    [OMITTED_SCORE] = {"score", "a score that is no number from 0 to 100"},
};

struct listed_word {
    size_t line;
    struct span whole, answer, clue;
    int score;
    struct span omitted[OMISSION_KINDS];
};

static void skip(struct word_list *list, const struct listed_word *record, enum skip_reason reason)
{
    list->skipped_count++;
    list->skipped_by_reason[reason]++;
    if (list->skipped_kept == list->max_skipped)
        return;
    list->skipped = xgrow(list->skipped, &list->skipped_capacity, list->skipped_kept + 1,
                          sizeof *list->skipped);
    struct skipped_row *row = &list->skipped[list->skipped_kept++];
    *row = (struct skipped_row){record->line, reason};
    span_copy_printable(record->whole, row->text, sizeof row->text);
}

/* One printable line with single spaces. NULL if it is too long. */
static const char *keep_clue(struct word_list *list, const struct listed_word *record)
{
    char line[4 * WORD_LIST_MAX_CLUE + 1];
    size_t size = 0;
    if (!record->clue.size)
        return "";
    if (record->clue.size >= sizeof line)
        return NULL;
    for (struct span rest = record->clue; rest.size;) {
        const char *at = rest.text;
        if (!character_is_space(span_take(&rest))) {
            memcpy(line + size, at, (size_t)(rest.text - at));
            size += (size_t)(rest.text - at);
        } else if (size && line[size - 1] != ' ') {
            line[size++] = ' ';
        }
    }
    size -= size && line[size - 1] == ' ';
    line[size] = '\0';
    text_make_printable(line);
    return text_count_characters(line) > WORD_LIST_MAX_CLUE
               ? NULL
               : vocabulary_keep_text(&list->vocabulary, line, size);
}

/* False with the reason if the record gives no new word. */
static bool enter(struct word_list *list, const struct listed_word *record,
                  enum skip_reason *reason)
{
    struct spelling spelling;
    enum spelling_result result =
        spelling_read(record->answer.text, record->answer.size, list->keeps_accents, &spelling);
    if (result != SPELLING_OK || !spelling.length) {
        *reason = result == SPELLING_OK         ? SKIP_NO_ANSWER
                  : result == SPELLING_TOO_LONG ? SKIP_TOO_LONG
                                                : SKIP_NOT_LETTERS;
        return false;
    }
    *reason = SKIP_TOO_SHORT;
    if (spelling.length < (list->takes_two_letters ? 2 : crossword_shortest(spelling.letters[0])))
        return false;
    *reason = SKIP_LONG_CLUE;
    const char *clue = keep_clue(list, record);
    if (!clue)
        return false;
    bool is_new;
    struct word *word =
        vocabulary_enter(&list->vocabulary, spelling.letters, spelling.length, &is_new);
    if (!word_has_clue(word))
        word->clues = clue;
    *reason = SKIP_DUPLICATE;
    if (!is_new)
        return false;
    word->enumeration =
        vocabulary_keep_text(&list->vocabulary, spelling.enumeration, strlen(spelling.enumeration));
    word->places = PLACE_ANY;
    word->merit = (uint8_t)MAX_OF(0, MIN_OF(record->score, MERIT_MAX));
    list->has_scores |= word->merit != MERIT_DEFAULT;
    return true;
}

static void add(struct word_list *list, const struct listed_word *record)
{
    enum skip_reason reason;
    if (!enter(list, record, &reason)) {
        skip(list, record, reason);
        return;
    }
    for (enum omission_kind kind = 0; kind < OMISSION_KINDS; kind++) {
        struct omission *omission = &list->omissions[kind];
        if (record->omitted[kind].size && !omission->rows++) {
            omission->line = record->line;
            span_copy_printable(record->omitted[kind], omission->text, sizeof omission->text);
        }
    }
}

void word_list_add(struct word_list *list, size_t line, const char *answer, const char *clue,
                   int score)
{
    add(list, &(struct listed_word){line, span_of(answer), span_of(answer), span_of(clue), score});
}

/* Points `cell` at its plain text, which the caller frees. Anki writes a sound as [sound:FILE]. */
static char *read_html(struct listed_word *record, struct span *cell)
{
    char *html = memcpy(xcalloc(MIN_OF(cell->size, (size_t)LONGEST_HTML) + 1, 1), cell->text,
                        MIN_OF(cell->size, (size_t)LONGEST_HTML));
    if (cell->size > LONGEST_HTML || !strpbrk(html, "<&["))
        return html;
    unsigned losses = 0;
    for (char *at = html, *end; (at = strstr(at, "[sound:")) && (end = strchr(at, ']')); at = end) {
        memset(at, ' ', (size_t)(end + 1 - at));
        losses |= HTML_LOST_CONTENT;
    }
    char *line = html_to_line(html, &losses);
    free(html);
    if (losses & HTML_LOST_FORMATTING)
        record->omitted[OMITTED_MARKUP] = *cell;
    if (losses & HTML_LOST_CONTENT)
        record->omitted[OMITTED_MEDIA] = *cell;
    *cell = span_trimmed(line, line + strlen(line));
    return line;
}

/* Takes off Markdown's stars, a headword's brackets, and remarks such as "(adj.)". */
static void bare_answer(struct listed_word *record)
{
    struct span *answer = &record->answer;
    const char *end = span_end(*answer), *remarks = sign_find_remarks(*answer);
    record->omitted[OMITTED_REMARK] = span_trimmed(remarks, end);
    *answer = span_trimmed(answer->text, remarks);
    if (character_is_in(span_first(*answer), "【") && span_ends_with_any(*answer, "】"))
        *answer = span_trimmed(answer->text + strlen("【"), span_end(*answer) - strlen("】"));
    if (span_first(*answer) == '*')
        record->omitted[OMITTED_MARKUP] = *answer;
    while (answer->size && answer->text[0] == '*')
        answer->text++, answer->size--;
    while (record->omitted[OMITTED_MARKUP].size && span_ends_with_any(*answer, "*"))
        answer->size--;
}

/* The rest of a long clue, which was set in below it. */
static bool continues_a_clue(const struct list_format *format, const struct table_row *row)
{
    return row->width == 1 && format->row_separator == ROWS_BY_LINE &&
           row->body.text < row->whole.text &&
           list_format_column(format, COLUMN_CLUE) != NO_COLUMN &&
           memchr(row->whole.text, ' ', row->whole.size);
}

/* A phrase may hold a comma or a colon, so that is believed where the row's form vouches for it. */
static bool runs_on(const struct list_format *format, const struct table_row *row,
                    struct span answer)
{
    bool is_split = row->count > 1, is_given = format->is_given[CHOICE_SEPARATOR];
    if (row->is_quoted || (is_given && format->separator == SEPARATOR_NONE) ||
        (is_split && (is_given || format->separator == SEPARATOR_TAB)))
        return false;
    struct span sign = sign_find(answer, SEPARATOR_MIXED);
    return sign.text && !(is_split && character_is_in(span_first(sign), ",，")) &&
           span_has_letter(span_trimmed(span_end(sign), span_end(answer)));
}

/* False if the row has cells that no column accounts for, so that its answer may be any of them. */
static bool take_cells(const struct list_format *format, const struct table_row *row,
                       struct listed_word *record)
{
    int clue = list_format_column(format, COLUMN_CLUE), columns = format->column_count;
    struct span score = table_cell(row, list_format_column(format, COLUMN_SCORE));
    record->answer = table_cell(row, list_format_column(format, COLUMN_ANSWER));
    record->clue = table_cell(row, clue);
    bool is_number = span_to_number(score, &record->score);
    if (!is_number || record->score < 0 || record->score > MERIT_MAX)
        record->omitted[OMITTED_SCORE] = score;
    record->score = is_number ? record->score : MERIT_DEFAULT;
    if (row->count > columns && !row->is_quoted && format->separator > SEPARATOR_TAB &&
        format->separator <= SEPARATOR_SPACES && clue != NO_COLUMN) {
        if (clue == columns - 1 && record->clue.size) {
            const char *end = row->count <= LIST_MAX_COLUMNS
                                  ? span_end(table_cell(row, row->count - 1))
                                  : span_end(row->whole);
            /* With the quotes that a cell of it stands in. */
            record->clue = span_trimmed(row->cells[clue].text - (row->cells[clue].text[-1] == '"'),
                                        end + (*end == '"'));
        } else if (clue != columns - 1 && format->roles[columns - 1] != COLUMN_IGNORED) {
            return false;
        }
    }
    for (int column = row->count; column--;) {
        bool is_used = column < columns ? format->roles[column] != COLUMN_IGNORED
                                        : record->clue.size > table_cell(row, clue).size;
        if (!is_used && (column >= LIST_MAX_COLUMNS || row->cells[column].size))
            record->omitted[OMITTED_CELL] =
                column < LIST_MAX_COLUMNS ? row->cells[column] : row->whole;
    }
    return true;
}

static void add_row(struct word_list *list, const struct table_row *row)
{
    struct listed_word record = {row->line, row->whole,
                                 .omitted[OMITTED_NUMBERING] = row->numbering};
    const struct list_format *format = &list->format;
    if (!take_cells(format, row, &record)) {
        skip(list, &record, SKIP_EXTRA_CELLS);
        return;
    }
    char *answer = format->has_html ? read_html(&record, &record.answer) : NULL;
    char *clue = format->has_html ? read_html(&record, &record.clue) : NULL;
    bare_answer(&record);
    if (continues_a_clue(format, row))
        skip(list, &record, SKIP_NO_ANSWER);
    else if (record.answer.size <= LONGEST_HTML && runs_on(format, row, record.answer))
        skip(list, &record, SKIP_UNSPLIT);
    else
        add(list, &record);
    free(answer);
    free(clue);
}

static size_t count_lines(const struct buffer *text)
{
    /* In groups of a fixed size, which the compiler counts side by side. */
    enum { GROUP = 64 };
    size_t lines = 1, at = 0;
    for (; at + GROUP < text->size; at += GROUP) {
        uint8_t found = 0;
        for (size_t i = 0; i < GROUP; i++)
            found += text->data[at + i] == '\n';
        lines += found;
    }
    for (; at + 1 < text->size; at++)
        lines += text->data[at] == '\n';
    return lines;
}

/* The quick way for a row that is one new word in A to Z, as nearly all of a dictionary's are. */
static bool add_plain_row(struct word_list *list, struct table_reader *reader)
{
    uint32_t letters[CROSSWORD_MAX_ENTRY];
    int length = 0;
    while (length < CROSSWORD_MAX_ENTRY &&
           (letters[length] = (unsigned char)reader->at[length] & ~0x20u) - 'A' < 26)
        length++;
    bool is_new;
    if (reader->at[length] != '\n' || length < 3)
        return false;
    vocabulary_enter(&list->vocabulary, letters, length, &is_new)->places = PLACE_ANY;
    reader->at += is_new ? length + 1 : 0;
    reader->lines_read += is_new;
    return is_new;
}

/* A worksheet's "Name: ______". */
static bool is_blank_to_fill_in(const struct table_row *row)
{
    const char *blank = memmem(row->whole.text, row->whole.size, "___", 3);
    if (!blank)
        return false;
    struct span label = span_trimmed(row->whole.text, blank);
    struct span colon = sign_find(label, SEPARATOR_COLON);
    if (colon.text && span_end(colon) == span_end(label))
        label.size -= colon.size;
    return span_is_any(label, "name|date|class|姓名|班级|日期");
}

/* In a numbered list, "Down" or "二、成语" above the next numbers. */
static bool heads_numbered_rows(const struct table_reader *reader, const struct table_row *row)
{
    if (!reader->format->is_numbered || reader->format->row_separator != ROWS_BY_LINE ||
        row->width > 1 || (!row->numbering.size && row->body.text < row->whole.text))
        return false;
    const char *start = reader->at + strspn(reader->at, " \n");
    struct span next = {start, strcspn(start, "\n")};
    return sign_numbering_size(next) &&
           (!row->numbering.size || (crossword_is_letter(span_first(row->numbering)) &&
                                     !crossword_is_letter(span_first(next)) &&
                                     crossword_is_syllable(span_first(row->numbering))));
}

/* Such as "Animals:" above a part of the list, the header again where files were joined, or a
 * spreadsheet's total. */
static bool is_later_heading(const struct list_format *format, const struct table_row *row,
                             struct span header)
{
    if (row->whole.size == header.size && memcmp(row->whole.text, header.text, header.size) == 0)
        return true;
    int sum;
    if (span_is_any(row->cells[0], "total|合计|总计") &&
        span_to_number(table_cell(row, list_format_column(format, COLUMN_SCORE)), &sum) &&
        sum > MERIT_MAX)
        return true;
    return row->width == 1 && !format->is_given[CHOICE_HEADER] &&
           span_ends_with_any(row->whole, ":：");
}

static bool refuse_rows(const struct word_list *list, struct error *err)
{
    return error_set(err, ERR_TOO_LARGE, "too_large", "a word list may have at most %zu rows",
                     list->max_rows) ||
           error_cause(err, "word_list") || error_number(err, "rows", (int64_t)list->max_rows);
}

static bool read_rows(struct word_list *list, const char *text, struct error *err)
{
    const struct list_format *format = &list->format;
    struct table_reader reader = {text, format};
    struct span header = span_of("");
    bool may_be_plain = format->roles[0] == COLUMN_ANSWER && format->separator != SEPARATOR_LINE &&
                        !format->is_numbered && !list->watch;
    int header_rows = format->header_rows;
    for (size_t rows = 1;; rows++) {
        if (rows % ROWS_PER_CHECK == 0 && budget_is_spent(list->budget))
            return error_set(err, ERR_INVALID, "out_of_time",
                             "time ran out while the list was read; raise seconds, or shorten it");
        struct table_row row;
        if (may_be_plain && !header_rows && add_plain_row(list, &reader))
            continue;
        if (!table_next_row(&reader, &row))
            return true;
        if (rows > list->max_rows)
            return refuse_rows(list, err);
        struct listed_word record = {row.line, row.whole};
        if (list->watch && !row.is_comment)
            list->watch(list->context, &row, header_rows > 0);
        if (row.is_comment) {
            skip(list, &record,
                 strncasecmp(row.whole.text, "sep=", 4) ? SKIP_COMMENT : SKIP_HEADING);
        } else if (header_rows || is_later_heading(format, &row, header) ||
                   heads_numbered_rows(&reader, &row) || is_blank_to_fill_in(&row)) {
            skip(list, &record, SKIP_HEADING);
            header = header_rows && !--header_rows && row.count > 1 ? row.whole : header;
        } else {
            add_row(list, &row);
        }
    }
}

bool word_list_read(struct word_list *list, const char *bytes, size_t size, struct error *err)
{
    struct buffer text = {0};
    bool ok = encoding_decode(bytes, size, list->encoding, &text, err);
    if (ok) {
        encoding_unify_lines(&text);
        size_t lines = count_lines(&text);
        ok = lines <= list->max_rows || refuse_rows(list, err);
        if (ok) {
            list->doubt = list_format_guess(text.data, &list->format);
            vocabulary_reserve(&list->vocabulary, lines);
            ok = read_rows(list, text.data, err);
        }
    }
    buffer_free(&text);
    return ok;
}

void word_list_free(struct word_list *list)
{
    vocabulary_free(&list->vocabulary);
    free(list->skipped);
}
