#include "server/store/store.h"

#include "server/runtime/deadline.h"
#include "server/runtime/log.h"
#include "server/store/batch.h"
#include "server/store/directory.h"
#include "server/store/migrate.h"

#include <pthread.h>
#include <unistd.h>

enum { READERS = 2, SHARED_WRITERS = 5, QUEUE_CAPACITY = 16384, PURGE_RETRY_US = 2000000 };
/* A shared database ends a transaction's wait for a lock, so none should hold many for long. */
enum { SHARED_BATCH = 256 };
/* A commit costs as much CPU as some ten moves. So a writer whose last commit had a crowd waits a
 * little for the next crowd, and one that serves a few players never does. */
enum { CROWD = 8, GATHER_US_EACH = 60, LONGEST_GATHER_US = 4000 };

struct op_queue {
    struct link ops;
    pthread_cond_t filled;
};

/* A connection and the thread that uses it. */
struct lane {
    struct store *store;
    struct db *db;
    struct op_queue *queue;
    pthread_t thread;
    bool last_commit_failed; /* so that a full disk is logged once */
    size_t last_batch;
    int64_t purge_due_us; /* 0 unless a reader has put one off */
};

struct store {
    struct loop *loop;
    int directory_lock;
    bool threaded;
    int writers; /* the first lanes */
    struct lane lanes[SHARED_WRITERS + READERS];

    pthread_mutex_t lock; /* guards the rest */
    struct op_queue writes[SHARED_WRITERS], reads;
    struct store_counts counts;
    bool closing;
};

static void deliver(struct loop_message *message)
{
    struct store_op *op = CONTAINER_OF(message, struct store_op, message);
    if (!op->failed) {
        op->done(op, NULL);
        return;
    }
    struct error error = op->error; /* `done` may free the operation and then use its error */
    op->done(op, &error);
}

static void write_batch(struct lane *lane, struct link *batch)
{
    struct error error;
    bool ok = batch_commit(lane->db, batch, &error);
    if (!ok && !lane->last_commit_failed)
        log_error("writes are failing: %s", error.detail);
    lane->last_commit_failed = !ok;

    bool purges = lane->purge_due_us && monotonic_us() >= lane->purge_due_us;
    LIST_EACH (at, batch)
        purges |= store_op_of(at)->purges && !store_op_of(at)->failed && !lane->purge_due_us;
    if (purges)
        lane->purge_due_us = db_purge(lane->db) ? 0 : monotonic_us() + PURGE_RETRY_US;
}

static bool read_one(struct db *db, struct store_op *op, struct error *err)
{
    bool ok = db_begin(db, false, err) && op->run(op, db, err);
    db_roll_back(db);
    return ok;
}

/* In a shared database, two batches of such writes would take their locks in different orders, and
 * deadlock. */
static bool goes_alone(struct link *link)
{
    return !store_op_of(link)->is_routine || store_op_of(link)->locks_widely;
}

static void take_writes(struct lane *lane, struct link *batch)
{
    struct link *ops = &lane->queue->ops;
    if (!db_is_shared(lane->db)) {
        list_move_all(batch, ops);
        return;
    }
    int count = 0;
    do
        list_append(batch, list_take(ops));
    while (++count < SHARED_BATCH && !list_is_empty(ops) && !goes_alone(batch->next) &&
           !goes_alone(ops->next));
}

/* Runs a batch of writes, or one read. Call with the lock held. */
static bool serve(struct lane *lane)
{
    struct store *store = lane->store;
    bool writing = lane->queue != &store->reads;
    if (list_is_empty(&lane->queue->ops))
        return false;
    struct link batch;
    list_init(&batch);
    if (writing)
        take_writes(lane, &batch);
    else
        list_append(&batch, list_take(&lane->queue->ops));

    pthread_mutex_unlock(&store->lock);
    struct store_op *first = store_op_of(batch.next);
    if (writing)
        write_batch(lane, &batch);
    else
        first->failed = !read_one(lane->db, first, &first->error);
    pthread_mutex_lock(&store->lock);

    store->counts.commits += writing;
    lane->last_batch = 0;
    LIST_EACH (at, &batch) {
        lane->last_batch++;
        store->counts.failed_writes += writing && store_op_of(at)->failed;
        store->counts.waiting--;
    }
    loop_post_all(store->loop, &batch);
    return true;
}

static void *run_lane(void *argument)
{
    struct lane *lane = argument;
    struct store *store = lane->store;
    pthread_mutex_lock(&store->lock);
    while (!store->closing) {
        if (!serve(lane)) {
            pthread_cond_wait(&lane->queue->filled, &store->lock);
        } else if (lane->last_batch >= CROWD) {
            pthread_mutex_unlock(&store->lock);
            usleep(
                (useconds_t)MIN_OF(lane->last_batch * GATHER_US_EACH, (size_t)LONGEST_GATHER_US));
            pthread_mutex_lock(&store->lock);
        }
    }
    pthread_mutex_unlock(&store->lock);
    return NULL;
}

static bool open_sqlite(struct store *store, const char *directory, struct error *err)
{
    char path[PATH_MAX];
    directory_database_path(directory, path);
    store->writers = 1;
    store->directory_lock = directory_lock(directory, err);
    if (store->directory_lock < 0 || !directory_make_private(directory, err))
        return false;
    struct db *writer = store->lanes[0].db = db_open(path, true, err);
    int64_t format;
    if (!writer || !migrate_read_format(writer, &format, err) ||
        !db_script(writer,
                   "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                   "PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 67108864;"
                   "PRAGMA secure_delete = ON;"
                   /* A busy commit touches about 1,000 pages, which at the defaults would spill
                      from the cache and be checkpointed every time. */
                   "PRAGMA cache_size = -8192; PRAGMA wal_autocheckpoint = 8000",
                   err) ||
        !migrate(writer, directory, migration_files, err))
        return false;
    /* A crash may have come between a deletion and its purge. */
    db_purge(writer);
    for (int i = 1; i <= READERS; i++) {
        store->lanes[i].db = db_open(path, false, err);
        /* The read opens the log's files now, while descriptors are certain to be free. */
        if (!store->lanes[i].db || !db_script(store->lanes[i].db, "SELECT 1 FROM settings", err))
            return false;
    }
    return true;
}

static bool open_postgres(struct store *store, const char *url, struct error *err)
{
    store->writers = SHARED_WRITERS;
    for (size_t i = 0; i < COUNT_OF(store->lanes); i++) {
        store->lanes[i].db = db_connect(url, err);
        if (!store->lanes[i].db)
            return false;
    }
    return migrate(store->lanes[0].db, NULL, shared_migration_files, err);
}

struct store *store_open(struct loop *loop, struct store_place place, bool threaded,
                         struct error *err)
{
    struct store *store = xcalloc(1, sizeof *store);
    store->loop = loop;
    store->directory_lock = -1;
    pthread_mutex_init(&store->lock, NULL);
    for (int i = 0; i <= SHARED_WRITERS; i++) {
        struct op_queue *queue = i < SHARED_WRITERS ? &store->writes[i] : &store->reads;
        list_init(&queue->ops);
        pthread_cond_init(&queue->filled, NULL);
    }
    if (!(place.url ? open_postgres(store, place.url, err)
                    : open_sqlite(store, place.directory, err))) {
        store_close(store);
        return NULL;
    }
    store->threaded = threaded;
    for (int i = 0; i < store->writers + READERS; i++) {
        struct lane *lane = &store->lanes[i];
        lane->store = store;
        lane->queue = i < store->writers ? &store->writes[i] : &store->reads;
        if (!threaded)
            continue;
        if (pthread_create(&lane->thread, NULL, run_lane, lane) != 0)
            abort();
        pthread_setname_np(lane->thread, i < store->writers ? "store-write" : "store-read");
    }
    return store;
}

void store_close(struct store *store)
{
    pthread_mutex_lock(&store->lock);
    store->closing = true;
    for (int i = 0; i < store->writers; i++)
        pthread_cond_broadcast(&store->writes[i].filled);
    pthread_cond_broadcast(&store->reads.filled);
    pthread_mutex_unlock(&store->lock);
    /* The writer closes last, because only it can fold SQLite's log back into the database. */
    for (int i = store->writers + READERS - 1; i >= 0; i--) {
        if (store->threaded)
            pthread_join(store->lanes[i].thread, NULL);
        db_close(store->lanes[i].db);
    }
    if (store->directory_lock >= 0)
        close(store->directory_lock);
    free(store);
}

static void submit(struct store *store, struct op_queue *queue, struct store_op *op)
{
    op->message.deliver = deliver;
    pthread_mutex_lock(&store->lock);
    op->failed = store->counts.waiting >= QUEUE_CAPACITY;
    if (op->failed) {
        error_format(&op->error, ERR_UNAVAILABLE, "busy", "storage is busy; try again shortly");
        loop_post(store->loop, &op->message);
    } else {
        store->counts.waiting++;
        list_append(&queue->ops, &op->message.link);
        pthread_cond_signal(&queue->filled);
    }
    pthread_mutex_unlock(&store->lock);
}

void store_write(struct store *store, struct store_op *op)
{
    /* Of several writers, the first is kept for heartbeats, which nothing may delay, and the second
     * for what belongs to no room. */
    int lane = store->writers == 1 ? 0
               : op->order <= 0    ? 1 + (int)op->order
                                   : 2 + (int)(op->order % (store->writers - 2));
    submit(store, &store->writes[lane], op);
}

void store_read(struct store *store, struct store_op *op)
{
    submit(store, &store->reads, op);
}

bool store_run_now(struct store *store, struct store_op *op, bool writes, struct error *err)
{
    struct db *db = store->lanes[0].db;
    bool ok = db_begin(db, writes, err) && op->run(op, db, err) && db_commit(db, err);
    db_roll_back(db);
    return ok;
}

struct store_counts store_counts(struct store *store)
{
    pthread_mutex_lock(&store->lock);
    struct store_counts counts = store->counts;
    pthread_mutex_unlock(&store->lock);
    return counts;
}

bool store_is_idle(struct store *store)
{
    return store_counts(store).waiting == 0;
}

bool store_run_queued(struct store *store)
{
    pthread_mutex_lock(&store->lock);
    bool worked = false;
    for (int i = 0; i < store->writers; i++)
        worked |= serve(&store->lanes[i]);
    while (serve(&store->lanes[store->writers]))
        worked = true;
    pthread_mutex_unlock(&store->lock);
    return worked;
}
