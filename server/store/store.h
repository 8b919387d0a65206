/* Asynchronous access to the database. Call from the loop thread.
 *
 * Each writing thread commits all that is queued for it in one transaction. SQLite has one, and
 * PostgreSQL several. Two more threads read. */
#pragma once

#include "server/runtime/loop.h"
#include "server/store/db.h"

struct store;

/* Where the data is: in PostgreSQL if `url` is set, and else in `directory`. */
struct store_place {
    const char *directory, *url;
};

enum { ORDER_OF_HEARTBEATS = -1 };

/* Embed it in the structure that holds the operation's input and output. Between submission and
 * `done` that structure, and any JSON in it, belongs to the store. */
struct store_op {
    /* On a store thread. A write that returns false is undone alone. */
    bool (*run)(struct store_op *op, struct db *db, struct error *err);
    /* On the loop. For a write, a NULL `err` means that it is on disk, and any other that it never
     * will be, except for "outcome_unknown". May free the operation. */
    void (*done)(struct store_op *op, const struct error *err);

    /* Writes with the same number happen in order: a room's, 0 for what belongs to no room, or
     * ORDER_OF_HEARTBEATS. */
    int64_t order;
    /* The write concerns one room, and `run` may be called again after it has been undone. Such
     * writes share the cost of being undoable. */
    bool is_routine;
    bool purges;       /* what it deletes is private, and is wiped from the files before `done` */
    bool locks_widely; /* though routine, it may lock rows that are not its room's */

    /* The store's own. */
    struct loop_message message;
    bool failed;
    struct error error;
};

/* Migrates the data, and locks a directory. Unless `threaded`, operations wait for
 * store_run_queued(). */
struct store *store_open(struct loop *loop, struct store_place place, bool threaded,
                         struct error *err);
/* Call once store_is_idle(). */
void store_close(struct store *store);

/* With 16,384 operations waiting, a further one fails with a 503. */
void store_write(struct store *store, struct store_op *op);
/* Sees one state of the database, with every write whose `done` has run. */
void store_read(struct store *store, struct store_op *op);

/* Runs `op->run` on the calling thread and skips `done`. Only before any other operation. */
bool store_run_now(struct store *store, struct store_op *op, bool writes, struct error *err);

bool store_is_idle(struct store *store);
/* Runs on the calling thread what waits now. True if there was anything. */
bool store_run_queued(struct store *store);

struct store_counts {
    int64_t commits, failed_writes, waiting;
};
struct store_counts store_counts(struct store *store);
