/* The time that a group has spent on a puzzle. It is worked out from the times of logged events,
 * so it needs no deadline of its own and a replay gives the same reading. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* It stops by itself this long after the last thing that anyone did. */
enum { STOPWATCH_IDLE_MS = 5 * 60 * 1000 };

struct stopwatch {
    int64_t elapsed_ms; /* up to `since_ms` */
    int64_t since_ms;
    bool running;
};

static inline int64_t stopwatch_read(const struct stopwatch *watch, int64_t now_ms)
{
    int64_t gap_ms = watch->running && now_ms > watch->since_ms ? now_ms - watch->since_ms : 0;
    return watch->elapsed_ms + (gap_ms < STOPWATCH_IDLE_MS ? gap_ms : STOPWATCH_IDLE_MS);
}

static inline void stopwatch_set(struct stopwatch *watch, bool running, int64_t now_ms)
{
    *watch = (struct stopwatch){stopwatch_read(watch, now_ms), now_ms, running};
}
