/* The shape of the work that jobs.h runs on a worker: an object, or NULL with `err` set. */
#pragma once

#include "engine/base/budget.h"
#include "engine/crossword/progress.h"
#include "server/runtime/fields.h"

typedef json_t *crossword_work(const json_t *args, const struct budget *budget,
                               struct crossword_progress *progress, struct error *err);
