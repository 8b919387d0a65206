/* Which running matches between people may look like a game that the engine is asked about. This is
 * all that fair play needs to know of other rooms. */
#pragma once

#include "engine/gomoku/study/likeness.h"
#include "server/room/hall.h"

/* Smaller positions are opening theory, which one match must not close to everyone else. */
enum { STONES_OF_A_UNIQUE_POSITION = 10 };

struct match;

struct running_match {
    char id[ID_SIZE];
    bool is_askers; /* the sender of the command holds a seat */
    struct gomoku_stones stones;
};

/* Calls `visit` for every running match between people that the sender of `cmd` plays in, and for
 * every other that has from STONES_OF_A_UNIQUE_POSITION to `most_stones` stones. It may give one
 * twice, and more than these. `visit` may run on a worker, one call at a time. Then calls `done`
 * once on the loop, now or later. `cmd` need not outlast this call. */
void running_matches_find(const struct command *cmd, int most_stones,
                          void (*visit)(void *context, const struct running_match *match),
                          void (*done)(void *context, const struct error *err), void *context);

/* Whether a match is closed to everyone, which holds only while it is in memory. */
bool running_match_is_guarded(const struct match *match);

node_question running_matches_answer;
