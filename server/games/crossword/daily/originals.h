/* Each day's puzzle is generated once, from the site's secret series, into a private room with no
 * members. Nobody can open that original; each player gets a copy. Loop thread only. */
#pragma once

#include "server/room/hall.h"

enum { DAILY_LENGTH = 17, DAILY_WIDTH = 7 };

struct original_request {
    struct hall *hall;
    int64_t day;
    const char *language;        /* lasts until `found` is called */
    const struct command *asker; /* likewise; NULL if nobody is waiting */
    /* Optional. Called once, perhaps at once, with the original's id or else `err`. */
    void (*found)(void *context, const char *room, const struct error *err);
    void *context;
};

/* Makes the original unless it exists. Those who ask for one day together have it made once.
 *
 * A day around today that someone waits for goes ahead of bulk work. Any other is bulk work in its
 * asker's turn, one day at a time, and is dropped if they hang up before it starts. */
void original_find(struct original_request request);

/* From now on, keeps the days around today made. */
void originals_start(struct hall *hall);
