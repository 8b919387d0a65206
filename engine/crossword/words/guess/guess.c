/* Reads what a file declares about itself, and guesses the rest. */
#include "engine/crossword/words/guess/guess.h"

#include "engine/base/alloc.h"
#include "engine/crossword/words/guess/sample.h"

#include <strings.h>

/* So that a guess costs little however long the list or its lines are. */
enum { JUDGED_BYTES = 128 << 10 };

static void declare_separator(struct span name, struct list_format *format)
{
    static const char *const names[] = {
        [SEPARATOR_TAB] = "tab|\t",    [SEPARATOR_SEMICOLON] = "semicolon|;",
        [SEPARATOR_COMMA] = "comma|,", [SEPARATOR_BAR] = "pipe",
        [SEPARATOR_COLON] = "colon|:", [SEPARATOR_SPACE] = "space| "};
    name = span_first(name) == '|' ? span_of("pipe") : name;
    for (size_t i = 0; i < COUNT_OF(names) && !format->is_given[CHOICE_SEPARATOR]; i++) {
        if (names[i] && span_is_any(name, names[i])) {
            format->separator = (enum cell_separator)i;
            format->is_given[CHOICE_SEPARATOR] = true;
        }
    }
}

/* Excel's "sep=;" and Anki's "#key:value" lines. Returns a bit for each column that Anki keeps for
 * itself, such as the deck's. */
static unsigned read_declarations(const char *text, struct list_format *format)
{
    unsigned reserved = 0;
    if (strncasecmp(text, "sep=", 4) == 0)
        declare_separator((struct span){text + 4, strcspn(text + 4, "\n")}, format);
    for (const char *end; *text == '#'; text = end + (*end == '\n')) {
        end = strchrnul(text, '\n');
        const char *colon = memchr(text, ':', (size_t)(end - text));
        if (!colon)
            continue;
        struct span key = span_trimmed(text + 1, colon), value = span_trimmed(colon + 1, end);
        int column;
        if (span_is_any(key, "separator")) {
            declare_separator(value.size ? value : (struct span){colon + 1, colon + 1 < end},
                              format);
        } else if (span_is_any(key, "html") && !format->is_given[CHOICE_HTML]) {
            format->has_html = span_is_any(value, "true");
            format->is_given[CHOICE_HTML] = true;
        } else if (span_is_any(key, "notetype column|deck column|tags column|guid column") &&
                   span_to_number(value, &column) && column >= 1 && column <= LIST_MAX_COLUMNS) {
            reserved |= 1u << (column - 1);
        }
    }
    return reserved;
}

/* What older versions of Anki leave. A clue may well speak of <b>, so that is no evidence. */
static bool looks_like_html(const struct list_sample *sample)
{
    static const char *const marks[] = {"&nbsp;", "&amp;", "</div>", "</span>", "<br>", "[sound:"};
    for (const struct table_row *row = sample->rows; row < sample->rows + sample->count; row++)
        for (size_t i = 0; i < COUNT_OF(marks); i++)
            if (memmem(row->whole.text, row->whole.size, marks[i], strlen(marks[i])))
                return true;
    return false;
}

struct list_doubt list_format_guess(const char *whole, struct list_format *format)
{
    size_t size = strnlen(whole, JUDGED_BYTES);
    char *text = xmemdup(whole, size + 1);
    text[size] = '\0';
    unsigned reserved = read_declarations(text, format);
    struct list_doubt rows = guess_separators(text, format);
    struct list_sample *sample = list_sample_take(text, format);
    if (!format->is_given[CHOICE_HTML])
        format->has_html = looks_like_html(sample);
    struct list_doubt columns = guess_columns(sample, reserved, format);
    list_sample_free(sample);
    free(text);
    return rows.code ? rows : columns;
}
