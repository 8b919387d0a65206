/* SGF declares its encoding in the property CA, for each game of a file separately. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"

/* As encoding_decode() without a name, but heeds each CA. Any other text comes through as UTF-8. */
bool sgf_decode(const char *bytes, size_t size, struct buffer *text, struct error *err);
