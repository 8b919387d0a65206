/* The routes that make and judge puzzles without a room. */
#pragma once

#include "server/room/game.h"

extern const struct service_spec crossword_services[];
