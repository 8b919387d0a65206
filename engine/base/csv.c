#include "engine/base/csv.h"

#include "engine/base/alloc.h"

#include <string.h>
#include <strings.h>
#include <utf8proc.h>

void csv_blank(struct csv *csv)
{
    if (csv->is_in_row)
        buffer_append_byte(&csv->bytes, ',');
    else if (!csv->bytes.size)
        buffer_append_text(&csv->bytes, "\xef\xbb\xbf"); /* without it, Excel reads a code page */
    csv->is_in_row = true;
}

static bool starts_with_letter(const char *text)
{
    utf8proc_int32_t first = 0;
    utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &first);
    utf8proc_category_t category = utf8proc_category(first);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

/* Such as "May 2", the second May of a class, or "True". */
static bool reads_as_value(const char *text)
{
    static const char *const months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    size_t word = strcspn(text, " -/.,0123456789");
    char next = text[word + strspn(text + word, " -/.,")];
    for (size_t i = 0; word >= 3 && next >= '0' && next <= '9' && i < COUNT_OF(months); i++)
        if (!strncasecmp(text, months[i], word))
            return true;
    return !strcasecmp(text, "true") || !strcasecmp(text, "false");
}

static bool starts_formula(const char *text)
{
    return strspn(text + strspn(text, " \""), "=+-@") > 0;
}

void csv_text(struct csv *csv, const char *text)
{
    csv_blank(csv);
    bool stays_text = !text[0] || (starts_with_letter(text) && !reads_as_value(text));
    buffer_append_text(&csv->bytes, stays_text ? "\"" : "\"'");
    for (const char *at = text; *at; at++) {
        buffer_append_byte(&csv->bytes, *at);
        if (*at == '"')
            buffer_append_byte(&csv->bytes, '"');
        else if (*at == ';' && starts_formula(at + 1))
            buffer_append_byte(&csv->bytes, '\'');
    }
    buffer_append_byte(&csv->bytes, '"');
}

void csv_integer(struct csv *csv, int64_t value)
{
    csv_blank(csv);
    buffer_append_integer(&csv->bytes, value);
}

void csv_end_row(struct csv *csv)
{
    buffer_append_text(&csv->bytes, "\r\n");
    csv->is_in_row = false;
}
