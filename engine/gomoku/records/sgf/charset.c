#include "engine/gomoku/records/sgf/charset.h"

#include "engine/base/alloc.h"
#include "engine/base/encoding.h"
#include "engine/base/text.h"

#include <ctype.h>
#include <strings.h>

/* The text cannot be parsed before it is decoded, since in GBK, Big5 and Shift JIS the second byte
 * of a character can be a bracket or a backslash. It is never a parenthesis or a semicolon. */

/* Where the value of the first property `name` starts, or NULL. */
static const char *find_value(const char *start, const char *end, const char *name)
{
    for (const char *at = start; (at = memmem(at, (size_t)(end - at), name, strlen(name))); at++)
        if (at > start && (strchr("];(", at[-1]) || isspace((unsigned char)at[-1])))
            return at + strlen(name);
    return NULL;
}

/* Only a game's first node has these properties. */
static const char *find_next_game(const char *start, const char *end)
{
    static const char *const names[] = {"GM[", "FF[", "SZ[", "CA["};
    for (const char *at = start + 1; at < end; at++) {
        if (*at != '(')
            continue;
        const char *node = at + 1, *node_end;
        while (node < end && isspace((unsigned char)*node))
            node++;
        for (node_end = node + 1; node_end < end && !strchr(";(", *node_end);)
            node_end++;
        for (size_t i = 0; node < end && *node == ';' && i < COUNT_OF(names); i++)
            if (find_value(node, node_end, names[i]))
                return at;
    }
    return end;
}

/* Programs on Windows name the standard that their code page extends. */
static const char *widest_form(const char *name)
{
    static const char *const forms[][2] = {{"gb2312", "GB18030"},
                                           {"gbk", "GB18030"},
                                           {"shift_jis", "CP932"},
                                           {"euc-kr", "CP949"},
                                           {"iso-8859-1", "CP1252"}};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (strcasecmp(name, forms[i][0]) == 0)
            return forms[i][1];
    return name;
}

/* An editor that saves a file as UTF-8 leaves its CA as it was. Read by that, a character can
 * swallow the bracket after it, and the moves that follow. So two readings are one too many. */
static bool check_one_reading(const char *bytes, size_t size, const char *name,
                              const struct buffer *declared, struct error *err)
{
    struct buffer other = {0};
    bool is_ambiguous =
        encoding_decode(bytes, size, NULL, &other, err) && !text_equal(other.data, declared->data);
    buffer_free(&other);
    if (!is_ambiguous)
        return true;
    error_format(
        err, ERR_INVALID, "bad_encoding",
        "the file declares CA[%s], but is also text in UTF-8; name one of them with --encoding",
        name);
    error_add_fact(err, "encoding", name);
    return false;
}

bool sgf_decode(const char *bytes, size_t size, struct buffer *text, struct error *err)
{
    const char *end = bytes + size;
    /* A byte order mark counts for more than CA, which a text editor does not update. */
    if (!size || !find_value(bytes, end, "CA[") ||
        (size > 2 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0))
        return encoding_decode(bytes, size, NULL, text, err);
    bool is_decoded = true;
    for (const char *game = bytes, *next; is_decoded && game < end; game = next) {
        next = find_next_game(game, end);
        char name[32] = "";
        const char *value = find_value(game, next, "CA[");
        for (size_t i = 0; value && value + i < next && value[i] != ']' && i + 1 < sizeof name; i++)
            name[i] = value[i];
        struct buffer part = {0};
        size_t length = (size_t)(next - game);
        is_decoded = encoding_decode(game, length, widest_form(name), &part, err) &&
                     check_one_reading(game, length, name, &part, err);
        buffer_append(text, part.data, part.size);
        buffer_free(&part);
    }
    return is_decoded;
}
