#include "server/runtime/pool.h"

#include "engine/base/text.h"
#include "server/runtime/table.h"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

enum { WORKERS_PER_THREAD = 4, WATCH_INTERVAL_MS = 200 };

/* Added to the loop's. A thread cannot get its priority back, hence separate workers. */
static const int niceness[TASK_CLASSES] = {
    [TASK_INTERACTIVE] = 5, [TASK_BULK] = 14, [TASK_IDLE] = 19};

/* One caller's tasks of one class. It exists while any waits or runs. */
struct caller_queue {
    struct link in_turn; /* while any waits */
    struct link tasks;
    size_t waiting;
    int running;
    char caller[CALLER_SIZE];
};

struct pool_worker {
    struct crew *crew;
    pthread_t thread;
    struct task *running;
};

/* The workers and queues of one class. Workers start when first needed. */
struct crew {
    struct pool *pool;
    pthread_cond_t changed;
    struct table queues;
    struct link turns;
    size_t waiting;
    struct pool_worker *workers;
    int worker_count, running;
};

struct pool {
    struct loop *loop;
    const char *name;
    size_t capacity;
    int threads;
    struct link watched; /* the loop's own, as is the timer */
    struct timer watch_timer;

    pthread_mutex_t lock; /* guards the rest */
    struct crew crews[TASK_CLASSES];
    bool stopped;
};

static void deliver(struct loop_message *message)
{
    struct task *task = CONTAINER_OF(message, struct task, message);
    list_remove(&task->watched);
    if (task->meter_us)
        *task->meter_us += task->cpu_us;
    task->done(task);
}

static int64_t thread_cpu_us(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * INT64_C(1000000) + time.tv_nsec / 1000;
}

/* The first in turn who has nothing running; else, if a core is free, the first in turn. */
static struct caller_queue *next_queue(struct crew *crew)
{
    LIST_EACH (at, &crew->turns) {
        struct caller_queue *queue = CONTAINER_OF(at, struct caller_queue, in_turn);
        if (!queue->running)
            return queue;
    }
    return list_is_empty(&crew->turns) || crew->running >= crew->pool->threads
               ? NULL
               : CONTAINER_OF(crew->turns.next, struct caller_queue, in_turn);
}

/* Runs the next task, if any may run. Call with the lock held. */
static bool run_one(struct pool_worker *worker)
{
    struct crew *crew = worker->crew;
    struct pool *pool = crew->pool;
    struct caller_queue *queue = next_queue(crew);
    if (!queue)
        return false;
    struct task *task = CONTAINER_OF(list_take(&queue->tasks), struct task, message.link);
    list_remove(&queue->in_turn);
    if (--queue->waiting)
        list_append(&crew->turns, &queue->in_turn);
    crew->waiting--;
    crew->running++;
    queue->running++;
    if (pool->stopped)
        task_cancel(task);
    worker->running = task;

    pthread_mutex_unlock(&pool->lock);
    int64_t started_us = thread_cpu_us();
    if (!task_is_cancelled(task))
        task->run(task);
    task->cpu_us = thread_cpu_us() - started_us;
    pthread_mutex_lock(&pool->lock);

    worker->running = NULL;
    crew->running--;
    if (!--queue->running && !queue->waiting)
        free(table_remove(&crew->queues, queue->caller));
    loop_post(pool->loop, &task->message);
    return true;
}

static void *work(void *argument)
{
    struct pool_worker *worker = argument;
    struct crew *crew = worker->crew;
    struct pool *pool = crew->pool;
    id_t self = (id_t)gettid();
    setpriority(PRIO_PROCESS, self, getpriority(PRIO_PROCESS, self) + niceness[crew - pool->crews]);
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopped)
        if (!run_one(worker))
            pthread_cond_wait(&crew->changed, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* If the system refuses another thread, the crew makes do with those that it has. */
static void hire_if_short(struct crew *crew)
{
    struct pool *pool = crew->pool;
    size_t most =
        crew == &pool->crews[TASK_IDLE] ? 1 : (size_t)pool->threads + crew->queues.count - 1;
    size_t wanted = MIN_OF((size_t)crew->running + crew->waiting, most);
    if (crew->worker_count == pool->threads * WORKERS_PER_THREAD ||
        (size_t)crew->worker_count >= wanted)
        return;
    struct pool_worker *worker = &crew->workers[crew->worker_count];
    worker->crew = crew;
    if (pthread_create(&worker->thread, NULL, work, worker) == 0) {
        pthread_setname_np(worker->thread, pool->name);
        crew->worker_count++;
    } else if (!crew->worker_count) {
        abort();
    }
}

struct pool *pool_create(struct loop *loop, const char *name, int threads, size_t capacity)
{
    struct pool *pool = xmalloc(sizeof *pool);
    *pool = (struct pool){loop, name, capacity, threads};
    pthread_mutex_init(&pool->lock, NULL);
    list_init(&pool->watched);
    for (struct crew *crew = pool->crews; crew < pool->crews + TASK_CLASSES; crew++) {
        crew->pool = pool;
        crew->workers = xcalloc((size_t)threads * WORKERS_PER_THREAD, sizeof *crew->workers);
        pthread_cond_init(&crew->changed, NULL);
        list_init(&crew->turns);
    }
    return pool;
}

void pool_stop(struct pool *pool)
{
    timer_stop(pool->loop, &pool->watch_timer);
    pthread_mutex_lock(&pool->lock);
    pool->stopped = true;
    for (struct crew *crew = pool->crews; crew < pool->crews + TASK_CLASSES; crew++) {
        for (int i = 0; i < crew->worker_count; i++)
            if (crew->workers[i].running)
                task_cancel(crew->workers[i].running);
        pthread_cond_broadcast(&crew->changed);
    }
    pthread_mutex_unlock(&pool->lock);
    for (struct crew *crew = pool->crews; crew < pool->crews + TASK_CLASSES; crew++)
        while (crew->worker_count)
            pthread_join(crew->workers[--crew->worker_count].thread, NULL);
    pool_run_queued(pool);
}

void pool_destroy(struct pool *pool)
{
    pthread_mutex_destroy(&pool->lock);
    for (struct crew *crew = pool->crews; crew < pool->crews + TASK_CLASSES; crew++) {
        pthread_cond_destroy(&crew->changed);
        table_clear(&crew->queues, free);
        free(crew->workers);
    }
    free(pool);
}

size_t pool_waiting_in_class(struct pool *pool, enum task_class kind)
{
    pthread_mutex_lock(&pool->lock);
    size_t waiting = pool->crews[kind].waiting;
    pthread_mutex_unlock(&pool->lock);
    return waiting;
}

size_t pool_waiting(struct pool *pool)
{
    return pool_waiting_in_class(pool, TASK_INTERACTIVE) + pool_waiting_in_class(pool, TASK_BULK);
}

size_t pool_waiting_for_caller(struct pool *pool, const char *caller)
{
    size_t waiting = 0;
    pthread_mutex_lock(&pool->lock);
    for (int kind = 0; kind < TASK_IDLE; kind++) {
        const struct caller_queue *queue = table_get(&pool->crews[kind].queues, caller);
        waiting += queue ? queue->waiting : 0;
    }
    pthread_mutex_unlock(&pool->lock);
    return waiting;
}

int pool_threads(const struct pool *pool)
{
    return pool->threads;
}

bool pool_has_room(struct pool *pool, struct error *err)
{
    return pool_waiting(pool) < pool->capacity ||
           error_set(err, ERR_UNAVAILABLE, "busy", "the server is busy; try again shortly");
}

static void cancel_abandoned(void *context)
{
    struct pool *pool = context;
    LIST_EACH (at, &pool->watched) {
        struct task *task = CONTAINER_OF(at, struct task, watched);
        if (task->is_abandoned(task->context, task->ticket)) {
            task_cancel(task);
            list_remove(at);
        }
    }
    if (!list_is_empty(&pool->watched))
        timer_start(pool->loop, &pool->watch_timer, loop_now_ms(pool->loop) + WATCH_INTERVAL_MS,
                    cancel_abandoned, pool);
}

static void enqueue(struct crew *crew, struct task *task)
{
    struct caller_queue *queue = table_get(&crew->queues, task->caller);
    if (!queue) {
        queue = xcalloc(1, sizeof *queue);
        TEXT_COPY(queue->caller, task->caller);
        list_init(&queue->tasks);
        table_add(&crew->queues, task->caller, queue);
    }
    if (!queue->waiting++)
        list_append(&crew->turns, &queue->in_turn);
    list_append(&queue->tasks, &task->message.link);
    crew->waiting++;
    hire_if_short(crew);
    pthread_cond_signal(&crew->changed);
}

void pool_submit(struct pool *pool, struct task *task)
{
    pool_submit_metered(pool, task, NULL);
}

void pool_submit_metered(struct pool *pool, struct task *task, int64_t *meter_us)
{
    task->meter_us = meter_us;
    task->cpu_us = 0;
    task->message.deliver = deliver;
    list_init(&task->watched);
    pthread_mutex_lock(&pool->lock);
    bool stopped = pool->stopped;
    atomic_store(&task->cancelled, stopped);
    if (stopped)
        loop_post(pool->loop, &task->message);
    else
        enqueue(&pool->crews[task->kind], task);
    pthread_mutex_unlock(&pool->lock);
    if (stopped || !task->is_abandoned)
        return;
    list_append(&pool->watched, &task->watched);
    if (!timer_is_running(&pool->watch_timer))
        timer_start(pool->loop, &pool->watch_timer, loop_now_ms(pool->loop) + WATCH_INTERVAL_MS,
                    cancel_abandoned, pool);
}

bool pool_run_queued(struct pool *pool)
{
    size_t total = 0;
    pthread_mutex_lock(&pool->lock);
    for (struct crew *crew = pool->crews; crew < pool->crews + TASK_CLASSES; crew++) {
        struct pool_worker caller = {crew};
        total += crew->waiting;
        for (size_t left = crew->waiting; left; left--)
            run_one(&caller);
    }
    pthread_mutex_unlock(&pool->lock);
    return total > 0;
}
