/* What the routes that write pattern files share. */
#pragma once

#include "server/games/life/world.h"

/* Those of enum life_format, and then the rule file alone. */
extern const char *const export_formats[];

/* Appends the file that `args` ask for with `format`, and with a box if they have one. `notes` may
 * be NULL. */
bool export_write(struct life_world *cells, const json_t *args, const json_t *notes,
                  struct buffer *out, struct error *err);
