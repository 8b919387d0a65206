/* From the bytes of a file to plain lines: gzip, the encoding, and what editors leave behind. */
#include "engine/base/alloc.h"
#include "engine/base/encoding.h"
#include "engine/life/formats/reader.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

static bool starts_with(struct line text, const char *bytes)
{
    size_t length = strlen(bytes);
    return (size_t)(text.end - text.start) >= length && memcmp(text.start, bytes, length) == 0;
}

static const char gzip_magic[] = "\x1f\x8b";

static bool gunzip(struct line text, size_t max_size, struct buffer *out, struct error *err)
{
    enum { GZIP_ONLY = 16 };
    z_stream stream = {.next_in = (const Bytef *)text.start,
                       .avail_in = (uInt)MIN_OF(text.end - text.start, UINT32_MAX)};
    int status = inflateInit2(&stream, MAX_WBITS + GZIP_ONLY);
    while (status == Z_OK && out->size <= max_size) {
        Bytef chunk[16384];
        stream.next_out = chunk;
        stream.avail_out = sizeof chunk;
        status = inflate(&stream, Z_NO_FLUSH);
        buffer_append(out, chunk, sizeof chunk - stream.avail_out);
        /* Gzip files may be joined end to end. */
        if (status == Z_STREAM_END &&
            starts_with((struct line){(const char *)stream.next_in, text.end}, gzip_magic))
            status = inflateReset(&stream);
    }
    inflateEnd(&stream);
    if (out->size > max_size)
        return error_set(err, ERR_TOO_LARGE, "memory_cap",
                         "the file unpacks to more than the memory cap of %zu MB", max_size >> 20);
    return status == Z_STREAM_END ||
           error_set(err, ERR_INVALID, "bad_pattern", "the gzip file is %s",
                     status == Z_BUF_ERROR ? "cut short" : "damaged");
}

/* What browsers and word processors put in place of plain characters. */
static void replace_lookalikes(struct buffer *text)
{
    static const char *const lookalikes[][2] = {{"\u00a0", " "}, {"\u200b", ""}, {"\u2212", "-"}};
    char *out = text->data + strcspn(text->data, "\xc2\xe2");
    for (struct line rest = {out, text->data + text->size}; !line_is_empty(rest);) {
        size_t i = 0;
        while (i < COUNT_OF(lookalikes) && !starts_with(rest, lookalikes[i][0]))
            i++;
        if (i == COUNT_OF(lookalikes)) {
            *out++ = *rest.start++;
        } else {
            out = mempcpy(out, lookalikes[i][1], strlen(lookalikes[i][1]));
            rest.start += strlen(lookalikes[i][0]);
        }
    }
    *out = '\0';
    text->size = (size_t)(out - text->data);
}

bool decode_file(struct line bytes, const struct life_read_options *options, struct buffer *text,
                 size_t *replaced, struct error *err)
{
    struct buffer unpacked = {0};
    bool ok = true;
    if (starts_with(bytes, gzip_magic)) {
        ok = gunzip(bytes, options->memory_cap, &unpacked, err);
        bytes = (struct line){unpacked.data, unpacked.data + unpacked.size};
    }
    ok = ok && encoding_decode_replacing(bytes.start, line_length(bytes), options->encoding, text,
                                         replaced, err);
    buffer_free(&unpacked);
    if (ok) {
        encoding_unify_lines(text);
        replace_lookalikes(text);
    }
    return ok;
}
