/* Decodes a chunked body, which libwebsockets passes on as it came. Kept apart because the headers
 * of llhttp and libwebsockets cannot share a file. */
#pragma once

#include "engine/base/error.h"

#include <stddef.h>

struct chunk_decoder;

/* `take` gets the body's bytes in order. Release the decoder with free(). */
struct chunk_decoder *chunks_create(void (*take)(void *context, const char *bytes, size_t size),
                                    void *context);

/* True once the body has ended, or has proved malformed, which alone writes `err`. */
bool chunks_decode(struct chunk_decoder *decoder, const char *bytes, size_t size,
                   struct error *err);
