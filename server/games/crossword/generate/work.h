/* The work behind the services that help an author. Each is a `work` of jobs.h. */
#pragma once

#include "engine/base/budget.h"
#include "engine/crossword/progress.h"
#include "server/runtime/fields.h"

enum { WORK_MAX_SUGGESTIONS = 500 };

typedef json_t *crossword_work(const json_t *args, const struct budget *budget,
                               struct crossword_progress *progress, struct error *err);

crossword_work work_generate, work_validate, work_suggest, work_fill, work_check_words;
