#include "engine/life/formats/writer.h"
#include "engine/life/rules/notation.h"

void write_marked_lines(struct buffer *out, const char *mark, const char *text)
{
    /* Golly takes the rest of a very long line for a new one. */
    enum { LONGEST = 16000 };
    while (text && *text) {
        size_t length = strcspn(text, "\r\n");
        if (length > LONGEST)
            for (length = LONGEST; length > LONGEST - 3 && (text[length] & 0xc0) == 0x80;)
                length--;
        buffer_printf(out, "%s%s%.*s\n", mark, length ? " " : "", (int)length, text);
        text += length + (text[length] == '\r' || text[length] == '\n');
    }
}

void write_rule_for_golly(const struct writer *writer, char text[LIFE_RULE_TEXT_SIZE])
{
    const struct life_rule *rule = &writer->world->rule;
    if (map_rule_for_golly(rule, text))
        write_marked_lines(writer->out, "#H", rule->text);
    else
        memcpy(text, rule->text, LIFE_RULE_TEXT_SIZE);
}

void write_credits(const struct writer *writer)
{
    write_marked_lines(writer->out, "#N", writer->credits.name);
    write_marked_lines(writer->out, "#O", writer->credits.author);
    write_marked_lines(writer->out, "#C", writer->credits.comments);
}
