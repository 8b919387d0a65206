#include "engine/crossword/words/word_list.h"

#include "engine/base/alloc.h"
#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/crossword/words/rows.h"
#include "engine/crossword/words/spelling.h"

const struct skip_text skip_texts[] = {
    [SKIP_HEADING] = {"heading", "it is a title or names the columns"},
    [SKIP_COMMENT] = {"comment", "it is a comment"},
    [SKIP_NO_ANSWER] = {"no_answer", "it has no answer"},
    [SKIP_NOT_LETTERS] = {"not_letters", "its answer has digits or signs that no cell can hold"},
    [SKIP_TOO_SHORT] = {"too_short", "its answer is too short for an entry"},
    [SKIP_TOO_LONG] = {"too_long", "its answer has more than 80 letters"},
    [SKIP_LONG_CLUE] = {"long_clue", "its clue has more than 300 characters"},
    [SKIP_DUPLICATE] = {"duplicate", "an earlier row has the same answer"},
};

struct listed_word {
    size_t line;
    struct span whole, answer, clue;
    bool clue_is_quoted;
    int score;
};

static void skip(struct word_list *list, const struct listed_word *record, enum skip_reason reason)
{
    list->skipped = xgrow(list->skipped, &list->skipped_capacity, list->skipped_count + 1,
                          sizeof *list->skipped);
    struct skipped_row *row = &list->skipped[list->skipped_count++];
    *row = (struct skipped_row){record->line, reason};
    char start[sizeof row->text + 4] = "";
    for (size_t i = 0; i < MIN_OF(record->whole.size, sizeof start - 1); i++)
        start[i] = (unsigned char)record->whole.text[i] < ' ' ? ' ' : record->whole.text[i];
    TEXT_COPY(row->text, start);
    text_make_printable(row->text);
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
    for (size_t i = 0; i < record->clue.size; i++) {
        char byte = record->clue.text[i];
        i += record->clue_is_quoted && byte == '"';
        if ((unsigned char)byte > ' ')
            line[size++] = byte;
        else if (size && line[size - 1] != ' ')
            line[size++] = ' ';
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
    if (!enter(list, record, &reason))
        skip(list, record, reason);
}

void word_list_add(struct word_list *list, size_t line, const char *answer, const char *clue,
                   int score)
{
    struct span span = {answer, strlen(answer)};
    add(list, &(struct listed_word){line, span, span, {clue, strlen(clue)}, false, score});
}

static struct listed_word record_of(const struct row *row, const struct columns *columns)
{
    struct listed_word record = {row->line, row->whole, row_cell(row, columns->answer),
                                 row_cell(row, columns->clue)};
    if (!span_to_number(row_cell(row, columns->score), &record.score))
        record.score = MERIT_DEFAULT;
    record.clue_is_quoted = record.clue.size && row->is_quoted[columns->clue];
    if (record.clue.size && columns->clue_is_last && !record.clue_is_quoted &&
        columns->delimiter != '\t')
        record.clue.size = (size_t)(row->whole.text + row->whole.size - record.clue.text);
    return record;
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

/* Such as "cat, dog, bird": one line of three or more single words. */
static bool is_run_of_words(const char *text, char delimiter)
{
    struct row_reader reader = {text, delimiter};
    struct row row, next;
    if (!rows_next(&reader, &row) || row.count < 3 || rows_next(&reader, &next))
        return false;
    for (int column = 0, number; column < 3; column++)
        if (memchr(row.cells[column].text, ' ', row.cells[column].size) ||
            span_to_number(row.cells[column], &number) || (row.cells[column].text[0] & 0x80))
            return false;
    return true;
}

/* The quick way for a row that is one new word in A to Z, as nearly all of a dictionary's are. */
static bool add_plain_row(struct word_list *list, struct row_reader *reader)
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

static void read_rows(struct word_list *list, const char *text, const struct columns *columns)
{
    struct row_reader reader = {text, columns->delimiter};
    bool may_be_plain = columns->answer == 0;
    for (struct row row;;) {
        while (may_be_plain && reader.lines_read >= columns->header_line &&
               add_plain_row(list, &reader))
            continue;
        if (!rows_next(&reader, &row))
            return;
        struct listed_word record = record_of(&row, columns);
        if (row.line <= columns->header_line)
            skip(list, &record, SKIP_HEADING);
        else if (row_is_comment(&row))
            skip(list, &record, SKIP_COMMENT);
        else
            add(list, &record);
    }
}

bool word_list_read(struct word_list *list, const char *bytes, size_t size, struct error *err)
{
    struct buffer text = {0};
    bool ok = encoding_decode(bytes, size, NULL, &text, err);
    if (ok) {
        encoding_unify_lines(&text);
        struct columns columns = columns_detect(text.data);
        if (!columns.header_line && is_run_of_words(text.data, columns.delimiter))
            for (char *at = text.data; (at = strchr(at, columns.delimiter));)
                *at = '\n';
        size_t lines = count_lines(&text);
        ok = lines <= list->max_rows ||
             error_set(err, ERR_TOO_LARGE, "too_large", "a word list may have at most %zu rows",
                       list->max_rows);
        if (ok) {
            vocabulary_reserve(&list->vocabulary, lines);
            read_rows(list, text.data, &columns);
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
