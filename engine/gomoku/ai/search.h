/* The way into the AI. Any number of searches may run at once, on different threads. */
#pragma once

#include "engine/gomoku/ai/levels.h"
#include "engine/gomoku/ai/request.h"

/* Finds a legal move even if the budget is spent from the start. */
void gomoku_search(const struct gomoku_search *search, struct gomoku_findings *findings);
