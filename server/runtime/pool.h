/* Worker threads that run tasks and hand them back to the loop.
 *
 * Callers take turns, and one with nothing running gets a worker at once, so that nobody waits for
 * another's queue. Each class of task has workers of its own, and bulk workers have the lowest
 * priority, so that the kernel gives a core to interactive work the moment there is some. */
#pragma once

#include "engine/base/error.h"
#include "server/runtime/deadline.h"
#include "server/runtime/loop.h"

enum { CALLER_SIZE = 48 };

enum task_class {
    TASK_INTERACTIVE, /* short, and play waits for it: an AI's move, a frame, a password */
    TASK_BULK,        /* may take seconds, or nobody is looking */
    TASK_IDLE,        /* can wait for hours: has one worker, and counts against no limit */
    TASK_CLASSES,
};

struct pool;

/* Embed it in the structure that holds the work's input and output, zero-initialised. */
struct task {
    /* On a worker. Touches only what the task owns. */
    void (*run)(struct task *task);
    /* On the loop, exactly once for each submission, even if cancelled. May free the task. */
    void (*done)(struct task *task);

    enum task_class kind;
    char caller[CALLER_SIZE]; /* whose turn it takes: a player or an address */
    /* Optional. Asked on the loop a few times a second; true cancels the task. */
    bool (*is_abandoned)(void *context, uint64_t ticket);
    void *context;
    uint64_t ticket;

    /* The pool's own. */
    atomic_bool cancelled;
    struct loop_message message;
    struct link watched;
    int64_t cpu_us, *meter_us;
};

/* `threads` is how many tasks of a class run while callers have more than one; up to four times as
 * many run for different callers. With none, tasks wait for pool_run_queued(). */
struct pool *pool_create(struct loop *loop, const char *name, int threads, size_t capacity);

/* Cancels every task and joins the workers. Their `done` calls are left posted on the loop, and a
 * task submitted afterwards comes back cancelled without running. */
void pool_stop(struct pool *pool);
void pool_destroy(struct pool *pool);

/* False with a 503 once `capacity` tasks wait. Ask before taking on work for a client. */
bool pool_has_room(struct pool *pool, struct error *err);

/* Never refuses: for work that pool_has_room() admitted, or of which a room has a fixed amount. */
void pool_submit(struct pool *pool, struct task *task);

/* Likewise, and adds the task's CPU time to `*meter_us`, on the loop, just before `done`. */
void pool_submit_metered(struct pool *pool, struct task *task, int64_t *meter_us);

/* For any thread. */
size_t pool_waiting(struct pool *pool);
size_t pool_waiting_in_class(struct pool *pool, enum task_class kind);
size_t pool_waiting_for_caller(struct pool *pool, const char *caller);
int pool_threads(const struct pool *pool);

/* Runs on the calling thread the tasks that wait now. True if there was any. */
bool pool_run_queued(struct pool *pool);

/* A task that has not started is skipped; one that has sees its deadline spent. */
static inline void task_cancel(struct task *task)
{
    atomic_store(&task->cancelled, true);
}

static inline bool task_is_cancelled(const struct task *task)
{
    return atomic_load(&task->cancelled);
}

/* A budget of `duration_ms` from now that also ends when the task is cancelled. */
static inline struct deadline task_deadline(const struct task *task, int64_t duration_ms)
{
    return deadline_after(duration_ms, &task->cancelled);
}
