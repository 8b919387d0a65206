/* Puzzles as Across Lite's .puz files, which hold flat grids with no bars. For any thread. */
#pragma once

#include "server/games/crossword/ipuz/ipuz.h"

#define PUZ_CONTENT_TYPE "application/x-crossword"

enum { PUZ_MAX_BYTES = 1 << 20 };

/* The same puzzle as a parsed ipuz file, or NULL. Adds to `notes` as ipuz_read() does. */
json_t *puz_to_ipuz(const uint8_t *bytes, size_t size, json_t *notes, struct error *err);

/* Fills the empty `file`. Fails with `not_for_puz` for a puzzle that the format cannot hold. Shaded
 * cells become circled ones. */
bool puz_write(const struct puzzle_export *job, struct buffer *file, struct error *err);
