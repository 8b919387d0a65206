/* A puzzle as a file in a request or an answer, whichever its format. For any thread. */
#pragma once

#include "server/games/crossword/ipuz/ipuz.h"
#include "server/room/command.h"

static inline bool puzzle_file_is_given(const json_t *args)
{
    return field_is_given(args, "ipuz") || field_is_given(args, "puz");
}

/* Reads the one of `ipuz` and `puz` that `args` has, as ipuz_read() does. */
json_t *puzzle_file_read(const json_t *args, bool for_solving, json_t *notes, struct error *err);

/* Loop thread. Answers `cmd` with the puzzle in its `format`, "ipuz" or "puz", as `kind`-ID.FORMAT.
 */
void puzzle_file_answer(struct command *cmd, const struct puzzle_export *job, const char *kind,
                        const char *id);
