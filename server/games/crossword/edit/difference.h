/* What a save logs: the change from one manuscript to the next, about as large as the change is.
 *
 * It has the fields that differ, with null for one that is gone. In `entries`, a number stands for
 * the entry at that place before, and [place, number] for the same under a new number. `words` may
 * be a list of pieces: a string, or [offset, size] for those bytes of the list before. */
#pragma once

#include <jansson.h>

json_t *manuscript_difference(const json_t *old, const json_t *revised);

/* The inverse. NULL if `difference` does not fit `old`. */
json_t *manuscript_patch(const json_t *old, const json_t *difference);
