#include "engine/crossword/grid/lengths.h"

#include "engine/base/text.h"

int crossword_enumeration_total(const char *text)
{
    int total = 0, word = 0;
    for (; *text; text++) {
        if (*text >= '0' && *text <= '9' && word < CROSSWORD_MAX_ENTRY) {
            word = 10 * word + *text - '0';
        } else if (word && strchr(",-' ", *text)) {
            total += word;
            word = 0;
        } else {
            return -1;
        }
    }
    return word ? total + word : -1;
}

int crossword_read_lengths(const char *text, size_t size, char lengths[CROSSWORD_LENGTHS_SIZE])
{
    size_t used = 0;
    for (size_t i = 0; i < size && size < CROSSWORD_LENGTHS_SIZE; i++)
        if (text[i] != ' ' || (used && lengths[used - 1] != ','))
            lengths[used++] = (char)(text[i] == ' ' ? ',' : text[i]);
    lengths[used] = '\0';
    return crossword_enumeration_total(lengths);
}

/* A phone's keyboard leaves a space after what it types. */
static bool is_blank(const char *text)
{
    static const char wide_space[] = "\u3000";
    for (text += strspn(text, " "); !strncmp(text, wide_space, strlen(wide_space));
         text += strspn(text, " "))
        text += strlen(wide_space);
    return !*text;
}

/* The total of the lengths in the brackets that end `clue`, or -1. `*start` is where they open. */
static int find_lengths(const char *clue, size_t *start, char lengths[CROSSWORD_LENGTHS_SIZE])
{
    static const char *const brackets[][2] = {{"(", ")"}, {"（", "）"}};
    for (size_t kind = 0; clue && kind < 2; kind++) {
        const char *open = NULL;
        for (const char *at = clue; (at = strstr(at, brackets[kind][0])); at++)
            open = at;
        const char *inside = open ? open + strlen(brackets[kind][0]) : "";
        const char *close = strstr(inside, brackets[kind][1]);
        if (!close || !is_blank(close + strlen(brackets[kind][1])))
            continue;
        *start = (size_t)(open - clue);
        return crossword_read_lengths(inside, (size_t)(close - inside), lengths);
    }
    return -1;
}

bool crossword_clue_has_lengths(const struct crossword_entry *entry)
{
    char lengths[CROSSWORD_LENGTHS_SIZE];
    size_t start;
    int total = find_lengths(entry->clue, &start, lengths);
    return total >= entry->count && total <= CROSSWORD_MAX_ENTRY;
}

void crossword_detach_lengths(struct crossword_entry *entry)
{
    char lengths[CROSSWORD_LENGTHS_SIZE];
    size_t start = 0;
    if (find_lengths(entry->clue, &start, lengths) != entry->count || !start)
        return;
    if (lengths[strspn(lengths, "0123456789")])
        TEXT_COPY(entry->enumeration, lengths);
    entry->clue[start - (entry->clue[start - 1] == ' ')] = '\0';
}
