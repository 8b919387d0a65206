#include "server/runtime/pool.h"
#include "tests/support/testing.h"

#include <sched.h>
#include <string.h>

struct chore_task {
    struct task task;
    char name;
    atomic_bool has_started;
    bool is_done;
};

static int64_t clock_ms;
static char order[16];

static int64_t read_clock(void *context)
{
    (void)context;
    return clock_ms;
}

static void note_order(struct task *task)
{
    order[strlen(order)] = ((struct chore_task *)task)->name;
}

static void run_until_cancelled(struct task *task)
{
    ((struct chore_task *)task)->has_started = true;
    while (!task_is_cancelled(task))
        sched_yield();
}

static void note_done(struct task *task)
{
    ((struct chore_task *)task)->is_done = true;
}

static bool is_gone(void *gone, uint64_t ticket)
{
    (void)ticket;
    return *(bool *)gone;
}

static void callers_take_turns_and_interactive_work_goes_first(void **state)
{
    (void)state;
    struct loop *loop = loop_create((struct loop_driver){read_clock});
    struct pool *pool = pool_create(loop, "test", 0, 100);
    static const char callers[] = "aaaabbcI";
    struct chore_task tasks[sizeof callers - 1] = {0};
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        tasks[i].task = (struct task){
            note_order, note_done, callers[i] == 'I' ? TASK_INTERACTIVE : TASK_BULK, {callers[i]}};
        tasks[i].name = callers[i];
        pool_submit(pool, &tasks[i].task);
    }
    assert_int_equal(pool_waiting_for_caller(pool, "a"), 4);
    pool_run_queued(pool);
    assert_string_equal(order, "Iabcabaa");
    loop_turn(loop);
    pool_stop(pool);
    pool_destroy(pool);
    loop_destroy(loop);
}

static void a_newcomer_starts_beside_endless_work_which_stops_when_abandoned(void **state)
{
    (void)state;
    struct loop *loop = loop_create((struct loop_driver){read_clock});
    struct pool *pool = pool_create(loop, "test", 1, 100);
    bool gone = false;
    struct chore_task tasks[4] = {0};
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        tasks[i].task = (struct task){run_until_cancelled, note_done, TASK_BULK,
                                      {i < 3 ? 'a' : 'b'}, is_gone,   &gone};
        pool_submit(pool, &tasks[i].task);
    }
    while (!tasks[0].has_started || !tasks[3].has_started)
        sched_yield();
    assert_int_equal(pool_waiting_for_caller(pool, "a"), 2);

    gone = true;
    clock_ms += 1000;
    for (size_t i = 0; i < COUNT_OF(tasks); i++)
        while (!tasks[i].is_done)
            loop_turn(loop);
    pool_stop(pool);
    pool_destroy(pool);
    loop_destroy(loop);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(callers_take_turns_and_interactive_work_goes_first),
        cmocka_unit_test(a_newcomer_starts_beside_endless_work_which_stops_when_abandoned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
