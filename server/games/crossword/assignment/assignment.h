/* An assignment as a room: a puzzle, the teacher's rules, the class and its latest reports. The
 * grids are crosswords of their own: see classwork/classwork.h.
 *
 * Anyone with its address may watch it, so whatever names a pupil or the source is a secret. */
#pragma once

#include "server/games/crossword/classwork/classwork.h"

struct assignment {
    /* The secret of "set": {composition, source, shared, away_ms}. */
    json_t *setting;
    struct crossword puzzle;
    json_t *rules;       /* {check, reveal, closed} */
    char strip[ID_SIZE]; /* the grid that a class shares, or empty */
    json_t *pupils;      /* [{player, crossword, joined_ms}] */
    json_t *reports;     /* by crossword; see classwork/report.c */
};

static inline bool assignment_is_shared(const struct assignment *assignment)
{
    return field_boolean(assignment->setting, "shared", false);
}

/* The teacher, and anyone whom the teacher has made an editor. */
static inline bool assignment_shows_results(const struct room *room, const struct player *viewer)
{
    return access_role(&room->common, viewer) >= ROLE_EDITOR;
}

/* NULL if the player has not joined. */
json_t *assignment_pupil(const struct assignment *assignment, const char *id);

/* In creation.c. */
void assignment_prepare_creation(struct room *room, struct command *cmd);
class_decider assignment_decide_creation;
/* A `release` for whatever assignment_ask() has prepared. */
void assignment_release_answer(struct room *room, struct command *cmd, bool committed);
/* A `prepare` that leaves a crossword's answer to `query` in `cmd->prepared`. If there is no such
 * crossword, it leaves NULL when `may_be_gone`, and otherwise refuses. */
void assignment_ask(struct room *room, struct command *cmd, const char *crossword,
                    const char *query, bool may_be_gone);
/* Has a grid made for the room's `teacher`, with `pupil` in it unless that is NULL. */
void assignment_lay_grid(const struct room *room, const struct player *teacher, json_t *setting,
                         json_t *rules, const struct player *pupil, struct decision *out,
                         char id[ID_SIZE]);

extern const struct command_spec assignment_commands[];

/* In results.c: the view's `pupils` and `words`. */
json_t *results_of_pupils(const struct assignment *assignment);
json_t *results_of_words(const struct assignment *assignment);

/* In export.c. */
void assignment_answer_export(struct room *room, struct command *cmd);
