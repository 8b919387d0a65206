/* What a pattern file says besides its cells, as the API gives it. For any thread. */
#pragma once

#include "engine/life/files.h"

#include <jansson.h>

/* {credits: null or {name?, author?, comments?}, left_out: [{code, detail}]}. Frees `notes`. */
json_t *notes_take(struct life_file_notes *notes);
/* Those of no file. */
json_t *notes_none(void);
/* Borrows from `notes`, which may be NULL. */
struct life_credits notes_credits(const json_t *notes);
