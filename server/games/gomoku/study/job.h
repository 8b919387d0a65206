/* Searches that someone asked for. Loop thread only.
 *
 * A job is a series of searches, each of which takes its caller's turn among the pool's bulk work.
 * A request with a `follow` key is answered every few tenths of a second with what is known so far;
 * its job stops unless the request is promptly repeated. Any other job stops when its caller hangs
 * up. */
#pragma once

#include "engine/gomoku/ai/search.h"
#include "engine/gomoku/study/likeness.h"
#include "server/room/hall.h"

#include <pthread.h>

enum { JOB_FOLLOW_CHARACTERS = 64, JOB_KEY_SIZE = ADDRESS_SIZE + 4 * JOB_FOLLOW_CHARACTERS + 2 };

/* Put it first in a zeroed allocation, which the job frees. */
struct study_job {
    struct task task;
    /* Sets `search` and `think_ms` for the next search, or returns false. `findings` are those of
     * the search before, and NULL at first. */
    bool (*advance)(struct study_job *job, const struct gomoku_findings *findings);
    /* A new answer. `findings` are the latest of the current search. */
    json_t *(*describe)(const struct study_job *job, const struct gomoku_findings *findings);
    struct gomoku_search search;
    int64_t think_ms;

    /* The job's own. */
    int open_from; /* fair play: no position with fewer stones may be searched */
    struct hall *hall;
    struct command *cmd; /* the request that waits, if any */
    json_t *question;
    char key[JOB_KEY_SIZE]; /* empty unless the job is followed */
    struct timer timer;
    bool is_admitted, is_finished, is_dropped;
    pthread_mutex_t lock; /* guards `findings` */
    struct gomoku_findings findings;
};

/* True if `cmd` repeats the request of a followed job, which will answer it. Otherwise stops any
 * job that has the same key. */
bool job_follow(struct command *cmd);

/* Charges the sender of `cmd` for one computation and `more`, and checks that the pool has room. */
bool job_admit(const struct command *cmd, int more, struct error *err);

/* Takes `job` and `cmd`. The job searches positions of `game` that have `least` stones or more, and
 * is refused if fair play bars that. `more` is as for job_admit(). */
void job_start(struct study_job *job, struct command *cmd, const struct gomoku_stones *game,
               int least, int more);
