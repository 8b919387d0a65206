/* A stored sign of life, and the time that is lost when one is missed. Loop thread only.
 *
 * Whatever keeps a server from taking a move also keeps it from storing a heartbeat: a crash, a
 * freeze, a full disk, a lost database or bus. So there is one remedy. The first heartbeat after
 * trouble turns the time since the last good one into downtime, which no clock counts, and until it
 * has been stored the rooms that have clocks take no command. */
#pragma once

#include "server/runtime/loop.h"
#include "server/store/nodes.h"

struct hall;

struct pulse {
    bool watches_for_stalls; /* off where a test moves the clock in leaps */

    struct downtime downtime; /* of the site and this node together */
    int64_t site_downtime_ms;
    struct timer timer;
    int64_t ticked_ms, started_ms,
        stored_ms;       /* the last two of the latest, and latest good, beat */
    int64_t credited_ms; /* up to when time has last been given back */
    int64_t troubles, settled_troubles;
    bool was_interrupted, is_beating, is_failing, has_lease, has_warned_of_skew;
};

bool heartbeat_start(struct hall *hall, struct error *err);
/* Stores a last one. */
void heartbeat_stop(struct hall *hall);
/* `interrupts` if clients may need time to come back or to try again. */
void heartbeat_note_trouble(struct hall *hall, bool interrupts);
/* Call before trusting the time: notices if the process has just been frozen. */
void heartbeat_check_time(struct hall *hall);
/* False once other nodes may have been given this one's rooms. */
bool heartbeat_has_lease(const struct hall *hall);

static inline bool pulse_is_troubled(const struct pulse *pulse)
{
    return pulse->troubles != pulse->settled_troubles;
}

/* A write or a pause of the loop that takes longer than this is trouble. */
enum { STALL_MS = 1000 };
