/* A world as it is shown elsewhere. */
#pragma once

#include "server/games/pictures/preview.h"

void world_answer_picture(struct room *room, struct command *cmd);
void world_answer_preview(struct room *room, struct command *cmd);
