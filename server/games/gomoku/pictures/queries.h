/* A match as it is shown elsewhere. */
#pragma once

#include "server/games/pictures/preview.h"

void match_answer_picture(struct room *room, struct command *cmd);
void match_answer_preview(struct room *room, struct command *cmd);
