/* Runs the work of a request on the search pool. A request that names itself in its `job` field can
 * be watched and cancelled by its sender meanwhile. Loop thread only, except `work`. */
#pragma once

#include "engine/crossword/progress.h"
#include "server/room/hall.h"

enum { JOB_DEFAULT_SECONDS = 10, JOB_MAX_SECONDS = 30 };

/* Set the first group and zero the rest. */
struct making_job {
    struct command *cmd; /* its `seconds` field, if it has one, sets the budget */
    /* On a worker. Gives an object, or NULL with `err` set. */
    json_t *(*work)(const json_t *args, const struct budget *budget,
                    struct crossword_progress *progress, struct error *err);
    /* Called once, perhaps at once. Takes `result`; if that is NULL, `err` says why. */
    void (*finish)(struct command *cmd, void *context, json_t *result, const struct error *err);
    void *context;
    struct room *room; /* the held room whose cost the time counts in, or NULL */
    bool is_brief;     /* searches for nothing, so need not wait behind those that do */

    struct task task;
    struct link link;
    struct crossword_progress progress;
    atomic_bool has_started;
    json_t *result;
    struct error error;
};

/* Copies `job`. */
void making_job_start(struct hall *hall, const struct making_job *job);

/* A command's `prepare` and `release`, for `work` whose result becomes `cmd->prepared`. */
void making_job_prepare(struct room *room, struct command *cmd,
                        json_t *(*work)(const json_t *args, const struct budget *budget,
                                        struct crossword_progress *progress, struct error *err));
void making_job_release(struct room *room, struct command *cmd, bool committed);

/* The services GET /crossword/progress and POST /crossword/cancel. */
void making_job_answer_progress(struct hall *hall, struct command *cmd);
void making_job_answer_cancel(struct hall *hall, struct command *cmd);
extern const struct question_spec making_job_questions[];
