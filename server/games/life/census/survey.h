/* A shared world is surveyed now and then as it runs, and after a step or a jump. That tells when
 * it has settled although ships escape, and finds its rare objects. Loop thread only. */
#pragma once

#include "engine/life/census/ash.h"
#include "server/games/life/running/computation.h"

/* What a survey saw. It belongs to a worker while a computation of it runs. */
struct survey_result {
    struct room *room;
    struct computation *work;
    struct catalogue *catalogue;
    struct ash ash;
    size_t rare_count; /* of its first objects */
    struct moment moment;
    int64_t earlier_generation; /* of the survey before, or of the last change */
    int64_t cpu_us;
    bool repeats; /* the world as a whole, by `moment` */

    struct fate fate;    /* if it has settled */
    int64_t dating_from; /* the generation at which the search for its beginning starts */
    bool is_dated;       /* the fate's generation is as early as can be found */
    struct tracing *tracing;
};

struct survey {
    struct fate fate; /* as announced, while the world does not repeat as a whole */
    struct survey_result *looking, *tracing;
    int64_t generation; /* of the last one, or -1 */
    int64_t due_ms;     /* before which a running world has none */
    bool is_final;      /* the last one saw all that there will be, until something is changed */
    bool has_untraced;  /* the last one came while the one before was being traced */

    json_t *finds;     /* as logged, oldest first */
    json_t *unlogged;  /* finds that wait for their event */
    json_t *dismissed; /* a set of objects that were drawn, or whose birth is no longer kept */
};

void survey_init(struct survey *survey);
void survey_free(struct survey *survey);

/* For the snapshot, so that a paused world is not surveyed at every load. NULL while there is more
 * to do. */
json_t *survey_save(const struct survey *survey);
/* Accepts NULL. */
void survey_load(struct survey *survey, const json_t *saved);

/* Starts one if it is due. Call after each of the world's jobs. */
void survey_consider(struct room *room);
/* Whether a paused world's view should wait, since it may be about to have a fate. */
bool survey_is_awaited(const struct room *room);
/* Call after any change to the cells other than time. */
void survey_forget(struct survey *survey);

/* For finds.c. */
void survey_result_destroy(struct survey_result *result);
/* Call when a survey or its tracing has ended. */
void survey_go_on(struct room *room);
