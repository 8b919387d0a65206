/* Lists words for one entry of a draft. */
#pragma once

#include "server/games/crossword/work.h"

crossword_work work_suggest;
