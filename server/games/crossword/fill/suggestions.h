/* Lists words for one entry of a draft. */
#pragma once

#include "server/games/crossword/work.h"

enum { MAX_SUGGESTIONS = 500 };

crossword_work work_suggest;
