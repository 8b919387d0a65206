/* A workbook is a player's own room for tactics: their rating, the problem that they are solving,
 * their finished games that wait to be searched, and the problems found in those.
 *
 * Its events are all hidden, since they hold answers. */
#pragma once

#include "engine/gomoku/tactics/problem.h"
#include "server/room/room.h"

enum { WORKBOOK_MAX_GAMES = 20, WORKBOOK_MAX_PROBLEMS = 200 };

struct workbook {
    /* All that is stored:
     *   rating    {rating, deviation, volatility, solved, failed}, or absent before the first
     *   tried     the ids of the trainer's problems that have had a result, each to true
     *   current   {problem, line, outcome, is_rated, is_over, rating_change, last, solution}
     *   games     [{serial, match, color, first, rule, size, moves}], oldest first
     *   skipped   how many games were pushed out of `games`
     *   problems  those of the player's games, oldest first; one that has `held_until_ms` has not
     *             yet passed the check of fair play, and nothing may tell that it exists */
    json_t *book;
    struct game_search *search; /* of the first game */
};

static inline json_t *workbook_part(const struct room *room, const char *name)
{
    return json_object_get(((const struct workbook *)room->state)->book, name);
}

static inline bool workbook_is_held(const json_t *problem)
{
    return field_is_given(problem, "held_until_ms");
}

/* One of the player's own problems, held or not, or NULL. */
json_t *workbook_find_problem(const struct room *room, const char *id);

/* problems.c */

/* {id, goal, rule, size, moves, answers, rating?} */
json_t *problem_to_json(const struct problem *problem);
/* From such JSON, or from a game's, that the server has written. */
void problem_from_json(const json_t *json, struct problem *problem);
/* One of the trainer's, or NULL. */
json_t *trainer_find(const char *id);
/* One near `rating`, of `rule` unless that is NULL. It is not among `tried` while any other is, and
 * is not `last`, which may be NULL. */
json_t *trainer_pick(int rating, const char *rule, const json_t *tried, const char *last);
size_t trainer_count(void);

/* solving.c */
typedef bool workbook_decider(const struct room *room, const struct command *cmd,
                              struct decision *out, struct error *err);
workbook_decider solving_decide_next, solving_decide_answer, solving_decide_giving_up;
void solving_prepare_answer(struct room *room, struct command *cmd);
void solving_prepare_giving_up(struct room *room, struct command *cmd);
void solving_release(struct room *room, struct command *cmd, bool committed);
/* The rating as a view shows it. */
json_t *solving_describe_rating(const struct room *room);

/* searching.c */
workbook_decider searching_decide_game, searching_decide_findings, searching_decide_clearance;
void searching_prepare_clearance(struct room *room, struct command *cmd);
struct plan searching_plan(struct room *room);
void searching_stop(struct room *room);
