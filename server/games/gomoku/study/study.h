/* The routes for studying positions and games. */
#pragma once

#include "server/room/game.h"

void study_answer_analysis(struct hall *hall, struct command *cmd);
void study_answer_review(struct hall *hall, struct command *cmd);
void study_answer_import(struct hall *hall, struct command *cmd);
void study_answer_export(struct hall *hall, struct command *cmd);
