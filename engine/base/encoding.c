#include "engine/base/encoding.h"

#include "engine/base/alloc.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <utf8proc.h>

enum { DOS_END_OF_FILE = 0x1a, CHUNK_CHARACTERS = 4096 };

static const char UTF8_MARK[] = "\xef\xbb\xbf", REPLACEMENT[] = "\xef\xbf\xbd";

struct undecoded {
    char *bytes;
    size_t size;
    const char *encoding;
};

static bool starts_with(const struct undecoded *input, const char *start, size_t size)
{
    return input->size >= size && memcmp(input->bytes, start, size) == 0;
}

static void take_mark(struct undecoded *input)
{
    static const struct {
        const char *bytes, *encoding;
        size_t size;
    } marks[] = {{UTF8_MARK, "UTF-8", 3},
                 {"\xff\xfe\0\0", "UTF-32LE", 4},
                 {"\0\0\xfe\xff", "UTF-32BE", 4},
                 {"\xff\xfe", "UTF-16LE", 2},
                 {"\xfe\xff", "UTF-16BE", 2}};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (starts_with(input, marks[i].bytes, marks[i].size)) {
            *input = (struct undecoded){input->bytes + marks[i].size, input->size - marks[i].size,
                                        marks[i].encoding};
            return;
        }
    }
}

/* Stops at the first thing that is not text, unless `replaced` is given. It goes by way of
 * characters, as iconv lets numbers beyond Unicode through from UTF-8 to UTF-8. */
static bool convert(iconv_t converter, struct undecoded *input, struct buffer *text,
                    size_t *replaced)
{
    for (bool is_flushed = false; !is_flushed;) {
        wchar_t characters[CHUNK_CHARACTERS];
        char *out = (char *)characters;
        size_t room = sizeof characters;
        is_flushed = !input->size; /* some encodings hold a letter back for its accent */
        bool is_stuck = iconv(converter, is_flushed ? NULL : &input->bytes, &input->size, &out,
                              &room) == (size_t)-1 &&
                        errno != E2BIG;
        utf8proc_uint8_t utf8[4 * CHUNK_CHARACTERS];
        size_t size = 0;
        const wchar_t *at = characters, *end = (const wchar_t *)(void *)out;
        for (; at < end; at++) {
            if (*at > 0 && *at < 0x80)
                utf8[size++] = (utf8proc_uint8_t)*at;
            else if (*at && utf8proc_codepoint_valid(*at))
                size += (size_t)utf8proc_encode_char(*at, utf8 + size);
            else if (replaced)
                ++*replaced, size += (size_t)utf8proc_encode_char(0xfffd, utf8 + size);
            else
                break;
        }
        buffer_append(text, utf8, size);
        if (!replaced && (is_stuck || at < end))
            return false;
        if (is_stuck && input->size) {
            ++*replaced, input->bytes++, input->size--;
            buffer_append_text(text, REPLACEMENT);
        }
    }
    return true;
}

static bool refuse_bytes(const char *encoding, struct buffer *decoded, struct error *err)
{
    encoding_unify_lines(decoded);
    int line = 1;
    for (const char *at = decoded->data; (at = strchr(at, '\n')); at++)
        line++;
    error_format(err, ERR_INVALID, "bad_encoding",
                 "line %d is not text in the encoding %s; save the file as UTF-8, or name its "
                 "encoding with --encoding, such as gb18030, big5, windows-1252 or utf-16le",
                 line, encoding);
    error_add_fact(err, "encoding", encoding);
    error_add_number(err, "line", line);
    return false;
}

bool encoding_decode_replacing(const char *bytes, size_t size, const char *name,
                               struct buffer *text, size_t *replaced, struct error *err)
{
    struct undecoded input = {(char *)bytes, size, name && *name ? name : "UTF-8"};
    if (starts_with(&input, "PK\3\4", 4) || starts_with(&input, "\xd0\xcf\x11\xe0", 4))
        return error_set(err, ERR_INVALID, "not_text",
                         "this is a workbook or an archive; save it as CSV or plain text");
    take_mark(&input);
    /* A slash would bring in iconv's options, such as dropping what it cannot read. */
    iconv_t converter =
        strchr(input.encoding, '/') ? (iconv_t)-1 : iconv_open("WCHAR_T", input.encoding);
    if (converter == (iconv_t)-1) {
        error_format(err, ERR_INVALID, "unknown_encoding",
                     "\"%.40s\" is not an encoding; `iconv -l` lists their names", input.encoding);
        error_add_fact(err, "encoding", input.encoding);
        return false;
    }
    if (replaced)
        *replaced = 0;
    bool ok = convert(converter, &input, text, replaced);
    iconv_close(converter);
    return ok || refuse_bytes(input.encoding, text, err);
}

bool encoding_decode(const char *bytes, size_t size, const char *name, struct buffer *text,
                     struct error *err)
{
    return encoding_decode_replacing(bytes, size, name, text, NULL, err);
}

void encoding_unify_lines(struct buffer *text)
{
    char *out = text->data + strcspn(text->data, "\xef\r\x1a");
    for (const char *at = out; *at; at++) {
        if (*at == UTF8_MARK[0] && strncmp(at, UTF8_MARK, 3) == 0)
            at += 2;
        else if (*at == '\r' && at[1] != '\n' && (at[1] != '\r' || at[2] != '\n'))
            *out++ = '\n';
        else if (*at != '\r' && *at != DOS_END_OF_FILE)
            *out++ = *at;
    }
    *out = '\0';
    text->size = (size_t)(out - text->data);
}
