#include "engine/crossword/words/glossary.h"

#include "engine/base/alloc.h"
#include "engine/base/embedded.h"

#include <string.h>

/* Its lines are described in tools/lexicon/glossary.ts. */
extern const struct embedded_file crossword_glossary_files[];

/* What follows the `size` letters of `answer` on their line, or NULL. */
static const char *look_up(const char *answer, size_t size)
{
    const char *low = crossword_glossary_files->start, *high = crossword_glossary_files->end;
    while (low < high) {
        const char *newline = memrchr(low, '\n', (size_t)(high - low) / 2);
        const char *line = newline ? newline + 1 : low;
        int order = strncmp(line, answer, size);
        if (!order && line[size] == '\t')
            return line + size + 1;
        if (order < 0)
            low = strchr(line, '\n') + 1;
        else
            high = line;
    }
    return NULL;
}

const char *glossary_define(const struct word *word, struct vocabulary *keeper)
{
    char answer[CROSSWORD_MAX_ENTRY + 1] = "";
    size_t size = word->length;
    for (size_t i = 0; i < size; i++)
        answer[i] = (char)(word->letters[i] < ASCII_SIZE ? word->letters[i] : '?');
    const char *found = look_up(answer, size);
    if (found || size < 4 || answer[size - 1] != 'S')
        return found ? found : "";
    found = look_up(answer, size - 1);
    if (!found && answer[size - 2] == 'E') {
        answer[size - 3] = (char)(answer[size - 3] == 'I' ? 'Y' : answer[size - 3]);
        found = look_up(answer, size - 2);
    }
    if (!found)
        return "";
    struct buffer plural = {0};
    buffer_printf(&plural, "%.*s (plural)", (int)strcspn(found, "\t\n"), found);
    found = vocabulary_keep_text(keeper, plural.data, plural.size);
    buffer_free(&plural);
    return found;
}
