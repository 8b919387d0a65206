/* Two things that jansson does too slowly for a path that every move takes. For any thread. */
#pragma once

#include "engine/base/buffer.h"

#include <jansson.h>

/* Appends what json_dumps() would give with JSON_COMPACT and `flags`, which may hold JSON_SORT_KEYS
 * and a JSON_REAL_PRECISION. It has no check for cycles, which is most of jansson's cost. */
void json_append(struct buffer *text, const json_t *json, size_t flags);

/* Has each thread keep the small blocks that jansson frees, for its next values. They remain
 * malloc()'s, so free() may release any of them. Call once, at the start. */
void json_keep_spare_blocks(void);
