/* Heartbeats, and what follows from them: the time that was lost, and which nodes hold a lease.
 *
 * The site's running clock is the wall clock less the time in which no node could store a
 * heartbeat. Leases are measured on it, so that none runs out while the database is away. */
#pragma once

#include "server/store/db.h"

enum { LEASE_MS = 7000 };

/* Time in which commands could not be taken. */
struct downtime {
    int64_t total_ms;
    int64_t resumed_ms; /* when the last interruption ended that clients had to come back from */
};

struct heartbeat {
    const char *node; /* empty for a single process */
    int64_t now_ms;
    bool follows_trouble; /* the time since the last one was lost */
    bool follows_interruption;

    int64_t site_downtime_ms;
    struct downtime downtime; /* of the site and this node together */
    bool had_lease;           /* false if the node's rooms have been taken from it */
    int64_t skew_ms;          /* of the database's clock against `now_ms` */
    json_t *nodes;            /* set it to an array: gains the ids of those that hold a lease */
};

/* Also takes their rooms from nodes whose lease has run out. */
bool db_beat(struct db *db, struct heartbeat *beat, struct error *err);
/* What the first heartbeat of a process would find, if it were alone. Writes nothing. */
bool db_foresee_beat(struct db *db, struct heartbeat *beat, struct error *err);

/* Ends a lease. The node's rooms are credited with the time since its last heartbeat. */
bool db_release_node(struct db *db, const char *node, int64_t now_ms, struct error *err);
/* For a copy of the data, in which no node is alive. */
bool db_release_all_nodes(struct db *db, struct error *err);
