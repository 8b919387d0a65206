/* Shows how a word list is read. */
#pragma once

#include "server/games/crossword/work.h"

crossword_work work_preview_words;
