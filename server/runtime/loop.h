/* Timers and messages for the loop thread. A driver supplies the time and calls loop_turn():
 * libuv in the server, and the test itself in unit tests, so that those never sleep. */
#pragma once

#include "server/runtime/list.h"

#include <stdint.h>

struct loop;

struct loop_driver {
    /* Unix time that never runs backwards. */
    int64_t (*now_ms)(void *context);
    /* Asks, from any thread, for a call of loop_turn(). May be NULL. */
    void (*wake)(void *context);
    void *context;
};

struct loop *loop_create(struct loop_driver driver);
void loop_destroy(struct loop *loop);
int64_t loop_now_ms(const struct loop *loop);

/* Delivers the messages posted so far and fires due timers. True if there was any. */
bool loop_turn(struct loop *loop);
/* When the next timer is due, or INT64_MAX. */
int64_t loop_next_deadline_ms(const struct loop *loop);

struct loop_message {
    struct link link;
    void (*deliver)(struct loop_message *message);
};

/* From any thread: `message->deliver` runs later on the loop thread, in posting order. */
void loop_post(struct loop *loop, struct loop_message *message);
/* Likewise for a whole list of messages, which it empties. */
void loop_post_all(struct loop *loop, struct link *messages);

/* Zero-initialise it, and stop it before its memory goes. */
struct timer {
    int64_t due_ms;
    size_t slot; /* 0 while stopped */
    void (*fire)(void *context);
    void *context;
};

/* Fires once, in a later turn, at or after `due_ms`. Restarts a timer that is running. */
void timer_start(struct loop *loop, struct timer *timer, int64_t due_ms, void (*fire)(void *),
                 void *context);
void timer_stop(struct loop *loop, struct timer *timer);

static inline bool timer_is_running(const struct timer *timer)
{
    return timer->slot != 0;
}
