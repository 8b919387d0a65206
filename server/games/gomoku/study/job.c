#include "server/games/gomoku/study/job.h"

#include "engine/base/text.h"
#include "server/games/gomoku/study/fair_play.h"

#include <stdio.h>

enum {
    REPORT_EVERY_MS = 250,
    ABANDONED_AFTER_MS = 2000,
    /* How long a search goes on while another one, or other work such as an AI's move, waits. */
    SLICE_AMONG_SEARCHES_MS = 1000,
    SLICE_BEFORE_GAMES_MS = 200,
    SHORTEST_SLICE_MS = 5,
};

/* A process has one hall, so these stand beside it. */
static struct table followed;
static atomic_int queued_searches;

struct study_turn {
    struct budget budget;
    struct deadline deadline;
    struct pool *pool;
    int64_t started_us;
};

static bool turn_is_over(const struct budget *budget)
{
    const struct study_turn *turn = (const struct study_turn *)budget;
    if (budget_is_spent(&turn->deadline.budget))
        return true;
    int64_t waiting = (int64_t)pool_waiting(turn->pool), searches = atomic_load(&queued_searches);
    /* The searches in the queue may all be ahead of a game, so they divide its patience. */
    int64_t slice_ms = waiting > searches ? SLICE_BEFORE_GAMES_MS / (searches + 1)
                                          : (int64_t)SLICE_AMONG_SEARCHES_MS;
    return waiting &&
           monotonic_us() - turn->started_us >= MAX_OF(slice_ms, SHORTEST_SLICE_MS) * 1000;
}

static void keep_findings(void *context, const struct gomoku_findings *findings)
{
    struct study_job *job = context;
    pthread_mutex_lock(&job->lock);
    job->findings = *findings;
    pthread_mutex_unlock(&job->lock);
}

static void think(struct task *task)
{
    struct study_job *job = (struct study_job *)task;
    job->has_run = true;
    atomic_fetch_sub(&queued_searches, 1);
    struct study_turn turn = {
        {turn_is_over}, task_deadline(task, job->think_ms), job->hall->search, monotonic_us()};
    struct gomoku_search search = job->search;
    struct gomoku_findings findings;
    search.budget = &turn.budget;
    search.report = keep_findings;
    search.context = job;
    gomoku_search(&search, &findings);
    keep_findings(job, &findings);
}

static void answer(struct study_job *job)
{
    struct command *cmd = job->cmd;
    pthread_mutex_lock(&job->lock);
    json_t *body = job->describe(job, &job->findings);
    pthread_mutex_unlock(&job->lock);
    json_object_set_new(body, "searching", json_boolean(!job->is_finished));
    job->cmd = NULL;
    command_answer(cmd, body);
}

/* Nobody wants the job any more. It is freed now, or when the pool or the store hands it back. */
static void drop(void *context)
{
    struct study_job *job = context;
    if (job->key[0] && !job->is_dropped)
        table_remove(&followed, job->key);
    job->is_dropped = true;
    timer_stop(job->hall->loop, &job->timer);
    if (!job->is_finished) {
        task_cancel(&job->task);
        return;
    }
    pthread_mutex_destroy(&job->lock);
    json_decref(job->question);
    free(job);
}

static void report(void *context)
{
    struct study_job *job = context;
    answer(job);
    if (job->is_finished)
        drop(job);
    else
        timer_start(job->hall->loop, &job->timer, hall_now_ms(job->hall) + ABANDONED_AFTER_MS, drop,
                    job);
}

static void call_soon(struct study_job *job, void (*callback)(void *context))
{
    timer_start(job->hall->loop, &job->timer, hall_now_ms(job->hall) + REPORT_EVERY_MS, callback,
                job);
}

/* For a job that is not followed. Its answer is what frees the request. */
static void watch_caller(void *context)
{
    struct study_job *job = context;
    const struct command *cmd = job->cmd;
    if (cmd->has_hung_up && cmd->has_hung_up(cmd->context, cmd->ticket)) {
        answer(job);
        drop(job);
    } else {
        call_soon(job, watch_caller);
    }
}

static void fail(struct study_job *job, const struct error *err)
{
    if (job->cmd)
        command_fail(job->cmd, err);
    job->is_finished = true;
    drop(job);
}

static void proceed(struct study_job *job, const struct gomoku_findings *findings)
{
    if (job->is_dropped || job->hall->stopping) {
        struct error err;
        error_format(&err, ERR_UNAVAILABLE, "stopping", "the server is stopping");
        fail(job, &err);
    } else if (job->advance(job, findings)) {
        job->has_run = false;
        atomic_fetch_add(&queued_searches, 1);
        pool_submit(job->hall->search, &job->task);
    } else {
        job->is_finished = true;
        if (job->cmd)
            report(job);
    }
}

static void searched(struct task *task)
{
    struct study_job *job = (struct study_job *)task;
    if (!job->has_run)
        atomic_fetch_sub(&queued_searches, 1);
    proceed(job, &job->findings);
}

static void admitted(void *context, const struct error *err)
{
    struct study_job *job = context;
    if (err) {
        fail(job, err);
        return;
    }
    job->is_admitted = true;
    if (!job->is_dropped)
        call_soon(job, job->key[0] ? report : watch_caller);
    proceed(job, NULL);
}

/* Empty if the request is not followed. One caller cannot name another's job. */
static void read_key(const struct command *cmd, char key[JOB_KEY_SIZE])
{
    const char *follow = field_text(cmd->args, "follow", NULL);
    key[0] = '\0';
    if (follow)
        snprintf(key, JOB_KEY_SIZE, "%s %s", cmd->actor.id[0] ? cmd->actor.id : cmd->address,
                 follow);
}

bool job_follow(struct command *cmd)
{
    char key[JOB_KEY_SIZE];
    read_key(cmd, key);
    struct study_job *job = table_get(&followed, key);
    if (!job)
        return false;
    if (job->cmd)
        command_refuse(job->cmd, ERR_CONFLICT, "superseded", "a later request has this follow key");
    job->cmd = NULL;
    if (!json_equal(job->question, cmd->args)) {
        drop(job);
        return false;
    }
    job->cmd = cmd;
    if (job->is_finished)
        report(job);
    else if (job->is_admitted)
        call_soon(job, report);
    return true;
}

void job_start(struct study_job *job, struct command *cmd, const struct gomoku_board *position,
               int cost)
{
    struct hall *hall = cmd->hall;
    struct error err;
    if (!pool_has_room(hall->search, &err) ||
        !hall_spend(hall, cmd, "computations", hall->limits.jobs_per_minute,
                    MIN_OF(cost, hall->limits.jobs_per_minute), &err)) {
        command_fail(cmd, &err);
        free(job);
        return;
    }
    job->task = (struct task){think, searched};
    job->hall = hall;
    job->cmd = cmd;
    job->question = json_incref(cmd->args);
    pthread_mutex_init(&job->lock, NULL);
    read_key(cmd, job->key);
    if (job->key[0])
        table_add(&followed, job->key, job);
    fair_play_check(cmd, position, admitted, job);
}
