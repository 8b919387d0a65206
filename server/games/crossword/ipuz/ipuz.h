/* Puzzles as ipuz files. For any thread.
 *
 * Beside its cells and entries a puzzle has `extras`: what a file held that gridhall has no use for
 * and gives back on export. They are {fields: {NAME: value}, cells: {"x,y": {...}}, clues: {PATH:
 * {...}}}, where PATH is ipuz_path_key(). */
#pragma once

#include "engine/base/error.h"
#include "engine/crossword/grid/puzzle.h"

#include <jansson.h>

#define IPUZ_EXTENSION "gridhall:mobius"
#define IPUZ_CONTENT_TYPE "application/json"

enum { IPUZ_MAX_BYTES = 2 << 20, IPUZ_MAX_EXTRAS_BYTES = 128 << 10, IPUZ_MAX_NAME = 80 };

struct ipuz_export {
    const struct crossword *puzzle;
    bool with_solution;    /* otherwise only the extras that are meant for solvers go in, too */
    const uint32_t *saved; /* the solvers' letters, or NULL */
    const char *title, *author, *language, *difficulty; /* each may be NULL */
    const json_t *extras;                               /* may be NULL */
};

void ipuz_write(const struct ipuz_export *job, struct buffer *file);

/* Reads a file's text into {title, author, language, rows, entries, extras}, or gives NULL. Appends
 * {code, detail} to `notes` for whatever it had to change or leave out. */
json_t *ipuz_read(const char *text, size_t size, json_t *notes, struct error *err);

/* Fills the empty `key` with a name for the cells of `entry` that holds on a strip of any size. */
static inline const char *ipuz_path_key(struct strip strip, const struct crossword_entry *entry,
                                        struct buffer *key)
{
    int first = entry->cells[0];
    buffer_printf(key, "%s %d,%d+%d", crossword_direction_names[entry->direction],
                  strip_x(strip, first), strip_y(strip, first), entry->count);
    return key->data;
}
