/* A crossword as it is shown elsewhere: with no letter, neither the setter's nor the solvers'. */
#pragma once

#include "server/games/pictures/preview.h"

void sheet_answer_picture(struct room *room, struct command *cmd);
void sheet_answer_preview(struct room *room, struct command *cmd);
