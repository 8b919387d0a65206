/* Puzzles as ipuz files. For any thread. */
#pragma once

#include "engine/base/error.h"
#include "server/games/crossword/ipuz/extras.h"

#define IPUZ_CONTENT_TYPE "application/json"

enum { IPUZ_MAX_BYTES = 2 << 20, IPUZ_MAX_NAME = 80 };

/* By topology: the field that says that a file is ours, and holds what ipuz has no words for. */
extern const char *const ipuz_extensions[];

/* A puzzle on its way into a file, of this format or another. */
struct puzzle_export {
    const struct crossword *puzzle;
    bool with_solution;    /* otherwise only the extras that are meant for solvers go in, too */
    const uint32_t *saved; /* the solvers' letters, or NULL */
    const struct rebuses *saved_rebuses;
    const char *title, *author, *language, *difficulty; /* each may be NULL */
    const json_t *extras;                               /* may be NULL */
};

void ipuz_write(const struct puzzle_export *job, struct buffer *file);

/* Parses a file's text, or gives NULL. */
json_t *ipuz_parse(const char *text, size_t size, struct error *err);

/* Reads a parsed file into {title, author, language, extras} and what crossword_to_json() gives, or
 * gives NULL. Adds to `notes` whatever it had to change or leave out. If there is no solution, a
 * solver's letters stand in for it, unless the puzzle is `for_solving`. */
json_t *ipuz_read(const json_t *file, bool for_solving, json_t *notes, struct error *err);

/* Appends {code, detail} to `notes`, unless that has a note with this code. */
void ipuz_note(json_t *notes, const char *code, const char *detail);

/* Refuses a file. `cause` is a stable name for what is wrong with it, and becomes a fact. */
#define refuse_file(err, code, cause, ...)                                                         \
    (error_format(err, ERR_INVALID, code, __VA_ARGS__), error_add_fact(err, "cause", cause),       \
     error_failed())

/* Refuses a file whose grid no topology can hold. */
void ipuz_refuse_size(struct error *err, const char *code, struct strip strip);
