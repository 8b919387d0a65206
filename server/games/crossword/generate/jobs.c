#include "server/games/crossword/generate/jobs.h"

#include "engine/base/text.h"
#include "server/room/room.h"

/* The jobs that have names. The pool's capacity bounds it. */
static struct link named_jobs = {&named_jobs, &named_jobs};

static struct making_job *find_job(const char *caller, const char *name)
{
    for (struct link *link = named_jobs.next; link != &named_jobs; link = link->next) {
        struct making_job *job = CONTAINER_OF(link, struct making_job, link);
        if (text_equal(command_caller(job->cmd), caller) &&
            text_equal(field_text(job->cmd->args, "job", NULL), name))
            return job;
    }
    return NULL;
}

static void run_job(struct task *task)
{
    struct making_job *job = CONTAINER_OF(task, struct making_job, task);
    const json_t *args = job->cmd->args;
    struct deadline deadline =
        task_deadline(task, (int64_t)(1000 * field_number(args, "seconds", JOB_DEFAULT_SECONDS)));
    job->has_started = true;
    job->result = job->work(args, &deadline.budget, &job->progress, &job->error);
}

static void end_job(struct task *task)
{
    struct making_job *job = CONTAINER_OF(task, struct making_job, task);
    if (field_is_given(job->cmd->args, "job"))
        list_remove(&job->link);
    if (task_is_cancelled(task)) {
        json_decref(job->result);
        job->result = NULL;
        if (job->cmd->hall->stopping)
            error_format(&job->error, ERR_UNAVAILABLE, "stopping", "the server is stopping");
        else
            error_format(&job->error, ERR_CONFLICT, "cancelled", "the job was cancelled");
    }
    job->finish(job->cmd, job->context, job->result, &job->error);
    free(job);
}

static void start_unless_taken(void *context, const json_t *namesakes, bool is_whole)
{
    (void)is_whole;
    struct making_job *job = context;
    struct command *cmd = job->cmd;
    struct hall *hall = cmd->hall;
    struct error err;
    bool is_taken = json_array_size(namesakes) ||
                    find_job(command_caller(cmd), field_text(cmd->args, "job", NULL));
    if (is_taken ? !error_set(&err, ERR_CONFLICT, "job_exists",
                              "a job of yours has this name; choose another")
                 : !hall_admit_job(hall, cmd, hall->search, &err)) {
        job->finish(cmd, job->context, NULL, &err);
        free(job);
        return;
    }
    job->task = (struct task){run_job, end_job};
    /* The server's own, unless it is in someone's turn, is a daily for which everyone waits. */
    bool is_urgent = job->is_brief || (cmd->from_server && !command_caller(cmd)[0]);
    task_serve(&job->task, cmd, is_urgent ? TASK_INTERACTIVE : TASK_BULK);
    if (field_is_given(cmd->args, "job"))
        list_append(&named_jobs, &job->link);
    if (job->room)
        room_submit_job(job->room, hall->search, &job->task);
    else
        pool_submit(hall->search, &job->task);
}

/* A job runs on whichever node its request came to. */
static void ask_about_job(const struct command *cmd, bool cancels, gather_callback *done,
                          void *context)
{
    hall_gather(cmd->hall, "crossword_job",
                json_pack("{s:s, s:s, s:b}", "caller", command_caller(cmd), "job",
                          field_text(cmd->args, "job", ""), "cancels", cancels),
                done, context);
}

void making_job_start(struct hall *hall, const struct making_job *job)
{
    (void)hall;
    if (field_is_given(job->cmd->args, "job"))
        ask_about_job(job->cmd, false, start_unless_taken, xmemdup(job, sizeof *job));
    else
        start_unless_taken(xmemdup(job, sizeof *job), NULL, true);
}

static void finish_preparing(struct command *cmd, void *room, json_t *result,
                             const struct error *err)
{
    cmd->prepared = result;
    room_prepared(room, result ? NULL : err);
}

void making_job_prepare(struct room *room, struct command *cmd,
                        json_t *(*work)(const json_t *args, const struct budget *budget,
                                        struct crossword_progress *progress, struct error *err))
{
    making_job_start(room->hall, &(struct making_job){cmd, work, finish_preparing, room, room});
}

void making_job_release(struct room *room, struct command *cmd, bool committed)
{
    (void)room, (void)committed;
    json_decref(cmd->prepared);
}

static void answer_about_job(struct hall *hall, const json_t *args, json_t *answers)
{
    struct making_job *job =
        find_job(field_text(args, "caller", NULL), field_text(args, "job", NULL));
    if (!job)
        return;
    if (field_boolean(args, "cancels", false))
        task_cancel(&job->task);
    const char *state = task_is_cancelled(&job->task) ? "cancelled"
                        : job->has_started            ? "running"
                                                      : "queued";
    json_array_append_new(answers,
                          json_pack("{s:s, s:I, s:i, s:i, s:i}", "state", state, "elapsed_ms",
                                    (json_int_t)(hall_now_ms(hall) - job->cmd->received_at_ms),
                                    "attempts", atomic_load(&job->progress.attempts), "placed",
                                    atomic_load(&job->progress.placed), "entries",
                                    atomic_load(&job->progress.entries)));
}

const struct question_spec making_job_questions[] = {{"crossword_job", answer_about_job}, {0}};

static void states_gathered(void *cmd, const json_t *states, bool is_whole)
{
    (void)is_whole;
    if (json_array_size(states))
        command_answer(cmd, json_incref(json_array_get(states, 0)));
    else
        command_refuse(cmd, ERR_NOT_FOUND, "not_found",
                       "you have no job of this name; it may have ended");
}

void making_job_answer_progress(struct hall *hall, struct command *cmd)
{
    (void)hall;
    ask_about_job(cmd, false, states_gathered, cmd);
}

void making_job_answer_cancel(struct hall *hall, struct command *cmd)
{
    (void)hall;
    struct error err;
    if (cmd->actor.id[0] && !access_may_write(cmd, &err))
        command_fail(cmd, &err);
    else
        ask_about_job(cmd, true, states_gathered, cmd);
}
