#include "server/store/nodes.h"

#include "engine/base/alloc.h"
#include "server/store/migrate.h"
#include "server/store/settings.h"

/* A node that has been heard within this time shows that the site was up. */
enum { RECENT_MS = 2500, MISSED_MS = 1500 };

struct site_clock {
    int64_t now_ms, alive_ms;
    struct downtime downtime;
};

static bool read_site_clock(struct db *db, int64_t now_ms, struct site_clock *clock,
                            struct error *err)
{
    *clock = (struct site_clock){now_ms};
    if (!db_read_clock(db, &clock->now_ms, err))
        return false;
    clock->alive_ms = clock->now_ms;
    return db_read_setting(db, "alive_ms", &clock->alive_ms, err) &&
           db_read_setting(db, "downtime_ms", &clock->downtime.total_ms, err) &&
           db_read_setting(db, "resumed_ms", &clock->downtime.resumed_ms, err);
}

static int64_t running_ms(const struct site_clock *clock)
{
    return clock->now_ms - clock->downtime.total_ms;
}

static void lose_time(struct downtime *downtime, int64_t lost_ms, const struct heartbeat *beat)
{
    downtime->total_ms += lost_ms;
    if (beat->follows_interruption)
        downtime->resumed_ms = beat->now_ms;
}

bool db_foresee_beat(struct db *db, struct heartbeat *beat, struct error *err)
{
    struct site_clock clock;
    if (!read_site_clock(db, beat->now_ms, &clock, err))
        return false;
    lose_time(&clock.downtime, clock.now_ms - clock.alive_ms, beat);
    beat->downtime = clock.downtime;
    beat->site_downtime_ms = clock.downtime.total_ms;
    return true;
}

static bool release(struct db *db, const char *node, const struct site_clock *clock,
                    struct error *err)
{
    return db_run(db, err,
                  "UPDATE rooms SET node = NULL, epoch = epoch + 1, resumed_ms = ?3,"
                  " downtime_ms = downtime_ms +"
                  "  (SELECT nodes.downtime_ms + ?2 - running_ms FROM nodes WHERE id = ?1)"
                  " WHERE node = ?1",
                  "tii", node, running_ms(clock), clock->now_ms) &&
           db_run(db, err, "DELETE FROM nodes WHERE id = ?", "t", node);
}

/* Takes `nodes`, and releases them if `ok`. */
static bool release_each(struct db *db, json_t *nodes, bool ok, const struct site_clock *clock,
                         struct error *err)
{
    for (size_t i = 0; ok && i < json_array_size(nodes); i++)
        ok = release(db, json_string_value(json_array_get(nodes, i)), clock, err);
    json_decref(nodes);
    return ok;
}

/* A node's connection holds a lock for as long as it lives. So one that has been killed is known by
 * its first missed heartbeat, and only one that is frozen or unreachable has its whole lease. */
static bool release_dead(struct db *db, const char *node, const struct site_clock *clock,
                         struct error *err)
{
    json_t *nodes = json_array();
    bool ok =
        db_run(db, err, "SELECT pg_try_advisory_lock_shared(hashtextextended(?, 1))", "t", node) &&
        db_query(
            db, db_collect_text, nodes, err,
            "SELECT id FROM nodes WHERE CASE WHEN running_ms < ?1 THEN true"
            " WHEN running_ms < ?2 THEN pg_try_advisory_xact_lock(hashtextextended(id, 1)) END",
            "ii", running_ms(clock) - LEASE_MS, running_ms(clock) - MISSED_MS);
    return release_each(db, nodes, ok, clock, err);
}

struct lease {
    bool exists;
    int64_t running_ms;
    struct downtime downtime;
};

static bool read_lease(const struct db_row *row, void *context, struct error *err)
{
    (void)err;
    *(struct lease *)context =
        (struct lease){true, db_integer(row, 0), {db_integer(row, 1), db_integer(row, 2)}};
    return true;
}

/* After a newer node has migrated the data, this one must write no more of it. */
static bool renew_lease(struct db *db, struct heartbeat *beat, const struct site_clock *clock,
                        struct error *err)
{
    struct lease lease = {0};
    int64_t format;
    if (!migrate_read_format(db, &format, err) ||
        !db_query(db, read_lease, &lease, err,
                  "SELECT running_ms, downtime_ms, resumed_ms FROM nodes WHERE id = ?", "t",
                  beat->node))
        return false;
    if (lease.exists && (beat->follows_trouble || running_ms(clock) - lease.running_ms > RECENT_MS))
        lose_time(&lease.downtime, running_ms(clock) - lease.running_ms, beat);
    beat->had_lease = lease.exists;
    beat->downtime.total_ms += lease.downtime.total_ms;
    beat->downtime.resumed_ms = MAX_OF(beat->downtime.resumed_ms, lease.downtime.resumed_ms);
    return db_run(db, err,
                  "INSERT INTO nodes (id, alive_ms, running_ms, downtime_ms, resumed_ms)"
                  " VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (id) DO UPDATE"
                  " SET alive_ms = ?2, running_ms = ?3, downtime_ms = ?4, resumed_ms = ?5",
                  "tiiii", beat->node, clock->now_ms, running_ms(clock), lease.downtime.total_ms,
                  lease.downtime.resumed_ms) &&
           release_dead(db, beat->node, clock, err) &&
           db_query(db, db_collect_text, beat->nodes, err, "SELECT id FROM nodes ORDER BY id", "");
}

bool db_beat(struct db *db, struct heartbeat *beat, struct error *err)
{
    struct site_clock clock;
    int64_t others = 0;
    if (!db_lock(db, "site", err) || !read_site_clock(db, beat->now_ms, &clock, err) ||
        !db_query(db, db_read_integer, &others, err,
                  "SELECT count(*) FROM nodes WHERE id <> ? AND alive_ms > ?", "ti", beat->node,
                  clock.now_ms - RECENT_MS))
        return false;
    /* A node may have waited for the database without knowing it yet. */
    bool is_late = db_is_shared(db) && clock.now_ms - clock.alive_ms > RECENT_MS;
    if ((beat->follows_trouble || is_late) && !others) {
        lose_time(&clock.downtime, clock.now_ms - clock.alive_ms, beat);
        if (!db_write_setting(db, "downtime_ms", clock.downtime.total_ms, err) ||
            !db_write_setting(db, "resumed_ms", clock.downtime.resumed_ms, err))
            return false;
    }
    beat->downtime = clock.downtime;
    beat->site_downtime_ms = clock.downtime.total_ms;
    beat->skew_ms = clock.now_ms - beat->now_ms;
    beat->had_lease = true;
    return db_write_setting(db, "alive_ms", clock.now_ms, err) &&
           (!beat->node[0] || renew_lease(db, beat, &clock, err));
}

bool db_release_node(struct db *db, const char *node, int64_t now_ms, struct error *err)
{
    struct site_clock clock;
    if (!db_lock(db, "site", err) || !read_site_clock(db, now_ms, &clock, err))
        return false;
    /* The site's clock is known to have run only up to its last heartbeat. */
    clock.downtime.total_ms += clock.now_ms - clock.alive_ms;
    return release(db, node, &clock, err);
}

bool db_release_all_nodes(struct db *db, struct error *err)
{
    struct site_clock clock;
    if (!read_site_clock(db, 0, &clock, err))
        return false;
    clock.now_ms = clock.alive_ms;
    json_t *nodes = json_array();
    return release_each(db, nodes,
                        db_query(db, db_collect_text, nodes, err, "SELECT id FROM nodes", ""),
                        &clock, err);
}
