/* The daily puzzle's routes. */
#pragma once

#include "server/room/game.h"

/* In opening.c. */
void daily_answer(struct hall *hall, struct command *cmd);

/* In archive.c. */
void daily_answer_archive(struct hall *hall, struct command *cmd);
void daily_answer_fastest(struct hall *hall, struct command *cmd);
void daily_answer_listing(struct hall *hall, struct command *cmd);
