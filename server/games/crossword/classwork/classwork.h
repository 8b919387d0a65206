/* What a crossword gains when an assignment has made it: the teacher's rules, its pupils, and their
 * arcs if they share it. The teacher owns such a room, so a pupil can neither show it to others nor
 * delete it, and no rule binds the owner. */
#pragma once

#include "server/games/crossword/solve/sheet.h"

enum { CLASS_MAX_PUPILS = 200, NO_ARC = -1 };

typedef bool class_decider(const struct room *room, const struct command *cmd, struct decision *out,
                           struct error *err);

struct classwork {
    char assignment[ID_SIZE];
    json_t *rules; /* {check, reveal, closed} */
    bool is_shared;
    int64_t away_ms; /* after which an absent pupil's arc opens; 0 for never */
    json_t *pupils;  /* [{player, arc?, joined_ms, checks, reveals, typed?, typed_ms?}] */
    json_t *arcs;    /* [{entries, cells, abandoned?}]; empty until they are dealt */
    int16_t arc_of_cell[STRIP_MAX_CELLS];

    /* By entry: how long after the word before it this one first came right, or null. */
    json_t *word_ms;
    int64_t last_word_ms;  /* a reading of the stopwatch */
    int64_t unreported_ms; /* the time of the first change since the last report, or 0 */

    int64_t loaded_ms; /* not logged: nobody's absence is known from before it */
};

static inline bool classwork_binds(const struct room *room, const struct player *player)
{
    return ((const struct sheet *)room->state)->classwork &&
           access_role(&room->common, player) != ROLE_OWNER;
}

/* In state.c. Each accepts a sheet that is no classwork. */
void classwork_free(struct classwork *work);
/* False if the event is not one of its own. Otherwise sets `*is_sound`. */
bool classwork_apply(struct sheet *sheet, const struct event *event, bool *is_sound);
/* Follows every event of solving. */
void classwork_note_solving(struct sheet *sheet, const struct event *event);
void classwork_replace_player(struct sheet *sheet, const char *old_id, const struct player *player);
void classwork_save(const struct sheet *sheet, json_t *snapshot);
bool classwork_load(struct sheet *sheet, const json_t *snapshot);
void classwork_view(const struct sheet *sheet, json_t *view);
/* NULL if the player is none. */
json_t *classwork_pupil(const struct classwork *work, const char *id);

/* In rules.c. The first two let anything pass in a sheet that is no classwork. */
/* Judges any command of solving. The rules "check" and "reveal" bind those of their names. */
bool classwork_allows(const struct room *room, const struct command *cmd, struct error *err);
bool classwork_gives_cell(const struct room *room, const struct player *player, int cell);
/* What an assignment sends: "classwork", which makes the room, and three commands. */
extern const struct command_spec classwork_creations[];
extern const struct field classwork_pupil_fields[], classwork_rules_fields[];
class_decider classwork_decide_enrol, classwork_decide_dismiss, classwork_decide_rules;
void classwork_decide_departure(const struct room *room, const struct command *cmd,
                                const char *player, struct decision *out);
/* What it asks: {composition, is_own, is_private, has_other_solvers} of its source, and
 * {is_enrolled} of a pupil's grid. */
void classwork_answer_source(struct room *room, struct command *cmd);
void classwork_answer_enrolment(struct room *room, struct command *cmd);

/* In arcs.c. */
class_decider arcs_decide_deal, arcs_decide_place, arcs_decide_review;
/* Any pupil may write in an arc that nobody is working on. */
bool arcs_is_open(const struct classwork *work, int arc);
/* Where a latecomer is needed most, or NO_ARC before the deal. */
int arcs_neediest(const struct sheet *sheet);
struct plan arcs_plan(const struct room *room);

/* In report.c. A report tells the assignment how far the grid has come. */
class_decider report_decide;
/* Adds a report of the sheet as it will be after the events in `out`, if it is classwork. */
void report_at_once(const struct room *room, const struct command *cmd, struct decision *out);
/* The next report, or review of the arcs. */
struct plan classwork_plan(struct room *room);
