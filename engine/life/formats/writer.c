#include "engine/life/formats/writer.h"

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

void write_credits(const struct writer *writer)
{
    write_marked_lines(writer->out, "#N", writer->credits.name);
    write_marked_lines(writer->out, "#O", writer->credits.author);
    write_marked_lines(writer->out, "#C", writer->credits.comments);
}
