/* Makes a puzzle from the fields of an order. */
#pragma once

#include "server/games/crossword/work.h"

crossword_work work_generate;
