/* Patterns on their way into a world. For any thread. */
#pragma once

#include "engine/life/files.h"

#include <jansson.h>

/* Reads a pattern for a world of `rule`, whatever rule and space its file names. `options.rule` is
 * ignored, and `notes` may be NULL. */
struct life_world *stamp_read(const char *text, const struct life_rule *rule,
                              struct life_read_options options, struct life_file_notes *notes,
                              struct error *err);

/* The secret of a `stamped` event: the cells alone, in the format that takes fewer bytes, so that
 * what a file says besides costs the log nothing. */
json_t *stamp_to_json(struct life_world *pattern, struct error *err);
