#include "server/games/gomoku/study/job.h"

#include "engine/base/text.h"
#include "server/games/gomoku/study/fair_play.h"

#include <stdio.h>

enum {
    REPORT_EVERY_MS = 250,
    ABANDONED_AFTER_MS = 2000,
    SLICE_MS = 1000, /* how long a search goes on while other work waits for its worker */
};

/* A process has one hall, so this stands beside it. A request that reaches another process starts
 * its search afresh. */
static struct table followed;

struct study_turn {
    struct budget budget;
    struct deadline deadline, slice;
    struct pool *pool;
};

static bool turn_is_over(const struct budget *budget)
{
    const struct study_turn *turn = (const struct study_turn *)budget;
    return budget_is_spent(&turn->deadline.budget) ||
           (budget_is_spent(&turn->slice.budget) && pool_waiting_in_class(turn->pool, TASK_BULK));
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
    struct study_turn turn = {{turn_is_over},
                              task_deadline(task, job->think_ms),
                              task_deadline(task, SLICE_MS),
                              job->hall->search};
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

static void report_soon(struct study_job *job)
{
    timer_start(job->hall->loop, &job->timer, hall_now_ms(job->hall) + REPORT_EVERY_MS, report,
                job);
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
    } else if (!task_is_cancelled(&job->task) && job->advance(job, findings)) {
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
    proceed(job, &job->findings);
}

static void admitted(void *context, int open_from, const struct error *err)
{
    struct study_job *job = context;
    if (err) {
        fail(job, err);
        return;
    }
    job->is_admitted = true;
    job->open_from = open_from;
    if (!job->is_dropped && job->key[0])
        report_soon(job);
    proceed(job, NULL);
}

/* Empty if the request is not followed. One caller cannot name another's job. */
static void read_key(const struct command *cmd, char key[JOB_KEY_SIZE])
{
    const char *follow = field_text(cmd->args, "follow", NULL);
    key[0] = '\0';
    if (follow)
        snprintf(key, JOB_KEY_SIZE, "%s %s", command_caller(cmd), follow);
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
        report_soon(job);
    return true;
}

bool job_admit(const struct command *cmd, int more, struct error *err)
{
    struct hall *hall = cmd->hall;
    int64_t per_minute = hall->limits.jobs_per_minute;
    return hall_admit_job(hall, cmd, hall->search, err) &&
           (!more ||
            hall_spend(hall, cmd, "computations", per_minute, MIN_OF(more, per_minute - 1), err));
}

void job_start(struct study_job *job, struct command *cmd, const struct gomoku_stones *game,
               int least, int more)
{
    struct hall *hall = cmd->hall;
    struct error err;
    if (!job_admit(cmd, more, &err)) {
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
    task_serve(&job->task, cmd, TASK_BULK);
    if (job->key[0]) {
        /* It outlives each request, and is abandoned only if no other comes. */
        job->task.is_abandoned = NULL;
        table_add(&followed, job->key, job);
    }
    fair_play_check(cmd, game, least, admitted, job);
}
