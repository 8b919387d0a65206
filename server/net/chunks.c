#include "server/net/chunks.h"

#include "engine/base/alloc.h"

#include <llhttp.h>

struct chunk_decoder {
    llhttp_t parser;
    void (*take)(void *context, const char *bytes, size_t size);
};

static int pass_on(llhttp_t *parser, const char *bytes, size_t size)
{
    ((struct chunk_decoder *)parser)->take(parser->data, bytes, size);
    return HPE_OK;
}

static int stop_at_end(llhttp_t *parser)
{
    (void)parser;
    return HPE_PAUSED;
}

struct chunk_decoder *chunks_create(void (*take)(void *context, const char *bytes, size_t size),
                                    void *context)
{
    /* llhttp reads only whole messages, so it is given the head of one first. */
    static const char head[] = "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n";
    static const llhttp_settings_t settings = {.on_body = pass_on,
                                               .on_message_complete = stop_at_end};
    struct chunk_decoder *decoder = xmalloc(sizeof *decoder);
    llhttp_init(&decoder->parser, HTTP_REQUEST, &settings);
    decoder->parser.data = context;
    decoder->take = take;
    llhttp_execute(&decoder->parser, head, sizeof head - 1);
    return decoder;
}

bool chunks_decode(struct chunk_decoder *decoder, const char *bytes, size_t size, struct error *err)
{
    llhttp_errno_t status = llhttp_execute(&decoder->parser, bytes, size);
    if (status != HPE_OK && status != HPE_PAUSED)
        error_format(err, ERR_MALFORMED, "bad_chunk", "the chunks are malformed: %s",
                     llhttp_get_error_reason(&decoder->parser));
    return status != HPE_OK;
}
