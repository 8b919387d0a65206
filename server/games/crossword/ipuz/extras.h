/* What an ipuz file held that gridhall has no use for, and gives back on export: {fields: {NAME:
 * value}, cells: {"x,y": {...}}, clues: {PATH: {...}}, safe?}. For any thread. */
#pragma once

#include "engine/crossword/grid/puzzle.h"

#include <jansson.h>

enum { EXTRAS_MAX_BYTES = 128 << 10, EXTRAS_KEY_SIZE = 40, EXTRAS_MAX_SHOWN = 2000 };

/* These fill `key` with a name that holds on a grid of any size, and return it. */
const char *extras_cell_key(struct strip strip, int cell, char key[EXTRAS_KEY_SIZE]);
const char *extras_path_key(struct strip strip, const struct crossword_entry *entry,
                            char key[EXTRAS_KEY_SIZE]);

/* The members of `object` that the NULL-terminated `known` does not name. */
json_t *extras_unknown_members(const json_t *object, const char *const *known);

/* Extras in which no text, at any depth, can run a script in a program that shows it as HTML or
 * follows it as a link. Adds to `*losses` as html_make_safe() does. Those that are marked `safe`
 * have been through here, and come back as they are. */
json_t *extras_make_safe(const json_t *extras, unsigned *losses);

/* The field `name` as a plain string of at most EXTRAS_MAX_SHOWN characters. NULL if it is empty.
 */
json_t *extras_plain_field(const json_t *extras, const char *name);

/* A string of HTML that shows `text` as it is. NULL for NULL or "". */
json_t *extras_html_of(const char *text);

/* Cuts `text` to `most` characters. True if it was longer. */
bool extras_cut(char *text, size_t most);
