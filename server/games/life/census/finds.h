/* The rare objects that have been born in a world. Each kind is logged once, as a `found` event,
 * and stays in the view unless its past is rewritten. Loop thread only. */
#pragma once

#include "server/games/life/census/survey.h"

/* On a worker. Moves the objects that might be finds to the front of the ash. */
void finds_pick_rare(struct survey_result *result);
/* Takes `result`, and dates the births of its new rare objects. */
void finds_trace(struct room *room, struct survey_result *result);

/* The server's command "find", which the world plans while this is true. */
bool finds_are_unlogged(const struct survey *survey);
bool decide_finds(const struct room *room, const struct command *cmd, struct decision *out,
                  struct error *err);

void finds_apply_found(struct survey *survey, const struct event *event);
/* For a rollback, a removal or an undo. */
void finds_apply_rewrite(struct survey *survey, const struct event *event);
