/* The games that the server hosts. */
#pragma once

#include "server/room/game.h"

extern const struct game life_game, gomoku_game, crossword_game, draft_game;
extern const struct game study_game, workbook_game;
extern const struct game assignment_game;
extern const struct game tournament_game;

/* Lets worlds name the .rule files in `path`, which it borrows. Call before the pools start. */
bool life_use_rule_folder(const char *path, struct error *err);

/* NULL-terminated. */
extern const struct game *const all_games[];
