#include "server/runtime/loop.h"

#include <pthread.h>

struct loop {
    struct loop_driver driver;
    pthread_mutex_t lock; /* guards `posted` */
    struct link posted;
    struct timer **heap; /* a binary heap by due time, from index 1 */
    size_t timer_count, heap_capacity;
};

struct loop *loop_create(struct loop_driver driver)
{
    struct loop *loop = xcalloc(1, sizeof *loop);
    loop->driver = driver;
    pthread_mutex_init(&loop->lock, NULL);
    list_init(&loop->posted);
    return loop;
}

void loop_destroy(struct loop *loop)
{
    pthread_mutex_destroy(&loop->lock);
    free(loop->heap);
    free(loop);
}

int64_t loop_now_ms(const struct loop *loop)
{
    return loop->driver.now_ms(loop->driver.context);
}

void loop_post_all(struct loop *loop, struct link *messages)
{
    pthread_mutex_lock(&loop->lock);
    bool was_empty = list_is_empty(&loop->posted);
    list_move_all(&loop->posted, messages);
    pthread_mutex_unlock(&loop->lock);
    if (was_empty && loop->driver.wake)
        loop->driver.wake(loop->driver.context);
}

void loop_post(struct loop *loop, struct loop_message *message)
{
    struct link messages;
    list_init(&messages);
    list_append(&messages, &message->link);
    loop_post_all(loop, &messages);
}

static void place(struct loop *loop, struct timer *timer, size_t slot)
{
    loop->heap[slot] = timer;
    timer->slot = slot;
}

/* Puts `timer` where it belongs, starting from the vacant `slot`. */
static void sift(struct loop *loop, struct timer *timer, size_t slot)
{
    for (; slot > 1 && loop->heap[slot / 2]->due_ms > timer->due_ms; slot /= 2)
        place(loop, loop->heap[slot / 2], slot);
    for (size_t child; (child = slot * 2) <= loop->timer_count; slot = child) {
        if (child < loop->timer_count && loop->heap[child + 1]->due_ms < loop->heap[child]->due_ms)
            child++;
        if (loop->heap[child]->due_ms >= timer->due_ms)
            break;
        place(loop, loop->heap[child], slot);
    }
    place(loop, timer, slot);
}

void timer_stop(struct loop *loop, struct timer *timer)
{
    if (!timer->slot)
        return;
    struct timer *last = loop->heap[loop->timer_count--];
    if (last != timer)
        sift(loop, last, timer->slot);
    timer->slot = 0;
}

void timer_start(struct loop *loop, struct timer *timer, int64_t due_ms, void (*fire)(void *),
                 void *context)
{
    timer_stop(loop, timer);
    *timer = (struct timer){.due_ms = due_ms, .fire = fire, .context = context};
    loop->timer_count++;
    loop->heap =
        xgrow(loop->heap, &loop->heap_capacity, loop->timer_count + 1, sizeof(struct timer *));
    sift(loop, timer, loop->timer_count);
}

int64_t loop_next_deadline_ms(const struct loop *loop)
{
    return loop->timer_count ? loop->heap[1]->due_ms : INT64_MAX;
}

bool loop_turn(struct loop *loop)
{
    struct link batch;
    list_init(&batch);
    pthread_mutex_lock(&loop->lock);
    list_move_all(&batch, &loop->posted);
    pthread_mutex_unlock(&loop->lock);

    bool worked = !list_is_empty(&batch);
    for (struct link *link; (link = list_take(&batch));) {
        struct loop_message *message = CONTAINER_OF(link, struct loop_message, link);
        message->deliver(message);
    }

    /* Bounded, so that a timer which restarts itself at once cannot starve the sockets. */
    int64_t now_ms = loop_now_ms(loop);
    for (size_t left = loop->timer_count; left && loop_next_deadline_ms(loop) <= now_ms; left--) {
        struct timer *timer = loop->heap[1];
        timer_stop(loop, timer);
        timer->fire(timer->context);
        worked = true;
    }
    return worked;
}
