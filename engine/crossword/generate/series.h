/* A puzzle for each day, harder as the week goes on, whose answers rest for SERIES_FRESH_DAYS. */
#pragma once

#include "engine/crossword/generate/generator.h"

enum { SERIES_FRESH_DAYS = 60 };

/* Like crossword_generate(), for `day`, which counts from 1 January 1970 and is not negative. The
 * seed names the series. The result depends on nothing else, such as which days were made before.
 * It sets the difficulty of `request`, which must have no lists. */
bool crossword_generate_daily(struct crossword_request *request, int day,
                              const struct budget *budget, struct crossword *puzzle,
                              struct error *err);
