/* Judges a puzzle that was sent. */
#pragma once

#include "server/games/crossword/work.h"

crossword_work work_validate;
