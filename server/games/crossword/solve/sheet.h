/* A crossword being solved, and what the files of its adapter share. */
#pragma once

#include "server/games/crossword/grid/puzzle_json.h"
#include "server/games/crossword/solve/stopwatch.h"
#include "server/room/room.h"

/* What a cell shows beside its letter. Bit n is named by sheet_mark_names[n]. */
enum mark {
    MARK_PENCILLED = 1 << 0,
    MARK_RIGHT = 1 << 1,    /* checked or revealed, and unchanged since */
    MARK_WRONG = 1 << 2,    /* checked, and unchanged since */
    MARK_REVEALED = 1 << 3, /* for good */
};

/* NULL-terminated. */
extern const char *const sheet_mark_names[];

struct sheet {
    struct crossword puzzle; /* holds the answers: never send it whole */
    /* The rest of the secret of "composed": {title?, language?, difficulty?, author?, daily?,
     * extras?}; `maker`, the id of whoever generated or imported it; and for an import `byline`.
     * Copies inherit all of it. */
    json_t *about;
    json_t *preface; /* {intro?, copyright?, notes?}: the extras that people read, as plain text */
    bool has_solution; /* a file may come without */
    json_t *sequel;    /* {player, next} of the latest "continued", or NULL */

    uint32_t letters[STRIP_MAX_CELLS]; /* the solvers' */
    struct rebuses rebuses;            /* of `letters` */
    uint8_t marks[STRIP_MAX_CELLS];
    uint8_t writers[STRIP_MAX_CELLS]; /* a place in `solvers`, counted from 1, or 0 */
    json_t *solvers;                  /* {id, name} of the first hundred to write */
    struct stopwatch stopwatch;
    bool solved;

    struct classwork *classwork;               /* NULL unless an assignment made it */
    struct outline_audience *outline_audience; /* see pictures/outline.h */
};

/* These refuse what cannot be done otherwise. */
bool sheet_is_unsolved(const struct sheet *sheet, struct error *err);
bool sheet_has_solution(const struct sheet *sheet, struct error *err);
/* True if `text` is what the solution has in `cell`. */
bool sheet_is_answer(const struct sheet *sheet, int cell, const char *text);
/* By cell. A block is right. */
void sheet_judge_letters(const struct sheet *sheet, bool is_right[STRIP_MAX_CELLS]);
/* True if `by_cell` is true all along `entry`. */
bool sheet_entry_is_all(const struct crossword_entry *entry, const bool *by_cell);

/* True for whoever wrote, generated or imported the puzzle, and for everyone once it is solved. */
bool sheet_shows_solution(const struct sheet *sheet, const struct player *viewer);
/* Fills `invite` with the secret that lets its holder copy a private room's puzzle, and no more. It
 * changes with the room's other invites. */
void sheet_copy_invite(const struct room *room, char invite[DIGEST_SIZE]);
/* The owner of a copy can reveal it, which is more than a viewer was invited to. So this needs a
 * contributor, or that secret as the `invite` of `cmd`. Only the teacher copies classwork. */
bool sheet_may_copy(const struct room *source, const struct command *cmd, struct error *err);
/* The secret of a "composed" event that makes the same puzzle. */
json_t *sheet_composition(const struct sheet *sheet);

/* In events.c. */
bool sheet_apply(struct room *room, const struct event *event);
json_t *sheet_save(const struct room *room);
bool sheet_load(struct room *room, const json_t *snapshot);

/* In view.c. */
void sheet_view(const struct room *room, const struct player *viewer, json_t *view);
void sheet_summarise(const struct room *room, json_t *summary);
const char *sheet_status(const struct room *room);

extern const struct command_spec sheet_commands[];
extern const struct query_spec sheet_queries[];

/* In creation.c. It logs "composed", with {puzzle} as the event's secret. */
void sheet_prepare_creation(struct room *room, struct command *cmd);
bool sheet_decide_creation(const struct room *room, const struct command *cmd, struct decision *out,
                           struct error *err);

/* POST /crosswords/import, also in creation.c. */
void sheet_answer_import(struct hall *hall, struct command *cmd);
