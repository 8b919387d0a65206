#include "server/games/games.h"

const struct game *const all_games[] = {&life_game,       &gomoku_game,     &crossword_game,
                                        &draft_game,      &study_game,      &workbook_game,
                                        &assignment_game, &tournament_game, NULL};
