#include "server/games/crossword/ipuz/reader.h"

#include "engine/base/html.h"
#include "engine/base/text.h"
#include "server/runtime/fields.h"

#include <stdio.h>
#include <stdlib.h>

void ipuz_note(json_t *notes, const char *code, const char *detail)
{
    for (size_t i = 0; i < json_array_size(notes); i++)
        if (text_equal(field_text(json_array_get(notes, i), "code", ""), code))
            return;
    json_array_append_new(notes, json_pack("{s:s, s:s}", "code", code, "detail", detail));
}

void ipuz_label(const json_t *value, char label[IPUZ_LABEL_SIZE])
{
    int64_t number;
    char html[4 * IPUZ_LABEL_SIZE];
    if (json_is_number(value) && json_to_int64(value, &number))
        snprintf(html, sizeof html, "%d", (int)(number % 1000000));
    else
        TEXT_COPY(html, json_string_value(value));
    unsigned ignored = 0;
    char *line = html_to_line(html, &ignored);
    text_copy(label, IPUZ_LABEL_SIZE, line);
    free(line);
}

void ipuz_note_losses(struct ipuz_reader *reader, unsigned losses)
{
    if (losses & HTML_LOST_FORMATTING)
        ipuz_note(reader->notes, "formatting_dropped",
                  "formatting, such as italics, became plain text");
    if (losses & HTML_LOST_CONTENT)
        ipuz_note(reader->notes, "content_dropped", "a picture or a script was left out");
}

static void trim(char *line)
{
    size_t start = strspn(line, " "), end = strlen(line);
    while (end > start && line[end - 1] == ' ')
        end--;
    memmove(line, line + start, end - start);
    line[end - start] = '\0';
}

char *ipuz_line(struct ipuz_reader *reader, const json_t *html, size_t most)
{
    char number[IPUZ_LABEL_SIZE];
    ipuz_label(html, number);
    unsigned losses = 0;
    char *line = html_to_line(json_is_string(html) ? json_string_value(html) : number, &losses);
    ipuz_note_losses(reader, losses);
    if (!reader->extension)
        trim(line);
    if (json_array_size(html) || json_object_size(html))
        ipuz_note(reader->notes, "text_dropped",
                  "a clue, title or author that is no text was left out");
    if (extras_cut(line, most))
        ipuz_note(reader->notes, "text_cut",
                  "a clue was cut to 300 characters, or the title or author to 80");
    return line;
}

void ipuz_keep_extras(struct ipuz_reader *reader, const char *group, const char *key,
                      const json_t *object, const char *const *known)
{
    json_t *members = extras_unknown_members(object, known);
    if (json_object_size(members))
        json_object_set(json_object_get(reader->extras, group), key, members);
    json_decref(members);
}
